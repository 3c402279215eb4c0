"""Gravity on 4x4x4, which is also sold as Score Four: beads slide down pegs to the last layer."""

import re
from collections.abc import Collection, Generator, Sequence
from random import Random
from typing import TYPE_CHECKING

from game.rules import (
    Board,
    CellOccupiedError,
    MoveError,
    Player,
    Position,
    Rules,
    cell_name,
    read_cell,
    register,
)
from game.words import Phrase, sentence

if TYPE_CHECKING:
    from game.ai import Engine
    from game.coach import Coach, Course


@register
class Gravity(Board):
    side, dimensions = 4, 3
    rules = Rules("gravity", Phrase("Gravity"))
    code_number = 4
    skin = "wood"
    has_floor = True
    showpiece = "a4.4 d4.4 a4.3 d4.3 d1.4 a4.2 d1.3 b4.4 d1.2 a1.4"

    def playable(self, empty: int) -> int:
        return empty & ~(empty >> self.side**2)

    def allows(self, symmetry: Sequence[int]) -> bool:
        plane = self.side**2
        return all(cell // plane == image // plane for cell, image in enumerate(symmetry))

    def landing(self, empty: int, cell: int) -> int:
        """The lowest empty cell on the peg of `cell`, or the top one if the peg is full."""
        peg = self.peg_of(cell)
        return max((each for each in peg if empty >> each & 1), default=peg[0])

    def move_name(self, cell: int) -> str:
        """The name of the cell's peg, which has no layer."""
        return cell_name(self, cell).partition(".")[0]

    def read_move(self, empty: int, move: object) -> int:
        if isinstance(move, str) and re.fullmatch(r"[a-d][1-4]", peg := move.strip().lower()):
            top = read_cell(self, f"{peg}.1")
            if not empty >> top & 1:
                raise CellOccupiedError(sentence("peg {peg} is full", peg=peg))
            return self.landing(empty, top)
        return read_cell(self, move)

    def refusal(self, empty: int, cell: int) -> MoveError:
        lowest = self.landing(empty, cell)
        names = {"cell": cell_name(self, cell), "lowest": cell_name(self, lowest)}
        why = sentence("{cell} has an empty cell below it; a mark there falls to {lowest}", **names)
        return MoveError(why)

    def order_of_play(self, position: Position) -> list[int] | None:
        """An order in which players who take turns could have stacked the beads, if any."""
        marks = position.x | position.o
        pegs = map(self.peg_of, range(self.side**2))
        downward = [[cell for cell in peg if marks >> cell & 1] for peg in pegs]
        # A fault near one end of the game is slow to find from the other, so two searches race.
        searches = {
            1: _deal(position, [cells[::-1] for cells in downward], Player.X, set()),
            -1: _deal(position, downward, position.to_move.opponent, set()),
        }
        while True:
            for direction, search in searches.items():
                try:
                    next(search)
                except StopIteration as finished:
                    order: list[int] | None = finished.value
                    return order and order[::direction]

    def engine(self) -> "Engine":
        from game.variants.gravity.engine import GravityEngine

        return GravityEngine()

    def level_move(self, position: Position, level: str, rng: Random) -> int:
        from game.variants.gravity.levels import choose_move

        return choose_move(position, level, rng)

    def lines_seen(self, position: Position, level: str, rng: Random) -> Collection[int]:
        from game.variants.gravity.levels import LEVELS, overlooked

        return set(self.line_masks) - overlooked(LEVELS[level], rng)

    def coach(self) -> "Coach":
        from game.variants.gravity.coach import GravityCoach

        return GravityCoach(self)

    def course(self) -> "Course":
        from game.variants.gravity.lessons import COURSE

        return COURSE

    def blurb(self) -> str:
        return sentence("Drop beads on pegs")

    def summary(self) -> str:
        return sentence("Pick a peg, and your bead slides down it. Four in a line wins.")

    def full_rules(self) -> str:
        return sentence(
            "X goes first. Take turns to pick a peg: your bead slides to its lowest free place. "
            "The first to make a straight line of four wins. Each bead opens the place above it."
        )

    def how_to_type(self) -> str:
        return sentence("Type a peg, such as b3: column b, row 3. Beads fall towards height 1.")

    def describe_move(self, player: Player, cell: int) -> str:
        height = self.layer_number(self.place_of(cell).layer)
        names = {"player": player, "peg": self.move_name(cell), "layer": height}
        return sentence("{player} drops a bead on {peg}, and it lands at height {layer}.", **names)

    def describe_top_level(self) -> str:
        return sentence("Very strong, and plans far ahead.")


def _deal(
    position: Position, stacks: list[list[int]], mover: Player, failed: set[str]
) -> Generator[None, None, list[int] | None]:
    """Take the first cell of some stack at each turn, so that the colours alternate."""
    if not any(stacks):
        return []
    colours = ["".join("X" if position.x >> cell & 1 else "O" for cell in each) for each in stacks]
    if (key := " ".join(sorted(colours))) in failed:
        return None
    yield
    choices = {stack: peg for peg, stack in enumerate(colours) if stack.startswith(mover)}
    # First the stacks that hide most of the other player's beads, lest they run out of moves.
    for stack in sorted(choices, key=lambda stack: (-stack.count(mover.opponent), -len(stack))):
        peg = choices[stack]
        rest = [*stacks[:peg], stacks[peg][1:], *stacks[peg + 1 :]]
        if (order := (yield from _deal(position, rest, mover.opponent, failed))) is not None:
            return [stacks[peg][0], *order]
    failed.add(key)
    return None
