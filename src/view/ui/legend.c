#include "view/ui/legend.h"

#include <math.h>
#include <string.h>

/* On a lower map, the legend would cover handles of the step that is being edited. */
#define LEAST_SHARED_HEIGHT 560.0f

#define LEGEND_WIDTH 248.0f

void draw_scale_bar(const App *app, ScreenBox room) {
    double meters = scene_ground(&app->scene, app->document).width / app->scene.viewport.width;
    double most = 150 * meters, power = pow(10, floor(log10(most)));
    double length = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    float width = (float)(length / meters);
    ScreenBox box = {room.x, room.y + room.height - 40, roundf(width) + 2 * MARGIN, 40};
    gui_fill(box, COLOR_CARD, ROUNDING + 2);
    box = inset(box, MARGIN, 6);
    label(cut_top(&box, LINE_HEIGHT, 0), FONT_SMALL, COLOR_TEXT, 0.5f,
          distance_phrase(length).text);
    gui_fill((ScreenBox){box.x, box.y + 5, box.width, 2}, COLOR_TEXT, 0);
    gui_fill((ScreenBox){box.x, box.y, 2, 5}, COLOR_TEXT, 0);
    gui_fill((ScreenBox){box.x + box.width - 2, box.y, 2, 5}, COLOR_TEXT, 0);
}

void draw_compass(const App *app, ScreenBox room) {
    Point center = {room.x + 24, room.y + room.height - 24};
    double heading = scene_heading(&app->scene) * RADIANS_PER_DEGREE;
    Point north = {(float)-sin(heading), (float)-cos(heading)};
    Point base = {center.x + 11 * north.x, center.y + 11 * north.y};
    gui_disc(center, 24, COLOR_CARD);
    gui_triangle((Point){center.x + 21 * north.x, center.y + 21 * north.y},
                 (Point){base.x - 5 * north.y, base.y + 5 * north.x},
                 (Point){base.x + 5 * north.y, base.y - 5 * north.x}, COLOR_ACCENT);
    label((ScreenBox){center.x - 10, center.y - 10, 20, 20}, FONT_BOLD, COLOR_TEXT, 0.5f, "N");
}

typedef struct Swatch {
    const char *name; /* NULL past the last */
    uint32_t color;
} Swatch;

/* For pictures that show more than one number. */
static const Swatch swatches[RW_LAYER_COUNT][5] = {
    [RW_LAYER_DISPLACEMENT] = {{"warp", 0xFFC428FFu}, {"low", 0x303030FFu}, {"high", 0xE0E0E0FFu}},
    [RW_LAYER_NORMAL] = {{"east", 0xFF8080FFu}, {"north", 0x80FF80FFu}, {"up", 0x8080FFFFu}},
    [RW_LAYER_HILLSHADE] = {{"in shade", 0x303030FFu}, {"facing the light", 0xFFFFFFFFu}},
    [RW_LAYER_SPLAT] = {{"rock", 0xFF0000FFu},
                        {"grass", 0x00FF00FFu},
                        {"sand", 0x0000FFFFu},
                        {"snow", 0xFFFFFFFFu}}};

static void draw_swatches(const App *app, ScreenBox row, rw_layer layer) {
    for (const Swatch *swatch = swatches[layer]; swatch->name; swatch++) {
        const char *name = swatch->name;
        if (layer == RW_LAYER_SPLAT)
            name =
                rw_recipe_material_name(app->document->shown, (size_t)(swatch - swatches[layer]));
        if (!name) return;
        if (layer == RW_LAYER_NORMAL && strcmp(name, "north") == 0 &&
            recipe_says(app->document->shown, "normal-green", "down") &&
            app->scene.camera == CAMERA_MAP)
            name = "south";
        ScreenBox mark = inset(cut_left(&row, 10, 5), 0, (row.height - 10) / 2);
        gui_fill(mark, swatch->color, 2);
        label(cut_left(&row, gui_text_size(FONT_SMALL, name, 0).x, 11), FONT_SMALL, COLOR_LABEL, 0,
              name);
    }
}

static uint32_t step_color(const Legend *legend, int step) {
    const uint8_t *color = legend->colors[step];
    return (uint32_t)color[0] << 24 | (uint32_t)color[1] << 16 | (uint32_t)color[2] << 8 | 255;
}

static void draw_scale(ScreenBox box, const Legend *legend) {
    ScreenBox bar = cut_top(&box, 8, 3);
    float width = bar.width / (LEGEND_STEPS - 1);
    for (int step = 0; step + 1 < LEGEND_STEPS; step++)
        gui_gradient(cut_left(&bar, width, 0), step_color(legend, step),
                     step_color(legend, step + 1));
    double span = legend->most - legend->least;
    for (int tick = 0; tick < 3; tick++) {
        double value = legend->least + span * tick / 2;
        label((ScreenBox){box.x, box.y, box.width, 16}, FONT_SMALL, COLOR_LABEL, (float)tick / 2,
              phrase("%.7g", span > 0 ? round_to_step(value, span / 30) : value).text);
    }
}

/* The picture's colors are fixed, with a ratio and its inverse equally far from 1. */
static void draw_detj_scale(ScreenBox box) {
    const uint32_t flat = 0x1854A8FFu, unchanged = 0xF7F7F7FFu, vast = 0xD65800FFu;
    ScreenBox fold = cut_left(&box, 44, 8);
    gui_fill(cut_top(&fold, 8, 3), COLOR_FOLD, 0);
    label(cut_top(&fold, 16, 0), FONT_SMALL, COLOR_LABEL, 0.5f, "folded");
    ScreenBox bar = cut_top(&box, 8, 3), names = cut_top(&box, 16, 0);
    gui_gradient(cut_left(&bar, bar.width / 2, 0), flat, unchanged);
    gui_gradient(bar, unchanged, vast);
    label(names, FONT_SMALL, COLOR_LABEL, 0, "0");
    label(names, FONT_SMALL, COLOR_LABEL, 0.5f, "1");
    label(names, FONT_SMALL, COLOR_LABEL, 1, "more");
}

void draw_legend(const App *app, ScreenBox room) {
    bool editing = !app->tour.step && (*app->editor.chosen.text || app->editor.tool != TOOL_SELECT);
    if (editing && room.height < LEAST_SHARED_HEIGHT) return;
    const Preview *latest = &app->scene.latest;
    const Legend *legend = &latest->legend;
    rw_layer layer = latest->subject.layer;
    if (latest->result.ticket == 0) return;
    float height = legend->present ? LEGEND_HEIGHT : 50;
    ScreenBox box = {room.x + room.width - LEGEND_WIDTH, room.y + room.height - height,
                     LEGEND_WIDTH, height};
    gui_fill(box, COLOR_CARD, ROUNDING + 2);
    box = inset(box, MARGIN, 6);
    const rw_layer_info *info = rw_layer_describe(legend->present ? legend->quantity : layer);
    ScreenBox heading = cut_top(&box, LINE_HEIGHT, legend->present ? 4 : 1);
    label(heading, FONT_SMALL, COLOR_TEXT, 0, layer == RW_LAYER_DETJ ? "det J" : info->name);
    if (!legend->present) {
        draw_swatches(app, box, layer);
        return;
    }
    label(heading, FONT_SMALL, COLOR_FAINT, 1,
          layer == RW_LAYER_DETJ ? "the change of area" : info->unit);
    if (layer == RW_LAYER_DETJ)
        draw_detj_scale(box);
    else
        draw_scale(box, legend);
}
