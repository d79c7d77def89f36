#include "gpu/run.h"

#include "base/error.h"
#include "gpu/flight.h"

#include <stdatomic.h>

/* One tile computes, one crosses the bus, and the host empties and refills the third. */
enum { FEWEST_FLIGHTS = 3 };

/* Bands are cut this much smaller than would just fit, as tiles differ a little. */
#define BAND_MARGIN 0.875

typedef struct TaskRun {
    Workshop *workshop;
    Flight *flights;
    GpuTask *task;
    uint32_t flights_each;
    atomic_size_t next_tile, tiles_done;
    _Atomic uint32_t band_rows;
    _Atomic rw_status status;
    _Atomic VkResult failure;
    rw_error cause;    /* of the status; the workshop's lock guards it */
    size_t first_left; /* likewise: the first tile that a hand began and did not finish */
} TaskRun;

/* One thread of the crew, which takes its own flights in turn. */
typedef struct Hand {
    TaskRun *run;
    uint32_t worker;
    size_t launched, landed;
} Hand;

/* The first cause stands, unless it is only that a kernel is not trusted. */
static void stop(TaskRun *run, const rw_error *cause) {
    mutex_lock(&run->workshop->lock);
    if (run->status == RW_OK || run->status == RW_UNAVAILABLE) {
        run->cause = *cause;
        run->status = cause->status;
    }
    mutex_unlock(&run->workshop->lock);
}

static bool succeeded(TaskRun *run, VkResult result) {
    rw_error cause;
    if (vulkan_status(result, "compute a tile", &cause) == RW_OK) return true;
    run->failure = result;
    stop(run, &cause);
    return false;
}

/* Only worker 0 is the caller's thread. The last report is run_task's. This takes no lock, since a
   launch asks while it holds the workshop's. */
static void report(void *shared, uint32_t worker) {
    TaskRun *run = shared;
    size_t done = run->tiles_done;
    if (worker != 0 || run->status != RW_OK || done == run->task->job->tile_count) return;
    if (job_report(run->task->job, done, NULL) != RW_OK) run->status = RW_CANCELLED;
}

static bool go_on(void *user) {
    const Hand *hand = user;
    report(hand->run, hand->worker);
    return hand->run->status == RW_OK;
}

static Flight *flight_of(const Hand *hand, size_t turn) {
    uint32_t each = hand->run->flights_each;
    return &hand->run->flights[(size_t)hand->worker * each + turn % each];
}

static void land(Hand *hand) {
    TaskRun *run = hand->run;
    Flight *flight = flight_of(hand, hand->landed++);
    if (run->failure != VK_SUCCESS || !succeeded(run, flight_land(run->workshop, flight))) return;
    run->tiles_done += flight->ends_tile;
    report(run, hand->worker);
}

static bool is_trusted(TaskRun *run, const Plan *plan) {
    GpuTask *task = run->task;
    if (!task->trusted) return true;
    KernelSet used = {{false}};
    for (const Pass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++)
        add_kernels(&used, pass->id, pass->variant);
    bool trusted = true;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        if (!used.has[kernel] || task->trusted->has[kernel]) continue;
        mutex_lock(&run->workshop->lock);
        task->wanted.has[kernel] = true;
        mutex_unlock(&run->workshop->lock);
        trusted = false;
    }
    if (!trusted) stop(run, &(rw_error){RW_UNAVAILABLE, "a kernel has not been checked"});
    return trusted;
}

static void refuse_size(TaskRun *run, VkDeviceSize needed, VkDeviceSize allowed) {
    rw_error cause;
    (void)fail(&cause, RW_NO_MEMORY,
               "this recipe needs a buffer of %lu MiB, and %s allows %lu; use the cpu back end",
               (unsigned long)((needed - 1) >> 20) + 1,
               run->workshop->device.adapter.description.name, (unsigned long)(allowed >> 20));
    stop(run, &cause);
}

static void plan_band(const GpuTask *task, size_t tile, uint32_t first, uint32_t count,
                      Plan *plan) {
    plan_begin(plan, task->job->world, true);
    if (task->plan_rows) {
        task->plan_rows(task->job, tile, first, count, plan);
    } else {
        task->job->plan_tile(task->job, tile, plan);
    }
}

/* Plans the next band of a tile, and returns its rows, or 0 if the run must stop. How large a plan
   is shows only once it is made, so the first that is too large sets the size of later bands. */
static uint32_t plan_fitting_band(TaskRun *run, size_t tile, uint32_t first, uint32_t left,
                                  Plan *plan) {
    const Adapter *adapter = &run->workshop->device.adapter;
    for (uint32_t most = run->band_rows; run->status == RW_OK; run->band_rows = most) {
        uint32_t bands = (left - 1) / most + 1, rows = (left - 1) / bands + 1;
        plan_band(run->task, tile, first, rows, plan);
        VkDeviceSize images = 4 * (VkDeviceSize)asset_words(plan);
        VkDeviceSize needed = flight_largest_buffer(plan);
        if (images > adapter->largest_buffer) {
            refuse_size(run, images, adapter->largest_buffer);
        } else if (needed > adapter->working_buffer) {
            if (rows == 1) refuse_size(run, needed, adapter->working_buffer);
            double share = BAND_MARGIN * (double)adapter->working_buffer / (double)needed;
            most = rows * share < 1 ? 1 : (uint32_t)(rows * share);
        } else if (plan->status != RW_OK) {
            rw_error cause;
            (void)fail_no_memory(&cause);
            stop(run, &cause);
        } else {
            return is_trusted(run, plan) ? rows : 0;
        }
    }
    return 0;
}

/* False if the run stops before the whole tile is under way. */
static bool launch_tile(Hand *hand, size_t tile) {
    TaskRun *run = hand->run;
    const GpuTask *task = run->task;
    Lookout lookout = {task->job->progress ? go_on : NULL, hand};
    uint32_t height = task->plan_rows ? task->count_rows(task->job, tile) : 1;
    for (uint32_t row = 0; row < height;) {
        if (hand->launched - hand->landed == run->flights_each) land(hand);
        Flight *flight = flight_of(hand, hand->launched);
        uint32_t rows = plan_fitting_band(run, tile, row, height - row, &flight->plan);
        if (rows == 0) return false;
        row += rows;
        flight->ends_tile = row == height;
        VkResult result = flight_launch(run->workshop, flight, lookout);
        if (result == VK_INCOMPLETE || !succeeded(run, result)) return false;
        hand->launched++;
    }
    return true;
}

static void work(void *shared, uint32_t worker) {
    TaskRun *run = shared;
    Hand hand = {run, worker, 0, 0};
    while (run->status == RW_OK) {
        size_t tile = run->next_tile++;
        if (tile >= run->task->job->tile_count) break;
        if (launch_tile(&hand, tile)) continue;
        mutex_lock(&run->workshop->lock);
        if (tile < run->first_left) run->first_left = tile;
        mutex_unlock(&run->workshop->lock);
    }
    /* A job that stopped early leaves the device ready for the next. */
    while (hand.landed < hand.launched) land(&hand);
}

rw_status run_task(Workshop *workshop, Flight flights[MAX_CREW], GpuTask *task, VkResult *failure,
                   rw_error *error) {
    const Job *job = task->job;
    Crew crew = task->crew;
    bool alone = crew.size <= 1 || job->tile_count - task->first_tile <= 1;
    TaskRun run = {.workshop = workshop,
                   .flights = flights,
                   .task = task,
                   .flights_each = (FEWEST_FLIGHTS - 1) / (alone ? 1 : crew.size) + 1,
                   .next_tile = task->first_tile,
                   .tiles_done = task->first_tile,
                   .band_rows = task->band_rows > 0 ? task->band_rows : UINT32_MAX,
                   .first_left = job->tile_count};
    task->wanted = (KernelSet){{false}};
    if (alone) {
        work(&run, 0);
    } else {
        crew.run(crew.threads, crew.size, work, report, &run);
    }
    task->first_tile = run.first_left;
    task->band_rows = run.band_rows;
    *failure = run.failure;
    if (run.status == RW_OK) return job_report(job, job->tile_count, error);
    if (run.status == RW_CANCELLED) return fail_cancelled(error);
    return fail(error, run.status, "%s", run.cause.message);
}
