/* What the list of steps, the panels, the map and the keys can ask of the editor. */
#ifndef VIEW_UI_EDIT_COMMANDS_H
#define VIEW_UI_EDIT_COMMANDS_H

#include "view/ui/app.h"

/* Follows the document, after an edit or an undo. Call it before reading the editor. */
void editor_follow(App *app);
void editor_destroy(Editor *editor);

/* "" chooses the base land. */
void editor_choose(App *app, const char *step);

/* Of the chosen step; NULL for the base. */
const StepFigure *chosen_figure(const Editor *editor);

/* Whether the chosen step's weight tints the map. */
bool editor_shows_weight(const App *app);
void editor_toggle_weight(App *app);

/* After an edit to one of the chosen step's keys, shows its weight if that is what changed. */
void editor_note_edit(App *app, const char *key);

void editor_use_tool(App *app, Tool tool);
bool tool_draws(Tool tool, FigureForm form);

/* The next figure of this form replaces the chosen step's geometry. */
void editor_redraw(App *app, FigureForm form);

/* Adds a step, chooses it, and says whether that went well. */
bool editor_add(App *app, NewStep step);

/* Takes up a template's tool, or adds its step at once if it has none. */
void editor_offer(App *app, const StepTemplate *pattern);

void editor_ask_for_file(App *app, const char *key);

/* As `succeeded`, for a refusal that goes away by itself. */
bool accepted(App *app, rw_status status, const rw_error *error);

/* For the chosen step. */
void editor_duplicate(App *app);
void editor_delete(App *app);
void editor_move(App *app, size_t index);

#endif
