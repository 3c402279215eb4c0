"""The coach's words where they have a panel to themselves: centred, and as large as fits."""

from collections.abc import Iterator, Sequence

from game.match import Ink
from game.ui.board import BoardView
from game.ui.scenes.common.panel import LinkedStatus
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    IDLE,
    SMALL,
    STRONG,
    TITLE,
    Box,
    Canvas,
    Label,
    Paragraph,
    Status,
    Type,
    Widget,
    WidgetState,
)

_EMBLEM = 112
_LARGE = Type(18)


class _Centred(Status):
    """A large headline and a sentence in the middle of their box, with room above for an emblem."""

    def labels(self, canvas: Canvas) -> Iterator[Label]:
        box = self.box
        for large, small in (TITLE, _LARGE), (HEADING, _LARGE), (HEADING, BODY), (STRONG, SMALL):
            height = canvas.line_height(large) + canvas.text_height(self.detail, box.width, small)
            if height + GAP <= box.height and canvas.text_width(self.headline, large) <= box.width:
                break
        emblem = _EMBLEM if box.height >= height + 1.5 * _EMBLEM else 0
        whole = Box.at(box.centre, box.width, min(box.height, emblem + height + GAP))
        top, rest = whole.cut_top(emblem)[1].cut_top(
            min(canvas.line_height(large), max(STRONG.line_height, box.height / 2.5)), 2
        )
        yield Label(self.headline, large, align="centre", box=top)
        yield from Paragraph(self.detail, small, True, "centre", box=rest).labels(canvas)


class BigWords(LinkedStatus):
    """While the board shows a hint, a light bulb stands over them, where there is room."""

    _advises = False

    def meet(self, others: Sequence[Widget]) -> None:
        super().meet(others)
        pictures = (each.picture for each in others if isinstance(each, BoardView))
        self._advises = any(each and Ink.HINT in each.rings.values() for each in pictures)

    def arranged(self, headline: str, detail: str) -> Status:
        return _Centred(headline, detail, box=self.box)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        super().draw(canvas, state)
        above = self.box.cut_top(next(self.labels(canvas)).box.y - self.box.y)[0]
        if above.height >= _EMBLEM and self._advises:
            place = above.cut_bottom(_EMBLEM)[0]
            canvas.sprite("icons/bulb", place.centre, _EMBLEM - 3 * GAP, canvas.theme.hint)
