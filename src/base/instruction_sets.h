/* The optional instruction sets of x86-64 that both the processor and the system support. */
#ifndef BASE_INSTRUCTION_SETS_H
#define BASE_INSTRUCTION_SETS_H

#include <stdbool.h>

#if defined(__x86_64__)
bool can_use_avx2(void);
bool can_use_avx512(void); /* its parts F, DQ, BW and VL */
#endif

#endif
