import pickle
from itertools import islice

import pytest

from game.coach import BLOCK, SAVE, WIN, Puzzle, checked_puzzle, puzzle_from_loss
from game.online.codes import read_codes, write_code
from game.rules import BOARDS, VARIANTS, GameRecord, Player
from game.rules.move_list import read_moves
from tests.support.minimax import Minimax
from tools.benchmarks.losses import losses

LOST_TO_THE_CENTRE = "b2.2 a1.1 b1.1 b3.3 b2.1 b3.1 b2.3"


def puzzles(board, count):
    for record in islice(losses(BOARDS[board], ["random", "easy", "medium"]), count):
        yield record, puzzle_from_loss(record, record.end.winner.opponent)


def recorded(board, moves):
    return GameRecord(BOARDS[board], tuple(read_moves(BOARDS[board], moves)))


@pytest.mark.parametrize(
    ("board", "moves", "side", "kind", "depth", "kept"),
    [
        ("3x3", "a1 b2 b1 a3 c1", "O", BLOCK, 1, 3),
        ("3x3", "a1 b2 c3 c1 a3 a2 b3", "O", SAVE, 0, 3),
        ("3x3", "a1 a2 b1 b2 c3 c2", "X", WIN, 1, 4),
        ("3x3x3", "b2.2 c3.3 c2.3 a1.1 a2.1", "O", BLOCK, 1, 3),
    ],
)
def test_the_puzzle_is_the_position_before_the_mistake(board, moves, side, kind, depth, kept):
    record = recorded(board, moves)
    expected = Puzzle(record.board, kind, depth, record.moves[:kept])
    assert puzzle_from_loss(record, Player(side)) == expected


@pytest.mark.parametrize(
    ("board", "moves", "why"),
    [
        ("3x3", "", "It ended before the coach could see a loss."),
        ("3x3", "b2 a1 c3", "It ended before the coach could see a loss."),
        (
            "3x3x3",
            LOST_TO_THE_CENTRE,
            "Your opponent had a win from the start, and never let it go.",
        ),
    ],
)
def test_a_game_with_no_puzzle_says_why(board, moves, why):
    assert puzzle_from_loss(recorded(board, moves), Player.O) == why


@pytest.mark.parametrize(("kind", "depth"), [(SAVE, 0), (SAVE, 2), ("defend", 3)])
def test_a_defence_shared_by_any_release_is_set(kind, depth):
    shared = Puzzle(BOARDS["3x3"], kind, depth, (0, 4, 8))
    assert checked_puzzle(shared) == Puzzle(shared.board, SAVE, 0, shared.moves)


def test_every_loss_on_3x3_gives_a_puzzle_that_minimax_agrees_with():
    minimax = Minimax(2)
    for record, puzzle in puzzles("3x3", 100):
        position = record.positions[len(puzzle.moves)]
        scores = minimax.move_scores(*minimax.sides(position))
        best = max(scores.values())
        assert (puzzle.kind == WIN, best >= 0) == (best > 0, True)
        right = {cell for cell in scores if puzzle.goal.judge(position, cell, 0).right}
        assert right == {cell for cell in scores if scores[cell] == best}


@pytest.mark.parametrize("board", BOARDS)
def test_a_puzzle_is_solvable_survives_storage_and_rejects_the_move_played(board):
    found = [each for each in puzzles(board, 4) if isinstance(each[1], Puzzle)]
    assert len(found) >= 2
    for record, puzzle in found:
        position, goal = record.positions[len(puzzle.moves)], puzzle.goal
        assert position.to_move is record.end.winner.opponent
        assert Puzzle.read(str(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
        assert not goal.judge(position, record.moves[len(puzzle.moves)], 0).right
        assert goal.judge(position, goal.demonstrate(position, 0).moves[0], 0).right


@pytest.mark.parametrize("board", ["4x4x4", "4x4x4-gravity"])
def test_a_shared_mistake_is_judged_as_it_was_for_its_sender(board):
    for record in islice(losses(VARIANTS[board], ["easy", "medium"]), 2):
        sent = puzzle_from_loss(record, record.end.winner.opponent)
        ((opened,), _) = read_codes(write_code(sent))
        received = checked_puzzle(opened)
        assert (received, received.played) == (sent, sent.played)
