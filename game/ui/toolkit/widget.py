"""What a scene is made of: elements that are laid out, widgets that are drawn, and commands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple, TypeVar

from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.geometry import Box, Point
from game.ui.toolkit.inputs import Action, Input, Pointer
from game.ui.toolkit.theme import TOUCH

E = TypeVar("E", bound="Element")


class WidgetState(NamedTuple):
    """Whether a widget is hovered, pressed or focused."""

    pointer: Point | None = None
    """Where the mouse is, if it is over the widget."""
    pressed: bool = False
    focused: bool = False


IDLE = WidgetState()


@dataclass
class Description:
    """A widget, or a part of one, as a screen reader meets it. Roles and states are ARIA's."""

    role: str
    name: str = ""
    _: KW_ONLY
    states: Mapping[str, object] = field(default_factory=dict)
    parts: Sequence["Description"] = ()
    news: Sequence[str] = ()
    """What to announce when it first appears."""
    press: Callable[[], object] | None = None
    visit: Callable[[], object] | None = None
    """Called when a screen reader's focus comes to it."""
    key: str = ""
    """A part's identity within its widget."""
    box: Box | None = None
    """Its place, if that is not the whole of its widget."""
    current: bool = False
    """Whether this part has the focus when its widget has."""


DECORATION = Description("none")
"""Of what adds nothing to the words on the screen."""


def listed(*texts: str) -> str:
    """Texts that are drawn apart, as one name."""
    return ", ".join(filter(None, texts))


@dataclass
class Command:
    """Something that the player can do. It feeds a button, a shortcut, Help and a screen reader."""

    key: str = field()
    """Its identity, which is never shown."""
    label: str
    on_press: Callable[[], object]
    shortcut: Action | None = None
    _: KW_ONLY
    enabled: bool = True
    icon: str = ""
    """Shown in place of the label."""
    caption: str = ""
    """A line more about it, for where there is room."""
    spoken: str = ""
    """Its name for a screen reader, if the label alone would not do."""
    meaning: str = ""
    """What Help says of its shortcut, if its name is terse or changes."""


class Size(NamedTuple):
    """What an element asks of the row or column that holds it."""

    width: float | None = None
    height: float | None = None
    grow: float = 0
    """Its share of the room that is left over."""


@dataclass(eq=False, kw_only=True)
class Element:
    """A part of a screen's layout: a widget, or a container of others."""

    size: Size = Size()  # noqa: RUF009

    def sized(
        self: E, width: float | None = None, height: float | None = None, grow: float = 0
    ) -> E:
        self.size = Size(width, height, grow)
        return self

    def natural_height(self, canvas: Canvas, width: float) -> float:
        """The height that it needs at this width, unless it is `sized`."""
        return TOUCH

    def height_in(self, canvas: Canvas, width: float) -> float:
        return self.natural_height(canvas, width) if self.size.height is None else self.size.height

    def place(self, canvas: Canvas, box: Box) -> list["Widget"]:
        """Lay it out. Returns its widgets from back to front, as Tab visits them."""
        raise NotImplementedError


@dataclass(eq=False, kw_only=True)
class _Placed(Element):
    """An element with a box. It is given by `place`, or by a widget that draws one within it."""

    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009


class Widget(_Placed):
    """Something that is drawn, and may take input."""

    key: str = ""
    """Its identity, which is never shown. One without a key takes no focus or clicks."""
    enabled: bool = True
    repeatable: bool = False
    """Whether the second half of a double click counts."""
    plays_moves: bool = False
    """If so, a run of Enter presses that began on a repeatable widget does not reach it."""

    @property
    def cover_cost(self) -> float:
        """How hard a notice tries not to cover it, for each point of its area."""
        return 1

    def place(self, canvas: Canvas, box: Box) -> list["Widget"]:
        self.box = box
        return [self]

    def meet(self, others: Sequence["Widget"]) -> None:
        """See the rest of the screen, once all of it is placed."""

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        raise NotImplementedError

    def describe(self) -> Description:
        """Every widget overrides this: a test fails on one that has no role."""
        return Description("")

    def click(self, at: Point) -> None:
        """The pointer was pressed and released on this widget."""

    def follow(self, pointer: Pointer) -> None:
        """A press on this widget, then every movement until the release."""

    def hover(self, at: Point) -> None:
        """The mouse moved over this widget with no button down."""

    def handle(self, input_: Input) -> bool:
        """Input while this widget has the focus, or a scroll over it. True if it was used."""
        return False

    def handle_shortcut(self, input_: Input) -> bool:
        """Input that the focused widget had no use for, such as a shortcut. True if it was used."""
        return False


class Decoration(Widget):
    """A widget that adds nothing to the words on the screen, so a screen reader passes over it."""

    def describe(self) -> Description:
        return DECORATION
