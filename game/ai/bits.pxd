# What bits.py does, in C. It is all inline, so that module is never compiled.
from cpython.module cimport PyImport_ImportModule

ctypedef unsigned long long u64

cdef enum:
    IN_C = 1

cdef extern from *:
    """
    #if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
    #define count_bits __builtin_popcountll
    #else
    static inline int count_bits(unsigned long long x) {
        x -= x >> 1 & 0x5555555555555555ULL;
        x = (x & 0x3333333333333333ULL) + (x >> 2 & 0x3333333333333333ULL);
        return ((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56;
    }
    #endif
    #ifdef _MSC_VER
    #define lowest_bit(x) count_bits(~(x) & ((x) - 1))
    #else
    #define lowest_bit __builtin_ctzll
    #endif
    """
    int count "count_bits" (u64 cells) noexcept
    int lowest "lowest_bit" (u64 cells) noexcept

cdef inline u64 bit(int cell) noexcept:
    return 1ULL << cell

cdef inline int highest(u64 cells, int* ranks) noexcept:
    cdef int best = lowest(cells)
    while cells:
        if ranks[lowest(cells)] > ranks[best]:
            best = lowest(cells)
        cells &= cells - 1
    return best

cdef inline int slot(u64 first, u64 second, int width) noexcept:
    cdef u64 mixed = first * 0x9E3779B97F4A7C15ULL + second * 0xC2B2AE3D27D4EB4FULL
    return <int>((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL >> 64 - width)

# Any Python call switches threads and handles signals. Merely releasing the GIL would not do:
# it would be taken back before a waiting thread could wake.
cdef inline int allow_interruption() except -1:
    PyImport_ImportModule("game.ai.bits").allow_interruption()
    return 0
