/* The command line. */
#ifndef VIEW_OPTIONS_H
#define VIEW_OPTIONS_H

#include "options/command.h"
#include "ridgewarp_files.h"
#include "view/draw/scene.h"

#define LEAST_WINDOW_WIDTH 840
#define LEAST_WINDOW_HEIGHT 480

typedef struct ViewOptions {
    RecipeRequest recipe;
    rw_setting *flags; /* the recipe's; free them, also after a failure */
    rw_context_options context;
    SceneStart start;
    int window[2]; /* in points */
    bool sized;    /* by the user */
    const char *screenshot, *trace;
    bool no_panels, tour;
} ViewOptions;

extern const Command window_command;

/* The options point into `arguments`. */
rw_status options_read(ViewOptions *options, const Arguments *arguments, rw_error *error);
void options_print_help(void);

#endif
