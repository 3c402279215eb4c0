"""The player's games, a page at a time: to continue, review, share or delete."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from game.match import (
    describe_game,
    describe_length,
    describe_pairing,
    describe_result,
    describe_wait,
)
from game.records import Game
from game.ui.scenes.common import ConfirmDialog, ask_for_file, ask_for_paste, empty_page, share_game
from game.ui.scenes.online.elsewhere import continue_match
from game.ui.scenes.review import ReviewScene
from game.ui.shell import Scene, page_width
from game.ui.toolkit import (
    GAP,
    SMALL,
    SMALL_BOLD,
    STRONG,
    TOUCH,
    Action,
    Button,
    Canvas,
    Colour,
    Column,
    Description,
    Element,
    Label,
    Row,
    listed,
)
from game.words import date_text, in_context, sentence


@dataclass(kw_only=True)
class GameRow(Button):
    """One game in the list. The label says how it ended, and the sprite whom it was against."""

    board: str
    details: list[tuple[str, str]]
    """The left and right ends of each line under the label."""

    def describe(self) -> Description:
        name = listed(self.label, self.board, *(text for line in self.details for text in line))
        return replace(super().describe(), name=name)

    def draw_contents(self, canvas: Canvas, ink: Colour, key_ink: Colour) -> None:
        picture, words = self.box.inset(GAP, 6).cut_left(36, GAP)
        canvas.sprite(
            self.sprite, picture.centre, 36 if "faces" in self.sprite else 24, canvas.theme.accent
        )
        lines = [(self.label, self.board), *self.details]
        for index, (row, (left, right)) in enumerate(
            zip(words.grid(1, len(lines)), lines, strict=True)
        ):
            type_, colour = (SMALL, key_ink) if index else (STRONG, ink)
            for fitted in (
                *canvas.shrinking(type_),
                *([] if index else canvas.shrinking(SMALL_BOLD)),
            ):
                end, start = row.cut_right(canvas.text_width(right, fitted), GAP)
                if canvas.text_width(left, fitted) <= start.width:
                    break
            canvas.text(left, start, fitted, colour)
            canvas.text(right, end, fitted, colour, "right")


_WIDE = 600


class GameList:
    """The list of games, as a part of a scene. It reads only as far as the page that is shown."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._context, self._first = scene, scene.context, 0
        self._page = 9 if page_width(scene.context) >= _WIDE else 5
        """So many games fit the default window, or a phone."""

    def read(self) -> None:
        records, player = self._context.records, self._context.player.player
        # After a deletion the career is read afresh, and no later screen should wait for that.
        self._context.jobs.interleave(records.career(player), lambda _: None)
        games = islice(records.listed(player), self._first, None)
        self._games, self._has_older = list(islice(games, self._page)), any(games)
        if self._first and not self._games:
            self._turn_page(-1)
        elif self._scene.focus not in (each.key for each in self._scene.widgets() if each.enabled):
            self._scene.focus = "row-0" if self._games else "play"

    def layout(self) -> Element:
        wide = page_width(self._context) >= _WIDE
        promise = sentence("No games yet. Each one will be kept here, to continue or to review.")
        rows = [self._row(place, game, wide) for place, game in enumerate(self._games)]
        return Column(self._bar(wide), rows or empty_page(self._context, "icons/friends", promise))

    def _row(self, place: int, game: Game, wide: bool) -> Element:
        when = date_text(game.when, "yMMMd Hm" if wide else "MMMd Hm") if game.when else ""
        details = [(describe_game(game), when)]
        if not wide:
            details = [
                (describe_pairing(game.pairing, game.board), ""),
                (describe_length(game), when),
            ]
        label = describe_wait(game) if game.is_by_message else sentence("Continue")
        sprite = "icons/play"
        if game.is_finished:
            label = describe_result(game.pairing, game.winner, game.board)
            faces = (f"faces/{seat.kind}" for seat in game.pairing.seats if not seat.is_person)
            sprite = next(faces, "icons/friends")
        focused = self._scene.focus.endswith(f"-{place}")
        return Row(
            GameRow(
                f"row-{place}",
                label,
                partial(self._open, game),
                sprite=sprite,
                board=game.board.title(),
                details=details,
            ),
            Button(
                f"share-{place}",
                sentence("Share"),
                partial(self._share, game),
                Action.EXPORT if focused else None,
                icon="share",
            ).sized(TOUCH),
            Button(
                f"delete-{place}",
                sentence("Delete"),
                partial(self._ask_to_delete, place, game),
                Action.DELETE if focused else None,
                icon="delete",
                enabled=not game.is_at_stake,
            ).sized(TOUCH),
            gap=4,
        ).sized(height=(52 if wide else 68) * self._context.canvas.text_zoom)

    def _bar(self, wide: bool) -> Element:
        """The ways to bring in a game, and the buttons that turn the page."""
        context, width, first = self._context, 128 if wide else 76, self._first
        opening, paste = partial(ask_for_file, context), partial(ask_for_paste, context)
        arrow, turn = partial(Button, repeatable=True), self._turn_page
        # Translators: which games of the list are shown, such as "1 to 8".
        span = sentence("{first:,} to {last:,}", first=first + 1, last=first + len(self._games))
        newer = arrow(
            "newer",
            sentence("Newer"),
            partial(turn, -1),
            Action.LAYER_UP,
            icon="left",
            enabled=first > 0,
        )
        older = arrow(
            "older",
            sentence("Older"),
            partial(turn, 1),
            Action.LAYER_DOWN,
            icon="right",
            enabled=self._has_older,
        )
        pager = Label(span, SMALL, True, "right"), newer.sized(TOUCH), older.sized(TOUCH)
        return Row(
            Button("open", in_context("a file", "Open"), opening, Action.OPEN).sized(width),
            Button("paste", sentence("Paste"), paste, Action.PASTE).sized(width),
            pager if first or self._has_older else None,
            gap=4,
        )

    def _turn_page(self, pages: int) -> None:
        self._first += pages * self._page
        self.read()

    def _open(self, game: Game) -> None:
        if game.is_finished:
            self._context.open(ReviewScene(self._context, game))
        else:
            continue_match(self._context, game)

    def _share(self, game: Game) -> None:
        if game.is_by_message and not (game.is_finished or game.awaits_person):
            from game.ui.scenes.online.message import open_message_game

            open_message_game(self._context, game).session.send()
        else:
            share_game(self._context, game)

    def _ask_to_delete(self, place: int, game: Game) -> None:
        context, self._scene.focus = self._context, f"row-{place}"
        loss = sentence(
            "It leaves your games and results. Ratings and scores stay, and any other "
            "player keeps it."
        )
        # Translators: {game} says who played, and {loss} is a whole sentence.
        loss = sentence("{game}. {loss}", game=describe_game(game), loss=loss)
        delete = partial(context.records.delete_game, context.player.player, game)
        question, agree = sentence("Delete this game?"), sentence("Delete")
        context.open(ConfirmDialog(context, question, loss, agree, delete))
