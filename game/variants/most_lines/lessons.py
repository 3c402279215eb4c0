"""The lesson on Most Lines."""

from game.coach import THINK_AHEAD, Course, Idea, Lesson, PuzzleSet, Step
from game.variants.most_lines.coach import FinishAhead, MirrorMoves, ScoreLines, goal_of
from game.words import Phrase

_STEPS = (
    Step(
        Phrase("A line is a point"),
        "3x3x3-most-lines",
        "a1.1 a3.3 b1.1 b3.3 c2.2 c3.3",
        ScoreLines(1),
        Phrase("O has a line, and the game goes on! Here a line is just a point. Score one for X."),
        Phrase("One all. Play goes on until the cube is full, and whoever has more lines wins."),
        shows="a3.3-c3.3",
        proves="a3.3-c3.3 a1.1-c1.1",
    ),
    Step(
        Phrase("Two at once"),
        "3x3x3-most-lines",
        "a1.1 a3.3 b1.1 b3.3 c1.2 c3.3 c1.3 a2.1",
        ScoreLines(2),
        Phrase(
            "One mark can finish several lines, and each of them counts. Score two with one move."
        ),
        Phrase("Look for cells where lines cross. A corner is on 7 lines, and the centre on 13."),
        shows="a1.1-c1.1 c1.1-c1.3",
        proves="*c1.1",
    ),
    Step(
        Phrase("Greed does not pay"),
        "3x3x3-most-lines",
        "b2.2 a1.1 a3.3 c1.1 a1.3 c3.1 c1.3 a3.1 b2.1 b2.3 a2.3 a2.1"
        " c2.1 b3.1 c3.3 b3.3 b1.3 b3.2 c2.3 c2.2 a1.2 c3.2 a3.2 c1.2",
        FinishAhead(1),
        Phrase(
            "Four all, and three cells left. X can score now, but what would O do then? "
            "Find the win."
        ),
        Phrase("A line spoilt is worth as much as a line made, and your own point could wait."),
        shows="b1.[12] a2.2",
    ),
    Step(
        Phrase("The mirror trick"),
        "3x3x3-most-lines",
        "a1.1",
        MirrorMoves(),
        Phrase(
            "A secret: as O, answer each move with the opposite cell, through the centre. Try it!"
        ),
        Phrase(
            "The mirror always draws: each line has a twin. If no opposite cell is free, "
            "go anywhere."
        ),
        shows="a1.1-c3.3",
        proves="b2.2",
    ),
)

COURSE = Course(
    (
        Lesson(
            8,
            "lesson:most-lines",
            Phrase("Most Lines"),
            Phrase("Score, spoil, and learn a secret"),
            _STEPS,
        ),
    ),
    "game.variants.most_lines",
    goal_of,
    sets=(
        PuzzleSet("score", Phrase("Grab the points"), "icons/star", (Idea.SCORE,)),
        PuzzleSet("spoil", Phrase("Get there first"), "icons/shield", (Idea.SPOIL,)),
        THINK_AHEAD,
    ),
)
