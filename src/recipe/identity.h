/* Hashes for the library's own use, beside the public ones. None covers where or how finely the
   world is sampled, so a moving view and all levels of detail share what they name. */
#ifndef RECIPE_IDENTITY_H
#define RECIPE_IDENTITY_H

#include "ridgewarp.h"

/* Of all that a survey measures. */
uint64_t survey_identity(const rw_recipe *recipe);

/* Of what is upstream of the provinces, and of the levels of erosion: no look, no cover, and no
   step that acts afterward. A recipe works them out once. */
uint64_t drainage_identity(const rw_recipe *recipe);
uint64_t erosion_identity(const rw_recipe *recipe);

#endif
