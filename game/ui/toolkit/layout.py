"""Rows, columns and grids, which size their children so that a screen is declared only once."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.geometry import Box
from game.ui.toolkit.theme import GAP
from game.ui.toolkit.widget import Element, Widget

Children = Element | Iterable["Children"] | None
"""None is passed over, so that a part that may be absent needs no `if` statement."""


def flattened(children: Iterable[Children]) -> Iterator[Element]:
    for child in children:
        if isinstance(child, Element):
            yield child
        elif child:
            yield from flattened(child)


class Space(Element):
    """Empty room. Give it a size with `sized`."""

    def natural_height(self, canvas: Canvas, width: float) -> float:
        return 0

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        return []


class Container(Element):
    """An element that divides its box among its children."""

    def __init__(self, *children: Children, gap: float = GAP) -> None:
        self.children, self.gap = list(flattened(children)), gap

    def boxes(self, canvas: Canvas, box: Box) -> list[Box]:
        """The place of each child."""
        raise NotImplementedError

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        places = zip(self.children, self.boxes(canvas, box), strict=True)
        return [widget for child, at in places for widget in child.place(canvas, at)]

    def _gaps(self) -> float:
        return self.gap * max(0, len(self.children) - 1)


class Column(Container):
    """Children from the top down, at their own heights. Those that `grow` share what is left."""

    def natural_height(self, canvas: Canvas, width: float) -> float:
        return sum(child.height_in(canvas, width) for child in self.children) + self._gaps()

    def boxes(self, canvas: Canvas, box: Box) -> list[Box]:
        # One that grows starts from the height that it was given, which is then its least.
        heights = [
            child.size.height or 0 if child.size.grow else child.height_in(canvas, box.width)
            for child in self.children
        ]
        spare = max(0, box.height - sum(heights) - self._gaps())
        shares, boxes, top = sum(child.size.grow for child in self.children) or 1, [], box.y
        for child, least in zip(self.children, heights, strict=True):
            height = least + spare * child.size.grow / shares
            boxes.append(Box(box.x, top, min(box.width, child.size.width or box.width), height))
            top += height + self.gap
        return boxes


class Row(Container):
    """Children from left to right. Those with no width share what is left, equally or by `grow`.

    One with both a width and `grow` has that width at least.
    """

    def natural_height(self, canvas: Canvas, width: float) -> float:
        sized = zip(self.children, self._widths(width), strict=True)
        return max((child.height_in(canvas, each) for child, each in sized), default=0)

    def boxes(self, canvas: Canvas, box: Box) -> list[Box]:
        boxes, left = [], box.x
        for width in self._widths(box.width):
            boxes.append(Box(left, box.y, width, box.height))
            left += width + self.gap
        return boxes

    def _widths(self, width: float) -> list[float]:
        sizes = [child.size for child in self.children]
        spare = max(0, width - sum(size.width or 0 for size in sizes) - self._gaps())
        shares = [size.grow or int(size.width is None) for size in sizes]
        total = sum(shares) or 1
        return [
            (size.width or 0) + spare * share / total
            for size, share in zip(sizes, shares, strict=True)
        ]


class GridLayout(Container):
    """Equal cells in reading order: so many `columns`, or as many as are `least_width` wide."""

    def __init__(
        self, *children: Children, columns: int = 0, least_width: float = 0, gap: float = GAP
    ) -> None:
        super().__init__(*children, gap=gap)
        self._columns, self._least_width = columns, least_width

    def natural_height(self, canvas: Canvas, width: float) -> float:
        columns, rows = self._shape(width)
        cell = (width + self.gap) / columns - self.gap
        tallest = max((child.height_in(canvas, cell) for child in self.children), default=0)
        return max(0, rows * (tallest + self.gap) - self.gap)

    def boxes(self, canvas: Canvas, box: Box) -> list[Box]:
        columns, rows = self._shape(box.width)
        return box.grid(columns, max(1, rows), self.gap)[: len(self.children)]

    def _shape(self, width: float) -> tuple[int, int]:
        columns = self._columns or max(1, int((width + self.gap) // (self._least_width + self.gap)))
        return columns, -(-len(self.children) // columns)


class Layers(Container):
    """Children one over another, from the back, each `inset` but for the first."""

    def __init__(self, *children: Children, inset: tuple[float, float] = (0, 0)) -> None:
        super().__init__(*children)
        self._inset = inset

    def natural_height(self, canvas: Canvas, width: float) -> float:
        across, down = self._inset
        inner = self.children[1:] or self.children
        return max(child.height_in(canvas, width - 2 * across) for child in inner) + 2 * down

    def boxes(self, canvas: Canvas, box: Box) -> list[Box]:
        return [box, *[box.inset(*self._inset)] * (len(self.children) - 1)]


class Centred(Container):
    """One child in the middle, within an `inset`. Its size is the most that it takes."""

    def __init__(self, child: Element, inset: tuple[float, float] = (0, 0)) -> None:
        super().__init__(child)
        self._inset = inset

    def boxes(self, canvas: Canvas, box: Box) -> list[Box]:
        child, room = self.children[0], box.inset(*self._inset)
        width = min(room.width, child.size.width or room.width)
        return [Box.at(room.centre, width, min(room.height, child.height_in(canvas, width)))]


@dataclass(eq=False)
class Builder(Element):
    """A part that is declared only once its box is known, such as a list that fills a page."""

    build: Callable[[Box], Element]

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        return self.build(box).place(canvas, box)
