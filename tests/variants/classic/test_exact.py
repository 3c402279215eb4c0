from collections import Counter

import pytest

from game.rules import BOARDS, GameOverError, Player, Position
from game.variants.classic.engine import WIN, best_moves, moves_to_win
from tests.support.exact import move_scores, position_score
from tests.support.minimax import Minimax, winner_of
from tests.support.positions import after, random_open_position, sequences_by_length

SQUARE, CUBE = BOARDS["3x3"], BOARDS["3x3x3"]


@pytest.fixture(scope="module")
def open_squares():
    found = [p for reached in sequences_by_length(SQUARE) for p in reached if not p.is_over]
    assert len(found) == 4520
    return found


def expected_best_moves(position, scores_of):
    """`best_moves`, spelt out from every move's score."""
    scores = scores_of(position)
    best = [cell for cell in sorted(scores) if scores[cell] == max(scores.values())]
    if scores[best[0]] == WIN - 1:
        return best
    theirs = position.sides[1]
    blocks = [
        cell
        for cell in best
        if any(line & ~theirs == 1 << cell for line in position.board.line_masks)
    ]

    def errors(cell):
        replies = scores_of(position.play(cell)).values()
        right = max(replies, default=0)
        wrong = [score for score in replies if score < right]
        return sum(score <= 0 < right or score < 0 == right for score in wrong), len(wrong)

    ways = {cell: errors(cell) for cell in blocks or best}
    return [cell for cell in ways if ways[cell] == max(ways.values())]


def test_every_open_3x3_position_agrees_with_an_independent_minimax(open_squares):
    minimax = Minimax(2)

    def scores_of(position):
        return minimax.move_scores(*minimax.sides(position))

    for position in open_squares:
        assert move_scores(position) == scores_of(position)
        assert position_score(position) == max(scores_of(position).values())
        assert list(best_moves(position)) == expected_best_moves(position, scores_of)


def test_3x3x3_agrees_with_an_independent_search():
    minimax, met = Minimax(3), Counter()
    seeded = [random_open_position(CUBE, 2 + seed % 11, seed) for seed in range(66)]
    for position in seeded:
        sides = minimax.sides(position)
        expected = {c: minimax.decisive_move_score(*sides, c) for c in position.legal_moves()}
        assert move_scores(position) == expected
        assert position_score(position) == max(expected.values())
        met.update(WIN - abs(score) for score in expected.values())
    assert set(met) >= set(range(1, 8)), "the sample must hold near and far wins and losses"


@pytest.mark.parametrize("marks", range(10))
def test_best_moves_on_3x3x3_follow_from_the_scores(marks):
    for seed in range(4):
        position = random_open_position(CUBE, marks, seed)
        assert list(best_moves(position)) == expected_best_moves(position, move_scores)


def test_3x3_opens_in_a_corner_where_seven_replies_of_eight_lose():
    assert set(move_scores(Position(SQUARE)).values()) == {0}
    assert list(best_moves(Position(SQUARE))) == [0, 2, 6, 8]


def test_the_centre_wins_3x3x3_by_the_fourth_move_and_other_openings_lose_by_the_fifth():
    start = Position(CUBE)
    ends = {c: (winner_of(start, s), moves_to_win(s)) for c, s in move_scores(start).items()}
    assert ends.pop(13) == (Player.X, 4)
    assert set(ends.values()) == {(Player.O, 5)}


def test_it_blocks_even_against_a_fork():
    forked = after("3x3", "a1 b1 b2 c3 a3")
    assert set(move_scores(forked).values()) == {2 - WIN}
    assert list(best_moves(forked)) == [2, 3]


@pytest.mark.parametrize(
    ("moves", "score", "winner"),
    [("a1 a2 b1 b2 c1", -WIN, Player.X), ("a1 b1 c1 b2 a2 c2 b3 a3 c3", 0, None)],
)
def test_a_finished_game_has_a_score_and_no_moves(moves, score, winner):
    finished = after("3x3", moves)
    assert position_score(finished) == score
    assert winner_of(finished, score) is winner
    assert move_scores(finished) == {}
    with pytest.raises(GameOverError):
        best_moves(finished)


def test_4x4x4_is_refused_at_once():
    with pytest.raises(ValueError, match="not 4x4x4"):
        position_score(after("4x4x4"))
