/* The layers that show the warp. */
#include "ref/look/spot.h"

#include "ref/lattice.h"

#include <math.h>

RefShift ref_shift_at(RefSpot spot, int64_t column, int64_t row) {
    RefShift shift = ref_warp(spot.world, spot.land, ref_position(spot.world, column, row)).total;
    Turn turn = spot.land->turn;
    if (is_turned(spot.land)) ref_turn(turn.cosine, turn.sine, &shift.x.value, &shift.y.value);
    return shift;
}

float ref_detj(RefShift shift) {
    return ref_tidy((1 + shift.x.dx) * (1 + shift.y.dy) - shift.x.dy * shift.y.dx);
}

RefColor ref_detj_color(float detj) {
    static const RefColor folded = {{255, 0, 170, 255}}, shrunk = {{24, 84, 168, 255}},
                          kept = {{247, 247, 247, 255}}, grown = {{214, 88, 0, 255}};
    if (detj < 0) return folded;
    float ratio = ref_min(detj, 1e6f);
    float far = fabsf((ratio - 1) * ref_reciprocal(ratio + 1));
    return ref_blend(kept, ratio < 1 ? shrunk : grown, far * (1.5f - 0.5f * far));
}

/* About how many samples a point lies outside an arrow that is centered on (0, 0). */
static float arrow_distance(float x, float y, float run, float rise) {
    float square = run * run + rise * rise;
    float inverse = ref_inverse_root(ref_max(square, 1e-6f));
    float reach = ref_min(square * inverse, ARROW_LENGTH) / 2;
    float along = x, across = fabsf(y);
    if (square >= 1e-6f) {
        along = x * (run * inverse) + y * (rise * inverse);
        across = fabsf(y * (run * inverse) - x * (rise * inverse));
    }
    float shaft = ref_max(fabsf(along) - reach, across) - 0.6f;
    float barbs = across * 0.9f - (reach - along) * 0.44f;
    float neck = reach - ref_min(reach, 6) - along;
    return ref_min(shaft, ref_max(barbs, neck) - 0.3f);
}

RefColor ref_arrows(RefSpot spot) {
    float gain = look_arrow_gain(spot.land), outside = 2;
    for (int corner = 0; corner < 4; corner++) {
        int64_t column = look_arrow_sample(
            spot.world, 0, look_arrow_node(spot.world, 0, spot.column) + corner % 2);
        int64_t row =
            look_arrow_sample(spot.world, 1, look_arrow_node(spot.world, 1, spot.row) + corner / 2);
        RefShift shift = ref_shift_at(spot, column, row);
        outside =
            ref_min(outside, arrow_distance((float)(spot.column - column), (float)(spot.row - row),
                                            shift.x.value * gain, shift.y.value * gain));
    }
    float gray = ref_gray_level(look_levels(spot.look, RW_LAYER_GRAY), ref_height_near(spot, 0, 0));
    gray *= 1 - ref_saturate(1.5f - outside) * 0.6f;
    return ref_blend((RefColor){{gray, gray, gray, 255}}, (RefColor){{255, 196, 40, 255}},
                     ref_saturate(0.5f - outside));
}
