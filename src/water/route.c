/* Priority-flood (Barnes, Lehman and Mulla, 2014), with a list for each step of height in place of
   a heap. */
#include "water/route.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 64, STEP_WORDS = HEIGHT_STEPS / WORD_BITS, UNSEEN = -1 };

/* All that the flood needs of a plot. It visits them in no order, and these fit the cache. */
typedef struct FloodCell {
    float height;
    uint32_t hash;
    int32_t next; /* in its ring, or UNSEEN */
    uint8_t toward;
    bool taken;
    bool ends; /* its water goes no further */
} FloodCell;

/* By whether the neighbor is taken, whether it is a corner, and four bits of the hash. */
typedef struct FloodWeights {
    float of[2][2][16];
} FloodWeights;

/* The cells of one step form a ring, in which the oldest follows the newest. */
typedef struct Flood {
    float lowest, steps_per_meter;
    uint64_t groups[STEP_WORDS / WORD_BITS]; /* a bit for each word of `filled` that is not 0 */
    uint64_t filled[STEP_WORDS];
    int32_t newest[HEIGHT_STEPS];
    FloodCell cells[];
} Flood;

static void enqueue(Flood *flood, int32_t cell) {
    uint32_t step =
        (uint32_t)((flood->cells[cell].height - flood->lowest) * flood->steps_per_meter);
    uint32_t word = step / WORD_BITS;
    uint64_t bit = (uint64_t)1 << step % WORD_BITS;
    FloodCell *newest = &flood->cells[flood->filled[word] & bit ? flood->newest[step] : cell];
    flood->cells[cell].next = newest->next;
    newest->next = cell;
    flood->newest[step] = cell;
    flood->filled[word] |= bit;
    flood->groups[word / WORD_BITS] |= (uint64_t)1 << word % WORD_BITS;
}

/* The oldest cell of the lowest step, or -1. */
static int32_t dequeue(Flood *flood) {
    int group = 0;
    while (!flood->groups[group]) {
        if (++group == STEP_WORDS / WORD_BITS) return -1;
    }
    int word = group * WORD_BITS + __builtin_ctzll(flood->groups[group]);
    int32_t newest = flood->newest[word * WORD_BITS + __builtin_ctzll(flood->filled[word])];
    int32_t oldest = flood->cells[newest].next;
    flood->cells[newest].next = flood->cells[oldest].next;
    if (oldest == newest) flood->filled[word] &= flood->filled[word] - 1;
    if (!flood->filled[word]) flood->groups[group] &= flood->groups[group] - 1;
    return oldest;
}

/* The open sea has nothing to flood, and so need not wait its turn. */
static void start_flood(Flood *flood, Catchment *land) {
    float lowest = INFINITY, highest = -INFINITY;
    int32_t cells = box_cells(land->box), outlets = 0;
    land->count = 0;
    for (int32_t cell = 0; cell < cells; cell++) {
        const Plot *plot = &land->plots[cell];
        bool idle = plot->kind == PLOT_FOREIGN || plot->offshore;
        flood->cells[cell] = (FloodCell){plot->height, plot->hash, idle ? 0 : UNSEEN,
                                         plot->toward, false,      plot->kind >= PLOT_SINK};
        if (plot->kind == PLOT_FOREIGN) continue;
        if (plot->height < lowest) lowest = plot->height;
        if (plot->height > highest) highest = plot->height;
        if (plot->offshore) {
            land->order[land->count++] = cell;
        } else if (plot->kind >= PLOT_EDGE) {
            land->order[cells - ++outlets] = cell;
        }
    }
    flood->lowest = lowest;
    flood->steps_per_meter = (HEIGHT_STEPS - 1) / (highest - lowest + 1e-6f);
    for (int32_t index = 1; index <= outlets; index++) {
        int32_t cell = land->order[cells - index];
        flood->cells[cell].toward = NO_WAY;
        enqueue(flood, cell);
    }
}

/* The neighbors are weighed with no branch, since no processor could foresee one. */
static void take(Flood *flood, const Catchment *land, int32_t cell, const FloodWeights *weights) {
    FloodCell own = flood->cells[cell];
    float strongest = 0;
    int toward = own.toward;
    int32_t others[DIRECTIONS];
    unsigned unseen = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        others[direction] = beside(land, cell, direction);
        const FloodCell *other = &flood->cells[others[direction]];
        float weight = weights->of[other->taken][direction % 2][own.hash >> 4 * direction & 15];
        float pull = (own.height - other->height) * weight;
        toward += (direction - toward) & -(int)(pull > strongest);
        strongest = pull > strongest ? pull : strongest;
        unseen |= (unsigned)(other->next == UNSEEN) << direction;
    }
    for (; unseen; unseen &= unseen - 1) {
        int direction = __builtin_ctz(unseen);
        FloodCell *other = &flood->cells[others[direction]];
        if (other->next != UNSEEN) continue; /* met twice, around a short period */
        other->toward = (uint8_t)opposite(direction);
        enqueue(flood, others[direction]);
    }
    if (!own.ends) flood->cells[cell].toward = (uint8_t)toward;
    flood->cells[cell].taken = true;
}

bool route_water(Catchment *land) {
    int32_t cells = box_cells(land->box);
    Flood *flood = malloc(sizeof *flood + (size_t)cells * sizeof(FloodCell));
    if (!flood) return false;
    memset(flood, 0, offsetof(Flood, newest));
    FloodWeights weights = {{{{0}}}};
    for (int chance = 0; chance < 16; chance++) {
        weights.of[true][0][chance] = 1 + land->rates->wander * (float)chance * 0.125f;
        weights.of[true][1][chance] = weights.of[true][0][chance] * 0.75f;
    }
    start_flood(flood, land);
    for (int32_t cell; (cell = dequeue(flood)) >= 0;) {
        take(flood, land, cell, &weights);
        land->order[land->count++] = cell;
    }
    for (int32_t cell = 0; cell < cells; cell++) {
        if (flood->cells[cell].taken) land->plots[cell].toward = flood->cells[cell].toward;
    }
    free(flood);
    return true;
}

bool restore_order(Catchment *land) {
    int32_t *order = malloc((size_t)land->count * sizeof *order), count = 0;
    bool *listed = calloc((size_t)box_cells(land->box), sizeof *listed), room = order && listed;
    for (int32_t index = 0; room && index < land->count; index++) {
        int32_t first = count;
        for (int32_t cell = land->order[index]; !listed[cell];
             cell = beside(land, cell, land->plots[cell].toward)) {
            listed[cell] = true;
            order[count++] = cell;
        }
        for (int32_t last = count - 1; first < last; first++, last--) {
            int32_t cell = order[first];
            order[first] = order[last];
            order[last] = cell;
        }
    }
    for (int32_t index = 0; index < count; index++) land->order[index] = order[index];
    free(order);
    free(listed);
    return room;
}
