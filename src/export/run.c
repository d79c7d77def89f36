#include "export/run.h"

#include "export/delivery.h"
#include "export/description.h"
#include "export/manifest.h"
#include "export/ownership.h"
#include "export/range.h"
#include "export/receipt.h"
#include "export/sheet.h"
#include "os/clock.h"
#include "os/lock.h"

#include <math.h>
#include <stdlib.h>

typedef struct BatchRun {
    Batch *batch;
    ProductSet *pending; /* for each tile of each seed, the products to render, as bits */
    Courier courier;
} BatchRun;

/* Those on the manifest's name and on each product's first tile. */
typedef struct SeedLocks {
    NameLock held[EXPORT_MAX_OUTPUTS + 1];
    size_t count;
} SeedLocks;

static bool is_mine(const Batch *batch, uint32_t seed, uint32_t index) {
    if (batch->only_tile >= 0)
        return index == batch->only_tile && seed % batch->shard_count == batch->shard;
    return (seed * tiling_count(&batch->tiling) + index) % batch->shard_count == batch->shard;
}

static bool draws_sheet(const Batch *batch) {
    return *batch->sheet.path.text && batch->shard == 0;
}

static rw_status check_cancelled(BatchRun *run, rw_error *error) {
    return tally_goes_on(&run->courier.tally) ? RW_OK : fail_cancelled(error);
}

/* Which of these products of a tile have no matching receipt, as bits. */
static ProductSet unfinished_products(BatchRun *run, const Tile *tile, ProductSet products,
                                      Scrutiny scrutiny) {
    for (size_t i = 0; i < run->batch->product_count; i++) {
        FileRecord record;
        if (products & BIT(i) &&
            receipt_find(tile->paths[i].text, scrutiny, &run->courier.tally, &record) &&
            record.key == receipt_key(run->batch, tile->region, &tile->outputs[i]))
            products &= ~BIT(i);
    }
    return products;
}

static ProductSet all_products(const Batch *batch) {
    return batch->product_count ? UINT64_MAX >> (EXPORT_MAX_OUTPUTS - batch->product_count) : 0;
}

static rw_status find_work(BatchRun *run, rw_error *error) {
    Batch *batch = run->batch;
    uint32_t count = tiling_count(&batch->tiling);
    rw_status status = RW_OK;
    for (uint32_t seed = 0; !status && seed < batch->seed_count; seed++) {
        status = batch_select_seed(batch, seed, error);
        for (uint32_t index = 0; !status && index < count; index++) {
            if (!is_mine(batch, seed, index)) continue;
            Tile tile;
            batch_tile(batch, index, &tile);
            ProductSet pending = all_products(batch);
            if (batch->resume) pending = unfinished_products(run, &tile, pending, READ_ALWAYS);
            run->pending[seed * count + index] = pending;
            if (pending) run->courier.tally.total += region_samples(tile.region);
            if (batch->resume) status = check_cancelled(run, error);
        }
    }
    if (draws_sheet(batch)) run->courier.tally.total += sheet_samples(batch);
    return status;
}

/* An export never comes back to its ground. Small tiles share their halos in this much, and large
   bands pass it by. A GPU gains from more, in dispatches. */
#define EXPORT_CACHE_BYTES ((size_t)16 << 20)

/* No context is made for a job that is finished already. */
static rw_status need_context(BatchRun *run, rw_error *error) {
    if (run->courier.context) return RW_OK;
    Batch *batch = run->batch;
    double measured = batch->ranges ? region_samples(batch->tiling.region) * batch->seed_count : 0;
    batch->context.work = rw_work(batch->recipe, fmax(run->courier.tally.total, measured));
    rw_status status = rw_context_create(&batch->context, &run->courier.context, error);
    if (!status && rw_context_describe(run->courier.context).backend == RW_BACKEND_CPU)
        rw_context_set_cache(run->courier.context, RW_CACHE_GROUND, EXPORT_CACHE_BYTES);
    return status;
}

static bool takes_part(const Batch *batch, uint32_t seed) {
    for (uint32_t index = 0; index < tiling_count(&batch->tiling); index++)
        if (is_mine(batch, seed, index)) return true;
    return false;
}

static rw_status fit_ranges(BatchRun *run, rw_error *error) {
    Batch *batch = run->batch;
    rw_status status = RW_OK;
    for (uint32_t seed = 0; !status && batch->ranges && seed < batch->seed_count; seed++) {
        FittedRange *range = &batch->ranges[seed];
        status = batch_select_seed(batch, seed, error);
        if (status || !takes_part(batch, seed) || range_recall(batch, range)) continue;
        status = need_context(run, error);
        if (!status)
            status = range_measure(batch, run->courier.context, &run->courier.tally, range, error);
    }
    return status;
}

static rw_status lock_name(const char *path, uint64_t job, SeedLocks *locks, rw_error *error) {
    if (!*path || is_stream(path)) return RW_OK;
    rw_status status = make_folders(path, error);
    if (status) return status;
    if (!name_lock_take(path, job, &locks->held[locks->count]))
        return fail(error, RW_FAILED,
                    "another job is writing %s now; wait for it, or write elsewhere", path);
    locks->count++;
    return RW_OK;
}

/* In the job's order, so two jobs for the same names meet at the first, and one gets them all. */
static rw_status lock_seed(const Batch *batch, SeedLocks *locks, rw_error *error) {
    uint64_t job = manifest_identity(batch);
    rw_status status = lock_name(manifest_path(batch).text, job, locks, error);
    for (size_t i = 0; !status && i < batch->product_count; i++)
        status = lock_name(batch_path(batch, batch->products[i].pattern.text, 0).text, job, locks,
                           error);
    return status;
}

static rw_status run_tile(BatchRun *run, uint32_t index, ProductSet pending, rw_error *error) {
    const Batch *batch = run->batch;
    Courier *courier = &run->courier;
    Tile tile;
    batch_tile(batch, index, &tile);
    /* Another job may have come and gone between the count of the work and the lock. */
    ProductSet kept = all_products(batch) & ~pending;
    ProductSet lost = unfinished_products(run, &tile, kept, TRUST_UNTOUCHED);
    if (lost && !pending) courier->tally.total += region_samples(tile.region);
    pending |= lost;
    courier->outcome->info.reused += (uint32_t)__builtin_popcountll(kept & ~lost);
    rw_status status = check_cancelled(run, error);
    if (!status && pending) status = need_context(run, error);
    if (!status && pending) status = deliver_tile(courier, batch, &tile, pending, error);
    for (size_t i = 0; !status && i < batch->product_count; i++)
        status = descriptions_write(batch, &tile, i, error);
    return status;
}

/* Counts the tiles that other shards have yet to finish. Locks do not reach other machines, so it
   also makes sure that this shard's tiles are still its own. */
static rw_status count_unfinished(BatchRun *run, uint32_t seed, uint32_t *count, rw_error *error) {
    const Batch *batch = run->batch;
    *count = 0;
    for (uint32_t index = 0; index < tiling_count(&batch->tiling); index++) {
        Tile tile;
        batch_tile(batch, index, &tile);
        ProductSet files = 0;
        for (size_t i = 0; i < batch->product_count; i++)
            if (!is_stream(tile.paths[i].text)) files |= BIT(i);
        files = unfinished_products(run, &tile, files, TRUST_UNTOUCHED);
        if (check_cancelled(run, error)) return RW_CANCELLED;
        if (files && is_mine(batch, seed, index))
            return fail(error, RW_FAILED,
                        "%s was replaced while this job ran; run it again with --resume",
                        tile.paths[__builtin_ctzll(files)].text);
        *count += files != 0;
    }
    return RW_OK;
}

/* A job on another machine withdraws the manifest after each tile that it replaces, and this one
   looks at the tiles after writing it. So one of the two always notices the other. */
static rw_status finish_seed(BatchRun *run, uint32_t seed, rw_error *error) {
    const Batch *batch = run->batch;
    Courier *courier = &run->courier;
    uint32_t unfinished;
    rw_status status = count_unfinished(run, seed, &unfinished, error);
    if (!status && !unfinished && *manifest_path(batch).text) {
        status = ownership_check_documents(batch, error);
        if (!status) status = leftovers_sweep(&courier->leftovers, &courier->tally, error);
        if (!status) status = manifest_publish(batch, error);
        if (status) return status;
        status = count_unfinished(run, seed, &unfinished, error);
        if (status || unfinished) (void)remove_file(manifest_path(batch).text, NULL);
    }
    courier->outcome->info.unfinished_tiles += unfinished;
    return status;
}

static rw_status run_seed(BatchRun *run, uint32_t seed, rw_error *error) {
    Batch *batch = run->batch;
    uint32_t count = tiling_count(&batch->tiling);
    SeedLocks locks = {0};
    bool took_part = false;
    rw_status status = batch_select_seed(batch, seed, error);
    for (uint32_t index = 0; !status && index < count; index++) {
        if (!is_mine(batch, seed, index)) continue;
        if (!took_part) status = lock_seed(batch, &locks, error);
        took_part = true;
        if (!status) status = run_tile(run, index, run->pending[seed * count + index], error);
        if (!status) status = leftovers_withdraw(&run->courier.leftovers, error);
    }
    if (!status && took_part && keeps_receipts(batch)) status = finish_seed(run, seed, error);
    while (locks.count) name_lock_release(locks.held[--locks.count]);
    return status;
}

static rw_status run_all(BatchRun *run, rw_error *error) {
    Batch *batch = run->batch;
    Courier *courier = &run->courier;
    rw_status status = RW_OK;
    for (uint32_t seed = 0; !status && batch->product_count && seed < batch->seed_count; seed++)
        status = run_seed(run, seed, error);
    if (status || !draws_sheet(batch)) return status;
    status = ownership_check_sheet(batch, error);
    if (!status) status = need_context(run, error);
    if (!status)
        status = sheet_draw(batch, courier->context, &courier->tally, &courier->outcome->info.bytes,
                            error);
    if (!status) outcome_count_file(courier->outcome, batch->sheet.path.text);
    return status;
}

rw_status batch_run(Batch *batch, rw_context *context, WorkTally tally, Outcome *outcome,
                    rw_error *error) {
    BatchRun run = {.batch = batch, .courier = {context, tally, {.batch = batch}, outcome}};
    Courier *courier = &run.courier;
    run.pending =
        calloc((size_t)batch->seed_count * tiling_count(&batch->tiling), sizeof *run.pending);
    if (!run.pending) return fail_no_memory(error);
    double start = clock_seconds();
    rw_status status = fit_ranges(&run, error);
    if (!status) status = find_work(&run, error);
    if (!status && courier->tally.total > 0) status = need_context(&run, error);
    if (!status) status = run_all(&run, error);
    outcome->info.removed = courier->leftovers.removed;
    Effort effort = {.samples = courier->tally.total, .seconds = clock_seconds() - start};
    if (courier->context) effort.device = rw_context_describe(courier->context);
    if (*effort.device.notice) warnings_add(&outcome->warnings, "%s", effort.device.notice);
    if (!status) status = outcome_conclude(outcome, batch, &effort, error);
    if (!context) rw_context_destroy(courier->context);
    listings_release(&courier->leftovers.listings);
    free(run.pending);
    return status;
}
