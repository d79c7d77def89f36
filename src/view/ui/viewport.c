#include "view/ui/viewport.h"

#include "view/ui/actions.h"
#include "view/ui/edit/map_tools.h"
#include "view/ui/frame.h"
#include "view/ui/layer_menu.h"
#include "view/ui/legend.h"
#include "view/ui/probe.h"
#include "view/ui/steering.h"
#include "view/ui/tour/square.h"

#include <math.h>

#define NOTICE_WIDTH 560.0f

/* The first to take the pointer has it alone. The wheel is always the camera's. */
static void offer_pointer(App *app, Touch touch) {
    if (!touch.held) app->scene.sliding = false;
    bool taken = drag_frame(app, touch);
    steer(app, taken ? (Touch){.wheel = touch.wheel} : touch);
}

static void aim_probe(App *app, Touch touch) {
    rw_point point;
    bool aimed = app->shows_probe && app->shows_panels && touch.hovered && !touch.held &&
                 scene_pick(&app->scene, app->document, gui_cursor(), &point);
    meters_probe(&app->meters, app->document, aimed ? &point : NULL);
}

/* Returns the box that it took. */
static ScreenBox view_bar(App *app, ScreenBox room) {
    const Scene *scene = &app->scene;
    bool orbits = scene->camera == CAMERA_3D, has_layer = !tour_holds_layer(&app->tour);
    const float view_width = 46, layer_width = 160;
    ScreenBox box = {room.x, room.y,
                     CAMERA_COUNT * view_width + action_width(ACTION_PROBE) + 3 * ROW_GAP +
                         (has_layer ? layer_width + ROW_GAP : 0) +
                         (orbits ? action_width(ACTION_BLOCK) + ROW_GAP : 0),
                     ROW_HEIGHT + 2 * ROW_GAP};
    gui_fill(box, COLOR_CARD, ROUNDING + 2);
    gui_begin_list("view bar", box);
    ScreenBox row = inset(box, ROW_GAP, ROW_GAP);
    for (Camera camera = 0; camera < CAMERA_COUNT; camera++)
        action_button(app, cut_left(&row, view_width, 0), (Action)(ACTION_MAP + camera),
                      camera == scene->camera ? BUTTON_CHOSEN : BUTTON_QUIET);
    cut_left(&row, 0, ROW_GAP);
    if (has_layer) layer_menu(app, cut_left(&row, layer_width, ROW_GAP), "layer");
    action_button(app, cut_left(&row, action_width(ACTION_PROBE), ROW_GAP), ACTION_PROBE,
                  app->shows_probe ? BUTTON_CHOSEN : BUTTON_QUIET);
    if (orbits)
        action_button(app, row, ACTION_BLOCK, scene->surroundings ? BUTTON_QUIET : BUTTON_CHOSEN);
    gui_end_list(0);
    return box;
}

/* What the picture lacks, or "". A draft of mere resolution is gone before it could be read. */
static Phrase draft_phrase(const App *app) {
    const Scene *scene = &app->scene;
    const rw_recipe *recipe = app->document->shown;
    const Preview *latest = &scene->latest;
    bool eroded = rw_recipe_uses(recipe, "erosion-levels");
    if (latest->result.ticket == 0) return phrase("Generating…");
    if (latest->rough && eroded) {
        const char *advice = latest->complete ? "; zoom in for all" : "";
        if (latest->erosion_levels < 0) return phrase("Draft: no erosion%s", advice);
        return phrase("Draft: %.0f of %.0f erosion levels%s", latest->erosion_levels,
                      recipe_number(recipe, "erosion-levels"), advice);
    }
    bool needs_erosion = scene->layer == RW_LAYER_FLOW || scene->layer == RW_LAYER_WEAR ||
                         scene->layer == RW_LAYER_DEPOSIT;
    if (needs_erosion && !eroded) return phrase("This layer is empty until erosion is above 0");
    if (scene->camera != CAMERA_MAP && !latest->complete) return phrase("Adding detail…");
    if (latest->crowded) return phrase("Zoom in to see all scatter points");
    return phrase("%s", "");
}

static void draw_badge(const App *app, Point corner) {
    Phrase text = draft_phrase(app);
    if (!*text.text) return;
    ScreenBox box = {corner.x, corner.y, ceilf(gui_text_size(FONT_SMALL, text.text, 0).x) + 20, 24};
    gui_fill(box, COLOR_CARD, 12);
    label(box, FONT_SMALL, COLOR_ACCENT, 0.5f, text.text);
}

/* Takes its place from the bottom of the room, and says whether it was clicked. */
static bool message(const char *id, ScreenBox *room, const char *text, bool is_error) {
    float wrap = fmaxf(fminf(NOTICE_WIDTH, room->width - 40), 40);
    Point size = gui_text_size(FONT_BODY, text, wrap);
    ScreenBox box = {0, 0, ceilf(size.x) + 40, ceilf(size.y) + 20};
    box.x = roundf(room->x + (room->width - box.width) / 2);
    box.y = room->y + room->height - box.height;
    room->height -= box.height + 8;
    gui_begin_list(id, box);
    bool clicked = gui_touch(id, box).clicked;
    gui_fill(box, COLOR_POPUP, ROUNDING + 2);
    gui_outline(box, is_error ? COLOR_ERROR : COLOR_FILL, ROUNDING + 2);
    gui_disc((Point){box.x + 15, box.y + 18}, 3, is_error ? COLOR_ERROR : COLOR_ACCENT);
    gui_text(FONT_BODY, (Point){box.x + 26, box.y + 10}, COLOR_TEXT, text, wrap);
    gui_end_list(0);
    return clicked;
}

static void show_messages(App *app, ScreenBox room) {
    room.height -= 72;
    const rw_error *fault = &app->document->fault, *failure = &app->scene.failure;
    if (fault->status != RW_OK) message("fault", &room, fault->message, true);
    if (failure->status != RW_OK) message("failure", &room, failure->message, true);
    Notice *notice = &app->notice;
    if (*notice->text && message("notice", &room, notice->text, notice->is_error))
        *notice->text = '\0';
}

void layout_viewport(App *app, ScreenBox box) {
    Scene *scene = &app->scene;
    scene->viewport = box;
    gui_begin_area("viewport", box);
    Touch touch = gui_touch("terrain", box);
    map_tools(app, &touch);
    offer_pointer(app, touch);
    aim_probe(app, touch);

    ScreenBox room = inset(box, MARGIN, MARGIN);
    Point badge = {room.x, room.y};
    if (scene->camera == CAMERA_MAP) draw_frame(app);
    if (app->shows_panels) {
        if (tour_shows_square(&app->tour))
            draw_tour_square(app, room);
        else
            draw_probe(app, room);
        draw_legend(app, room);
        (scene->camera == CAMERA_MAP ? draw_scale_bar : draw_compass)(app, room);
        badge.y += view_bar(app, room).height + 8;
    }
    draw_badge(app, badge);
    show_messages(app, room);
    gui_end_area(0);
}
