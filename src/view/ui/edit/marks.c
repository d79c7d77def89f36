#include "view/ui/edit/marks.h"

#include <math.h>

enum { RUN_LENGTH = 256 };

#define COLOR_RIM 0x0B0D1070u
#define TAG_WIDTH 280.0f

MapView map_view(const App *app) {
    MapView view = {scene_ground(&app->scene, app->document), .box = app->scene.viewport};
    view.meters = view.ground.width / view.box.width;
    Point cursor = gui_cursor();
    view.cursor = (rw_point){view.ground.x + (cursor.x - view.box.x) * view.meters,
                             view.ground.y + (cursor.y - view.box.y) * view.meters};
    return view;
}

Point on_screen(const MapView *view, rw_point point) {
    return (Point){(float)(view->box.x + (point.x - view->ground.x) / view->meters),
                   (float)(view->box.y + (point.y - view->ground.y) / view->meters)};
}

static bool may_show(ScreenBox box, Point from, Point to) {
    return fmaxf(from.x, to.x) >= box.x && fminf(from.x, to.x) <= box.x + box.width &&
           fmaxf(from.y, to.y) >= box.y && fminf(from.y, to.y) <= box.y + box.height;
}

/* In runs of the pieces that can be seen, with none shorter than a point. */
static void trace_outline(const MapView *view, const PointRow *outline, uint32_t color,
                          float thickness) {
    Point run[RUN_LENGTH];
    size_t count = 0;
    for (size_t index = 0; index < outline->count; index++) {
        Point point = on_screen(view, outline->points[index]);
        if (count > 0 && hypotf(point.x - run[count - 1].x, point.y - run[count - 1].y) < 1)
            continue;
        if (count > 0 && !may_show(view->box, run[count - 1], point)) {
            gui_path(run, count, color, thickness);
            count = 0;
        }
        run[count++] = point;
        if (count < RUN_LENGTH) continue;
        gui_path(run, count, color, thickness);
        run[0] = point;
        count = 1;
    }
    gui_path(run, count, color, thickness);
}

void mark_outline(const MapView *view, const PointRow *outline, uint32_t color, float thickness) {
    if (thickness > 1) trace_outline(view, outline, COLOR_RIM, thickness + 2);
    trace_outline(view, outline, color, thickness);
}

void mark_handle(const MapView *view, Handle handle, bool lit) {
    Point center = on_screen(view, handle.place);
    if (!may_show(view->box, center, center)) return;
    float radius = (handle.kind == HANDLE_NEW_POINT ? 2.5f : 4) + (lit ? 1.5f : 0);
    bool hollow = handle.kind == HANDLE_TURN || handle.kind == HANDLE_WHOLE;
    gui_disc(center, radius + 1.5f, COLOR_CARD);
    if (hollow && !lit)
        gui_ring(center, radius - 0.5f, COLOR_ACCENT, 1.5f);
    else
        gui_disc(center, radius,
                 lit || handle.kind == HANDLE_NEW_POINT ? COLOR_ACCENT : COLOR_TEXT);
}

void mark_cursor(const MapView *view, const char *text, uint32_t color) {
    Point cursor = gui_cursor(), size = gui_text_size(FONT_SMALL, text, TAG_WIDTH);
    ScreenBox tag = {0, 0, ceilf(size.x) + 16, ceilf(size.y) + 8};
    tag.x = roundf(fminf(cursor.x + 16, view->box.x + view->box.width - tag.width - ROW_GAP));
    tag.y = roundf(fminf(cursor.y + 16, view->box.y + view->box.height - tag.height - ROW_GAP));
    gui_fill(tag, COLOR_CARD, ROUNDING);
    gui_text(FONT_SMALL, (Point){tag.x + 8, tag.y + 4}, color, text, TAG_WIDTH);
}
