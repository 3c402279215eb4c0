"""The player's own page: their crowns and what to practise, their games, and their results."""

from functools import partial

from game.ui.scenes.profile.games import GameList
from game.ui.scenes.profile.results import Results
from game.ui.scenes.profile.trophies import Trophies
from game.ui.shell import PAGE_HEADER, Context, Page, Scene, page_width
from game.ui.toolkit import Element, PicturedButton, Row, Space
from game.words import Phrase, sentence

_WIDEST = 1040
_TABS: dict[str, tuple[Phrase, str, type[Trophies | GameList | Results]]] = {
    "crowns": (Phrase("Crowns"), "icons/crown", Trophies),
    "games": (Phrase("Games"), "icons/list", GameList),
    "results": (Phrase("Results"), "icons/chart", Results),
}


class PlayerScene(Scene):
    """One of three tabs, each of which reads the records only once it is shown."""

    help = "player"
    focus = "crowns"
    pinned = PAGE_HEADER

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._part: Trophies | GameList | Results = Trophies(self)

    def show(self) -> None:
        self._part.read()

    def layout(self) -> Element:
        wide = page_width(self.context, _WIDEST) >= 600
        tab = partial(PicturedButton, stacked=page_width(self.context, _WIDEST) < 840)
        tabs = Row(
            tab(
                key,
                str(label),
                partial(self.turn_to, key),
                sprite=icon,
                chosen=kind is type(self._part),
            )
            for key, (label, icon, kind) in _TABS.items()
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
        *_, kind = _TABS[tab]
        self._part, self._scroll = kind(self), 0
        self.focus = {"games": "row-0", "results": "board"}.get(tab, tab)
        self.show()
