#include "api/survey_works.h"

#include "api/batches.h"
#include "base/error.h"
#include "base/number.h"

#include <stdlib.h>

/* Roads feel erosion down to this level, and smooth the rest away. It is the same for all, so that
   a road does not move when another is added. */
enum { FINEST_LEVEL = 4 };

/* A road keeps a pad's level so many stations beyond it, or its bed would cut the pad's edge. */
enum { APPROACH = 2 };

static bool holds(const World *world, Box box, rw_point point) {
    rw_point wrapped = {wrap_position(world, 0, point.x), wrap_position(world, 1, point.y)};
    return boxes_meet(box, box_including(NOWHERE, wrapped));
}

static bool is_unlevelled(const Step *step) {
    return step->type == STEP_PAD && step->needs_survey;
}

/* The end of the steps from `first` on in which no such pad stands on another of them. */
static size_t end_of_batch(const Settings *settings, size_t first) {
    const Step *steps = settings->steps;
    size_t end = first + 1;
    for (; end < settings->step_count; end++) {
        for (size_t other = first; is_unlevelled(&steps[end]) && other < end; other++) {
            if (steps[other].stage == STAGE_AFTER &&
                holds(&settings->world, steps[other].effect, outline_center(&steps[end].outline)))
                return end;
        }
    }
    return end;
}

/* Pads that lie apart are measured together, so that they share the cost of erosion. */
rw_status survey_pads(rw_context *context, const Settings *settings, Step *steps, rw_error *error) {
    Settings ground = ground_to_survey(settings, 0);
    rw_status status = RW_OK;
    for (size_t first = 0, end; status == RW_OK && first < settings->step_count; first = end) {
        end = is_unlevelled(&steps[first]) ? end_of_batch(settings, first) : first + 1;
        rw_point points[RW_MAX_STEPS];
        rw_sample samples[RW_MAX_STEPS];
        size_t count = 0;
        for (size_t index = first; index < end; index++) {
            if (is_unlevelled(&steps[index]))
                points[count++] = outline_center(&steps[index].outline);
        }
        ground.built = first;
        if (count > 0) status = query_points(context, &ground, points, count, samples, error);
        for (size_t index = end; status == RW_OK && count > 0 && index-- > first;) {
            if (is_unlevelled(&steps[index])) steps[index].level = samples[--count].height;
        }
    }
    return status;
}

static void pin_to_pad(const World *world, const Step *pad, const Polyline *line,
                       Station *stations) {
    for (int32_t i = 0; i < line->count; i++) {
        if (stations[i].ground != (float)pad->level || !holds(world, pad->effect, line->points[i]))
            continue;
        for (int32_t near = i < APPROACH ? 0 : i - APPROACH;
             near <= i + APPROACH && near < line->count; near++) {
            stations[near].level = stations[i].ground;
            stations[near].pinned = true;
        }
    }
}

static rw_status fail_between(const Section *sections, size_t road, const Station *at,
                              rw_error *error) {
    return fail(error, RW_INVALID,
                "[%s] must climb %s m more than its grade allows, from the pad [%s] to the pad "
                "[%s]; make it longer or steeper, or set their levels closer",
                sections[road].name, number_text(ceil(at->least.level - at->most.level)).text,
                sections[at->most.step].name, sections[at->least.step].name);
}

/* Returns a station at which pads ask more than the grade allows, or else NULL. */
static const Station *level_road(const Settings *settings, Step *road, const float *grounds,
                                 Station *stations, float *levels) {
    Bed *bed = &road->bed;
    bed_begin(bed, grounds, stations);
    for (size_t index = 0; index < settings->step_count; index++) {
        const Step *other = &settings->steps[index];
        if (!boxes_meet(other->effect, box_grown(road->support, road->outline.width))) continue;
        if (other->type == STEP_ROAD && other < road) bed_join(bed, &other->bed, stations);
        if (other->type == STEP_PAD) pin_to_pad(&settings->world, other, &bed->line, stations);
        if (other->firm) {
            bed_meet_pad(&settings->world, bed, &other->outline,
                         (PadLimit){(float)other->level, index}, stations);
        }
    }
    const Station *conflict = bed_spread_pads(bed, stations);
    if (conflict) return conflict;
    bed_level(&settings->world, bed, stations, levels);
    road->effect = polyline_support(&settings->world, &bed->line);
    return NULL;
}

void place_stations(const Settings *settings, Step *steps, rw_point *points) {
    for (Step *step = steps; step < steps + settings->step_count; step++) {
        if (step->type != STEP_ROAD) continue;
        int32_t count = bed_stations(&step->outline.line, step->outline.width, points);
        step->bed.line = (Polyline){points, .count = count};
        points += count;
    }
}

rw_status survey_stations(rw_context *context, const Settings *settings, const rw_point *points,
                          size_t count, float *grounds, rw_error *error) {
    if (count == 0) return RW_OK;
    Settings ground = ground_to_survey(settings, ldexp(settings->erosion.scale, -FINEST_LEVEL));
    rw_sample *samples = malloc(count * sizeof *samples);
    if (!samples) return fail_no_memory(error);
    rw_status status = query_points(context, &ground, points, count, samples, error);
    for (size_t i = 0; status == RW_OK && i < count; i++) grounds[i] = samples[i].height;
    free(samples);
    return status;
}

rw_status level_roads(const Section *sections, const Settings *settings, Step *steps,
                      const float *grounds, float *levels, rw_error *error) {
    for (Step *step = steps; step < steps + settings->step_count; step++) {
        if (step->type != STEP_ROAD) continue;
        Station *stations = malloc((size_t)step->bed.line.count * sizeof *stations);
        if (!stations) return fail_no_memory(error);
        const Station *conflict = level_road(settings, step, grounds, stations, levels);
        rw_status status =
            conflict ? fail_between(sections, (size_t)(step - steps), conflict, error) : RW_OK;
        free(stations);
        if (status != RW_OK) return status;
        grounds += step->bed.line.count;
        levels += step->bed.line.count;
    }
    return RW_OK;
}
