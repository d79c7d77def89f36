/* The window's events, queued so that none is lost or reordered when a frame is slow. */
#ifndef VIEW_UI_INPUT_H
#define VIEW_UI_INPUT_H

#include "os/path.h"
#include "view/model/base.h"

struct GLFWwindow;

enum { MOUSE_BUTTONS = 3, MAX_EVENTS = 1024 };

typedef struct Event {
    enum { EVENT_NONE, EVENT_MOVE, EVENT_BUTTON, EVENT_WHEEL, EVENT_KEY, EVENT_CHARACTER } kind;
    int code, scancode, action, modifiers; /* as GLFW gives them */
    Point point; /* where the cursor went, in pixels; or the wheel's turn */
} Event;

typedef struct Input {
    Event events[MAX_EVENTS];
    size_t count;
    Point cursor; /* in pixels; far away when outside the window */
    bool held[MOUSE_BUTTONS];
    bool keeps_moves; /* a brush must follow every bend, however slow a frame is */
    bool exposed;     /* the window must be drawn again */
    Path dropped;     /* "" for none */
} Input;

void input_listen(Input *input, struct GLFWwindow *window);

/* Takes one event for this frame, and applies it to `cursor` and `held`. Runs of moves or of wheel
   turns count as one, unless `keeps_moves` says otherwise. */
Event input_next(Input *input);

#endif
