#include "view/loop.h"

#include "os/clock.h"
#include "os/desktop.h"
#include "os/error.h"
#include "os/program.h"
#include "view/ui/edit/commands.h"
#include "view/ui/edit/rescue_card.h"
#include "view/ui/layout.h"
#include "view/work/exporter.h"

#include <math.h>
#include <string.h>

/* A software driver is not held to the display's rate, and would starve the workers. */
#define SOFTWARE_FRAME_SECONDS (1.0 / 60)
#define FRAME_READING_SECONDS 0.25

/* Dear ImGui takes this many frames to open a popup and to give a field the keyboard. */
enum { SETTLING_FRAMES = 3 };

typedef struct Loop {
    App *app;
    const ViewOptions *options;
    TraceFile *trace;
    VkExtent2D size;
    uint64_t controls, shown_controls, shown_look; /* what was last built, and last shown */
    double next_frame, next_reading;
    double draft_deadline;   /* until when the next frame gives way to a draft that is being made */
    double frame_seconds[2]; /* of the last frames in which the terrain changed */
    bool due;                /* a frame is wanted, and waits only for its time */
    Phrase title;
} Loop;

static Phrase last_glfw_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return phrase("%s", description ? description : "no reason given");
}

/* At a scale of 150% the default size is a laptop's whole display, and more with the title bar. */
static void fit_to_display(GLFWwindow *window) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (!monitor) return;
    int x, y, width, height, room[4];
    glfwGetWindowPos(window, &x, &y);
    glfwGetWindowSize(window, &width, &height);
    glfwGetMonitorWorkarea(monitor, &room[0], &room[1], &room[2], &room[3]);
    bool starts_there =
        x >= room[0] && x < room[0] + room[2] && y >= room[1] && y < room[1] + room[3];
    if (starts_there && (x + width > room[0] + room[2] || y + height > room[1] + room[3]))
        glfwMaximizeWindow(window);
}

static rw_status open_window(App *app, const ViewOptions *options, rw_error *error) {
    const char *package = vulkan_missing_package();
    if (package)
        return fail(
            error, RW_UNAVAILABLE,
            "the window needs Vulkan; install %s, or use `ridgewarp render`, which does not",
            package);
    if (!glfwInit())
        return fail(error, RW_UNAVAILABLE,
                    "there is no display for the window (%s); use `ridgewarp render`, which "
                    "needs none",
                    last_glfw_error().text);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "ridgewarp");
    app->window = glfwCreateWindow(options->window[0], options->window[1], "ridgewarp", NULL, NULL);
    if (!app->window)
        return fail(error, RW_UNAVAILABLE, "cannot open a window (%s); use `ridgewarp render`",
                    last_glfw_error().text);
    input_listen(&app->input, app->window);
    return screen_create(&app->screen, app->window, options->context.device,
                         (ScreenDressing){COLOR_PANEL, gui_record}, error);
}

/* The fonts are made for one scale, so a move to another display starts the controls anew. */
static void follow_display(Loop *loop) {
    App *app = loop->app;
    int width, height, units;
    float scale;
    glfwGetFramebufferSize(app->window, &width, &height);
    glfwGetWindowSize(app->window, &units, NULL);
    glfwGetWindowContentScale(app->window, &scale, NULL);
    app->minimized = width == 0 || height == 0 || glfwGetWindowAttrib(app->window, GLFW_ICONIFIED);
    if (app->minimized) return;
    VkExtent2D size = {(uint32_t)width, (uint32_t)height};
    if (size.width != loop->size.width || size.height != loop->size.height)
        app->input.exposed = true;
    loop->size = size;
    scale = (float)clamp(scale, 0.5, 4);
    app->widgets.window = (Point){(float)width / scale, (float)height / scale};
    if (scale == app->scene.scale) return;

    DrawingDevice *device = &app->screen.device;
    device_finish(device);
    if (app->scene.scale > 0) gui_destroy();
    gui_create(app->window, device, app->screen.swapchain.pass, scale);
    app->scene.scale = scale;
    float point = scale * (float)units / (float)width;
    glfwSetWindowSizeLimits(app->window, (int)(LEAST_WINDOW_WIDTH * point),
                            (int)(LEAST_WINDOW_HEIGHT * point), GLFW_DONT_CARE, GLFW_DONT_CARE);
}

static void build_controls(Loop *loop, Event event) {
    App *app = loop->app;
    app->widgets.event = event;
    gui_begin_frame(&app->input, event, loop->size);
    layout_window(app);
    loop->controls = gui_end_frame();
}

/* Every event gets a frame of the controls to itself, though only the last is shown. */
static void handle_events(Loop *loop) {
    App *app = loop->app;
    bool unsettled = app->frames == 0 || app->input.exposed || app->dialog.opening;
    do {
        Event event = input_next(&app->input);
        build_controls(loop, event);
        unsettled |=
            event.kind == EVENT_BUTTON || event.kind == EVENT_KEY || event.kind == EVENT_WHEEL;
        for (int frame = 0; unsettled && frame < SETTLING_FRAMES; frame++)
            build_controls(loop, (Event){.kind = EVENT_NONE});
        unsettled = false;
    } while (app->input.count > 0 && !app->quitting);
}

static void request_work(Loop *loop, double start) {
    App *app = loop->app;
    uint64_t ticket = app->scene.ticket, shape = app->meters.shape;
    int exact = (int)app->meters.exact;
    scene_request(&app->scene, app->document);
    if (ticket != app->scene.ticket) {
        app->change_time = start;
        if (!loop->due && device_is_software(&app->screen.device))
            loop->draft_deadline = start + SOFTWARE_FRAME_SECONDS;
    }
    bool picture_is_done = scene_has_terrain(&app->scene) || app->scene.failure.status != RW_OK;
    meters_request(&app->meters, app->document, picture_is_done && !app->scene.sliding);

    /* The controls must not show the readings of the terrain before. */
    if (ticket != app->scene.ticket || shape != app->meters.shape ||
        exact != (int)app->meters.exact)
        build_controls(loop, (Event){.kind = EVENT_NONE});
}

static void set_title(Loop *loop) {
    const Document *own = &loop->app->own;
    const char *name = *own->path.text ? path_name(own->path.text) : own->preset;
    Phrase title =
        phrase("%s%.200s - ridgewarp", own->unsaved ? "*" : "", name ? name : "untitled");
    if (strcmp(title.text, loop->title.text) != 0)
        glfwSetWindowTitle(loop->app->window, title.text);
    loop->title = title;
}

static void show_frame(Loop *loop, double start) {
    App *app = loop->app;
    Scene *scene = &app->scene;
    device_finish(&app->screen.device); /* uploads are not part of a frame's time */
    double drawing = clock_seconds();
    Composition composition = scene_compose(scene, app->document, loop->size);
    bool new_terrain = scene->look != loop->shown_look;
    loop->due = new_terrain || loop->controls != loop->shown_controls || app->input.exposed;
    if (!loop->due) return;
    if (device_is_software(&app->screen.device)) loop->next_frame = start + SOFTWARE_FRAME_SECONDS;
    if (!screen_show(&app->screen, &composition)) return;
    device_finish(&app->screen.device);
    loop->due = app->input.exposed = false;
    loop->shown_look = scene->look;
    loop->shown_controls = loop->controls;
    app->frames++;

    /* A refined picture ends in a slice, whose time says nothing of the frame rate. */
    bool refined = scene->camera != CAMERA_MAP && scene_is_complete(scene);
    if (!new_terrain || refined) return;
    loop->frame_seconds[0] = loop->frame_seconds[1];
    loop->frame_seconds[1] = clock_seconds() - drawing;
}

/* A number that changed in every frame could not be read. The shorter of two frames leaves out
   what happens only once, such as compiling a shader. */
static void update_frame_reading(Loop *loop) {
    if (clock_seconds() < loop->next_reading && loop->app->frame_seconds > 0) return;
    loop->app->frame_seconds = fmin(loop->frame_seconds[0], loop->frame_seconds[1]);
    loop->next_reading = clock_seconds() + FRAME_READING_SECONDS;
}

/* A software driver shares the processors with the workers, so a frame without the draft would
   only delay the one with it. */
static double next_frame_time(const Loop *loop) {
    const Scene *scene = &loop->app->scene;
    bool drafting = scene->latest.result.ticket != scene->ticket;
    return fmax(loop->next_frame, drafting ? loop->draft_deadline : 0);
}

static void await_event(const Loop *loop, double keeping) {
    const App *app = loop->app;
    double wake = fmin(app->notice.until, keeping);
    if (!app->minimized)
        wake = fmin(fmin(wake, loop->due ? 0 : scene_wake_time(&app->scene)), gui_tooltip_time());
    double seconds = fmax(wake, next_frame_time(loop)) - clock_seconds();
    if (isinf(seconds))
        glfwWaitEvents();
    else if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
}

/* A first request that fails leaves nothing to show, and so does any for a screenshot. */
static rw_status check_progress(Loop *loop, rw_error *error) {
    App *app = loop->app;
    Scene *scene = &app->scene;
    const char *screenshot = loop->options->screenshot;
    if (scene->failure.status != RW_OK && (screenshot || scene->latest.result.ticket == 0)) {
        *error = scene->failure;
        return error->status;
    }
    if (!screenshot || loop->due || !scene_is_complete(scene) || !meters_are_settled(&app->meters))
        return RW_OK;
    app->quitting = true;
    Composition composition = scene_compose(scene, app->document, loop->size);
    return screen_save(&app->screen, &composition, screenshot, error);
}

static rw_status run_loop(Loop *loop, rw_error *error) {
    App *app = loop->app;
    rw_status status = RW_OK;
    while (status == RW_OK && !app->quitting && !app->watch.system.signal) {
        double start = clock_seconds();
        follow_display(loop);
        app_collect(app);
        update_frame_reading(loop);
        if (glfwWindowShouldClose(app->window)) {
            glfwSetWindowShouldClose(app->window, GLFW_FALSE);
            app_ask_to_quit(app);
            if (app->minimized) glfwRestoreWindow(app->window);
        }
        if (!app->minimized) {
            handle_events(loop);
            request_work(loop, start);
            loop->due = true;
            if (start >= next_frame_time(loop)) show_frame(loop, start);
            status = check_progress(loop, error);
        }
        set_title(loop);
        app_follow_files(app);
        double keeping = keep_unsaved_work(app);
        if (!loop->due || app->minimized) trace_append(loop->trace, app);
        if (status == RW_OK && !app->quitting) await_event(loop, keeping);
    }
    return status;
}

static rw_status run_with_screen(Loop *loop, rw_error *error) {
    App *app = loop->app;
    const ViewOptions *options = loop->options;
    app->document = &app->own;
    app->shows_panels = !options->no_panels;
    app->shows_probe = !options->screenshot;
    app->notice.until = INFINITY;
    source_watch_start(&app->watch);
    workers_begin(device_for_library(&app->screen.device));
    scene_create(&app->scene, &app->screen.textures, options->start, options->context);
    meters_create(&app->meters, options->context);
    app->exporting.worker = exporter_start(options->context);
    if (options->tour) app_begin_tour(app);
    if (!options->screenshot) rescue_find(&app->editor.rescue, &app->own);
    glfwShowWindow(app->window);
    if (!options->sized && !options->screenshot && !desktop_fits_windows())
        fit_to_display(app->window);

    rw_status status = run_loop(loop, error);

    worker_stop(app->exporting.worker);
    meters_destroy(&app->meters);
    app_end_tour(app);
    dialog_close(&app->dialog);
    editor_destroy(&app->editor);
    scene_destroy(&app->scene);
    workers_end();
    source_watch_stop(&app->watch);
    if (app->scene.scale > 0) gui_destroy();
    screen_destroy(&app->screen);
    return status;
}

rw_status run_window(App *app, const ViewOptions *options, TraceFile *trace, rw_error *error) {
    watch_block_signals();
    rw_status status = open_window(app, options, error);
    Loop loop = {.app = app, .options = options, .trace = trace};
    if (status == RW_OK) status = run_with_screen(&loop, error);
    glfwTerminate();
    return status;
}
