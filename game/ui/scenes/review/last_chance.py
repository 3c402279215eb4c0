"""The one picture that a lost game's review opens on: where the loss could have been stopped."""

from dataclasses import replace
from functools import partial

from game.coach import Rescue, Words, rescue, wanted
from game.match import Picture, Tint, seat_name
from game.records import Game
from game.rules import Player, cells_of, mask_of
from game.ui.scenes.game import recommending, strokes_of
from game.ui.shell import Scene
from game.words import sentence

_LOW_LEVELS = "random", "beginner", "easy"


def side_to_help(game: Game, expert: bool) -> Player | None:
    """The person who lost a game that was played here. An expert is helped only at a low level."""
    winner, pairing = game.winner, game.pairing
    if not winner or pairing.first is None or len(game.moves) < game.given + 2:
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

    @property
    def is_for_going_first(self) -> bool:
        """Whether a level won as X, and nothing could have stopped it."""
        lost_as_o = self._game.pairing.rated_side is Player.O
        return self.ready and not self.found and lost_as_o and self._game.board.first_player_wins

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
