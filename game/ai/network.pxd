cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64

cdef int _NO_INPUT
cdef int[76][25] _LINE_INPUTS
cdef int[64] _LINE_COUNTS
cdef int[64][7] _LINES_THROUGH
cdef int _HIGHEST_SCORE

cpdef int output_for(int marks) noexcept

@cython.final
cdef class Network:
    cdef short[713][32] _rows
    cdef short[8][32] _outputs
    cdef short[8] _output_biases
    cdef short[32] _sums
    cdef u64[4] _cells
    cdef int[76] _tallies

    @cython.locals(mover=int, total=int, active=short, score=int)
    cpdef int evaluate(self, u64 mine, u64 theirs, u64 my_threats, u64 their_threats) noexcept
    @cython.locals(step=int)
    cdef void _update(self, int kind, u64 cells) noexcept
    cdef void _tally(self, int cell, int step) noexcept
    cdef void _swap(self, int old, int new) noexcept
