/* A formula, as a program for a stack machine. */
#ifndef MODEL_STEPS_FORMULA_H
#define MODEL_STEPS_FORMULA_H

#include "ridgewarp.h"

enum { MAX_FORMULA_TERMS = 512, MAX_FORMULA_NESTING = 32 };

/* No value or derivative in a formula is larger, so that no product overflows. */
#define LARGEST_TERM 1e15f

/* What a formula can know of the finished ground. The three traces are in the order of their
   planes. */
typedef enum Measure {
    MEASURE_SLOPE,
    MEASURE_NORTHNESS,
    MEASURE_CURVATURE,
    MEASURE_FLOW,
    MEASURE_WEAR,
    MEASURE_DEPOSIT,
    MEASURE_WATER,
    MEASURE_SHORE,

    /* What the picture sees around a sample, in the order of its planes. These follow `size`. */
    MEASURE_STEEP,
    MEASURE_NORTH,
    MEASURE_LEDGE,
    MEASURE_HOLLOW,
    MEASURE_RISE,
    MEASURE_COAST,
    MEASURE_FROST,
    MEASURE_SILT,
    MEASURE_PATCHES,
    MEASURE_SPECKS,
    MEASURE_GRAIN,
    MEASURE_WOODS,
    MEASURE_SNOW,
    MEASURE_COUNT
} Measure;

#define FIRST_SEEN_MEASURE MEASURE_STEEP

typedef uint32_t MeasureSet;

#define MEASURE_BIT(measure) (1u << (measure))
#define MEASURES_FROM(first, last) (MEASURE_BIT((last) + 1) - MEASURE_BIT(first))
#define RELIEF_MEASURES MEASURES_FROM(MEASURE_SLOPE, MEASURE_CURVATURE)
#define WATER_MEASURES MEASURES_FROM(MEASURE_WATER, MEASURE_SHORE)
#define TRACED_MEASURES MEASURES_FROM(MEASURE_FLOW, MEASURE_SHORE)

/* The first four push a value. Each of the rest replaces its operands by its result. */
typedef enum TermKind {
    TERM_NUMBER,
    TERM_STEP,
    TERM_HEIGHT,
    TERM_MEASURE,
    TERM_ABS,
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_MIN,
    TERM_MAX,
    TERM_CLAMP,
    TERM_MIX,
    TERM_ABOVE,
    TERM_BELOW
} TermKind;

static inline int operand_count(TermKind kind) {
    return kind < TERM_ABS ? 0 : kind < TERM_ADD ? 1 : kind < TERM_CLAMP ? 2 : 3;
}

typedef struct Term {
    TermKind kind;
    float number;
    uint64_t name;          /* of a step, as its hash; or a Measure */
    uint32_t start, length; /* of the name, in the formula's text */
} Term;

typedef struct Formula {
    const Term *terms;
    int32_t count;
    MeasureSet measures;
    int16_t steps[MAX_FORMULA_TERMS]; /* for each TERM_STEP its index, or -1 if none is earlier */
} Formula;

static inline bool reads_height(const Formula *formula) {
    for (int32_t index = 0; index < formula->count; index++) {
        if (formula->terms[index].kind == TERM_HEIGHT) return true;
    }
    return false;
}

#endif
