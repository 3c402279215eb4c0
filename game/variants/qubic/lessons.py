"""The lessons on 4x4x4."""

from game.coach import Course, Defend, Lesson, Save, Step, Win
from game.variants.classic.goals import MostOpenLines
from game.words import Phrase

_RUNS = (
    Step(
        Phrase("Threat, then fork"),
        "4x4x4",
        "a1.1 a3.4 c2.1 a3.2 b3.1 d1.2 b4.1 b2.3",
        Win(3),
        Phrase(
            "X has no fork yet. Make a threat in layer 1 that also starts a new pair, "
            "fork, and win."
        ),
        Phrase("A threat costs you nothing: O must block, and your new mark stays to work again."),
        shows="??.1",
    ),
    Step(
        Phrase("Watch the block"),
        "4x4x4",
        "c1.1 c3.3 b2.1 b3.2 a4.1 b1.2 b1.1 c1.3",
        Win(3),
        Phrase(
            "Win in 3 by threats. Take care: a block can be a threat too, and then your "
            "run is over."
        ),
        Phrase("Before each threat, see where the block will land, and what it lines up with."),
        shows="??.1",
    ),
    Step(
        Phrase("A longer run"),
        "4x4x4",
        "d2.1 b2.2 d4.1 b2.3 a4.1 d4.4 c1.1 b3.4",
        Win(4),
        Phrase(
            "Win in 4: two threats, a fork, and the line. Let each new mark start the next pair."
        ),
        Phrase("Four marks in a plane that O has left alone are very often a forcing win."),
        shows="??.1",
    ),
    Step(
        Phrase("Stop a run"),
        "4x4x4",
        "a3.4 a1.1 c4.2 c2.1 d1.2 b3.1 d4.4 b4.1",
        Defend(),
        Phrase("O has the four marks that won for you in the first step. Break up the run."),
        Phrase("When your opponent gathers in one plane, put a mark of your own there early."),
        shows="??.1",
    ),
)

_RICH_CELLS = (
    Step(
        Phrase("Seven lines"),
        "4x4x4",
        "",
        MostOpenLines(),
        Phrase("Most cells lie on four lines, but a few rich ones lie on seven. Take a rich cell."),
        Phrase(
            "There are 16 rich cells: the cube's eight corners, and the eight in its very middle."
        ),
        shows="*a1.1 *",
        proves="[ad][14].[14] [bc][23].[23] *",
    ),
    Step(
        Phrase("Still open"),
        "4x4x4",
        "a1.1 d4.4",
        MostOpenLines(),
        Phrase(
            "O's corner blocks a line through every other corner. Find a cell with all seven free."
        ),
        Phrase(
            "Six middle cells still had all seven. Count only the lines that you can still fill."
        ),
        shows="*d4.4 *",
        proves="b3.[23] c2.[23] b2.3 c3.2 *",
    ),
    Step(
        Phrase("An upright plane"),
        "4x4x4",
        "a4.1 d1.1 a4.3 b3.2 c4.2 c2.3 d4.1 a1.1",
        Win(2),
        Phrase(
            "Row 4 of all four layers makes a flat board, standing up. Fork in it, then finish."
        ),
        Phrase("Any such plane has ten lines, just like a layer. Eight planes stand upright."),
        shows="?4.?",
        proves="#?4.?",
    ),
    Step(
        Phrase("A slanted plane"),
        "4x4x4",
        "d2.2 b3.2 b1.1 d4.1 c3.3 a1.4 d1.1 c1.3",
        Win(3),
        Phrase(
            "X's marks lie on a ramp, from row 1 of layer 1 to row 4 of layer 4. Win in 3 "
            "by threats."
        ),
        Phrase(
            "Six planes slant, making 18 in all. Each of the six has eight rich cells; a "
            "layer, four."
        ),
        shows="?1.1 ?2.2 ?3.3 ?4.4",
        proves="[ad]1.1 [bc]2.2 [bc]3.3 [ad]4.4",
    ),
)

_DEFENCE = (
    Step(
        Phrase("Three is a warning"),
        "4x4x4",
        "a1.2 d4.1 d4.2 d4.4 d3.2 b3.3 a2.1",
        Defend(),
        Phrase(
            "You are O. X has three marks in a plane with none of yours, enough for a "
            "run. Spoil it."
        ),
        Phrase(
            "Every defence was in layer 2. After each of X's moves, look at the planes through it."
        ),
        shows="??.2",
    ),
    Step(
        Phrase("A threat only delays"),
        "4x4x4",
        "c2.2 d1.1 a3.2 c3.3 a1.2 a4.1 c4.2",
        Save(),
        Phrase(
            "X has a run ready in layer 2. You could make a threat, but would it help? "
            "Stop the run."
        ),
        Phrase("X would have blocked your threat, and still had a run. Spoil the run itself."),
        shows="??.2",
    ),
    Step(
        Phrase("Two planes at once"),
        "4x4x4",
        "b2.1 b3.2 c2.1 a2.2 b3.1 c3.3 a1.4 c2.3 b1.2 b4.2 c1.3",
        Save(),
        Phrase(
            "X has a run in layer 1, and another in the upright plane of row 1. One cell "
            "stops both."
        ),
        Phrase("Against two dangers, look at the line where their planes meet."),
        shows="??.1 ?1.?",
        proves="#?1.1",
    ),
    Step(
        Phrase("Strike first"),
        "4x4x4",
        "c3.1 b4.4 a3.1 c3.4 d1.1 d1.4 d4.1 b1.4 b4.2",
        Win(3),
        Phrase("X is about to fork in layer 1, but has left layer 4 to you. Win in 3 by threats."),
        Phrase("Before you defend, look for a run of your own. While X must block, X cannot fork."),
        shows="??.[14]",
    ),
)

COURSE = Course(
    (
        Lesson(
            4,
            "lesson:runs",
            Phrase("Forcing runs"),
            Phrase("Win the big cube, threat by threat"),
            _RUNS,
        ),
        Lesson(
            6,
            "lesson:rich",
            Phrase("Rich cells and planes"),
            Phrase("Where to play in the big cube"),
            _RICH_CELLS,
        ),
        Lesson(
            7,
            "lesson:defence",
            Phrase("Defending as O"),
            Phrase("See X's runs coming, and stop them"),
            _DEFENCE,
        ),
    ),
    "game.variants.qubic",
)
