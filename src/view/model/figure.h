/* A step's geometry, as it is drawn and dragged on the map. */
#ifndef VIEW_MODEL_FIGURE_H
#define VIEW_MODEL_FIGURE_H

#include "view/model/base.h"

typedef enum FigureForm {
    FIGURE_NONE,
    FIGURE_CIRCLE,
    FIGURE_RECTANGLE,
    FIGURE_POLYGON,
    FIGURE_LINE,
    FIGURE_FORMS
} FigureForm;

/* The key of each; "" for none. */
extern const char *const form_keys[FIGURE_FORMS];

typedef struct PointRow {
    rw_point *points; /* release with free */
    size_t count;
} PointRow;

void point_row_insert(PointRow *list, size_t index, rw_point point);
void point_row_remove(PointRow *list, size_t index);

typedef struct Figure {
    FigureForm form;
    rw_point center; /* of a circle or a rectangle */
    rw_point half;   /* of a rectangle's sides; both are a circle's radius */
    double rotation; /* degrees clockwise */
    PointRow list;   /* of a polygon or a line */
} Figure;

/* "STEP.KEY", or the key alone for the step "", which stands for the base. */
Phrase step_key(const char *step, const char *key);

/* The caller destroys both. */
Figure figure_of_step(const rw_recipe *recipe, const char *step);
Figure figure_copy(const Figure *figure);
void figure_destroy(Figure *figure);

/* Makes it the step's geometry. */
rw_status figure_store(const Figure *figure, rw_recipe *recipe, const char *step, rw_error *error);

/* Its edge as straight pieces. That of a closed form ends where it began. */
PointRow figure_outline(const Figure *figure);
GroundRectangle figure_bounds(const Figure *figure);

double outline_distance(const PointRow *outline, rw_point point);
bool outline_encloses(const PointRow *outline, rw_point point);

/* From the world to a rectangle's own axes, with 0 at its center. */
rw_point figure_local(const Figure *figure, rw_point point);

/* What can be dragged. A new point is one that a drag adds, halfway to the next. */
typedef enum HandleKind {
    HANDLE_NONE,
    HANDLE_WHOLE,
    HANDLE_SIZE,
    HANDLE_TURN,
    HANDLE_POINT,
    HANDLE_NEW_POINT
} HandleKind;

typedef struct Handle {
    HandleKind kind;
    size_t index;
    rw_point place;
} Handle;

/* HANDLE_NONE past the last. `arm` is how far outside a rectangle the handle that turns it lies. */
Handle figure_handle(const Figure *figure, size_t index, double arm);

/* Moves a handle by some meters. What changes becomes a multiple of about `precision` meters. */
void figure_drag(Figure *figure, Handle handle, rw_point move, double precision);

rw_point rounded_point(rw_point point, double precision);

#endif
