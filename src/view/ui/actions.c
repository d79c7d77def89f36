#include "view/ui/actions.h"

#include "os/clock.h"
#include "view/ui/frame.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum { CONTROL = GLFW_MOD_CONTROL, SHIFT = GLFW_MOD_SHIFT };

static const struct {
    const char *name;
    int key, modifiers;
    const char *tip;
} actions[] = {
    [ACTION_NEW_SEED] = {"New seed", 'N', 0, "Another world of the same kind. (N)"},
    [ACTION_UNDO] = {"Undo", 'Z', CONTROL, "Ctrl+Z"},
    [ACTION_REDO] = {"Redo", 'Z', CONTROL | SHIFT, "Ctrl+Shift+Z or Ctrl+Y"},
    [ACTION_RESET] = {"Reset", 'R', CONTROL,
                      "Back to the preset, or to the recipe as last opened or saved. A right click "
                      "resets one control. (Ctrl+R)"},
    [ACTION_TOUR] = {"Tour", 'T', 0,
                     "Domain warping and its Jacobian, step by step. Your recipe is kept. (T)"},
    [ACTION_NEW] = {"New", 'N', CONTROL, "A plain land to build a world on. (Ctrl+N)"},
    [ACTION_OPEN] =
        {"Open", 'O', CONTROL,
         "A recipe, an image that carries one, or a heightmap. You can also drop it on the "
         "window. (Ctrl+O)"},
    [ACTION_SAVE] = {"Save", 'S', CONTROL,
                     "The recipe, as a small text file. (Ctrl+S; Ctrl+Shift+S for another name)"},
    [ACTION_SAVE_AS] = {"Save as", 'S', CONTROL | SHIFT, NULL},
    [ACTION_COPY] = {"Copy command", 'C', CONTROL,
                     "The command line that renders this layer of this image. (Ctrl+C)"},
    [ACTION_EXPORT] = {"Export", 'E', CONTROL,
                       "Write the frame's heights to a file, or all of it for an engine. (Ctrl+E)"},
    [ACTION_QUIT] = {"Quit", 'Q', CONTROL, NULL},
    [ACTION_MAP] = {"Map", '2', 0,
                    "Drag to pan, and turn the wheel to zoom. The frame is what Export writes: "
                    "drag its edges or corners, or press F to bring it here. (2)"},
    [ACTION_3D] = {"3D", '3', 0,
                   "Drag to orbit, turn the wheel to zoom, and drag with the right button to pan. "
                   "(3; Home resets the camera)"},
    [ACTION_FLY] = {"Fly", '4', 0,
                    "Drag to look. W, A, S, D and the wheel move, Q and E sink and rise, and Shift "
                    "hurries. (4)"},
    [ACTION_WALK] = {"Walk", '5', 0,
                     "Drag to look. W, A, S, D and the wheel move, and Shift runs. (5)"},
    [ACTION_BLOCK] = {"Block", 'B', 0, "Show the image alone, without its surroundings. (B)"},
    [ACTION_PROBE] = {"Probe", 'P', 0, "Follow the point under the cursor through the warp. (P)"},
    [ACTION_NEXT_LAYER] = {"Next layer", 'L', 0, NULL},
    [ACTION_PREVIOUS_LAYER] = {"Previous layer", 'L', SHIFT, NULL},
    [ACTION_HOME] = {"Home", GLFW_KEY_HOME, 0, NULL},
    [ACTION_FRAME] = {"Frame the view", 'F', 0, NULL},
    [ACTION_PANELS] = {"Panels", GLFW_KEY_TAB, 0, NULL}};

static bool is_possible(const App *app, Action action) {
    bool touring = app->tour.step > 0;
    switch (action) {
    case ACTION_UNDO: return !touring && app->own.past.count > 0;
    case ACTION_REDO: return !touring && app->own.future.count > 0;
    case ACTION_FRAME: return frame_can_move(app);
    case ACTION_EXPORT: return !app->exporting.running;
    case ACTION_NEXT_LAYER:
    case ACTION_PREVIOUS_LAYER: return !tour_holds_layer(&app->tour);
    case ACTION_NEW_SEED:
    case ACTION_RESET:
    case ACTION_SAVE:
    case ACTION_SAVE_AS: return !touring;
    default: return true;
    }
}

/* Short seeds are easy to note down. */
static void choose_new_seed(App *app) {
    double time = clock_seconds();
    unsigned seed = (unsigned)(XXH3_64bits(&time, sizeof time) % 100000);
    if (seed == recipe_number(app->own.recipe, "seed")) seed++;
    rw_error error;
    succeeded(app, document_set(&app->own, "seed", phrase("%u", seed).text, &error), &error);
}

static void copy_command(App *app) {
    char *recipe = present(recipe_command_line(app->document->shown)), *command = NULL;
    const char *layer = rw_layer_describe(app->scene.layer)->name;
    if (asprintf(&command, "%s -o %s=%s.png", recipe, layer, layer) < 0) command = NULL;
    glfwSetClipboardString(app->window, present(command));
    notify(app, "Copied the command line");
    free(command);
    free(recipe);
}

static void perform(App *app, Action action) {
    Scene *scene = &app->scene;
    switch (action) {
    case ACTION_NEW_SEED: choose_new_seed(app); break;
    case ACTION_UNDO: document_undo(&app->own); break;
    case ACTION_REDO: document_redo(&app->own); break;
    case ACTION_RESET: document_reset(&app->own); break;
    case ACTION_TOUR: (app->tour.step ? app_end_tour : app_begin_tour)(app); break;
    case ACTION_NEW: app_start_anew(app); break;
    case ACTION_OPEN: app_ask(app, DIALOG_OPEN, NULL); break;
    case ACTION_SAVE: app_ask_to_save(app, false); break;
    case ACTION_SAVE_AS: app_ask(app, DIALOG_SAVE, NULL); break;
    case ACTION_COPY: copy_command(app); break;
    case ACTION_EXPORT: app_ask(app, DIALOG_EXPORT, NULL); break;
    case ACTION_QUIT: app_ask_to_quit(app); break;
    case ACTION_MAP:
    case ACTION_3D:
    case ACTION_FLY:
    case ACTION_WALK: scene_use_camera(scene, app->document, (Camera)(action - ACTION_MAP)); break;
    case ACTION_BLOCK: scene_toggle_block(scene); break;
    case ACTION_PROBE: app->shows_probe = !app->shows_probe; break;
    case ACTION_NEXT_LAYER: scene->layer = (scene->layer + 1) % RW_LAYER_COUNT; break;
    case ACTION_PREVIOUS_LAYER:
        scene->layer = (scene->layer + RW_LAYER_COUNT - 1) % RW_LAYER_COUNT;
        break;
    case ACTION_HOME: scene_go_home(scene); break;
    case ACTION_FRAME: frame_the_view(app); break;
    default: app->shows_panels = !app->shows_panels;
    }
}

float action_width(Action action) {
    return button_width(actions[action].name);
}

void action_button(App *app, ScreenBox box, Action action, ButtonStyle style) {
    if (!is_possible(app, action)) style = BUTTON_DISABLED;
    if (button(box, style, actions[action].name, actions[action].tip)) perform(app, action);
}

/* GLFW names a key by its place on a US keyboard, but a shortcut goes by the letter on it. */
static int printed_key(Event event) {
    const char *name = glfwGetKeyName(event.code, event.scancode);
    return name && !name[1] && islower((unsigned char)*name) ? toupper(*name) : event.code;
}

bool shortcut_pressed(const App *app, int key, int modifiers) {
    Event event = app->widgets.event;
    return event.kind == EVENT_KEY && event.action == GLFW_PRESS && event.modifiers == modifiers &&
           !gui_is_typing() && !gui_has_popup() && printed_key(event) == key;
}

void handle_shortcut(App *app) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
        bool pressed = shortcut_pressed(app, actions[action].key, actions[action].modifiers) ||
                       (action == ACTION_REDO && shortcut_pressed(app, 'Y', CONTROL));
        if (pressed && is_possible(app, action)) perform(app, action);
    }
}
