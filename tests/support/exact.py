"""Whole positions, as the solver for side 3 scores them."""

from game.variants.classic.engine import WIN, Solver


def position_score(position):
    """The score with best play on both sides. A game already lost scores `-WIN`."""
    return -WIN if position.winner else Solver(position.board).score(*position.sides)


def move_scores(position):
    """For each legal cell, in rising order, the mover's score if they take it."""
    solver = Solver(position.board)
    return {cell: solver.move_score(*position.sides, 1 << cell) for cell in position.legal_moves()}
