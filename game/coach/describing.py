"""The board in sentences, and the parts from which the coach builds its own."""

from game.ai import winning_cells
from game.coach.threats import lines_that_count, sides_of
from game.match import is_you, seat_name
from game.rules import (
    NAME_IN_TEXT,
    Board,
    Player,
    Position,
    cell_name,
    cells_of,
    mask_of,
    read_cell,
)
from game.seats import Pairing
from game.words import plural, sentence

Words = tuple[str, str]
"""A headline, and the sentences under it."""


def remark(headline: str, *sentences: str) -> Words:
    return headline, joined(*sentences)


def joined(*sentences: str) -> str:
    """Join sentences, leaving out the empty ones."""
    return " ".join(filter(None, sentences))


def names_of(position: Position, cell: int) -> dict[str, object]:
    """The blanks of a sentence about a move: {cell}, the {player} who makes it, and the {rival}."""
    player = position.to_move
    return {"cell": cell_name(position.board, cell), "player": player, "rival": player.opponent}


def first_name(board: Board, cells: int) -> str:
    """The name of the first cell of a bitboard."""
    return cell_name(board, cells_of(cells)[0])


def names_in(board: Board, text: str) -> list[tuple[int, int]]:
    """Where each cell's name starts in a text, and the cell. It is found by its shape."""
    return [(name.start(), read_cell(board, name[0])) for name in NAME_IN_TEXT.finditer(text)]


def cells_named(board: Board, words: Words) -> list[int]:
    return [cell for _, cell in names_in(board, " ".join(words))]


def describe_cell(position: Position, cell: int) -> str:
    """A cell and its mark, as a label with no full stop."""
    name = cell_name(position.board, cell)
    if player := position.mark_at(cell):
        return sentence("{cell}, {player}", cell=name, player=player)
    if position.is_over or position.playable >> cell & 1:
        return sentence("{cell}, empty", cell=name)
    return sentence("{cell}, empty, not playable yet", cell=name)


def describe_layer(position: Position, layer: int) -> str:
    """The marks in a layer, which counts from 0. A flat board is its own one layer."""
    board, name = position.board, position.board.layer_name(layer)
    plane = mask_of(range(board.cell_at(layer, 0, 0), board.cell_at(layer + 1, 0, 0)))
    marks = [
        sentence("{player} has {cells}.", player=player, cells=cell_names(board, cells))
        for player in Player
        if (cells := position.marks_of(player) & plane)
    ]
    if not board.is_cube:
        return " ".join(marks) or sentence("The board is empty.")
    if not marks:
        return sentence("{layer} is empty.", layer=name)
    return " ".join([sentence("{layer}:", layer=name), *marks])


def describe_board(position: Position) -> list[str]:
    """Each layer from the top, then any score."""
    if not position.move_count:
        return [sentence("The board is empty.")]
    layers = [describe_layer(position, layer) for layer in range(position.board.layers)]
    return [*layers, describe_score(position)] if position.points else layers


def describe_score(position: Position) -> str:
    x, o = position.scores
    return sentence("The score is X {x}, O {o}.", x=x, o=o)


def describe_threats(position: Position) -> str:
    """The cells that would complete a line, the mover's first."""
    if position.is_over:
        return sentence("The game is over.")
    board, said = position.board, []
    for player in (position.to_move, position.to_move.opponent):
        cells = winning_cells(lines_that_count(board), *sides_of(position, player))
        if ready := cells & position.playable:
            said.append(_threat(position, player, cell_names(board, ready)))
        if waiting := cells & ~position.playable:
            said.append(
                plural(
                    "{player} has a threat at {cells}, which waits for the cell below it.",
                    "{player} has threats at {cells}, which wait for the cells below them.",
                    waiting.bit_count(),
                    player=player,
                    cells=cell_names(board, waiting),
                )
            )
    return " ".join(said) or sentence("There are no threats.")


def cell_names(board: Board, cells: int) -> str:
    """The names of a bitboard's cells, as a list for a sentence."""
    return ", ".join(cell_name(board, cell) for cell in cells_of(cells))


def _threat(position: Position, player: Player, cells: str) -> str:
    names = {"player": player, "cells": cells}
    if position.points:
        if player is position.to_move:
            return sentence("{player} can score at {cells}.", **names)
        return sentence("{player} threatens to score at {cells}.", **names)
    if player is position.to_move:
        return sentence("{player} can win at {cells}.", **names)
    return sentence("{player} threatens to win at {cells}.", **names)


def describe_move(position: Position, cell: int) -> str:
    """The move at `cell` that has just led to `position`."""
    board, player = position.board, position.to_move.opponent
    lines = sum(cell in line for line in position.lines_of(player))
    if not (lines and position.points):
        return board.describe_move(player, cell)
    scored = plural(
        "{player} plays {cell} and scores {count} line.",
        "{player} plays {cell} and scores {count} lines.",
        lines,
        player=player,
        cell=cell_name(board, cell),
    )
    return f"{scored} {describe_score(position)}"


def describe_last(position: Position, cell: int | None) -> str:
    """The answer to "what was played last?". `cell` is None before the first move."""
    if cell is None:
        return sentence("No move has been played yet.")
    names = {"player": position.to_move.opponent, "cell": cell_name(position.board, cell)}
    return sentence("The last move was {cell}, by {player}.", **names)


def describe_turn(position: Position, pairing: Pairing | None = None) -> str:
    """Whose turn it is, or how the game ended. With a `pairing`, players go by their names."""
    if position.is_over:
        lines = (cell_names(position.board, mask_of(line)) for line in position.deciding_lines)
        said = (sentence("The line is {cells}.", cells=cells) for cells in lines)
        return joined(position.board.describe_ending(position), *said)
    player = position.to_move
    if pairing is None:
        return sentence("{player} to move.", player=player)
    if is_you(pairing, player):
        return sentence("Your move, as {player}.", player=player)
    name = seat_name(pairing, player, position.board)
    return sentence("{name} to move, as {player}.", name=name, player=player)
