#include "water/clipping.h"

#include "base/integers.h"
#include "water/atlas.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNREAD = -2,        /* in place of a link */
    SPARSE_STRIDE = 16, /* cells, in the first round over an endless world */
    FADING_CELLS = 10   /* over which the land outside a frame returns to its source */
};

typedef struct Clipper {
    const Settings *settings;
    const WaterRates *rates;
    bool streams;
    Clipping *clipping;
} Clipper;

static bool copy_cell(const Clipper *clipper, const Province *province, int64_t cell,
                      CoarseCell *copy) {
    *copy = province->cells[cell];
    if (!clipper->streams) copy->link = NO_LINK;
    if (copy->link == NO_LINK) return true;
    Pile *links = &clipper->clipping->network.links;
    Link *link = pile_add(links, 1, sizeof *link);
    if (!link) return false;
    *link = ((const Link *)province->network.links.items)[copy->link];
    copy->link = links->count - 1;
    return true;
}

static bool copy_lake(Clipping *clipping, const Province *province, Lake lake) {
    CellBox box = clipping->box;
    double x = (double)(lake.cell[0] - box.first[0]), y = (double)(lake.cell[1] - box.first[1]);
    if (x + lake.most.x < 0 || x + lake.least.x > box.count[0]) return true;
    if (y + lake.most.y < 0 || y + lake.least.y > box.count[1]) return true;
    const Offset *shore = (const Offset *)province->network.shores.items + lake.first;
    lake.first = clipping->network.shores.count;
    Offset *points = pile_add(&clipping->network.shores, lake.count, sizeof *points);
    Lake *copy = points ? pile_add(&clipping->network.lakes, 1, sizeof *copy) : NULL;
    if (!copy) return false;
    memcpy(points, shore, (size_t)lake.count * sizeof *points);
    *copy = lake;
    return true;
}

/* With `seamless`, a lake comes once for each period. */
static bool copy_lakes(const Clipper *clipper, const Province *province) {
    CellBox box = clipper->clipping->box;
    for (int32_t index = 0; clipper->streams && index < province->network.lakes.count; index++) {
        Lake lake = ((const Lake *)province->network.lakes.items)[index];
        int64_t first[2], laps[2], periods[2];
        for (int axis = 0; axis < 2; axis++) {
            int64_t period = periods[axis] = clipper->rates->axes[axis].period;
            first[axis] = lake.cell[axis];
            if (period) first[axis] += box.first[axis] - modulo(box.first[axis], period) - period;
            laps[axis] = period ? box.count[axis] / period + 4 : 1;
        }
        for (int64_t lap = 0; lap < laps[0] * laps[1]; lap++) {
            lake.cell[0] = first[0] + lap % laps[0] * periods[0];
            lake.cell[1] = first[1] + lap / laps[0] * periods[1];
            if (!copy_lake(clipper->clipping, province, lake)) return false;
        }
    }
    return true;
}

/* The solved cell that stands for one of an axis; `beyond` rises to how far apart they are. */
static int64_t frame_line(const WaterRates *rates, CellBox solved, int axis, int64_t cell,
                          int64_t *beyond) {
    if (rates->axes[axis].period) return modulo(cell, rates->axes[axis].period);
    int64_t first = rates->frame.first[axis], last = first + rates->frame.count[axis] - 1;
    int64_t nearest = cell < first ? first : cell > last ? last : cell;
    if (llabs(cell - nearest) > *beyond) *beyond = llabs(cell - nearest);
    return nearest - solved.first[axis];
}

static int64_t frame_cell(const WaterRates *rates, CellBox solved, int64_t x, int64_t y,
                          int64_t *beyond) {
    *beyond = 0;
    int64_t row = frame_line(rates, solved, 1, y, beyond);
    return row * solved.count[0] + frame_line(rates, solved, 0, x, beyond);
}

/* It follows a stretch of the frame's edge that widens with the distance, or each valley there
   would run on as a straight groove. */
static float fading_lift(const WaterRates *rates, const Province *province, int64_t x, int64_t y,
                         int64_t beyond) {
    if (beyond >= FADING_CELLS) return 0;
    float sum = 0, way = (float)beyond / FADING_CELLS;
    for (int64_t k = -beyond, other; k <= beyond; k++)
        sum += province->cells[frame_cell(rates, province->box, x + k, y + k, &other)].lift;
    return sum / (float)(2 * beyond + 1) * (1 - way * way * (3 - 2 * way));
}

static bool copy_frame(const Clipper *clipper, const Province *province) {
    CellBox box = clipper->clipping->box;
    CoarseCell *copy = clipper->clipping->cells;
    for (int64_t y = box.first[1]; y < box.first[1] + box.count[1]; y++) {
        for (int64_t x = box.first[0]; x < box.first[0] + box.count[0]; x++, copy++) {
            int64_t beyond, cell = frame_cell(clipper->rates, province->box, x, y, &beyond);
            if (beyond > 0) {
                *copy = (CoarseCell){fading_lift(clipper->rates, province, x, y, beyond), 1, 0,
                                     NO_LINK};
            } else if (!copy_cell(clipper, province, cell, copy)) {
                return false;
            }
        }
    }
    return true;
}

static bool copy_own_cells(const Clipper *clipper, const Province *province) {
    CellBox box = clipper->clipping->box, solved = province->box;
    for (int32_t y = 0; y < box.count[1]; y++) {
        int64_t row = box.first[1] + y - solved.first[1];
        for (int32_t x = 0; row >= 0 && row < solved.count[1] && x < box.count[0]; x++) {
            int64_t column = box.first[0] + x - solved.first[0];
            if (column < 0 || column >= solved.count[0]) continue;
            int64_t cell = row * solved.count[0] + column;
            CoarseCell *copy =
                &clipper->clipping->cells[(size_t)y * (size_t)box.count[0] + (size_t)x];
            if (province->owners[cell] != OWN_CELL) continue;
            if (!copy_cell(clipper, province, cell, copy)) return false;
        }
    }
    return true;
}

static bool copy_province(const Clipper *clipper, ProvinceName name) {
    const Province *province = atlas_borrow(clipper->settings, name);
    if (!province) return false;
    bool done = clipper->rates->province ? copy_own_cells(clipper, province)
                                         : copy_frame(clipper, province);
    done = done && copy_lakes(clipper, province);
    atlas_return(clipper->settings->water.atlas, province);
    return done;
}

/* Copies the province that owns a cell. Unless `patient`, it leaves one that is being solved. */
static bool copy_owner(const Clipper *clipper, int64_t x, int64_t y, bool patient) {
    ProvinceName name = nearest_province(clipper->rates, x, y);
    if (!patient && atlas_is_busy(clipper->settings, name)) return true;
    const Province *nearest = atlas_borrow(clipper->settings, name);
    if (!nearest) return false;
    CellBox box = nearest->box;
    name = owning_province(name,
                           nearest->owners[(y - box.first[1]) * box.count[0] + x - box.first[0]]);
    atlas_return(clipper->settings->water.atlas, nearest);
    if (!patient && atlas_is_busy(clipper->settings, name)) return true;
    return copy_province(clipper, name);
}

/* A first, sparse round lets threads that need the same provinces solve different ones. */
static bool copy_world(const Clipper *clipper) {
    CellBox box = clipper->clipping->box;
    CoarseCell *cells = clipper->clipping->cells;
    for (int32_t cell = 0; cell < box_cells(box); cell++) cells[cell].link = UNREAD;
    for (int32_t stride = SPARSE_STRIDE; stride > 0; stride /= SPARSE_STRIDE) {
        for (int32_t y = 0; y < box.count[1]; y += stride) {
            for (int32_t x = 0; x < box.count[0]; x += stride) {
                if (cells[y * box.count[0] + x].link != UNREAD) continue;
                if (!copy_owner(clipper, box.first[0] + x, box.first[1] + y, stride == 1))
                    return false;
            }
        }
    }
    return true;
}

static int north_to_south(const void *first, const void *second) {
    const Lake *a = first, *b = second;
    int axis = a->cell[1] != b->cell[1];
    if (a->cell[axis] != b->cell[axis]) return a->cell[axis] < b->cell[axis] ? -1 : 1;
    if (a->level != b->level) return a->level < b->level ? -1 : 1;
    return a->island - b->island;
}

bool read_clipping(const Settings *settings, const WaterRates *rates, CellBox box, bool streams,
                   Clipping *clipping) {
    *clipping = (Clipping){.box = box, .cells = calloc((size_t)box_cells(box), sizeof(CoarseCell))};
    if (!clipping->cells) return false;
    Clipper clipper = {settings, rates, streams, clipping};
    bool done = rates->province ? copy_world(&clipper) : copy_province(&clipper, (ProvinceName){0});
    Pile *lakes = &clipping->network.lakes;
    if (lakes->count > 1) qsort(lakes->items, (size_t)lakes->count, sizeof(Lake), north_to_south);
    return done;
}

void clipping_free(Clipping *clipping) {
    free(clipping->cells);
    network_free(&clipping->network);
}
