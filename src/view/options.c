#include "view/options.h"

#include "options/help.h"
#include "options/values.h"
#include "os/error.h"
#include "ridgewarp_files.h"
#include "text/values.h"

#include <math.h>
#include <stdio.h>

enum { MOST_WINDOW_SIDE = 8192 };

static const Option view_options[] = {
    {"camera", "NAME", "The first view: map (the default), 3d, fly or walk"},
    {"layer", "NAME", "The first layer (default: terrain)"},
    {"orbit", "H,P,D", "In 3D: heading and pitch in degrees, distance in image widths"},
    {"eye", "X,Y,Z,H,P", "To fly or walk: place, height over the ground, heading and pitch"},
    {"block", NULL, "In 3D, show the image alone, without its surroundings"},
    {"tour", NULL, "Start with the tour of domain warping"},
    {"no-panels", NULL, "Show the terrain alone; Tab brings the panels back"},
    {"window-size", "WxH", "In points (default: 1280x720)"},
    {"screenshot", "FILE", "Write the first complete frame, and exit"},
    {"trace", "FILE", "Append the window's state as a line of JSON when it changes"},
    {0}};

const Command window_command = {
    .name = "view", .takes = TAKES_KEYS | TAKES_CONTEXT, .options = view_options};

void options_print_help(void) {
    (void)puts("Usage: ridgewarp view [RECIPE] [--preset NAME] [--KEY VALUE]... [OPTION]...\n\n"
               "Opens the preview window. RECIPE is a recipe file, or an image that carries one.\n"
               "`ridgewarp render --help` lists the keys.");
    print_options(&window_command);
}

static rw_status read_window_size(const char *text, int window[2], rw_error *error) {
    if (!text) return RW_OK;
    int64_t size[2];
    if (!parse_integers(text, 'x', size, 2) || size[0] < LEAST_WINDOW_WIDTH ||
        size[0] > MOST_WINDOW_SIDE || size[1] < LEAST_WINDOW_HEIGHT || size[1] > MOST_WINDOW_SIDE)
        return fail(error, RW_INVALID, "--window-size is \"%s\"; use %dx%d to %dx%d", text,
                    LEAST_WINDOW_WIDTH, LEAST_WINDOW_HEIGHT, MOST_WINDOW_SIDE, MOST_WINDOW_SIDE);
    window[0] = (int)size[0];
    window[1] = (int)size[1];
    return RW_OK;
}

static rw_status read_orbit(const char *text, Orbit *orbit, rw_error *error) {
    if (!text) return RW_OK;
    double numbers[3] = {0};
    bool parsed = parse_reals(text, ',', numbers, 3);
    *orbit = (Orbit){numbers[0], numbers[1], numbers[2]};
    if (parsed && fabs(orbit->heading) <= 360 && orbit->pitch >= LEAST_PITCH &&
        orbit->pitch <= MOST_PITCH && orbit->distance >= LEAST_DISTANCE &&
        orbit->distance <= MOST_DISTANCE)
        return RW_OK;
    return fail(
        error, RW_INVALID,
        "--orbit is \"%s\"; use HEADING,PITCH,DISTANCE with -360 to 360, %g to %g and %g to %g",
        text, LEAST_PITCH, MOST_PITCH, LEAST_DISTANCE, MOST_DISTANCE);
}

static rw_status read_pose(const char *text, Pose *pose, rw_error *error) {
    if (!text) return RW_OK;
    double numbers[5] = {0};
    bool parsed = parse_reals(text, ',', numbers, 5);
    *pose = (Pose){{numbers[0], numbers[1]}, numbers[2], numbers[3], numbers[4]};
    if (parsed && fabs(pose->place.x) <= FARTHEST_PLACE && fabs(pose->place.y) <= FARTHEST_PLACE &&
        pose->above > 0 && pose->above <= HIGHEST_FLIGHT && fabs(pose->heading) <= 360 &&
        fabs(pose->pitch) <= MOST_PITCH)
        return RW_OK;
    return fail(error, RW_INVALID,
                "--eye is \"%s\"; use X,Y,HEIGHT,HEADING,PITCH with a place within %g m, a height "
                "above 0 and up to %g m, -360 to 360 and -%g to %g",
                text, FARTHEST_PLACE, HIGHEST_FLIGHT, MOST_PITCH, MOST_PITCH);
}

static void collect_recipe(ViewOptions *options, const Arguments *arguments) {
    options->flags = allocate((arguments->flag_count + 1) * sizeof(rw_setting));
    options->recipe = (RecipeRequest){.preset = option_text(arguments, "preset"),
                                      .file = arguments->recipe_file,
                                      .flags = options->flags};
    for (size_t index = 0; index < arguments->flag_count; index++) {
        Flag flag = arguments->flags[index];
        if (is_recipe_flag(flag.name))
            options->flags[options->recipe.flag_count++] = (rw_setting){flag.name, flag.value};
    }
}

rw_status options_read(ViewOptions *options, const Arguments *arguments, rw_error *error) {
    *options = (ViewOptions){.start.layer = RW_LAYER_TERRAIN,
                             .window = {1280, 720},
                             .sized = option_text(arguments, "window-size") != NULL,
                             .screenshot = option_text(arguments, "screenshot"),
                             .trace = option_text(arguments, "trace"),
                             .start.block = option_text(arguments, "block") != NULL,
                             .no_panels = option_text(arguments, "no-panels") != NULL,
                             .tour = option_text(arguments, "tour") != NULL};
    collect_recipe(options, arguments);
    const char *layer = option_text(arguments, "layer");
    int camera = option_text(arguments, "eye") ? CAMERA_FLY : CAMERA_MAP;
    if (option_choice(arguments, "camera", camera_names, &camera, error) ||
        (layer && rw_layer_find(layer, &options->start.layer, error)) ||
        read_orbit(option_text(arguments, "orbit"), &options->start.orbit, error) ||
        read_pose(option_text(arguments, "eye"), &options->start.pose, error) ||
        read_window_size(option_text(arguments, "window-size"), options->window, error) ||
        read_context_options(arguments, &options->context, error))
        return RW_INVALID;
    options->start.camera = (Camera)camera;
    return options->screenshot ? rw_picture_save(options->screenshot, NULL, 1, 1, error) : RW_OK;
}
