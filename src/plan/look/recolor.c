#include "plan/look/recolor.h"

void want_colors(Sweep *sweep) {
    Grid grid = sweep->cells.grid;
    for (size_t index = 0; sweep->fields && index < sweep->settings->step_count; index++) {
        const Step *step = &sweep->settings->steps[index];
        if (!step->sets_look) continue;
        /* The tile's vectors start a halo later than the grid's. */
        GridWindow window = window_over(grid, step->support);
        if (!window_is_empty(window)) sweep_want(sweep, index, window_widened(grid, window));
    }
}

bool next_colored_land(const Canvas *canvas, ColoredLand *land) {
    const ShadeInput *whole = canvas->input;
    const Sweep *steps = &whole->steps;
    if (!steps->fields || canvas->plan->status != RW_OK) return false;
    Grid tile = grid_within(steps->cells.grid,
                            (GridWindow){whole->halo, whole->halo, canvas->width, canvas->height});
    while (land->next < steps->settings->step_count) {
        size_t index = land->next++;
        const Step *step = &steps->settings->steps[index];
        GridWindow window = step->sets_look ? window_over(tile, step->support) : (GridWindow){0};
        if (window_is_empty(window)) continue;
        Operand weight = sweep_field(steps, index, whole->halo + window.x, whole->halo + window.y);
        if (!weight.varies) continue;
        land->window = window;
        land->weight = weight.plane;
        land->input = *whole;
        shade_input_narrow(&land->input, window);
        land->canvas = canvas_over(canvas->plan, canvas->land, &step->look, &land->input);
        return true;
    }
    return false;
}

Plane plan_recolored(const Canvas *canvas, Painter paint) {
    Plane picture = paint(canvas);
    for (ColoredLand land = {.next = 0}; next_colored_land(canvas, &land);) {
        size_t mark = plan_mark(canvas->plan);
        RecolorPass pass = {paint(&land.canvas), land.weight,
                            plane_at(picture, land.window.x, land.window.y)};
        plan_recolor_pass(canvas->plan, (Variant){0}, land.window.width, land.window.height, pass);
        plan_release(canvas->plan, mark);
    }
    return picture;
}
