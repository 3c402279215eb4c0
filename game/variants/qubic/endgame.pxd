cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64
from game.variants.qubic cimport lines
from game.variants.qubic.threats cimport ThreatSearch

cdef int _TABLE_BITS, _RUN_NODES, _POSITION_NODES, _SURE
cdef u64 _ALL_CELLS
cdef int[5] _ATTACK_WEIGHTS, _DEFENCE_WEIGHTS

@cython.final
cdef class _Ply:
    cdef _Ply child
    cdef u64[76] live
    cdef int count, my_potential, their_potential
    cdef u64 mine, theirs, my_lines, gaps, due, choices, _empty, _crossings
    cdef int[64] weights

    @cython.locals(source=_Ply, alone=u64, once=u64, twice=u64, total=int, count=int)
    cdef void keep_live_lines(self, _Ply parent, u64 mine, u64 theirs) noexcept
    @cython.locals(my_lines=u64, their_lines=u64, pairs=u64, forks=u64, free_threats=u64)
    cdef void survey(self, u64 mine, u64 theirs) noexcept
    @cython.locals(cell=int, weight=int)
    cdef void weigh(self, u64 attack, u64 defence) noexcept

@cython.final
cdef class Endgame:
    cdef object _budget
    cdef ThreatSearch _threats
    cdef _Ply _start
    cdef long long _left, _positions
    cdef int _winning_cell
    cdef u64[1 << 17] _attacks, _defences, _zones

    cpdef list wins(self, u64 mine, u64 theirs)
    cdef u64 _win(self, _Ply parent, u64 attack, u64 defence) except? 1
    @cython.locals(zone=u64)
    cdef u64 _attack(self, _Ply ply, u64 attack, u64 defence) except? 1
    cdef u64 _loss(self, _Ply parent, u64 attack, u64 defence) except? 1
    @cython.locals(zone=u64)
    cdef u64 _forcing_win(self, u64 attack, u64 defence) except? 1
    cdef _Ply _enter(self, _Ply parent, u64 mine, u64 theirs)
