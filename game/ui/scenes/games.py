"""The player's games, a page at a time: to continue, review, share or delete."""

from dataclasses import replace
from functools import partial
from itertools import islice

from game.play.game_list import ListedGame, delete_listed, list_games, read_listed
from game.play.history import Entry
from game.play.match import Match
from game.play.runner import MatchRunner
from game.play.wording import (
    board_title,
    describe_game,
    describe_length,
    describe_pairing,
    describe_result,
    describe_wait,
)
from game.rules.board import VARIANTS
from game.storage.files import UnusableFileError, describe
from game.ui.components.transfer import ask_for_file, ask_for_paste
from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import GAP, MARGIN, SMALL, TOUCH
from game.ui.input.inputs import Action, Input, Phase, Pointer, Scroll
from game.ui.input.pointers import NOWHERE
from game.ui.scenes.confirm import ConfirmScene
from game.ui.scenes.play import continue_match
from game.ui.scenes.review import ReviewScene
from game.ui.scenes.share import ShareScene
from game.ui.shell.context import Context
from game.ui.shell.frame import Page
from game.ui.shell.scene import Scene
from game.ui.widgets.button import Button
from game.ui.widgets.game_row import GameRow
from game.ui.widgets.labels import Label
from game.ui.widgets.widget import Widget
from game.words import date_text, in_context, sentence

_WIDE = 600
_PAGING: dict[Input, int] = {Action.LAYER_UP: -1, Action.LAYER_DOWN: 1}


class GamesScene(Scene):
    help = "games"
    focus = "row-0"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._first, self._rows = 0, 1
        self._touched_at = NOWHERE

    def show(self) -> None:
        self._unlisted = list_games(self.context.matches, self.context.player.player)
        self._games: list[Match | Entry] = []
        self._contents: dict[int, ListedGame | str] = {}
        """By place in the list: the game, or what is wrong with its file."""
        self._turn_page(0)

    def handle(self, input_: Input) -> None:
        if input_ in _PAGING:
            self._turn_page(_PAGING[input_])
        elif isinstance(input_, Scroll):
            self._turn_page((input_.notches_down > 0) - (input_.notches_down < 0))
        elif input_ is Action.FIRST:
            self._first = 0
        elif isinstance(input_, Pointer) and input_.touch:
            self._handle_touch(input_)
        else:
            super().handle(input_)

    def _handle_touch(self, finger: Pointer) -> None:
        """A swipe up or to the left shows older games, and presses nothing."""
        if finger.phase is Phase.PRESS:
            self._touched_at = finger.at
        moved = finger.at - self._touched_at
        lifted = finger.phase is Phase.RELEASE and NOWHERE not in (finger.at, self._touched_at)
        if lifted and abs(moved) > TOUCH:
            super().handle(replace(finger, at=NOWHERE))
            self._turn_page(1 if moved.x + moved.y < 0 else -1)
        else:
            super().handle(finger)
        if finger.phase is Phase.RELEASE:
            self._touched_at = NOWHERE

    def arrange(self, area: Box) -> list[Widget]:
        page = Page(self.context, area, sentence("Games"))
        page.widgets += self._imports(page)
        height = (52 if page.width >= _WIDE else 68) * self.context.canvas.text_zoom
        self._rows = max(
            1, int((area.bottom - page.row(0, 0).y - TOUCH - MARGIN) // (height + GAP))
        )
        wanted = self._first + self._rows + 1  # One more, to learn whether there are older games.
        self._games += islice(self._unlisted, max(0, wanted - len(self._games)))
        if self._first >= len(self._games):
            self._first = max(0, len(self._games) - self._rows)
        shown = range(self._first, min(len(self._games), self._first + self._rows))
        if not shown:
            page.write(
                sentence("No games yet. Each one will be kept here, to continue or to review.")
            )
        for index in shown:
            page.widgets += self._row(page.row(height), index)
        if len(shown) < len(self._games):
            page.row((self._rows - len(shown)) * (height + GAP), 0)
            page.widgets += self._pager(page.row(TOUCH), len(shown))
        return page.widgets

    def _imports(self, page: Page) -> list[Widget]:
        box = page.beside_title(280) if page.width >= _WIDE else page.row(TOUCH, MARGIN)
        (left, right), context = box.grid(2, gap=GAP), self.context
        return [
            Button(
                left,
                "open",
                in_context("a file", "Open"),
                partial(ask_for_file, context),
                Action.OPEN,
            ),
            Button(
                right, "paste", sentence("Paste"), partial(ask_for_paste, context), Action.PASTE
            ),
        ]

    def _row(self, box: Box, index: int) -> list[Widget]:
        game, contents, place = self._games[index], self._read(index), index - self._first
        delete, rest = box.cut_right(TOUCH, 4)
        share, row = rest.cut_right(TOUCH, 4)
        readable, wide = not isinstance(contents, str), box.width >= _WIDE
        if isinstance(contents, str):
            pairing, details = game.pairing, [(contents, "")]
        else:
            record, pairing, date, resigned, _ = contents
            when = date_text(date, "yMMMd Hm") if date else ""
            details = [(describe_game(record, pairing, resigned), when)]
            if not wide:
                moves = describe_length(record, resigned)
                day = date_text(date, "MMMd Hm") if date else ""
                details = [(describe_pairing(pairing, record.board), ""), (moves, day)]
        if isinstance(game, Match):
            label = describe_wait(game) if game.is_by_message else sentence("Continue")
            board, icon = game.position.board, "icons/right"
        else:
            board = VARIANTS[game.board]
            label = describe_result(pairing, game.winner, board)
            icon = game.winner.lower() if game.winner else ""
        # The keys act on the row that has the focus.
        focused = self.focus.endswith(f"-{place}")
        rated = isinstance(game, Match) and game.is_rated
        return [
            GameRow(
                row,
                f"row-{place}",
                label,
                partial(self._open, index),
                icon=icon,
                winner=None if isinstance(game, Match) else game.winner,
                board=board_title(board),
                details=details,
            ),
            Button(
                share,
                f"share-{place}",
                sentence("Share"),
                partial(self._share, index),
                Action.EXPORT if focused else None,
                icon="share",
                enabled=readable,
            ),
            Button(
                delete,
                f"delete-{place}",
                sentence("Resign") if rated else sentence("Delete"),
                partial(self._ask_to_delete, index),
                Action.DELETE if focused else None,
                icon="flag" if rated else "delete",
            ),
        ]

    def _pager(self, box: Box, shown: int) -> list[Widget]:
        newer, count, older = box.grid(3, gap=GAP)
        turn = partial(Button, repeatable=True)
        # Translators: which games of the list are shown, such as "1 to 8".
        span = sentence("{first:,} to {last:,}", first=self._first + 1, last=self._first + shown)
        return [
            turn(
                newer,
                "newer",
                sentence("Newer"),
                partial(self._turn_page, -1),
                enabled=self._first > 0,
            ),
            Label(count, span, SMALL, True, "centre"),
            turn(
                older,
                "older",
                sentence("Older"),
                partial(self._turn_page, 1),
                enabled=self._has_older,
            ),
        ]

    @property
    def _has_older(self) -> bool:
        return len(self._games) > self._first + self._rows

    def _turn_page(self, pages: int) -> None:
        if pages < 0 or self._has_older:
            self._first = max(0, self._first + pages * self._rows)
        if self.focus not in (widget.key for widget in self.widgets() if widget.enabled):
            self.focus = "row-0" if self._games else "back"

    def _read(self, index: int) -> ListedGame | str:
        if index not in self._contents:
            try:
                self._contents[index] = read_listed(self.context.matches, self._games[index])
            except (OSError, UnusableFileError) as error:
                self._contents[index] = describe(error)
        return self._contents[index]

    def _open(self, index: int) -> None:
        self._contents.pop(index, None)  # A file that was refused may be readable by now.
        game, contents = self._games[index], self._read(index)
        if isinstance(game, Match):
            self.focus, self._first = "row-0", 0  # A move takes it to the top of the list.
            continue_match(self.context, game)
        elif isinstance(contents, str):
            notice = sentence(
                "{name}: {problem} It is left as it is.", name=game.file, problem=contents
            )
            self.context.notify(notice)
        else:
            self.context.open(ReviewScene.of(self.context, contents))

    def _share(self, index: int) -> None:
        game = self._games[index]
        if isinstance(game, Match) and game.is_by_message and not game.awaits_person:
            from game.ui.scenes.message import MessageScene

            self.focus, self._first = "row-0", 0
            scene = MessageScene(self.context, self.context.matches.reload(game))
            self.context.open(scene)
            if scene.can_send:
                scene.send()
        elif not isinstance(contents := self._read(index), str):
            self.context.open(ShareScene(self.context, contents))

    def _ask_to_delete(self, index: int) -> None:
        game, contents = self._games[index], self._read(index)
        self.focus = f"row-{index - self._first}"
        if isinstance(game, Match) and game.is_rated:
            loss = sentence(
                "It is rated, so it waits until you finish it. Resigning counts as a loss."
            )
            if game.position.is_dead:
                loss = sentence("Nobody can win it now, so it counts as a draw.")
            resign = MatchRunner(game, self.context.matches).resign
            self.context.open(
                ConfirmScene(self.context, sentence("Resign?"), loss, sentence("Resign"), resign)
            )
            return
        loss = sentence("It cannot be brought back.")
        if isinstance(game, Entry):
            loss = sentence(
                "It cannot be brought back, and will no longer count in the statistics."
            )
        if not isinstance(contents, str):
            about = describe_game(contents.record, contents.pairing)
            # Translators: {game} says who played, and {loss} is a whole sentence.
            loss = sentence("{game}. {loss}", game=about, loss=loss)
        delete = partial(delete_listed, self.context.matches, game)
        self.context.open(
            ConfirmScene(
                self.context, sentence("Delete this game?"), loss, sentence("Delete"), delete
            )
        )
