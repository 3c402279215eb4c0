"""Operations on 64-bit bitboards, for the compiled searches.

`bits.pxd` has each in C. Call them as `bits.count(...)`, so that Cython can put that in its place.
"""

IN_C = False
"""In C an object's arrays exist from the start, full of zeros. Otherwise they must be made."""

count = int.bit_count


def bit(cell: int) -> int:
    """The bitboard of one cell. In C, `1 << cell` would have only 32 bits."""
    return 1 << cell


def lowest(cells: int) -> int:
    """The lowest cell of a bitboard that is not empty."""
    return (cells & -cells).bit_length() - 1


def highest(cells: int, ranks: list[int]) -> int:
    """The cell of a bitboard that has the highest rank; of equals, the lowest."""
    best = lowest(cells)
    while cells := cells & cells - 1:
        if ranks[lowest(cells)] > ranks[best]:
            best = lowest(cells)
    return best


def slot(first: int, second: int, width: int) -> int:
    """A hash of two bitboards, `width` bits wide: their place in a table."""
    mixed = (first * 0x9E3779B97F4A7C15 + second * 0xC2B2AE3D27D4EB4F) & 0xFFFFFFFFFFFFFFFF
    return ((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF) >> 64 - width


def allow_interruption() -> None:
    """Let a cancelled task end here. Call it every few thousand nodes.

    Python does so by itself, but compiled code lets no other thread run and sees no signal.
    """


def zeros(length: int) -> list[int]:
    """An array's first contents. Cython would write `[0] * length` out in full, or refuse it."""
    return [0] * length
