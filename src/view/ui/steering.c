#include "view/ui/steering.h"

#include "os/clock.h"

#include <math.h>

#define ZOOM_PER_NOTCH 1.2
#define SECONDS_PER_NOTCH 0.25 /* of flying or walking */
#define HURRY 5.0f

/* A frame that was slow does not throw the eye far ahead. */
#define LONGEST_STRIDE_SECONDS 0.25

static bool is_down(const App *app, int key) {
    return glfwGetKey(app->window, key) == GLFW_PRESS;
}

static float between_keys(const App *app, int less, int more) {
    return (float)is_down(app, more) - (float)is_down(app, less);
}

/* These keys go by their place on the keyboard, and not by their letter. */
static Vector3 held_pace(const App *app) {
    if (gui_is_typing() || gui_has_popup() || is_down(app, GLFW_KEY_LEFT_CONTROL) ||
        is_down(app, GLFW_KEY_RIGHT_CONTROL))
        return (Vector3){0, 0, 0};
    float speed = gui_shift_is_held() ? HURRY : 1;
    return (Vector3){speed * between_keys(app, GLFW_KEY_A, GLFW_KEY_D),
                     speed * between_keys(app, GLFW_KEY_S, GLFW_KEY_W),
                     speed * between_keys(app, GLFW_KEY_Q, GLFW_KEY_E)};
}

static void steer_pose(App *app, Touch touch) {
    Scene *scene = &app->scene;
    pose_turn(&scene->pose, touch.moved);
    if (touch.wheel != 0)
        scene_travel(scene, app->document, (Vector3){0, touch.wheel, 0}, SECONDS_PER_NOTCH);
    Vector3 pace = held_pace(app);
    double now = clock_seconds(), since = scene->traveled;
    scene->traveled = pace.x != 0 || pace.y != 0 || pace.z != 0 ? now : 0;
    if (scene->traveled > 0 && since > 0)
        scene_travel(scene, app->document, pace, fmin(now - since, LONGEST_STRIDE_SECONDS));
}

void steer(App *app, Touch touch) {
    Scene *scene = &app->scene;
    bool moves = touch.moved.x != 0 || touch.moved.y != 0;
    scene->handled = touch.held && (scene->handled || moves);
    if (scene->camera == CAMERA_FLY || scene->camera == CAMERA_WALK) {
        steer_pose(app, touch);
        return;
    }
    scene->traveled = 0;
    bool map = scene->camera == CAMERA_MAP, pans = map || touch.turned_aside;
    if (moves && pans) scene_pan(scene, app->document, touch.moved);
    if (moves && !pans) orbit_turn(&scene->orbit, touch.moved);
    if (touch.wheel != 0 && map)
        scene_zoom(scene, app->document, gui_cursor(), pow(ZOOM_PER_NOTCH, -touch.wheel));
    if (touch.wheel != 0 && !map) orbit_zoom(&scene->orbit, touch.wheel);
}
