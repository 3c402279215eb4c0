"""The match runner, which every front end shares. It needs no screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from game.ai import LevelStrategy, Strategy
from game.ai.learning.store import LearnerStore
from game.ai.learning.strategies import RivalStrategy, create_strategy
from game.records import (
    Clock,
    Game,
    Reason,
    Records,
    Standing,
    after_game,
    crown_of,
    match_score,
    rival_strength,
)
from game.rules import Player, Position, mask_of
from game.seats import RIVAL, BotSeat, Seat
from game.steps import finish

_UNSAVED_SECONDS = 3
"""The most thinking time that a reload or a crash gives back."""


class Change(Enum):
    """What a runner has just done to its game, as its listeners are told."""

    MOVED = auto()
    UNDONE = auto()
    REDONE = auto()
    RESIGNED = auto()
    NEW_GAME = auto()


@dataclass(frozen=True)
class MoveRequest:
    """All that is needed to choose an AI's move, in a form that can go to another process."""

    seat: Seat
    seed: int
    position: Position

    def __call__(self) -> int:
        return self._strategy().choose_move(self.position)

    def turn(self) -> tuple[int | str, bool]:
        """The move, or why a bot gave none, and whether it `sees_threat`."""
        if not isinstance(self.seat, BotSeat):
            return self(), self.sees_threat()
        from game.ai.bots.process import move_or_fault  # A browser has no bots.

        return move_or_fault(self.seat.file, self.position, self.seed), False

    def sees_threat(self) -> bool:
        """Whether on this turn it notices a threat against it, and no win of its own at once.

        The seed makes this the very look from which its move comes. A learner has no such look.
        """
        position, strategy = self.position, self._strategy()
        seen = strategy.lines_seen(position) if isinstance(strategy, LevelStrategy) else ()
        threats = position.board.coach().threats(position) if seen else []
        owners = {owner for owner, line in threats if mask_of(line) in seen}
        wins = position.to_move in owners and position.points is None
        return position.to_move.opponent in owners and not wins

    def _strategy(self) -> Strategy:
        if self.seat.kind == RIVAL:
            return RivalStrategy(self.seat.strength, self.seed).next_level()
        return create_strategy(self.seat.kind, self.seed)


class MatchRunner:
    """Plays a match's games: it makes each change, stores it, and tells the learners and listeners.

    It reads no time and does no slow work: for an AI's turn, a front end runs `move_request()`
    where it likes and passes the answer to `play`.
    """

    def __init__(
        self, game: Game, records: Records | None = None, rated: bool | None = None
    ) -> None:
        """Without `records`, nothing is stored and nobody learns.

        New games are `rated`, or else as the player has chosen.
        """
        self._records, self._rated = records, rated
        self.listeners: list[Callable[[Change], object]] = []
        self.learners = [
            LearnerStore(records.folder, name, game.board)
            for name in game.pairing.learners
            if records
        ]
        self.taught: list[str] = []
        """The learners that the latest change taught."""
        self.fault = ""
        """Why a bot last forfeited."""
        self._thought = 0.0
        """The seconds of this turn that the game's clock has yet to be charged."""
        self._left: Game | None = None
        self._earlier: list[Game] = []
        """The match's other games, and this game's earlier endings."""
        self.game = game if game.order else self._prepared(game)
        self.refresh()

    def refresh(self) -> None:
        """Take in what has been stored since, by another screen or another copy of the game."""
        game = self.game
        if self._records and (game.order or game.is_by_message):
            self.game = game = self._records.reload(game)
            self._earlier = [each for each in self._records.games if each.match == game.match]
        self.score = match_score(game, self._earlier)

    def wins(self, side: Player) -> int:
        first = self.game.pairing.first or Player.X
        return self.score.first if side is first else self.score.second

    def move_request(self) -> MoveRequest | None:
        """What to ask the AI, if it is to move. Undo does not change its answer."""
        game, position = self.game, self.game.position
        if game.is_over or game.pairing.seat(position.to_move).is_person:
            return None
        turn = game.number * game.board.cell_count + position.move_count
        return MoveRequest(game.pairing.seat(position.to_move), (game.seed << 32) + turn, position)

    @property
    def clock(self) -> Clock | None:
        """The game's clock as it now stands."""
        return self.game.clock and self.game.clock.after(self._thought, len(self.game.moves))

    @property
    def is_ticking(self) -> bool:
        """Only people are timed, and only once one has moved."""
        game = self.game
        timed = game.clock and game.clock.runs_in(game.position)
        return bool(timed and game.has_own_move and game.awaits_person)

    def tick(self, seconds: float) -> None:
        """Let time pass. The side to move loses if it has none left."""
        if not self.is_ticking:
            return
        self._thought += seconds
        game, side = self.game, self.game.position.to_move
        if (clock := self.clock) and not clock.left(side, len(game.moves)):
            self._change(game.lost_by(side, Reason.TIME), Change.RESIGNED)
        elif self._thought >= _UNSAVED_SECONDS:
            self.save_time()

    def save_time(self) -> None:
        if self._thought:
            self._store(self.game)

    @property
    def can_undo(self) -> bool:
        return not self._stands and (self.game.has_own_move or self.can_take_back_new)

    @property
    def _stands(self) -> bool:
        """Whether it has ended for good, as a game of a series does."""
        return bool(self.game.series and self.game.is_over)

    @property
    def can_take_back_new(self) -> bool:
        """One key starts a game afresh, so Undo reverses that until the player has moved."""
        return self._left is not None and not self.game.has_begun

    @property
    def can_redo(self) -> bool:
        return bool(self.game.undone) and not self._stands

    def play(self, cell: int | str) -> None:
        """The move of whoever is to move. Raises `MoveError`, and then changes nothing."""
        self._change(self.game.after(cell), Change.MOVED)

    def undo(self) -> None:
        """Go back a move, or a resignation. Against an AI, go back to the person's own turn.

        A forfeit is taken back too, since Undo leaves the position in which the bot was at fault.
        The clock is off for the rest of the game.
        """
        if self.can_undo:
            self.pardon()
        if self._left and self.can_take_back_new:
            left, self._left = self._left, None
            self._change(left, Change.UNDONE)
        elif self.can_undo:
            resigned, game = self.game.resigned, self._as_practice()
            game = game.at_move(len(game.moves) - (not resigned))
            while game.has_own_move and _is_ais_turn(game) and not resigned:
                game = game.at_move(len(game.moves) - 1)
            clock = game.clock and game.clock._replace(off=True)
            self._change(replace(game, clock=clock), Change.UNDONE)

    def undo_all(self) -> None:
        self._change(self._as_practice().at_move(self.game.given), Change.UNDONE)

    def redo(self) -> None:
        if self.can_redo:
            game = self._as_practice().at_move(len(self.game.moves) + 1)
            while game.undone and _is_ais_turn(game):
                game = game.at_move(len(game.moves) + 1)
            self._change(game, Change.REDONE)

    def next_game(self) -> None:
        """A rematch if this game is over or dead. Otherwise it is kept, and another starts."""
        self.save_time()
        self._draw_if_dead()
        game, following = self.game, self._prepared(self.game.following())
        if self._stands and self._records:
            following = Standing.of(game, self._records.games).next_game
        if game.has_begun:
            self._left = None if game.is_over else game
        else:  # It gives way to the next.
            following = replace(following, head_start=game.head_start)
        self._change(following, Change.NEW_GAME)

    def take_hint(self) -> None:
        """Call this before showing one. Like Undo, it gives up a game that `is_at_stake`.

        A front end must say so first.
        """
        if not (self.game.helped or self.game.is_over):
            self._store(self._as_practice())

    def resign(self) -> None:
        """The one person here loses, or of two the one to move. A dead game is drawn instead."""
        self._give_up()
        self._announce(Change.RESIGNED)

    def forfeit(self, fault: str) -> None:
        """The bot that is to move loses."""
        self.fault, self._left = fault, None
        self._store(self.game.lost_by(self.game.position.to_move, Reason.FORFEIT))

    def pardon(self) -> None:
        """Take back a forfeit, if there is one, so that the bot is asked again."""
        if self.game.is_forfeit:
            self._store(replace(self.game, outcome=None))

    def follow(self, game: Game, change: Change | None) -> None:
        """Take on a game as a server has it, without storing it, and announce any `change`."""
        self.game = game
        if change:
            self._announce(change)

    def news_of(self, game: Game) -> str:
        """What a finished game did to the player's rating."""
        side = game.pairing.rated_side
        if not (self._records and side) or game.helped or game.given:
            return ""
        if not (game.is_over or game.position.is_dead):
            return ""
        career = finish(self._records.career(game.pairing.seat(side).player))
        return after_game(career.ratings[game.board.name], game.id)

    def crown_won_by(self, game: Game) -> str | None:
        """The level whose crown a game has won, if it is the first to."""
        side, level = game.pairing.rated_side, crown_of(game)
        if not (self._records and side and level):
            return None
        crowns = finish(self._records.career(game.pairing.seat(side).player)).crowns
        return level if crowns[game.board.name].get(level) == game.id else None

    def _prepared(self, game: Game) -> Game:
        """A new game, rated or not, with Rival's strength. It keeps both when it is continued."""
        side, records = game.pairing.rated_side, self._records
        if not (records and side):
            return game
        player, opponent = game.pairing.seat(side).player, game.pairing.ai
        if opponent.kind == RIVAL:
            results = finish(records.career(player)).results[game.board.name]
            opponent = replace(opponent, strength=rival_strength(results.values()))
        rated = records.profiles[player].rated if self._rated is None else self._rated
        pairing = game.pairing.with_seat(side.opponent, opponent)
        return replace(game, pairing=pairing, rated=rated and not game.given)

    def _as_practice(self) -> Game:
        """The game after help. An ending stands, and play goes on in another attempt."""
        self.save_time()
        game = self.game
        if game.is_at_stake or crown_of(game):
            self._give_up()
        return replace(game, attempt=game.attempt + self.game.is_over, rated=False, helped=True)

    def _give_up(self) -> None:
        self._draw_if_dead()
        if not (game := self.game).is_over:
            self._store(game.lost_by(game.pairing.lone_person or game.position.to_move))

    def _draw_if_dead(self) -> None:
        """Filling the board makes it a draw like any other."""
        game = self.game
        if game.position.is_dead and not game.is_over:
            while cells := game.position.legal_moves():
                game = game.after(cells[0])
            self._store(game)

    def _change(self, game: Game, change: Change) -> None:
        self._store(game)
        self._announce(change)

    def _announce(self, change: Change) -> None:
        for listener in self.listeners:
            listener(change)

    def _store(self, game: Game) -> None:
        """Make `game` the present one. The last stays stored only if it is another, and began."""
        last, records = self.game, self._records
        if game.clock and self._thought:
            game = replace(game, clock=game.clock.after(self._thought, len(last.moves)))
        self._thought = 0
        stays = last.has_begun and not _is_same(last, game)
        self._earlier = [each for each in self._earlier if not _is_same(each, last)]
        self._earlier += [last] if stays else []
        self.score = match_score(game, self._earlier)
        replaced = [] if stays else [last]
        ending = next((each for each in self._earlier if _is_ended_again(each, game)), None)
        if records and not ending and (game.has_begun or any(self.score)):
            game = records.save(game, replaced)
        elif records:
            records.games.change(remove=replaced)
        self.game, self.taught = ending or game, []
        if game.position.is_over and not (last.is_over or game.attempt or game.given):
            self._teach()

    def _teach(self) -> None:
        """A game teaches by its first ending, however it is undone and played out afterwards."""
        game = self.game
        for store in self.learners:
            if store.teach(game.id, game.moves, game.pairing.learners[store.name]):
                self.taught.append(store.name)


def _is_ais_turn(game: Game) -> bool:
    return game.pairing.lone_person is not None and not game.awaits_person


def _is_same(one: Game, other: Game) -> bool:
    return (one.id, one.attempt) == (other.id, other.attempt)


def _is_ended_again(ending: Game, game: Game) -> bool:
    """Whether `game` has come back to the ending that was undone, which then simply stands."""
    undone = ending.id == game.id and ending.attempt == game.attempt - 1
    return undone and game.is_over and (ending.moves, ending.outcome) == (game.moves, game.outcome)
