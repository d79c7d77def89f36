#include "plan/streams.h"

#include "model/land/placement.h"

#include <math.h>
#include <string.h>

/* Adding one of these rounds a double to a whole number, or to 24 binary places, and leaves that
   number in the low bits of the sum. */
#define ROUNDS_TO_WHOLE 0x1.8p52
#define ROUNDS_TO_FRACTION 0x1.8p28

/* Two positions at a time, which both SSE2 and NEON have. */
typedef double Doubles __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));

static int32_t padded(int32_t count) {
    return (count + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

/* Positions in lengths of the axis, padded with zeros. */
static double *plan_straight_shares(Plan *plan, const LatticeAxis *axis, const double *meters,
                                    int32_t count) {
    double *shares = plan_scratch(plan, (size_t)padded(count) * sizeof *shares);
    if (!shares) return NULL;
    double start = axis->start, length = axis->length;
    for (int32_t i = 0; i + 1 < count; i += 2) {
        Doubles pair = ((Doubles){meters[i], meters[i + 1]} - start) / length;
        memcpy(shares + i, &pair, sizeof pair);
    }
    if (count % 2) shares[count - 1] = (meters[count - 1] - start) / length;
    for (int32_t i = count; i < padded(count); i++) shares[i] = 0;
    return shares;
}

/* The same for a turned axis: what the positions along the world's axis `from` add to it. */
static double *plan_turned_shares(Plan *plan, Grid grid, const Lattice *lattice, int index,
                                  int from) {
    const LatticeAxis *axes = lattice->axes, *axis = &axes[index];
    const double *meters = from == 0 ? grid.x : grid.y;
    int32_t count = from == 0 ? grid.width : grid_rows(grid);
    double *shares = plan_scratch(plan, (size_t)padded(count) * sizeof *shares);
    if (!shares) return NULL;
    double weight = from == index ? grid.turn->cosine
                    : index == 0  ? grid.turn->sine
                                  : -grid.turn->sine;
    double pivot = lattice->framed ? grid.turn->center[from] : 0;
    double rest = from == index ? pivot - axis->start : 0;
    double far = lattice->framed ? farthest_framed(axes[0].length / axes[0].cells,
                                                   axes[1].length / axes[1].cells)
                                 : INFINITY;
    for (int32_t i = 0; i < count; i++) {
        double way = meters[i] - pivot;
        way = way < -far ? -far : way > far ? far : way;
        shares[i] = (weight * way + rest) / axis->length;
    }
    for (int32_t i = count; i < padded(count); i++) shares[i] = 0;
    return shares;
}

static void hold_near(const LatticeAxis *axis, double *shares, int32_t count) {
    double far = 0x1p30 / axis->cells;
    for (int32_t i = 0; i < count; i++) {
        shares[i] = shares[i] < -far ? -far : shares[i] > far ? far : shares[i];
    }
}

static Words low_halves(const Doubles sums[2]) {
    Floats first = (Floats)sums[0], second = (Floats)sums[1];
#ifdef __clang__
    return (Words)__builtin_shufflevector(first, second, 0, 2, 4, 6);
#else
    return (Words)__builtin_shuffle(first, second, (Ints){0, 2, 4, 6});
#endif
}

static void split(LatticeAxis axis, const double *shares, int32_t count, uint32_t *cells,
                  uint32_t *fractions) {
    double per_share = axis.cells, shift = axis.shift;
    for (int32_t i = 0; i < count; i += 4) {
        Doubles wholes[2], rests[2];
        for (int half = 0; half < 2; half++) {
            Doubles place;
            memcpy(&place, shares + i + 2 * half, sizeof place);
            place = place * per_share + shift;
            wholes[half] = place + ROUNDS_TO_WHOLE;
            rests[half] = (place - (wholes[half] - ROUNDS_TO_WHOLE)) + ROUNDS_TO_FRACTION;
        }
        Ints rest = (Ints)low_halves(rests);
        Words cell = low_halves(wholes) + (Words)(rest >> 24) + axis.key;
        Floats fraction = __builtin_convertvector(rest & 0xffffff, Floats) * 0x1p-24f;
        memcpy(cells + i, &cell, sizeof cell);
        memcpy(fractions + i, &fraction, sizeof fraction);
    }
}

/* Wrapped positions lie within one period of the lattice's own. */
static void wrap_cells(uint32_t *cells, int32_t count, uint32_t period) {
    for (int32_t i = 0; i < count; i++) cells[i] = (cells[i] + 2 * period) % period;
}

static void put_header(Plan *plan, int32_t stream, double scale, const Lattice *lattice) {
    for (int index = 0; index < 2; index++) {
        const LatticeAxis *axis = &lattice->axes[index];
        plan_put_float(plan, stream + STREAM_FREQUENCY + index,
                       kernel_constant(lattice_frequency(scale, axis)));
        plan_put_word(plan, stream + STREAM_KEY + index, axis->key);
        if (!plan->world->seamless) continue;
        plan_put_word(plan, stream + STREAM_PERIOD + index, (uint32_t)axis->cells);
        plan_put_float(plan, stream + STREAM_INVERSE_PERIOD + index, (float)(1 / axis->cells));
    }
    plan_put_float(plan, stream + STREAM_AMPLITUDE, kernel_constant(lattice->amplitude));
}

static int32_t row_tables(Streams streams, int32_t octave) {
    return streams.first + octave * streams.size + STREAM_HEADER + 2 * streams.columns;
}

/* Fills the column tables (`from` 0) or row tables that place the lattices' axis `index`. */
static void put_tables(Plan *plan, Streams streams, Grid grid, const Lattice *lattices,
                       int32_t count, CellForm form, int index, int from) {
    int32_t positions = from == 0 ? grid.width : grid_rows(grid);
    double *shares = grid.turn ? plan_turned_shares(plan, grid, lattices, index, from)
                               : plan_straight_shares(plan, &lattices->axes[index],
                                                      from == 0 ? grid.x : grid.y, positions);
    if (!shares) return;
    if (form == CELLS_SIGNED && !grid.turn) hold_near(&lattices->axes[index], shares, positions);
    bool wraps = plan->world->seamless, across = from != index;
    int32_t offset = (from == 0 ? -2 * streams.columns : 0) +
                     (across ? 2 * (streams.columns + streams.rows) : 0);
    for (int32_t octave = 0; octave < count; octave++) {
        LatticeAxis axis = lattices[octave].axes[index];
        if (across) axis.shift = 0;
        if (across || wraps || form != CELLS_KEYED) axis.key = 0;
        uint32_t *cells = plan->tables + row_tables(streams, octave) + offset;
        split(axis, shares, positions, cells, cells + padded(positions));
        if (wraps) wrap_cells(cells, positions, (uint32_t)axis.cells);
    }
}

Streams plan_streams(Plan *plan, Grid grid, double scale, const Lattice *lattices, int32_t count,
                     CellForm form) {
    Streams streams = {.columns = padded(grid.width), .rows = padded(grid_rows(grid))};
    streams.size = STREAM_HEADER + (grid.turn ? 4 : 2) * (streams.columns + streams.rows);
    streams.first = plan_table(plan, (size_t)streams.size * (size_t)count);
    for (int index = 0; index < 2; index++) {
        put_tables(plan, streams, grid, lattices, count, form, index, index);
        if (grid.turn) put_tables(plan, streams, grid, lattices, count, form, index, 1 - index);
    }
    for (int32_t octave = 0; octave < count; octave++) {
        put_header(plan, streams.first + octave * streams.size, scale, &lattices[octave]);
    }
    return streams;
}

int32_t plan_row_weights(Plan *plan, Streams streams, int32_t count) {
    int32_t table = plan_table(plan, 2 * (size_t)streams.rows * (size_t)count);
    for (int32_t octave = 0; plan->status == RW_OK && octave < count; octave++) {
        const uint32_t *fractions = plan->tables + row_tables(streams, octave) + streams.rows;
        uint32_t *weights = plan->tables + table + 2 * octave * streams.rows;
        for (int32_t j = 0; j < streams.rows; j += 4) {
            Floats v;
            memcpy(&v, fractions + j, sizeof v);
            Floats from_south = v - 1.0f, fade = (v * v * v) * (v * (v * 6.0f - 15.0f) + 10.0f);
            memcpy(weights + j, &from_south, sizeof from_south);
            memcpy(weights + streams.rows + j, &fade, sizeof fade);
        }
    }
    return table;
}
