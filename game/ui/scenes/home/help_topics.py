"""What Help says of each screen. A scene names its topic in `help`."""

from typing import NamedTuple

from game.ui.toolkit import KEY_NAMES, Action
from game.words import Phrase, PhraseInContext

Rows = tuple[tuple[Phrase | str, Phrase | str], ...]
"""Keys or gestures, each with what it does. Letters and digits are not translated."""


class Bindings(NamedTuple):
    """The ways to work something, with each kind of device."""

    keys: Rows = ()
    gestures: Rows = ()
    controller: Rows = ()


class Topic(NamedTuple):
    """The Help of one kind of screen."""

    title: Phrase
    paragraphs: tuple[Phrase, ...]
    keys: Rows = ()
    """Only those that a widget or the app handles. Help adds the screen's commands itself."""
    gestures: Rows = ()
    for_experts: tuple[Phrase, ...] = ()
    """More paragraphs, on what only Expert shows."""


# Translators: name keys as they are printed on your keyboard. The letters stay the same.
KEY_TITLES: dict[Action, str | Phrase] = KEY_NAMES | {
    Action.LEFT: PhraseInContext("a key", "Left"),
    Action.RIGHT: PhraseInContext("a key", "Right"),
    Action.UP: PhraseInContext("a key", "Up"),
    Action.DOWN: PhraseInContext("a key", "Down"),
    Action.LAYER_UP: Phrase("PgUp"),
    Action.LAYER_DOWN: Phrase("PgDn"),
    Action.FIRST: PhraseInContext("a key", "Home"),
    Action.LAST: PhraseInContext("a key", "End"),
    Action.CONFIRM: PhraseInContext("a key", "Enter"),
}
"""The name of every key that a command can have, including those that no button shows."""

TOPICS = {
    "": Topic(
        Phrase("Help"), (Phrase("Choose with a click, a tap or Enter. Back leaves this screen."),)
    ),
    "menu": Topic(
        Phrase("How to play"),
        (
            Phrase(
                "Choose a game, and follow its path. The large button starts what is lit. Nothing "
                "is locked: choose any face, lesson or puzzles."
            ),
            Phrase(
                "Beat an opponent with no hint or undo to win its crown. Rival, the last, has "
                "none: it keeps up with you."
            ),
            Phrase(
                "Your picture leads to your games and crowns. More has the analysis board, the "
                "lab, and two AIs to watch."
            ),
        ),
        keys=(
            (Phrase("Left, Right"), Phrase("Move along the path")),
            (Phrase("Ctrl+V"), Phrase("Open a code or a game from the clipboard")),
        ),
    ),
    "more": Topic(
        Phrase("More ways to play"),
        (
            Phrase("Choose anyone for X and for O. Two AIs play each other while you watch."),
            Phrase(
                "MENACE and Self-taught start out knowing nothing, and learn from each game. "
                "MENACE plays only on the flat board, and Self-taught plays every game."
            ),
            Phrase("On a desktop, a Python program of your own can take a seat too."),
        ),
    ),
    "elsewhere": Topic(
        Phrase("Play a friend"),
        (
            Phrase(
                "First to 3 and the cup end with a champion. A draw counts for nobody, and if you "
                "are level at the end, you play on. You can leave, and continue later."
            ),
            Phrase(
                "Host shows a link and a QR code for a live game. Your friend scans the code, or "
                "gives the link to Join. Anyone who comes after them watches."
            ),
            Phrase(
                "A computer hosts for its own network, such as a home's Wi-Fi. For a friend who is "
                "further away, use a server that you can both reach, or play by message."
            ),
            Phrase(
                "By message needs no server: you take turns by sending a short code in any chat."
            ),
        ),
    ),
    "live": Topic(
        Phrase("A live game"),
        (
            Phrase(
                "Undo and Rematch ask your friend first. There are no hints while the game is on."
            ),
            Phrase(
                "If the connection drops, the game joins again by itself. If you leave, your seat "
                "is kept, and the menu offers to rejoin. A finished game goes to your page."
            ),
            Phrase(
                "If your computer is the host, the game pauses for everyone while you are away."
            ),
        ),
    ),
    "game": Topic(
        Phrase("How to play"),
        (
            Phrase(
                "Hint marks a good move in pink, and says why. If it shows numbered moves, "
                "Next steps on."
            ),
            Phrase("If you have chosen rated games, a hint or an undo gives the game up."),
            Phrase("A clock starts after the first move. Undo switches it off for that game."),
        ),
    ),
    "message": Topic(
        Phrase("Playing by message"),
        (
            Phrase(
                "Make your move, and press Send. That copies a code, which holds the whole game. "
                "Paste it into any message to your friend."
            ),
            Phrase(
                "When their code comes back, copy it, and paste it here or anywhere in the game."
            ),
            Phrase(
                "The game waits on your page for as long as you like. There are no hints until it "
                "is over."
            ),
        ),
    ),
    "retry": Topic(
        Phrase("Trying again"),
        (
            Phrase(
                "Look for a better move. The coach judges it, and you play on. Nothing is stored."
            ),
        ),
    ),
    "exercise": Topic(
        Phrase("Puzzles and lessons"),
        (
            Phrase(
                "Play the move that is asked for. Green with a tick is right. Red is wrong, and "
                "you can try again. Solve five puzzles to finish a set."
            ),
            Phrase("After Show me or Analyse, a puzzle earns no tick for a day."),
        ),
    ),
    "run": Topic(
        Phrase("Three-minute run"),
        (Phrase("Solve as many puzzles as you can in three minutes. Each gets one try."),),
    ),
    "review": Topic(
        Phrase("Reviewing a game"),
        (
            Phrase("After a loss, an arrow shows the last move that could have stopped it."),
            Phrase(
                "In the whole game, each move has a bar: up when X is ahead, and down when O is. "
                "A thin pin is only a guess."
            ),
            Phrase("A question mark is a mistake, and a flag is a missed win."),
            Phrase("Choose a move in the words to see it on the analysis board."),
        ),
        gestures=(
            (Phrase("Tap the strip"), Phrase("Go to that move")),
            (Phrase("Tap a mark"), Phrase("Go to the move that made it")),
        ),
    ),
    "thinking": Topic(
        Phrase("How it thinks"),
        (
            Phrase(
                "Minimax tries every move, and every reply, until the game ends. A win for X "
                "scores +1, a draw 0, and a win for O \N{MINUS SIGN}1. The scores are then carried "
                "up the tree: on X's turn a board takes the greatest below it, and on O's turn the "
                "least."
            ),
            Phrase(
                "A filled score is settled, and an outlined one is the best so far. Step goes into "
                "the next move's branch, and Branch searches all of it at once. Click a board to "
                "go to it, and again to finish it or start it afresh. The top board does that for "
                "the whole search."
            ),
            Phrase(
                "Symmetry skips a move that is only a turn or a reflection of an earlier one, and "
                "= marks it. Alpha-beta prunes moves that cannot change the choice, and scissors "
                "mark them. A score may then be only a limit: ≤0 is a draw at best for X."
            ),
            Phrase(
                "The counts are of the whole search. A board, or node, counts each time it is "
                "reached."
            ),
            Phrase(
                "Perfect reaches the same verdict by a shorter search: it looks for a win in one "
                "move, then in two, and so on, follows threats first, and remembers positions. It "
                "prefers the quickest win or the slowest loss, so it may choose another move."
            ),
        ),
        gestures=(
            (Phrase("Tap a board"), Phrase("Go to it; tap again to finish it, or start it afresh")),
        ),
    ),
    "analysis": Topic(
        Phrase("The analysis board"),
        (
            Phrase(
                "Play both sides. Each cell shows if playing it wins, draws or loses. A bare "
                "number is a guess, from -9 to +9. Think harder goes on until you stop it."
            ),
            Phrase(
                "The bin deletes a move with all that follows. Choose a move in the words to play "
                "it. Expert lists the variations, and its up arrow makes one the main line."
            ),
            Phrase(
                "The three dots lead to setting up a position, and to Copy, Paste, Export and "
                "Open. Your work is saved as you go, and what you leave is under Earlier analyses."
            ),
        ),
        keys=((Phrase("Arrows"), Phrase("Go through the list of moves")),),
        gestures=((Phrase("List button"), Phrase("Show the moves, and their variations")),),
        for_experts=(
            # Translators: W3, D and L2 must agree with "W{n}", "D" and "L{n}".
            Phrase(
                "W3 is a win in at most 3 moves, D a draw and L2 a loss in 2. These are proven. "
                "Where lines are scored, the number is the margin."
            ),
        ),
    ),
    "set-up": Topic(
        Phrase("Setting up a position"),
        (
            Phrase(
                "Choose X, O or Erase, and then cells. X moves first, so it has as many marks as "
                "O, or one more. A position that no game could reach cannot be analysed."
            ),
            Phrase(
                "A pasted position has x, o or a dot for each cell, row by row from the top layer."
            ),
        ),
    ),
    "mistakes": Topic(
        Phrase("Your mistakes"),
        (Phrase("Each puzzle is the move that lost one of your games. Find a better one."),),
    ),
    "player": Topic(
        Phrase("Your page"),
        (
            Phrase("Beat an opponent with no help, and its crown goes on your shelf."),
            Phrase("Unfinished games come first, to continue. Finished ones follow, to review."),
            Phrase("A rated game that you leave waits here until you finish it or resign."),
            Phrase(
                "Each board has its own rating. It rises when you do better than expected against "
                "a level or Rival. Choose Rated games in Settings to have one."
            ),
        ),
    ),
    "lab": Topic(
        Phrase("The lab"),
        (
            Phrase(
                "A learner is a program that gets better by playing. Here it practises with its "
                "partner, and the board shows the very game that it learns from. Step shows the "
                "next thing that happens, and Game goes to the end. At speed, the charts take "
                "over."
            ),
            Phrase(
                "Each point on a chart is a short test against a fixed opponent: the share of "
                "games won, drawn and lost. Tests teach it nothing, and a single point is "
                "rough. The scale is stretched at the left, where learning is quickest. Beside "
                "the charts, Skip ends a test."
            ),
            Phrase(
                "MENACE can lose more to Random than to Perfect. It learns only in the boxes "
                "that it opens. A good player leads it to the same few, but Random's odd moves "
                "lead to boxes that it has hardly used, where it still guesses."
            ),
            Phrase(
                "New run starts from nothing, and keeps the last run on the charts. More has "
                "the beads and rewards, the results as CSV, and the boxes to print."
            ),
        ),
    ),
    "players": Topic(
        Phrase("Players"),
        (Phrase("Choose who is playing. Each player has their own ratings, puzzles and lessons."),),
    ),
    "settings": Topic(
        Phrase("Settings"),
        (
            Phrase(
                "Expert adds the names of cells, the list of moves, how sure a hint is, and "
                "the lines through a cell. A threat is a line that one more mark would "
                "complete."
            ),
            Phrase(
                "Back up puts your games, progress and settings in one file. Restore adds such a "
                "file to what is here, so it also moves you to another device."
            ),
        ),
    ),
}

CELL_NAMES = Phrase("A cell is named by column, row and layer: b2.3 is column b, row 2, layer 3.")
FLAT_CELL_NAMES = Phrase("A cell is named by column and row: b2 is column b, row 2.")

_CELL_KEYS: Rows = (
    (Phrase("Arrows"), Phrase("Move the cursor")),
    (Phrase("Enter, Space"), Phrase("Play the cell")),
    (Phrase("Number pad"), Phrase("Play that cell. With four to a side, move; 5 plays")),
)
PLAYING = {
    "cells": Bindings(_CELL_KEYS, ((Phrase("Tap"), Phrase("Play a cell")),)),
    "layers": Bindings(
        (*_CELL_KEYS, (Phrase("PgUp, PgDn"), Phrase("Change layer; so do 1 to 4"))),
        (
            (Phrase("Tap the cube"), Phrase("Lift that layer into a flat pad")),
            (Phrase("Tap the pad"), Phrase("Play that cell")),
            (Phrase("Tap twice"), Phrase("Play a cell, when the layers lie flat")),
        ),
        ((Phrase("Shoulders"), Phrase("Change layer")),),
    ),
    "pegs": Bindings(
        (
            (Phrase("Arrows"), Phrase("Choose a peg")),
            (Phrase("Enter, Space"), Phrase("Drop a bead on it")),
            (Phrase("Number pad"), Phrase("Choose a peg; 5 drops")),
        ),
        (
            (Phrase("Tap the grid"), Phrase("Drop a bead on that peg")),
            (Phrase("Tap a peg twice"), Phrase("Drop a bead on it")),
        ),
    ),
}
"""By what a player picks on the board."""
TURNING = Bindings(
    (
        (Phrase("Shift+arrows"), Phrase("Turn the cube, or drag it")),
        ("V, B", Phrase("Next view; back to stacked")),
    ),
    (
        (Phrase("Drag"), Phrase("Turn the cube")),
        (Phrase("View button"), Phrase("Stack the layers, make a cube of them, or lay them flat")),
    ),
    ((Phrase("Right stick"), Phrase("Turn the cube")),),
)
ASKING = Bindings(
    (
        (Phrase("D, Shift+D"), Phrase("Read the cursor's layer; read the whole board")),
        (Phrase("Shift+T"), Phrase("Say the threats")),
        (Phrase("Shift+L"), Phrase("Say the last move")),
        ("G", Phrase("Type a move")),
    )
)
COMMON_KEYS: Rows = (
    (Phrase("Tab, Esc"), Phrase("Next control; back")),
    ("M, F11", Phrase("Mute; full screen")),
    ("F1", Phrase("Help for the screen that you are on")),
    (Phrase("Ctrl+Q"), Phrase("Quit, on a desktop; your game is kept")),
)
CONTROLLER: Rows = (
    (Phrase("Pad, left stick"), PhraseInContext("the cursor", "Move")),
    ("A, B", Phrase("Choose; back")),
    ("X, Y", Phrase("Next control; hint")),
)
