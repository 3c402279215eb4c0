"""The picture of a loss is true, and Try again accepts the move that it shows."""

from dataclasses import replace
from functools import reduce
from itertools import islice

import pytest

from game.coach import cells_named, due, hint, judge, rescue, wins_now
from game.rules import VARIANTS, GameRecord, Player, Position, cell_name, read_cell
from tools.benchmarks.losses import losses, reviewed
from tools.harness.tour import FORKED_IN_A_CUBE, LOST_UNDERNEATH, MISSED_BLOCK


def record_of(board, moves):
    return GameRecord(
        VARIANTS[board], tuple(read_cell(VARIANTS[board], it) for it in moves.split())
    )


def check(record, found):
    position, cell, end = found.move.position, found.move.cell, record.end
    number, winner = position.move_count, position.to_move.opponent
    assert position == record.positions[number]
    assert not judge(position, cell).slip
    if found.played is not None:
        assert found.played == record.moves[number] != cell
        assert found.played != hint(position).move
    words, theirs = found.words("Bo"), {line for owner, line in found.lines if owner is winner}
    assert cells_named(record.board, words)[0] == cell
    if end.deciding_lines:
        assert end.deciding_lines[0] in theirs
        assert position.play(cell).is_over or not wins_now(position.play(cell))
    headline, detail = words
    if headline == "Block here!":
        assert due(position) >> cell & 1
        assert any(cell in line for line in theirs)
        assert ("another line" in detail) == all(cell not in line for line in end.deciding_lines)
    if headline == "Win here!":
        assert position.play(cell).winner is position.to_move
    if headline == "Two ways to win":
        forked = record.positions[number + 2]
        assert [sum(forked.mark_at(at) is winner for at in line) for line in theirs] == [
            record.board.side - 1
        ] * 2
    if headline == "Not underneath!":
        assert record.moves[-1] == found.played - record.board.side**2
    if "scored with" in detail:
        assert theirs
        assert all(cell in line and line in end.lines_of(winner) for line in theirs)


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_it_is_true_of_seeded_losses_and_of_resignations(board):
    shown = 0
    for whole in islice(
        losses(board, ["beginner", "easy", "medium"]),
        40 if board.side == 3 and not Position(board).points else 5,
    ):
        loser = whole.end.winner.opponent
        for record in whole, replace(whole, moves=whole.moves[:-2], resigned=loser):
            if found := rescue(record, loser):
                check(record, found)
                shown += 1
    assert shown > 7


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_try_again_accepts_it_once_the_whole_review_is_known_too(board):
    record = next(losses(board, ["beginner"]))
    move = rescue(record, record.end.winner.opponent).move
    played = reviewed(record).judged[move.position.move_count + 1]
    assert not judge(move.position, move.cell, played).slip


@pytest.mark.parametrize(
    ("board", "moves", "headline", "cell", "number"),
    [
        ("3x3", MISSED_BLOCK, "Block here!", "c3", 4),
        ("3x3", "a1 a2 b1 b2 c3 c2", "Win here!", "c1", 4),
        # X missed the win that this block stops, and would have been no slower with it.
        ("3x3x3", "b2.2 a2.2 c1.1 b3.2 a1.1 a2.1 b1.1", "Block here!", "a3.3", 3),
        ("4x4x4", FORKED_IN_A_CUBE, "Two ways to win", "d1.1", 7),
        ("4x4x4-gravity", LOST_UNDERNEATH, "Not underneath!", "b1.4", 8),
    ],
)
def test_each_kind_of_loss_has_its_words(board, moves, headline, cell, number):
    record = record_of(board, moves)
    found = rescue(record, record.end.winner.opponent)
    check(record, found)
    assert found.words("Bo")[0] == headline
    assert (cell_name(record.board, found.move.cell), found.move.position.move_count) == (
        cell,
        number,
    )


def test_there_is_a_picture_whenever_the_review_blames_the_loser():
    for record in islice(losses(VARIANTS["3x3x3"], ["beginner", "easy"]), 150):
        loser = record.end.winner.opponent
        judged = reviewed(record).judged.values()
        if any(move.slip and move.position.to_move is loser for move in judged):
            check(record, rescue(record, loser))


def test_a_player_who_resigned_a_sound_game_is_told_to_keep_going():
    found = rescue(replace(record_of("3x3", "b2 a1"), resigned=Player.X), Player.X)
    assert (found.played, found.words("Bo")[0]) == (None, "Keep going!")


def test_a_game_lost_from_the_start_blames_no_move():
    board, moves = VARIANTS["3x3x3"], ()
    while not (position := reduce(Position.play, moves, Position(board))).is_over:
        moves += (hint(position).move,)
    assert rescue(GameRecord(board, moves), Player.O) is None


def test_moves_from_before_play_began_are_left_alone():
    assert rescue(replace(record_of("3x3", MISSED_BLOCK), given=5), Player.X) is None
