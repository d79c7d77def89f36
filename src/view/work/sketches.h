/* When a draft is preceded by a sketch, which has no erosion at all. Even the coarsest erosion must
   first solve the rivers and level the roads, and after some edits that takes too long. */
#ifndef VIEW_WORK_SKETCHES_H
#define VIEW_WORK_SKETCHES_H

#include "view/model/base.h"

/* Of the last draft that had to erode anew. A zeroed one asks for no sketch. */
typedef struct DraftRecord {
    uint64_t erosion; /* its identity */
    double seconds;
} DraftRecord;

bool draft_needs_sketch(const DraftRecord *record, const rw_recipe *recipe);
void draft_note(DraftRecord *record, const rw_recipe *recipe, double seconds);

#endif
