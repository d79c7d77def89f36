/* What the window does with files and news, apart from how it is asked. */
#include "view/ui/app.h"

#include "os/clock.h"
#include "os/file.h"
#include "view/model/saving.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOTICE_SECONDS 5.0

void notify(App *app, const char *format, ...) {
    app->notice = (Notice){.until = clock_seconds() + NOTICE_SECONDS};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(app->notice.text, sizeof app->notice.text, format, arguments);
    va_end(arguments);
}

static void make_notice_an_error(App *app) {
    app->notice.is_error = true;
    app->notice.until = INFINITY;
}

bool succeeded(App *app, rw_status status, const rw_error *error) {
    if (status == RW_OK) return true;
    notify(app, "%s", error->message);
    make_notice_an_error(app);
    return false;
}

void app_show_tour_step(App *app, int step) {
    tour_go_to_step(&app->tour, step);
    app->scene.layer = tour_step(&app->tour)->layer;
    app->scene.camera = CAMERA_MAP;
    app->shows_probe = true;
}

void app_begin_tour(App *app) {
    Tour *tour = &app->tour;
    rw_error error;
    if (!succeeded(app, tour_open(tour, &error), &error)) return;
    tour->layer = app->scene.layer;
    tour->camera = (int)app->scene.camera;
    tour->shows_probe = app->shows_probe;
    app->document = &tour->lesson;
    app->shows_panels = true;
    scene_go_home(&app->scene);
    app_show_tour_step(app, 1);
}

void app_end_tour(App *app) {
    Tour *tour = &app->tour;
    if (tour->step == 0) return;
    app->document = &app->own;
    app->scene.layer = tour->layer;
    app->scene.camera = (Camera)tour->camera;
    app->shows_probe = tour->shows_probe;
    scene_go_home(&app->scene);
    tour_close(tour);
}

/* What was unsaved is now only in the history, which the user must be told. */
static void announce(App *app, const char *verb, const char *name, bool was_unsaved) {
    notify(app, "%s %s%s", verb, name,
           was_unsaved ? ". Undo brings back your unsaved changes." : "");
    if (was_unsaved) app->notice.until = INFINITY;
}

rw_status app_open(App *app, const char *path, rw_error *error) {
    bool was_unsaved = app->own.unsaved;
    rw_status status = document_open(&app->own, path, error);
    if (status != RW_OK) return status;
    app_end_tour(app);
    scene_go_home(&app->scene);
    announce(app, "Opened", path_name(path), was_unsaved);
    return RW_OK;
}

void app_start_anew(App *app) {
    bool was_unsaved = app->own.unsaved;
    rw_error error;
    if (!succeeded(app, document_start_anew(&app->own, &error), &error)) return;
    app_end_tour(app);
    scene_go_home(&app->scene);
    announce(app, "Started", "a new world", was_unsaved);
}

void app_use_preset(App *app, const char *name) {
    bool was_unsaved = app->own.unsaved;
    rw_error error;
    if (!succeeded(app, document_use_preset(&app->own, name, &error), &error)) return;
    scene_go_home(&app->scene);
    *app->notice.text = '\0';
    if (was_unsaved) announce(app, "Switched to", name, true);
}

rw_status app_save(App *app, const char *path, rw_error *error) {
    rw_status status = document_save(&app->own, path, error);
    if (status == RW_OK) notify(app, "Saved %s", path);
    return status;
}

rw_status app_export(App *app, const char *path, rw_error *error) {
    ExportState *exporting = &app->exporting;
    rw_status status =
        exporter_submit(exporting->worker, app->document, app->dialog.export, path, error);
    if (status == RW_OK) *exporting = (ExportState){exporting->worker, true, .path = path_of(path)};
    return status;
}

void app_ask(App *app, DialogKind kind, const char *key) {
    dialog_open(&app->dialog, kind, key, &app->own);
}

void app_ask_to_save(App *app, bool then_quit) {
    Document *own = &app->own;
    if (!document_can_save_in_place(own)) {
        app_ask(app, DIALOG_SAVE, NULL);
        app->dialog.then_quit = then_quit;
        return;
    }
    rw_error error;
    Path path = own->path;
    if (succeeded(app, app_save(app, path.text, &error), &error) && then_quit) app_ask_to_quit(app);
}

void app_ask_to_quit(App *app) {
    app_end_tour(app);
    if (app->own.unsaved || app->exporting.running)
        app_ask(app, DIALOG_QUIT, NULL);
    else
        app->quitting = true;
}

static void reload(App *app, const char *path) {
    Document *own = &app->own;
    bool is_recipe = strcmp(path, own->path.text) == 0;
    if (is_recipe && path_stamp(path) == own->stamp) return; /* this window wrote it */
    bool loses_changes = is_recipe && own->unsaved;
    rw_error error;
    if ((is_recipe ? document_reload(own, &error) : document_reattach(own, path, &error)) ==
        RW_OK) {
        announce(app, "Reloaded", path_name(path), loses_changes);
        return;
    }
    notify(app, "%s\nThe last good terrain is still shown.", error.message);
    make_notice_an_error(app);
}

static void hear_of_export(App *app, const WorkerResult *result) {
    ExportState *exporting = &app->exporting;
    const ExportNews *news = (const ExportNews *)result;
    exporting->running = succeeded(app, result->error.status, &result->error) && !news->ended;
    if (result->error.status != RW_OK) return;
    exporting->progress = news->progress;
    if (!news->ended) return;
    if (news->cancelled) {
        notify(app, "The export was cancelled, and no unfinished file was left");
    } else if (news->clipped) {
        notify(app, "Exported %s, but %" PRIu64 " heights lie outside range and were clipped",
               exporting->path.text, news->clipped);
        make_notice_an_error(app);
    } else {
        notify(app, "Exported %s (%.1f MB)", exporting->path.text, (double)news->bytes / 1e6);
        exporting->report = news->report;
        if (*news->report.steps && app->dialog.kind == DIALOG_NONE)
            app_ask(app, DIALOG_REPORT, NULL);
    }
}

void app_cancel_export(App *app) {
    ExportNews news = {.ended = true, .cancelled = true};
    if (worker_cancel(app->exporting.worker)) hear_of_export(app, &news.result);
}

void app_follow_files(App *app) {
    if (!source_watch_follow(&app->watch, &app->own))
        notify(app, "The system cannot watch the recipe's files, so changes will not be reloaded");
}

void app_collect(App *app) {
    scene_collect(&app->scene);
    meters_collect(&app->meters);
    for (WorkerResult *result; (result = worker_take(app->exporting.worker)); free(result))
        hear_of_export(app, result);

    rw_error error;
    char *dropped = app->input.dropped.text;
    if (*dropped) succeeded(app, app_open(app, dropped, &error), &error);
    *dropped = '\0';
    for (const char *path; (path = source_watch_next_change(&app->watch));) reload(app, path);
    if (clock_seconds() >= app->notice.until) app->notice = (Notice){.until = INFINITY};
}
