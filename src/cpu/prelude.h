/* The kernel language (see shaders/kernels/README.md) in vector C. The including file has defined
   LANES and the operations that differ by instruction set. */
#ifndef CPU_PRELUDE_H
#define CPU_PRELUDE_H

#define UNROLL _Pragma("GCC unroll 16")
#define OCTAVE_BATCH 8

/* GCC would turn a * b + b into a second multiplication. */
#if defined(__x86_64__) && defined(__OPTIMIZE__)
KERNEL Word opaque(Word word) {
    __asm__("" : "+v"(word));
    return word;
}
#define settled opaque
#endif

typedef struct Site {
    Memory memory;
    ptrdiff_t x;
    int y;
    int vectors; /* that this call is to do, from x on */
} Site;

#define ABREAST 8

KERNEL int vectors_abreast(Site at) {
    return at.vectors;
}

KERNEL Site beside(Site at, int vector) {
    at.x += (ptrdiff_t)vector * LANES;
    return at;
}

typedef uint32_t LooseWord __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

KERNEL uint as_uint(int value) {
    return (uint)value;
}

KERNEL Word bits_of(Real x) {
    return (Word)x;
}

KERNEL Real from_bits(Word bits) {
    return (Real)bits;
}

KERNEL Word splat_word(uint word) {
    return (Word){0} + word;
}

/* Subtracting zero, unlike adding it, keeps every float as it is, so it compiles to nothing. */
KERNEL Real splat(float x) {
    return x - (Real){0};
}

KERNEL Real to_real(Word word) {
    return __builtin_convertvector((Signed)word, Real);
}

KERNEL Real absolute(Real x) {
    return from_bits(bits_of(x) & 0x7fffffffu);
}

/* POSIX has a function of this name, which some system headers declare. */
#define select choose

KERNEL Word select_word(Mask mask, Word if_true, Word if_false) {
    return bits_of(choose(mask, from_bits(if_true), from_bits(if_false)));
}

KERNEL Mask both(Mask a, Mask b) {
    return a & b;
}

KERNEL Mask either(Mask a, Mask b) {
    return a | b;
}

KERNEL Mask differ(Mask a, Mask b) {
    return a ^ b;
}

KERNEL Mask invert(Mask a) {
    return (Mask)~a;
}

KERNEL int first_column(Site at) {
    return (int)at.x;
}

KERNEL Word column_of(Site at) {
    static const uint32_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const LooseWord *)lanes + (uint)at.x;
}

KERNEL uint32_t *cell_address(Site at, Plane plane, int dx, int dy) {
    return at.memory.arena + (at.x + plane.offset + (ptrdiff_t)(at.y + dy) * plane.stride) + dx;
}

KERNEL Word load_word(Site at, Plane plane) {
    return *(const LooseWord *)cell_address(at, plane, 0, 0);
}

KERNEL Real load_near(Site at, Plane plane, int dx, int dy) {
    return from_bits(*(const LooseWord *)cell_address(at, plane, dx, dy));
}

KERNEL Real load_aligned(Site at, Plane plane) {
    return load_near(at, plane, 0, 0);
}

KERNEL Real load_foreseeing(Site at, Plane plane) {
    __builtin_prefetch(cell_address(at, plane, 0, 1));
    return load_near(at, plane, 0, 0);
}

KERNEL void store_word(Site at, Plane plane, Word word) {
    *(LooseWord *)cell_address(at, plane, 0, 0) = word;
}

KERNEL void store(Site at, Plane plane, Real value) {
    store_word(at, plane, bits_of(value));
}

KERNEL uint table_uint(Site at, int index) {
    return at.memory.tables[index];
}

KERNEL int table_int(Site at, int index) {
    return (int)at.memory.tables[index];
}

KERNEL float table_float(Site at, int index) {
    float value;
    __builtin_memcpy(&value, at.memory.tables + index, sizeof value);
    return value;
}

KERNEL Word column_word(Site at, int table) {
    return *(const LooseWord *)(at.memory.tables + at.x + table);
}

KERNEL Word column_aligned(Site at, int table) {
    return column_word(at, table);
}

/* Lanes past the end of a row compute junk indices, so every gather is held within its memory. */
KERNEL Word gather_within(const uint32_t *words, uint32_t count, Word index) {
    return gather_words(words, word_minimum(index, splat_word(count - 1u)));
}

KERNEL Real gather(Site at, Plane plane, Word x, Word y) {
    Word index = x + y * (uint)plane.stride + (uint)plane.offset;
    return from_bits(gather_within(at.memory.arena, at.memory.arena_words, index));
}

typedef struct FourCells {
    Real cell[4];
} FourCells;

/* One load for each lane and a transposition cost less than four gathers. */
KERNEL FourCells gather_four(Site at, Plane plane, Word x, Word y) {
    Word index = x + y * (uint)plane.stride + (uint)plane.offset;
    _Alignas(sizeof(Word)) uint32_t firsts[LANES];
    *(LooseWord *)firsts = word_minimum(index, splat_word(at.memory.arena_words - 4u));
#if LANES > 4
    __asm__("" : "+m"(firsts)); /* from memory they come faster than from a register's lanes */
#endif
    Real runs[4];
    UNROLL
    for (int k = 0; k < 4; k++) runs[k] = load_runs(at.memory.arena, firsts + k);
    Real even_low = zip_low(runs[0], runs[2]), odd_low = zip_low(runs[1], runs[3]);
    Real even_high = zip_high(runs[0], runs[2]), odd_high = zip_high(runs[1], runs[3]);
    return (FourCells){{zip_low(even_low, odd_low), zip_high(even_low, odd_low),
                        zip_low(even_high, odd_high), zip_high(even_high, odd_high)}};
}

KERNEL Word table_gather(Site at, int table, Word index) {
    return gather_within(at.memory.tables, at.memory.table_words, index + (uint)table);
}

KERNEL Word asset_gather(Site at, int slot, Word index) {
    const Image *image = at.memory.assets[slot];
    return gather_within(image->words, image->width * image->height, index);
}

#endif
