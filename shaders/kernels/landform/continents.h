/* Land masses around the sites of a jittered lattice; see model/steps/continents.h. */
#ifndef KERNELS_LANDFORM_CONTINENTS_H
#define KERNELS_LANDFORM_CONTINENTS_H

#include "kernels/landform/place.h"

STRUCT(ContinentSite) {
    Dual square; /* of the distance to it */
    Real vigor;
    Real home; /* 1 for the site at the origin, and 0 for the others */
};

KERNEL Word site_line(Site at, int stream, int axis, Word cell, int step, int flags) {
    Word line = cell + as_uint(step);
    if (!has(flags, FIELD_WRAPPED)) return line;
    return wrap_near(line, table_uint(at, stream + STREAM_PERIOD + axis));
}

KERNEL ContinentSite continent_site(Site at, int stream, CellPlace place, int east, int south,
                                    int flags) {
    Word column = site_line(at, stream, AXIS_X, place.column, east, flags);
    Word row = site_line(at, stream, AXIS_Y, place.row, south, flags);
    Word hash = hash_point_fully(
        (column + table_uint(at, stream + STREAM_KEY + AXIS_X)) * axis_multiplier(AXIS_X),
        (row + table_uint(at, stream + STREAM_KEY + AXIS_Y)) * axis_multiplier(AXIS_Y));
    Mask home = word_equal(column | row, splat_word(0u));
    Real stray = select(home, splat(0.0f), splat(CONTINENT_STRAY));
    Real x = (hash_share(hash, CONTINENT_EAST_BITS) - 0.5f) * stray +
             (to_real(splat_word(as_uint(east))) + 0.5f);
    Real y = (hash_share(hash, CONTINENT_SOUTH_BITS) - 0.5f) * stray +
             (to_real(splat_word(as_uint(south))) + 0.5f);
    DualPair away = dual_pair(dual_plus(place.within.x, -x), dual_plus(place.within.y, -y));

    ContinentSite site;
    site.square = dual_minimum(squared_length(away), dual_constant(CONTINENT_SIGHT));
    site.vigor = select(home, splat(CONTINENT_HOME_VIGOR),
                        (hash_share(hash, CONTINENT_VIGOR_BITS) - 0.5f) * CONTINENT_VIGOR);
    site.home = select(home, splat(1.0f), splat(0.0f));
    return site;
}

/* Rises from 0, and levels out at 1 as a gets there. */
KERNEL Dual leveling(Dual a) {
    Real t = minimum(a.value, splat(1.0f));
    return dual_through(a, t * (2.0f - t), (1.0f - t) * 2.0f);
}

KERNEL Dual continent_inlandness(Site at, ContinentsPass pass, int flags) {
    CellPlace place = place_in_cell(at, pass.sites, 0, load_displacement(at, pass.noise, 0), flags);
    Dual squares[CONTINENT_SITES];
    ContinentSite nearest;
    nearest.square = dual_constant(CONTINENT_SIGHT);
    nearest.vigor = splat(0.0f);
    nearest.home = splat(0.0f);
    Word chosen = splat_word(0u);
    UNROLL
    for (int row = 0; row < 3; row++) {
        UNROLL
        for (int column = 0; column < 3; column++) {
            ContinentSite site =
                continent_site(at, pass.sites.first, place, column - 1, row - 1, flags);
            Mask nearer = less(site.square.value, nearest.square.value);
            squares[3 * row + column] = site.square;
            chosen = select_word(nearer, splat_word(as_uint(3 * row + column)), chosen);
            nearest.square = dual_select(nearer, site.square, nearest.square);
            nearest.vigor = select(nearer, site.vigor, nearest.vigor);
            nearest.home = select(nearer, site.home, nearest.home);
        }
    }
    Dual dome = dual_constant(1.0f);
    UNROLL
    for (int index = 0; index < CONTINENT_SITES; index++) {
        Dual room =
            leveling(dual_scale(dual_subtract(squares[index], nearest.square), CONTINENT_CROWDING));
        dome = dual_select(word_equal(chosen, splat_word(as_uint(index))), dome,
                           dual_multiply(dome, room));
    }
    Dual noise = load_dual(at, pass.noise, has(flags, FIELD_DERIVATIVES));
    Dual gain = dual_square(dual_positive(dual_plus(noise, nearest.vigor)));
    Dual core = dual_square(dual_positive(dual_line(nearest.square, -CONTINENT_CORE_RATE, 1.0f)));
    return dual_add(dual_multiply(dome, gain), dual_times(core, nearest.home * pass.form.core));
}

KERNEL void continents_pass(Site at, ContinentsPass pass, Variant variant) {
    Dual inland = continent_inlandness(at, pass, variant.flags);
    Dual near = dual_scale(inland, pass.form.per_shore);
    Dual sea = dual_scale(dual_multiply(dual_square(near), near), 0.5f);
    Dual ascent = dual_scale(dual_offset(inland, -pass.form.shore), pass.form.per_ascent);
    Dual field = dual_select(less(inland.value, splat(pass.form.shore)), sea,
                             dual_line(leveling(ascent), 0.5f, 0.5f));
    store_dual(at, pass.result, dual_tidy(field), has(variant.flags, FIELD_DERIVATIVES));
}

#endif
