#include "export/outcome.h"

#include "formats/image/embedded.h"
#include "os/memory_stream.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void outcome_release(Outcome *outcome) {
    free(outcome->summary);
    free(outcome->import_steps);
    outcome->summary = outcome->import_steps = NULL;
}

void outcome_reset(Outcome *outcome, const Batch *batch, size_t warning_count) {
    outcome_release(outcome);
    memset(outcome->clipped, 0, sizeof outcome->clipped);
    outcome->warnings.count = warning_count;
    outcome->info = (rw_export_info){.summary = "", .import_steps = ""};
    for (size_t i = 0; i < batch->product_count; i++)
        outcome->info.uses_standard_output |= is_standard_output(batch->products[i].pattern.text);
}

/* Formats that span `range` clip the same heights, and count as one. */
static Format clipping_kind(Format format) {
    double span[2];
    return embedded_rgb_range(format, span) ? format : FORMAT_R16;
}

void outcome_add_report(Outcome *outcome, const ExportJob *job, const ExportReport *report) {
    uint64_t most[FORMAT_COUNT] = {0}, most_of_all = 0;
    for (size_t i = 0; i < job->output_count; i++) {
        Format kind = clipping_kind(job->outputs[i].format);
        if (report->clipped[i] > most[kind]) most[kind] = report->clipped[i];
        if (report->clipped[i] > most_of_all) most_of_all = report->clipped[i];
    }
    for (Format kind = 0; kind < FORMAT_COUNT; kind++) outcome->clipped[kind] += most[kind];
    outcome->info.clipped += most_of_all;
    outcome->info.bytes += report->bytes;
}

void outcome_count_file(Outcome *outcome, const char *path) {
    uint32_t index = outcome->info.written++;
    if (index < NAMES_SHOWN)
        outcome->names[index] =
            path_format("%s", is_standard_output(path) ? "standard output" : path);
}

static Phrase describe_bytes(uint64_t bytes) {
    static const char *const units[] = {"kB", "MB", "GB", "TB"};
    double amount = (double)bytes / 1000;
    int unit = 0;
    for (; amount >= 1000 && unit < 3; unit++) amount /= 1000;
    return phrase("%.1f %s", amount, units[unit]);
}

static Phrase describe_size(const Batch *batch) {
    Phrase size = tiling_describe(&batch->tiling);
    if (batch->seed_count == 1) return size;
    return phrase("%" PRIu32 " seeds of %s", batch->seed_count, size.text);
}

static void print_work(const Outcome *outcome, const Batch *batch, const Effort *effort,
                       FILE *stream) {
    uint32_t written = outcome->info.written;
    if (written > NAMES_SHOWN)
        (void)fprintf(stream, "wrote %" PRIu32 " files (%s, ...)", written, outcome->names[0].text);
    else
        for (uint32_t i = 0; i < written; i++)
            (void)fprintf(stream, "%s%s", i ? ", " : "wrote ", outcome->names[i].text);
    (void)fprintf(stream, ": %s, %s in %.2f s on %s, %.2f Mtexel/s", describe_size(batch).text,
                  describe_bytes(outcome->info.bytes).text, effort->seconds, effort->device.name,
                  effort->samples / effort->seconds / 1e6);
}

static rw_status write_summary(Outcome *outcome, const Batch *batch, const Effort *effort,
                               rw_error *error) {
    const rw_export_info *info = &outcome->info;
    MemoryStream memory;
    FILE *stream = memory_stream_open(&memory);
    if (!stream) return fail_no_memory(error);
    if (info->written)
        print_work(outcome, batch, effort, stream);
    else
        (void)fputs("nothing to render", stream);
    if (info->reused)
        (void)fprintf(stream, "; reused %" PRIu32 " finished file%s", info->reused,
                      info->reused > 1 ? "s" : "");
    if (info->removed)
        (void)fprintf(stream, "; removed %" PRIu32 " file%s of an earlier job", info->removed,
                      info->removed > 1 ? "s" : "");
    if (info->unfinished_tiles)
        (void)fprintf(stream, "; %" PRIu32 " other tile%s not finished for this job",
                      info->unfinished_tiles, info->unfinished_tiles > 1 ? "s are" : " is");
    outcome->summary = memory_stream_close(&memory);
    if (!outcome->summary) return fail_no_memory(error);
    outcome->info.summary = outcome->summary;
    return RW_OK;
}

static rw_status write_import_steps(Outcome *outcome, const Batch *batch, rw_error *error) {
    MemoryStream memory;
    FILE *stream = memory_stream_open(&memory);
    if (!stream) return fail_no_memory(error);
    TiledTerrain terrain = batch_terrain(batch);
    rw_status status = RW_OK;
    if (batch->ranges && batch->seed_count > 1 && *batch->folder.text)
        (void)fputs("Each seed has its own numbers, in its folder's import.txt.\n", stream);
    else
        status = target_explain(batch->target, &terrain, stream, error);
    outcome->import_steps = memory_stream_close(&memory);
    if (!outcome->import_steps) return fail_no_memory(error);
    if (!status) outcome->info.import_steps = outcome->import_steps;
    return status;
}

static void mention_clipping(Outcome *outcome, const Batch *batch, Format kind) {
    double span[RW_MAX_COMPONENTS];
    if (embedded_rgb_range(kind, span)) {
        warnings_add(&outcome->warnings,
                     "%" PRIu64 " heights were clipped, as %s holds only %.10g to %.10g m; "
                     "change base or height, or write a .tif",
                     outcome->clipped[kind], format_describe(kind)->name, span[0], span[1]);
        return;
    }
    rw_recipe_numbers(batch->recipe, "range", span);
    warnings_add(&outcome->warnings,
                 "%" PRIu64 " heights were clipped to what the output spans; range is %.10g,%.10g",
                 outcome->clipped[kind], span[0], span[1]);
}

rw_status outcome_conclude(Outcome *outcome, const Batch *batch, const Effort *effort,
                           rw_error *error) {
    const rw_export_info *info = &outcome->info;
    for (Format kind = 0; kind < FORMAT_COUNT; kind++)
        if (outcome->clipped[kind]) mention_clipping(outcome, batch, kind);
    bool whole = batch->only_tile < 0 && !info->unfinished_tiles && info->written + info->reused;
    rw_status status =
        whole && batch_imports(batch) ? write_import_steps(outcome, batch, error) : RW_OK;
    return status ? status : write_summary(outcome, batch, effort, error);
}
