cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64
from game.ai.network cimport Network
from game.variants.qubic cimport lines
from game.variants.qubic.threats cimport ThreatSearch

cdef int _WON, _ANY_LENGTH, _TABLE_BITS, _WIDTH, _QUICK_NODES, _SCAN_NODES, _EVALUATION_NODES
cdef u64 _ALL_CELLS

@cython.final
cdef class Scout:
    cdef public long long left
    cdef ThreatSearch threats
    cdef Network _network
    cdef long long _charges
    cdef u64[64] _mine, _theirs, _scored
    cdef int[64][64] _scores

    cdef void spend(self, long long nodes) except *
    @cython.locals(found=bint)
    cpdef bint wins(self, u64 mine, u64 theirs, long long nodes, int most_moves=*) except -1
    cdef int evaluate(self, u64 mine, u64 theirs) noexcept
    cpdef int score(self, u64 mine, u64 theirs, int cell) noexcept
    cdef int best(self, u64 mine, u64 theirs, u64 cells) noexcept
    @cython.locals(cell=int, score=int, due=u64)
    cdef int _score_moves(self, u64 mine, u64 theirs, u64 cells) noexcept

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
