"""What stands in a place that playing will fill."""

from game.ui.shell import Context
from game.ui.toolkit import MARGIN, Button, Centred, Column, Element, Paragraph, Sprite
from game.words import sentence


def play_a_game(context: Context) -> Button:
    label = sentence("Play a game")
    return Button("play", label, context.back_to_menu, primary=True, sprite="icons/play")


def empty_page(context: Context, sprite: str, promise: str) -> Element:
    """A picture, what will appear here, and the way to it."""
    canvas = context.canvas
    picture = Sprite(sprite, canvas.theme.accent).sized(height=min(96, canvas.area.height / 8))
    column = Column(picture, Paragraph(promise, align="centre"), play_a_game(context), gap=MARGIN)
    return Centred(column.sized(320)).sized(height=canvas.area.height / 2)
