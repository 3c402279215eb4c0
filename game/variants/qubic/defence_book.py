"""O's opening book for 4x4x4: the replies that leave X the longest and narrowest way to win.

The file is its header and then its entries, sorted. An entry is O's and X's bitboards in the
standard orientation, little-endian, and then four lots, each a cell. A better reply is on more.
"""

from functools import cache
from importlib.resources import files
from struct import Struct

from game.rules import Position
from game.variants.qubic.orientation import Sides, orient, turned_back

HEADER = b"4x4x4 defence, version 1\n"
_ENTRY = Struct("<QQ4B")


def defence_lots(position: Position) -> list[list[int]]:
    """Each lot's cell with those that symmetry makes its equal; no lots if out of the book."""
    sides, turns = orient(*position.sides)
    return [turned_back(cell, turns) for cell in shipped_defence().get(sides, ())]


@cache
def shipped_defence() -> dict[Sides, tuple[int, ...]]:
    return decode_defence((files("game.variants.qubic") / "defence.bin").read_bytes())


def decode_defence(data: bytes) -> dict[Sides, tuple[int, ...]]:
    if not data.startswith(HEADER) or (len(data) - len(HEADER)) % _ENTRY.size:
        raise ValueError("the 4x4x4 defence book is damaged, or comes from another version")
    return {(o, x): tuple(lots) for o, x, *lots in _ENTRY.iter_unpack(data[len(HEADER) :])}
