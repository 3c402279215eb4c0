"""A game's characters as they sit beside the board: their moods, their voices and their bubble."""

from dataclasses import dataclass
from math import inf, pi, sin

from game.match import Change
from game.rules import Player
from game.ui.scenes.game.characters import CHARACTERS, DRAWN
from game.ui.scenes.game.session import Session
from game.ui.toolkit import (
    GAP,
    HEADING,
    IDLE,
    STRONG,
    Box,
    Canvas,
    Colour,
    Decoration,
    Description,
    Point,
    Row,
    Widget,
    WidgetState,
    mix,
)
from game.words import sentence

_BLINK_EVERY, _BLINK_SECONDS = 3.7, 0.14
_AWAKE_SECONDS = 30
"""So long after a move it stops blinking, and the window has nothing more to draw."""
_HOP_SECONDS = 0.5
_FANFARE_SECONDS = 1.2
"""Its last word waits for the ending's own sound."""
_TAIL = 8


@dataclass
class Portrait(Decoration):
    """A character in one of its moods, on a disc of its colour."""

    kind: str
    mood: str
    lift: float = 0
    """How far it has hopped, from 0 to 1."""

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        size, colour = min(self.box.width, self.box.height), CHARACTERS[self.kind].colour
        disc = Box.at(self.box.centre, size, size).inset(size * 0.03)
        canvas.rounded(disc, mix(canvas.theme.panel, colour, 0.24), radius=size)
        centre = self.box.centre - Point(0, size * 0.05 * self.lift)
        canvas.sprite(f"faces/{self.kind}#{self.mood}", centre, size * 0.92, colour)


@dataclass
class Bubble(Widget):
    """What a character says."""

    speaker: str
    text: str
    colour: Colour
    is_news: bool
    """Whether a screen reader announces it. Small talk is only there to be read."""
    tail: float
    """How far across it a tail points down. For 0, the tail points left."""

    def describe(self) -> Description:
        said = sentence("{name}: {description}", name=self.speaker, description=self.text)
        return Description("note", said, news=[said] * self.is_news)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        if not self.tail:
            body = self.box.cut_left(_TAIL)[1]
            tail, root = "tail-left", Point(body.x, body.centre.y)
        else:
            body = self.box.cut_bottom(_TAIL)[1]
            tail, root = "tail-down", Point(body.x + body.width * self.tail, body.bottom)
        canvas.sprite(tail, root, 2.5 * _TAIL, self.colour)
        canvas.rounded(body, mix(theme.panel, self.colour, 0.1), self.colour, 2, radius=16)
        words = body.inset(GAP, 2)
        large = body.height >= 48 and canvas.text_width(self.text, HEADING) <= words.width
        canvas.text(self.text, words, HEADING if large else STRONG, align="centre")


class Cast:
    """The AIs of a session's game. For an expert they are still and silent."""

    def __init__(self, session: Session) -> None:
        self._session, self._context = session, session.context
        self._changed_at, self._hopped_at = self._context.now, -inf
        self._blinking = self._worried = False
        self._call = ("hello", self._context.now) if not session.game.has_begun else None
        """What the speaker is to call out next, and when."""
        session.runner.listeners.append(self._changed)

    @property
    def sides(self) -> list[Player]:
        first, pairing = self._session.first_side, self._session.game.pairing
        return [side for side in (first, first.opponent) if not pairing.seat(side).is_person]

    def update(self) -> None:
        context, age = self._context, self._context.now - self._changed_at
        blinking = self._is_lively and age < _AWAKE_SECONDS
        blinking &= age % _BLINK_EVERY > _BLINK_EVERY - _BLINK_SECONDS
        if self._session.is_worried and not self._worried:
            self._call = "worry", context.now
        context.needs_drawing |= blinking != self._blinking
        self._blinking, self._worried = blinking, self._session.is_worried
        if self._call and context.now >= self._call[1]:
            if self.sides and not context.settings.expert:
                context.play_sound(f"{self._kind(self._speaker)}-{self._call[0]}")
                self._hopped_at, context.needs_drawing = context.now, True
            self._call = None

    def portraits(self) -> Row:
        hop = (self._context.now - self._hopped_at) / _HOP_SECONDS
        lift = abs(sin(2 * pi * hop)) if hop < 1 and self._is_lively else None
        self._context.canvas.moving |= lift is not None
        return Row(
            (
                Portrait(self._kind(side), self._mood(side), (side is self._speaker and lift) or 0)
                for side in self.sides
            ),
            gap=0,
        )

    def bubble(self, overhead: bool = False) -> Bubble:
        """To stand over the portraits, or else on their right."""
        game, side = self._session.game, self._speaker
        character, mood = CHARACTERS[self._kind(side)], self._mood(side)
        greets = len(game.moves) - game.given < 1 + (game.position.to_move is not side)
        line = character.chat[len(game.moves) // 4 % 2]
        if game.is_over:
            line = {side: character.won, None: DRAWN}.get(game.winner, character.lost)
        elif mood == "worry" or greets:
            line = character.worry if mood == "worry" else character.hello
        tail = (self.sides.index(side) + 0.5) / len(self.sides) if overhead else 0
        is_news = game.is_over or (line is character.hello and not game.number)
        return Bubble(self._session.name_of(side), str(line), character.colour, is_news, tail)

    @property
    def _is_lively(self) -> bool:
        settings = self._context.settings
        return bool(self.sides) and not (settings.reduced_motion or settings.expert)

    @property
    def _speaker(self) -> Player:
        """Of two, one that has won or is worried, and otherwise each for a few moves."""
        game, sides = self._session.game, self.sides
        side = game.position.to_move if self._session.is_worried else game.winner
        return side if side and side in sides else sides[len(game.moves) // 8 % len(sides)]

    def _kind(self, side: Player) -> str:
        return self._session.game.pairing.seat(side).kind

    def _mood(self, side: Player) -> str:
        """It worries only on its own turn: afterwards that would point out a win."""
        game = self._session.game
        if game.is_over:
            return "wow" if game.winner is side.opponent else "glad"
        if game.position.to_move is side:
            return "worry" if self._session.is_worried else "think"
        return "blink" if self._blinking else "rest"

    def _changed(self, change: Change) -> None:
        self._changed_at = now = self._context.now
        ended = self._session.game.is_over and change is Change.MOVED
        self._call = ("cheer", now + _FANFARE_SECONDS) if ended else None
