#include "view/work/exporter.h"

#include "os/clock.h"
#include "os/error.h"

#include <stdio.h>
#include <stdlib.h>

#define PROGRESS_SECONDS 0.1

typedef struct ExporterJob {
    WorkerJob job;
    rw_export *export;
} ExporterJob;

typedef struct ExportReporter {
    BackgroundWorker *worker;
    double reported; /* when */
} ExportReporter;

static void post_news(BackgroundWorker *worker, ExportNews news) {
    ExportNews *copy = allocate(sizeof *copy);
    *copy = news;
    worker_post(worker, &copy->result);
}

static bool report_progress(double fraction, void *user) {
    ExportReporter *reporter = user;
    if (clock_seconds() > reporter->reported + PROGRESS_SECONDS) {
        reporter->reported = clock_seconds();
        post_news(reporter->worker, (ExportNews){.progress = fraction});
    }
    return !worker_is_outdated(reporter->worker);
}

static rw_status run_export(BackgroundWorker *worker, rw_context *context, const WorkerJob *job,
                            void *state, rw_error *error) {
    (void)state;
    ExportReporter reporter = {worker, clock_seconds()};
    rw_export *export = ((const ExporterJob *)job)->export;
    rw_export_set_progress(export, report_progress, &reporter);
    rw_status status = rw_export_run(export, context, error);
    const rw_export_info *info = rw_export_describe(export);
    ExportNews news = {.ended = true, .bytes = info->bytes, .clipped = info->clipped};
    news.cancelled = status == RW_CANCELLED;
    (void)snprintf(news.report.steps, sizeof news.report.steps, "%s", info->import_steps);
    news.report.warning =
        phrase("%s", rw_export_warning(export, 0) ? rw_export_warning(export, 0) : "");
    if (status == RW_OK || news.cancelled) post_news(worker, news);
    return status;
}

BackgroundWorker *exporter_start(rw_context_options options) {
    return worker_start(options, run_export, NULL);
}

static rw_status create_export(const rw_recipe *recipe, const rw_sources *sources,
                               ExportChoice choice, const char *path, rw_export **export,
                               rw_error *error) {
    /* The whole image is what the window frames, also when the recipe came from one tile. */
    rw_region image = rw_recipe_region(recipe);
    Phrase window = phrase("%d,%d,%u,%u", image.x, image.y, image.width, image.height);
    Phrase tiles = phrase("%ux%u", choice.tiles, choice.tiles);
    /* With these slashes it is a folder, whatever equals sign or extension its name has. */
    Path output = choice.target != NO_TARGET
                      ? path_format("%s%s/", path_is_absolute(path) ? "" : "./", path)
                      : path_format("%s=%s", rw_layer_describe(choice.layer)->name, path);
    rw_setting settings[4] = {
        {"output", output.text}, {"window", window.text}, {"literal-names", "true"}};
    size_t count = 3;
    if (choice.tiles > 1) settings[2] = (rw_setting){"tiles", tiles.text};
    if (choice.target != NO_TARGET)
        settings[count++] = (rw_setting){"target", rw_target_name((size_t)choice.target)};
    return rw_export_create(recipe, sources, settings, count, export, error);
}

static rw_status plan_export(const Document *document, ExportChoice choice, const char *path,
                             rw_export **export, rw_error *error) {
    rw_recipe *recipe = recipe_copy(document->shown);
    /* Only an input needs the sources, and the tour's may end before its export does. */
    const rw_sources *sources = rw_recipe_uses(recipe, "input") ? document->sources : NULL;
    rw_status status = document_check_output(document, path, error);
    if (status == RW_OK) status = export_choice_apply(choice, recipe, error);
    if (status == RW_OK) status = create_export(recipe, sources, choice, path, export, error);
    rw_recipe_destroy(recipe);
    if (status != RW_OK || choice.target != NO_TARGET || rw_format_of_path(path)) return status;
    /* The library would send raw floats to "-" or to a device. */
    return fail(error, RW_INVALID, "%s names no format; add an extension, such as .png", path);
}

static void release_export(WorkerJob *job) {
    rw_export_destroy(((ExporterJob *)job)->export);
}

rw_status exporter_submit(BackgroundWorker *worker, const Document *document, ExportChoice choice,
                          const char *path, rw_error *error) {
    rw_export *export = NULL;
    rw_status status = plan_export(document, choice, path, &export, error);
    if (status != RW_OK || !worker) {
        rw_export_destroy(export);
        return status;
    }
    ExporterJob *job = allocate(sizeof *job);
    *job =
        (ExporterJob){{.recipe = recipe_copy(document->shown), .release = release_export}, export};
    worker_submit(worker, &job->job);
    return RW_OK;
}
