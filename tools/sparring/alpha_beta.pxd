cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64

cdef int _NODES, _WIDTH, _THREATS_AT_ROOT, _THREATS, _WON
cdef u64 _ALL_CELLS
cdef u64[76] _LINES
cdef int[5] _LINE_WORTH

@cython.final
cdef class Search:
    cdef int _nodes

    cpdef int best_cell(self, u64 mine, u64 theirs) except -1
    cdef bint _is_safe(self, u64 mine, u64 theirs) noexcept
    @cython.locals(best=int, tried=int)
    cdef int _score(self, u64 mine, u64 theirs, int depth, int alpha, int beta) except? -1
    @cython.locals(once=u64, twice=u64)
    cdef u64 _run_start(self, u64 mine, u64 theirs, int threats) noexcept

cdef list _ordered(u64 mine, u64 theirs)
@cython.locals(worth=int)
cdef int _worth(u64 mine, u64 theirs) noexcept
@cython.locals(gaps=u64)
cdef u64 _gaps(u64 mine, u64 theirs) noexcept
