#include "plan/look/cover.h"

#include "model/look/covers.h"
#include "model/look/scenery.h"
#include "model/steps/measure.h"
#include "plan/look/recolor.h"
#include "plan/steps/formula.h"

_Static_assert(SETTING_WORDS == SETTING_MOTTLE + MOTTLE_OCTAVES, "an amplitude for each octave");
_Static_assert(HABITAT_CHANNELS == MEASURE_COUNT - FIRST_SEEN_MEASURE, "a channel for each name");

static LineTables plan_mottle_lines(Plan *plan, const Look *look, int axis, int64_t start,
                                    int32_t samples) {
    size_t words = (size_t)samples * MOTTLE_OCTAVES * MOTTLE_TABLES + MAX_LANES;
    LineTables tables = {plan_table(plan, words), samples};
    for (int octave = 0; octave < MOTTLE_OCTAVES; octave++) {
        double cell = look_mottle(plan->world, look, octave).cell;
        int32_t table = tables.table + octave * MOTTLE_TABLES * samples;
        for (int32_t i = 0; i < samples; i++) {
            double meters = sample_position(plan->world, axis, start + i);
            MottleLines lines = look_mottle_lines(plan->world, octave, cell, axis, meters);
            plan_put_word(plan, table + i, lines.before);
            plan_put_word(plan, table + samples + i, lines.after);
            plan_put_float(plan, table + 2 * samples + i, lines.share);
        }
    }
    return tables;
}

static int32_t plan_setting(Plan *plan, const Look *look) {
    Landscape land = look_landscape(plan->world, look);
    float constants[SETTING_WORDS] = {
        [SETTING_SEA] = land.sea,
        [SETTING_SNOW_LINE] = land.snow_line,
        [SETTING_PER_RELIEF] = land.per_relief,
        [SETTING_PER_COAST] = land.per_coast,
        [SETTING_PER_DEPOSIT] = land.per_deposit,
        [SETTING_WOODS] = land.woods,
        [SETTING_SNOW] = land.snowfall,
    };
    for (int octave = 0; octave < MOTTLE_OCTAVES; octave++)
        constants[SETTING_MOTTLE + octave] = look_mottle(plan->world, look, octave).amplitude;
    int32_t table = plan_table(plan, SETTING_WORDS);
    for (int32_t word = 0; word < SETTING_WORDS; word++)
        plan_put_float(plan, table + word, constants[word]);
    return table;
}

/* `weight` is NULL for the base. */
static void plan_habitat_of(const Canvas *canvas, MeasureSet wanted, const Plane *weight) {
    Plan *plan = canvas->plan;
    const ShadeInput *input = canvas->input;
    HabitatPass pass = {.surface = canvas->surface,
                        .traces = input->ground.traces,
                        .openness = input->openness,
                        .wanted = (int)(wanted >> FIRST_SEEN_MEASURE),
                        .weight = weight ? *weight : (Plane){0},
                        .result = input->habitat};
    pass.columns = plan_mottle_lines(plan, canvas->look, 0, input->tile.x, canvas->width);
    pass.rows = plan_mottle_lines(plan, canvas->look, 1, input->tile.y, canvas->height);
    pass.setting = plan_setting(plan, canvas->look);
    int flags = (canvas->look->eroded ? HABITAT_TRACES : 0) | (weight ? HABITAT_OVER : 0);
    plan_habitat_pass(plan, (Variant){.flags = flags}, canvas->width, canvas->height, pass);
}

static Operand seen_measure(Plane habitat, Measure measure) {
    return plane_operand(plane_channel(habitat, (int32_t)measure - FIRST_SEEN_MEASURE));
}

/* What water and air, the materials' colors and any formula read. */
static MeasureSet measures_seen(const Settings *settings) {
    const MeasureSet all = MEASURES_FROM(FIRST_SEEN_MEASURE, MEASURE_COUNT - 1);
    MeasureSet seen = MEASURE_BIT(MEASURE_STEEP) | MEASURE_BIT(MEASURE_RISE) |
                      MEASURES_FROM(MEASURE_PATCHES, MEASURE_SPECKS) | measures_in_use(settings);
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (step->type == STEP_MATERIAL && !step->finish.own_color) seen = all;
    }
    return settings->material_count > 0 ? seen : all;
}

void plan_habitat(const Canvas *canvas, const Settings *settings, ShadeInput *input) {
    MeasureSet wanted = measures_seen(settings);
    /* With an odd number of rows, the channels of a cell fall into different sets of a cache. */
    input->habitat = plan_plane(canvas->plan, canvas->width, canvas->height | 1, HABITAT_CHANNELS);
    plan_habitat_of(canvas, wanted, NULL);
    for (ColoredLand land = {.next = 0}; next_colored_land(canvas, &land);)
        plan_habitat_of(&land.canvas, wanted, &land.weight);
    if (!input->steps.fields) return;
    Plane with_halo = plane_at(input->habitat, -input->halo, -input->halo);
    for (Measure measure = FIRST_SEEN_MEASURE; measure < MEASURE_COUNT; measure++)
        input->steps.measures[measure] = seen_measure(with_halo, measure);
    sweep_run(&input->steps, STAGE_PICTURE);
}

/* Of all else that a formula can name, the rules read only `flow`. */
static Operand rule_value(const Canvas *canvas, Term term) {
    if (term.kind != TERM_MEASURE) return number_operand(term.number);
    if (term.name != MEASURE_FLOW) return seen_measure(canvas->input->habitat, (Measure)term.name);
    if (!canvas->look->eroded) return number_operand(0);
    return plane_operand(plane_channel(canvas->input->ground.traces, TRACE_FLOW));
}

static Operand plan_rule(const Canvas *canvas, const Formula *formula) {
    if (formula->count == 0) return number_operand(1);
    Operand values[MAX_FORMULA_TERMS];
    for (int32_t index = 0; index < formula->count; index++)
        values[index] = rule_value(canvas, formula->terms[index]);
    Cells cells = {canvas->plan, {.width = canvas->width, .height = canvas->height}, false};
    Plane cover = field_plane(cells);
    plan_formula(cells, formula, values, true, cover);
    return plane_operand(cover);
}

void plan_coats(const Canvas *canvas, const Settings *settings, ShadeInput *input) {
    Coats *coats = &input->coats;
    if (settings->material_count > 0) {
        *coats = swept_coats(&input->steps, 0, settings->step_count, input->halo, input->halo);
        return;
    }
    for (int index = 0; index < COVER_RULES; index++) {
        const CoverRule *rule = &cover_rules[index];
        if (rule->needs_erosion && !canvas->look->eroded) continue;
        coats->items[coats->count++] = (Coat){plan_rule(canvas, &settings->cover_formulas[index]),
                                              &rule->finish, rule->channel};
    }
}
