"""Seeded lost games, and the ways in which the coach's screens could disagree about one."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from game.ai import LevelStrategy
from game.coach import Puzzle, Review, findings, hint, judge
from game.rules import Board, GameRecord, Position


def losses(board: Board, levels: Sequence[str]) -> Iterator[GameRecord]:
    """Endless games between levels drawn from `levels`, leaving out the draws."""
    for rng in map(Random, count()):
        players = [LevelStrategy(level, rng) for level in rng.choices(levels, k=2)]
        position, moves = Position(board), list[int]()
        while not position.is_over:
            moves.append(players[len(moves) % 2].choose_move(position))
            position = position.play(moves[-1])
        if position.winner:
            yield GameRecord(board, tuple(moves))


def reviewed(record: GameRecord) -> Review:
    review = Review(record)
    for finding in findings(record):
        review.add(finding)
    return review


def disagreements(review: Review, puzzle: Puzzle | str) -> Iterator[str]:
    """Where a hint, Try again or the loser's `puzzle` contradicts the review of a lost game."""
    for number in review.slips():
        move = review.judged[number]
        hinted = hint(move.position).move
        if hinted == move.cell:
            yield f"move {number} is blamed, and is the hint"
        if hinted != move.better:
            yield f"move {number}'s better move is not the hint"
        again = judge(move.position, hinted, move)
        if again.slip or (again.is_losing and move.before.winner is not again.after.winner):
            yield f"Try again refuses move {number}'s better move"
    key = review.key_move() or 0
    if key not in review.slips() or review.judged[key].position.to_move is review.record.end.winner:
        if isinstance(puzzle, Puzzle):
            yield "there is a puzzle, but no move of the loser's is blamed"
    elif isinstance(puzzle, str) or len(puzzle.moves) != key - 1:
        yield f"move {key} is blamed, but is not the puzzle"
    else:
        move, goal = review.judged[key], puzzle.goal
        if goal.judge(move.position, move.cell, 0).right:
            yield f"the puzzle accepts move {key}"
        if not goal.judge(move.position, hint(move.position).move, 0).right:
            yield f"the puzzle refuses move {key}'s better move"
