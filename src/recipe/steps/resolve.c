#include "recipe/steps/resolve.h"

#include "base/hash.h"
#include "recipe/fields.h"
#include "recipe/resolve.h"
#include "recipe/steps/covers.h"
#include "recipe/steps/kinds.h"
#include "recipe/values/formula.h"

#include <string.h>

Settings step_view(const Settings *settings, const Step *step) {
    Settings view = {
        .world = settings->world, .land = step->land, .erosion = step->erosion, .look = step->look};
    view.erosion.runs = step->erosion.strength > 0 && step->stage == STAGE_BEFORE;
    return view;
}

/* Erosion and colors start as the base's, and the rest as the table's defaults. */
static void place_keys(Step *step, const Section *section, const Settings *settings,
                       const Land *plain) {
    Settings view = *settings;
    view.land = step->outline.rough = *plain;
    for (size_t index = 0; index < section->count; index++) {
        const Entry *entry = &section->entries[index];
        if (!entry->parameter->of_step) place_value(&view, entry->parameter, &entry->value);
    }
    step->land = view.land;
    step->erosion = view.erosion;
    step->look = view.look;
    const KeyGroup *own = &section->kind->keys;
    for (const Parameter *parameter = own->rows; parameter < own->rows + own->count; parameter++) {
        Value value = section_value(section, parameter);
        place_value(step, parameter, &value);
    }
    uint64_t salt = hash_bytes(&step->seed, sizeof step->seed, step->name);
    step->land.seed ^= (uint32_t)salt;
    step->outline.rough.seed ^= (uint32_t)(salt >> 32);
}

const Entry *formula_entry(const Section *section) {
    for (size_t index = 0; index < section->count; index++) {
        const Entry *entry = &section->entries[index];
        if (entry->parameter->read == read_formula && entry->value.parsed) return entry;
    }
    return NULL;
}

static int16_t step_named(const Settings *settings, uint64_t name) {
    int16_t index = (int16_t)((int)settings->step_count - 1);
    while (index >= 0 && settings->steps[index].name != name) index--;
    return index;
}

/* Outside the result the term is 0, given where its operands are. */
static Box term_support(const Term *term, const Box *operands) {
    switch (term->kind) {
    case TERM_NUMBER: return term->number == 0 ? NOWHERE : EVERYWHERE;
    case TERM_ABS: return operands[0];
    case TERM_MULTIPLY: return box_intersection(operands[0], operands[1]);
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MIN:
    case TERM_MAX:
    case TERM_MIX: return box_union(operands[0], operands[1]);
    case TERM_CLAMP:
        /* An upper limit below 0 would show everywhere. */
        return term[-1].kind == TERM_NUMBER && term[-1].number >= 0
                   ? box_union(operands[0], operands[1])
                   : EVERYWHERE;
    default: return EVERYWHERE;
    }
}

int32_t field_stage(const Settings *settings, size_t read, size_t reader) {
    const Step *steps = settings->steps;
    int32_t stage = steps[read].ready;
    for (size_t over = read; steps[read].type == STEP_MATERIAL && over < reader; over++) {
        if (steps[over].type == STEP_MATERIAL && steps[over].ready > stage)
            stage = steps[over].ready;
    }
    return stage;
}

static void wait_for(Step *step, int32_t stage) {
    if (stage > step->ready) step->ready = stage;
}

static void link_formula(Step *step, const Parsed *parsed, const Settings *settings) {
    Formula *formula = &step->formula;
    formula->terms = (const Term *)parsed->items;
    formula->count = parsed->count;
    Box supports[MAX_FORMULA_TERMS] = {{{0}, {0}}}, *top = supports;
    for (int32_t index = 0; index < formula->count; index++, top++) {
        const Term *term = &formula->terms[index];
        top -= operand_count(term->kind);
        *top = term_support(term, top);
        if (term->kind == TERM_HEIGHT)
            wait_for(step, step->stage < STAGE_COVER ? step->stage : STAGE_COVER);
        if (term->kind == TERM_MEASURE) {
            formula->measures |= MEASURE_BIT(term->name);
            wait_for(step, measure_stage((Measure)term->name));
        }
        formula->steps[index] =
            (int16_t)(term->kind == TERM_STEP ? step_named(settings, term->name) : -1);
        if (formula->steps[index] < 0) continue;
        const Step *read = &settings->steps[formula->steps[index]];
        *top = read->support;
        wait_for(step, field_stage(settings, (size_t)formula->steps[index], settings->step_count));
    }
    step->support = supports[0];
    step->work += formula->count / 4.0;
}

static void resolve_muted(Step *step, const Section *section, const Settings *settings,
                          const Land *plain) {
    static const Term zero = {.kind = TERM_NUMBER};
    const Section empty = {.kind = find_kind("formula", NULL)};
    *step = (Step){empty.kind->type,  &empty.kind->planner,
                   section->hash,     .support = NOWHERE,
                   .effect = NOWHERE, .formula = {.terms = &zero, .count = 1, .steps = {-1}}};
    place_keys(step, &empty, settings, plain);
    empty.kind->resolve(step, &empty, settings);
}

static void resolve_step(Step *step, const Section *section, const Settings *settings,
                         const Land *plain) {
    if (is_muted(section)) {
        resolve_muted(step, section, settings, plain);
        return;
    }
    const StepKind *kind = section->kind;
    *step = (Step){kind->type,
                   &kind->planner,
                   section->hash,
                   .support = EVERYWHERE,
                   .stage = kind->late_stage ? kind->late_stage : STAGE_NEVER,
                   .effect = NOWHERE};
    place_keys(step, section, settings, plain);
    const Entry *formula = formula_entry(section);
    if (formula) link_formula(step, formula->value.parsed, settings);
    kind->resolve(step, section, settings);
}

/* Steps that lie apart do not add up. */
static Interval stage_bounds(const Section *sections, const Settings *settings, Step *steps,
                             int32_t stage, Interval start) {
    Interval all = start;
    for (size_t index = 0; index < settings->step_count; index++) {
        Step *step = &steps[index];
        if (step->stage != stage) continue;
        Interval under = start;
        for (const Step *other = steps; other < step; other++) {
            if (other->stage == stage && boxes_meet(other->effect, step->effect))
                under = interval_union(under, other->bounds);
        }
        step->bounds = sections[index].kind->bound(step, &settings->world, under);
        all = interval_union(all, step->bounds);
    }
    return all;
}

/* The three images of the base have the first slots. */
static void give_slot(Image *image, uint64_t *identities, Settings *settings) {
    if (!image->words) return;
    int32_t slot = BASE_IMAGES;
    while (slot < BASE_IMAGES + settings->step_images && slot < ASSET_COUNT &&
           identities[slot] != image->identity)
        slot++;
    if (slot >= BASE_IMAGES + settings->step_images || slot == ASSET_COUNT) settings->step_images++;
    image->slot = slot % ASSET_COUNT;
    identities[image->slot] = image->identity;
}

static void inherit_look(Look *look, const Look *base) {
    if (look->auto_display)
        memcpy(look->display_range, base->display_range, sizeof look->display_range);
    if (look->auto_snow)
        look->snow_line = base->auto_snow ? usual_snow_line(look) : base->snow_line;
    look->eroded = base->eroded;
    look->shade_reach = base->shade_reach;
}

static bool moves_ground(const Step *step) {
    switch (step->type) {
    case STEP_SHAPE:
    case STEP_IMAGE:
    case STEP_NOISE:
    case STEP_FORMULA:
    case STEP_MATERIAL: return false;
    default: return step->ready < STAGE_COVER;
    }
}

/* From the last step to the first, since a step reads only earlier ones. */
static void mark_shaping(Step *steps, size_t count) {
    while (count-- > 0) {
        Step *step = &steps[count];
        step->shapes |= moves_ground(step);
        for (int32_t term = 0; step->shapes && term < step->formula.count; term++) {
            if (step->formula.steps[term] >= 0) steps[step->formula.steps[term]].shapes = true;
        }
    }
}

/* A road needs room to climb from a pad to another that stands on it. */
static void mark_firm_pads(Step *steps, size_t count) {
    for (Step *pad = steps; pad < steps + count; pad++) {
        pad->firm = pad->type == STEP_PAD;
        for (const Step *later = pad + 1; pad->firm && later < steps + count; later++) {
            pad->firm = later->type != STEP_PAD ||
                        outline_distance(&pad->outline, outline_center(&later->outline), 0) > 0;
        }
    }
}

Settings resolve_recipe(const Section *base, const Section *sections, size_t count,
                        const Fit *surveyed, Step *steps) {
    Settings settings = resolve_base(base, surveyed);
    Land plain = count > 0 ? plain_land(&settings) : settings.land;
    uint64_t identities[ASSET_COUNT] = {0};
    settings.steps = steps;
    settings.cover_formulas = cover_formulas();
    for (; settings.step_count < count; settings.step_count++) {
        Step *step = &steps[settings.step_count];
        resolve_step(step, &sections[settings.step_count], &settings, &plain);
        give_slot(&step->land.input, identities, &settings);
        give_slot(&step->land.mask, identities, &settings);
        settings.material_count += step->type == STEP_MATERIAL;
    }
    mark_shaping(steps, count);
    mark_firm_pads(steps, count);
    Interval bounds =
        stage_bounds(sections, &settings, steps, STAGE_BEFORE, settings.land.facts.bounds);
    bounds = resolve_erosion_bounds(&settings, bounds);
    resolve_water(&settings, base);
    for (int32_t stage = STAGE_AFTER; stage < STAGE_COUNT; stage++) {
        bounds = stage_bounds(sections, &settings, steps, stage, bounds);
    }
    settings.bounds = bounds;
    resolve_ranges(&settings, base, bounds);
    for (Step *step = steps; step < steps + count; step++)
        inherit_look(&step->look, &settings.look);
    return settings;
}
