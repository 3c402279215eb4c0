"""A match runner that follows a server's state, so that any listener can show a live game."""

from game.live.protocol import State
from game.play.match import Match, new_game
from game.play.runner import Change, MatchRunner
from game.play.wording import player_title
from game.players.seats import HUMAN, REMOTE, Pairing, Seat
from game.rules.board import VARIANTS
from game.rules.position import Player


def match_of(state: State, me: Seat, first: Player = Player.X) -> Match:
    """The state's game, replayed through the rules."""
    game = new_game(VARIANTS[state.board])
    for cell in state.moves:
        game.make_move(cell)
    return Match(game, _pairing_of(state, me, first), seed=0)


def _pairing_of(state: State, me: Seat, first: Player | None) -> Pairing:
    """A server's AI is one more remote seat: nothing here plays for it, or is rated against it."""

    def seat(side: Player) -> Seat:
        occupant = state.occupant(side)
        if side is state.you:
            return me
        if occupant and occupant.kind != HUMAN:
            return Seat(name=player_title(occupant.kind, VARIANTS[state.board]), player=REMOTE)
        return Seat(name=occupant.name.strip() if occupant else "", player=REMOTE)

    return Pairing(seat(Player.X), seat(Player.O), first)


class Follower(MatchRunner):
    """It stores nothing. Only `follow` should change it."""

    def __init__(self, state: State, me: Seat) -> None:
        super().__init__(match_of(state, me))
        self.state, self._me = state, me

    def follow(self, state: State) -> None:
        last, self.state = self.state, state
        first = self.match.pairing.first or Player.X
        if state.game != last.game:
            self.match = match_of(state, self._me, first.opponent)
            self._announce(Change.NEW_GAME)
        elif state.moves != last.moves:
            self.match = match_of(state, self._me, first)
            self._announce(Change.UNDONE if len(state.moves) < len(last.moves) else Change.MOVED)
        else:
            self.match.pairing = _pairing_of(state, self._me, first)
