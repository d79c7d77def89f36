/* Dear ImGui's widgets in the viewer's style, each in a box that the caller gives. */
#ifndef VIEW_UI_WIDGETS_H
#define VIEW_UI_WIDGETS_H

#include "view/ui/gui.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "view/ui/boxes.h"
#include "view/ui/theme.h"

/* What the controls remember between frames. */
typedef struct Widgets {
    Point window;
    Event event; /* this frame's */

    Phrase typing;        /* the id of the slider whose value is being typed */
    Phrase typed, before; /* the text now, and as it was last accepted */
    double grabbed;       /* a dragged slider's position, 0 to 1 */
} Widgets;

/* Shows a tooltip if the touch deserves one. `text` may be NULL. */
void offer_tip(Touch touch, const char *title, const char *text);

/* Whether this frame's event is a press of that key, with no modifier. */
bool key_pressed(const Widgets *widgets, int key);

typedef enum ButtonStyle {
    BUTTON_PLAIN,
    BUTTON_QUIET,
    BUTTON_CHOSEN,
    BUTTON_PRIMARY,
    BUTTON_DISABLED
} ButtonStyle;

float button_width(const char *text);

/* The text is also the id. `tip` may be NULL. */
bool button(ScreenBox box, ButtonStyle style, const char *text, const char *tip);

/* A button with no text, for the caller to draw on. */
Touch blank_button(ScreenBox box, ButtonStyle style, const char *id);

/* A heading that folds what is under it. Returns whether that is open. */
bool heading(ScreenBox box, const char *text, bool starts_open);

void progress_bar(ScreenBox box, double fraction);

typedef struct ControlText {
    const char *id;
    const char *name, *value, *unit;
    const char *tip_title, *tip; /* `tip` may be NULL */
    bool changed;                /* it differs from what a reset gives */
    bool derived;                /* it follows from other values */
} ControlText;

typedef enum EditKind { EDIT_NONE, EDIT_DRAGGED, EDIT_TYPED, EDIT_CHOSEN, EDIT_RESET } EditKind;

typedef struct Edit {
    EditKind kind;
    double position;  /* of a slider, 0 to 1 */
    const char *text; /* what was typed */
    size_t choice;
} Edit;

/* `number` is what typing starts from. */
Edit slider(Widgets *widgets, ScreenBox box, ControlText field, double position, double number);
Edit toggle(ScreenBox box, ControlText field, bool on);

/* Opens a picker, whose drags change `color`: red, green and blue from 0 to 255. */
Edit color_field(Widgets *widgets, ScreenBox box, ControlText field, double color[3]);

/* A row of a list, for the caller to write on. With a `place`, rows can be dragged onto one
   another, which gives this one EDIT_DRAGGED with the other's place as `choice`. */
Edit list_entry(ScreenBox box, const char *id, bool chosen, const size_t *place);

typedef struct MenuItem {
    const char *name, *note; /* `note` may be NULL */
} MenuItem;

Edit menu(Widgets *widgets, ScreenBox box, ControlText field, const MenuItem *items, size_t count);

#ifdef __cplusplus
}
#endif

#endif
