"""The coach's words where they have a panel to themselves: centred, and as large as fits."""

from collections.abc import Iterator

from game.ui.scenes.common.panel import LinkedStatus
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    SMALL,
    STRONG,
    TITLE,
    Box,
    Canvas,
    Label,
    Paragraph,
    Type,
)

_LARGE = Type(18)


class BigWords(LinkedStatus):
    """A large headline and a sentence in the middle of their box."""

    def arranged(self, canvas: Canvas, headline: str, detail: str) -> Iterator[Label]:
        box = self.box
        for large, small in (TITLE, _LARGE), (HEADING, _LARGE), (HEADING, BODY), (STRONG, SMALL):
            height = canvas.line_height(large) + canvas.text_height(detail, box.width, small) + GAP
            if height <= box.height and canvas.text_width(headline, large) <= box.width:
                break
        above = min(canvas.line_height(large), max(STRONG.line_height, box.height / 2.5))
        top, rest = Box.at(box.centre, box.width, min(box.height, height)).cut_top(above, 2)
        yield Label(headline, large, align="centre", box=top)
        yield from Paragraph(detail, small, True, "centre", box=rest).labels(canvas)
