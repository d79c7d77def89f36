#include "ref/steps/steps.h"

#include "ref/land/height.h"
#include "ref/steps/continents.h"
#include "ref/steps/lines.h"
#include "ref/steps/terms.h"
#include "ref/water/mark.h"

static const RefDual zero = {0, 0, 0}, one = {1, 0, 0};

void ref_swept_coats(const RefSweep *site, size_t first, size_t end, RefCoats *coats) {
    coats->count = 0;
    for (size_t index = first; index < end; index++) {
        const Step *step = &site->settings->steps[index];
        if (step->type != STEP_MATERIAL) continue;
        coats->items[coats->count++] =
            (RefCoat){site->fields[index].value, &step->finish, step->material};
    }
}

/* A material counts by what the materials so far have left of it. */
static RefDual named_field(const RefSweep *site, size_t index) {
    const Step *step = &site->settings->steps[index];
    if (step->type != STEP_MATERIAL) return site->fields[index];
    RefCoats coats;
    ref_swept_coats(site, index, site->step, &coats);
    return (RefDual){ref_coat_share(&coats, step->material).weight, 0, 0};
}

static RefDual formula(const RefSweep *site, const Formula *program) {
    RefDual stack[MAX_FORMULA_TERMS];
    stack[0] = zero;
    RefDual *top = stack;
    for (int32_t index = 0; index < program->count; index++) {
        Term term = program->terms[index];
        int count = operand_count(term.kind);
        top -= count;
        switch (term.kind) {
        case TERM_NUMBER: *top = (RefDual){term.number, 0, 0}; break;
        case TERM_STEP: *top = named_field(site, (size_t)program->steps[index]); break;
        case TERM_HEIGHT: *top = site->ground; break;
        case TERM_MEASURE: *top = (RefDual){site->measures[term.name], 0, 0}; break;
        default:
            *top =
                ref_term(term.kind, top[0], count > 1 ? top[1] : zero, count > 2 ? top[2] : zero);
        }
        top++;
    }
    return program->count == 1 ? ref_tame(stack[0]) : stack[0];
}

RefDual ref_where(const RefSweep *site, const Formula *where) {
    return where->count > 0 ? ref_term(TERM_CLAMP, formula(site, where), zero, one) : one;
}

static RefDual own_land(const RefSweep *site, const Step *step) {
    return ref_height(&site->settings->world, &step->land, site->point);
}

static RefDual outline(const RefSweep *site, const Step *step) {
    return ref_outline(&site->settings->world, &step->outline, site->point);
}

static RefDual weight_within_outline(const RefSweep *site, const Step *step, RefDual value) {
    value = ref_term(TERM_CLAMP, value, zero, one);
    return has_outline(&step->outline) ? ref_term(TERM_MULTIPLY, value, outline(site, step), zero)
                                       : value;
}

static RefDual field(const RefSweep *site, const Step *step) {
    switch (step->type) {
    case STEP_IMAGE:
    case STEP_NOISE: return weight_within_outline(site, step, own_land(site, step));
    case STEP_MATERIAL: return ref_where(site, &step->formula);
    case STEP_CONTINENTS: return ref_continents(&site->settings->world, step, site->point);
    case STEP_FORMULA: return formula(site, &step->formula);
    case STEP_COAST:
    case STEP_SCATTER:
    case STEP_LAND:
        return weight_within_outline(site, step,
                                     step->formula.count > 0 ? formula(site, &step->formula) : one);
    default: return outline(site, step);
    }
}

static RefDual blended_land(const RefSweep *site, const Step *step) {
    switch (step->blend) {
    case BLEND_ADD: return ref_term(TERM_ADD, own_land(site, step), site->ground, zero);
    case BLEND_MAX: return ref_term(TERM_MAX, own_land(site, step), site->ground, zero);
    case BLEND_MIN: return ref_term(TERM_MIN, own_land(site, step), site->ground, zero);
    default: return own_land(site, step);
    }
}

static RefDual number(double value) {
    return (RefDual){(float)value, 0, 0};
}

static RefDual product(RefDual a, RefDual b, double c) {
    return ref_term(TERM_MULTIPLY, ref_term(TERM_MULTIPLY, a, b, zero), number(c), zero);
}

static RefDual coast(const RefSweep *site, const Step *step) {
    double beach = step->coast.beach, cliffs = step->coast.cliffs;
    RefDual above =
        ref_term(TERM_SUBTRACT, site->ground, number(site->settings->world.sea_level), zero);
    RefDual near = ref_term(TERM_BELOW, ref_magnitude(above), number(beach), number(beach));
    RefDual climbed =
        ref_term(TERM_ABOVE, above, number(CLIFF_FOOT * cliffs), number(CLIFF_FOOT * cliffs));
    RefDual lasting =
        ref_term(TERM_BELOW, above, number(CLIFF_FADE * cliffs), number(CLIFF_FADE * cliffs));
    RefDual share = cliffs == 0 ? zero
                    : beach == 0
                        ? one
                        : ref_term(TERM_ABOVE, own_land(site, step), zero, number(COAST_BLEND));
    RefDual change = ref_term(TERM_MIX, product(near, above, beach > 0 ? -BEACH_FLATTENING : 0),
                              product(climbed, lasting, cliffs), share);
    if (is_drained(site->settings)) change = ref_pressed(change, site->valley, zero);
    return ref_term(TERM_ADD, change, site->ground, zero);
}

static RefDual firm_pads(const RefSweep *site) {
    RefDual weight = zero;
    for (size_t index = 0; index < site->settings->step_count; index++) {
        if (site->settings->steps[index].firm)
            weight = ref_term(TERM_MAX, weight, site->fields[index], zero);
    }
    return weight;
}

static RefDual acted(const RefSweep *site, const Step *step, RefDual weight) {
    if (step->type == STEP_ROAD)
        return ref_road(&site->settings->world, &step->bed, site->point, site->ground,
                        firm_pads(site));
    if (weight.value == 0 || step->blend == BLEND_KEEP) return site->ground;
    if (step->type == STEP_COAST)
        return ref_term(TERM_MIX, site->ground, coast(site, step), weight);
    RefDual target =
        step->type == STEP_PAD ? (RefDual){(float)step->level, 0, 0} : blended_land(site, step);
    return ref_term(TERM_MIX, site->ground, target, weight);
}

void ref_run_stage(RefSweep *site, int32_t stage) {
    for (size_t index = 0; index < site->settings->step_count; index++) {
        const Step *step = &site->settings->steps[index];
        site->step = index;
        if (step->ready == stage) site->fields[index] = field(site, step);
        if (step->stage == stage && step_acts(site->settings, index))
            site->ground = acted(site, step, site->fields[index]);
    }
}

void ref_uneroded(const Settings *settings, rw_point point, RefSweep *site) {
    site->settings = settings;
    site->point = point;
    site->ground = ref_height(&settings->world, &settings->land, point);
    ref_run_stage(site, STAGE_BEFORE);
}

void ref_build(RefSweep *site, RefDual eroded, RefDual valley) {
    site->valley = valley;
    site->ground = eroded;
    ref_run_stage(site, STAGE_AFTER);
    ref_run_stage(site, STAGE_ROADS);
}

void ref_cover(RefSweep *site, const RefGround *ground) {
    site->ground = ground->height;
    site->measures[MEASURE_SLOPE] = ground->slope;
    site->measures[MEASURE_NORTHNESS] = ground->northness;
    site->measures[MEASURE_CURVATURE] = ground->curvature;
    site->measures[MEASURE_FLOW] = ground->flow;
    site->measures[MEASURE_WEAR] = ground->wear;
    site->measures[MEASURE_DEPOSIT] = ground->deposit;
    site->measures[MEASURE_WATER] = ref_water(&site->settings->world, ground);
    site->measures[MEASURE_SHORE] = ground->shore;
    ref_run_stage(site, STAGE_COVER);
}
