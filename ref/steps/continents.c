#include "ref/steps/continents.h"

#include "ref/land/height.h"
#include "ref/land/site.h"

typedef struct RefContinent {
    RefDual square; /* of the distance to its site, in cells */
    float vigor;
    bool home;
} RefContinent;

/* The derivatives are by the meter. */
static RefCellPlace place_among_sites(const World *world, const Step *step, rw_point point) {
    Land metric = step->land;
    metric.scale = 1;
    RefLattice lattice =
        ref_lattice(world, &metric, REF_LANDFORM, 0, 0, step->continents.spacing, 1, false);
    lattice.x.shift = lattice.y.shift = 0.5;
    RefPlaces at = ref_places(&metric, &lattice, ref_wrap(world, point), 0, 0);
    return (RefCellPlace){lattice,
                          at.x,
                          at.y,
                          {ref_per_scale(&metric, &lattice, (RefDual){at.x.fraction, 1, 0}),
                           ref_per_scale(&metric, &lattice, (RefDual){at.y.fraction, 0, 1})}};
}

static RefContinent continent_at(const RefCellPlace *place, int east, int south) {
    uint32_t hash = ref_cell_hash(place, east, south);
    bool home = (uint32_t)ref_modulo(place->x.cell + east, place->lattice.x.period) == 0 &&
                (uint32_t)ref_modulo(place->y.cell + south, place->lattice.y.period) == 0;
    float x = (float)east + 0.5f, y = (float)south + 0.5f, vigor = CONTINENT_HOME_VIGOR;
    if (!home) {
        x += (ref_share(hash, CONTINENT_EAST_BITS) - 0.5f) * CONTINENT_STRAY;
        y += (ref_share(hash, CONTINENT_SOUTH_BITS) - 0.5f) * CONTINENT_STRAY;
        vigor = (ref_share(hash, CONTINENT_VIGOR_BITS) - 0.5f) * CONTINENT_VIGOR;
    }
    RefDual square =
        ref_norm((RefPair){ref_plus(place->within.x, -x), ref_plus(place->within.y, -y)});
    return (RefContinent){ref_lesser(square, ref_level(CONTINENT_SIGHT)), vigor, home};
}

/* 1 - (1 - a)^2, and 1 from a = 1 on. */
static RefDual leveling(RefDual a) {
    float t = fminf(a.value, 1);
    return ref_chain(a, t * (2 - t), 2 * (1 - t));
}

static RefDual inlandness(const World *world, const Step *step, rw_point point, float core) {
    RefCellPlace place = place_among_sites(world, step, point);
    RefContinent all[CONTINENT_SITES];
    const RefContinent *nearest = all;
    for (int index = 0; index < CONTINENT_SITES; index++) {
        all[index] = continent_at(&place, index % 3 - 1, index / 3 - 1);
        if (all[index].square.value < nearest->square.value) nearest = &all[index];
    }
    RefDual dome = ref_level(1);
    for (const RefContinent *other = all; other < all + CONTINENT_SITES; other++) {
        RefDual gap = ref_difference(other->square, nearest->square);
        if (other != nearest)
            dome = ref_product(dome, leveling(ref_times(gap, CONTINENT_CROWDING)));
    }
    RefDual noise = ref_plus(ref_height(world, &step->land, point), nearest->vigor);
    RefDual hump = ref_squared(ref_positive(ref_line(nearest->square, -CONTINENT_CORE_RATE, 1)));
    return ref_mixed(ref_product(dome, ref_squared(ref_positive(noise))), hump,
                     nearest->home ? core : 0);
}

RefDual ref_continents(const World *world, const Step *step, rw_point point) {
    ContinentForm form = continent_form(&step->continents);
    RefDual inland = inlandness(world, step, point, form.core);
    RefDual near = ref_times(inland, form.per_shore);
    RefDual ascent = ref_times(ref_plus(inland, -form.shore), form.per_ascent);
    RefDual field = inland.value < form.shore
                        ? ref_times(ref_product(ref_squared(near), near), 0.5f)
                        : ref_line(leveling(ascent), 0.5f, 0.5f);
    return ref_tidied(field);
}
