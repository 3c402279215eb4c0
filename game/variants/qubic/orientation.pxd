cimport cython

from game.ai cimport bits
from game.ai.bits cimport u64

cdef u64[64][192] _IMAGES

@cython.locals(least=u64, image=u64, marks=u64, number=int)
cpdef tuple orient(u64 first, u64 second)
@cython.locals(images=u64[192], number=int, least=u64)
cpdef tuple _least_image(u64 marks)
