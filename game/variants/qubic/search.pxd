cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64
from game.variants.qubic cimport lines
from game.variants.qubic.threats cimport ThreatSearch

cdef int _WON, _TABLE_BITS, _WIDTH, _QUICK_NODES, _SCAN_NODES, _SCORING_NODES
cdef u64 _ALL_CELLS
cdef u64[94] _REGIONS
cdef int[2][5][5] _WORTHS

@cython.final
cdef class Scout:
    cdef public long long left
    cdef readonly int score
    cdef ThreatSearch threats
    cdef long long _looks
    cdef u64[64] _mine, _theirs, _scored
    cdef int[64][64] _scores

    @cython.locals(found=bint)
    cdef bint wins(self, u64 mine, u64 theirs, long long nodes, int most_moves=*) except -1
    cdef void spend(self, long long nodes) except *
    @cython.locals(best=int, cell=int)
    cpdef int best(self, u64 mine, u64 theirs, u64 cells) except -1
    @cython.locals(total=int, region=int, own=int)
    cdef int evaluate(self, u64 mine, u64 theirs) noexcept
    @cython.locals(total=int, region=int, own=int, other=int, cell=int, worth=int, gain=int, empty=u64)
    cdef void _score_moves(self, u64 mine, u64 theirs, int marks, u64 cells) except *

@cython.final
cdef class QuietSearch:
    cdef Scout _scout
    cdef int _most_moves
    cdef u64[1 << 16] _mine, _room, _hopeful, _checked
    cdef short[1 << 16] _least, _most
    cdef unsigned char[1 << 16] _depths, _best_cells

    cpdef bint survives(self, u64 mine, u64 theirs, int cell) except -1
    cpdef int move_score(self, u64 mine, u64 theirs, int cell, int depth, int alpha, int beta) except? -1
    cdef int _after(self, u64 mine, u64 theirs, int cell, int depth, int alpha, int beta) except? -1
    cdef bint _wins(self, u64 mine, u64 theirs) except -1
    cdef bint _knows(self, u64 mine, u64 theirs) noexcept
    @cython.locals(hopeful=u64, checked=u64, first=u64, due=u64, free=u64, untried=u64, cells=u64)
    @cython.locals(least=int, most=int, best=int, best_cell=int, wanted=int, cell=int, left=int)
    cdef int _score(self, u64 mine, u64 theirs, int depth, int alpha, int beta) except? -1
