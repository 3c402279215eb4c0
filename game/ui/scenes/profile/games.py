"""The player's games, a page at a time: to continue, review, share or delete."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from game.match import (
    MatchRunner,
    describe_game,
    describe_length,
    describe_pairing,
    describe_result,
    describe_wait,
)
from game.records import Game
from game.ui.scenes.common import ConfirmDialog, ask_for_file, ask_for_paste, share_game
from game.ui.scenes.online.elsewhere import continue_match
from game.ui.scenes.profile.picture import play_a_game
from game.ui.scenes.review import ReviewScene
from game.ui.shell import Scene
from game.ui.toolkit import (
    GAP,
    MARGIN,
    NOWHERE,
    SMALL,
    SMALL_BOLD,
    STRONG,
    TOUCH,
    Action,
    Box,
    Builder,
    Button,
    Canvas,
    Centred,
    Colour,
    Column,
    Command,
    Description,
    Element,
    Input,
    Label,
    Paragraph,
    Phase,
    Pointer,
    Row,
    Scroll,
    Sprite,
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
_PAGING: dict[Input, int] = {Action.LAYER_UP: -1, Action.LAYER_DOWN: 1}


class GameList:
    """The list of games, as a part of a scene. It reads only as many as have been shown."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._context = scene, scene.context
        self._first, self._rows = 0, 1
        self._touched_at = NOWHERE

    def read(self) -> None:
        self._games: list[Game] = []
        self._unlisted = self._context.records.listed(self._context.player.player)
        self._turn_page(0)
        # After a deletion the career is read afresh, and no later screen should wait for that.
        career = self._context.records.career(self._context.player.player)
        self._context.jobs.interleave(career, lambda _: None)

    def handle(self, input_: Input, pass_on: Callable[[Input], None]) -> None:
        if input_ in _PAGING:
            self._turn_page(_PAGING[input_])
        elif isinstance(input_, Scroll):
            self._turn_page((input_.notches_down > 0) - (input_.notches_down < 0))
        elif input_ is Action.FIRST:
            self._first = 0
        elif isinstance(input_, Pointer) and (pages := self._swiped(input_)):
            pass_on(replace(input_, at=NOWHERE))  # A swipe presses nothing.
            self._turn_page(pages)
        else:
            pass_on(input_)

    def _swiped(self, finger: Pointer) -> int:
        """The pages that a finger turns as it lifts: up or to the left is to older games."""
        start, moved = self._touched_at, finger.at - self._touched_at
        if finger.phase is not Phase.MOVE:
            self._touched_at = finger.at if finger.phase is Phase.PRESS else NOWHERE
        lifted = finger.touch and finger.phase is Phase.RELEASE
        swiped = lifted and NOWHERE not in (finger.at, start) and abs(moved) > TOUCH
        return swiped * (1 if moved.x + moved.y < 0 else -1)

    def commands(self) -> list[Command]:
        """They act on the row that has the focus."""
        place = self._scene.focus.rpartition("-")[2]
        index = self._first + int(place) if place.isdigit() else len(self._games)
        on_row = index < min(len(self._games), self._first + self._rows)
        share, delete = partial(self._share, index), partial(self._ask_to_delete, index)
        return [
            Command("share", sentence("Share"), share, Action.EXPORT, enabled=on_row),
            Command("delete", sentence("Delete"), delete, Action.DELETE, enabled=on_row),
        ]

    def layout(self) -> Element:
        return Builder(self._list).sized(grow=1)

    def _list(self, box: Box) -> Element:
        """As many games as fit above the buttons that turn the page."""
        wide = box.width >= _WIDE
        height = (52 if wide else 68) * self._context.canvas.text_zoom
        self._rows = max(1, int((box.height - TOUCH) // (height + GAP)))
        wanted = self._first + self._rows + 1  # One more, to learn whether there are older games.
        self._games += islice(self._unlisted, max(0, wanted - len(self._games)))
        if self._first >= len(self._games):
            self._first = max(0, len(self._games) - self._rows)
        shown = range(self._first, min(len(self._games), self._first + self._rows))
        rows: Element = Column(self._row(index, wide).sized(height=height) for index in shown)
        if not shown:
            promise = sentence(
                "No games yet. Each one will be kept here, to continue or to review."
            )
            icon = Sprite("icons/friends", self._context.canvas.theme.accent)
            icon.sized(height=min(96, box.height / 8))
            words = Paragraph(promise, align="centre")
            rows = Centred(Column(icon, words, play_a_game(self._context), gap=MARGIN).sized(320))
        return Column(rows.sized(grow=1), self._footer(len(shown), wide), gap=0)

    def _row(self, index: int, wide: bool) -> Element:
        game, place = self._games[index], index - self._first
        if wide:
            details = [(describe_game(game), date_text(game.when, "yMMMd Hm") if game.when else "")]
        else:
            day = date_text(game.when, "MMMd Hm") if game.when else ""
            details = [
                (describe_pairing(game.pairing, game.board), ""),
                (describe_length(game), day),
            ]
        label = describe_wait(game) if game.is_by_message else sentence("Continue")
        sprite = "icons/play"
        if game.is_finished:
            label = describe_result(game.pairing, game.winner, game.board)
            faces = (f"faces/{seat.kind}" for seat in game.pairing.seats if not seat.is_person)
            sprite = next(faces, "icons/friends")
        rated = game.is_at_stake
        return Row(
            GameRow(
                f"row-{place}",
                label,
                partial(self._open, index),
                sprite=sprite,
                board=game.board.title(),
                details=details,
            ),
            Button(
                f"share-{place}",
                sentence("Share"),
                partial(self._share, index),
                icon="share",
            ).sized(TOUCH),
            Button(
                f"delete-{place}",
                sentence("Resign") if rated else sentence("Delete"),
                partial(self._ask_to_delete, index),
                icon="flag" if rated else "delete",
            ).sized(TOUCH),
            gap=4,
        )

    def _footer(self, shown: int, wide: bool) -> Element:
        """The ways to bring in a game, and the buttons that turn the page."""
        context, width = self._context, 128 if wide else 76
        opening, paste = partial(ask_for_file, context), partial(ask_for_paste, context)
        button, turn = partial(Button, repeatable=True), self._turn_page
        # Translators: which games of the list are shown, such as "1 to 8".
        span = sentence("{first:,} to {last:,}", first=self._first + 1, last=self._first + shown)
        newer = button("newer", sentence("Newer"), partial(turn, -1), icon="left")
        older = button("older", sentence("Older"), partial(turn, 1), icon="right")
        newer.enabled, older.enabled = self._first > 0, self._has_older
        pager = Label(span, SMALL, True, "right"), newer.sized(TOUCH), older.sized(TOUCH)
        return Row(
            Button("open", in_context("a file", "Open"), opening, Action.OPEN).sized(width),
            Button("paste", sentence("Paste"), paste, Action.PASTE).sized(width),
            pager if shown < len(self._games) else None,
            gap=4,
        )

    @property
    def _has_older(self) -> bool:
        return len(self._games) > self._first + self._rows

    def _turn_page(self, pages: int) -> None:
        if pages < 0 or self._has_older:
            self._first = max(0, self._first + pages * self._rows)
        if self._scene.focus not in (
            widget.key for widget in self._scene.widgets() if widget.enabled
        ):
            self._scene.focus = "row-0" if self._games else "play"

    def _open(self, index: int) -> None:
        game = self._games[index]
        if game.is_finished:
            self._context.open(ReviewScene(self._context, game))
        else:
            self._scene.focus, self._first = "row-0", 0  # A move takes it to the top of the list.
            continue_match(self._context, game)

    def _share(self, index: int) -> None:
        game = self._games[index]
        if game.is_by_message and not (game.is_finished or game.awaits_person):
            from game.ui.scenes.online.message import open_message_game

            self._scene.focus, self._first = "row-0", 0
            open_message_game(self._context, game).session.send()
        else:
            share_game(self._context, game)

    def _ask_to_delete(self, index: int) -> None:
        game, context = self._games[index], self._context
        self._scene.focus = f"row-{index - self._first}"
        if game.is_at_stake:
            loss = sentence(
                "It is rated, so it waits until you finish it. Resigning counts as a loss."
            )
            if game.position.is_dead:
                loss = sentence("Nobody can win it now, so it counts as a draw.")
            resign = MatchRunner(game, context.records).resign
            context.open(
                ConfirmDialog(context, sentence("Resign?"), loss, sentence("Resign"), resign)
            )
            return
        loss = sentence("It leaves your games. Any other player keeps it.")
        if game.is_finished:
            loss = sentence(
                "It leaves your games and results. Ratings and scores stay, and any other "
                "player keeps it."
            )
        # Translators: {game} says who played, and {loss} is a whole sentence.
        loss = sentence("{game}. {loss}", game=describe_game(game), loss=loss)
        delete = partial(context.records.delete_game, context.player.player, game)
        question, agree = sentence("Delete this game?"), sentence("Delete")
        context.open(ConfirmDialog(context, question, loss, agree, delete))
