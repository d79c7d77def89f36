/* Sums of octaves: fBm, billow, and the multifractals of Musgrave, "Texturing & Modeling". */
#ifndef KERNELS_FRACTAL_H
#define KERNELS_FRACTAL_H

#include "kernels/noise_family.h"

KERNEL Dual octave_noise(Site at, int stream, Octave found, Variant variant) {
    int flags = variant.flags;
    if (variant.noise == NOISE_SIMPLEX) return simplex_noise(at, stream, found.x, found.y, flags);
    if (variant.noise == NOISE_CELLULAR) return cellular_noise(at, stream, found.x, found.y, flags);
    if (variant.noise == NOISE_VALUE)
        return value_noise(found.corners, found.x.fraction, found.y.fraction);
    return gradient_noise(found.corners, found.x.fraction, found.y.fraction);
}

STRUCT(Fractal) {
    Dual sum;
    Dual weight; /* how much of the next octave the coarser ones let through */
};

KERNEL Fractal add_octave(Fractal fractal, Dual noise, float amplitude, int octave, int mode) {
    if (mode == FRACTAL_HETERO) {
        /* Each octave is scaled by the height so far, so lowlands stay smooth. */
        Dual factor = dual_offset(dual_scale(noise, amplitude), 1.0f);
        if (octave == 0) fractal.sum = dual_offset(noise, 0.7072f);
        if (octave != 0) fractal.sum = dual_multiply(fractal.sum, factor);
        return fractal;
    }
    Dual signal = noise;
    if (mode == FRACTAL_BILLOW) {
        signal = dual_offset(dual_scale(dual_absolute(noise), 2.0f), -0.4f);
    } else if (mode == FRACTAL_RIDGED) {
        Dual crest = dual_offset(dual_scale(dual_absolute(noise), -1.414f), 1.0f);
        signal = dual_multiply(dual_multiply(crest, crest), fractal.weight);
        fractal.weight = dual_limit(dual_scale(signal, 2.0f), 0.0f, 1.0f);
    } else if (mode == FRACTAL_HYBRID) {
        signal = dual_multiply(dual_offset(noise, 0.7072f), fractal.weight);
        fractal.weight = dual_limit(dual_scale(signal, 1.25f), 0.0f, 1.0f);
    }
    fractal.sum = dual_add(fractal.sum, dual_scale(signal, amplitude));
    return fractal;
}

KERNEL Fractal empty_fractal(void) {
    Fractal fractal;
    fractal.sum = dual_constant(0.0f);
    fractal.weight = dual_constant(1.0f);
    return fractal;
}

KERNEL void noise_pass(Site at, NoisePass pass, Variant variant) {
    Pair displacement = load_displacement(at, pass.warp, variant.flags);
    Fractal fractal = empty_fractal();
    int stream = pass.streams.first;
    for (int first = 0; first < variant.count; first += OCTAVE_BATCH) {
        Octave octaves[OCTAVE_BATCH];
        int count = variant.count - first < OCTAVE_BATCH ? variant.count - first : OCTAVE_BATCH;
        for (int i = 0; i < count; i++) {
            octaves[i] = find_octave(at, pass.streams, first + i, displacement, variant.flags);
        }
        for (int i = 0; i < count; i++) {
            Dual noise = per_scale(at, stream, octave_noise(at, stream, octaves[i], variant));
            float amplitude = table_float(at, stream + STREAM_AMPLITUDE);
            fractal = add_octave(fractal, noise, amplitude, first + i, variant.fractal);
            stream += pass.streams.size;
        }
    }
    store_dual(at, pass.result, fractal.sum, has(variant.flags, FIELD_DERIVATIVES));
}

#endif
