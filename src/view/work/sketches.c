#include "view/work/sketches.h"

#include "view/model/framing.h"

/* With the time to show it, a longer draft would no longer feel like an answer to the edit. */
#define PATIENCE_SECONDS 0.070

bool draft_needs_sketch(const DraftRecord *record, const rw_recipe *recipe) {
    return record->seconds > PATIENCE_SECONDS && erosion_levels(recipe) >= 0 &&
           rw_recipe_erosion_identity(recipe) != record->erosion;
}

void draft_note(DraftRecord *record, const rw_recipe *recipe, double seconds) {
    uint64_t erosion = rw_recipe_erosion_identity(recipe);
    if (erosion != record->erosion) *record = (DraftRecord){erosion, seconds};
}
