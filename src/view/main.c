/* ridgewarp-view: the preview window. */
#include "view/loop.h"

#include "options/parse.h"
#include "os/desktop.h"
#include "os/error.h"
#include "os/file.h"
#include "os/program.h"
#include "os/terminal.h"

#include <stdlib.h>

static App app;

/* A signal, a lost display or a lost device leaves no chance to ask about saving. */
static void keep_unsaved_recipe(void) {
    rescue_finish(&app.editor.rescue, &app.own, !app.quitting);
    if (!app.own.unsaved || app.quitting) return;
    char *command = recipe_command_line(app.own.recipe);
    if (command)
        print_error_text("ridgewarp: the recipe was not saved; the next window offers it back, and "
                         "this command has it:\n%s\n",
                         command);
    free(command);
}

static rw_status run(const ViewOptions *options, rw_error *error) {
    TraceFile trace = {0};
    rw_status status = document_create(&app.own, &options->recipe, error);
    if (status == RW_OK && options->screenshot)
        status = document_check_output(&app.own, options->screenshot, error);
    if (status == RW_OK && options->trace)
        status = document_check_output(&app.own, options->trace, error);
    if (status == RW_OK && options->trace) {
        trace.stream = file_open_stream(options->trace, FILE_TO_APPEND);
        if (!trace.stream) status = fail_errno(error, RW_INVALID, "write", options->trace);
    }
    if (status == RW_OK) status = run_window(&app, options, &trace, error);
    keep_unsaved_recipe();
    document_destroy(&app.own);
    if (trace.stream) (void)fclose(trace.stream);
    return status;
}

static rw_status run_command(const Arguments *arguments, rw_error *error) {
    if (option_text(arguments, "help")) {
        options_print_help();
        return RW_OK;
    }
    ViewOptions options;
    rw_status status = options_read(&options, arguments, error);
    if (status == RW_OK) status = run(&options, error);
    free(options.flags);
    return status;
}

int main(int count, char **words) {
    desktop_begin();
    words = program_begin(count, words);
    (void)atexit(keep_unsaved_recipe);

    const Command *const commands[] = {&window_command, NULL};
    Arguments arguments;
    rw_error error;
    rw_status status = parse_arguments(&window_command, commands, words, &arguments, &error);
    if (status == RW_OK) status = run_command(&arguments, &error);
    free(arguments.flags);

    if (status != RW_OK) desktop_complain(error.message);
    if (app.watch.system.signal) return 128 + app.watch.system.signal;
    return status == RW_OK ? 0 : status == RW_INVALID ? 2 : 1;
}
