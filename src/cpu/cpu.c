#include "cpu/cpu.h"

#include "base/error.h"
#include "base/instruction_sets.h"
#include "cpu/kernels.h"
#include "cpu/pool.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    CACHE_LINE = 64,
    CELLS_A_TURN = 2048, /* of one pass: they stay in the first-level cache for the next */
    FEWEST_ROWS_A_TURN = 4,
    LONGEST_WAVEFRONT = 256, /* passes */
    STEPS_A_REPORT = 1 << 22 /* of one cell through a pass or an octave: some milliseconds */
};

typedef struct Worker {
    Plan plan;
    uint8_t *memory; /* the arena starts at its first cache line */
    size_t arena_words;
} Worker;

struct Cpu {
    const Kernels *kernels;
    Pool *pool;
    uint32_t worker_count;
    Worker workers[];
};

typedef struct JobRun {
    Cpu *cpu;
    const Job *job;
    atomic_size_t next_tile, tiles_done;
    _Atomic rw_status status;
} JobRun;

/* One worker's way through one tile. */
typedef struct TileRun {
    JobRun *run;
    uint32_t worker;
    const Plan *plan;
    Memory memory;
    int64_t steps; /* since the last report */
} TileRun;

static const Kernels *kernels_for(rw_simd simd) {
#if defined(__x86_64__)
    if (simd == RW_SIMD_AVX512 && can_use_avx512()) return &avx512_kernels;
    if (simd == RW_SIMD_AVX2 && can_use_avx2()) return &avx2_kernels;
    return simd == RW_SIMD_SSE2 ? &baseline_kernels : NULL;
#elif defined(__aarch64__)
    return simd == RW_SIMD_NEON ? &baseline_kernels : NULL;
#else
    return simd == RW_SIMD_WASM ? &baseline_kernels : NULL;
#endif
}

bool rw_simd_available(rw_simd simd) {
    return simd == RW_SIMD_AUTO || kernels_for(simd);
}

rw_simd best_simd(void) {
    rw_simd simd = RW_SIMD_AVX512;
    while (!kernels_for(simd)) simd++;
    return simd;
}

rw_status cpu_create(rw_simd simd, uint32_t threads, Cpu **created, rw_error *error) {
    Cpu *cpu = calloc(1, sizeof *cpu + threads * sizeof(Worker));
    if (!cpu) return fail_no_memory(error);
    cpu->kernels = kernels_for(simd);
    cpu->worker_count = threads;
    rw_status status = pool_create(threads, &cpu->pool, error);
    if (status == RW_OK) {
        *created = cpu;
    } else {
        free(cpu);
    }
    return status;
}

void cpu_destroy(Cpu *cpu) {
    if (!cpu) return;
    pool_destroy(cpu->pool);
    for (uint32_t i = 0; i < cpu->worker_count; i++) {
        plan_free(&cpu->workers[i].plan);
        free(cpu->workers[i].memory);
    }
    free(cpu);
}

static uint32_t *reserve_arena(Worker *worker, size_t words) {
    if (words > worker->arena_words) {
        free(worker->memory);
        worker->memory = calloc(words * sizeof(uint32_t) + CACHE_LINE, 1);
        worker->arena_words = worker->memory ? words : 0;
    }
    if (!worker->memory) return NULL;
    return (uint32_t *)(worker->memory + -(uintptr_t)worker->memory % CACHE_LINE);
}

/* Copies rows of the results that are as tall as the plan's last pass, or else the others whole. */
static void copy_results(const Kernels *kernels, const Memory *memory, const Plan *plan,
                         bool in_step, int32_t first, int32_t end) {
    for (const Result *result = plan->results; result < plan->results + plan->result_count;
         result++) {
        if (in_step != (result->height == plan->passes[plan->pass_count - 1].height)) continue;
        kernels->copy_out(memory, result, first, in_step ? end : result->height);
    }
}

/* Only worker 0 is the caller's thread. The last report is cpu_run's. */
static void report(void *shared, uint32_t worker) {
    JobRun *run = shared;
    size_t done = run->tiles_done;
    if (worker != 0 || run->status != RW_OK || done == run->job->tile_count) return;
    if (job_report(run->job, done, NULL) != RW_OK) run->status = RW_CANCELLED;
}

/* Moves overlapping passes down the tile together, each trailing the one before by its lag. Results
   follow the plan's last pass, so that their stores to main memory drain while it computes. */
static void run_wavefront(TileRun *tile, size_t first_pass, size_t end_pass) {
    const Kernels *kernels = tile->run->cpu->kernels;
    const Memory *memory = &tile->memory;
    const Plan *plan = tile->plan;
    RowRunner runners[LONGEST_WAVEFRONT];
    for (size_t i = first_pass; i < end_pass; i++)
        runners[i - first_pass] = kernels->find_runner(&plan->passes[i]);
    int32_t turn = CELLS_A_TURN / (plan->passes[first_pass].width + 1) + 1;
    if (turn < FEWEST_ROWS_A_TURN) turn = FEWEST_ROWS_A_TURN;
    int32_t strip = strip_rows(plan->passes[first_pass].id);
    if (strip > 1) turn = (turn + strip - 1) / strip * strip;
    for (int32_t front = 0, unfinished = 1; unfinished && tile->run->status == RW_OK;
         front += turn) {
        unfinished = 0;
        int32_t row = front;
        for (size_t i = first_pass; i < end_pass; i++) {
            const Pass *pass = &plan->passes[i];
            row -= pass->lag;
            int32_t first = row < 0 ? 0 : row;
            int32_t end = row + turn < pass->height ? row + turn : pass->height;
            unfinished |= end < pass->height;
            if (first >= end) continue;
            runners[i - first_pass](memory, pass, first, end);
            if (i + 1 == plan->pass_count) copy_results(kernels, memory, plan, true, first, end);
            tile->steps += (int64_t)(end - first) * pass->width * (1 + pass->variant.count);
        }
        if (tile->steps < STEPS_A_REPORT) continue;
        tile->steps = 0;
        report(tile->run, tile->worker);
    }
}

/* A small tile is copied out in one go at its end, which would wait for the caller's memory. */
static void foresee_small_results(const Plan *plan) {
    for (const Result *result = plan->results; result < plan->results + plan->result_count;
         result++) {
        if ((int64_t)result->width * result->height > 2 * CELLS_A_TURN) continue;
        size_t bytes = (size_t)result->width * (size_t)(result->channels * result->bytes);
        const uint8_t *row = result->destination;
        for (int32_t y = 0; y < result->height; y++, row += result->row_bytes) {
            for (size_t byte = 0; byte < bytes; byte += CACHE_LINE)
                __builtin_prefetch(row + byte, 1);
        }
    }
}

/* False when memory runs out. It leaves the tile unfinished if the job stops meanwhile. */
static bool run_tile(JobRun *run, uint32_t worker, size_t index) {
    Worker *own = &run->cpu->workers[worker];
    const Plan *plan = &own->plan;
    if (job_plan(run->job, index, false, &own->plan, NULL) != RW_OK) return false;
    Memory memory = {reserve_arena(own, plan->arena_words), plan->tables, plan->assets,
                     (uint32_t)plan->arena_words, (uint32_t)plan->table_words};
    if (!memory.arena) return false;
    foresee_small_results(plan);
    TileRun tile = {run, worker, plan, memory, 0};
    for (size_t first = 0, end = 1; first < plan->pass_count; first = end++) {
        while (end < plan->pass_count && plan->passes[end].lag > 0 &&
               end - first < LONGEST_WAVEFRONT)
            end++;
        run_wavefront(&tile, first, end);
    }
    if (run->status == RW_OK) copy_results(run->cpu->kernels, &memory, plan, false, 0, 0);
    return true;
}

static void run_tiles(void *shared, uint32_t worker) {
    JobRun *run = shared;
    while (run->status == RW_OK) {
        size_t tile = run->next_tile++;
        if (tile >= run->job->tile_count) return;
        if (!run_tile(run, worker, tile)) run->status = RW_NO_MEMORY;
        run->tiles_done++;
        report(run, worker);
    }
}

rw_status cpu_run(Cpu *cpu, const Job *job, rw_error *error) {
    JobRun run = {.cpu = cpu, .job = job};
    if (job->tile_count > 0) pool_run(cpu->pool, job->tile_count, run_tiles, report, &run);
    if (run.status == RW_CANCELLED) return fail_cancelled(error);
    return run.status == RW_OK ? job_report(job, job->tile_count, error) : fail_no_memory(error);
}
