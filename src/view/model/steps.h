/* What the editor does to a document's steps. Each call is one step of undo, unless it takes a
   gesture, and is refused if the recipe could not be rendered afterward. */
#ifndef VIEW_MODEL_STEPS_H
#define VIEW_MODEL_STEPS_H

#include "view/model/document.h"
#include "view/model/figure.h"
#include "view/model/mask.h"

/* The number of steps when there is no such step. */
size_t step_index(const rw_recipe *recipe, const char *step);

/* Also of a muted step; "" for no such step. */
Phrase step_type(const rw_recipe *recipe, const char *step);
bool step_is(const rw_recipe *recipe, const char *step, const char *type);
bool step_only_marks(const rw_recipe *recipe, const char *step); /* an area, for others to use */
bool step_is_muted(const rw_recipe *recipe, const char *step);
bool step_has_key(const rw_recipe *recipe, const char *step, const char *key);

/* As a formula must spell it. */
Phrase formula_name(const char *step);

/* `stem`, or else that with a number. */
Phrase unused_step_name(const rw_recipe *recipe, const char *stem);

/* Blanks in the new name become dashes. */
rw_status steps_rename(Document *document, const char *step, Phrase *name, rw_error *error);
rw_status steps_duplicate(Document *document, const char *step, Phrase *name, rw_error *error);
rw_status steps_move(Document *document, const char *step, size_t index, rw_error *error);
rw_status steps_delete(Document *document, const char *step, rw_error *error);
rw_status steps_toggle_mute(Document *document, const char *step, rw_error *error);

rw_status steps_reshape(Document *document, const char *step, const Figure *figure,
                        const char *gesture, rw_error *error);
rw_status steps_paint(Document *document, const char *step, const PaintedMask *mask,
                      const char *gesture, rw_error *error);

/* An empty formula is the default one. Changes to one key make one gesture. */
rw_status steps_set_formula(Document *document, const char *key, const char *formula,
                            rw_error *error);

/* Multiplies a step's `where` by a term, in a recipe that is being changed. */
rw_status limit_step(rw_recipe *recipe, const char *step, const char *term, rw_error *error);

#endif
