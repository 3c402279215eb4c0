cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64
from game.variants.qubic cimport lines

cdef int _TABLE_BITS, _UNLIMITED, _LIMITED_ROUNDS
cdef u64 _ALL_CELLS

@cython.final
cdef class ThreatSearch:
    cdef readonly long long nodes
    cdef readonly bint gave_up
    cdef int[64] cells
    cdef int length
    cdef int[33][76] _openings
    cdef int[33] _opening_counts
    cdef long long _limit, _cuts, _stamp
    cdef int _follow_up_cost, _width, _room
    cdef long long[1 << 17] _stamps
    cdef u64[1 << 17] _attackers, _defenders
    cdef short[1 << 17] _failed_within

    cpdef bint find(self, u64 attacker, u64 defender, long long nodes) except -1
    cpdef bint find_shortest(self, u64 attacker, u64 defender, long long nodes, int most_moves) except -1
    cpdef tuple run(self)
    @cython.locals(index=int)
    cpdef u64 cells_against(self, u64 attacker, u64 defender) noexcept
    @cython.locals(wins=u64, due=u64, count=int, line=int, unlimited=bint)
    cdef bint _deepen(self, u64 attacker, u64 defender, long long nodes, int rounds) except -1
    cdef void _begin(self, long long nodes) noexcept
    cdef bint _spend(self) except -1
    @cython.locals(threats=u64, forks=u64, follow_ups=u64)
    cdef bint _visit(self, u64 attacker, u64 defender, int depth, u64 recent, u64 due, int allowance) except -1
    cdef bint _try(self, u64 attacker, u64 defender, int depth, u64 threats, bint forced, int allowance) except -1
    @cython.locals(count=int, place=int)
    cdef void _open_next(self, u64 attacker, u64 defender, int depth, int cell) noexcept
    cdef void _write_fork(self, u64 attacker, int depth, u64 forks) noexcept
    @cython.locals(slot=int)
    cdef int _slot(self, u64 attacker, u64 defender) noexcept
