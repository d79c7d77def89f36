/* Drawing on the map, in world meters. */
#ifndef VIEW_UI_EDIT_MARKS_H
#define VIEW_UI_EDIT_MARKS_H

#include "view/model/figure.h"
#include "view/ui/app.h"

/* How near the pointer must come to a handle or an outline, in points. */
#define POINTER_REACH 7.0

typedef struct MapView {
    GroundRectangle ground; /* that fills `box` */
    ScreenBox box;
    double meters; /* in a point */
    rw_point cursor;
} MapView;

MapView map_view(const App *app);
Point on_screen(const MapView *view, rw_point point);

/* All but a hairline have a dark rim, to show on snow as on woods. */
void mark_outline(const MapView *view, const PointRow *outline, uint32_t color, float thickness);
void mark_handle(const MapView *view, Handle handle, bool lit);

/* A few words beside the pointer. */
void mark_cursor(const MapView *view, const char *text, uint32_t color);

#endif
