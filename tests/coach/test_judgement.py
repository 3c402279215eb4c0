"""Hints, reviews, Try again and the puzzles from mistakes never contradict each other."""

from itertools import islice
from pathlib import Path
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai import FULL_EFFORT, REVIEW_EFFORT, Assessment, Verdict, assess
from game.coach import Puzzle, Slip, analysis_of, hint, judge, judgement, puzzle_from_loss
from game.coach import review as review_module
from game.rules import BOARDS, VARIANTS, GameRecord, Position
from game.rules.game_text import read_tree
from tests.support.positions import after, games
from tools.benchmarks.losses import disagreements, losses, reviewed

CASES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


def faults(record):
    puzzle = puzzle_from_loss(record, record.end.winner.opponent)
    return list(disagreements(reviewed(record), puzzle))


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_the_screens_agree_about_seeded_losses(board):
    for record in islice(losses(board, ["beginner", "easy", "medium"]), 3):
        assert faults(record) == []


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_try_again_accepts_the_advice_in_games_where_it_once_did_not(path):
    record = read_tree(path.read_text("utf-8")).record()
    review = reviewed(record)
    blamed = review.judged[review.key_move()]
    again = judge(blamed.position, blamed.better, blamed)
    assert review.coach.remark_on_retry(again, blamed)[0] != "That loses"
    assert faults(record) == []


@pytest.fixture
def engine_that(monkeypatch):
    """Put another search behind the coach."""

    def use(search):
        judgement.forget()
        for module in (judgement, review_module):
            monkeypatch.setattr(module, "assess", search)
            monkeypatch.setattr(module, "quick_assessment", search)

    yield use
    judgement.forget()


def erratic(seed):
    """A search whose proofs are sound, but come and go, and whose guesses are random."""

    def search(position, effort=0):
        luck = crc32(f"{seed} {position.x} {position.o} {effort}".encode())
        if position.is_over or luck % 3 == 0:
            return assess(position)
        cells = position.legal_moves()
        guess = (cells[luck // 3 % len(cells)],)
        return Assessment(Verdict.UNKNOWN, luck % 11 / 10 - 0.5, guess, guess)

    return search


def test_the_screens_agree_however_erratic_the_search(engine_that):
    @settings(max_examples=150)
    @given(games(st.just(BOARDS["3x3"])), st.integers(0, 999))
    def check(game, seed):
        engine_that(erratic(seed))
        record = GameRecord(game[0], tuple(game[1]))
        for number, known in reviewed(record).assessments.items():
            assert known.verdict in (Verdict.UNKNOWN, assess(record.positions[number]).verdict)
        assert not record.end.winner or faults(record) == []

    check()


@pytest.mark.parametrize("seed", range(20))
def test_a_player_who_follows_every_hint_is_never_blamed(engine_that, seed):
    engine_that(erratic(seed))
    position, moves = Position(BOARDS["3x3"]), []
    while not position.is_over:
        moves.append(hint(position).move)
        position = position.play(moves[-1])
    record = GameRecord(position.board, tuple(moves))
    assert reviewed(record).slips() == {}
    assert not isinstance(puzzle_from_loss(record, position.to_move), Puzzle)


def test_a_refuted_favourite_gives_way_to_another_move_or_to_a_proven_loss(engine_that):
    saveable, lost = after("3x3", "a1 b2 b1"), after("3x3", "b2 b1 a1")
    guess = Assessment(Verdict.UNKNOWN, 0, (8,), (8,))
    engine_that(lambda at, effort=0: guess if at in (saveable, lost) else assess(at))
    assert analysis_of(saveable).best_moves == (2,)
    assert judge(saveable, 8).slip is Slip.LOST
    assert analysis_of(lost).verdict is Verdict.X


def test_where_every_move_loses_the_blame_goes_to_an_earlier_one(engine_that):
    def sees_only_its_own_wins(position, effort=0):
        known, guess = assess(position), tuple(position.legal_moves()[-1:])
        seen = position.is_over or known.winner is position.to_move
        return known if seen else Assessment(Verdict.UNKNOWN, 0, guess, guess)

    engine_that(sees_only_its_own_wins)
    review = reviewed(GameRecord(BOARDS["3x3"], (4, 1, 0, 8, 6, 3, 2)))
    assert (review.slips(), review.key_move()) == ({2: Slip.LOST}, 2)


def test_later_positions_prove_earlier_ones(engine_that):
    def blind(position, effort=0):
        guess = tuple(position.legal_moves()[-1:])
        return assess(position) if position.is_over else Assessment(Verdict.UNKNOWN, 0, guess)

    engine_that(blind)
    review = reviewed(GameRecord(BOARDS["3x3"], (0, 3, 1, 4, 2)))
    assert [review.assessments[at].verdict for at in (3, 4)] == [Verdict.UNKNOWN, Verdict.X]
    assert review.assessments[4].line == (2,)


def test_a_review_does_not_search_again_where_it_has_blamed_a_move(engine_that):
    searched = []

    def sees_only_wins_at_once(position, effort=0):
        searched.append((position.move_count, effort))
        known = assess(position)
        seen = position.is_over or (known.winner is position.to_move and known.moves_to_win == 1)
        return known if seen else Assessment(Verdict.UNKNOWN, 0, known.best_moves[:1])

    engine_that(sees_only_wins_at_once)
    review = reviewed(GameRecord(BOARDS["3x3"], (0, 4, 1, 8, 5, 6, 2)))
    assert review.slips().keys() >= {5, 6}
    assert [effort for marks, effort in searched if marks == 5] == [REVIEW_EFFORT, FULL_EFFORT]
