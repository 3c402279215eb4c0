"""Opens what comes from outside, as a file or pasted text: a code, a game or a position."""

from pathlib import Path

from game.records import Game
from game.rules.game_text import UnreadableGameError, read_tree, text_of
from game.ui.scenes.common import FilesScene
from game.ui.scenes.review import ReviewScene
from game.ui.shell import Context
from game.words import sentence


def holds_code(text: str) -> bool:
    """Whether text holds a code, even a damaged one, which then opens from any screen."""
    # Here and below, what is online or has an engine loads late, to spare the first frame.
    from game.online.codes import CodeError, find_envelopes

    try:
        return bool(find_envelopes(text))
    except CodeError:
        return False


def open_file(context: Context, path: Path) -> None:
    """Open what a file holds, or say in a notice why it cannot be opened."""
    try:
        _open(context, text_of(path))
    except UnreadableGameError as error:
        context.notify(sentence("Cannot open {file}: {why}.", file=path.name, why=error))


def open_pasted(context: Context, text: str) -> None:
    """Open what pasted text holds, which may also be a live room's link."""
    if not text.strip():
        context.notify(sentence("There is no text on the clipboard. Copy a code or a game first."))
        return
    if "#room=" in text and not holds_code(text.rpartition("#room=")[2]):
        from game.ui.scenes.online.room import open_link

        open_link(context, text)
        return
    try:
        _open(context, text)
    except UnreadableGameError as error:
        context.notify(sentence("Cannot open the pasted text: {reason}.", reason=error))


def _open(context: Context, text: str) -> None:
    from game.online.codes import read_codes
    from game.ui.scenes.analysis import is_for_analysis, open_position, open_tree
    from game.ui.scenes.online.message import open_shared

    if open_position(context, text):
        return
    opened, refused = read_codes(text)
    if refused:
        context.notify(sentence("One code was passed over: {reason}.", reason=refused[-1]))
    if opened:
        open_shared(context, opened)
        return
    if is_for_analysis(context, tree := read_tree(text, report=context.notify)):
        open_tree(context, tree)
        return
    while isinstance(context.scenes[-1], FilesScene | ReviewScene):
        context.back()
    context.open(ReviewScene(context, Game.of(tree.record()), shared=True))
