/* Gradient noise (Perlin), simplex noise (Perlin), value noise and cellular noise (Worley). */
#include "ref/land/sources.h"

#include <math.h>

RefVector ref_unit_vector(uint32_t hash) {
    static const RefVector quadrant[4] = {{0.98078528f, 0.19509032f},
                                          {0.83146961f, 0.55557023f},
                                          {0.55557023f, 0.83146961f},
                                          {0.19509032f, 0.98078528f}};
    uint32_t choice = hash >> 28;
    RefVector g = quadrant[choice % 4];
    if (choice & 4) g.x = -g.x;
    if (choice & 8) g = (RefVector){-g.x, -g.y};
    return g;
}

/* Along a lattice row, the blend of two corners' planes is a + b * v. */
static RefDual row_blend(RefVector west, RefVector east, float u, float v) {
    float s = ref_fade(u), ds = ref_fade_slope(u);
    float a = west.x * (u - s * u) + east.x * (s * u - s);
    float b = ref_lerp(west.y, east.y, s);
    float da = west.x * (1 - (s + ds * u)) + east.x * ((s + ds * u) - ds);
    float db = ds * (east.y - west.y);
    return (RefDual){a + b * v, da + db * v, b};
}

static RefDual gradient_noise(const RefLattice *lattice, RefPlace x, RefPlace y, int channel) {
    RefDual rows[2];
    for (int j = 0; j < 2; j++) {
        RefVector west = ref_unit_vector(ref_hash(lattice, x.cell, y.cell + j) << 4 * channel);
        RefVector east = ref_unit_vector(ref_hash(lattice, x.cell + 1, y.cell + j) << 4 * channel);
        rows[j] = row_blend(west, east, x.fraction, y.fraction - (float)j);
    }
    float s = ref_fade(y.fraction);
    return (RefDual){ref_lerp(rows[0].value, rows[1].value, s), ref_lerp(rows[0].dx, rows[1].dx, s),
                     ref_lerp(rows[0].dy, rows[1].dy, s) +
                         ref_fade_slope(y.fraction) * (rows[1].value - rows[0].value)};
}

/* The bump of lattice point (x.cell + i, y.cell + j). Odd rows lie half a cell further east. */
static RefDual simplex_bump(const RefLattice *lattice, RefPlace x, RefPlace y, int i, int j) {
    const float row_height = 0.8660254f;
    float dx = x.fraction - ((float)i + ((y.cell + j) & 1 ? 0.5f : 0));
    float dy = (y.fraction - (float)j) * row_height;
    RefVector g = ref_unit_vector(ref_hash(lattice, x.cell + i, y.cell + j));
    float t = ref_max(0.75f - (dx * dx + dy * dy), 0);
    float plane = g.x * dx + g.y * dy;
    float weight = (t * t) * (t * t);
    float falling = t * t * t * plane * 8;
    return (RefDual){weight * plane, weight * g.x - falling * dx,
                     (weight * g.y - falling * dy) * row_height};
}

static RefDual simplex_noise(const RefLattice *lattice, RefPlace x, RefPlace y) {
    int even = (int)(y.cell & 1), odd = 1 - even;
    int nearest = x.fraction < 0.5f ? 0 : 1;
    RefDual sum =
        ref_sum(simplex_bump(lattice, x, y, nearest, even), simplex_bump(lattice, x, y, 0, odd));
    /* Whether the triangle has one corner in the even row and two in the odd. */
    bool pointed = ref_min(x.fraction, 1 - x.fraction) < 0.5f * fabsf(y.fraction - (float)even);
    RefDual third = pointed ? simplex_bump(lattice, x, y, nearest ? 1 : -1, odd)
                            : simplex_bump(lattice, x, y, 1 - nearest, even);
    return ref_times(ref_sum(sum, third), 8);
}

static RefDual value_noise(const RefLattice *lattice, RefPlace x, RefPlace y) {
    float rows[2], rises[2];
    for (int j = 0; j < 2; j++) {
        float ends[2];
        for (int i = 0; i < 2; i++) {
            uint32_t level = ref_hash(lattice, x.cell + i, y.cell + j) >> 16;
            ends[i] = ((float)level - 32767.5f) * 1.8310547e-5f; /* from -0.6 to 0.6 */
        }
        rows[j] = ref_lerp(ends[0], ends[1], ref_fade(x.fraction));
        rises[j] = ends[1] - ends[0];
    }
    float s = ref_fade(y.fraction);
    return (RefDual){ref_lerp(rows[0], rows[1], s),
                     ref_fade_slope(x.fraction) * ref_lerp(rises[0], rises[1], s),
                     ref_fade_slope(y.fraction) * (rows[1] - rows[0])};
}

/* From 0.05 to 0.95, by 12 bits. */
static float feature_offset(uint32_t bits) {
    return (float)(bits % 4096) * 2.1978022e-4f + 0.05f;
}

static RefDual cellular_noise(const RefLattice *lattice, RefPlace x, RefPlace y) {
    float least = 1.25f;
    RefVector way = {0, 0};
    for (int j = 0; j < 3; j++) {
        for (int i = 0; i < 3; i++) {
            uint32_t hash = ref_full_hash(lattice, x.cell + i - 1, y.cell + j - 1);
            RefVector feature = {feature_offset(hash >> 20), feature_offset(hash >> 8)};
            RefVector to = {x.fraction + 1 - (float)i - feature.x,
                            y.fraction + 1 - (float)j - feature.y};
            if (to.x * to.x + to.y * to.y >= least) continue;
            least = to.x * to.x + to.y * to.y;
            way = to;
        }
    }
    float inverse = ref_inverse_root(ref_max(least, 1e-30f));
    return (RefDual){least * inverse - 0.42f, way.x * inverse, way.y * inverse};
}

RefDual ref_noise(RefNoise noise, const RefLattice *lattice, RefPlace x, RefPlace y, int channel) {
    switch (noise) {
    case REF_SIMPLEX: return simplex_noise(lattice, x, y);
    case REF_VALUE: return value_noise(lattice, x, y);
    case REF_CELLULAR: return cellular_noise(lattice, x, y);
    default: return gradient_noise(lattice, x, y, channel);
    }
}
