#include "model/steps/scatter.h"

#include <math.h>
#include <stdlib.h>

#include "base/integers.h"
#include "base/stir.h"

/* Whether a dart stays depends on its neighbors, on theirs, and on theirs. */
enum { RIM = 3, BOARD_SIDE = PATCH_CELLS + 2 * RIM, BOARD_CELLS = BOARD_SIDE * BOARD_SIDE };

enum { YAW_STEPS = 36000, SIZE_STEPS = 65535, CHANCE_STEPS = 1 << 24 };

typedef struct ThrownDart {
    int64_t x, y; /* millimeters, in which seamless periods follow each other without a rest */
    uint64_t rank;
    bool out;
} ThrownDart;

/* A column or row of cells. */
typedef struct DartLane {
    int64_t index, lap; /* within its period, and of that */
    int64_t start, side, lap_start;
} DartLane;

struct DartBoard {
    DartLane lanes[2][BOARD_SIDE];
    int32_t columns, rows;
    int32_t starts[BOARD_CELLS + 1]; /* of each cell's darts */
    ThrownDart darts[BOARD_CELLS * MOST_DARTS_IN_A_CELL];
};

DartAxis dart_axis(const World *world, int axis, int64_t gap) {
    int64_t period = (int64_t)fmin(world->span[axis] * MILLIMETERS, 0x1p62), count = period / gap;
    if (!world->seamless || count == 0) return (DartAxis){.side = gap};
    return (DartAxis){period / count, count, period % count, world->span[axis]};
}

int64_t dart_cell(const DartAxis *axis, double meters) {
    if (axis->count == 0) return (int64_t)floor(meters * MILLIMETERS / (double)axis->side);
    double lap = floor(meters / axis->span);
    int64_t place = (int64_t)((meters - lap * axis->span) * MILLIMETERS);
    bool among_longer = place < axis->longer * (axis->side + 1);
    return (int64_t)lap * axis->count +
           (among_longer ? place / (axis->side + 1) : (place - axis->longer) / axis->side);
}

static DartLane lane_of(const DartAxis *axis, int64_t cell) {
    if (axis->count == 0) return (DartLane){cell, 0, cell * axis->side, axis->side, 0};
    int64_t index = modulo(cell, axis->count);
    int64_t lap = (cell - index) / axis->count;
    int64_t lap_start = lap * (axis->count * axis->side + axis->longer);
    bool longer = index < axis->longer;
    return (DartLane){index, lap, lap_start + index * axis->side + (longer ? index : axis->longer),
                      axis->side + longer, lap_start};
}

DartBoard *dart_board_create(void) {
    return malloc(sizeof(DartBoard));
}

static void fill_board(const Scatter *scatter, DartBoard *board) {
    static const uint16_t odds[MOST_DARTS_IN_A_CELL] = DART_ODDS;
    int32_t count = 0, *start = board->starts;
    for (const DartLane *row = board->lanes[1]; row < board->lanes[1] + board->rows; row++) {
        uint64_t row_bits = stir_long(scatter->salt + (uint64_t)row->index);
        for (const DartLane *column = board->lanes[0]; column < board->lanes[0] + board->columns;
             column++) {
            *start++ = count;
            uint64_t cell = stir_long(row_bits + (uint64_t)column->index);
            for (uint64_t k = 0; k < MOST_DARTS_IN_A_CELL && cell >> 48 >= odds[k]; k++) {
                uint64_t bits = stir_long(cell + k);
                board->darts[count++] = (ThrownDart){
                    column->start + (int64_t)((bits >> 32) * (uint64_t)column->side >> 32),
                    row->start + (int64_t)((uint32_t)bits * (uint64_t)row->side >> 32),
                    stir_long(bits), false};
            }
        }
    }
    *start = count;
}

static bool compete(const ThrownDart *dart, const ThrownDart *other, int64_t gap) {
    int64_t x = dart->x - other->x, y = dart->y - other->y;
    return (x * x + y * y <= gap * gap) & (dart != other);
}

/* The darts of three cells in a row lie together. */
static bool is_outranked(const DartBoard *board, int32_t cell, const ThrownDart *dart, int64_t gap,
                         bool by_any) {
    const int32_t middles[] = {cell, cell - board->columns, cell + board->columns};
    bool found = false;
    for (int row = 0; row < 3 && !found; row++) {
        const ThrownDart *end = board->darts + board->starts[middles[row] + 2];
        for (const ThrownDart *other = board->darts + board->starts[middles[row] - 1]; other < end;
             other++)
            found |=
                compete(dart, other, gap) & (other->rank >= dart->rank) & (by_any | !other->out);
    }
    return found;
}

static void knock_out(DartBoard *board, int32_t cell, const ThrownDart *winner, int64_t gap) {
    for (int32_t middle = cell - board->columns; middle <= cell + board->columns;
         middle += board->columns) {
        const ThrownDart *end = board->darts + board->starts[middle + 2];
        for (ThrownDart *other = board->darts + board->starts[middle - 1]; other < end; other++)
            other->out |= compete(winner, other, gap);
    }
}

static void play_first_round(DartBoard *board, int64_t gap) {
    for (int32_t row = 1; row < board->rows - 1; row++) {
        for (int32_t cell = row * board->columns + 1; cell < (row + 1) * board->columns - 1;
             cell++) {
            for (int32_t index = board->starts[cell]; index < board->starts[cell + 1]; index++) {
                const ThrownDart *dart = &board->darts[index];
                if (!dart->out && !is_outranked(board, cell, dart, gap, true))
                    knock_out(board, cell, dart, gap);
            }
        }
    }
}

static Dart place_dart(const Scatter *scatter, const ThrownDart *dart, const DartLane *column,
                       const DartLane *row) {
    rw_point wrapped = {(double)(dart->x - column->lap_start) / MILLIMETERS,
                        (double)(dart->y - row->lap_start) / MILLIMETERS};
    return (Dart){{(double)column->lap * scatter->axes[0].span + wrapped.x,
                   (double)row->lap * scatter->axes[1].span + wrapped.y},
                  wrapped,
                  dart->rank};
}

size_t throw_darts(const Scatter *scatter, DartCells cells, DartBoard *board, Dart *darts) {
    board->columns = (int32_t)(cells.end[0] - cells.first[0]) + 2 * RIM;
    board->rows = (int32_t)(cells.end[1] - cells.first[1]) + 2 * RIM;
    for (int axis = 0; axis < 2; axis++) {
        for (int32_t lane = 0; lane < (axis ? board->rows : board->columns); lane++)
            board->lanes[axis][lane] =
                lane_of(&scatter->axes[axis], cells.first[axis] - RIM + lane);
    }
    fill_board(scatter, board);
    play_first_round(board, scatter->gap);
    size_t count = 0;
    for (int32_t row = RIM; row < board->rows - RIM; row++) {
        for (int32_t column = RIM; column < board->columns - RIM; column++) {
            int32_t cell = row * board->columns + column;
            for (int32_t index = board->starts[cell]; index < board->starts[cell + 1]; index++) {
                const ThrownDart *dart = &board->darts[index];
                if (dart->out || is_outranked(board, cell, dart, scatter->gap, false)) continue;
                darts[count++] =
                    place_dart(scatter, dart, &board->lanes[0][column], &board->lanes[1][row]);
            }
        }
    }
    return count;
}

bool dart_is_filled(const Dart *dart, float density) {
    return (float)(stir_long(dart->rank + 1) % CHANCE_STEPS) < density * (float)CHANCE_STEPS;
}

rw_instance dart_instance(const Scatter *scatter, const Dart *dart) {
    uint64_t bits = stir_long(dart->rank + 2);
    double share = (double)(bits >> 48) / SIZE_STEPS;
    return (rw_instance){
        .x = dart->at.x,
        .y = dart->at.y,
        .id = stir_long(dart->rank) >> 11,
        .yaw = (float)((double)((uint32_t)bits % YAW_STEPS) * 360 / YAW_STEPS),
        .size = (float)(scatter->size[0] + share * (scatter->size[1] - scatter->size[0]))};
}
