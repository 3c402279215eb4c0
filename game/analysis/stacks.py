"""An order in which players who take turns could have stacked the beads on the pegs."""

from game.rules.position import Position


def stacking_order(position: Position) -> list[int] | None:
    """The cells in the order of play, if there is one. No bead may float."""
    board = position.board
    pegs = [list(board.peg_of(top))[::-1] for top in range(board.side**2)]
    stacks = ["".join(position.mark_at(cell) or "" for cell in peg) for peg in pegs]
    order = _deal(stacks, "X", set())
    return None if order is None else [pegs[peg].pop(0) for peg in order]


def _deal(stacks: list[str], mover: str, failed: set[tuple[str, ...]]) -> list[int] | None:
    """Which stack to take the lowest bead from at each turn, so that the colours alternate."""
    if not any(stacks):
        return []
    if (key := tuple(sorted(stacks))) in failed:
        return None
    choices = {stack: peg for peg, stack in enumerate(stacks) if stack.startswith(mover)}
    for stack in sorted(choices, key=len, reverse=True):
        peg = choices[stack]
        rest = [*stacks[:peg], stack[1:], *stacks[peg + 1 :]]
        if (order := _deal(rest, "O" if mover == "X" else "X", failed)) is not None:
            return [peg, *order]
    failed.add(key)
    return None
