cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64
from game.variants.gravity cimport tactics
from game.variants.gravity.tactics cimport Lines

@cython.final
cdef class WinSearch:
    cdef readonly long long nodes
    cdef object _budget
    cdef Lines _lines
    cdef dict _known
    cdef u64[33] _refutations

    @cython.locals(quiet=u64, wins=bint)
    cdef bint _wins(self, u64 mine, u64 threats, u64 theirs, u64 dangers, int length) except -1
    cdef bint _move_wins(
        self, u64 mine, u64 threats, u64 theirs, u64 dangers, int cell, int length
    ) except -1
    cdef bint _move_holds(
        self, u64 mine, u64 threats, u64 theirs, u64 dangers, int cell, int length
    ) except -1
    cdef int _count_node(self) except -1

cdef int _moves_left(u64 filled) noexcept
