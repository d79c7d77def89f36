/* The tile that layers are being planned for. */
#ifndef PLAN_LOOK_CANVAS_H
#define PLAN_LOOK_CANVAS_H

#include "model/look/light.h"
#include "plan/ground.h"
#include "plan/steps/coats.h"

/* No layer reads a height more samples away than this. */
enum { MAX_SHADE_HALO = 16 };

/* Planes with what was needed, their cell (0, 0) at the tile's first sample. There are no traces
   without erosion, and the warp has no halo. */
typedef struct ShadeInput {
    rw_region tile;
    Ground ground;
    Plane warp;
    Sweep steps; /* whose grid has the halo */
    int32_t halo;
    Plane openness, habitat;
    Coats coats;
} ShadeInput;

/* Moves the planes to a part of the tile. The steps stay those of the whole. */
static inline void shade_input_narrow(ShadeInput *input, GridWindow window) {
    input->tile = (rw_region){input->tile.x + window.x, input->tile.y + window.y,
                              (uint32_t)window.width, (uint32_t)window.height};
    input->warp = plane_at(input->warp, window.x, window.y);
    input->ground.height = plane_at(input->ground.height, window.x, window.y);
    input->ground.traces = plane_at(input->ground.traces, window.x, window.y);
    input->openness = plane_at(input->openness, window.x, window.y);
    input->habitat = plane_at(input->habitat, window.x, window.y);
    for (Coat *coat = input->coats.items; coat < input->coats.items + input->coats.count; coat++)
        coat->cover.plane = plane_at(coat->cover.plane, window.x, window.y);
}

typedef struct Canvas {
    Plan *plan;
    const Land *land; /* whose warp the arrows show */
    const Look *look;
    const ShadeInput *input;
    int32_t width, height;
    Surface surface;
} Canvas;

static inline Canvas canvas_over(Plan *plan, const Land *land, const Look *look,
                                 const ShadeInput *input) {
    return (Canvas){plan,
                    land,
                    look,
                    input,
                    (int32_t)input->tile.width,
                    (int32_t)input->tile.height,
                    {input->ground.height, look_rate(2 * plan->world->spacing)}};
}

static inline Plane canvas_plane(const Canvas *canvas, int32_t channels) {
    return plan_plane(canvas->plan, canvas->width, canvas->height, channels);
}

static inline Direction direction_of(const float vector[3]) {
    return (Direction){vector[0], vector[1], vector[2]};
}

#endif
