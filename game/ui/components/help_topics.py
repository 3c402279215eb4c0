"""What Help says of each screen. A scene names its topic in `help`."""

from typing import NamedTuple

from game.rules.board import Board

Rows = tuple[tuple[str, str], ...]
"""Keys or gestures, each with what it does."""


class Topic(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]
    keys: Rows = ()
    gestures: Rows = ()


_SHARING = ("Ctrl+C, E", "Copy the game as text; export it")

TOPICS = {
    "": Topic("Help", ("Choose with a click, a tap or Enter. Back leaves this screen.",)),
    "menu": Topic(
        "How to play",
        (
            "Choose a game, then Computer or Friend, and press Play. The faces are the levels, "
            "gentlest first. Rival, the last, keeps up with you. A star marks one to try next.",
            "Your name leads to the list of players. More has two AIs to watch, and the learners.",
            "Every move is saved. Continue resumes your latest game, and the others wait in Games.",
        ),
        (
            ("C", "Continue your latest game"),
            ("Ctrl+V", "Open a code or a game from the clipboard"),
        ),
    ),
    "pairing": Topic(
        "More ways to play",
        (
            "Choose anyone for X and for O. Two AIs play each other while you watch.",
            "MENACE and Self-taught start out knowing nothing, and learn from each game. MENACE "
            "plays only on the flat board, and neither plays by other rules than the classic ones.",
        ),
    ),
    "elsewhere": Topic(
        "A friend elsewhere",
        (
            "Host shows a link and a QR code for a live game. Your friend scans the code, or gives "
            "the link to Join. Anyone who comes after them watches.",
            "A computer hosts for its own network, such as a home's Wi-Fi. For a friend who is "
            "further away, use a server that you can both reach, or play by message.",
            "By message needs no server: you take turns by sending a short code in any chat.",
        ),
    ),
    "live": Topic(
        "A live game",
        (
            "Undo and Rematch ask your friend first. There are no hints while the game is on.",
            "If the connection drops, the game joins again by itself. If you leave, your seat is "
            "kept, and the menu offers to rejoin. A finished game goes to Games.",
            "If your computer is the host, the game pauses for everyone while you are away.",
        ),
        (("U", "Ask to undo"), ("N", "Ask for a rematch"), ("A", "Review a finished game")),
    ),
    "game": Topic(
        "How to play",
        (
            "Hint marks a good move and says why. If it shows numbered moves, Next steps on.",
            "A game with a hint or an undo is practice, and does not change your rating.",
        ),
        (
            ("U, R", "Undo, redo"),
            ("N", "New game, or rematch"),
            ("H, T", "Hint; show threats"),
            ("Shift+H", "Step back through a hint"),
            ("A", "Review a finished game"),
            _SHARING,
            ("P, S, F", "Watching two AIs: pause, step, speed"),
            ("W", "Show or hide what a learner thinks"),
        ),
    ),
    "message": Topic(
        "Playing by message",
        (
            "Make your move, and press Send. That copies a code, which holds the whole game. Paste "
            "it into any message to your friend.",
            "When their code comes back, copy it, and paste it here or anywhere in the game.",
            "The game waits in Games for as long as you like. There are no hints until it is over.",
        ),
        (
            ("Ctrl+C, Ctrl+V", "Send your move; paste the reply"),
            ("U", "Undo your move"),
            ("N, A", "Rematch; review a finished game"),
        ),
    ),
    "retry": Topic(
        "Trying again",
        ("Look for a better move. The coach judges it, and you play on. Nothing is stored.",),
        (("U", "Undo"), ("H, T", "Hint; show threats")),
    ),
    "exercise": Topic(
        "Puzzles and lessons",
        (
            "Play the move that is asked for. A wrong try is answered on the board, and Retry "
            "takes it back. Watching the solution does not count as solving it.",
            "Analyse (L), or an underlined move, opens the analysis board. If the puzzle is not "
            "solved yet, that is help, and it earns no tick this time.",
        ),
        (("H, W", "Hint, twice for the cell; watch the solution"), ("R, N", "Retry; next")),
    ),
    "review": Topic(
        "Reviewing a game",
        (
            "The review opens on the move that decided the game, and shows a better one.",
            "The strip has a column for each move, with X's lead above the line and O's below. A "
            "solid bar is certain, and a pin is an estimate.",
            "A question mark is a mistake, and a flag is a missed win.",
            "Choose an underlined move to see it on the analysis board.",
        ),
        (
            ("Left, Right", "Step; Home and End go all the way"),
            ("Enter, A", "Next mistake"),
            ("W, R", "Watch best play; try again"),
            ("L", "Analyse this position"),
            _SHARING,
        ),
        (("Tap the strip", "Go to that move"), ("Tap a mark", "Go to the move that made it")),
    ),
    "thinking": Topic(
        "How it thinks",
        (
            "Minimax tries every move, and every reply, until the game ends. A win for X scores "
            "+1, a draw 0, and a win for O \N{MINUS SIGN}1. The scores are then carried up the "
            "tree: on X's turn a board takes the greatest below it, and on O's turn the least.",
            "A filled score is settled, and an outlined one is the best so far. Step goes into "
            "the next move's branch, and Branch searches all of it at once. Click a board to go "
            "to it, and again to finish it or start it afresh. The top board does that for the "
            "whole search.",
            "Symmetry skips a move that is only a turn or a reflection of an earlier one: =a1 "
            "means that a1 stands for it. Alpha-beta prunes moves that cannot change the choice, "
            "and scissors mark them. A score may then be only a limit: ≤0 is a draw at best for X.",
            "The counts are of the whole search. A board, or node, counts each time it is reached.",
            "Perfect reaches the same verdict by a shorter search: it looks for a win in one move, "
            "then in two, and so on, follows threats first, and remembers positions. It prefers "
            "the quickest win or the slowest loss, so it may choose another move.",
            "A cell is named by column and row: a1 is the top left, and c1 the top right.",
        ),
        (
            ("Left, Right", "A step back or on"),
            ("Up, Down", "A whole branch back or on"),
            ("Home, End", "The start; the move chosen"),
            ("P, F", "Play or pause; change the speed"),
        ),
        (("Tap a board", "Go to it; tap again to finish it, or start it afresh"),),
    ),
    "analysis": Topic(
        "The analysis board",
        (
            "Play both sides. Each cell shows what playing it leads to: W3 is a win in at most 3 "
            "moves, D a draw and L2 a loss in 2. Where lines are scored, the number is the margin.",
            "What is on a plate is proven. A bare number is a guess, from -9 to +9 for the side to "
            "move. Think harder goes on until you stop it. If a cube hides cells, lay it flat.",
            "A different move starts a variation. The up arrow makes it the main line, and the bin "
            "deletes the move with all that follows. An underlined move can be chosen, to play it.",
            "The three dots lead to setting up a position, and to Copy, Paste, Export and Open. "
            "Your work is saved as you go, and what you leave is under Earlier analyses.",
        ),
        (
            ("U, R", "Step back, on; Home and End go all the way"),
            ("Arrows", "In the list of moves: step, or change variation"),
            ("F, Delete", "Make it the main line; delete the move"),
            ("T, P", "Think harder, or stop; play on from here"),
            ("W", "On 3\N{MULTIPLICATION SIGN}3: how it thinks"),
            ("S, N, C", "Set up a position; empty the board; earlier analyses"),
            ("Ctrl+C, E", "Copy with all variations; export"),
            ("Ctrl+V, O", "Paste a game or a position; open a file"),
        ),
        (("List button", "Show the moves, and their variations"),),
    ),
    "set-up": Topic(
        "Setting up a position",
        (
            "Choose X, O or Erase, and then cells. X moves first, so it has as many marks as O, or "
            "one more. A position that no game could reach cannot be analysed.",
            "A pasted position has x, o or a dot for each cell, row by row from the top layer.",
        ),
        (
            ("T", "Change between X, O and Erase"),
            ("U, N", "Undo; clear the board"),
            ("Ctrl+C, Ctrl+V", "Copy the position; paste one"),
            ("L", "Analyse it"),
        ),
    ),
    "puzzles": Topic(
        "Puzzles",
        (
            "Each puzzle asks you to win, or to stop a win. A tick marks each one solved.",
            "Solve the daily puzzle on one day after another to build a streak.",
        ),
        (("N", "Next unsolved puzzle"),),
    ),
    "mistakes": Topic(
        "Your mistakes",
        ("Each puzzle is the move that lost one of your games. Find a better one.",),
    ),
    "lessons": Topic(
        "Lessons", ("Each lesson teaches one idea, on the board. It resumes where you left it.",)
    ),
    "games": Topic(
        "Your games",
        (
            "Unfinished games come first, to continue. Finished ones follow, to review.",
            "A rated game that you leave waits here until you finish it or resign.",
        ),
        (
            ("O, Ctrl+V", "Open a file; paste a code or a game"),
            ("E, Delete", "Share the game; delete it"),
        ),
        (("Swipe", "Turn the page"),),
    ),
    "statistics": Topic(
        "Your statistics",
        (
            "Each board has its own rating. It rises when you do better than expected against "
            "a level or Rival. A game with a hint or an undo is practice, and does not change it.",
        ),
    ),
    "lab": Topic(
        "The lab",
        (
            "A learner starts out knowing nothing, and practises here against its partner. The "
            "charts show short tests against fixed opponents, so a single point is rough.",
            "MENACE keeps a matchbox of beads for each position, and draws a bead to choose its "
            "move. It gains beads for a win or a draw, and loses them for a loss.",
        ),
        (("P, F", "While training: start or pause; change the speed"),),
    ),
    "players": Topic(
        "Players",
        ("Choose who is playing. Each player has their own ratings, puzzles and lessons.",),
        (("N", "Add a player"),),
    ),
    "settings": Topic(
        "Settings",
        (
            "Expert adds the names of cells, the list of moves, whether a hint is proven, and the "
            "open lines through a cell. A threat is a line that one more mark would complete.",
            "Back up puts your games, progress and settings in one file. Restore adds such a file "
            "to what is here, so it also moves you to another device.",
        ),
    ),
}

_RULES = {
    "classic": (
        "X goes first. Take turns to mark an empty cell. The first to fill a straight line wins."
    ),
    "most-lines": (
        "X goes first. Take turns until the cube is full. Each straight line of three scores a "
        "point, and one mark can count in many lines. The most lines win; equal scores draw."
    ),
    "gravity": (
        "X goes first. Take turns to pick a peg: your bead slides to its lowest free place. The "
        "first to make a straight line of four wins. Each bead opens the place above it."
    ),
}


def rules_of(board: Board) -> str:
    """At more length than the rule set's own summary, which serves for any other."""
    return _RULES.get(board.rules.name) or board.rules.summary(board)


CELL_NAMES = "A cell is named by column, row and layer: b2.3 is column b, row 2, layer 3."
FLAT_CELL_NAMES = "A cell is named by column and row: b2 is column b, row 2."

BOARD_KEYS: Rows = (
    ("Arrows", "Move the cursor"),
    ("Enter, Space", "Play the cell"),
    ("Number pad", "Play that cell. With four to a side, move; 5 plays"),
)
PEG_KEYS: Rows = (
    ("Arrows", "Choose a peg"),
    ("Enter, Space", "Drop a bead on it"),
    ("Number pad", "Choose a peg; 5 drops"),
)
SCORE_KEYS: Rows = (("Left, Right", "When the game is over, step through its lines"),)
LAYER_KEYS: Rows = (("PgUp, PgDn", "Change layer; so do 1 to 4"),)
VIEW_KEYS: Rows = (
    ("Shift+arrows", "Turn the cube, or drag it"),
    ("V, B", "Next view; back to stacked"),
)
BOARD_GESTURES: Rows = (("Tap", "Play a cell"),)
CUBE_GESTURES: Rows = (
    ("Tap the cube", "Lift that layer into a flat pad"),
    ("Tap the pad", "Play that cell"),
    ("Tap twice", "Play a cell, when the layers lie flat"),
)
PEG_GESTURES: Rows = (
    ("Tap the grid", "Drop a bead on that peg"),
    ("Tap a peg twice", "Drop a bead on it"),
)
SCORE_GESTURES: Rows = (("Arrow buttons", "When the game is over, step through its lines"),)
VIEW_GESTURES: Rows = (
    ("Drag", "Turn the cube"),
    ("View button", "Stack the layers, make a cube of them, or lay them flat"),
)
COMMON_KEYS: Rows = (
    ("Tab, Esc", "Next control; back"),
    ("M, F11", "Mute; full screen"),
    ("F1", "Help for the screen that you are on"),
    ("Ctrl+Q", "Quit, on a desktop; your game is kept"),
)
CONTROLLER: Rows = (
    ("Pad, left stick", "Move"),
    ("A, B", "Choose; back"),
    ("X, Y", "Next control; hint"),
)
LAYER_CONTROLLER: Rows = (("Shoulders", "Change layer"),)
CUBE_CONTROLLER: Rows = (("Right stick", "Turn the cube"),)
