cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64
from game.ai.network cimport Network
from game.variants.gravity cimport tactics
from game.variants.gravity.tactics cimport Lines

cdef int _WON, _INFINITY, _NETWORK_ORDERS_FROM

@cython.final
cdef class Search:
    cdef readonly long long nodes
    cdef long long _most_nodes
    cdef Network _network
    cdef Lines _lines
    cdef int[2][64] _history
    cdef int[65][64] _glances
    cdef int _width
    cdef u64[1 << 16] _mine, _theirs
    cdef short[1 << 16] _least, _most
    cdef signed char[1 << 16] _depths, _moves

    @cython.locals(empty=u64)
    cdef int _glance(self, u64 mine, u64 threats, u64 theirs, u64 dangers, int cell) noexcept
    cdef int _try(
        self, u64 mine, u64 threats, u64 theirs, u64 dangers, int cell, int depth, int alpha, int beta
    ) except? -32768
    @cython.locals(
        first=u64, forcing=u64, rest=u64, deep=bint, history=cython.p_int, ranks=cython.p_int, empty=int,
        best=int, best_cell=int, tried=int, bar=int, full=int, less=int, score=int,
    )
    cdef int _score(
        self, u64 mine, u64 threats, u64 theirs, u64 dangers, int depth, int alpha, int beta
    ) except? -32768
