"""Most Lines puzzles: one cell that scores, or a late move that alone wins or saves the draw."""

from game.ai import Budget
from game.rules import Position
from game.variants.most_lines.coach import ScoreLines, leads, points

_FEW_MARKS = 10


def win_depth(position: Position, depths: list[int], budget: Budget) -> int | None:
    if 1 in depths and position.move_count <= _FEW_MARKS:
        return 1 if len(ScoreLines(1).solutions(position)) == 1 else None
    return _depth(position, depths, lead=1)


def defence_depth(position: Position, depths: list[int], budget: Budget) -> int | None:
    return _depth(position, depths, lead=0)


def _depth(position: Position, depths: list[int], lead: int) -> int | None:
    """The mover's moves left, if one move alone ends just `lead` ahead and it is not plain."""
    left = position.empty.bit_count()
    depth = (left + 1) // 2
    if depth == 1 or depth not in depths:
        return None
    enough = {cell: each for cell, each in leads(position).items() if each >= lead}
    if list(enough.values()) != [lead]:
        return None
    (right,) = enough
    greediest = max(points(position, cell) for cell in position.legal_moves() if cell != right)
    # With an odd number left the right move may score as much as another, lest "never take the
    # most" solve every puzzle. With an even number, a wrong move must score more.
    tempting = points(position, right) + (left + 1) % 2
    return depth if greediest >= max(1, tempting) else None
