/* The window is its own program, so that this one starts on a machine with no display libraries. */
#include "cli/command.h"
#include "os/file.h"
#include "os/program.h"

static rw_status start_viewer(const Arguments *arguments, rw_error *error) {
    Path viewer;
    rw_status status = program_beside("ridgewarp-view", &viewer, error);
    if (status) return status;
    if (!path_exists(viewer.text))
        return fail(error, RW_FAILED,
                    "%s is missing; build with -DRIDGEWARP_VIEWER=ON, or use render", viewer.text);

    /* Without the loader the viewer could not even start to say so. */
    const char *package = vulkan_missing_package();
    if (package)
        return fail(error, RW_FAILED,
                    "the window needs Vulkan; install %s, or use render, which does not", package);

    /* The slot before the words held this command's name. */
    char **words = arguments->words - 1;
    words[0] = viewer.text;
    return program_become(words, error);
}

const Command view_command = {
    .name = "view",
    .summary = "Open the preview window",
    .takes = TAKES_WORDS,
    .run = start_viewer,
};
