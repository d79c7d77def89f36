/* What lies on the ground: what the picture sees around a sample, and the materials there. */
#include "ref/look/cover.h"

#include "model/look/covers.h"

static float corner(uint32_t column, uint32_t row) {
    return (float)((column ^ row) * 0x9e3779b1u >> 16) / 32768 - 1;
}

static float noise(RefSpot spot, int octave) {
    Mottle mottle = spot.shading->mottles[octave];
    rw_point point = ref_position(spot.world, spot.column, spot.row);
    MottleLines x = look_mottle_lines(spot.world, octave, mottle.cell, 0, point.x);
    MottleLines y = look_mottle_lines(spot.world, octave, mottle.cell, 1, point.y);
    float upper = ref_lerp(corner(x.before, y.before), corner(x.after, y.before), x.share);
    float lower = ref_lerp(corner(x.before, y.after), corner(x.after, y.after), x.share);
    return ref_lerp(upper, lower, y.share) * mottle.amplitude;
}

/* Under the look that the spot has. */
static void see(RefSpot spot, float seen[MEASURE_COUNT]) {
    const Landscape *land = &spot.shading->land;
    RefFacet facet = ref_facet(spot);
    float height = ref_height_near(spot, 0, 0), octaves[MOTTLE_OCTAVES];
    for (int k = 0; k < MOTTLE_OCTAVES; k++) octaves[k] = noise(spot, k);
    float east = ref_tidy(facet.fall[0]), north = ref_tidy(facet.fall[1]);
    seen[MEASURE_STEEP] = ref_light_root(east * east + north * north);
    seen[MEASURE_NORTH] = north * ref_light_inverse_root(east * east + north * north + 1);
    seen[MEASURE_LEDGE] = ref_squash(ref_convexity(spot) * 2);
    seen[MEASURE_HOLLOW] = ref_limit((0.95f - spot.openness) * 5, -1, 1);
    seen[MEASURE_RISE] = ref_limit((height - land->sea) * land->per_relief, -4, 4);
    seen[MEASURE_COAST] = ref_limit((height - land->sea) * land->per_coast, -4, 4);
    seen[MEASURE_FROST] = ref_limit((height - land->snow_line) * land->per_relief, -4, 4);
    seen[MEASURE_SILT] = ref_saturate(spot.ground->deposit * land->per_deposit);
    seen[MEASURE_PATCHES] = octaves[0] * 0.5f + octaves[1] * 0.35f + octaves[2] * 0.25f;
    seen[MEASURE_SPECKS] = octaves[1] * 0.3f + octaves[2] * 0.45f + octaves[3] * 0.35f;
    seen[MEASURE_GRAIN] = octaves[3];
    seen[MEASURE_WOODS] = land->woods;
    seen[MEASURE_SNOW] = land->snowfall;
    for (int k = FIRST_SEEN_MEASURE; k < MEASURE_COUNT; k++) seen[k] = ref_tidy(seen[k]);
}

void ref_habitat(RefSpot spot, RefSweep *site) {
    see(spot, site->measures);
    for (size_t index = 0; index < site->settings->step_count; index++) {
        spot.shading++;
        if (!site->settings->steps[index].sets_look || site->fields[index].value == 0) continue;
        float own[MEASURE_COUNT];
        see(spot, own);
        for (int k = FIRST_SEEN_MEASURE; k < MEASURE_COUNT; k++) {
            site->measures[k] =
                ref_tidy(ref_lerp(site->measures[k], own[k], site->fields[index].value));
        }
    }
    ref_run_stage(site, STAGE_PICTURE);
}

void ref_coats(const RefSweep *site, RefCoats *coats) {
    const Settings *settings = site->settings;
    ref_swept_coats(site, 0, settings->step_count, coats);
    for (int index = 0; settings->material_count == 0 && index < COVER_RULES; index++) {
        const CoverRule *rule = &cover_rules[index];
        float cover = ref_where(site, &settings->cover_formulas[index]).value;
        coats->items[coats->count++] = (RefCoat){cover, &rule->finish, rule->channel};
    }
}
