"""The match runner of a game by message."""

from dataclasses import replace

from game.play.match import Match
from game.play.runner import Change, MatchRunner
from game.play.saved_matches import SavedMatches
from game.sharing.codes import Turn
from game.sharing.stored import own_side


class MessageRunner(MatchRunner):
    """The friend's moves arrive through `take`, and are never undone."""

    _saved: SavedMatches

    def __init__(self, match: Match, saved: SavedMatches) -> None:
        super().__init__(match, saved)

    @property
    def can_undo(self) -> bool:
        """My own resignation or last move, unless it ended the game and has been sent."""
        match = self.match
        if match.is_over:
            return match.is_unsent
        return bool(match.game.moves) and not match.awaits_person

    def undo(self) -> None:
        if not self.can_undo:
            return
        match, was_over = self.match, self.match.is_over
        if match.resigned:
            match.resigned = None
        else:
            match.game.undo()
        if match.sent is not None:
            match.sent = min(match.sent, match.steps)
        match.has_ended = False
        self._announce(Change.UNDONE)
        if was_over:  # Nobody else has seen that ending, so it does not count.
            for entry in [each for each in self._saved.history if each.game_id == match.game_id]:
                self._saved.history.delete(entry)

    def resign(self) -> None:
        """A move that the friend has not seen goes with the resignation."""
        if not self.match.is_over:
            self.match.resigned = own_side(self.match.pairing)
            self._store()

    def mark_sent(self) -> None:
        if self.match.sent != self.match.steps:
            self.match.sent = self.match.steps
            self._store()

    def take(self, turn: Turn) -> None:
        """Play on to where a code has got. Its moves must not differ from the game's."""
        match = self.match
        for cell in turn.moves[len(match.game.moves) :]:
            match.game.make_move(cell)
        if turn.name and (seat := match.pairing.seat(turn.sender)).is_remote:
            match.pairing = match.pairing.with_seat(turn.sender, replace(seat, name=turn.name))
        match.resigned = turn.resigned
        match.sent = match.steps
        self._announce(Change.MOVED)
