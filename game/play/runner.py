"""The match runner, which every front end shares. It needs no screen."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from game.learning.store import LearnerStore
from game.play.formats import FinishedGame
from game.play.match import Match
from game.play.results import add_results, load_results
from game.play.saved_matches import SavedMatches
from game.players.seats import RIVAL
from game.ratings.result import Result
from game.ratings.rival import rival_strength
from game.rules.position import Player


class Change(Enum):
    MOVED = auto()
    UNDONE = auto()
    REDONE = auto()
    NEW_GAME = auto()


class MatchRunner:
    """Makes each change to a match, stores it, teaches the learners, and tells the listeners.

    It keeps no time and does no slow work: for an AI's turn, a front end runs
    `match.move_request()` where it likes and passes the answer to `play`.
    """

    def __init__(self, match: Match, saved: SavedMatches | None = None) -> None:
        """Without `saved`, nothing is stored and nobody learns."""
        self.match = match
        self.listeners: list[Callable[[Change], object]] = []
        self.learners = [
            LearnerStore(saved.folder, name, match.position.board, saved.folder.report)
            for name in match.pairing.learners
            if saved
        ]
        self.taught: list[str] = []
        """The learners that the latest change taught."""
        self._saved = saved
        self._left: Match | None = None
        if not match.saved_at and len(match.game.moves) == match.given_moves:
            self._adjust_rival()

    @property
    def can_undo(self) -> bool:
        return self.match.has_own_move or self.can_take_back_new

    @property
    def can_take_back_new(self) -> bool:
        """One key starts a game afresh, so Undo reverses that until the player has moved."""
        return self._left is not None and not (self.match.has_own_move or self.can_redo)

    @property
    def can_redo(self) -> bool:
        return bool(self.match.game.undone_moves)

    def play(self, cell: int | str) -> None:
        """The move of whoever is to move. Raises `MoveError`, and then changes nothing."""
        self.match.game.make_move(cell)
        self._announce(Change.MOVED)

    def undo(self) -> None:
        """Go back a move; against an AI, to the person's own turn."""
        if self._left and self.can_take_back_new:
            self.match, self._left = self._left, None
        elif not self.match.has_own_move:
            return
        else:
            self.match.is_practice = True
            while self.match.has_own_move and self.match.game.undo() and self._is_ais_reply():
                pass
        self._announce(Change.UNDONE)

    def undo_all(self) -> None:
        self.match.is_practice = True
        while self.match.has_own_move:
            self.match.game.undo()
        self._announce(Change.UNDONE)

    def redo(self) -> None:
        if self.can_redo:
            while self.match.game.redo() and self._is_ais_reply():
                pass
            self._announce(Change.REDONE)

    def next_game(self) -> None:
        """A rematch if this game is over or dead. Otherwise it is kept, and another starts."""
        self._draw_if_dead()
        if self.match.is_unfinished or self.match.position.is_over:
            self._left = self.match if self.match.is_unfinished else None
        self.match = self.match.following()
        self._adjust_rival()
        self._announce(Change.NEW_GAME)

    def take_hint(self) -> None:
        """Call this before showing one: it makes the game practice."""
        if not self.match.is_practice:
            self.match.is_practice = True
            if self._saved and not self.match.position.is_over:
                self._saved.save(self.match)

    def resign(self) -> None:
        """Lose a stored game against an AI, unless it is dead. The runner is then spent."""
        self._draw_if_dead()
        if self.match.position.is_over:
            return
        match, saved, side = self.match, self._saved, self.match.pairing.lone_person
        assert saved
        assert side
        game = FinishedGame(match.record, match.pairing, saved.clock(), resigned=side)
        if saved.history.put(match.game_id, game, look_far=match.has_ended):
            self._rate(side.opponent)
            saved.delete(match.game_id)

    def _draw_if_dead(self) -> None:
        """Filling the board makes it a draw like any other."""
        if self.match.position.is_dead:
            while cells := self.match.position.legal_moves():
                self.match.game.make_move(cells[0])
            self._store()

    def _adjust_rival(self) -> None:
        """Only for a new game: one that is continued keeps the strength that it began with."""
        match = self.match
        for side in Player:
            seat, opponent = match.pairing.seat(side), match.pairing.seat(side.opponent)
            if self._saved and seat.kind == RIVAL:
                board = match.position.board.name
                strength = rival_strength(load_results(self._saved.folder, opponent.player, board))
                match.pairing = match.pairing.with_seat(side, replace(seat, strength=strength))

    def _is_ais_reply(self) -> bool:
        return self.match.pairing.lone_person is not None and not self.match.awaits_person

    def _announce(self, change: Change) -> None:
        self._store()
        for listener in self.listeners:
            listener(change)

    def _store(self) -> None:
        match, self.taught = self.match, []
        if self._saved:
            self._saved.save(match)
        if match.is_over and not match.has_ended:
            match.has_ended = True
            self._teach()
            self._rate(match.winner)

    def _rate(self, winner: Player | None) -> None:
        match, side = self.match, self.match.pairing.rated_side
        if self._saved and side and not match.is_played_on:
            opponent, board = match.pairing.seat(side.opponent), match.position.board.name
            score = 0.5 if winner is None else float(winner is side)
            against = match.game_id, board, opponent.kind, opponent.strength
            result = Result(*against, score, match.is_rated, self._saved.clock())
            add_results(self._saved.folder, match.pairing.seat(side).player, [result])

    def _teach(self) -> None:
        """A game teaches by its first ending, however it is undone and played out afterwards."""
        match = self.match
        for store in () if match.is_played_on else self.learners:
            if store.teach(match.game_id, match.game.moves, match.pairing.learners[store.name]):
                self.taught.append(store.name)


class BotRunner(MatchRunner):
    """A match in which a bot may forfeit. It stores nothing."""

    fault = ""

    def forfeit(self, fault: str) -> None:
        """The side to move loses."""
        self.match.resigned, self.fault, self._left = self.match.position.to_move, fault, None

    def pardon(self) -> None:
        self.match.resigned = None

    # Each leaves the position in which it was at fault, and must see whose turn it comes to.
    def undo(self) -> None:
        if self.can_undo:
            self.pardon()
        super().undo()

    def redo(self) -> None:
        if self.can_redo:
            self.pardon()
        super().redo()

    def _announce(self, change: Change) -> None:
        self.pardon()
        super()._announce(change)
