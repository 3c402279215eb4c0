cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64
from game.variants.qubic cimport lines
from game.variants.qubic.search cimport Scout

ctypedef long long i64

cdef int _TABLE_BITS, _FEW_MARKS, _SYMMETRY_NODES
cdef i64 _HOPELESS
cdef u64 _ALL_CELLS
cdef int[16] P

@cython.final
cdef class Prover:
    cdef readonly int cell
    cdef Scout _scout
    cdef i64 _stop, _guess
    cdef u64[64] _killers
    cdef u64[1 << 17] _firsts, _seconds, _opened, _unseen
    cdef i64[1 << 17] _work
    cdef int[1 << 17] _spent

    cpdef i64 work(self, u64 attacker, u64 defender, i64 nodes) except *
    @cython.locals(work=i64, second=i64, each=i64, spent=i64, opened=u64, unseen=u64, best=u64, cells=u64)
    cdef i64 _attack(self, u64 attacker, u64 defender, i64 limit) except *
    @cython.locals(moves=u64, cell=int)
    cdef void _open_attack(self, int slot, u64 attacker, u64 defender) except *
    @cython.locals(extra=int, top=int, cell=int, threats=u64, killer=u64, empty=u64)
    cdef u64 _next_move(self, u64 attacker, u64 defender, u64 unseen) except? 1
    @cython.locals(work=i64, most=i64, each=i64, spent=i64, opened=u64, unseen=u64, hardest=u64, cells=u64, known=bint)
    cdef i64 _defend(self, u64 attacker, u64 defender, i64 limit) except *
    @cython.locals(work=i64, replies=u64)
    cdef void _open_defence(self, int slot, u64 attacker, u64 defender) except *
    @cython.locals(cell=int)
    cdef u64 _distinct(self, u64 cells, list turns) except? 1
    @cython.locals(way=int, home=int)
    cdef bint _knows(self, u64 first, u64 second) noexcept
    @cython.locals(way=int, home=int, slot=int)
    cdef int _slot(self, u64 first, u64 second) noexcept
    cdef void _write(self, int slot, i64 work, u64 opened, u64 unseen, i64 spent) noexcept

@cython.locals(power=i64)
cdef i64 _power(int sixteenths) noexcept
