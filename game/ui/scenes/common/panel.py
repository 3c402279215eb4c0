"""What scenes put beside a board: words with links in them, and the choice of speed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import hypot
from typing import TypeVar

from game.rules import NAME_IN_TEXT
from game.ui.board import BoardView, Token
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    IDLE,
    SMALL,
    STRONG,
    TITLE,
    TOUCH,
    Action,
    Box,
    Button,
    Canvas,
    Colour,
    Description,
    Input,
    Label,
    Paragraph,
    Point,
    Status,
    Type,
    Widget,
    WidgetState,
    mix,
)
from game.words import sentence

T = TypeVar("T")
_Speed = TypeVar("_Speed", bound=float)

_LARGE = Type(18)
_PAD = "\N{NO-BREAK SPACE}"
SIDEWAYS: dict[Input, int] = {Action.LEFT: -1, Action.RIGHT: 1}


def nearest(boxes: Mapping[T, Box], at: Point) -> T | None:
    """The word that is picked at a point, if any.

    Words are smaller than a finger, so each reaches as far round it as a button would.
    """

    def distance(word: T) -> float:
        box = boxes[word]
        return hypot(max(box.x - at.x, 0, at.x - box.right), box.centre.y - at.y)

    return min((each for each in boxes if distance(each) <= TOUCH / 2), key=distance, default=None)


class LinkedStatus(Status):
    """The coach's words, in which the name of a move is a link. Its scene keeps it.

    Outside Expert a name is drawn as a token, which the board shows on that cell.
    It is one control for all the links: Left and Right choose among them.
    """

    cover_cost = 0

    def __init__(self, canvas: Canvas) -> None:
        super().__init__("")
        self._canvas, self._chosen = canvas, 0
        self._tokens: dict[str, Token] = {}

    def showing(
        self, headline: str, detail: str, follow: Callable[[int], object] | None
    ) -> "LinkedStatus":
        """Show these words. `follow` is told which name is chosen, counted from the headline."""
        if (headline, detail) != (self.headline, self.detail):
            self._chosen = 0
        self.headline, self.detail, self._follow = headline, detail, follow
        self._names = NAME_IN_TEXT.findall(f"{headline} {detail}") if follow else []
        self.key = "words" if self._names else ""
        return self

    def meet(self, others: Sequence[Widget]) -> None:
        for view in others:
            if isinstance(view, BoardView):
                self._tokens = view.point_out(f"{self.headline} {self.detail}")

    def labels(self, canvas: Canvas) -> Iterator[Label]:
        def signed(text: str) -> str:
            return NAME_IN_TEXT.sub(lambda name: self._sign_for(name[0]), text)

        return self.arranged(canvas, signed(self.headline), signed(self.detail))

    def arranged(self, canvas: Canvas, headline: str, detail: str) -> Iterator[Label]:
        return Status(headline, detail, box=self.box).labels(canvas)

    def links(self) -> dict[int, Box]:
        """Where each name is written."""
        boxes = (box for box, _, _, colour in self._pieces() if colour is None and self._names)
        return {index: box for index, box in enumerate(boxes) if box.right <= self.box.right + 2}

    def click(self, at: Point) -> None:
        if self._follow and (index := nearest(self.links(), at)) is not None:
            self._chosen = index
            self._follow(index)

    def handle(self, input_: Input) -> bool:
        if input_ is Action.CONFIRM and self._follow:
            self._follow(self._chosen)
        elif input_ in SIDEWAYS and 0 <= self._chosen + SIDEWAYS[input_] < len(self._names):
            self._chosen += SIDEWAYS[input_]
        else:
            return False
        return True

    def describe(self) -> Description:
        words = super().describe()
        if not (self._names and self._follow):
            return words
        boxes = self.links()
        links = [
            Description(
                "link",
                name,
                press=partial(self._follow, index),
                visit=partial(setattr, self, "_chosen", index),
                key=str(index),
                box=boxes.get(index, Box.at(self.box.centre, 1, 1)),
                current=index == self._chosen,
            )
            for index, name in enumerate(self._names)
        ]
        return Description("group", sentence("The coach"), parts=[words, *links], news=words.news)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, links = canvas.theme, self.links()
        tokens = {self._sign_for(name): token for name, token in self._tokens.items()}
        pointed = nearest(links, state.pointer) if state.pointer else None
        for index, box in links.items():
            share = (0.1 if state.pressed else 0.22) if index == pointed else 0
            ring = theme.text if state.focused and index == self._chosen else None
            ground = mix(theme.panel, theme.accent, share)
            canvas.rounded(box.inset(-3, -1), ground, ring, thickness=1.5, radius=5)
            if not tokens:
                canvas.fill(
                    Box(box.x, box.centre.y + box.height * 0.38, box.width, 1), theme.accent
                )
        for box, text, type_, colour in self._pieces():
            room = Box(box.x, box.y, max(0, self.box.right - box.x) + 2, box.height)
            if text in tokens:
                canvas.draw([tokens[text].plate(canvas, box.centre, min(box.height, box.width))])
            else:
                canvas.text(text, room, type_, colour or (theme.accent if links else theme.text))

    def _sign_for(self, name: str) -> str:
        """What holds a name's place in a line: itself, or a sign with room round it for a disc."""
        return f"{_PAD}{self._tokens[name].sign}{_PAD}" if name in self._tokens else name

    def _pieces(self) -> list[tuple[Box, str, Type, Colour | None]]:
        """Each line, cut before and after each name. A name has no colour."""
        canvas, pieces = self._canvas, []
        names = "|".join(map(self._sign_for, self._tokens))
        for label in self.labels(canvas):
            type_, row, start = canvas.fitted(label.text, label.box, label.type_), label.box, 0
            ink = canvas.theme.quiet_text if label.quiet else canvas.theme.text
            if label.align == "centre":
                row = row.inset(max(0, row.width - canvas.text_width(label.text, type_)) / 2, 0)
            for index, text in enumerate(
                re.split(f"({names})" if names else NAME_IN_TEXT, label.text)
            ):
                left = row.x + canvas.text_width(label.text[:start], type_)
                box = Box(left, row.y, canvas.text_width(text, type_), row.height)
                pieces.append((box, text, type_, None if index % 2 else ink))
                start += len(text)
        return pieces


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


def speed_button(
    speed: _Speed, speeds: Sequence[_Speed], choose: Callable[[_Speed], object]
) -> Button:
    """A button that shows the speed, and goes round to the next one."""
    label = f"{speed}\N{MULTIPLICATION SIGN}"
    return Button(
        "speed",
        label,
        partial(choose, speeds[(speeds.index(speed) + 1) % len(speeds)]),
        Action.SPEED,
        repeatable=True,
        spoken=sentence("Speed: {speed}", speed=label),
        meaning=sentence("Change the speed"),
    )
