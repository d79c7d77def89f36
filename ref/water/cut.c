/* One round of cutting. What the streams carry is summed from the springs down, and then each bed
   follows from the one below it, from the outlets up (Braun and Willett, 2013). */
#include "ref/water/solve.h"

#include "ref/exact.h"
#include "water/cut.h"

void ref_gather(Catchment *land) {
    for (int32_t k = 0; k < land->count; k++) {
        Plot *plot = &land->plots[land->order[k]];
        plot->area = NO_RAIN;
        plot->wear = 0;
        plot->cap = INFINITY;
        if (rock_at(land, land->order[k])->power > 0) {
            plot->area = 1;
            plot->wear = ref_max(plot->source - plot->height, 0);
            plot->cap = plot->source;
        }
        plot->area += plot->forked;
        const Course *course = course_at(land, land->order[k]);
        if (!course) continue;
        plot->area += course->spring ? 2 * land->rates->stream_area : 0;
        plot->cap = ref_min(plot->cap, course->level);
    }
    for (int32_t k = land->count; k-- > 0;) {
        Plot above = land->plots[land->order[k]];
        if (above.toward == NO_WAY) continue;
        Plot *below = plot_beside(land, land->order[k], above.toward);
        below->area += above.area;
        below->wear += above.wear;
        below->cap = ref_min(below->cap, above.cap - land->rates->least_slope);
    }
}

/* Solves bed = source - power * (bed - graded) / distance, and lets what is too steep slump. */
static float stream_bed(const WaterRates *rates, Bedrock rock, Plot plot, float below) {
    float distance = step_length(plot.toward), size = sqrtf(plot.area);
    float hardness = rates->variety * drawn(plot.hash, DRAW_HARDNESS);
    float layers = plot.height * rock.inverse_terrace - 0.06f;
    float cap = rock.caprock * ref_limit(8 * (layers - floorf(layers) - 0.5f), 0, 1);
    float power = rock.power * (ref_min(size, rates->largest_root) - rates->threshold);
    power = power * (1 - 0.7f * hardness) * (1 - cap);
    float graded = below + rock.head_slope * (distance / size);
    float bed = plot.source + power / (distance + power) * (graded - plot.source);
    float highest = below + distance * rock.talus * (1 + 0.25f * hardness) * (1 + 5 * cap);
    return bed > highest ? bed - rock.slump * (bed - highest) : bed;
}

/* Erodible land sags toward its receiver's cut, and beside a river toward its flood plain. */
static float valley_bed(const WaterRates *rates, Bedrock rock, Plot plot, Plot next) {
    float bed = stream_bed(rates, rock, plot, next.bed);
    if (rock.power == 0) return bed;
    float lessening = VALLEY_SIDE * rock.head_slope * step_length(plot.toward);
    lessening = lessening * (1 + 4 * rock.power) * (1 + 5 * rock.caprock);
    float cut = next.source - next.bed - lessening;
    bed = ref_min(bed, plot.source - cut);
    if (next.area < rates->stream_area || 4 * plot.area >= next.area || bed <= next.bed) return bed;
    float plain = ref_min(PLAIN_WIDTHS * rates->flooding * river_width(rates, next.area), 1);
    return bed - (bed - next.bed) * (plain * (1 - rock.caprock) / (1 + rock.power * rock.power));
}

static float bed_of(const Catchment *land, int32_t cell) {
    const WaterRates *rates = land->rates;
    Plot plot = land->plots[cell], next = *plot_beside(land, cell, plot.toward);
    if (plot.kind == PLOT_DELTA) return plot.source;
    if (plot.toward == NO_WAY && plot.kind != PLOT_EDGE) return plot.height;
    if (plot.toward == NO_WAY) return ref_max(ref_min(plot.cap, plot.source), rates->sea);
    if (plot.kind == PLOT_LAKE || is_inlet(land, cell)) return next.bed;
    /* No higher than drains all that lies upstream, and no flatter than carries off its wear. */
    float grade = rates->aggrading * plot.wear / (plot.area * sqrtf(plot.area));
    grade = ref_max(ref_min(grade, STEEPEST_FAN * (float)rates->cell), rates->least_slope);
    return ref_max(ref_min(valley_bed(rates, *rock_at(land, cell), plot, next), plot.cap),
                   next.bed + grade * step_length(plot.toward));
}

void ref_cut(Catchment *land, float share) {
    for (int32_t k = 0; k < land->count; k++) {
        Plot *plot = &land->plots[land->order[k]];
        plot->bed = bed_of(land, land->order[k]);
        const Course *course = course_at(land, land->order[k]);
        if (course && course->level != NO_LEVEL)
            plot->bed =
                ref_max(course->level, plot_beside(land, land->order[k], plot->toward)->bed);
        plot->height += share * (plot->bed - plot->height);
    }
}
