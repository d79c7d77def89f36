/* Whole numbers on a lattice, where C's own division rounds the wrong way. Divisors are above 0. */
#ifndef BASE_INTEGERS_H
#define BASE_INTEGERS_H

#include <stdint.h>

/* From 0 up to `period`, also for a negative index. */
static inline int64_t modulo(int64_t index, int64_t period) {
    return (index % period + period) % period;
}

static inline int64_t divide_down(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

/* How many pieces of that size cover a length of at least 1. */
static inline uint32_t pieces_over(uint32_t length, uint32_t piece) {
    return (length - 1) / piece + 1;
}

static inline uint32_t at_most(uint32_t count, uint32_t most) {
    return count < most ? count : most;
}

#endif
