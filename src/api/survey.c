#include "api/survey.h"

#include "api/startup.h"
#include "api/survey_fit.h"
#include "api/survey_works.h"
#include "base/error.h"
#include "base/hash.h"
#include "recipe/identity.h"
#include "recipe/limits.h"
#include "recipe/recipe.h"
#include "recipe/settings.h"
#include "recipe/steps/resolve.h"

#include <stdlib.h>

static bool needs_survey(const Settings *settings) {
    bool needed = has_fit(&settings->fit);
    for (size_t index = 0; index < settings->step_count; index++)
        needed |= settings->steps[index].needs_survey;
    return needed;
}

static size_t station_count(const Settings *settings) {
    size_t count = 0;
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (step->type == STEP_ROAD)
            count += (size_t)bed_stations(&step->outline.line, step->outline.width, NULL);
    }
    return count;
}

/* What is slow to find. It holds no pointer, so it serves any recipe of the same ground. */
typedef struct SurveyFindings {
    Fit fit;
    float heights[]; /* for each step its level, and then the ground under each station */
} SurveyFindings;

static size_t findings_bytes(const Settings *draft) {
    return sizeof(SurveyFindings) + (draft->step_count + station_count(draft)) * sizeof(float);
}

/* The view and the look may change, and the findings hold. */
static uint64_t findings_key(const rw_recipe *recipe, const Settings *draft) {
    bool resamples = rw_recipe_uses(recipe, "resample-width");
    double fineness[] = {draft->erosion.survey_levels, is_sketch(&draft->erosion),
                         resamples ? draft->world.resampling.width : 0};
    return hash_bytes(fineness, sizeof fineness, survey_identity(recipe));
}

/* The fit is of the ground before any works, so a pad or a road that moves leaves it as it is. */
static rw_status recall_or_fit(rw_context *context, const rw_recipe *recipe, const Settings *draft,
                               Fit *fit, rw_error *error) {
    const int32_t fineness[] = {draft->erosion.survey_levels, is_sketch(&draft->erosion)};
    uint64_t key = hash_bytes(fineness, sizeof fineness, erosion_identity(recipe));
    if (memo_recall(recipe->surveys, key, fit, sizeof *fit)) return RW_OK;
    rw_status status = survey_fit(context, draft, fit, error);
    if (status != RW_OK) return status;
    Fit *kept = malloc(sizeof *kept);
    if (!kept) return fail_no_memory(error);
    *kept = *fit;
    memo_keep(recipe->surveys, key, kept, sizeof *kept);
    return RW_OK;
}

/* With no context the findings are known already. The steps, the points of all roads and their
   levels follow the settings in one block. */
static rw_status survey(rw_context *context, const rw_recipe *recipe, const Settings *draft,
                        SurveyFindings *findings, Settings **surveyed, rw_error *error) {
    size_t count = draft->step_count, stations = station_count(draft);
    Settings *settings = *surveyed = malloc(sizeof(Settings) + count * sizeof(Step) +
                                            stations * (sizeof(rw_point) + sizeof(float)));
    if (!settings) return fail_no_memory(error);
    Step *steps = (Step *)(settings + 1);
    rw_point *points = (rw_point *)(steps + count);
    Fit *fit = &findings->fit;
    rw_status status =
        context && has_fit(fit) ? recall_or_fit(context, recipe, draft, fit, error) : RW_OK;
    *settings =
        resolve_recipe(&recipe->base, recipe->steps, count, fit->surveyed ? fit : NULL, steps);
    settings->water.identity = draft->water.identity;
    settings->erosion.identity = draft->erosion.identity;
    if (context && status == RW_OK) status = survey_pads(context, settings, steps, error);
    for (size_t index = 0; index < count; index++) {
        if (steps[index].type != STEP_PAD || !steps[index].needs_survey) continue;
        if (context) findings->heights[index] = (float)steps[index].level;
        steps[index].level = findings->heights[index];
    }
    place_stations(settings, steps, points);
    float *grounds = findings->heights + count;
    if (context && status == RW_OK)
        status = survey_stations(context, settings, points, stations, grounds, error);
    if (status != RW_OK) return status;
    return level_roads(recipe->steps, settings, steps, grounds, (float *)(points + stations),
                       error);
}

/* The caller hears that nothing is done yet, and may cancel. */
static bool report_nothing(double fraction, void *user) {
    (void)fraction;
    const rw_context *context = user;
    return context->progress(0, context->user);
}

static rw_status survey_on_cpu(rw_context *context, const rw_recipe *recipe, const Settings *draft,
                               SurveyFindings *findings, Settings **surveyed, rw_error *error) {
    rw_context *own = NULL;
    bool borrows = context && context->cpu;
    if (!borrows) {
        rw_context_options options = rw_context_defaults();
        options.backend = RW_BACKEND_CPU;
        rw_status status = create_host_context(&options, &own, error);
        if (status != RW_OK) return status;
    }
    rw_context cpu = *(borrows ? context : own);
    cpu.info.backend = RW_BACKEND_CPU;
    cpu.gpu = NULL;
    cpu.run_on_gpu = NULL;
    rw_context_set_progress(&cpu, context && context->progress ? report_nothing : NULL, context);
    rw_status status = survey(&cpu, recipe, draft, findings, surveyed, error);
    rw_context_destroy(own);
    return status;
}

static rw_status recall_or_survey(rw_context *context, const rw_recipe *recipe,
                                  const Settings *draft, Settings **surveyed, rw_error *error) {
    size_t bytes = findings_bytes(draft);
    uint64_t key = findings_key(recipe, draft);
    SurveyFindings *findings = calloc(1, bytes);
    if (!findings) return fail_no_memory(error);
    findings->fit = draft->fit;
    rw_status status = memo_recall(recipe->surveys, key, findings, bytes)
                           ? survey(NULL, recipe, draft, findings, surveyed, error)
                           : survey_on_cpu(context, recipe, draft, findings, surveyed, error);
    if (status == RW_OK) {
        memo_keep(recipe->surveys, key, findings, bytes);
    } else {
        free(findings);
    }
    return status;
}

bool is_surveyed(const rw_recipe *recipe) {
    const Settings *draft = recipe_settings(recipe);
    return recipe->resolved->surveyed || !needs_survey(draft) ||
           memo_recall(recipe->surveys, findings_key(recipe, draft), NULL, findings_bytes(draft));
}

/* Threads that share a recipe may survey it at once. They find the same, and the first is kept. */
rw_status surveyed_settings(rw_context *context, const rw_recipe *recipe, Settings *settings,
                            rw_error *error) {
    Resolved *resolved = recipe->resolved;
    rw_status status = rw_recipe_check(recipe, error);
    if (status != RW_OK) return status;
    *settings = *recipe_settings(recipe);
    if (asks_for_erosion(settings)) {
        settings->water.identity = drainage_identity(recipe);
        settings->erosion.identity = erosion_identity(recipe);
    }
    if (!needs_survey(settings)) return RW_OK;
    if (!resolved->surveyed) {
        Settings *surveyed = NULL, *none = NULL;
        status = recall_or_survey(context, recipe, settings, &surveyed, error);
        if (status != RW_OK ||
            !atomic_compare_exchange_strong(&resolved->surveyed, &none, surveyed))
            free(surveyed);
    }
    if (status == RW_OK) *settings = *resolved->surveyed;
    return status;
}

rw_status settings_for_region(rw_context *context, const rw_recipe *recipe, rw_region region,
                              Settings *settings, rw_error *error) {
    rw_status status = surveyed_settings(context, recipe, settings, error);
    return status == RW_OK ? check_region(settings, region, error) : status;
}
