"""What happens in a game: a move, whose turn it is, and the result."""

from game.describing.board import cell_names, describe_score
from game.play.wording import describe_ending, is_you, seat_name
from game.players.seats import Pairing
from game.rules.grid import mask_of
from game.rules.notation import cell_name
from game.rules.position import Position
from game.words import plural, sentence


def describe_move(position: Position, cell: int) -> str:
    """The move at `cell` that has just led to `position`."""
    board, player = position.board, position.to_move.opponent
    name = cell_name(board, cell)
    if position.rules.has_pegs:
        peg, _, layer = name.partition(".")
        names = {"player": player, "peg": peg, "layer": layer}
        return sentence("{player} drops a bead on {peg}, and it lands in layer {layer}.", **names)
    lines = sum(cell in line for line in position.lines_of(player))
    if not (lines and position.rules.keeps_score):
        return sentence("{player} plays {cell}.", player=player, cell=name)
    scored = plural(
        "{player} plays {cell} and scores {count} line.",
        "{player} plays {cell} and scores {count} lines.",
        lines,
        player=player,
        cell=name,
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
        return _describe_end(position)
    player = position.to_move
    if pairing is None:
        return sentence("{player} to move.", player=player)
    if is_you(pairing, player):
        return sentence("Your move, as {player}.", player=player)
    name = seat_name(pairing, player, position.board)
    return sentence("{name} to move, as {player}.", name=name, player=player)


def _describe_end(position: Position) -> str:
    lines = [
        sentence("The line is {cells}.", cells=cell_names(position.board, mask_of(line)))
        for line in position.deciding_lines
    ]
    return " ".join([describe_ending(position), *lines])
