/* Priority-flood (Barnes, Lehman and Mulla, 2014). The outlets wait in a queue. The lowest cell in
   it is taken, the oldest of equals first, and its neighbors join the queue. A cell drains to the
   steepest neighbor already taken, after random weights, or else to the one that reached it. */
#include "ref/water/solve.h"

#include <math.h>
#include <stdlib.h>

typedef enum RefProgress { UNREACHED, WAITING, TAKEN } RefProgress;

typedef struct RefWaiting {
    uint64_t rank; /* the step of its height, and then its turn */
    int32_t cell;
} RefWaiting;

/* A binary heap, from index 1. */
typedef struct RefQueue {
    RefWaiting *heap;
    uint8_t *progress;
    size_t size;
    uint32_t turns;
    float low, high;
} RefQueue;

static void wait_in(RefQueue *queue, Catchment *land, int32_t cell, int toward) {
    float per_meter = (HEIGHT_STEPS - 1) / (queue->high - queue->low + 1e-6f);
    uint64_t step = (uint64_t)((land->plots[cell].height - queue->low) * per_meter);
    RefWaiting entry = {step << 32 | queue->turns++, cell};
    size_t place = ++queue->size;
    for (; place > 1 && queue->heap[place / 2].rank > entry.rank; place /= 2) {
        queue->heap[place] = queue->heap[place / 2];
    }
    queue->heap[place] = entry;
    queue->progress[cell] = WAITING;
    land->plots[cell].toward = (uint8_t)toward;
}

static int32_t first_of(RefQueue *queue) {
    RefWaiting *heap = queue->heap;
    RefWaiting first = heap[1], last = heap[queue->size--];
    size_t place = 1;
    for (size_t child = 2; child <= queue->size; place = child, child *= 2) {
        if (child < queue->size && heap[child + 1].rank < heap[child].rank) child++;
        if (last.rank < heap[child].rank) break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return first.cell;
}

static void choose_way_down(const RefQueue *queue, Catchment *land, int32_t cell) {
    Plot *plot = &land->plots[cell];
    float strongest = 0;
    for (int k = 0; k < DIRECTIONS; k++) {
        if (queue->progress[beside(land, cell, k)] != TAKEN) continue;
        float weight = 1 + land->rates->wander * (float)((plot->hash >> (4 * k)) % 16) / 8;
        if (k % 2) weight *= 0.75f;
        float pull = (plot->height - plot_beside(land, cell, k)->height) * weight;
        if (pull <= strongest) continue;
        strongest = pull;
        plot->toward = (uint8_t)k;
    }
}

static void flood(RefQueue *queue, Catchment *land) {
    for (int32_t cell = 0; cell < box_cells(land->box); cell++) {
        if (land->plots[cell].kind == PLOT_FOREIGN) continue;
        queue->low = fminf(queue->low, land->plots[cell].height);
        queue->high = fmaxf(queue->high, land->plots[cell].height);
    }
    for (int32_t cell = 0; cell < box_cells(land->box); cell++) {
        PlotKind kind = land->plots[cell].kind;
        if (kind == PLOT_EDGE || kind == PLOT_SINK || kind == PLOT_SEA) {
            wait_in(queue, land, cell, NO_WAY);
        }
    }
    for (land->count = 0; queue->size > 0; land->count++) {
        int32_t cell = land->order[land->count] = first_of(queue);
        PlotKind kind = land->plots[cell].kind;
        if (kind != PLOT_SINK && kind != PLOT_SEA) choose_way_down(queue, land, cell);
        queue->progress[cell] = TAKEN;
        for (int k = 0; k < DIRECTIONS; k++) {
            int32_t next = beside(land, cell, k);
            if (queue->progress[next] != UNREACHED) continue;
            if (land->plots[next].kind != PLOT_FOREIGN) wait_in(queue, land, next, opposite(k));
        }
    }
}

bool ref_route(Catchment *land) {
    size_t cells = (size_t)box_cells(land->box);
    RefQueue queue = {calloc(cells + 1, sizeof(RefWaiting)), calloc(cells, 1), .low = INFINITY,
                      .high = -INFINITY};
    bool room = queue.heap && queue.progress;
    if (room) flood(&queue, land);
    free(queue.heap);
    free(queue.progress);
    return room;
}
