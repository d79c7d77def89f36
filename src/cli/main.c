#include "cli/help.h"
#include "options/parse.h"
#include "os/program.h"

#include <stdlib.h>
#include <string.h>

static const Command *const commands[] = {
    &render_command, &view_command,    &recipe_command, &presets_command, &stats_command,
    &probe_command,  &devices_command, &verify_command, &bench_command,   NULL};

static rw_status unknown_command(const char *name, rw_error *error) {
    const char *names[MAX_NAMES + 1] = {"--help", "--version"};
    for (size_t i = 0; commands[i]; i++) names[i + 2] = commands[i]->name;
    const char *nearest = rw_nearest_name(name, names);
    if (nearest)
        return fail(error, RW_INVALID, "unknown command \"%s\"; did you mean %s?", name, nearest);
    return fail(error, RW_INVALID,
                "\"%s\" is not a command; start with one, such as render (see --help)", name);
}

static rw_status run_command(const char *name, char **words, rw_error *error) {
    const Command *command;
    for (size_t i = 0; (command = commands[i]); i++)
        if (strcmp(command->name, name) == 0) break;
    if (!command) return unknown_command(name, error);

    Arguments arguments;
    rw_status status = parse_arguments(command, commands, words, &arguments, error);
    if (!status && option_text(&arguments, "help"))
        print_command_help(command);
    else if (!status)
        status = command->run(&arguments, error);
    free(arguments.flags);
    return status;
}

static rw_status run(char **words, rw_error *error) {
    const char *first = words[0];
    if (!first) return fail(error, RW_INVALID, "name a command, such as render (see --help)");
    if (strcmp(first, "--version") == 0) {
        printf("ridgewarp %s\n", rw_version());
        return RW_OK;
    }
    if (strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0 && strcmp(first, "help") != 0)
        return run_command(first, words + 1, error);
    if (words[1]) return run_command(words[1], (char *[]){words[1], "--help", NULL} + 1, error);
    print_program_help(commands);
    return RW_OK;
}

int main(int count, char **words) {
    words = program_begin(count, words);
    rw_error error = {0};
    rw_status status = run(words, &error);
    if (!status && (fflush(stdout) != 0 || ferror(stdout)))
        status = fail_errno(&error, RW_FAILED, "write", "standard output");
    if (!status) return EXIT_SUCCESS;
    note("%s", error.message);
    return status == RW_INVALID ? 2 : EXIT_FAILURE;
}
