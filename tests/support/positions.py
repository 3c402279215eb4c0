"""Positions for tests: seeded ones, and hypothesis strategies."""

from collections import Counter
from random import Random

from hypothesis import strategies as st

from game.ai import pick
from game.rules import BOARDS, VARIANTS, Position, cells_of, mask_of
from game.rules.game_text import read_tree, text_of

boards = st.sampled_from(list(BOARDS.values()))
variants = st.sampled_from(list(VARIANTS.values()))


def after(board_name, moves=""):
    """The position after `moves`, such as "a1 b2"."""
    return Position.after(VARIANTS[board_name], moves.split())


def image(symmetry, *bitboards):
    return tuple(mask_of(symmetry[cell] for cell in cells_of(marks)) for marks in bitboards)


def random_open_position(board, marks, seed):
    """A game still in play after `marks` random moves."""
    rng, position = Random(seed), Position(board)
    while position.move_count < marks:
        position = position.play(pick(rng, position.legal_moves()))
        if position.is_over:
            position = Position(board)
    return position


@st.composite
def games(draw, boards=boards):
    """A board and the legal moves of a game on it, finished or not."""
    board = draw(boards)
    cells = draw(st.permutations(range(board.cell_count)))
    position, moves = Position(board), []
    for _ in range(draw(st.integers(0, board.cell_count))):
        if position.is_over:
            break
        cell = next(cell for cell in cells if position.playable >> cell & 1)
        position = position.play(cell)
        moves.append(cell)
    return board, moves


positions = games().map(lambda game: Position.after(*game))
open_positions = positions.filter(lambda position: not position.is_over)


def open_game(path, board=None, report=None):
    """The game in a file."""
    return read_game(text_of(path), board, report)


def read_game(text, board=None, report=None):
    """The main line of a game's text."""
    return read_tree(text, board, report).record()


def sequences_by_length(board):
    """After 0, 1, 2... moves: every position, and how many orders of moves lead to it."""
    reached = Counter([Position(board)])
    while reached:
        yield reached
        earlier, reached = reached, Counter()
        for position, ways in earlier.items():
            for cell in position.legal_moves():
                reached[position.play(cell)] += ways
