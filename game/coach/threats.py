"""Threats and open lines under any rules, and what a move does that anyone can check.

The rules say which lines win and which cells are playable, so nothing here is false of a game in
which a line loses, or a threat must wait. Sets of cells are bitboards.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from game.ai import SeenLines, threat_lines, winning_cells
from game.rules import WIN, Board, Line, Player, Position, cells_of, line_name
from game.words import plural, sentence


class OwnedLine(NamedTuple):
    """A line to draw in a player's colour."""

    owner: Player
    cells: Line


def owned(owner: Player, lines: Iterable[Line]) -> list[OwnedLine]:
    return [OwnedLine(owner, line) for line in lines]


def as_lines(masks: Iterable[int]) -> tuple[Line, ...]:
    """The cells of each of some bitboards."""
    return tuple(tuple(cells_of(mask)) for mask in masks)


@cache
def lines_that_win(board: Board) -> SeenLines:
    """The lines that win the game for whoever completes them. Some rules have none."""
    wins = [line for line in board.line_masks if board.outcome(line, 0, cells_of(line)[0]) == WIN]
    return SeenLines(board.side, wins)


def lines_that_count(board: Board) -> Board | SeenLines:
    """The lines that are worth completing, because they win or score."""
    return lines_that_win(board) if board.points(0, 0) is None else board


def sides_of(position: Position, player: Player) -> tuple[int, int]:
    """A player's marks, then the opponent's."""
    return position.marks_of(player), position.marks_of(player.opponent)


def wanted(position: Position, player: Player) -> int:
    """The empty cells that would complete a winning line for a player, playable or not."""
    return winning_cells(lines_that_win(position.board), *sides_of(position, player))


def wins_now(position: Position) -> int:
    """The playable cells on which the mover completes a winning line."""
    return wanted(position, position.to_move) & position.playable


def due(position: Position) -> int:
    """The playable cells on which the opponent threatens to win, and so a block is due."""
    return wanted(position, position.to_move.opponent) & position.playable


def lines_on(position: Position, player: Player, cells: int) -> tuple[Line, ...]:
    """For each of the cells that a player wants, one winning line that it would complete."""
    by_cell: dict[int, int] = {}
    for line in threat_lines(lines_that_win(position.board), *sides_of(position, player)):
        by_cell.setdefault(line & position.empty, line)
    return as_lines(line for cell, line in by_cell.items() if cell & cells)


def new_threats(position: Position, cell: int) -> tuple[Line, ...]:
    """The lines that a move threatens to complete next, and that were no threat before."""
    after = position.play(cell)
    changed = 1 << cell | after.playable & ~position.playable
    lines = threat_lines(lines_that_win(position.board), *sides_of(after, position.to_move))
    # Two lines that want the same cell are one threat.
    by_cell = {line & after.playable: line for line in lines if line & changed}
    return as_lines(line for playable, line in by_cell.items() if playable)


def built_and_spoilt(position: Position, cell: int) -> tuple[list[int], list[int]]:
    """The lines through a cell that the mover could still complete, and the opponent's begun ones.

    A line counts only if its owner has the turns left to fill it.
    """
    (mine, theirs), left = position.sides, position.empty.bit_count()

    def within_reach(blockers: int, turns: int) -> list[int]:
        return [
            line
            for line in lines_that_count(position.board).line_masks
            if line >> cell & 1
            and not line & blockers
            and (line & position.empty).bit_count() <= turns
        ]

    spoilt = [line for line in within_reach(mine, left // 2) if line & theirs]
    return within_reach(theirs, (left + 1) // 2), spoilt


def tactical_merit(position: Position, cell: int, threats: tuple[Line, ...]) -> str:
    """One sentence on the block and the `threats` that a move makes, or "" if it makes neither."""
    blocks = due(position) >> cell & 1
    if len(threats) > 1:
        return sentence("It makes two threats at once.")
    if threats and blocks:
        return sentence("It blocks, and makes a threat.")
    if threats:
        line = line_name(position.board, threats[0])
        return sentence("It threatens to complete {line}.", line=line)
    return sentence("It blocks a threat.") if blocks else ""


def quiet_merit(position: Position, cell: int) -> str:
    """One sentence on the open lines through a cell, or "" if no line is worth completing."""
    if not lines_that_count(position.board).line_masks:
        return ""
    built, spoilt = map(len, built_and_spoilt(position, cell))
    names = {"player": position.to_move, "rival": position.to_move.opponent, "spoilt": spoilt}
    if not (built or spoilt):
        return sentence("No line through it can be won any more.")
    if not spoilt:
        return plural(
            "It helps {player} on {count} line.",
            "It helps {player} on {count} lines.",
            built,
            **names,
        )
    if not built:
        return plural(
            "It gets in {rival}'s way on {count} line.",
            "It gets in {rival}'s way on {count} lines.",
            spoilt,
            **names,
        )
    # Translators: {spoilt} is a number of lines, 1 or more.
    return plural(
        "It helps {player} on {count} line, and gets in {rival}'s way on {spoilt}.",
        "It helps {player} on {count} lines, and gets in {rival}'s way on {spoilt}.",
        built,
        **names,
    )
