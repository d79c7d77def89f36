/* The steps that the editor offers, and how a new one is made to suit its place. */
#ifndef VIEW_MODEL_TEMPLATES_H
#define VIEW_MODEL_TEMPLATES_H

#include "view/model/steps.h"

/* What the pointer does on the map. Each but the first makes steps. */
typedef enum Tool {
    TOOL_SELECT,
    TOOL_LAND,
    TOOL_STAMP,
    TOOL_REGION,
    TOOL_PAD,
    TOOL_ROAD,
    TOOL_RIVER,
    TOOL_LAKE,
    TOOL_BRUSH,
    TOOL_COUNT
} Tool;

typedef struct StepTemplate {
    const char *name, *note;
    Tool tool;               /* that draws it; TOOL_SELECT for one that is not drawn */
    const char *type, *stem; /* of the step, and of its name */
    const char *keys;        /* "KEY=VALUE", parted by semicolons */
    double relief;    /* its height as a share of its breadth, up to its preset's; 0 to leave it */
    const char *file; /* the key of a file to ask for, or NULL */
    double lift;      /* its base as such a share; 0 to leave it */
} StepTemplate;

/* Those of one tool are adjacent. NULL past the last, and for no such name. */
const StepTemplate *step_template_at(size_t index);
const StepTemplate *step_template_named(const char *name);

typedef struct NewStep {
    const StepTemplate *pattern;
    const Figure *figure; /* or NULL */
    const char *within;   /* a step that becomes its `where`, or NULL */
    const char *limits;   /* a step whose `where` it becomes a factor of, or NULL */
    const char *gesture;  /* or NULL */

    Phrase name;   /* that it was given */
    Phrase remark; /* on what else had to change, or "" */
} NewStep;

/* One step of undo. An image starts as a blank mask over the export area. */
rw_status steps_add(Document *document, NewStep *step, rw_error *error);

#endif
