"""How the lamps are wired: which channels of which universe belong to each cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.lights.colours import Colour
from game.rules.board import BOARDS
from game.rules.grid import Grid

CHANNELS = 512
LARGEST = max(BOARDS.values(), key=lambda board: board.cell_count)


class Address(NamedTuple):
    """A lamp's first channel, from 1."""

    universe: int
    channel: int


@dataclass(frozen=True)
class Wiring:
    cube: Grid | None = None
    """The size that is built. With none, it is taken to be that of each game."""
    lamps_per_cell: int = 1
    lamps_between_cells: int = 0
    direction: str = "across"
    """How a string runs: `across` a row, or `down` or `up` through the layers."""
    serpentine: str = "no"
    """`yes` if the chain turns back after each string and each plane; `strings` for the first."""
    colour_order: str = "RGB"
    universes: tuple[int, ...] = (1,)
    """In the chain's order. Beyond the last, they count up."""
    first_channel: int = 1
    lamps_per_universe: int = CHANNELS
    brightness: float = 1

    def fits(self, board: Grid) -> bool:
        return not self.cube or (board.side <= self.cube.side and board.layers <= self.cube.layers)

    def slots(self, board: Grid) -> list[int]:
        """Each cell's place along the chain, for a board that fits."""
        cube = self.cube or board
        places = map(board.place_of, range(board.cell_count))
        if cube.is_cube and not board.is_cube:  # Upright on the front, where it can be seen.
            return [self._slot(cube, row, cube.side - 1, column) for _, row, column in places]
        return [self._slot(cube, *place) for place in places]

    def _slot(self, cube: Grid, layer: int, row: int, column: int) -> int:
        last = cube.side - 1
        if self.direction == "across":
            plane, string, along = layer, row, column
        else:
            plane, string, along = (row, column, layer) if cube.is_cube else (0, column, row)
            along = last - along if self.direction == "up" else along
        if self.serpentine == "yes" and plane % 2:
            string = last - string
        strings_before = plane * cube.side + string
        turns = {"no": 0, "strings": string, "yes": strings_before}[self.serpentine]
        return strings_before * cube.side + (last - along if turns % 2 else along)

    def addresses(self, slot: int) -> list[Address]:
        first = slot * (self.lamps_per_cell + self.lamps_between_cells)
        return [self._address(first + lamp) for lamp in range(self.lamps_per_cell)]

    def _address(self, lamp: int) -> Address:
        """No lamp is split between two universes."""
        width = len(self.colour_order)
        in_first = min(self.lamps_per_universe, (CHANNELS + 1 - self.first_channel) // width)
        if lamp < in_first:
            return Address(self.universes[0], self.first_channel + lamp * width)
        full, place = divmod(lamp - in_first, min(self.lamps_per_universe, CHANNELS // width))
        listed = min(full + 1, len(self.universes) - 1)
        return Address(self.universes[listed] + full + 1 - listed, 1 + place * width)


class Patch:
    """A wiring worked out for every lamp, to turn frames into channel values."""

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self.cells = (wiring.cube or LARGEST).cell_count
        self._lamps = [wiring.addresses(slot) for slot in range(self.cells)]
        self.universes = list(dict.fromkeys(at.universe for cell in self._lamps for at in cell))

    def channels(self, frame: Sequence[Colour]) -> dict[int, bytearray]:
        """By universe, for colours in the chain's order. A lamp's white is left off."""
        data = {universe: bytearray(CHANNELS) for universe in self.universes}
        for colour, lamps in zip(frame, self._lamps, strict=True):
            parts = dict(zip("RGB", colour, strict=True), W=0)
            values = [int(parts[c] * self._wiring.brightness) for c in self._wiring.colour_order]
            for universe, channel in lamps:
                data[universe][channel - 1 : channel - 1 + len(values)] = values
        return data
