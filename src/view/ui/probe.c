#include "view/ui/probe.h"

#include "view/ui/legend.h"

#include <math.h>

#define PROBE_WIDTH 216.0f
#define DIAGRAM_HEIGHT 116.0f
#define LEAST_DIAGRAM_HEIGHT 64.0f

enum { MAX_LINKS = RW_MAX_WARP_LEVELS + 2 };

static const uint32_t link_colors[RW_MAX_WARP_LEVELS + 1] = {0xFFFFFFFFu, 0xFFD45CFFu, 0xFF8F5AFFu,
                                                             0xFF6FB0FFu, 0xB79BFFFFu};

/* p0, then the place where `bump` moves it if it does, then each level's. */
typedef struct Chain {
    struct {
        Phrase name;
        rw_point place; /* in units of scale */
        uint32_t color;
    } links[MAX_LINKS];
    size_t count;
} Chain;

static void add_link(Chain *chain, Phrase name, const double place[2], uint32_t color) {
    chain->links[chain->count].name = name;
    chain->links[chain->count].place = (rw_point){place[0], place[1]};
    chain->links[chain->count++].color = color;
}

static Chain chain_of(const rw_trace *trace) {
    Chain chain = {.count = 0};
    add_link(&chain, phrase("p0"), trace->start, link_colors[0]);
    if (trace->bumped[0] != trace->start[0] || trace->bumped[1] != trace->start[1])
        add_link(&chain, phrase("bump"), trace->bumped, 0x7FD8FFFFu);
    for (uint32_t level = 0; level < trace->level_count; level++)
        add_link(&chain, phrase("p%u", level + 1), trace->path[level], link_colors[level + 1]);
    return chain;
}

static void draw_arrow(Point from, Point to, uint32_t color) {
    float length = hypotf(to.x - from.x, to.y - from.y);
    gui_line(from, to, COLOR_INK, 4);
    gui_line(from, to, color, 2);
    if (length < 16) return;
    Point along = {(to.x - from.x) / length, (to.y - from.y) / length};
    Point base = {to.x - 13 * along.x, to.y - 13 * along.y};
    gui_triangle((Point){to.x - 3 * along.x, to.y - 3 * along.y},
                 (Point){base.x - 5 * along.y, base.y + 5 * along.x},
                 (Point){base.x + 5 * along.y, base.y - 5 * along.x}, color);
}

static bool overlap(ScreenBox a, ScreenBox b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* A name goes in the first corner of its point that hides no other point or name, if any does. */
static void name_points(const Chain *chain, const Point *points, size_t count) {
    ScreenBox taken[2 * MAX_LINKS];
    size_t taken_count = 0;
    for (size_t index = 0; index < count; index++)
        taken[taken_count++] = (ScreenBox){points[index].x - 4, points[index].y - 4, 8, 8};
    for (size_t index = 0; index < count; index++) {
        const char *name = chain->links[index].name.text;
        float width = ceilf(gui_text_size(FONT_SMALL, name, 0).x) + 6;
        for (int corner = 0; corner < 4; corner++) {
            ScreenBox tag = {roundf(points[index].x + (corner & 1 ? -5 - width : 5)),
                             roundf(points[index].y + (corner & 2 ? 5.0f : -20.0f)), width, 15};
            size_t other = 0;
            while (other < taken_count && !overlap(tag, taken[other])) other++;
            if (other < taken_count) continue;
            gui_fill(tag, COLOR_CARD, 3);
            label(tag, FONT_SMALL, chain->links[index].color, 0.5f, name);
            taken[taken_count++] = tag;
            break;
        }
    }
}

static void draw_links(const Chain *chain, const Point *points, size_t count) {
    for (size_t index = 1; index < count; index++)
        draw_arrow(points[index - 1], points[index], chain->links[index].color);
    for (size_t index = 0; index < count; index++) {
        gui_disc(points[index], 4.5f, COLOR_INK);
        gui_disc(points[index], 3, chain->links[index].color);
    }
    if (count > 1) name_points(chain, points, count);
}

static void draw_on_terrain(const App *app, const Chain *chain) {
    Point points[MAX_LINKS];
    double scale = app->meters.probe.scale;
    size_t count = 0;
    for (; count < chain->count; count++) {
        rw_point place = chain->links[count].place, world = {place.x * scale, place.y * scale};
        if (!scene_project(&app->scene, app->document, world, &points[count])) break;
    }
    draw_links(chain, points, count);
}

/* The chain is often only a few pixels long on the terrain, so it is drawn again to fill a box. */
static void draw_enlarged(const Chain *chain, ScreenBox box) {
    rw_point low = chain->links[0].place, high = low;
    for (size_t index = 1; index < chain->count; index++) {
        rw_point place = chain->links[index].place;
        low = (rw_point){fmin(low.x, place.x), fmin(low.y, place.y)};
        high = (rw_point){fmax(high.x, place.x), fmax(high.y, place.y)};
    }
    double unit =
        fmax(fmax((high.x - low.x) / (box.width - 60), (high.y - low.y) / (box.height - 46)), 1e-4);
    Point points[MAX_LINKS];
    for (size_t index = 0; index < chain->count; index++) {
        rw_point place = chain->links[index].place;
        points[index] =
            (Point){box.x + box.width / 2 + (float)((place.x - (low.x + high.x) / 2) / unit),
                    box.y + box.height / 2 + (float)((place.y - (low.y + high.y) / 2) / unit)};
    }
    gui_fill(box, COLOR_CONTROL, ROUNDING);
    draw_links(chain, points, chain->count);
}

static void probe_line(ScreenBox *box, const char *name, uint32_t color, Phrase value) {
    ScreenBox line = cut_top(box, LINE_HEIGHT, 0);
    label(line, FONT_SMALL, color, 0, name);
    label(line, FONT_SMALL, COLOR_TEXT, 1, value.text);
}

void draw_probe(const App *app, ScreenBox room) {
    const ProbeResult *probe = &app->meters.probe;
    if (probe->scale == 0) return;
    const rw_trace *trace = &probe->trace;
    Chain chain = chain_of(trace);
    draw_on_terrain(app, &chain);

    /* The card keeps out of the cursor's way. */
    bool warped = chain.count > 1;
    size_t lines = warped ? chain.count + 5 : 3;
    ScreenBox box = {room.x + room.width - PROBE_WIDTH, room.y, PROBE_WIDTH,
                     (float)lines * LINE_HEIGHT + 16};
    Point cursor = gui_cursor();
    if (cursor.x > box.x - 40 && cursor.y < box.y + box.height + DIAGRAM_HEIGHT + 40)
        box.x = room.x;
    if (box.x < room.x + 400) box.y += 76;

    /* The diagram gives way to the legend. */
    float spare = room.y + room.height - LEGEND_HEIGHT - 8 - (box.y + box.height + 12);
    float diagram = warped && spare >= LEAST_DIAGRAM_HEIGHT ? fminf(spare, DIAGRAM_HEIGHT) : 0;
    if (diagram > 0) box.height += diagram + 12;
    gui_fill(box, COLOR_CARD, ROUNDING + 2);
    box = inset(box, MARGIN, 8);

    double step = image_ground(app->document->shown).width / 1000;
    probe_line(&box, "x, y", COLOR_FAINT,
               phrase("%.12g, %.12g m", round_to_step(probe->point.x, step),
                      round_to_step(probe->point.y, step)));
    probe_line(&box, "height", COLOR_FAINT, phrase("%.5g m", (double)trace->sample.height));
    probe_line(&box, "slope", COLOR_FAINT, phrase("%.1f°", trace->slope));
    if (!warped) return;
    probe_line(&box, "det J", COLOR_FAINT,
               phrase("%.3f%s", (double)trace->detj, trace->detj < 0 ? ", folded" : ""));
    if (diagram > 0) draw_enlarged(&chain, inset(cut_top(&box, diagram + 12, 0), 0, 6));
    probe_line(&box, "Warp, in units of scale", COLOR_FAINT, phrase("%s", ""));
    for (size_t index = 0; index < chain.count; index++)
        probe_line(&box, chain.links[index].name.text, chain.links[index].color,
                   phrase("%.3f, %.3f", chain.links[index].place.x, chain.links[index].place.y));
}
