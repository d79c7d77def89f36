/* A plan is all that a back end needs to compute one tile: passes to run in order, the tables and
   assets they read, the size of the arena they work in, and the results to copy out. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "kernels/passes.h"
#include "model/image.h"
#include "model/world.h"
#include "plan/shortcuts.h"

#include <string.h>

/* PASS_COUNT counts those that every back end has. */
#define PASS_ID(name, Arguments) PASS_##name,
typedef enum PassId { ALL_PASSES(PASS_ID) PASS_COUNT, SHORTCUTS(PASS_ID) } PassId;
#undef PASS_ID

enum {
    MAX_LANES = 16,
    PASS_ARGUMENT_BYTES = 120, /* with the pass's size, Vulkan's 128 bytes of push constants */
    MAX_RESULTS = RW_MAX_OUTPUTS
};

/* Where the plane is `shut`, a land is hidden, and the CPU may leave junk for its noise. */
typedef struct Gate {
    bool present;
    Plane plane;
    float shut;
} Gate;

typedef struct Pass {
    PassId id;
    Variant variant;
    int32_t width, height;
    int32_t lag; /* see plan_overlap; 0 when the pass before must have ended */
    Gate gate;
    uint32_t arguments[PASS_ARGUMENT_BYTES / 4];
} Pass;

/* A plane to hand to the caller. Its channels are interleaved on the way, and each word is cut to
   its low `bytes`: 1, 2 or 4. Only a result of one channel is narrower than 4. If it is as tall as
   the plan's last pass, each of its rows must be final once that pass has run that row. */
typedef struct Result {
    Plane plane;
    int32_t width, height, channels, bytes;
    void *destination;
    size_t row_bytes;
} Result;

/* A buffer on a GPU, out of the host's reach, and a byte of it. Only that back end takes these. */
typedef struct Store Store;
typedef struct StorePlace {
    const Store *store;
    uint64_t offset;
} StorePlace;

/* Rows of words in a store, which are copied to a plane before the pass of index `before`. */
typedef struct Fetch {
    StorePlace place;
    size_t row_bytes;
    Plane plane;
    int32_t width, height;
    size_t before;
} Fetch;

/* The words of the arena that a plan_plane took, before the pass of index `before`. */
typedef struct Reservation {
    size_t first, end, before;
} Reservation;

/* The arena that a run of overlapping passes may use, which none of it may be given again. */
typedef struct RunRoom {
    size_t top;
    bool reused;
} RunRoom;

typedef struct Scratch Scratch;

/* Building a plan never fails midway: once `status` is set, later calls do nothing. */
typedef struct Plan {
    const World *world;
    bool for_gpu; /* may change how the bits are reached, never the bits */
    Gate gate;    /* for the passes that are added meanwhile */
    rw_status status;
    Pass *passes;
    size_t pass_count, pass_capacity;
    uint32_t *tables;
    size_t table_words, table_capacity;
    size_t arena_top, arena_words;    /* in use now, and at the most */
    RunRoom run, run_before;          /* of the last pass, and of the one before it */
    const Image *assets[ASSET_COUNT]; /* NULL where no pass reads one */
    Result results[MAX_RESULTS];
    size_t result_count;
    bool stored; /* all results go to their places, and none to its destination */
    StorePlace places[MAX_RESULTS];
    Fetch *fetches;
    size_t fetch_count, fetch_capacity;
    Reservation *reservations; /* only for a GPU */
    size_t reservation_count, reservation_capacity;
    Scratch *scratch;
    uint8_t *slab; /* of small scratch, which is kept from tile to tile */
    size_t slab_used;
} Plan;

/* A zeroed Plan is ready for plan_begin, which keeps the memory of the tile before. */
void plan_begin(Plan *plan, const World *world, bool for_gpu);
void plan_free(Plan *plan);

/* Reserves part of the arena. Its content is undefined until a pass stores it. */
Plane plan_plane(Plan *plan, int32_t width, int32_t height, int32_t channels);

/* Planes that were reserved after a mark are free again once it is released. Passes that were
   planned before still run on them first. */
static inline size_t plan_mark(const Plan *plan) {
    return plan->arena_top;
}

static inline void plan_release(Plan *plan, size_t mark) {
    plan->arena_top = mark;
}

/* The same memory, with cell (x, y) as its (0, 0), or with a later channel as its first. */
static inline Plane plane_at(Plane plane, int32_t x, int32_t y) {
    plane.offset += y * plane.stride + x;
    return plane;
}

static inline Plane plane_channel(Plane plane, int32_t channel) {
    plane.offset += channel * plane.depth;
    return plane;
}

/* Reserves zeroed table words, aligned and padded to whole vectors, and returns their index. */
int32_t plan_table(Plan *plan, size_t words);

static inline void plan_put_word(Plan *plan, int32_t index, uint32_t word) {
    if (plan->status == RW_OK) plan->tables[index] = word;
}

static inline void plan_put_float(Plan *plan, int32_t index, float value) {
    if (plan->status == RW_OK) memcpy(plan->tables + index, &value, sizeof value);
}

/* Lets the plan's passes read an image, and returns its slot. */
int32_t plan_asset(Plan *plan, const Image *image);

/* Host memory that lasts until the next plan_begin; NULL when the plan has failed. */
void *plan_scratch(Plan *plan, size_t bytes);

void plan_add_pass(Plan *plan, PassId id, Variant variant, int32_t width, int32_t height,
                   const void *arguments, size_t bytes);

/* plan_NAME_pass(plan, variant, width, height, arguments), for each pass. */
#define PLAN_PASS(name, Arguments)                                                                 \
    _Static_assert(sizeof(Arguments) <= PASS_ARGUMENT_BYTES, #Arguments " is too large");          \
    static inline void plan_##name##_pass(Plan *plan, Variant variant, int32_t width,              \
                                          int32_t height, Arguments arguments) {                   \
        plan_add_pass(plan, PASS_##name, variant, width, height, &arguments, sizeof arguments);    \
    }
ALL_PASSES(PLAN_PASS)
SHORTCUTS(PLAN_PASS)
#undef PLAN_PASS

/* Says that the last pass may run its row y as soon as the pass before it has run row y + lag (at
   least 1), so that the CPU can take a run of stencil steps down the tile together, in cache. It
   does nothing if the pass might write over a plane that was released during that run. */
void plan_overlap(Plan *plan, int32_t lag);

void plan_result(Plan *plan, Result result);
void plan_stored_result(Plan *plan, Result result, StorePlace place);

/* Fills a plane for the passes that are planned from now on. */
void plan_fetch(Plan *plan, Fetch fetch);

#endif
