#include "view/ui/input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <string.h>

static const Point far_away = {-1e9f, -1e9f};

static void add_event(GLFWwindow *window, Event event) {
    Input *input = glfwGetWindowUserPointer(window);
    Event *last = input->count ? &input->events[input->count - 1] : NULL;
    bool keeps_moves = input->keeps_moves && input->count < MAX_EVENTS / 2;
    if (last && last->kind == event.kind && event.kind == EVENT_MOVE && !keeps_moves)
        *last = event;
    else if (last && last->kind == event.kind && event.kind == EVENT_WHEEL)
        last->point.y += event.point.y;
    else if (input->count < MAX_EVENTS)
        input->events[input->count++] = event;
}

/* On some systems the window's coordinates are not pixels. */
static void on_move(GLFWwindow *window, double x, double y) {
    int width, pixels;
    glfwGetFramebufferSize(window, &pixels, NULL);
    glfwGetWindowSize(window, &width, NULL);
    double scale = width > 0 ? (double)pixels / width : 1;
    add_event(window, (Event){EVENT_MOVE, .point = {(float)(x * scale), (float)(y * scale)}});
}

static void on_enter(GLFWwindow *window, int entered) {
    for (int button = 0; button < MOUSE_BUTTONS; button++)
        if (glfwGetMouseButton(window, button) == GLFW_PRESS) return;
    if (!entered) add_event(window, (Event){EVENT_MOVE, .point = far_away});
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    if (button < MOUSE_BUTTONS)
        add_event(window, (Event){EVENT_BUTTON, button, .action = action, .modifiers = modifiers});
}

static void on_wheel(GLFWwindow *window, double x, double y) {
    add_event(window, (Event){EVENT_WHEEL, .point = {(float)x, (float)y}});
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    add_event(window, (Event){EVENT_KEY, key, scancode, action, modifiers, {0, 0}});
}

static void on_character(GLFWwindow *window, unsigned character) {
    add_event(window, (Event){EVENT_CHARACTER, .code = (int)character});
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    Input *input = glfwGetWindowUserPointer(window);
    if (count > 0) input->dropped = path_with_slashes(paths[0]);
}

static void on_expose(GLFWwindow *window) {
    Input *input = glfwGetWindowUserPointer(window);
    input->exposed = true;
}

void input_listen(Input *input, GLFWwindow *window) {
    input->cursor = far_away;
    glfwSetWindowUserPointer(window, input);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowRefreshCallback(window, on_expose);
}

Event input_next(Input *input) {
    if (input->count == 0) return (Event){.kind = EVENT_NONE};
    Event event = input->events[0];
    memmove(input->events, input->events + 1, --input->count * sizeof event);
    if (event.kind == EVENT_MOVE) input->cursor = event.point;
    if (event.kind == EVENT_BUTTON) input->held[event.code] = event.action == GLFW_PRESS;
    return event;
}
