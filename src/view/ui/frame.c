#include "view/ui/frame.h"

#include "view/model/framing.h"

#include <math.h>

/* In points: how near the cursor must come to an edge and to a corner, and the smallest frame that
   a drag can make. */
#define EDGE_REACH 5.0f
#define CORNER_REACH 9.0f
#define LEAST_SIDE 24.0

#define COLOR_FRAME 0xFFFFFFA0u

bool frame_can_move(const App *app) {
    const Document *document = app->document;
    return app->tour.step == 0 && document->fault.status == RW_OK &&
           recipe_number(document->shown, "seamless") == 0;
}

static ScreenBox frame_box(const App *app) {
    const Scene *scene = &app->scene;
    ScreenBox box = ground_box(image_ground(app->document->shown),
                               scene_ground(scene, app->document), scene->viewport);
    return (ScreenBox){roundf(box.x), roundf(box.y), roundf(box.width), roundf(box.height)};
}

static bool contains(ScreenBox box, Point point) {
    return point.x >= box.x && point.x <= box.x + box.width && point.y >= box.y &&
           point.y <= box.y + box.height;
}

static Point corner_of(ScreenBox box, int corner) {
    return (Point){box.x + (corner & 1 ? box.width : 0), box.y + (corner & 2 ? box.height : 0)};
}

static FrameGrip grip_at(const App *app, Point cursor) {
    ScreenBox box = frame_box(app);
    FrameGrip grip = {.image = image_ground(app->document->shown)};
    scene_pick(&app->scene, app->document, cursor, &grip.start);
    for (grip.corner = 0; grip.corner < 4; grip.corner++) {
        Point corner = corner_of(box, grip.corner);
        grip.part = FRAME_CORNER;
        if (fmaxf(fabsf(cursor.x - corner.x), fabsf(cursor.y - corner.y)) <= CORNER_REACH)
            return grip;
    }
    bool on_edge = contains(inset(box, -EDGE_REACH, -EDGE_REACH), cursor) &&
                   !contains(inset(box, EDGE_REACH, EDGE_REACH), cursor);
    grip.part = on_edge ? FRAME_EDGE : FRAME_NOTHING;
    return grip;
}

/* The opposite corner stays, and the image keeps the shape that its `size` gives it. */
static GroundRectangle resized(FrameGrip grip, rw_point move, double least_width) {
    GroundRectangle image = grip.image;
    bool east = grip.corner & 1, south = grip.corner & 2;
    double growth =
        ((east ? move.x : -move.x) + (south ? move.y : -move.y)) / (image.width + image.height);
    growth = fmax(growth, fmin(least_width / image.width - 1, 0));
    return (GroundRectangle){image.x - (east ? 0 : growth * image.width),
                             image.y - (south ? 0 : growth * image.height),
                             image.width * (1 + growth), image.height * (1 + growth)};
}

static void move_frame(App *app, GroundRectangle ground, double precision) {
    rw_error error;
    scene_hold_view(&app->scene, app->document);
    if (document_move(app->document, ground, precision, &error) != RW_OK)
        notify(app, "The frame can go no further: %s", error.message);
}

bool drag_frame(App *app, Touch touch) {
    Scene *scene = &app->scene;
    FrameGrip *grip = &scene->grip;
    if (!touch.held || touch.pressed) *grip = (FrameGrip){0};
    if (scene->camera != CAMERA_MAP || !frame_can_move(app)) return false;
    if (touch.hovered && (!touch.held || (touch.pressed && !touch.turned_aside)))
        *grip = grip_at(app, gui_cursor());
    if (!touch.held || grip->part == FRAME_NOTHING) return false;
    if (touch.pressed || (touch.moved.x == 0 && touch.moved.y == 0)) return true;

    rw_point cursor;
    scene_pick(scene, app->document, gui_cursor(), &cursor);
    rw_point move = {cursor.x - grip->start.x, cursor.y - grip->start.y};
    double point = scene_ground(scene, app->document).width / scene->viewport.width;
    GroundRectangle ground = {grip->image.x + move.x, grip->image.y + move.y, grip->image.width,
                              grip->image.height};
    if (grip->part == FRAME_CORNER) ground = resized(*grip, move, LEAST_SIDE * point);
    move_frame(app, ground, point);
    scene->sliding = true;
    return true;
}

void frame_the_view(App *app) {
    GroundRectangle image = image_ground(app->document->shown);
    GroundRectangle focus = scene_focus(&app->scene, app->document);
    if (app->scene.camera == CAMERA_MAP) {
        image.height *= focus.width / image.width;
        image.width = focus.width;
    }
    rw_point center = ground_center(focus);
    image.x = center.x - image.width / 2;
    image.y = center.y - image.height / 2;
    move_frame(app, image, image.width / 1000);
    document_end_gesture(app->document);
}

static void draw_size(const App *app, ScreenBox box) {
    const rw_recipe *recipe = app->document->shown;
    rw_region region = rw_recipe_region(recipe);
    Phrase text =
        phrase("Export area: %s, %u × %u", distance_phrase(image_ground(recipe).width).text,
               region.width, region.height);
    float width = ceilf(gui_text_size(FONT_SMALL, text.text, 0).x) + 16;
    ScreenBox tag = {roundf(box.x + (box.width - width) / 2), box.y + box.height + 2, width, 20};
    gui_fill(tag, COLOR_CARD, ROUNDING);
    label(tag, FONT_SMALL, COLOR_ACCENT, 0.5f, text.text);
}

void draw_frame(const App *app) {
    ScreenBox box = frame_box(app);
    bool gripped = app->scene.grip.part != FRAME_NOTHING;
    uint32_t color = gripped ? COLOR_ACCENT : COLOR_FRAME;
    /* A smoothed outline would tint the image's own edge. */
    const ScreenBox edges[] = {{box.x - 1, box.y - 1, box.width + 2, 1},
                               {box.x - 1, box.y + box.height, box.width + 2, 1},
                               {box.x - 1, box.y, 1, box.height},
                               {box.x + box.width, box.y, 1, box.height}};
    for (size_t index = 0; index < COUNT_OF(edges); index++) gui_fill(edges[index], color, 0);
    if (!app->shows_panels || !frame_can_move(app)) return;
    for (int index = 0; index < 4; index++) {
        Point corner = corner_of(box, index);
        gui_fill((ScreenBox){corner.x - 4, corner.y - 4, 8, 8}, color | 0xFF, 2);
    }
    if (gripped) draw_size(app, box);
}
