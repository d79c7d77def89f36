/* What every command shares. A command is one file that defines a Command; main.c parses the
   command line against it, runs it, and turns its status into a message and an exit code. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "options/values.h"
#include "os/error.h"
#include "ridgewarp_files.h"
#include "text/values.h"

#include <jansson.h>

extern const Command render_command, stats_command, probe_command, verify_command, recipe_command,
    view_command, bench_command, devices_command, presets_command;

/* ---- The shared groups (setup.c) ---- */

/* Loads the recipe that the arguments describe; `sources` may be NULL. The caller destroys it. */
rw_status load_recipe(const Arguments *arguments, rw_sources *sources, rw_recipe **recipe,
                      rw_error *error);

/* The same for readings, which need square cells. `window` may be NULL, or gets the --window; else
   the part that an image given as the recipe holds; else the whole image. */
rw_status open_recipe(const Arguments *arguments, rw_recipe **recipe, rw_region *window,
                      rw_error *error);

/* `work` is rw_work of the whole job. Closing prints the context's notice; NULL does nothing. */
rw_status open_context(const Arguments *arguments, double work, rw_context **context,
                       rw_error *error);
void close_context(rw_context *context);

/* ---- Reporting (report.c) ---- */

/* Prints one line on standard error, after the program's name. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints a value on standard output and releases it. NULL, from a failed json_pack, is an error. */
rw_status print_json(json_t *value, rw_error *error);

#endif
