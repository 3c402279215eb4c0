"""The lessons on 3x3 and 3x3x3."""

from game.coach import SPOT_THE_LINE, THINK_AHEAD, TWO_WAYS, Course, Defend, Idea, Lesson, Step, Win
from game.variants.classic.goals import FollowRecipe, Survive, Threaten
from game.words import Phrase

_LINES = (
    Step(
        Phrase("Inside a layer"),
        "3x3x3",
        "a3.1 a1.2 b2.1 c2.3",
        Win(1),
        Phrase(
            "Each layer is an ordinary board, with its rows, columns and diagonals. "
            "Complete X's line."
        ),
        Phrase(
            "The three layers hold 24 such lines. The cube's other 25 take one cell from "
            "each layer."
        ),
        shows="??.1",
        proves="#??.1",
    ),
    Step(
        Phrase("Straight down"),
        "3x3x3",
        "c1.1 a2.1 c1.3 b3.3",
        Win(1),
        Phrase("The same cell on every layer is a line too. Fill the gap."),
        Phrase(
            "That is a vertical. Point at or tap a cell, and those above and below it light up."
        ),
        shows="c1.1-c1.3",
    ),
    Step(
        Phrase("Down the stairs"),
        "3x3x3",
        "a3.1 b1.1 b3.2 c2.3",
        Win(1),
        Phrase(
            "A line can move one cell along with each layer, like a staircase. Take the last step."
        ),
        Phrase("A staircase can run along any row or column, in either direction: 12 in all."),
        shows="a3.1-c3.3",
        proves="a3.1-c3.3 c3.1-a3.3 a1.1-a3.3 a3.1-a1.3",
    ),
    Step(
        Phrase("Corner to corner"),
        "3x3x3",
        "c1.1 a1.1 b2.2 b3.2",
        Win(1),
        Phrase("Four lines join opposite corners of the cube, through its centre. Complete one."),
        Phrase(
            "Row, column and layer all change. Turn the cube, and you will see that it is straight."
        ),
        shows="a1.1-c3.3 c1.1-a3.3 a3.1-c1.3 c3.1-a1.3",
    ),
    Step(
        Phrase("Four to a side"),
        "4x4x4",
        "b1.1 a1.1 b2.2 d2.1 b4.4 c4.3",
        Win(1),
        Phrase("The big cube has the same kinds of line, four cells long. Find the gap in X's."),
        Phrase("From layer to layer the step is always the same: here, one row nearer."),
        shows="b?.?",
        proves="b1.1-b4.4",
    ),
    Step(
        Phrase("Their lines too"),
        "4x4x4",
        "a1.1 a4.1 b2.3 b3.2 d3.2 d1.4",
        Defend(),
        Phrase("O is one move from a line. Find it, and block it."),
        Phrase(
            "Lines through the layers are the easiest to overlook. Check for them on every turn."
        ),
        proves="a4.1-d1.4",
    ),
)

_FORKS = (
    Step(
        Phrase("Make a threat"),
        "3x3",
        "b2 a1",
        Threaten(),
        Phrase("A threat is a line that needs just one more mark. Make one with X."),
        Phrase(
            "O had no choice but to block. While you threaten, you choose your opponent's moves."
        ),
        shows="b1-b3 a2-c2 a3-c1",
    ),
    Step(
        Phrase("Block a threat"),
        "3x3",
        "a1 b2 a2",
        Defend(),
        Phrase("Now you are O, and X has made a threat. Block it."),
        Phrase("One threat alone never beats a careful player. It takes two at once."),
        shows="a1-a3",
    ),
    Step(
        Phrase("Fork"),
        "3x3",
        "a1 b1 b2 c3",
        Win(2),
        Phrase("A fork is one move that makes two threats. Find one for X, then finish."),
        Phrase(
            "O could block only one of the two. Look for the cell where two of your lines cross."
        ),
        shows="a1-a3 a2-c2 a3-c1",
    ),
    Step(
        Phrase("Fork in the cube"),
        "4x4x4",
        "a1.1 b3.1 b1.1 a2.2 d1.2 c4.3 d1.3 b2.4",
        Win(2),
        Phrase(
            "X has two marks on a row and two on a vertical. Play where they cross, then finish."
        ),
        Phrase("Two open pairs that cross on an empty cell are a fork waiting to be played."),
        shows="a1.1-d1.1 d1.1-d1.4",
    ),
    Step(
        Phrase("Stop a fork"),
        "4x4x4",
        "a1.1 a4.2 c2.2 a4.3 c4.3 b4.4 c4.1 c4.4",
        Defend(),
        Phrase("This time O has two pairs that cross. Stop the fork before it is played."),
        Phrase("Take the crossing or spoil one of its lines: a move later, it is too late."),
        shows="a4.1-a4.4 a4.4-d4.4",
    ),
)

_NEVER_LOSE = (
    Step(
        Phrase("Against a corner"),
        "3x3",
        "a1",
        Defend(),
        Phrase("You are O, and X has opened in a corner. Only one reply does not lose."),
        Phrase("Answer a corner with the centre."),
        shows="a1",
        proves="b2",
    ),
    Step(
        Phrase("Against the centre"),
        "3x3",
        "b2",
        Defend(),
        Phrase("X has the centre. A corner, or an edge?"),
        Phrase("Answer the centre with a corner. Every edge loses."),
        shows="b2",
        proves="[ac][13]",
    ),
    Step(
        Phrase("Opposite corners"),
        "3x3",
        "a1 b2 c3",
        Defend(),
        Phrase("The best-known trap: X can fork in either free corner. Keep X too busy to do it."),
        Phrase(
            "An edge makes a threat, and its block is no fork. A corner would drive X into one."
        ),
        shows="a3 c1 a1-c1 c1-c3 a1-a3 a3-c3",
        proves="b[13] [ac]2",
    ),
    Step(
        Phrase("Behind the centre"),
        "3x3",
        "b2 a1 c3",
        Defend(),
        Phrase("This looks much the same, but here X holds the centre. What now?"),
        Phrase("Here it is the other way round: a corner holds, and every edge loses."),
        shows="b2",
        proves="a3 c1",
    ),
    Step(
        Phrase("Two edges"),
        "3x3",
        "b1 b2 a2",
        Defend(),
        Phrase("X opened on an edge, and you took the centre. Where do X's two lines cross?"),
        Phrase("Take the crossing, or another corner next to one of X's marks."),
        shows="a1-c1 a1-a3",
        proves="a1 c1 a3",
    ),
    Step(
        Phrase("A whole game"),
        "3x3",
        "c2",
        Survive(),
        Phrase(
            "Play on against Perfect. Block each threat; otherwise, look for X's fork and stop it."
        ),
        Phrase("The centre if it is free, a corner if not; then block threats and stop forks."),
        proves="b2 [ac][13]",
    ),
)

_RECIPE = (
    Step(
        Phrase("The four rules"),
        "3x3x3",
        "",
        FollowRecipe(prompted=True),
        Phrase("Four rules win for X against any defence. The first: take the centre of the cube."),
        Phrase("Centre, harmless threat, fork, finish. It never takes more than four moves."),
        shows="b2.2",
    ),
    Step(
        Phrase("Mind the block"),
        "3x3x3",
        "b2.2 a1.1",
        FollowRecipe(prompted=True),
        Phrase(
            "O will have to block opposite your next mark. Keep that block out of line with a1.1."
        ),
        Phrase("A block in line with O's mark would be a threat, and you would have to answer it."),
        shows="a1.1-c1.1 a1.1-a3.1 a1.1-a1.3 a1.1-c3.1 a1.1-c1.3 a1.1-a3.3",
        proves="a1.1",
    ),
    Step(
        Phrase("From memory"),
        "3x3x3",
        "",
        FollowRecipe(prompted=False),
        Phrase("Now a whole game with no prompts. O may answer anywhere."),
        Phrase(
            "Centre, harmless threat, fork, finish: moving first, you need never lose "
            "this cube again."
        ),
        proves="b2.2",
    ),
)

COURSE = Course(
    (
        Lesson(
            1, "lesson:lines", Phrase("Lines in a cube"), Phrase("Every way to make a line"), _LINES
        ),
        Lesson(2, "lesson:forks", Phrase("Threats and forks"), Phrase("How games are won"), _FORKS),
        Lesson(
            3,
            "lesson:3x3",
            Phrase("Never lose 3\N{MULTIPLICATION SIGN}3"),
            Phrase("The traps, and the ways out"),
            _NEVER_LOSE,
        ),
        Lesson(
            5,
            "lesson:recipe",
            Phrase("The winning recipe"),
            Phrase("Always win the small cube as X"),
            _RECIPE,
        ),
    ),
    "game.variants.classic",
    # These boards have too few positions with one deep defence to fill a set.
    sets=(
        SPOT_THE_LINE,
        TWO_WAYS._replace(ideas=(Idea.FORK, Idea.STOP_FORK)),
        THINK_AHEAD._replace(ideas=(Idea.RUN, Idea.STOP_RUN, Idea.QUIET)),
    ),
)
