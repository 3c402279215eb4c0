"""The engine for Most Lines. A game is won only when the cube is full."""

from contextlib import suppress
from math import tanh
from random import Random

from game.ai.assessment import Assessment, Verdict
from game.ai.budget import Budget, OutOfBudgetError
from game.ai.engine import Engine
from game.ai.most_lines.mirror import mirror_holds, mirror_moves
from game.ai.most_lines.search import Search, cell_weights, estimate, require_most_lines
from game.rules.position import Player, Position


class MostLinesEngine(Engine):
    exact = True

    def choose_move(self, position: Position, rng: Random) -> int:
        return self.quick_assessment(position, 100_000).best_moves[0]

    def quick_assessment(self, position: Position, effort: int) -> Assessment:
        weights = cell_weights(position)
        cells = sorted(weights, key=lambda cell: -weights[cell])
        sign = 1 if position.to_move is Player.X else -1
        safe = [cell for cell in cells if cell in mirror_moves(position)]
        if safe and mirror_holds(*position.sides[::-1]):
            return Assessment(Verdict.DRAW, 0.0, tuple(safe), (safe[0],), defends=True, margin=0)
        search = Search(Budget(effort))
        with suppress(OutOfBudgetError):
            margin = search.margin(position)
            best = tuple(cell for cell in cells if search.move_reaches(position, cell, margin))
            line, end, goal = list(best[:1]), position, margin
            while line and not (end := end.play(line[-1])).is_over:
                goal = -goal
                line.append(next(c for c in end.legal_moves() if search.move_reaches(end, c, goal)))
            lead = sign * margin
            verdict = Verdict.X if lead > 0 else Verdict.O if lead else Verdict.DRAW
            to_win = (len(cells) + (margin > 0)) // 2 if margin else None
            result = float((lead > 0) - (lead < 0))
            return Assessment(
                verdict, result, best, tuple(line), to_win, bool(best) and margin >= 0, lead
            )
        move = tuple((safe or cells)[:1])
        guess = 0.95 * tanh(sign * estimate(position) / 2)
        return Assessment(Verdict.UNKNOWN, guess, move, move, defends=bool(safe))

    def win_length(self, position: Position, budget: Budget, most: int) -> int | None:
        require_most_lines(position)
        length = _moves_left(position)
        return length if 0 < length <= most and Search(budget).reaches(position, 1) else None

    def winning_moves(self, position: Position, length: int, budget: Budget) -> list[int]:
        require_most_lines(position)
        return _moves_reaching(position, 1, budget) if length >= _moves_left(position) else []

    def defences(self, position: Position, budget: Budget) -> list[int]:
        require_most_lines(position)
        return _moves_reaching(position, 0, budget)


def _moves_left(position: Position) -> int:
    return (position.empty.bit_count() + 1) // 2


def _moves_reaching(position: Position, margin: int, budget: Budget) -> list[int]:
    search = Search(budget)
    return [cell for cell in position.legal_moves() if search.move_reaches(position, cell, margin)]
