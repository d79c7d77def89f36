#include "plan/look/picture.h"

#include "model/look/ramp.h"
#include "model/look/scenery.h"
#include "plan/land/warp.h"

/* Longer ramps are searched by halves. */
enum { MAX_SCANNED_SPANS = 24 };

_Static_assert((int)SKY_REACH <= MAX_SHADE_HALO, "occlusion reads past the halo");
_Static_assert(SKY_STEPS == RAY_TAPS, "the kernel reads every tap of a ray");

void plan_put_offset(const Canvas *canvas, int32_t index, int32_t dx, int32_t dy) {
    plan_put_word(canvas->plan, index, (uint32_t)(dy * canvas->surface.heights.stride + dx));
}

void plan_put_tap(const Canvas *canvas, int32_t index, Tap tap) {
    plan_put_offset(canvas, index + TAP_OFFSET, tap.dx, tap.dy);
    plan_put_float(canvas->plan, index + TAP_RATE, tap.rate);
}

Plane plan_openness(const Canvas *canvas, int product) {
    float most = product == AS_PICTURE ? MOST_OPENNESS : 1;
    Plan *plan = canvas->plan;
    Tap taps[SKY_RAYS][SKY_STEPS];
    look_sky_taps(plan->world, canvas->look, taps);
    OpennessPass pass = {canvas->surface.heights,
                         plan_table(plan, (size_t)SKY_RAYS * SKY_STEPS * TAP_WORDS),
                         1.0f / SKY_RAYS, most, canvas_plane(canvas, 1)};
    for (int32_t index = 0; index < SKY_RAYS * SKY_STEPS; index++) {
        plan_put_tap(canvas, pass.taps + index * TAP_WORDS,
                     taps[index / SKY_STEPS][index % SKY_STEPS]);
    }
    plan_openness_pass(plan, (Variant){.count = SKY_RAYS, .product = product}, canvas->width,
                       canvas->height, pass);
    return pass.result;
}

/* The arrows that reach a run of samples along one axis. */
typedef struct ArrowAxis {
    LineTables nodes;
    int32_t count;
    const double *positions;
} ArrowAxis;

static ArrowAxis plan_arrow_axis(Plan *plan, int axis, int64_t start, int32_t samples) {
    int64_t first = look_arrow_node(plan->world, axis, start);
    int32_t count = (int32_t)(look_arrow_node(plan->world, axis, start + samples - 1) - first) + 2;
    double *positions = plan_scratch(plan, (size_t)count * sizeof *positions);
    for (int32_t i = 0; positions && i < count; i++) {
        positions[i] =
            sample_position(plan->world, axis, look_arrow_sample(plan->world, axis, first + i));
    }
    LineTables nodes = {plan_table(plan, 3 * (size_t)samples + MAX_LANES), samples};
    for (int32_t i = 0; i < samples; i++) {
        int64_t node = look_arrow_node(plan->world, axis, start + i);
        plan_put_word(plan, nodes.table + i, (uint32_t)(node - first));
        for (int32_t side = 0; side < 2; side++) {
            int64_t offset = start + i - look_arrow_sample(plan->world, axis, node + side);
            plan_put_float(plan, nodes.table + (side + 1) * samples + i, (float)offset);
        }
    }
    return (ArrowAxis){nodes, count, positions};
}

Plane plan_arrows(const Canvas *canvas, Plane gray) {
    Plan *plan = canvas->plan;
    ArrowAxis columns = plan_arrow_axis(plan, 0, canvas->input->tile.x, canvas->width);
    ArrowAxis rows = plan_arrow_axis(plan, 1, canvas->input->tile.y, canvas->height);
    if (plan->status != RW_OK) return (Plane){0};
    Grid grid = {columns.count, rows.count, columns.positions, rows.positions, .scattered = false};
    ArrowsPass pass = {
        .gray = gray,
        .warp =
            plan_warp_plane(plan, canvas->land, grid, plan_warp(plan, canvas->land, grid, false)),
        .columns = columns.nodes,
        .rows = rows.nodes,
        .gain = look_arrow_gain(canvas->land),
        .longest = ARROW_LENGTH,
        .result = canvas_plane(canvas, 1),
    };
    plan_arrows_pass(plan, (Variant){0}, canvas->width, canvas->height, pass);
    return pass.result;
}

Ramp plan_ramp(Plan *plan, const Look *look) {
    size_t count = ramp_stop_count(look);
    RampStop *stops = plan_scratch(plan, count * sizeof *stops);
    if (!stops) return (Ramp){0};
    ramp_stops(plan->world, look, stops);
    Ramp ramp = {plan_table(plan, (count + 1) * SPAN_WORDS), (int)count + 1, 0};
    for (int32_t index = 0; index < ramp.count; index++) {
        RampSpan span = ramp_span(stops, count, (size_t)index);
        int32_t words = ramp.table + index * SPAN_WORDS;
        plan_put_float(plan, words + SPAN_START, span.start);
        plan_put_float(plan, words + SPAN_RATE, span.rate);
        plan_put_word(plan, words + SPAN_FROM, span.from);
        plan_put_word(plan, words + SPAN_TO, span.to);
    }
    if (ramp.count <= MAX_SCANNED_SPANS) return ramp;
    ramp.leap = 1;
    while (2 * ramp.leap < ramp.count) ramp.leap *= 2;
    return ramp;
}

Plane plan_color(const Canvas *canvas) {
    ColorPass pass = {canvas->surface.heights, plan_ramp(canvas->plan, canvas->look),
                      canvas_plane(canvas, 1)};
    plan_color_pass(canvas->plan, (Variant){0}, canvas->width, canvas->height, pass);
    return pass.result;
}
