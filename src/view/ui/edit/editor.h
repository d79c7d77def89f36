/* What the editor remembers between frames. The recipe itself is the document's. */
#ifndef VIEW_UI_EDIT_EDITOR_H
#define VIEW_UI_EDIT_EDITOR_H

#include "view/model/rescue.h"
#include "view/model/templates.h"

enum { FORMULA_BYTES = 8192, TRAIL_LENGTH = 256 };

/* A step's geometry, as of `Editor.revision`. */
typedef struct StepFigure {
    Figure figure;
    PointRow outline;
    GroundRectangle bounds;
    bool is_image; /* which covers the whole map, and would be in the way of every click */
} StepFigure;

/* A handle of the chosen step that is being dragged. */
typedef struct FigureGrab {
    Handle handle;  /* HANDLE_NONE for none */
    rw_point start; /* where the pointer took it */
    Figure figure;  /* as it was then */
    bool moved;
    rw_error refusal; /* of the place that it is dragged to */
} FigureGrab;

/* A figure that is being drawn. */
typedef struct Sketch {
    FigureForm form;
    PointRow points; /* so far: the corners, or where the drag began */
    bool replaces;   /* the chosen step's geometry; otherwise it makes a step */
} Sketch;

typedef struct Painting {
    PaintBrush brush;
    PaintedMask mask; /* with no levels between strokes */
    Figure place;     /* the rectangle that it covers */
    rw_point last;    /* of the stroke's dabs */
    double due;       /* when the dabs so far go into the recipe; 0 when there are none */
    rw_point trail[TRAIL_LENGTH]; /* the last dabs, drawn until the picture has them */
    size_t dab_count;
} Painting;

typedef struct FormulaField {
    Phrase key;
    uint64_t revision; /* of the document, when `text` was last in step with it */
    char text[FORMULA_BYTES];
    rw_error problem; /* RW_OK while the text is the recipe's */
} FormulaField;

typedef struct Editor {
    Phrase chosen; /* a step's name, or "" for the base */
    size_t chosen_index;
    bool reveals_chosen;  /* the list must scroll to it */
    bool weight_is_off;   /* by the user's choice */
    bool weight_is_aside; /* for now, since it would hide what an edit did */

    Tool tool;
    const StepTemplate *pattern; /* that the tool makes */
    FigureGrab grab;
    Sketch sketch;
    Painting painting;

    uint64_t revision;
    StepFigure *figures; /* one for each step */
    size_t figure_count;

    Phrase name; /* in the field that renames the step */
    bool naming; /* that field is being typed in */
    bool starts_naming;
    FormulaField formula;
    Phrase asked_key; /* whose file the dialog asks for */

    Rescue rescue;
    bool rescue_failed; /* and the user has been told */
} Editor;

#endif
