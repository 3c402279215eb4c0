"""The player's own page: their crowns and what to practise, their games, and their results."""

from functools import partial

from game.ui.scenes.profile.games import GameList
from game.ui.scenes.profile.results import Results
from game.ui.scenes.profile.trophies import Trophies
from game.ui.shell import PAGE_HEADER, Context, Page, Scene, page_width
from game.ui.toolkit import Command, Element, Input, PicturedButton, Row, Space
from game.words import Phrase, sentence

_WIDEST = 1040
_TABS = {
    "crowns": (Phrase("Crowns"), "icons/crown"),
    "games": (Phrase("Games"), "icons/list"),
    "results": (Phrase("Results"), "icons/chart"),
}


class PlayerScene(Scene):
    """One of three tabs, each of which reads the records only once it is shown."""

    help = "player"
    focus = "crowns"
    pinned = PAGE_HEADER

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shown, self._board = "crowns", context.settings.board
        self._games = GameList(self)
        self._part: Trophies | GameList | Results

    def show(self) -> None:
        if self._shown == "games":
            self._part = self._games
            self._games.read()
        elif self._shown == "results":
            self._part = Results(self, self._board, self._show_results)
        else:
            self._part = Trophies(self.context, self._show_results)

    def handle(self, input_: Input) -> None:
        if self._shown == "games":
            self._games.handle(input_, super().handle)
        else:
            super().handle(input_)

    def commands(self) -> list[Command]:
        return self._games.commands() if self._shown == "games" else []

    def layout(self) -> Element:
        wide = page_width(self.context, _WIDEST) >= 600
        tab = partial(PicturedButton, stacked=page_width(self.context, _WIDEST) < 840)
        tabs = Row(
            tab(key, str(label), partial(self.turn_to, key), sprite=icon, chosen=key == self._shown)
            for key, (label, icon) in _TABS.items()
        )
        return Page(
            self.context,
            sentence("Your page"),
            None if wide else (tabs, Space()),
            self._part.layout(),
            widest=_WIDEST,
            beside_title=tabs.sized(grow=2.4) if wide else None,
        )

    def turn_to(self, tab: str) -> None:
        self.context.play_sound("click")
        self._shown, self._scroll = tab, 0
        self.focus = {"games": "row-0", "results": "board"}.get(tab, tab)
        self._games = GameList(self)
        self.show()

    def _show_results(self, board: str) -> None:
        self._board = board
        self.turn_to("results")
