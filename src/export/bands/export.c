#include "export/bands/export.h"

#include "export/bands/pipeline.h"
#include "formats/derive.h"
#include "formats/geo/ground.h"
#include "os/atomic.h"
#include "os/error.h"
#include "os/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Memory grows with the width: 1 GiB a band for a GeoTIFF of heights this wide. */
enum { MAX_WIDTH = 1 << 20 };

static const FormatWriter *const writers[FORMAT_COUNT] = {
    [FORMAT_PNG] = &png_writer,       [FORMAT_TERRAIN_RGB] = &png_writer,
    [FORMAT_TERRARIUM] = &png_writer, [FORMAT_F32] = &raw_writer,
    [FORMAT_R16] = &raw_writer,       [FORMAT_TIFF] = &tiff_writer,
    [FORMAT_EXR] = &exr_writer,       [FORMAT_JPEG] = &stb_writer,
    [FORMAT_TGA] = &stb_writer,       [FORMAT_BMP] = &stb_writer,
    [FORMAT_GLB] = &glb_writer,       [FORMAT_OBJ] = &obj_writer,
    [FORMAT_CSV] = &vector_writer,    [FORMAT_GEOJSON] = &vector_writer,
};

static rw_status check_region(rw_region region, rw_error *error) {
    if (!region.width || !region.height)
        return fail(error, RW_INVALID, "the region to write is empty");
    if (region.width > MAX_WIDTH)
        return fail(error, RW_INVALID,
                    "%u columns are past the limit of %d for one file; use tiles", region.width,
                    MAX_WIDTH);
    if (region.height > INT32_MAX || (int64_t)region.x + region.width > INT32_MAX ||
        (int64_t)region.y + region.height > INT32_MAX)
        return fail(error, RW_INVALID, "the region reaches past sample %d", INT32_MAX);
    return RW_OK;
}

static bool crop_fits(rw_region crop, rw_region region) {
    return crop.y == region.y && crop.height && crop.height <= region.height &&
           crop.x >= region.x && (int64_t)crop.x + crop.width <= (int64_t)region.x + region.width;
}

static rw_status check_ground(const ExportJob *job, const ExportOutput *output, rw_error *error) {
    if (is_mesh(output->format))
        return ground_check(job->recipe, job->georeference, "a mesh", error);
    rw_layer layer = output->layer;
    /* A model that cannot lie flat still has a picture, as stretched as on any map of its grid. */
    bool shaded = layer == RW_LAYER_TERRAIN || layer == RW_LAYER_HILLSHADE;
    if (!layer_measures_ground(layer) || (shaded && job->georeference && job->georeference->flaw))
        return RW_OK;
    char what[64];
    (void)snprintf(what, sizeof what, "the %s layer", rw_layer_describe(layer)->name);
    return ground_check(job->recipe, job->georeference, what, error);
}

static rw_status plan_sink(const ExportJob *job, const ExportOutput *output, Sink *sink,
                           rw_error *error) {
    const char *name = strcmp(output->path, "-") ? output->path : "standard output";
    if (!rw_layer_describe(output->layer) || !format_describe(output->format)) {
        fail(error, RW_INVALID, "%s: no such layer or format", name);
        return RW_INVALID;
    }
    *sink = (Sink){.job = job,
                   .output = output,
                   .writer = writers[output->format],
                   .name = name,
                   .region = output_region(output, job->region)};
    if (!crop_fits(sink->region, job->region))
        return fail(error, RW_INVALID, "%s: a crop must lie in the region, on its north edge",
                    name);
    if (output->flip_rows && sink->writer != &raw_writer)
        return fail(error, RW_INVALID, "%s: only r16 and f32 can have their rows flipped", name);
    if ((output->as_rgb || output->pack) && output->format != FORMAT_EXR)
        return fail(error, RW_INVALID, "%s: this output must be exr", name);
    if (is_listed(output->content) && !is_vector(output->format))
        return fail(error, RW_INVALID, "%s: %s can be written as csv or geojson", name,
                    output_name(job->recipe, output));
    if (output->content != CONTENT_LAYER && is_mesh(output->format))
        return fail(error, RW_INVALID, "%s: %s is no mesh; a glb of the heights has their water",
                    name, output_name(job->recipe, output));
    rw_status status = sink->writer->plan(sink, error);
    if (status == RW_OK) derive_plan(sink);
    return status == RW_OK ? check_ground(job, output, error) : status;
}

static rw_status plan_sinks(const ExportJob *job, Sink *sinks, rw_error *error) {
    if (!job->output_count || job->output_count > EXPORT_MAX_OUTPUTS) {
        fail(error, RW_INVALID, "there are %zu outputs; use 1 to %d", job->output_count,
             EXPORT_MAX_OUTPUTS);
        return RW_INVALID;
    }
    rw_status status = rw_recipe_check(job->recipe, error);
    if (status == RW_OK) status = check_region(job->region, error);
    for (size_t index = 0; status == RW_OK && index < job->output_count; index++)
        status = plan_sink(job, &job->outputs[index], &sinks[index], error);
    return status;
}

static rw_status check_path(const ExportJob *job, size_t index, rw_error *error) {
    const char *path = job->outputs[index].path;
    bool standard = !strcmp(path, "-");
    if (standard && is_terminal(stdout) && job->outputs[index].format != FORMAT_OBJ)
        return fail(error, RW_INVALID, "standard output is a terminal; redirect it or name a file");
    for (size_t other = 0; other < index; other++) {
        const char *other_path = job->outputs[other].path;
        if (same_file(path, other_path) || (standard && !strcmp(other_path, "-")))
            return fail(error, RW_INVALID, "two outputs would be the same file: %s and %s",
                        other_path, path);
    }
    for (size_t input = 0; input < job->input_count; input++)
        if (strcmp(job->inputs[input], "-") != 0 && same_file(path, job->inputs[input]))
            return fail(error, RW_INVALID, "%s would replace the input %s; choose another name",
                        path, job->inputs[input]);
    return atomic_check(path, error);
}

static rw_status prepare(const ExportJob *job, Sink *sinks, rw_error *error) {
    rw_status status = plan_sinks(job, sinks, error);
    for (size_t index = 0; status == RW_OK && index < job->output_count; index++)
        status = check_path(job, index, error);
    return status;
}

rw_status export_check_formats(const ExportJob *job, rw_error *error) {
    Sink sinks[EXPORT_MAX_OUTPUTS];
    return plan_sinks(job, sinks, error);
}

static rw_status begin_sink(Sink *sink, AtomicFile **file, rw_error *error) {
    rw_status status = atomic_open(sink->output->path, sink->seeks, file, error);
    if (status != RW_OK) return status;
    sink->stream = atomic_stream(*file);
    if (!(sink->state = calloc(1, sink->writer->state_size + 1))) return fail_no_memory(error);
    if (sink->writer->begin) status = sink->writer->begin(sink, error);
    return sink->failure ? sink_status(sink, error) : status;
}

static rw_status finish_sink(Sink *sink, AtomicFile *file, rw_error *error) {
    sink->finishing = true;
    rw_status status = sink->writer->finish ? sink->writer->finish(sink, error) : RW_OK;
    if (sink->failure) return sink_status(sink, error);
    return status == RW_OK ? atomic_settle(file, error) : status;
}

/* Each list is an equal part of a job's progress, and all grids together are another. */
typedef struct JobPart {
    const ExportJob *job;
    size_t index, count;
} JobPart;

static bool report_part(double fraction, void *user) {
    const JobPart *part = user;
    const ExportJob *job = part->job;
    return !job->progress ||
           job->progress(((double)part->index + fraction) / (double)part->count, job->user);
}

static rw_status fill_sinks(rw_context *context, const ExportJob *job, Sink *sinks,
                            uint64_t *clipped, rw_error *error) {
    size_t lists = 0;
    for (size_t index = 0; index < job->output_count; index++)
        lists += sinks[index].writer->list != NULL;
    JobPart part = {job, 0, lists + (lists < job->output_count)};
    rw_status status = RW_OK;
    rw_context_set_progress(context, report_part, &part);
    for (Sink *sink = sinks; status == RW_OK && part.index < lists; sink++) {
        if (!sink->writer->list) continue;
        status = sink->writer->list(sink, context, error);
        if (status == RW_OK && !report_part(1, &part)) status = fail_cancelled(error);
        part.index++;
    }
    rw_context_set_progress(context, NULL, NULL);
    if (status != RW_OK || lists == job->output_count) return status;
    ExportJob grids = *job;
    grids.progress = report_part;
    grids.user = &part;
    return pipeline_run(context, &grids, sinks, clipped, error);
}

rw_status export_run(rw_context *context, const ExportJob *job, ExportReport *report,
                     rw_error *error) {
    Sink sinks[EXPORT_MAX_OUTPUTS] = {0};
    AtomicFile *files[EXPORT_MAX_OUTPUTS] = {0};
    ExportReport totals = {0};
    size_t count = job->output_count;
    rw_status status = prepare(job, sinks, error);
    if (status != RW_OK) return status;
    for (size_t index = 0; status == RW_OK && index < count; index++)
        status = begin_sink(&sinks[index], &files[index], error);
    if (status == RW_OK) status = fill_sinks(context, job, sinks, totals.clipped, error);
    for (size_t index = 0; status == RW_OK && index < count; index++)
        status = finish_sink(&sinks[index], files[index], error);
    if (status == RW_OK && job->before_commit) {
        int descriptors[EXPORT_MAX_OUTPUTS];
        for (size_t index = 0; index < count; index++)
            descriptors[index] = atomic_descriptor(files[index]);
        status = job->before_commit(descriptors, job->commit_user, error);
    }

    for (size_t index = 0; index < count; index++) {
        Sink *sink = &sinks[index];
        if (sink->state && sink->writer->release) sink->writer->release(sink);
        free(sink->state);
        totals.bytes += sink->size;
        if (status == RW_OK)
            status = atomic_commit(files[index], error);
        else
            atomic_discard(files[index]);
    }
    if (report) *report = totals;
    return status;
}
