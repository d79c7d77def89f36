/* What the user wants exported. */
#ifndef VIEW_MODEL_EXPORT_CHOICE_H
#define VIEW_MODEL_EXPORT_CHOICE_H

#include "ridgewarp_files.h"

enum { NO_TARGET = -1 };

typedef struct ExportChoice {
    int target;     /* as rw_target_name counts them, or NO_TARGET for one file */
    rw_layer layer; /* of that file */
    uint32_t side;  /* samples across one tile, or 0 for the recipe's own size */
    uint32_t tiles; /* across and down; 1 without a target */
} ExportChoice;

/* The heights, in one file. */
ExportChoice export_choice_default(void);

/* With the target's size that is nearest to the recipe's. */
ExportChoice export_choice_for(int target, const rw_recipe *recipe);

/* The sides that are on offer; 0 ends them. */
const uint32_t *export_sides(ExportChoice choice);

/* Gives a recipe the chosen size over the same ground, and the target's conventions. */
rw_status export_choice_apply(ExportChoice choice, rw_recipe *recipe, rw_error *error);

#endif
