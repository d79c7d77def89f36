/* What a button or a key can ask for. */
#ifndef VIEW_UI_ACTIONS_H
#define VIEW_UI_ACTIONS_H

#include "view/ui/app.h"

typedef enum Action {
    ACTION_NEW_SEED,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_RESET,
    ACTION_TOUR,
    ACTION_NEW,
    ACTION_OPEN,
    ACTION_SAVE,
    ACTION_SAVE_AS,
    ACTION_COPY,
    ACTION_EXPORT,
    ACTION_QUIT,
    ACTION_MAP, /* these four as in Camera */
    ACTION_3D,
    ACTION_FLY,
    ACTION_WALK,
    ACTION_BLOCK,
    ACTION_PROBE,
    ACTION_NEXT_LAYER,
    ACTION_PREVIOUS_LAYER,
    ACTION_HOME,
    ACTION_FRAME,
    ACTION_PANELS,
    ACTION_COUNT
} Action;

float action_width(Action action);
void action_button(App *app, ScreenBox box, Action action, ButtonStyle style);

/* Whether this frame's event is a press of that key, and no field or popup has the keyboard. */
bool shortcut_pressed(const App *app, int key, int modifiers);

/* Performs the action whose key was pressed in this frame. */
void handle_shortcut(App *app);

#endif
