#include "gpu/waves.h"

#include <string.h>

enum { MAX_READS = 6, MAX_WRITES = 2, MAX_WAVE = 16 };

/* Where a pass's planes stand in its arguments, in bytes counted from 1. */
typedef struct PlaneUse {
    uint8_t writes[MAX_WRITES], reads[MAX_READS];
} PlaneUse;

#define AT(Arguments, plane) (offsetof(Arguments##Pass, plane) + 1)
#define RESULT(Arguments, ...)                                                                     \
    {                                                                                              \
        {AT(Arguments, result)}, {                                                                 \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* A pass that is not listed runs alone. That is right for one that finds planes in a table, and
   costs nothing for a step of erosion, which reads the step before. test_vulkan_waves runs every
   wave backwards, to find a plane that is missing here. */
// clang-format off
static const PlaneUse plane_uses[PASS_COUNT] = {
    [PASS_noise] = RESULT(Noise, AT(Noise, warp)),
    [PASS_warp] = {{AT(Warp, result), AT(Warp, trace)}, {AT(Warp, warp), AT(Warp, base)}},
    [PASS_bump] = RESULT(Bump, 0),
    [PASS_unturn] = RESULT(Unturn, AT(Unturn, warp)),
    [PASS_midpoint] = RESULT(Subdivide, AT(Subdivide, warp)),
    [PASS_diamond_square] = RESULT(Subdivide, AT(Subdivide, warp)),
    [PASS_raster] = RESULT(Raster, AT(Raster, warp)),
    [PASS_shape] = RESULT(Shape, AT(Shape, warp), AT(Shape, fractal), AT(Shape, elevation),
                          AT(Shape, mask), AT(Shape, coast)),
    [PASS_import] = RESULT(Import, 0),
    [PASS_volcano] = RESULT(Volcano, AT(Volcano, stamp.warp)),
    [PASS_crater] = RESULT(Crater, AT(Crater, stamp.warp)),
    [PASS_craters] = RESULT(Craters, AT(Craters, warp)),
    [PASS_dunes] = RESULT(Dunes, AT(Dunes, warp)),
    [PASS_continents] = RESULT(Continents, AT(Continents, noise)),
    [PASS_operate] = RESULT(Operate, AT(Operate, a.plane), AT(Operate, b.plane), AT(Operate, c.plane)),
    [PASS_outline] = RESULT(Outline, AT(Outline, warp)),
    [PASS_depth] = RESULT(Depth, AT(Depth, heights), AT(Depth, traces)),
    [PASS_spread] = RESULT(Spread, AT(Spread, heights)),
    [PASS_lie] = RESULT(Lie, AT(Lie, source)),
    [PASS_gap] = RESULT(Gap, AT(Gap, source)),
    [PASS_shore] = RESULT(Shore, AT(Shore, gaps), AT(Shore, water)),
    [PASS_copy] = RESULT(Copy, AT(Copy, source)),
    [PASS_levels] = RESULT(Levels, AT(Levels, source)),
    [PASS_detj] = RESULT(Detj, AT(Detj, warp)),
    [PASS_relief] = RESULT(Relief, AT(Relief, surface.heights)),
    [PASS_openness] = RESULT(Openness, AT(Openness, heights)),
    [PASS_arrows] = RESULT(Arrows, AT(Arrows, gray), AT(Arrows, warp)),
    [PASS_color] = RESULT(Color, AT(Color, heights)),
    [PASS_plain] = RESULT(Plain, AT(Plain, surface.heights)),
};
// clang-format on

/* The words that a pass may touch: all of each reservation that one of its planes lies in. */
typedef struct Touched {
    Reservation writes[MAX_WRITES], reads[MAX_READS];
} Touched;

/* A plane that the pass does not use is zeroed, and gives no words. */
static Reservation words_of(const Plan *plan, size_t pass, uint8_t place) {
    Plane plane = {0};
    if (place > 0)
        memcpy(&plane, (const char *)plan->passes[pass].arguments + place - 1, sizeof plane);
    if (plane.stride == 0 && plane.depth == 0) return (Reservation){0};
    for (size_t i = plan->reservation_count; i-- > 0;) {
        Reservation taken = plan->reservations[i];
        size_t word = (size_t)plane.offset;
        if (taken.before <= pass && word >= taken.first && word < taken.end) return taken;
    }
    return (Reservation){.end = SIZE_MAX};
}

static Touched touched_by(const Plan *plan, size_t pass) {
    const PlaneUse *use = &plane_uses[plan->passes[pass].id];
    Touched touched;
    for (int i = 0; i < MAX_WRITES; i++) touched.writes[i] = words_of(plan, pass, use->writes[i]);
    for (int i = 0; i < MAX_READS; i++) touched.reads[i] = words_of(plan, pass, use->reads[i]);
    return touched;
}

static bool overlap(Reservation a, Reservation b) {
    return a.first < b.end && b.first < a.end;
}

static bool disturbs(const Touched *writer, const Touched *other) {
    bool found = false;
    for (int w = 0; w < MAX_WRITES; w++) {
        for (int i = 0; i < MAX_WRITES; i++) found |= overlap(writer->writes[w], other->writes[i]);
        for (int i = 0; i < MAX_READS; i++) found |= overlap(writer->writes[w], other->reads[i]);
    }
    return found;
}

size_t wave_end(const Plan *plan, size_t first) {
    Touched wave[MAX_WAVE];
    size_t count = 0;
    for (; count < MAX_WAVE && first + count < plan->pass_count; count++) {
        if (plane_uses[plan->passes[first + count].id].writes[0] == 0) break;
        wave[count] = touched_by(plan, first + count);
        for (size_t i = 0; i < count; i++) {
            if (disturbs(&wave[count], &wave[i]) || disturbs(&wave[i], &wave[count]))
                return first + count;
        }
    }
    return first + (count > 0 ? count : 1);
}
