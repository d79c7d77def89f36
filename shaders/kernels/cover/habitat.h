/* What the picture sees around a sample, for the rules and the colors of materials. */
#ifndef KERNELS_COVER_HABITAT_H
#define KERNELS_COVER_HABITAT_H

#include "kernels/cover_passes.h"
#include "kernels/erosion_passes.h"
#include "kernels/relief.h"

KERNEL Real mottle_corner(Word column, uint row) {
    return to_real(((column ^ row) * 0x9e3779b1u) >> 16u) * 3.0517578e-5f - 1.0f;
}

/* One octave of value noise, from -1 to 1. */
KERNEL Real mottle(Site at, HabitatPass pass, int octave) {
    int columns = pass.columns.table + octave * MOTTLE_TABLES * pass.columns.size;
    int rows = pass.rows.table + octave * MOTTLE_TABLES * pass.rows.size + at.y;
    Word left = column_word(at, columns);
    Word right = column_word(at, columns + pass.columns.size);
    Real across = column_real(at, columns + 2 * pass.columns.size);
    uint upper = table_uint(at, rows);
    uint lower = table_uint(at, rows + pass.rows.size);
    Real value = lerp(lerp(mottle_corner(left, upper), mottle_corner(right, upper), across),
                      lerp(mottle_corner(left, lower), mottle_corner(right, lower), across),
                      splat(table_float(at, rows + 2 * pass.rows.size)));
    return value * table_float(at, pass.setting + SETTING_MOTTLE + octave);
}

KERNEL Real setting(Site at, HabitatPass pass, int word) {
    return splat(table_float(at, pass.setting + word));
}

KERNEL void put_habitat(Site at, HabitatPass pass, Variant variant, int index, Real value) {
    if (!has(pass.wanted, 1 << index)) return;
    Plane plane = channel(pass.result, index);
    Real own = tidy(value);
    if (has(variant.flags, HABITAT_OVER))
        own = tidy(lerp(load(at, plane), own, load(at, pass.weight)));
    store(at, plane, own);
}

KERNEL void put_heights(Site at, HabitatPass pass, Variant variant) {
    Real height = load(at, pass.surface.heights);
    Real dry = height - setting(at, pass, SETTING_SEA);
    Real cold = height - setting(at, pass, SETTING_SNOW_LINE);
    Real per_relief = setting(at, pass, SETTING_PER_RELIEF);
    put_habitat(at, pass, variant, HABITAT_RISE, limit(dry * per_relief, -4.0f, 4.0f));
    put_habitat(at, pass, variant, HABITAT_FROST, limit(cold * per_relief, -4.0f, 4.0f));
    put_habitat(at, pass, variant, HABITAT_COAST,
                limit(dry * setting(at, pass, SETTING_PER_COAST), -4.0f, 4.0f));
}

KERNEL void put_noises(Site at, HabitatPass pass, Variant variant) {
    Real second = mottle(at, pass, 1);
    Real third = mottle(at, pass, 2);
    Real grain = mottle(at, pass, 3);
    put_habitat(at, pass, variant, HABITAT_PATCHES,
                mottle(at, pass, 0) * 0.5f + second * 0.35f + third * 0.25f);
    put_habitat(at, pass, variant, HABITAT_SPECKS, second * 0.3f + third * 0.45f + grain * 0.35f);
    put_habitat(at, pass, variant, HABITAT_GRAIN, grain);
}

KERNEL void habitat_pass(Site at, HabitatPass pass, Variant variant) {
    Real east = tidy(fall_toward(at, pass.surface, 1, 0));
    Real north = tidy(fall_toward(at, pass.surface, 0, -1));
    put_habitat(at, pass, variant, HABITAT_STEEP, light_root(east * east + north * north));
    put_habitat(at, pass, variant, HABITAT_NORTH, facet_with(east, north, true).north);
    put_habitat(at, pass, variant, HABITAT_LEDGE, squash(convexity(at, pass.surface) * 2.0f));
    put_habitat(at, pass, variant, HABITAT_HOLLOW,
                limit((0.95f - load(at, pass.openness)) * 5.0f, -1.0f, 1.0f));
    put_heights(at, pass, variant);
    Real deposit = splat(0.0f);
    if (has(variant.flags, HABITAT_TRACES)) deposit = load(at, channel(pass.traces, TRACE_DEPOSIT));
    put_habitat(at, pass, variant, HABITAT_SILT,
                saturate(deposit * setting(at, pass, SETTING_PER_DEPOSIT)));
    put_noises(at, pass, variant);
    put_habitat(at, pass, variant, HABITAT_WOODS, setting(at, pass, SETTING_WOODS));
    put_habitat(at, pass, variant, HABITAT_SNOW, setting(at, pass, SETTING_SNOW));
}

#endif
