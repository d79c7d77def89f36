#include "water/course.h"

#include <math.h>

enum { AXIS_PIECES = 6, CHANNEL_PIECES = 16, PIECES_PER_TURN = 16 };

/* Close to the sine of so many turns, and made of nothing that differs between platforms. */
static float wave(float turns) {
    float x = 2 * (turns - floorf(turns + 0.5f));
    float arch = 4 * x * (1 - fabsf(x));
    return arch * (0.775f + 0.225f * fabsf(arch));
}

/* A second harmonic along the valley fattens the bends into loops, and slower and faster waves make
   them differ from one to the next. All repeat after PHASE_PERIOD turns. */
Offset meander_offset(const Gauge *gauge) {
    float phase = gauge->phase, turns = phase + 0.16f * wave(phase * 0.375f);
    float across = (0.66f + 0.25f * wave(phase * 0.25f)) * wave(turns) +
                   0.35f * wave(phase * 0.625f) + 0.04f * wave(phase * 2.375f);
    float along = -0.16f * wave(2 * turns);
    Offset heading = {gauge->heading.x * gauge->swing, gauge->heading.y * gauge->swing};
    return (Offset){along * heading.x - across * heading.y, along * heading.y + across * heading.x};
}

static float between(float from, float to, float t) {
    return t >= 1 ? to : from + t * (to - from);
}

/* A cubic with the gauges' headings, bent to the side between them. */
static void follow_axis(const Link *link, float t, Gauge *gauge) {
    const Gauge *from = &link->from, *to = &link->to;
    Offset chord = {to->place.x - from->place.x, to->place.y - from->place.y};
    float length = offset_length(chord), s = 1 - t;
    float onward = t * t * (3 - 2 * t), leaving = length * t * s * s, coming = -length * t * t * s;
    float aside = 16 * t * t * s * s * (link->bow + link->twist * (t - s));
    gauge->place = (Offset){from->place.x + onward * chord.x + leaving * from->heading.x +
                                coming * to->heading.x - aside * chord.y,
                            from->place.y + onward * chord.y + leaving * from->heading.y +
                                coming * to->heading.y + aside * chord.x};
    gauge->heading = (Offset){between(from->heading.x, to->heading.x, t),
                              between(from->heading.y, to->heading.y, t)};
}

Gauge link_gauge(const Link *link, float t, bool channel) {
    const Gauge *from = &link->from, *to = &link->to;
    Gauge gauge = {.level = fmaxf(between(from->level, to->level, t / link->falling), to->level),
                   .area = between(from->area, to->area, t),
                   .width = between(from->width, to->width, t),
                   .bank = link->end == END_SEA ? from->bank : between(from->bank, to->bank, t),
                   .plain = between(from->plain, to->plain, t),
                   .swing = between(from->swing, to->swing, t),
                   .phase = between(from->phase, to->phase, t)};
    if (link->end == END_SEA && t > link->falling) {
        gauge.bank = between(from->bank, to->bank, (t - link->falling) / (1 - link->falling));
    }
    gauge.plain *= 1 + 0.3f * wave(gauge.phase * 0.875f) + 0.2f * wave(gauge.phase * 1.625f);
    gauge.width *= 1 + 0.1f * wave(gauge.phase * 0.75f) + 0.06f * wave(gauge.phase * 2.125f);
    follow_axis(link, t, &gauge);
    if (!channel) return gauge;
    Offset meander = meander_offset(&gauge);
    gauge.place.x += meander.x + t * t * link->shift.x;
    gauge.place.y += meander.y + t * t * link->shift.y;
    return gauge;
}

int32_t link_pieces(const Link *link, bool channel) {
    if (!channel) return AXIS_PIECES;
    int32_t pieces = (int32_t)(PIECES_PER_TURN * (link->to.phase - link->from.phase));
    return pieces > CHANNEL_PIECES ? pieces : CHANNEL_PIECES;
}

float river_depth(float width) {
    return fminf(0.3f * sqrtf(width), 0.25f * width);
}
