from functools import cache
from random import Random

import pytest

from game.ai import Budget, Engine, LevelStrategy, assess, proven_assessment
from game.coach import Defend, Win, findings, hint
from game.rules import BOARDS, Board, GameRecord, Player, Position, UnsupportedBoardError
from game.variants.classic import Classic
from game.variants.classic.engine import ExactEngine
from game.variants.classic.goals import Survive
from game.variants.qubic.book import book_moves
from game.variants.qubic.engine import QubicEngine
from tests.support.positions import after, random_open_position

DRAWN_4X4 = (0, 1, 2, 3, 5, 4, 7, 6)


@cache
def best_play(position):
    """The mover's score and the line to it, by plain minimax."""
    if position.is_over:
        return -100 if position.winner else 0, ()
    outcomes = ((cell, *best_play(position.play(cell))) for cell in position.legal_moves())
    return max((-score * 0.9, (cell, *line)) for cell, score, line in outcomes)


class Minimax(Engine):
    """A newcomer's engine, for late positions of any board."""

    exact = True

    def choose_move(self, position, rng):
        return best_play(position)[1][0]

    def quick_assessment(self, position, effort):
        score, line = best_play(position)
        winner = position.to_move if score > 0 else position.to_move.opponent if score else None
        return proven_assessment(position, winner, line[:1], line)


@pytest.fixture
def register(monkeypatch):
    def register(side, engine):
        parts = {"side": side, "coach": Classic.coach}
        board = type("New", (Board,), parts | ({"engine": lambda _: engine()} if engine else {}))()
        monkeypatch.setitem(BOARDS, board.name, board)
        return board

    return register


@pytest.mark.parametrize("engine", [None, ExactEngine, QubicEngine])
@pytest.mark.parametrize(
    "ask",
    [
        assess,
        hint,
        LevelStrategy("perfect", Random(1)).choose_move,
        Win(2).solutions,
        Win(3).solutions,
        Defend().solutions,
        lambda position: Survive().judge(position, 8, seed=1),
        lambda position: list(findings(GameRecord(position.board, DRAWN_4X4))),
    ],
)
def test_a_new_board_with_no_engine_of_its_own_gets_an_error_and_no_verdict(register, engine, ask):
    with pytest.raises(UnsupportedBoardError, match=r"\b4x4\b"):
        ask(Position.after(register(4, engine), DRAWN_4X4))


def test_a_new_board_is_coached_and_played_by_the_engine_that_it_names(register):
    position = Position.after(register(4, Minimax), DRAWN_4X4)
    given = hint(position)
    assert given.proven
    assert "safe" in given.reason
    assert Defend().judge(position, given.move, seed=1).right
    while not position.is_over:
        position = position.play(LevelStrategy("perfect", Random(1)).choose_move(position))
    assert position.winner is None


@pytest.mark.parametrize(
    ("own", "position"),
    [
        ("4x4x4", after("3x3", "0 3 1 4")),
        ("4x4x4", after("3x3x3", "13")),
        ("3x3", after("4x4x4", "0 63 1 62 2 46")),
    ],
)
@pytest.mark.parametrize(
    "ask",
    [
        lambda engine, position: engine.choose_move(position, Random(1)),
        lambda engine, position: engine.quick_assessment(position, 10),
        lambda engine, position: engine.assess(position, 10),
        lambda engine, position: engine.win_length(position, Budget(10), 3),
        lambda engine, position: engine.winning_moves(position, 3, Budget(10)),
        lambda engine, position: engine.defences(position, Budget(10)),
    ],
)
def test_an_engine_refuses_another_engines_board(own, position, ask):
    with pytest.raises(UnsupportedBoardError, match=f"not {position.board.name}$"):
        ask(BOARDS[own].engine(), position)


def test_the_qubic_book_and_forcing_search_refuse_another_board():
    engine, position = BOARDS["4x4x4"].engine(), after("3x3x3")
    with pytest.raises(UnsupportedBoardError):
        book_moves(position)
    with pytest.raises(UnsupportedBoardError):
        engine.forcing_win(position, Player.X, 10)


@pytest.mark.parametrize("seed", range(12))
def test_the_default_searches_agree_with_the_exact_engines(seed):
    position = random_open_position(BOARDS["3x3"], 2 + seed % 3, seed)
    plain, exact, budget = Minimax(), position.board.engine(), Budget(0)
    assert plain.defences(position, budget) == exact.defences(position, budget)
    for most in (2, 3):
        assert plain.win_length(position, budget, most) == exact.win_length(position, budget, most)
        assert plain.winning_moves(position, most, budget) == exact.winning_moves(
            position, most, budget
        )
