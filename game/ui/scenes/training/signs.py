"""What shows, with no words, how an exercise is going."""

from dataclasses import dataclass

from game.match import Owner
from game.ui.toolkit import (
    IDLE,
    Box,
    Canvas,
    Decoration,
    Description,
    Element,
    Widget,
    WidgetState,
    mix,
)
from game.words import counted

_PIP = 22


@dataclass
class Frame(Decoration):
    """A border round the board in the colour of a verdict, if there is one."""

    ink: Owner

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        if self.ink:
            colour = canvas.theme.colour_of(self.ink)
            ground = mix(canvas.theme.panel, colour, 0.14)
            canvas.rounded(self.box, ground, colour, thickness=4, radius=20)


@dataclass
class _Pips(Widget):
    done: int
    total: int

    def describe(self) -> Description:
        return Description("note", counted("{count} of {total} done", self.done, total=self.total))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, size = canvas.theme, min(self.box.height, self.box.width / self.total) - 4
        for place, box in enumerate(self.box.grid(self.total)):
            disc = Box.at(box.centre, size, size)
            if place < self.done:
                canvas.rounded(disc, theme.right, radius=size / 2)
                canvas.sprite("icons/tick", disc.centre, size * 0.6, theme.panel)
            else:
                rim = theme.accent if place == self.done else None
                canvas.rounded(
                    disc.inset(0 if rim else size / 4),
                    mix(theme.border, theme.grid, 0.3),
                    rim,
                    2,
                    size / 2,
                )


def pips(done: int, total: int) -> Element:
    """A row of discs, of which those that are done have a tick."""
    return _Pips(done, total).sized(total * _PIP)
