#include "plan/plan.h"

#include <stdlib.h>
#include <string.h>

/* Kernels index with 32-bit integers. */
#define MAX_WORDS ((size_t)1 << 29)

/* AddressSanitizer sees an overrun only of a block of its own. */
#if defined(__SANITIZE_ADDRESS__)
enum { SLAB_BYTES = 0 };
#else
enum { SLAB_BYTES = 16384 };
#endif

struct Scratch {
    Scratch *next;
    max_align_t bytes[];
};

static void free_scratch(Plan *plan) {
    while (plan->scratch) {
        Scratch *next = plan->scratch->next;
        free(plan->scratch);
        plan->scratch = next;
    }
}

void plan_begin(Plan *plan, const World *world, bool for_gpu) {
    free_scratch(plan);
    plan->world = world;
    plan->for_gpu = for_gpu;
    plan->status = RW_OK;
    plan->pass_count = plan->table_words = plan->arena_top = plan->arena_words =
        plan->result_count = plan->fetch_count = plan->reservation_count = 0;
    plan->stored = false;
    plan->run = (RunRoom){0};
    plan->slab_used = 0;
    for (size_t slot = 0; slot < ASSET_COUNT; slot++) plan->assets[slot] = NULL;
}

void plan_free(Plan *plan) {
    free_scratch(plan);
    free(plan->slab);
    free(plan->passes);
    free(plan->tables);
    free(plan->fetches);
    free(plan->reservations);
    *plan = (Plan){0};
}

static size_t whole_vectors(size_t words) {
    return (words + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

/* Returns room for `needed` items, or the old memory with the plan failed. */
static void *grow(Plan *plan, void *items, size_t *capacity, size_t needed, size_t item_bytes) {
    if (plan->status != RW_OK || needed <= *capacity) return items;
    void *larger = needed <= MAX_WORDS ? realloc(items, 2 * needed * item_bytes) : NULL;
    if (!larger) {
        plan->status = RW_NO_MEMORY;
        return items;
    }
    *capacity = 2 * needed;
    return larger;
}

static void note_reservation(Plan *plan, size_t first) {
    plan->reservations = grow(plan, plan->reservations, &plan->reservation_capacity,
                              plan->reservation_count + 1, sizeof *plan->reservations);
    if (plan->status != RW_OK) return;
    plan->reservations[plan->reservation_count++] =
        (Reservation){first, plan->arena_top, plan->pass_count};
}

Plane plan_plane(Plan *plan, int32_t width, int32_t height, int32_t channels) {
    /* The extra vector takes the overrun of a pass that starts in the middle of a row. */
    size_t stride = whole_vectors((size_t)width) + MAX_LANES;
    size_t depth = stride * (size_t)height;
    size_t offset = plan->arena_top;
    if (offset + depth * (size_t)channels > MAX_WORDS) plan->status = RW_NO_MEMORY;
    if (plan->status != RW_OK) return (Plane){0};
    plan->run.reused |= offset < plan->run.top;
    plan->arena_top += depth * (size_t)channels;
    if (plan->arena_top > plan->arena_words) plan->arena_words = plan->arena_top;
    if (plan->for_gpu) note_reservation(plan, offset);
    return (Plane){(int)offset, (int)stride, (int)depth};
}

int32_t plan_table(Plan *plan, size_t words) {
    size_t first = plan->table_words;
    size_t end = first + whole_vectors(words);
    plan->tables = grow(plan, plan->tables, &plan->table_capacity, end, sizeof *plan->tables);
    if (plan->status != RW_OK || words == 0) return 0;
    memset(plan->tables + first, 0, (end - first) * sizeof *plan->tables);
    plan->table_words = end;
    return (int32_t)first;
}

int32_t plan_asset(Plan *plan, const Image *image) {
    /* Lands that share an image may read different copies of it. */
    int32_t slot = image->slot;
    for (int32_t tries = 0; tries < ASSET_COUNT; tries++, slot = (slot + 1) % ASSET_COUNT) {
        if (plan->assets[slot] && plan->assets[slot]->identity != image->identity) continue;
        plan->assets[slot] = image;
        return slot;
    }
    plan->status = RW_NO_MEMORY;
    return slot;
}

static void *slab_scratch(Plan *plan, size_t bytes) {
    const size_t alignment = _Alignof(max_align_t);
    if (!plan->slab && !(plan->slab = malloc(SLAB_BYTES))) {
        plan->status = RW_NO_MEMORY;
        return NULL;
    }
    void *room = plan->slab + plan->slab_used;
    plan->slab_used += (bytes + alignment - 1) / alignment * alignment;
    return room;
}

void *plan_scratch(Plan *plan, size_t bytes) {
    if (plan->status != RW_OK) return NULL;
    if (bytes < SLAB_BYTES - plan->slab_used) return slab_scratch(plan, bytes);
    Scratch *scratch = malloc(sizeof *scratch + bytes);
    if (!scratch) {
        plan->status = RW_NO_MEMORY;
        return NULL;
    }
    scratch->next = plan->scratch;
    plan->scratch = scratch;
    return scratch->bytes;
}

void plan_add_pass(Plan *plan, PassId id, Variant variant, int32_t width, int32_t height,
                   const void *arguments, size_t bytes) {
    plan->passes =
        grow(plan, plan->passes, &plan->pass_capacity, plan->pass_count + 1, sizeof *plan->passes);
    if (plan->status != RW_OK) return;
    Pass *pass = &plan->passes[plan->pass_count++];
    *pass = (Pass){.id = id, .variant = variant, .width = width, .height = height};
    if (!plan->for_gpu) pass->gate = plan->gate;
    memcpy(pass->arguments, arguments, bytes);
    plan->run_before = plan->run;
    plan->run = (RunRoom){.top = plan->arena_top};
}

void plan_overlap(Plan *plan, int32_t lag) {
    if (plan->status != RW_OK || plan->run_before.reused) return;
    plan->passes[plan->pass_count - 1].lag = lag;
    if (plan->run_before.top > plan->run.top) plan->run.top = plan->run_before.top;
}

void plan_result(Plan *plan, Result result) {
    plan->results[plan->result_count++] = result;
}

void plan_stored_result(Plan *plan, Result result, StorePlace place) {
    plan->stored = true;
    plan->places[plan->result_count] = place;
    plan_result(plan, result);
}

void plan_fetch(Plan *plan, Fetch fetch) {
    plan->fetches = grow(plan, plan->fetches, &plan->fetch_capacity, plan->fetch_count + 1,
                         sizeof *plan->fetches);
    fetch.before = plan->pass_count;
    if (plan->status == RW_OK) plan->fetches[plan->fetch_count++] = fetch;
}
