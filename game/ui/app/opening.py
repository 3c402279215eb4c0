"""Opens a game from outside, a file or pasted text, in a review."""

from pathlib import Path

from game.rules.game_text import UnreadableGameError, open_game, read_game
from game.rules.record import GameRecord
from game.ui.scenes.files import FilesScene
from game.ui.scenes.review import ReviewScene
from game.ui.shell.context import Context
from game.words import sentence


def review_file(context: Context, path: Path) -> None:
    try:
        record = open_game(path, report=context.notify)
    except UnreadableGameError as error:
        context.notify(sentence("Cannot open {reason}.", reason=error))
    else:
        _review(context, record)


def review_text(context: Context, text: str) -> None:
    if not text.strip():
        context.notify(sentence("There is no text on the clipboard. Copy a game's moves first."))
        return
    if "#room=" in text:
        from game.ui.scenes.live_entering import open_link

        open_link(context, text)
        return
    try:
        record = read_game(text, report=context.notify)
    except UnreadableGameError as error:
        context.notify(sentence("Cannot open the pasted text: {reason}.", reason=error))
    else:
        _review(context, record)


def _review(context: Context, record: GameRecord) -> None:
    while isinstance(context.scenes[-1], FilesScene | ReviewScene):
        context.back()
    context.open(ReviewScene(context, record))
