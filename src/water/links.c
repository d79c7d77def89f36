#include "water/links.h"

#include "water/course.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_MOUTH = 2 }; /* cells past the first of the sea; LINK_REACH allows for them */

#define SHALLOWS 0.1f     /* deep, in typical slopes */
#define POOL 0.2f         /* cells above a confluence in which both rivers have its level */
#define JITTER 0.2f       /* cells that a valley's axis strays from the lattice */
#define WIDEST_RIVER 1.0f /* cells */
#define WIDEST_PLAIN 0.9f /* cells, to each side */
#define WIDEST_SWING 0.7f
#define SPRING_WIDTH 0.15f /* of the width that its area would give */
#define FLAT_RIVER 0.02f   /* the gradient at which a river has half its flood plain */
#define OPEN_VALLEY 0.35f  /* likewise, the mean gradient up from it */
#define WAVE_WIDTHS 12.0f  /* the length of a meander (Leopold and Wolman, 1960) */
#define SHORTEST_WAVE 0.5f /* cells */
#define BANK_DEPTHS 0.6f   /* the height of a bank, in depths of its river */
#define LEAST_FALLING 0.4f /* of a link, above a confluence */
#define LAKE_MOUTH 1.5f    /* in widths of the river */
#define SEA_MOUTH 3.0f

/* The gauges of the cells that have a stream, or that one ends in. */
typedef struct Gauges {
    const Catchment *land;
    const int32_t *indices; /* by cell */
    Gauge *items;
} Gauges;

static bool has_stream(const Catchment *land, const Plot *plot) {
    return plot->area >= land->rates->stream_area;
}

static bool is_open_water(const Plot *plot) {
    return plot->kind == PLOT_LAKE || plot->kind == PLOT_SINK || plot->kind == PLOT_SEA;
}

static bool has_link(const Catchment *land, int32_t cell) {
    const Plot *plot = &land->plots[cell];
    if (plot->toward == NO_WAY || !has_stream(land, plot)) return false;
    return !is_open_water(plot) || !is_open_water(plot_beside(land, cell, plot->toward));
}

static Gauge *gauge_of(const Gauges *gauges, int32_t cell) {
    return &gauges->items[gauges->indices[cell]];
}

static Offset unit(Offset way) {
    float length = offset_length(way);
    return length > 1e-6f ? (Offset){way.x / length, way.y / length} : (Offset){1, 0};
}

/* Where the stream passes a neighbor, or the cell itself if it passes none there. */
static Offset place_beside(const Gauges *gauges, int32_t cell, int direction) {
    int32_t other = beside(gauges->land, cell, direction);
    if (!has_stream(gauges->land, &gauges->land->plots[other])) {
        return (Offset){step_east[direction], step_south[direction]};
    }
    Offset place = gauge_of(gauges, other)->place;
    return (Offset){place.x + (float)step_east[direction], place.y + (float)step_south[direction]};
}

/* 1 where a river is slow and its valley open, and toward 0 in a torrent or a gorge. */
static float flatness(const Catchment *land, int32_t cell) {
    const Plot *plot = &land->plots[cell];
    float fall =
        (plot_beside(land, cell, plot->from)->bed - plot_beside(land, cell, plot->toward)->bed) /
        (step_length(plot->from) + step_length(plot->toward));
    float rise = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        rise += fmaxf(plot_beside(land, cell, direction)->height - plot->bed, 0) / DIRECTIONS;
    }
    float steep = fall / (FLAT_RIVER * (float)land->rates->cell);
    float closed = rise / (OPEN_VALLEY * (float)land->rates->cell);
    return 1 / (1 + steep * steep + closed * closed);
}

static float wave_length(float width) {
    return fmaxf(WAVE_WIDTHS * width, SHORTEST_WAVE);
}

static Gauge first_gauge(const Catchment *land, int32_t cell) {
    const WaterRates *rates = land->rates;
    const Plot *plot = &land->plots[cell];
    Gauge gauge = {.level = plot->bed, .area = plot->area, .width = river_width(rates, plot->area)};
    gauge.bank = BANK_DEPTHS * river_depth(gauge.width * (float)rates->cell);
    if (is_open_water(plot)) return gauge;
    float flat = flatness(land, cell);
    float length = wave_length(gauge.width);
    float grown = fminf(plot->area / (32 * rates->unit_area), 1);
    float swing = length * (0.3f + 0.1f * drawn(plot->hash, DRAW_SWING)) * (0.3f + 0.7f * flat);
    /* The channels of a delta must pass through the places where they fork. */
    if (plot->kind != PLOT_DELTA) gauge.swing = fminf(rates->meanders * swing, WIDEST_SWING);
    gauge.plain =
        fminf(gauge.width / 2 + rates->flooding * length * flat * flat * grown, WIDEST_PLAIN);
    /* Cutting the corners of the lattice. */
    gauge.place.x = (float)(step_east[plot->from] + step_east[plot->toward]) / 4 +
                    JITTER * rates->wander * drawn(plot->hash, DRAW_EAST);
    gauge.place.y = (float)(step_south[plot->from] + step_south[plot->toward]) / 4 +
                    JITTER * rates->wander * drawn(plot->hash, DRAW_SOUTH);
    return gauge;
}

/* A drawn river keeps to its line, and winds by no more than its own width. */
static Gauge drawn_gauge(const Catchment *land, int32_t cell) {
    Gauge gauge = first_gauge(land, cell);
    const Course *course = course_at(land, cell);
    if (!course || !course->placed) return gauge;
    gauge.place = (Offset){course->x, course->y};
    gauge.width = fminf(fmaxf(gauge.width, course->width), WIDEST_RIVER);
    gauge.bank = BANK_DEPTHS * river_depth(gauge.width * (float)land->rates->cell);
    gauge.swing = fminf(gauge.swing, gauge.width);
    gauge.plain = fmaxf(gauge.plain, gauge.width / 2);
    return gauge;
}

static LinkEnd link_end(const Plot *plot, const Plot *receiver) {
    if (receiver->kind == PLOT_SEA) return END_SEA;
    if (is_open_water(receiver)) return END_LAKE;
    if (receiver->toward == NO_WAY) return END_EDGE;
    return receiver->from == opposite(plot->toward) ? END_ONWARD : END_RIVER;
}

/* A stream that ends keeps its own size, and comes to the level of what it meets before it gets
   there. A mouth widens, and its banks sink under the sea. */
static void end_link(const Catchment *land, const Plot *plot, const Plot *receiver, Link *link) {
    Gauge *to = &link->to;
    const Gauge *from = &link->from;
    Offset chord = {to->place.x - from->place.x, to->place.y - from->place.y};
    float length = offset_length(chord) + 1e-6f;
    if (link->end == END_RIVER) {
        link->shift = meander_offset(to);
        link->falling = fmaxf(1 - (to->swing + to->width + POOL) / length, LEAST_FALLING);
        chord = (Offset){chord.x + 0.1f * length * to->heading.x,
                         chord.y + 0.1f * length * to->heading.y};
    }
    *to = (Gauge){to->place,   unit(chord), to->level,   from->area,
                  from->width, from->bank,  from->plain, .phase = to->phase};
    if (link->end == END_LAKE) {
        link->falling = 0.25f;
        to->width *= LAKE_MOUTH;
    }
    if (link->end != END_SEA) return;
    bool risen = land->rates->tide > land->rates->sea;
    float above = risen ? plot->bed : plot->source;
    float below = receiver->kind == PLOT_SEA ? receiver->source : receiver->bed;
    if (!is_drowned_by_sea(land, plot)) to->level = land->rates->tide;
    link->falling = fminf(fmaxf(0.6f * (above - to->level) / (above - below + 1e-6f), 0.15f), 0.6f);
    to->width = fminf(SEA_MOUTH * to->width, WIDEST_RIVER);
    to->bank = fminf(below - to->level, -to->bank);
}

/* Sediment turns shallows into land, so a mouth goes on through them, down and nearly straight. */
static void cross_shallows(const Catchment *land, int32_t cell, Link *link) {
    for (int step = 0; step < LONGEST_MOUTH; step++) {
        if (land->rates->sea - land->plots[cell].source > SHALLOWS * land->rates->gentle) return;
        int way = NO_WAY;
        for (int turn = DIRECTIONS - 1; turn <= DIRECTIONS + 1; turn++) {
            const Plot *ahead = plot_beside(land, cell, (link->toward + turn) % DIRECTIONS);
            if (ahead->kind != PLOT_SEA || ahead->source >= plot_beside(land, cell, way)->source)
                continue;
            way = (link->toward + turn) % DIRECTIONS;
        }
        if (way == NO_WAY) return;
        cell = beside(land, cell, way);
        link->to.place.x += (float)step_east[way];
        link->to.place.y += (float)step_south[way];
        link->to.bank = fminf(link->to.bank, land->plots[cell].source - link->to.level);
        link->falling *= (float)(step + 1) / (float)(step + 2);
    }
}

static void start_at_fork(const Gauges *gauges, int32_t cell, Link *link) {
    int way = gauges->land->plots[cell].fork;
    Offset fork = place_beside(gauges, cell, way), own = link->from.place;
    link->from.place = fork;
    link->from.heading = unit((Offset){own.x - fork.x, own.y - fork.y});
    link->wet = true;
}

/* The cell's receiver has its phase already, and this gives the cell its own. */
static Link link_from(const Gauges *gauges, int32_t cell) {
    const Catchment *land = gauges->land;
    const Plot *plot = &land->plots[cell], *receiver = plot_beside(land, cell, plot->toward);
    Gauge *own = gauge_of(gauges, cell);
    Link link = {.to = *gauge_of(gauges, beside(land, cell, plot->toward)),
                 .bow = 0.07f * land->rates->wander * drawn(plot->hash, DRAW_BOW),
                 .twist = 0.25f * land->rates->wander * drawn(plot->hash, DRAW_TWIST),
                 .falling = is_inlet(land, beside(land, cell, plot->toward)) ? 0.6f : 1,
                 .toward = plot->toward,
                 .end = (uint8_t)link_end(plot, receiver),
                 .wet =
                     is_river(land, plot) || (plot->kind == PLOT_LAKE && land->rates->has_rivers)};
    link.to.place = place_beside(gauges, cell, plot->toward);
    Offset chord = {link.to.place.x - own->place.x, link.to.place.y - own->place.y};
    float turns =
        offset_length(chord) / wave_length(own->width) * (1 + 0.3f * drawn(plot->hash, DRAW_WAVES));
    float phase = link.to.phase - turns;
    own->phase = phase - PHASE_PERIOD * floorf(phase / PHASE_PERIOD);
    link.from = *own;
    link.to.phase = own->phase + turns;
    if (plot->fork != NO_WAY) start_at_fork(gauges, cell, &link);
    /* A wide river cannot turn within a cell. */
    float nimble = 1 / (1 + 20 * own->width);
    const Course *course = course_at(land, cell);
    if (course && course->placed) nimble = 0;
    link.wet |= course != NULL;
    link.bow *= nimble;
    link.twist *= nimble;
    bool joined = receiver->area - plot->area >= land->rates->stream_area;
    if (joined)
        link.falling = fminf(link.falling, fmaxf(1 - POOL - 2 * link.to.width, LEAST_FALLING));
    if (is_drowned_by_sea(land, plot)) {
        link.wet = false;
    } else if (is_drowned_by_sea(land, receiver)) {
        link.end = END_SEA;
    }
    if (link.end != END_ONWARD) end_link(land, plot, receiver, &link);
    if (receiver->kind == PLOT_SEA) cross_shallows(land, beside(land, cell, plot->toward), &link);
    return link;
}

static void head_downstream(const Gauges *gauges, int32_t cell) {
    const Plot *plot = &gauges->land->plots[cell];
    Offset before = place_beside(gauges, cell, is_open_water(plot) ? NO_WAY : plot->from);
    Offset after = place_beside(gauges, cell, plot->toward);
    gauge_of(gauges, cell)->heading = unit((Offset){after.x - before.x, after.y - before.y});
}

/* A lake's outflow is a river, however little it drains. Any other begins as a trickle. */
static void hand_water_down(const Catchment *land, const int32_t *indices, Link *links) {
    for (int32_t index = land->count - 1; index >= 0; index--) {
        int32_t cell = land->order[index];
        if (indices[cell] == NO_LINK || !links[indices[cell]].wet) continue;
        const Plot *plot = &land->plots[cell];
        if (!is_open_water(plot) && !plot->fed && plot->fork == NO_WAY)
            links[indices[cell]].from.width *= SPRING_WIDTH;
        plot_beside(land, cell, plot->toward)->fed = true;
        int32_t next = indices[beside(land, cell, plot->toward)];
        if (next != NO_LINK && links[indices[cell]].end != END_SEA) links[next].wet = true;
    }
}

bool make_links(const Catchment *land, Network *network, int32_t *indices) {
    Pile streams = {0};
    bool room = true;
    for (int32_t index = 0; room && index < land->count; index++) {
        int32_t cell = land->order[index];
        if (!has_stream(land, &land->plots[cell])) continue;
        indices[cell] = streams.count;
        Gauge *gauge = pile_add(&streams, 1, sizeof *gauge);
        if (gauge) *gauge = drawn_gauge(land, cell);
        room = gauge;
    }
    Gauges gauges = {land, indices, streams.items};
    int32_t count = 0;
    for (int32_t index = 0; room && index < land->count; index++) {
        int32_t cell = land->order[index];
        if (has_stream(land, &land->plots[cell])) head_downstream(&gauges, cell);
        count += has_link(land, cell);
    }
    Link *links = room ? pile_add(&network->links, count, sizeof *links) : NULL;
    for (int32_t index = 0, made = 0; links && index < land->count; index++) {
        if (has_link(land, land->order[index]))
            links[made++] = link_from(&gauges, land->order[index]);
    }
    for (int32_t index = 0, made = 0; links && index < land->count; index++) {
        indices[land->order[index]] = has_link(land, land->order[index]) ? made++ : NO_LINK;
    }
    if (links) hand_water_down(land, indices, links);
    free(streams.items);
    return links;
}
