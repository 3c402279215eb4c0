"""The one picture that a lost game's review opens on: where the loss could have been stopped."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.coach import Rescue, Words, rescue, wanted
from game.match import Ink, Picture, Tint, seat_name
from game.records import Game
from game.rules import Player, cells_of, mask_of
from game.ui.scenes.common import LinkedStatus
from game.ui.scenes.game import recommending, strokes_of
from game.ui.shell import Scene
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
    WidgetState,
)
from game.words import sentence

_LOW_LEVELS = "random", "beginner", "easy"
_EMBLEM = 112
_LARGE = Type(18)


def side_to_help(game: Game, expert: bool) -> Player | None:
    """The person who lost a game that was played here. An expert is helped only at a low level."""
    winner, pairing = game.winner, game.pairing
    if not winner or pairing.first is None or len(game.moves) <= game.given:
        return None
    loser = pairing.seat(winner.opponent)
    helped = not expert or pairing.seat(winner).kind in _LOW_LEVELS
    return winner.opponent if helped and loser.is_person and not loser.is_remote else None


class LastChance:
    """The search for that moment, and its picture and words. Until then it shows the ending."""

    def __init__(self, game: Game, loser: Player) -> None:
        self._game, self._loser, self.ready = game, loser, False
        self.found: Rescue | None = None

    def search(self, scene: Scene) -> None:
        if not self.ready:
            scene.submit(partial(rescue, self._game.record, self._loser), self._receive)

    @property
    def start(self) -> int:
        """The moves that Try again keeps. With nothing to mend, it is the loser's first turn."""
        if self.found:
            return self.found.move.position.move_count
        given = self._game.given
        return given + (self._game.record.positions[given].to_move is not self._loser)

    def picture(self) -> Picture:
        if not (found := self.found):
            return Picture(self._game.position, self._game.last_move)
        lines, cell = found.lines, found.move.cell
        tints = {each: Tint(owner, 0.16) for owner, line in lines[:2] for each in line}
        position, winner = found.move.position, self._loser.opponent
        waiting = wanted(position, winner) & mask_of(tints)
        rings = dict.fromkeys(cells_of(waiting), winner)
        picture = Picture(position, tints=tints, rings=rings, strokes=strokes_of(lines))
        arrow = None if found.played is None else (found.played, cell)
        return replace(recommending(picture, cell), arrow=arrow)

    def status(self) -> Words:
        name = seat_name(self._game.pairing, self._loser.opponent, self._game.board)
        if self.found:
            return self.found.words(name)
        if not self.ready:
            return sentence("Let's see\N{HORIZONTAL ELLIPSIS}"), ""
        why = sentence("The coach finds no move that would have stopped {name}.", name=name)
        return sentence("A tough one!"), why

    def _receive(self, found: Rescue | None) -> None:
        self.found, self.ready = found, True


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
    """A review's words. A better move has a light bulb over them, where there is room."""

    def arranged(self, headline: str, detail: str) -> Status:
        return _Centred(headline, detail, box=self.box)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        super().draw(canvas, state)
        above = self.box.cut_top(next(self.labels(canvas)).box.y - self.box.y)[0]
        if above.height >= _EMBLEM and any(
            each.owner is Ink.HINT for each in self._tokens.values()
        ):
            place = above.cut_bottom(_EMBLEM)[0]
            canvas.sprite("icons/bulb", place.centre, _EMBLEM - 3 * GAP, canvas.theme.hint)
