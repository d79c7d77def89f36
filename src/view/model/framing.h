/* Moving a recipe's image over the world, and sampling it anew, while the world stays as it is. */
#ifndef VIEW_MODEL_FRAMING_H
#define VIEW_MODEL_FRAMING_H

#include "view/model/base.h"

GroundRectangle image_ground(const rw_recipe *recipe);

/* Gives the image this corner and width, in round numbers that are within `precision` meters. The
   recipe must not be seamless, since that would change its period. */
rw_status move_image(rw_recipe *recipe, GroundRectangle ground, double precision, rw_error *error);

/* Samples of the same world on another grid. */
typedef struct Sampling {
    rw_recipe *recipe; /* the caller destroys it; NULL on failure */
    rw_region region;
    GroundRectangle
        ground; /* covered by the samples' squares; a seamless world may round what was asked */
} Sampling;

/* Erosion ends at the level whose cells are nearest to `finest` meters; 0 keeps all levels. It
   costs by ground covered, so fewer samples alone would not make a draft cheaper. */
rw_status sample_ground(const rw_recipe *recipe, GroundRectangle ground, uint32_t columns,
                        double finest, Sampling *sampling, rw_error *error);

/* The levels of erosion that a recipe's samples get; -1 for no erosion. */
double erosion_levels(const rw_recipe *recipe);

#endif
