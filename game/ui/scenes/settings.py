"""Theme, text size, sound, motion and aids."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from game.play.settings import TEXT_SIZES, THEME_NAMES, VIEW_NAMES, VOLUMES
from game.ui.components.backup import BackupButtons
from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import MARGIN, SMALL, STRONG, TOUCH
from game.ui.input.inputs import Action
from game.ui.shell.context import Context
from game.ui.shell.frame import Page, beside_quit
from game.ui.shell.scene import Scene
from game.ui.widgets.button import Button
from game.ui.widgets.choice import Choice
from game.ui.widgets.labels import Label
from game.ui.widgets.widget import Widget
from game.words import Phrase, PhraseInContext, sentence

_OFF_ON = {False: Phrase("Off"), True: Phrase("On")}
_THEMES = dict(
    zip(
        THEME_NAMES,
        (Phrase("Dark"), PhraseInContext("theme", "Light"), Phrase("High contrast")),
        strict=True,
    )
)
_ROWS: list[tuple[str, Phrase, Mapping[Any, object]]] = [
    ("theme", Phrase("Theme"), _THEMES),
    (
        "text_size",
        Phrase("Text size"),
        dict(zip(TEXT_SIZES, (Phrase("Normal"), Phrase("Large"), Phrase("Largest")), strict=True)),
    ),
    (
        "view",
        Phrase("View of a cube"),
        dict(
            zip(
                VIEW_NAMES,
                (Phrase("Stacked"), Phrase("Turning"), PhraseInContext("view of a cube", "Flat")),
                strict=True,
            )
        ),
    ),
    ("muted", Phrase("Sound"), {not on: label for on, label in _OFF_ON.items()}),
    ("volume", Phrase("Volume"), {volume: f"{volume}%" for volume in VOLUMES}),
    ("reduced_motion", Phrase("Reduced motion"), _OFF_ON),
    ("show_threats", Phrase("Both sides' threats"), _OFF_ON),
    ("expert", Phrase("Expert"), _OFF_ON),
]
_OPEN_LINES = Phrase("Open lines through a cell")
_EXPERT = Phrase('Expert shows coordinates, the move list, "proven" and open lines.')
_PRIVACY = Phrase("This game collects nothing about you; your games stay on this device.")


class SettingsScene(Scene):
    help = "settings"
    focus = "theme"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._backup = BackupButtons(context, self)

    def arrange(self, area: Box) -> list[Widget]:
        context = self.context
        page = Page(context, area, sentence("Settings"))
        for row in _ROWS:
            self._add_row(page, *row)
        if context.settings.expert:
            self._add_row(page, "show_open_lines", _OPEN_LINES, _OFF_ON)
        page.write(str(_EXPERT), SMALL, quiet=True, gap=MARGIN)
        page.widgets += self._backup.placed(page.row(TOUCH))
        enlarge = partial(context.requests.append, Action.FULL_SCREEN)
        last = beside_quit(
            context,
            page.row(TOUCH),
            lambda box: Button(box, "full-screen", sentence("Full screen"), enlarge),
        )
        page.write(str(_PRIVACY), quiet=True)
        return page.widgets + last

    def _add_row(self, page: Page, name: str, title: Phrase, options: Mapping[Any, object]) -> None:
        canvas = self.context.canvas
        if page.width >= 560:
            label, box = page.row(TOUCH).cut_left(240)
        else:
            label, box = page.row(canvas.line_height(STRONG), 4), page.row(TOUCH)
        labels = {value: str(text) for value, text in options.items()}
        chosen, change = getattr(self.context.settings, name), partial(self._change, name)
        page.widgets += [
            Label(label, str(title), STRONG),
            Choice(canvas, box, name, labels, chosen, change),
        ]

    def _change(self, name: str, value: object) -> None:
        self.context.change_settings(**{name: value})
        self.context.play_sound("x" if name == "volume" else "click")
