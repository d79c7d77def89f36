#include "model/erosion/regions.h"

#include "model/land/strata.h"

int32_t land_first_level(const Erosion *base, const Erosion *own) {
    int32_t level = 0;
    while (level < base->survey_levels && ldexp(base->scale, -level) > M_SQRT2 * own->scale)
        level++;
    return level;
}

ErosionRates land_rates(const Settings *settings, const Step *step, int32_t level, bool idle) {
    Erosion erosion = settings->erosion;
    bool done = false;
    if (step) {
        const Erosion *own = &step->erosion;
        erosion.strength = own->strength;
        erosion.stream = own->stream;
        erosion.thermal = own->thermal;
        erosion.angle = own->angle;
        erosion.sediment = own->sediment;
        erosion.detail = own->detail;
        erosion.glacial = own->glacial;
        erosion.first_level = land_first_level(&settings->erosion, own);
        done = step->sets_levels && level > erosion.first_level + own->levels;
    }
    /* Drainage takes ground with no strength at all for protected. */
    if (level < erosion.first_level) erosion.strength *= erosion.drained && level == 0 ? 1e-6 : 0;
    if (idle) erosion.strength = 0;
    ErosionRates rates =
        erosion_rates(&settings->world, &erosion, step ? &step->land : &settings->land, level);
    if (done)
        rates.roughness = rates.depth = rates.slump = rates.thickest = rates.crumbling =
            rates.creep = 0;
    return rates;
}

static void add_land(Erosion *all, const Erosion *own, const Land *land) {
    all->runs |= own->strength > 0;
    all->has_streams |= is_wet(own);
    all->has_ice |= has_glaciers(own);
    all->regional |= has_shelter(land) || has_strata(land);
}

void gather_erosion(Settings *settings) {
    Erosion *all = &settings->erosion;
    add_land(all, all, &settings->land);
    for (const Step *step = settings->steps; step < settings->steps + settings->step_count;
         step++) {
        if (!step->sets_erosion) continue;
        add_land(all, &step->erosion, &step->land);
        all->regional = true;
    }
}
