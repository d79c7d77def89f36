/* Controls from the parameter table, for the keys that `app->key_states` was last refreshed with.
   Each takes its rows from the top of a column. */
#ifndef VIEW_UI_KEY_ROWS_H
#define VIEW_UI_KEY_ROWS_H

#include "view/ui/app.h"

void layout_key(App *app, ScreenBox *column, const rw_parameter *parameter);

/* Under a rule. Returns whether it is open. */
bool layout_heading(ScreenBox *column, const char *text, bool starts_open);

/* The keys of the stage that begins at an index, if it is open. Returns where the next begins. */
size_t layout_stage(App *app, ScreenBox *column, size_t first, bool open);

/* Each stage from there on that has an effect, under its heading. */
void layout_stages(App *app, ScreenBox *column, size_t first);

#endif
