"""What scenes put around a board: linked words, the score and a tour of the lines."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import hypot
from typing import TypeVar

from game.coach import describe_score
from game.match import Picture
from game.rules import NAME_IN_TEXT, Board, Player, Position, ScoredLine, line_name
from game.ui.board import BoardView, Token
from game.ui.shell import Context
from game.ui.toolkit import (
    GAP,
    HEADING,
    IDLE,
    MARGIN,
    STRONG,
    TOUCH,
    Action,
    Box,
    Button,
    Canvas,
    Colour,
    Description,
    Input,
    Label,
    Point,
    Status,
    Type,
    Widget,
    WidgetState,
    listed,
    mix,
)
from game.words import sentence

T = TypeVar("T")
_Speed = TypeVar("_Speed", bound=float)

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


_MARK = 16


@dataclass
class RulesBanner(Widget):
    """One line over a board: the name of its rules, and any score. If tight, the score alone."""

    position: Position

    def natural_height(self, canvas: Canvas, width: float) -> float:
        return canvas.line_height(HEADING)

    def describe(self) -> Description:
        score = describe_score(self.position) if self.position.points else ""
        return Description("note", listed(str(self.position.rules.title), score))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        rules, theme = self.position.rules, canvas.theme
        scores = dict(zip(Player, self.position.points or (), strict=False))
        # Room for two figures each, so that nothing shifts as the score grows.
        figures, title = (
            canvas.text_width("00", HEADING),
            canvas.text_width(str(rules.title), STRONG),
        )
        width = len(scores) * (MARGIN + _MARK + GAP + figures)
        if scores and title + width > self.box.width:
            rest = self.box.inset((self.box.width - width + MARGIN) / 2, 0)
        else:
            row = self.box.inset((self.box.width - width - title) / 2, 0)
            name, rest = row.cut_left(title + 1, MARGIN)
            canvas.text(str(rules.title), name, STRONG, theme.quiet_text)
        for player, score in scores.items():
            mark, rest = rest.cut_left(_MARK, GAP)
            count, rest = rest.cut_left(figures, MARGIN)
            canvas.sprite(player.lower(), mark.centre, _MARK, theme.colour_of(player))
            canvas.text(str(score), count, HEADING)


class LineTour:
    """Steps through the lines of a finished game that keeps score, in the order of their making."""

    def __init__(self, context: Context, board: Board, lines: list[ScoredLine]) -> None:
        self._context, self._board = context, board
        self.lines = lines
        """Empty if there is nothing to step through."""
        self._number = 0
        """The number of the line that is shown alone. At 0 all are shown."""

    @property
    def chosen(self) -> ScoredLine | None:
        return self.lines[self._number - 1] if self._number else None

    def stop(self) -> None:
        self._number = 0

    def drawn_on(self, picture: Picture) -> Picture:
        if not (chosen := self.chosen):
            return picture
        return replace(picture, spotlight=chosen.line, last_move=chosen.cell)

    def words(self) -> tuple[str, str] | None:
        if not self.chosen:
            return None
        line, player, _, move = self.chosen
        return (
            sentence("Line {number} of {count}", number=self._number, count=len(self.lines)),
            # Translators: {player} is X or O, {move} a number, and {line} names a line's cells.
            sentence(
                "{player}'s move {move} made {line}",
                player=player,
                move=(move + 1) // 2,  # Numbered in pairs, as in the move list.
                line=line_name(self._board, line),
            ),
        )

    def step(self, step: int) -> None:
        self._number = (self._number + step) % (len(self.lines) + 1)
        self._context.play_sound("click")


def speed_button(
    speed: _Speed, speeds: Sequence[_Speed], choose: Callable[[_Speed], object]
) -> Button:
    """A button that shows the speed, and goes round to the next one."""
    label = f"{speed}\N{MULTIPLICATION SIGN}"
    change = partial(choose, speeds[(speeds.index(speed) + 1) % len(speeds)])
    spoken = sentence("Speed: {speed}", speed=label)
    return Button(
        "speed",
        label,
        change,
        Action.SPEED,
        repeatable=True,
        spoken=spoken,
        meaning=sentence("Change the speed"),
    )
