/* Where a cell of the pass lies on a stream's lattice, and the hash of a lattice point. The planner
   has already split each position into a cell and a fraction; kernels add only the warp. */
#ifndef KERNELS_LATTICE_H
#define KERNELS_LATTICE_H

#include "kernels/dual.h"
#include "kernels/field_passes.h"

#define AXIS_X 0
#define AXIS_Y 1

/* A prelude may define this to keep its compiler from rearranging integer arithmetic. */
#ifndef settled
#define settled(word) (word)
#endif

STRUCT(Pair) {
    Real x;
    Real y;
};

STRUCT(Coordinate) {
    Word cell;
    Real fraction;
};

KERNEL int stream_of(Streams streams, int octave) {
    return streams.first + octave * streams.size;
}

KERNEL Pair load_displacement(Site at, Plane warp, int flags) {
    Pair displacement;
    displacement.x =
        has(flags, FIELD_WARPED) ? load_aligned(at, channel(warp, WARP_X)) : splat(0.0f);
    displacement.y =
        has(flags, FIELD_WARPED) ? load_aligned(at, channel(warp, WARP_Y)) : splat(0.0f);
    return displacement;
}

/* Clockwise, since y runs south. */
KERNEL Pair turned(Real x, Real y, float cosine, float sine) {
    Pair result;
    result.x = x * cosine - y * sine;
    result.y = x * sine + y * cosine;
    return result;
}

KERNEL Word y_word(Site at, int table, int flags) {
    return has(flags, FIELD_SCATTERED) ? column_word(at, table) : row_word(at, table);
}

/* cell mod period, for a cell from -period up to 3 * period. */
KERNEL Word wrap_near(Word cell, uint period) {
    Word raised = cell + period;
    Word within_two = word_minimum(raised, raised - 2u * period);
    return word_minimum(within_two, within_two - period);
}

/* What the pass's column (AXIS_X) or row holds in a set of tables that starts at `columns`. */
KERNEL Coordinate tabled(Site at, Streams streams, int columns, int axis, int flags) {
    int rows = columns + 2 * streams.columns;
    Coordinate place;
    if (axis == AXIS_X) {
        place.cell = column_aligned(at, columns);
        place.fraction = from_bits(column_aligned(at, columns + streams.columns));
    } else {
        place.cell = y_word(at, rows, flags);
        place.fraction = from_bits(y_word(at, rows + streams.rows, flags));
    }
    return place;
}

/* The axis, the displacement and all derivatives are the land's own, which may be turned. */
KERNEL Coordinate locate(Site at, Streams streams, int stream, int axis, Real displacement,
                         int flags) {
    int tables = stream + STREAM_HEADER;
    Coordinate place = tabled(at, streams, tables, axis, flags);
    if (!has(flags, FIELD_WARPED | FIELD_TURNED)) return place;

    Real moved = place.fraction;
    if (has(flags, FIELD_TURNED)) {
        Coordinate across =
            tabled(at, streams, tables + 2 * (streams.columns + streams.rows), 1 - axis, flags);
        place.cell = place.cell + across.cell;
        if (has(flags, FIELD_WRAPPED))
            place.cell = wrap_near(place.cell, table_uint(at, stream + STREAM_PERIOD + axis));
        moved = moved + across.fraction;
    }
    if (has(flags, FIELD_WARPED))
        moved = moved + displacement * table_float(at, stream + STREAM_FREQUENCY + axis);
    Real whole = floor_of(moved);
    place.fraction = moved - whole;
    place.cell = place.cell + to_word(whole);
    if (has(flags, FIELD_WRAPPED)) {
        /* The rounded quotient may be off by one, which wrap_near absorbs. */
        uint period = table_uint(at, stream + STREAM_PERIOD + axis);
        Real laps = floor_of(whole * table_float(at, stream + STREAM_INVERSE_PERIOD + axis));
        place.cell = wrap_near(place.cell - to_word(laps) * period, period);
    }
    return place;
}

KERNEL uint axis_multiplier(int axis) {
    return axis == AXIS_X ? 0x9e3779b1u : 0x85ebca77u;
}

/* One axis's share of the hash of lattice line cell + step. Without wrapping, the planner has
   added the stream's key to its tables. */
KERNEL Word lattice_line(Site at, int stream, int axis, Word cell, int step, int flags) {
    uint multiplier = axis_multiplier(axis);
    if (!has(flags, FIELD_WRAPPED)) return settled(cell * multiplier) + as_uint(step) * multiplier;
    Word wrapped = wrap_near(cell + as_uint(step), table_uint(at, stream + STREAM_PERIOD + axis));
    return (wrapped + table_uint(at, stream + STREAM_KEY + axis)) * multiplier;
}

/* Only the high bits are well mixed. */
KERNEL Word hash_point(Word x_line, Word y_line) {
    return (x_line ^ y_line) * 0xc2b2ae3du;
}

/* A hash whose low bits are usable too. */
KERNEL Word hash_point_fully(Word x_line, Word y_line) {
    Word hash = hash_point(x_line, y_line);
    return (hash ^ (hash >> 15u)) * 0x27d4eb2fu;
}

/* Turns derivatives by lattice cell into derivatives by unit of `scale`. */
KERNEL Dual per_scale(Site at, int stream, Dual a) {
    return dual(a.value, a.dx * table_float(at, stream + STREAM_FREQUENCY + AXIS_X),
                a.dy * table_float(at, stream + STREAM_FREQUENCY + AXIS_Y));
}

#endif
