"""A variant with no coaching of its own is told only what its rules and its engine show."""

from functools import cache
from random import Random

import pytest

from game.ai import Engine, proven_assessment
from game.coach import Review, describe_threats, findings, hint, puzzle_from_loss
from game.rules import Board, GameRecord, Player, Position, Rules, mask_of
from game.words import Phrase
from tools.benchmarks.losses import disagreements


class Reversed(Board):
    rules = Rules("reversed", Phrase("Reversed"))

    def outcome(self, mine, theirs, cell):
        return -super().outcome(mine, theirs, cell)

    def engine(self):
        return Minimax()


class Falling(Board):
    """A mark needs one below it, or the bottom row."""

    rules = Rules("falling", Phrase("Falling"))

    def playable(self, empty):
        return empty & ~(empty >> self.side)

    def engine(self):
        return Minimax()


class NoDiagonals(Board):
    rules = Rules("no-diagonals", Phrase("No diagonals"))

    def outcome(self, mine, theirs, cell):
        straight = set(self.masks_through[cell]) - {mask_of((0, 4, 8)), mask_of((2, 4, 6))}
        return int(any(mine & line == line for line in straight))

    def engine(self):
        return Minimax()


BOARD = Reversed()


@cache
def best_play(position):
    """The mover's result, and the moves that lead to it."""
    if position.is_over:
        return {position.to_move: 1, None: 0}.get(position.winner, -1), ()
    ends = {cell: best_play(position.play(cell)) for cell in position.legal_moves()}
    return max((-result, (cell, *line)) for cell, (result, line) in ends.items())


class Minimax(Engine):
    exact = True
    choose_move = win_length = winning_moves = defences = None

    def quick_assessment(self, position, effort):
        result, line = best_play(position)
        winner = {1: position.to_move, 0: None, -1: position.to_move.opponent}[result]
        return proven_assessment(position, winner, line[:1], line)


@pytest.mark.parametrize("seed", range(20))
def test_the_coach_marks_just_the_moves_that_changed_the_result(seed):
    position, moves = Position(BOARD), []
    for cell in Random(seed).sample(range(9), 9):
        if not position.is_over:
            position, moves = position.play(cell), [*moves, cell]
    review, coach = Review(GameRecord(BOARD, tuple(moves))), BOARD.coach()
    for finding in findings(review.record):
        review.add(finding)
    for move in review.judged.values():
        result, given = best_play(move.position)[0], hint(move.position)
        assert -best_play(move.position.play(given.move))[0] == result
        assert bool(move.slip) == (-best_play(move.outcome)[0] < result)
        assert [*given.lines, *coach.lines_in_review(move)] == []
        said = " ".join((given.reason, *coach.remark_on(move), *coach.remark_on_retry(move)))
        assert not any(word in said for word in ("line", "threat", "block", "at once", "None"))
    if position.winner:
        puzzle = puzzle_from_loss(review.record, position.winner.opponent)
        assert list(disagreements(review, puzzle)) == []


def test_a_line_that_would_lose_is_no_threat():
    position = Position.after(BOARD, ["a1", "a3", "b1", "b3"])
    assert BOARD.coach().threats(position) == []
    assert describe_threats(position) == describe_threats(Position(BOARD))


def open_positions(board):
    layer = {Position(board)}
    while layer:
        yield from layer
        following = {at.play(cell) for at in layer for cell in at.legal_moves()}
        layer = {at for at in following if not at.is_over}


def wins_at_once(position, player):
    """The playable cells on which a player's mark would win, by the rules alone."""
    mine, theirs = position.marks_of(player), position.marks_of(player.opponent)
    outcome = position.board.outcome
    return {cell for cell in position.legal_moves() if outcome(mine | 1 << cell, theirs, cell)}


@pytest.mark.parametrize("board", [Falling(), NoDiagonals()], ids=repr)
def test_threats_and_hints_follow_what_is_playable_and_which_lines_win(board):
    reasons = set()
    for position in open_positions(board):
        mover, rival, given = position.to_move, position.to_move.opponent, hint(position)
        shown = {
            (owner, cell)
            for owner, line in board.coach().threats(position)
            for cell in line
            if not position.mark_at(cell)
        }
        assert shown == {(each, cell) for each in Player for cell in wins_at_once(position, each)}
        after = position.play(given.move)
        assert ("it completes" in given.reason) == (after.winner is mover)
        if "can block only one" in given.reason:
            assert len(wins_at_once(after, mover)) > 1
            assert not wins_at_once(after, rival)
        if "who threatens" in given.reason:
            assert given.move in wins_at_once(position, rival)
            assert not wins_at_once(after, rival)
        reasons.add(given.reason)
    for phrase in ("it completes", "can block only one", "who threatens", "can still win"):
        assert any(phrase in reason for reason in reasons)
