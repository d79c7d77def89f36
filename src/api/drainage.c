#include "api/drainage.h"

#include "cpu/cpu.h"
#include "os/threads/threads.h"
#include "plan/water/survey.h"
#include "water/atlas.h"
#include "water/cut.h"
#include "water/lakes.h"
#include "water/route.h"

#include <stdatomic.h>
#include <stdlib.h>

struct Drainage {
    Atlas *atlas;
    uintptr_t caller; /* the one thread that may report */
    rw_progress progress;
    void *user;
    double fraction; /* last reported */
    atomic_bool stopped;
};

typedef struct CellSurvey {
    const Settings *settings;
    CellBox box;
    float *heights, *rates;
    size_t depth;
} CellSurvey;

static void plan_cell_survey(const Job *job, size_t tile, Plan *plan) {
    (void)tile;
    const CellSurvey *survey = job->subject;
    plan_survey(plan, survey->settings, survey->box, survey->heights, survey->rates, survey->depth);
}

/* This runs while a tile is being planned, so it takes a back end of its own, on that thread. */
static bool survey_cells(const Settings *settings, CellBox box, float *heights, float *rates,
                         size_t depth) {
    CellSurvey survey = {settings, box, heights, rates, depth};
    Job job = {.world = &settings->world,
               .tile_count = 1,
               .plan_tile = plan_cell_survey,
               .subject = &survey};
    Cpu *cpu = NULL;
    bool done =
        cpu_create(best_simd(), 1, &cpu, NULL) == RW_OK && cpu_run(cpu, &job, NULL) == RW_OK;
    cpu_destroy(cpu);
    return done;
}

Solver fast_solver(void) {
    return (Solver){.survey = survey_cells,
                    .divide = find_owners,
                    .route = route_water,
                    .gather = gather_water,
                    .cut = cut_beds,
                    .drown = place_lakes};
}

static bool pass_on(double fraction, void *user) {
    Drainage *drainage = user;
    drainage->fraction = fraction;
    if (!drainage->stopped && !drainage->progress(fraction, drainage->user))
        drainage->stopped = true;
    return !drainage->stopped;
}

static bool solve_on(void *user) {
    Drainage *drainage = user;
    bool may_report = drainage->progress && thread_identity() == drainage->caller;
    return may_report ? pass_on(drainage->fraction, drainage) : !drainage->stopped;
}

Drainage *drainage_create(Solver solver) {
    Drainage *drainage = calloc(1, sizeof *drainage);
    solver.go_on = solve_on;
    solver.user = drainage;
    if (drainage) drainage->atlas = atlas_create(solver, ATLAS_BUDGET);
    if (drainage && drainage->atlas) return drainage;
    free(drainage);
    return NULL;
}

void drainage_destroy(Drainage *drainage) {
    if (drainage) atlas_destroy(drainage->atlas);
    free(drainage);
}

Atlas *drainage_atlas(const Drainage *drainage) {
    return drainage->atlas;
}

void drainage_attend(Drainage *drainage, Settings *settings, Job *job) {
    settings->water.atlas = drainage->atlas;
    drainage->caller = thread_identity();
    drainage->progress = job->progress;
    drainage->user = job->user;
    drainage->fraction = job->before;
    drainage->stopped = false;
    if (!job->progress) return;
    job->progress = pass_on;
    job->user = drainage;
}

bool drainage_was_stopped(const Drainage *drainage) {
    return drainage->stopped;
}
