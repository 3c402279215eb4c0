"""Self-taught, which learns by temporal differences what the position after each move is worth.

Every weight starts at zero. Weights are whole numbers and the only other arithmetic is what
IEEE 754 fixes exactly, so a seed repeats on any machine.

Trained or not, it looks ahead in play, though not in practice, by a best-first minimax that only
its own values steer. Each step follows the moves that look best down to one new position, and
passes its value back. A move that looks far worse than another is left alone, so where replies are
forced the search runs deep, and where the values say nothing it spreads thin.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from game.ai import Strategy, pick
from game.ai.learning.learner import Watcher, side_due, stored_number
from game.ai.learning.patterns import LineCrossing, Patterns, crossing_of
from game.rules import LOSS, UNDECIDED, WIN, Board, Player, Position, distinct_moves
from game.storage import files
from game.words import sentence

DISCOUNT = 0.99
_CURIOSITY = 0.1
"""How much better than its value a move that has had little attention is made to look."""

Values = dict[int, float]
Judge = Callable[[Patterns], tuple[Values, Collection[int]]]
"""Gives each move's value at first sight, and the moves that end the game."""


class _LookAheadNode:
    """A position in the search. A move is *settled* once it has been followed to the end."""

    def __init__(self, patterns: Patterns, values: Values, endings: Collection[int]) -> None:
        self.values = values
        self._patterns = patterns
        self._first_sight = values.copy()
        self._untried = sorted(
            (cell for cell in values if cell not in endings), key=values.__getitem__
        )
        self._visits: dict[int, int] = {}
        """The visits to each move that has been tried and is not settled."""
        self._steps = 1
        self._best_settled = max((values[cell] for cell in endings if cell in values), default=-1.0)

    @property
    def is_settled(self) -> bool:
        return self._best_settled > 0 or not (self._untried or self._visits)

    @property
    def value(self) -> float:
        """The value of the move to play. A certain win comes before any hope."""
        return self._best_settled if self.is_settled else max(self.values.values())

    def step(self, judge: Judge, seen: dict[tuple[int, int], "_LookAheadNode"]) -> None:
        values, visits, bonus = self.values, self._visits, _CURIOSITY * sqrt(self._steps)
        choices = [*visits, *self._untried[-1:]]
        cell = max(choices, key=lambda cell: values[cell] + bonus / (1 + visits.get(cell, 0)))
        if cell not in visits:
            visits[self._untried.pop()] = 0
        visits[cell] += 1
        self._steps += 1
        mine, theirs = self._patterns.sides
        sides = theirs, mine | 1 << cell
        if sides not in seen:
            after = self._patterns.after(cell)
            seen[sides] = _LookAheadNode(after, *judge(after))
        elif not seen[sides].is_settled:
            seen[sides].step(judge, seen)
        values[cell] = -DISCOUNT * seen[sides].value
        if seen[sides].is_settled:
            del visits[cell]
            self._best_settled = max(self._best_settled, values[cell])
        else:  # The best of many guesses is partly luck, so first sight keeps a fading say.
            values[cell] += (self._first_sight[cell] - values[cell]) / (1 + visits[cell])


def look_ahead(
    patterns: Patterns, moves: Iterable[int], judge: Judge, steps: int
) -> _LookAheadNode:
    """Search `moves` for at most `steps` new positions."""
    values, endings = judge(patterns)
    root = _LookAheadNode(patterns, {cell: values[cell] for cell in moves}, endings)
    seen: dict[tuple[int, int], _LookAheadNode] = {}
    for _ in range(steps):
        if root.is_settled:
            break
        root.step(judge, seen)
    return root


_GLANCE = 24
"""The positions that it looks at where time is short: for a heat map, and in the lab's tests."""

_POSITIONS_A_CELL = 4
"""In play, it looks at this many positions for each cell of the board."""
_UNIT = 1_000_000
_STAGES = 9
"""Each of the last moves before the board is full has its own weights. The rest share one set."""
_LINE_STEP = 0.1
_PATTERN_STEP = 2.0
"""Shared among the board's cells, each of which adds its pattern's noise to a value."""
_TRACE = 0.8
"""The share of a move's target that comes from how the game went on, not from the next estimate."""
_LONGEST_RANDOM_OPENING = 8
_EXPLORATIONS = 1.5
"""It tries a random move about this often in as many moves as the board has cells."""


@dataclass
class _WeightTable:
    """The weights for one stage of a game, with the squared errors that have shaped each.

    Both are by feature, in millionths.
    """

    weights: Counter[int] = field(default_factory=Counter)
    evidence: Counter[int] = field(default_factory=Counter)

    def correct(self, features: Counter[int], target: float, pattern_step: float) -> None:
        """One AdaGrad step: rare features, such as forks, move further than common ones."""
        weights, evidence = self.weights, self.evidence
        value = _squash(sum([weights[feature] * count for feature, count in features.items()]))
        error = (target - value) * (1 - value * value)
        for feature, count in features.items():
            slope = error * count
            seen = evidence[feature] = evidence[feature] + ceil(slope * slope * _UNIT)
            step = _LINE_STEP if feature < 0 else pattern_step
            weights[feature] += round(_UNIT * step * slope / sqrt(1 + seen / _UNIT))

    def absorb(self, other: "_WeightTable", start: "_WeightTable") -> None:
        """Average the two tables by their new evidence.

        Adding the changes would learn the same thing twice over.
        """
        for feature, evidence in other.evidence.items():
            theirs = evidence - start.evidence[feature]
            if theirs > 0:
                ours = max(0, self.evidence[feature] - start.evidence[feature])
                both = self.weights[feature] * ours + other.weights[feature] * theirs
                self.weights[feature] = both // (ours + theirs)
                self.evidence[feature] += theirs


class _Transition(NamedTuple):
    """A move of a game, as it is kept until the result corrects its estimate."""

    stage: _WeightTable
    features: Counter[int]
    best: float
    took_best: bool


@dataclass
class SelfTaught:
    """The learner that values a move by a weighted sum of the features that it leaves."""

    board: Board
    games: int = 0
    wins_seen: int = 0
    """Winning is worth the mean of 0 and these rewards, so one win teaches it."""
    stages: list[_WeightTable] = field(
        default_factory=lambda: [_WeightTable() for _ in range(_STAGES)]
    )

    def move_values(self, position: Position) -> Values:
        """What it thinks of each move in an unfinished game, from -1 (lost) to 1 (won)."""
        return self._look_ahead(position, _GLANCE)[0]

    def choose_move(self, position: Position, rng: Random, hurried: bool = False) -> int:
        """Its move in an unfinished game, sooner if `hurried`. Choosing changes nothing."""
        steps = _GLANCE if hurried else _POSITIONS_A_CELL * self.board.cell_count
        return _pick_worth(*self._look_ahead(position, steps), rng)

    def favourite_patterns(self, count: int = 3) -> tuple[list[LineCrossing], list[LineCrossing]]:
        """The crossings of one or two lines that it most likes to leave, and most fears to.

        The rival is to move. Each list has the strongest feeling first, and is empty at the start.
        """
        worth: Counter[LineCrossing] = Counter()
        seen: Counter[LineCrossing] = Counter()
        for stage in self.stages:
            for feature, evidence in stage.evidence.items():
                crossing, lines = crossing_of(feature, self.board.side)
                if evidence and 1 <= len(lines) <= 2:
                    worth[crossing] += evidence * sum(
                        stage.weights[key] for key in (feature, *lines)
                    )
                    seen[crossing] += evidence
        ranked = sorted(seen, key=lambda crossing: (worth[crossing] / seen[crossing], crossing))
        liked = [crossing for crossing in reversed(ranked) if worth[crossing] > 0]
        return liked[:count], [crossing for crossing in ranked if worth[crossing] < 0][:count]

    def practise(
        self,
        rng: Random,
        partner: Strategy | None = None,
        side: Player | None = None,
        watch: Watcher | None = None,
    ) -> Player | None:
        """Play one game, learn from it, and return the winner.

        Without a partner it plays both sides; with one it plays `side`, or each side in turn.
        """
        side = side or side_due(self.games)
        opening = pick(rng, range(_LONGEST_RANDOM_OPENING + 1))
        epsilon = _EXPLORATIONS / self.board.cell_count

        def choose(position: Position, values: Values) -> int:
            if partner and position.to_move is not side:
                cell = partner.choose_move(position)
            elif position.move_count < opening or rng.random() < epsilon:
                cell = pick(rng, list(values))
            else:
                cell = _pick_worth(values, max(values.values()), rng)
            if watch:
                watch(position, cell, values)
            return cell

        return self._run_episode(choose)

    def learn(self, moves: Sequence[int], sides: Collection[Player]) -> None:
        """Learn from a finished game, from the opponent's moves as much as from its own."""
        self._run_episode(lambda position, _values: moves[position.move_count])

    def copy(self) -> "SelfTaught":
        stages = [
            _WeightTable(stage.weights.copy(), stage.evidence.copy()) for stage in self.stages
        ]
        return replace(self, stages=stages)

    def absorb(self, other: "SelfTaught", start: "SelfTaught") -> None:
        """Add what `other` has learnt since both were copies of `start`."""
        self.games += other.games - start.games
        self.wins_seen += other.wins_seen - start.wins_seen
        for ours, theirs, before in zip(self.stages, other.stages, start.stages, strict=True):
            ours.absorb(theirs, before)

    def encode(self) -> files.Fields:
        stages = [
            [
                [key, stage.weights[key], seen]
                for key, seen in sorted(stage.evidence.items())
                if seen
            ]
            for stage in self.stages
        ]
        return {"wins_seen": self.wins_seen, "stages": stages}

    def restore(self, fields: files.Fields) -> None:
        self.wins_seen = stored_number(files.field(fields, "wins_seen", int))
        stages = files.field(fields, "stages", list)
        if len(stages) != _STAGES or any(len(row) != 3 for rows in stages for row in rows):
            raise ValueError(sentence("its table of weights has the wrong shape"))
        for stage, rows in zip(self.stages, stages, strict=True):
            for feature, weight, evidence in rows:
                stage.weights[feature] = stored_number(weight, signed=True)
                stage.evidence[stored_number(feature, signed=True)] = stored_number(evidence)

    def _stage(self, patterns: Patterns) -> _WeightTable:
        """The weights that judge the next move."""
        return self.stages[min(patterns.empty_cells, _STAGES) - 1]

    def _look_ahead(self, position: Position, steps: int) -> tuple[Values, float]:
        """Each move's value, and that of the one to play. Mirror images are searched once."""
        groups = distinct_moves(self.board, *position.sides)
        root = look_ahead(Patterns(position), [group[0] for group in groups], self._judge, steps)
        return {cell: root.values[group[0]] for group in groups for cell in group}, root.value

    def _judge(self, patterns: Patterns) -> tuple[Values, Collection[int]]:
        """Each move's value at first sight, and the moves that end the game."""
        scores, endings = patterns.scores(self._stage(patterns).weights), patterns.endings()
        values = {cell: _squash(score) for cell, score in scores.items()}
        for cell, outcome in endings.items():
            values[cell] = outcome * self.wins_seen / (self.wins_seen + 1)
        return values, endings

    def _run_episode(self, choose: Callable[[Position, Values], int]) -> Player | None:
        """Follow a game to its end, then correct each estimate by what came after it."""
        position = Position(self.board)
        patterns = Patterns(position)
        turns = []
        while True:
            stage, (values, _) = self._stage(patterns), self._judge(patterns)
            cell, best = choose(position, values), max(values.values())
            position = position.play(cell)
            if position.is_over:
                break
            patterns.play(cell)
            turns.append(_Transition(stage, patterns.features(), best, values[cell] == best))
        outcomes = {None: UNDECIDED, position.to_move: LOSS, position.to_move.opponent: WIN}
        self._update_weights(turns, outcomes[position.winner])
        return position.winner

    def _update_weights(self, turns: list[_Transition], outcome: int) -> None:
        """Watkins's Q(lambda). `outlook` is always that of the player about to move."""
        outlook = float(outcome)
        for turn in reversed(turns):
            target = -DISCOUNT * outlook
            turn.stage.correct(turn.features, target, _PATTERN_STEP / self.board.cell_count)
            # What followed a random move says nothing about the best move.
            trace = _TRACE if turn.took_best else 0
            outlook = trace * target + (1 - trace) * turn.best
        self.games += 1
        self.wins_seen += outcome != UNDECIDED


def _squash(score: int) -> float:
    return score / sqrt(_UNIT * _UNIT + score * score)


def _pick_worth(values: Values, worth: float, rng: Random) -> int:
    """One of the moves that have this value."""
    return pick(rng, [cell for cell, value in values.items() if value == worth])
