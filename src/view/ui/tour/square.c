#include "view/ui/tour/square.h"

#include "view/ui/legend.h"

#include <math.h>

enum { GRID_PITCH = 12, MAX_LINE_POINTS = 512 }; /* in samples */

#define CARD_WIDTH 204.0f
#define DIAGRAM_HEIGHT 104.0f
#define DIAGRAM_SIDE 40.0f
#define COLOR_DARK_GRID 0x0B0D1070u
#define COLOR_PALE_GRID 0xFFFFFF90u
#define COLOR_ALONG_X 0xFFD45CFFu
#define COLOR_ALONG_Y 0x7FD8FFFFu

/* The image of the row (axis 0) or column through a sample. */
static void draw_grid_line(const App *app, int axis, uint32_t through) {
    const WarpStudy *study = &app->tour.study;
    double spacing = recipe_number(app->document->shown, "spacing");
    double scale = recipe_number(app->document->shown, "scale");
    uint32_t length = axis == 0 ? study->image.width : study->image.height;
    Point points[MAX_LINE_POINTS];
    size_t count = 0;
    for (uint32_t along = 0; along < length && count < MAX_LINE_POINTS; along += 2) {
        uint32_t column = axis == 0 ? along : through, row = axis == 0 ? through : along;
        const float *shift = study->shifts[row * study->image.width + column];
        rw_point place = {column * spacing + shift[0] * scale, row * spacing + shift[1] * scale};
        count += scene_project(&app->scene, app->document, place, &points[count]);
    }
    gui_path(points, count, app->scene.layer == RW_LAYER_DETJ ? COLOR_DARK_GRID : COLOR_PALE_GRID,
             1);
}

static void draw_on_map(const App *app, const WarpedSquare *square) {
    const WarpStudy *study = &app->tour.study;
    for (uint32_t row = 0; row < study->image.height; row += GRID_PITCH)
        draw_grid_line(app, 0, row);
    for (uint32_t column = 0; column < study->image.width; column += GRID_PITCH)
        draw_grid_line(app, 1, column);
    Point center, image;
    if (!scene_project(&app->scene, app->document, square->center, &center) ||
        !scene_project(&app->scene, app->document, square->image, &image))
        return;
    gui_ring(center, 13, COLOR_INK, 4);
    gui_ring(center, 13, COLOR_TEXT, 2);
    float length = hypotf(image.x - center.x, image.y - center.y);
    if (length < 16) return;
    float share = 13 / length;
    gui_line(
        (Point){center.x + (image.x - center.x) * share, center.y + (image.y - center.y) * share},
        image, COLOR_INK, 2);
    gui_disc(image, 3.5f, COLOR_INK);
}

/* A place in the warped square, by its shares of the way along the two sides. */
static Point within(const WarpedSquare *square, Point center, double x, double y) {
    const double weights[] = {(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y};
    for (int k = 0; k < SQUARE_CORNERS; k++) {
        center.x += DIAGRAM_SIDE * (float)(weights[k] * square->corners[k].x);
        center.y += DIAGRAM_SIDE * (float)(weights[k] * square->corners[k].y);
    }
    return center;
}

/* The letter on it shows which side is up. */
static void draw_enlarged(const WarpedSquare *square, ScreenBox box) {
    static const double letter[][4] = {
        {0.3, 0.8, 0.3, 0.2}, {0.3, 0.2, 0.75, 0.2}, {0.3, 0.48, 0.62, 0.48}};
    Point center = {box.x + box.width / 2, box.y + box.height / 2};
    gui_fill(box, COLOR_CONTROL, ROUNDING);
    gui_push_clip(box);
    gui_outline((ScreenBox){center.x - DIAGRAM_SIDE / 2, center.y - DIAGRAM_SIDE / 2, DIAGRAM_SIDE,
                            DIAGRAM_SIDE},
                COLOR_FAINT, 0);
    Point start = within(square, center, 0, 0), end = within(square, center, 1, 1);
    Point along_x = within(square, center, 1, 0), along_y = within(square, center, 0, 1);
    uint32_t fill = square->area < 0 ? COLOR_FOLD : COLOR_FILL_ACTIVE;
    gui_triangle(start, along_x, end, fill);
    gui_triangle(start, end, along_y, fill);
    gui_line(start, end, fill, 1);
    for (size_t k = 0; k < COUNT_OF(letter); k++) {
        gui_line(within(square, center, letter[k][0], letter[k][1]),
                 within(square, center, letter[k][2], letter[k][3]), COLOR_TEXT, 2);
    }
    gui_line(start, along_x, COLOR_ALONG_X, 2.5f);
    gui_line(start, along_y, COLOR_ALONG_Y, 2.5f);
    gui_pop_clip();
}

static void draw_matrix(const WarpedSquare *square, ScreenBox box) {
    label(cut_left(&box, 56, 0), FONT_BODY, COLOR_LABEL, 0, "J =");
    gui_fill((ScreenBox){box.x, box.y + 2, 1, box.height - 4}, COLOR_FAINT, 0);
    gui_fill((ScreenBox){box.x + box.width - 1, box.y + 2, 1, box.height - 4}, COLOR_FAINT, 0);
    for (int of = 0; of < 2; of++) {
        ScreenBox row = cut_top(&box, LINE_HEIGHT, 0);
        for (int by = 0; by < 2; by++) {
            label(cut_left(&row, box.width / 2 - 6, 0), FONT_SMALL,
                  by == 0 ? COLOR_ALONG_X : COLOR_ALONG_Y, 1,
                  phrase("%.3f", square->jacobian[of][by] + 0.0).text);
        }
    }
}

static void draw_route(ScreenBox *box, const char *name, double number) {
    ScreenBox line = cut_top(box, LINE_HEIGHT, 0);
    label(line, FONT_SMALL, COLOR_FAINT, 0, name);
    label(line, FONT_SMALL, number < 0 ? COLOR_ERROR : COLOR_TEXT, 1, phrase("%.3f", number).text);
}

static void draw_card(const WarpedSquare *square, ScreenBox box) {
    gui_fill(box, COLOR_CARD, ROUNDING + 2);
    box = inset(box, MARGIN, 8);
    label(cut_top(&box, LINE_HEIGHT, 2), FONT_SMALL, COLOR_TEXT, 0,
          square->area < 0 ? "The square has turned over" : "A tiny square in the ring");
    draw_enlarged(square, cut_top(&box, DIAGRAM_HEIGHT, 6));
    draw_matrix(square, cut_top(&box, 2 * LINE_HEIGHT, 4));
    draw_route(&box, "det J, by derivatives", square->detj);
    draw_route(&box, "Area, by its corners", square->area);
}

void draw_tour_square(App *app, ScreenBox room) {
    WarpStudy *study = &app->tour.study;
    warp_study_follow(study, app->document);
    rw_point place = app->meters.probing ? app->meters.point : study->weak_place;
    app->tour.square = warp_square(study, app->document, place);
    const WarpedSquare *square = &app->tour.square;
    if (app->scene.camera == CAMERA_MAP) draw_on_map(app, square);

    /* The card keeps off the ring. */
    ScreenBox box = {room.x + room.width - CARD_WIDTH, room.y, CARD_WIDTH,
                     DIAGRAM_HEIGHT + 5 * LINE_HEIGHT + 28};
    Point ring;
    if (scene_project(&app->scene, app->document, place, &ring) && ring.x > box.x - 30 &&
        ring.y < box.y + box.height + 30)
        box = (ScreenBox){room.x, room.y + 44, box.width, box.height};
    draw_card(square, box);
}
