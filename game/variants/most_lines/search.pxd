cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64

cdef u64[49] _MASKS
cdef u64[27] _THROUGH
cdef u64[512] _TURNED
cdef u64 _CENTRE
cdef int _TABLE_BITS, _LEAST_STORED

cdef u64 _opposite(u64 cells) noexcept
cpdef u64 unanswered(u64 mine, u64 theirs) noexcept
@cython.locals(lead=int, line=int)
cdef int _lead_by_mirror(u64 mine, u64 theirs) noexcept
@cython.locals(weight=int)
cpdef int weight_of(int cell, u64 mine, u64 theirs) noexcept
@cython.locals(total=int, line=int)
cpdef int earned(u64 mine, u64 theirs) noexcept
@cython.locals(lines=u64, line=int)
cpdef u64 lines_holding(int count, u64 mine, u64 theirs) noexcept
@cython.locals(cells=u64)
cdef u64 _cells_on(u64 lines) noexcept

@cython.final
cdef class MarginSearch:
    cdef object _budget
    cdef long long _nodes_left
    cdef u64[1 << 18] _table
    cdef u64[28][30] _weighing
    cdef int[28][27] _moves

    @cython.locals(left=int, goal=int, heaviest=int, weight=int, cell=int)
    cpdef bint reaches(self, u64 mine, u64 theirs, int margin) except -1
    @cython.locals(slack=int, count=int, assured=int, weight=int, cell=int, move=int, place=int, reached=bint, can_mirror=bint)
    cdef bint _visit(self, u64 mine, u64 theirs, u64 own, u64 other, u64 untouched, int left, int heaviest, int goal, int margin) except -1
    @cython.locals(weight=int, empty=u64)
    cdef int _reweigh(self, int left, int heaviest, int cell, u64 built, u64 spoilt) noexcept
    @cython.locals(lines=int, reached=int, possible=int)
    cdef int _recall(self, u64 mine, u64 theirs, int goal) noexcept
    @cython.locals(lines=u64)
    cdef void _store(self, u64 mine, u64 theirs, int goal, bint success) noexcept
    cdef int _slot(self, u64 mine, u64 theirs) noexcept
