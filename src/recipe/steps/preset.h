/* The `preset` of a step, whose keys stand wherever the step's own do not. */
#ifndef RECIPE_STEPS_PRESET_H
#define RECIPE_STEPS_PRESET_H

#include "recipe/steps/kind.h"

rw_status read_preset_name(const char *text, Parsed **parsed, size_t *fault, rw_error *error);

/* Replaces the keys that an earlier preset gave by those of the present one, if there is any. After
   a failure the section holds some of them. */
rw_status take_preset(Section *section, rw_error *error);

#endif
