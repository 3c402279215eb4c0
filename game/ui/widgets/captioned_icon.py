"""A narrow button, with its icon over its label."""

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Point
from game.ui.drawing.theme import GAP, SMALL, Colour
from game.ui.widgets.button import Button


class CaptionedIcon(Button):
    def draw_contents(self, canvas: Canvas, ink: Colour, key_ink: Colour) -> None:
        canvas.sprite(f"icons/{self.icon}", self.box.centre - Point(0, GAP), 16, ink)
        caption, _ = self.box.inset(0, 4).cut_bottom(SMALL.line_height)
        canvas.text(self.label, caption, SMALL, ink, "centre")
