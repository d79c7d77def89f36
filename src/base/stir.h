/* Mixes the bits of a word, for keys and random numbers. Samples depend on both. */
#ifndef BASE_STIR_H
#define BASE_STIR_H

#include <stdint.h>

static inline uint32_t stir(uint32_t word) {
    word = (word ^ (word >> 16)) * 0x7feb352dU;
    word = (word ^ (word >> 15)) * 0x846ca68bU;
    return word ^ (word >> 16);
}

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t stir_long(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

#endif
