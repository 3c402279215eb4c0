"""How a code that has arrived stands to the stored games."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from game.play.match import Match
from game.play.saved_matches import SavedMatches
from game.players.seats import Seat
from game.sharing.codes import Turn
from game.sharing.runner import MessageRunner
from game.sharing.stored import MessageGames, own_seat, own_side


class Fit(IntEnum):
    """From the closest fit to the loosest."""

    SAME = auto()
    """The friend's latest code, which is in the game already."""
    NEXT = auto()
    """It adds the friend's move, or their resignation."""
    OWN = auto()
    OLD = auto()
    LATE = auto()
    """It crossed with the end of the game."""
    AHEAD = auto()
    """It adds a move or a resignation of mine, which was not made here."""
    CHANGED = auto()
    NEW = auto()


class Arrival(NamedTuple):
    turn: Turn
    fit: Fit
    match: Match
    """The stored game, or for a new one a game with no moves."""

    @property
    def agreed(self) -> int:
        """How many moves the code and the stored game have in common."""
        pairs = list(zip(self.turn.moves, self.match.game.moves, strict=False))
        return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))


def arrivals(saved: SavedMatches, me: Seat, turns: Iterable[Turn]) -> list[Arrival]:
    """One for each game among `turns`: that of its furthest code, and the friend's if any is."""
    games = MessageGames(saved)
    furthest: dict[int, Arrival] = {}
    # A chat has its newest message last, but an e-mail has it first.
    for turn in turns:
        new, old = _arrival(games, me, turn), furthest.pop(turn.identity, None)
        furthest[turn.identity] = max(new, old or new, key=lambda each: _progress(each, me))
    return list(furthest.values())


def accept(saved: SavedMatches, arrival: Arrival) -> Match:
    """Store what a code says. A game that went otherwise is kept, and the code's is a second."""
    turn, fit, match = arrival
    if fit is Fit.CHANGED:
        side = own_side(match.pairing)
        friend = match.pairing.seat(side.opponent).name
        match = MessageGames(saved).begin(turn.board, own_seat(match), side, friend, turn.identity)
    MessageRunner(match, saved).take(turn)
    return match


def _progress(arrival: Arrival, me: Seat) -> tuple[bool, int, bool]:
    turn, fit, _ = arrival
    # With no stored game, only the name tells my codes from the friend's.
    mine = fit is Fit.OWN or (fit is Fit.NEW and bool(me.name) and turn.name == me.name)
    return not mine, len(turn.moves), bool(turn.resigned)


def _arrival(games: MessageGames, me: Seat, turn: Turn) -> Arrival:
    stored = games.find(turn.identity, turn.board)
    mine = [match for match in stored if own_seat(match).player == me.player]
    # If another player here sent the code, it is an invitation to me; if it is for them, theirs.
    theirs = [match for match in stored if own_side(match.pairing) is not turn.sender]
    if fitting := [Arrival(turn, _fit(turn, match), match) for match in mine or theirs]:
        return min(fitting, key=lambda each: (each.fit, -each.agreed))
    match = games.begin(turn.board, me, turn.sender.opponent, turn.name, turn.identity)
    return Arrival(turn, Fit.NEW, match)


def _fit(turn: Turn, match: Match) -> Fit:
    moves, side = match.game.moves, own_side(match.pairing)
    shared = min(len(moves), len(turn.moves))
    if moves[:shared] != turn.moves[:shared]:
        return Fit.CHANGED
    added = len(turn.moves) - len(moves)
    if added <= 0 and turn.resigned in (None, match.resigned):
        if turn.sender is side:
            return Fit.OWN
        # All that has happened since may be my answer to it.
        since = match.steps - len(turn.moves) - bool(turn.resigned)
        resigned_since = match.resigned is turn.sender and not turn.resigned
        return Fit.SAME if since <= 1 and not resigned_since else Fit.OLD
    if match.is_over:
        crossed = added <= 1 and turn.sender is not side
        return Fit.LATE if crossed else Fit.CHANGED
    if added < -1:  # A resignation can cross with my move, but with no more.
        return Fit.CHANGED
    movers = {position.to_move for position in turn.record.positions[len(moves) : -1]}
    return Fit.AHEAD if side in (*movers, turn.resigned, turn.sender) else Fit.NEXT
