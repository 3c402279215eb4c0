cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64
from game.variants.qubic cimport lines
from game.variants.qubic.search cimport Scout

ctypedef long long i64

cdef int _TABLE_BITS, _RUN_NODES, _DEFENDERS_RUN_NODES, _FEW_MARKS, _SYMMETRY_NODES
cdef int _BLOCK, _LATER_MOVE, _IDLE_MOVE
cdef i64 _HOPELESS
cdef u64 _ALL_CELLS

@cython.final
cdef class Prover:
    cdef readonly int cell
    cdef Scout _scout
    cdef i64 _stop
    cdef u64[1 << 17] _firsts, _seconds, _open, _unseen
    cdef i64[1 << 17] _work
    cdef int[1 << 17] _spent

    cpdef i64 work(self, u64 attacker, u64 defender, i64 nodes) except *
    @cython.locals(work=i64, second=i64, each=i64, guess=i64, spent=i64)
    @cython.locals(moves=u64, unseen=u64, easiest=u64, cells=u64)
    cdef i64 _attack(self, u64 attacker, u64 defender, i64 limit) except *
    @cython.locals(work=i64, most=i64, each=i64, spent=i64)
    @cython.locals(replies=u64, unseen=u64, hardest=u64, cells=u64)
    cdef i64 _defend(self, u64 attacker, u64 defender, i64 limit) except *
    @cython.locals(moves=u64, due=u64)
    cdef void _begin_attack(self, int slot, u64 attacker, u64 defender) except *
    @cython.locals(work=i64, replies=u64)
    cdef void _begin_defence(self, int slot, u64 attacker, u64 defender) except *
    @cython.locals(empty=u64)
    cdef i64 _guess(self, u64 attacker, u64 defender, u64 unseen) except *
    cdef bint _forces_win(self, u64 attacker, u64 defender) except -1
    @cython.locals(cells=u64, cell=int)
    cdef u64 _distinct_cells(self, u64 attacker, u64 defender) except *
    @cython.locals(way=int, home=int, slot=int)
    cdef int _slot(self, u64 first, u64 second) noexcept
    cdef void _write(self, int slot, i64 work, u64 cells, u64 unseen, i64 spent) noexcept

@cython.locals(work=i64, sixteenths=int)
cdef i64 _work_for(int score, int difficulty) noexcept
