cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64

cdef u64[76] _LINES
cdef u64 _FLOOR, _THIRD_FROM_FLOOR, _PEG
cdef int[16] _PEGS

cpdef u64 playable(u64 filled) noexcept
cpdef u64 safe_cells(u64 filled, u64 dangers) noexcept
cpdef u64 forcing_cells(u64 mine, u64 theirs, u64 threats) noexcept
cpdef list in_order(u64 cells)

@cython.final
cdef class Lines:
    cdef u64[64][7] _through

    @cython.locals(threats=u64, gaps=u64)
    cpdef u64 threats_through(self, u64 marks, int cell) noexcept
    @cython.locals(threats=u64)
    cpdef u64 threats(self, u64 marks) noexcept
