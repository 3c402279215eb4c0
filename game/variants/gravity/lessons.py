"""The lesson on Gravity."""

from game.coach import Course, Lesson, Step
from game.variants.gravity.coach import HoldOut, WinIn, goal_of
from game.words import Phrase

_STEPS = (
    Step(
        Phrase("Beads fall"),
        "4x4x4-gravity",
        "c3.4 a1.4 c3.3 a4.4 c3.2 d1.4",
        WinIn(1),
        Phrase("Pick a peg, and your bead slides down as far as it can. Make X's tower four high."),
        Phrase("Four in a line wins: up a peg, across a layer, or slanting through them all."),
        shows="c3.1-c3.4",
    ),
    Step(
        Phrase("A threat can wait"),
        "4x4x4-gravity",
        "b4.4 a4.4 a4.3 c4.4 b4.3 a1.4 c4.3 d4.4",
        WinIn(1),
        Phrase(
            "X's row of three had a gap in mid-air. O has just put a bead under it. Say thank you!"
        ),
        Phrase("A threat above an empty cell waits there until somebody fills that cell."),
        shows="a4.3-d4.3",
    ),
    Step(
        Phrase("Not under a threat"),
        "4x4x4-gravity",
        "a4.4 b4.4 c4.4 a4.3 d2.4 b4.3 d3.4 c4.3",
        HoldOut(1),
        Phrase("d4.4 would give X three in a line, but what is waiting above it? Pick a safe peg."),
        Phrase("A bead on d4.4 would have been O's step up to d4.3. Look above before you drop."),
        shows="d1.4-d4.4 a4.3-d4.3",
        proves="a4.3-d4.3",
    ),
    Step(
        Phrase("Stack two threats"),
        "4x4x4-gravity",
        "c4.4 a4.4 a4.3 b4.4 b4.3 a4.2 b4.2 a1.4 a4.1 d1.4",
        WinIn(2),
        Phrase(
            "One bead gives X two threats on the same peg, one above the other. Find it, "
            "then finish."
        ),
        Phrase(
            "O had to block the lower threat, and that very bead lifted yours to the upper one."
        ),
        shows="d4.[34]",
        proves="a4.3-d4.3 a4.1-d4.4",
    ),
)

COURSE = Course(
    (
        Lesson(
            9, "lesson:gravity", Phrase("Gravity"), Phrase("Beads fall, and threats wait"), _STEPS
        ),
    ),
    "game.variants.gravity",
    goal_of,
)
