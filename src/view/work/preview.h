/* The job that makes the map: a draft first, then finer stages. */
#ifndef VIEW_WORK_PREVIEW_H
#define VIEW_WORK_PREVIEW_H

#include "view/work/canvas.h"
#include "view/work/legend.h"
#include "view/work/sketches.h"
#include "view/work/worker.h"

typedef struct PreviewSubject {
    rw_layer layer;
    rw_layer overlay;       /* a step's, which tints the map; RW_LAYER_COUNT for none */
    GroundRectangle ground; /* the whole viewport's */
    uint32_t columns;       /* pixels across the map */
    uint64_t content;       /* the same while only the ground changes */
} PreviewSubject;

/* Rows of the map. */
typedef struct Preview {
    WorkerResult result;
    PreviewSubject subject;
    bool ends_stage, complete; /* nothing more will come of this stage, and of this job */
    bool rough;                /* some erosion levels are left out */
    bool crowded;              /* a scatter step has too many points in view to show them */
    double erosion_levels;     /* those that are in; -1 for no erosion */
    Legend legend;             /* with the end of a stage */
    rw_context_info device;
    uint64_t generated; /* samples of height that the worker has made in its life */

    GroundRectangle ground;
    uint32_t width, height, first_row, row_count;
    uint8_t *rgba;
} Preview;

enum { MAP_SKETCH, MAP_DRAFT, MAP_MIDDLE, MAP_FULL, MAP_STAGES };

/* What the worker keeps from job to job. A zeroed one is empty. */
typedef struct PreviewCache {
    PreviewCanvas canvases[MAP_STAGES];
    DraftRecord drafts;
} PreviewCache;

BackgroundWorker *preview_start(rw_context_options options, PreviewCache *cache);
void preview_cache_clear(PreviewCache *cache);

void preview_submit(BackgroundWorker *worker, uint64_t ticket, const rw_recipe *recipe,
                    PreviewSubject subject);

#endif
