"""Who is playing, or who their friend is: the players, to choose, add or rename."""

from functools import partial

from game.play.lineup import MENU_LEVELS, chosen_level
from game.play.results import load_results
from game.play.settings import FIRST_SETTINGS
from game.play.wording import person_name
from game.players.seats import GUEST, HUMAN, Seat
from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import MARGIN, TOUCH
from game.ui.input.inputs import Action
from game.ui.scenes.naming import ask_for_name
from game.ui.shell.context import Context
from game.ui.shell.frame import Page
from game.ui.shell.scene import Scene
from game.ui.widgets.button import Button
from game.ui.widgets.widget import Widget
from game.words import sentence


class PlayersScene(Scene):
    help = "players"

    def __init__(self, context: Context, friend: bool = False) -> None:
        super().__init__(context)
        self._friend = friend
        context.profiles.refresh()
        self.focus = f"player-{self._chosen.player}"

    def arrange(self, area: Box) -> list[Widget]:
        context = self.context
        page = Page(
            context,
            area,
            sentence("Your friend") if self._friend else sentence("Who is playing?"),
            widest=480,
        )
        page.write(
            sentence("Each player has their own ratings, puzzles and lessons."),
            quiet=True,
            gap=MARGIN,
        )
        seats = list(map(context.profiles.seat, context.profiles.names))
        if self._friend:
            seats = [Seat(player=GUEST), *(seat for seat in seats if seat != context.player)]
        for seat in seats:
            page.widgets += self._row(page.row(TOUCH), seat)
        add = partial(ask_for_name, context, sentence("A new player"), "", self._add)
        page.row(0)
        return [
            *page.widgets,
            Button(page.row(TOUCH), "add", sentence("Add a player"), add, Action.NEW),
        ]

    @property
    def _chosen(self) -> Seat:
        return self.context.friend if self._friend else self.context.player

    def _row(self, box: Box, seat: Seat) -> list[Widget]:
        right, left = box.cut_right(104, 8)
        key, choose = seat.player, partial(self._choose, seat.player)
        unnamed = not seat.name and seat.player != GUEST and seat != self.context.player
        name = sentence("The first player") if unnamed else person_name(seat)
        row = Button(left, f"player-{key}", name, choose, primary=seat == self._chosen)
        if seat.player == GUEST:
            row.box = box
            return [row]
        label = sentence("Rename") if seat.name else sentence("Add name")
        rename = partial(self.context.profiles.rename, key)
        ask = partial(ask_for_name, self.context, sentence("Your name"), seat.name, rename)
        return [row, Button(right, f"rename-{key}", label, ask)]

    def _select(self, player: str) -> None:
        context = self.context
        if self._friend:
            context.change_settings(friend=player)
        elif player != context.player.player:
            # Each comes back to the level that they last played.
            results = load_results(context.folder, player)
            level = next(
                (each.opponent for each in results[::-1] if each.opponent in MENU_LEVELS),
                FIRST_SETTINGS.level,
            )
            seats = {"x": HUMAN, "o": level} if chosen_level(context.settings) else {}
            context.change_settings(player=player, level=level, **seats)
        self.focus = f"player-{player}"

    def _add(self, name: str) -> None:
        self._select(self.context.profiles.add(name))

    def _choose(self, player: str) -> None:
        self._select(player)
        self.context.play_sound("click")
        self.context.back()
