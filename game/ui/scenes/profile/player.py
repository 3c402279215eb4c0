"""The player's own page: their crowns and what to practise, their games, and their results."""

from functools import partial

from game.ui.scenes.profile.games import GameList
from game.ui.scenes.profile.picture import PlayerButton
from game.ui.scenes.profile.players import PlayersScene
from game.ui.scenes.profile.results import Results
from game.ui.shell import Context, Page, Scene, page_width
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

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shown = "crowns"
        self.games, self.results = GameList(self), Results(self)

    def show(self) -> None:
        if self._shown == "games":
            self.games.read()
        elif self._shown == "results":
            self.results.read()

    def handle(self, input_: Input) -> None:
        if self._shown == "games":
            self.games.handle(input_, super().handle)
        else:
            super().handle(input_)

    def commands(self) -> list[Command]:
        return self.games.commands() if self._shown == "games" else []

    def layout(self) -> Element:
        context = self.context
        tabs = Row(
            PicturedButton(
                key, str(label), partial(self._turn_to, key), sprite=icon, chosen=key == self._shown
            )
            for key, (label, icon) in _TABS.items()
        )
        wide = page_width(context) >= 600
        body = {"crowns": self._crowns, "games": self.games.layout, "results": self.results.layout}
        return Page(
            context,
            sentence("Your page"),
            None if wide else (tabs, Space()),
            body[self._shown](),
            widest=_WIDEST,
            beside_title=tabs.sized(grow=2.4) if wide else None,
        )

    def _crowns(self) -> Element:
        context = self.context
        return PlayerButton(
            "players", "", lambda: context.open(PlayersScene(context)), seat=context.player
        ).sized(height=88)

    def _turn_to(self, tab: str) -> None:
        self.context.play_sound("click")
        self._shown, self.focus = tab, "row-0" if tab == "games" else tab
        self.show()
