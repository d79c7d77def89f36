/* The calls that change a recipe: setting keys, and arranging steps. */
#ifndef RECIPE_EDIT_H
#define RECIPE_EDIT_H

#include "recipe/recipe.h"

/* As setting "NAME.type" does. */
rw_status recipe_set_type(rw_recipe *recipe, const char *name, const char *type, rw_error *error);

/* Ends a change that was made to a clone, so that one which fails leaves the recipe as it was. It
   destroys `changed`, and returns `status`. */
rw_status recipe_conclude(rw_recipe *recipe, rw_recipe *changed, rw_status status);

#endif
