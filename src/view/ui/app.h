/* The state of the whole window. */
#ifndef VIEW_UI_APP_H
#define VIEW_UI_APP_H

#include "view/draw/scene.h"
#include "view/model/dialog.h"
#include "view/model/keys.h"
#include "view/model/tour.h"
#include "view/ui/edit/editor.h"
#include "view/ui/widgets.h"
#include "view/work/exporter.h"
#include "view/work/meters.h"
#include "view/work/source_watch.h"

typedef struct Notice {
    char text[sizeof(rw_error) + 256]; /* "" for none */
    bool is_error;
    double until; /* by clock_seconds(); infinite for one that stays until it is clicked or put
                     right */
} Notice;

typedef struct ExportState {
    BackgroundWorker *worker;
    bool running;
    double progress;
    Path path;
    ImportAdvice report; /* of the last one that ended */
} ExportState;

typedef struct App {
    GLFWwindow *window;
    Screen screen;
    Input input;
    SourceWatch watch;
    Widgets widgets;

    Document own;       /* the user's */
    Document *document; /* that one, or the tour's */
    Scene scene;
    Meters meters;
    ExportState exporting;

    KeyStates key_states;
    Editor editor;
    Dialog dialog;
    Tour tour;
    Notice notice;
    bool shows_panels, shows_probe, minimized, quitting;

    double change_time;   /* when the window woke to the event behind the last request */
    uint64_t frames;      /* that were shown */
    double frame_seconds; /* of recent frames in which the terrain changed */
} App;

void notify(App *app, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Shows the error unless the status is RW_OK, and says whether it is. */
bool succeeded(App *app, rw_status status, const rw_error *error);

/* Takes in what the workers and the file watch have to say. */
void app_collect(App *app);
void app_follow_files(App *app);

rw_status app_open(App *app, const char *path, rw_error *error);
void app_start_anew(App *app);
void app_use_preset(App *app, const char *name);
rw_status app_save(App *app, const char *path, rw_error *error);
rw_status app_export(App *app, const char *path, rw_error *error);
void app_cancel_export(App *app);

/* Opens a dialog. `key` is for DIALOG_CHOOSE. */
void app_ask(App *app, DialogKind kind, const char *key);

/* Saves at once if that can lose nothing, and otherwise asks for a name. */
void app_ask_to_save(App *app, bool then_quit);
void app_ask_to_quit(App *app);

void app_begin_tour(App *app);
void app_show_tour_step(App *app, int step);

/* Goes back to the user's recipe. It does nothing when there is no tour. */
void app_end_tour(App *app);

#endif
