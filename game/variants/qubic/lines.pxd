cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64

cdef u64[76] MASKS
cdef int[64] DEGREES
cdef int[64][7] THROUGH
cdef u64 RICH_CELLS

@cython.locals(line=int, cells=u64)
cpdef u64 gaps(u64 mine, u64 theirs) noexcept
@cython.locals(cells=u64)
cpdef u64 gaps_through(int cell, u64 mine, u64 theirs) noexcept
@cython.locals(line=int, cells=u64)
cpdef u64 threat_cells(u64 mine, u64 theirs) noexcept
cdef int richest(u64 cells) noexcept
