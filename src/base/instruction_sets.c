/* __builtin_cpu_supports would need a run-time library that clang-cl does not link. */
#include "base/instruction_sets.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <stdatomic.h>

typedef enum Widest { WIDEST_UNKNOWN, WIDEST_SSE2, WIDEST_AVX2, WIDEST_AVX512 } Widest;

/* Bits of XCR0, in which the system says which registers it saves for each thread. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xe6 };

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

static Widest ask_processor(void) {
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX)) return WIDEST_SSE2;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, SAVES_YMM) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) || !(b & bit_AVX2))
        return WIDEST_SSE2;
    unsigned parts = bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL;
    return has_all(saved, SAVES_ZMM) && has_all(b, parts) ? WIDEST_AVX512 : WIDEST_AVX2;
}

/* Asking takes microseconds in a virtual machine. */
static Widest widest(void) {
    static _Atomic Widest known;
    if (known == WIDEST_UNKNOWN) known = ask_processor();
    return known;
}

bool can_use_avx2(void) {
    return widest() >= WIDEST_AVX2;
}

bool can_use_avx512(void) {
    return widest() >= WIDEST_AVX512;
}
#endif
