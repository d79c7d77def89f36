/* Times the workloads in rounds, so that a change in the machine's load falls on all alike. */
#include "cli/bench/report.h"
#include "os/disk.h"
#include "os/error.h"
#include "os/terminal.h"
#include "os/user.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WARM_UP_SIDE = 64 };

static const char *const clock_names[] = {"wall", "cpu", NULL};

typedef struct Bench {
    int64_t side; /* 0 for each workload's own */
    int64_t runs;
    double seconds; /* after which a trial is not run again */
    int clock;
    Runners runners;
    Trial *trials;
    size_t trial_count;
    TrialScratch scratch;
} Bench;

static const char *workload_name(size_t index) {
    return workload_at(index) ? workload_at(index)->name : NULL;
}

static rw_status read_options(const Arguments *arguments, Bench *bench, rw_error *error) {
    rw_status status = check_selection(arguments, "only", workload_name, error);
    if (status == RW_OK) status = option_integer(arguments, "size", 16, 16384, &bench->side, error);
    if (status == RW_OK) status = option_integer(arguments, "runs", 1, 10000, &bench->runs, error);
    if (status == RW_OK)
        status = option_real(arguments, "seconds", 0, 3600, &bench->seconds, error);
    if (status == RW_OK)
        status = option_choice(arguments, "clock", clock_names, &bench->clock, error);
    return status;
}

static rw_status add_trial(Bench *bench, const Workload *workload, const Runner *runner,
                           rw_error *error) {
    Trial *trial = &bench->trials[bench->trial_count++];
    *trial = (Trial){workload, runner, .side = workload->side};
    if (bench->side && (runner || bench->side < trial->side)) trial->side = (uint32_t)bench->side;
    return workload_recipe(workload, trial->side, &trial->recipe, error);
}

static rw_status plan_trials(const Arguments *arguments, Bench *bench, rw_error *error) {
    size_t workload_count = 1;
    while (workload_at(workload_count)) workload_count++;
    bench->trials = calloc(workload_count * MAX_RUNNERS, sizeof *bench->trials);
    if (!bench->trials) return fail_no_memory(error);
    const Runners *runners = &bench->runners;
    bool everywhere = option_text(arguments, "all") != NULL;
    rw_status status = add_trial(bench, workload_at(0), NULL, error);
    for (size_t index = 1; index < workload_count; index++) {
        const Workload *workload = workload_at(index);
        if (!is_selected(arguments, "only", workload->name)) continue;
        for (size_t at = 0; status == RW_OK && at < runners->count; at++) {
            const Runner *runner = &runners->list[at];
            bool narrower = runner->options.backend == RW_BACKEND_CPU &&
                            runner->options.simd != runners->list[0].options.simd;
            if (workload->slow && narrower && !everywhere) continue;
            status = add_trial(bench, workload, runner, error);
        }
    }
    return status;
}

static rw_status make_scratch_folder(TrialScratch *scratch, rw_error *error) {
    Path parent = temporary_folder(), folder;
    if (!make_unique_folder(parent.text, "ridgewarp-", &folder))
        return fail_errno(error, RW_FAILED, "make a folder in", parent.text);
    scratch->folder = strdup(folder.text);
    return scratch->folder ? RW_OK : fail_no_memory(error);
}

static rw_status make_scratch(Bench *bench, rw_error *error) {
    size_t side = WARM_UP_SIDE;
    bool writes = false;
    for (const Trial *trial = bench->trials; trial < bench->trials + bench->trial_count; trial++) {
        writes |= trial->workload->format != NULL;
        if (!trial->workload->format && trial->side > side) side = trial->side;
    }
    size_t bytes = side * side * sizeof(float);
    TrialScratch *scratch = &bench->scratch;
    scratch->heights = malloc(bytes);
    scratch->layer = malloc(bytes);
    if (!scratch->heights || !scratch->layer) return fail_no_memory(error);
    /* Touch the pages now, so that no run pays for them. */
    memset(scratch->heights, 1, bytes);
    memset(scratch->layer, 1, bytes);
    return writes ? make_scratch_folder(scratch, error) : RW_OK;
}

static double read_clock(const Bench *bench) {
    struct timespec now;
    clock_gettime(bench->clock == 0 ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static rw_context_info describe_runner(const Runner *runner) {
    return runner ? rw_context_describe(runner->context) : (rw_context_info){0};
}

static rw_status time_trial(const Bench *bench, Trial *trial, rw_error *error) {
    /* A device compiles its pipelines on first use. */
    rw_status status = RW_OK;
    if (trial->runs == 0) status = trial_run(trial, WARM_UP_SIDE, &bench->scratch, error);
    rw_context_info before = describe_runner(trial->runner);
    double start = read_clock(bench);
    if (status == RW_OK) status = trial_run(trial, trial->side, &bench->scratch, error);
    double seconds = read_clock(bench) - start;
    rw_context_info after = describe_runner(trial->runner);
    trial->spent += seconds;
    if (trial->runs++ == 0 || seconds < trial->best) {
        trial->best = seconds;
        trial->kernel_seconds = after.kernel_seconds - before.kernel_seconds;
        trial->transfer_seconds = after.transfer_seconds - before.transfer_seconds;
    }
    return status;
}

static rw_status run_rounds(Bench *bench, rw_error *error) {
    bool watched = is_terminal(stderr);
    rw_status status = RW_OK;
    for (int64_t round = 0; round < bench->runs; round++) {
        for (size_t index = 0; status == RW_OK && index < bench->trial_count; index++) {
            Trial *trial = &bench->trials[index];
            if (round > 0 && trial->spent >= bench->seconds) continue;
            if (watched) {
                print_error_text("\rround %d: %s %s\033[K", (int)round + 1, trial->workload->name,
                                 trial->runner ? trial->runner->label : "");
            }
            status = time_trial(bench, trial, error);
        }
    }
    if (watched) print_error_text("\r\033[K");
    return status;
}

static rw_status report(const Arguments *arguments, const Bench *bench, rw_error *error) {
    if (!option_text(arguments, "json")) {
        runners_print(&bench->runners);
        trials_print(bench->trials, bench->trial_count);
        return RW_OK;
    }
    return print_json(json_pack("{ss ss so so}", "version", rw_version(), "clock",
                                clock_names[bench->clock], "backends",
                                runners_json(&bench->runners), "results",
                                trials_json(bench->trials, bench->trial_count)),
                      error);
}

static void release(Bench *bench) {
    for (size_t index = 0; index < bench->trial_count; index++) {
        rw_recipe_destroy(bench->trials[index].recipe);
    }
    free(bench->trials);
    runners_close(&bench->runners);
    if (bench->scratch.folder) (void)remove_folder(bench->scratch.folder);
    free(bench->scratch.folder);
    free(bench->scratch.heights);
    free(bench->scratch.layer);
}

static rw_status run_bench(const Arguments *arguments, rw_error *error) {
    Bench bench = {.runs = 20, .seconds = 1};
    rw_context_options filter;
    rw_status status = read_options(arguments, &bench, error);
    if (status == RW_OK) status = read_context_options(arguments, &filter, error);
    if (status == RW_OK) status = runners_open(&filter, processor_count(), &bench.runners, error);
    /* A repeat would otherwise find its ground eroded. */
    for (size_t index = 0; index < bench.runners.count; index++)
        rw_context_set_cache(bench.runners.list[index].context, RW_CACHE_GROUND, 0);
    if (status == RW_OK) status = plan_trials(arguments, &bench, error);
    if (status == RW_OK) status = make_scratch(&bench, error);
    if (status == RW_OK) status = run_rounds(&bench, error);
    if (status == RW_OK) status = report(arguments, &bench, error);
    release(&bench);
    return status;
}

const Command bench_command = {
    .name = "bench",
    .summary = "Time the standard workloads on every back end",
    .details =
        "Workloads: W1, W2, W3, simplex, value, cellular, W1-chunks, W2-chunks, detj, shading,\n"
        "shading-natural, materials, diamond-square, erosion, and W3 written as png, png-terrain,\n"
        "r16, f32, tif, exr, terrain-rgb, jpg, glb and obj under $TMPDIR. stb_perlin always runs,\n"
        "as a yardstick. --backend, --simd, --threads and --device narrow the back ends.",
    .takes = TAKES_CONTEXT | TAKES_JSON,
    .options =
        (const Option[]){
            {"only", "NAME,...", "The workloads to run (default all)."},
            {"size", "N", "Samples along each side, instead of each workload's own."},
            {"runs", "N", "Most runs of each workload on each back end (default 20)."},
            {"seconds", "S", "Time after which one is not run again (default 1)."},
            {"clock", "wall|cpu", "Elapsed time, or the processor time of all threads together."},
            {"all", NULL, "Run erosion and the writers on the narrower instruction sets too."},
            {0},
        },
    .run = run_bench,
};
