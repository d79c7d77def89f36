#include "recipe/steps/water/drawn.h"

#include "base/error.h"
#include "model/water/rates.h"

/* Sides of the frame that a step may reach beyond it. */
#define OVERHANG 1.0

/* It has no effect of its own on the ground, which erosion shapes to it. */
void resolve_drawn_water(Step *step, const Section *section, const Settings *settings) {
    resolve_outline(step, section, &settings->world);
    step->stage = STAGE_BEFORE;
    step->pinned = !is_auto(section, "level");
}

Interval bound_drawn_water(const Step *step, const World *world, Interval under) {
    (void)world;
    return step->pinned ? interval_including(under, step->level) : under;
}

rw_status check_drawn_water(const Step *step, const Settings *settings, rw_error *error) {
    if (!is_drawn_water(step)) return RW_OK;
    if (!has_running_water(settings)) {
        return fail(error, RW_INVALID,
                    "drawn water needs streams to drain the land; set erosion, erosion-stream and "
                    "height above 0");
    }
    if (frame_cells(settings) > MOST_FRAME_CELLS) {
        return fail(error, RW_INVALID,
                    "drawn water needs drainage = frame, which cannot solve a frame this large; "
                    "raise erosion-scale");
    }
    if (!settings->erosion.drained || settings->water.drainage != DRAINAGE_FRAME)
        return fail(error, RW_INVALID, "drawn water needs drainage = frame, or auto");
    const double *frame = settings->world.frame;
    Box within = {{frame[0], frame[1]}, {frame[0] + frame[2], frame[1] + frame[3]}};
    Box own = box_grown(step->outline.line.box, step->outline.radius + step->outline.roughen);
    Box near = box_grown(within, OVERHANG * fmax(frame[2], frame[3])), all = box_union(near, own);
    bool fits = box_side(all, 0) == box_side(near, 0) && box_side(all, 1) == box_side(near, 1);
    if (fits && boxes_meet(own, within)) return RW_OK;
    return fail(error, RW_INVALID,
                "it lies outside the frame, where nothing drains; set a frame around it");
}
