/* A device runs no kernel that is missing here. test_vulkan_checks spoils each in turn by one bit,
   and fails unless its check notices. A check should build few pipelines besides its own, since a
   driver takes longer over those than over the samples. */
#include "api/gpu/check_list.h"

#define PASS(name) [PASS_##name] = true
#define KERNEL(name) [KERNEL_##name] = true
#define KERNELS(...) .kernels = {{__VA_ARGS__}}
#define DATA(name)                                                                                 \
    { name, RW_DATA }
#define PICTURE(name)                                                                              \
    { name, RW_PICTURE }
#define HEIGHTS .layers = {DATA("height")}

#define SMALL "version = 2\nsize = 32\nspacing = 97\noctaves = 3\n"
#define ERODED "erosion = 0.8\nerosion-scale = 194\nerosion-levels = 1\nbase = 500\n"
#define UNDRAINED ERODED "drainage = local\n"
#define DISK "circle = 1500,1400,700\nfeather = 600\n"

// clang-format off
static const KernelCheck checks[] = {
    /* Long chains of multiplies and adds, where a fused or differently rounded one shows at once;
       then the reciprocal, the root and the conversions to bytes. */
    {"start-up", KERNELS(PASS(warp), PASS(noise), PASS(shape), PASS(relief), PASS(plain)),
     SMALL "origin = -1500,7e8\nwarp = 0.9\nridge = squared\nlook = plain\n",
     {DATA("height"), DATA("slope"), PICTURE("terrain")}},

    {"simplex noise", KERNELS(KERNEL(SIMPLEX)), SMALL "noise = simplex\n", HEIGHTS},
    {"value noise", KERNELS(KERNEL(VALUE)), SMALL "noise = value\n", HEIGHTS},
    {"cellular noise", KERNELS(KERNEL(CELLULAR)), SMALL "noise = cellular\n", HEIGHTS},
    {"multifractal", KERNELS(KERNEL(MULTIFRACTAL)), SMALL "fractal = ridged\n", HEIGHTS},
    {"midpoint", KERNELS(PASS(midpoint)), SMALL "source = midpoint\n", HEIGHTS},
    {"diamond-square", KERNELS(PASS(diamond_square)), SMALL "source = diamond-square\n", HEIGHTS},
    {"raster", KERNELS(PASS(raster)), SMALL "source = file\ninput = made-up\n", HEIGHTS},
    {"volcano", KERNELS(PASS(volcano)), SMALL "source = volcano\n", HEIGHTS},
    {"crater", KERNELS(PASS(crater)), SMALL "source = crater\n", HEIGHTS},
    {"crater field", KERNELS(PASS(craters)), SMALL "source = craters\ncrater-sizes = 3\n", HEIGHTS},
    {"dune", KERNELS(PASS(dunes)), SMALL "source = dunes\ndune-cover = 0.6\n", HEIGHTS},
    {"island", KERNELS(KERNEL(ISLAND)), SMALL "island = 0.5\n", HEIGHTS},
    {"terrace", KERNELS(KERNEL(TERRACES)),
     SMALL "terraces = 9\nterrace-dip = 4\nterrace-unevenness = 0.5\n", HEIGHTS},
    {"bump", KERNELS(PASS(bump)), SMALL "bump = 1500,1500,1200,0.6\n", {DATA("displacement")}},
    {"displacement", KERNELS(PASS(unturn), PASS(detj), PASS(arrows)), SMALL "warp = 0.9\nrotation = 25\n",
     {DATA("displacement"), DATA("detj"), PICTURE("displacement")}},

    {"erosion", KERNELS(PASS(refine), PASS(cut), PASS(supply), PASS(settle), PASS(drain), PASS(resample)),
     SMALL UNDRAINED, {DATA("height"), DATA("flow"), DATA("deposit")}},
    {"glacier", KERNELS(PASS(trough)), SMALL UNDRAINED "erosion-glacial = 1\n", HEIGHTS},
    {"regional erosion", KERNELS(PASS(blend_rates)),
     SMALL UNDRAINED "[a]\ntype = land\nblend = keep\nerosion = 0.3\n" DISK, HEIGHTS},
    {"river", KERNELS(PASS(seed), PASS(guide), PASS(carve)),
     SMALL ERODED "drainage = frame\nrivers = 1\n", {DATA("height"), DATA("flow"), DATA("deposit")}},
    {"water depth", KERNELS(PASS(depth)), SMALL, {DATA("water")}},

    {"step", KERNELS(PASS(operate), PASS(outline)), SMALL "[a]\ntype = pad\nlevel = 90\n" DISK,
     {DATA("height"), DATA("a")}},
    {"formula", KERNELS(PASS(program)),
     SMALL "[a]\ntype = formula\nvalue = max(above(height, 0, 900) * height, -70) - abs(height) / 3\n",
     {DATA("a")}},
    {"road", KERNELS(PASS(road)), SMALL "[a]\ntype = road\nline = 200,300 1500,1900 2900,2100\nwidth = 150\n",
     HEIGHTS},
    {"continent", KERNELS(PASS(continents)), SMALL "[a]\ntype = continents\nscale = 1500\noctaves = 3\n",
     {DATA("a")}},
    {"slope measure", KERNELS(PASS(lie)), SMALL "[a]\ntype = formula\nvalue = slope + 9 * northness\n",
     {DATA("a")}},
    {"coarse slope measure", KERNELS(PASS(spread)),
     SMALL "measure-distance = 400\n[a]\ntype = formula\nvalue = curvature\n", {DATA("a")}},
    {"shore measure", KERNELS(PASS(gap), PASS(shore)),
     SMALL "measure-distance = 97\n[a]\ntype = formula\nvalue = shore\n", {DATA("a")}},

    {"copy", KERNELS(PASS(copy)), SMALL "warp = 0.9\n", {DATA("displacement")}},
    {"surface", KERNELS(PASS(import)), SMALL, HEIGHTS, .kept = true},
    {"gray picture", KERNELS(PASS(levels)), SMALL, {PICTURE("height"), PICTURE("gray")}},
    {"occlusion", KERNELS(PASS(openness)), SMALL, {DATA("occlusion")}},
    {"ramp", KERNELS(PASS(color), PASS(recolor)),
     SMALL "[a]\ntype = land\nblend = keep\nramp = sand\n" DISK, {PICTURE("color")}},
    {"contour", KERNELS(PASS(contours)), SMALL "look = plain\ncontours = 100\n", {PICTURE("terrain")}},
    {"lighting", KERNELS(KERNEL(LIT_MATERIAL)), SMALL "look = plain\nmaterial = clay\n", {PICTURE("terrain")}},
    {"habitat", KERNELS(PASS(habitat)),
     SMALL "[b]\ntype = material\n[a]\ntype = material\nwhere = look_steep + (look_patches + look_hollow + look_ledge) / 4\n", {DATA("a")}},
    {"splat", KERNELS(PASS(shares)), SMALL "base = 300\n", {PICTURE("splat")}},
    {"albedo", KERNELS(PASS(albedo)), SMALL "base = 300\n", {PICTURE("albedo")}},
    {"natural look", KERNELS(PASS(natural)), SMALL "base = 300\n", {PICTURE("terrain")}},
};
// clang-format on

const KernelCheck *kernel_check_at(size_t index) {
    return index < sizeof checks / sizeof *checks ? &checks[index] : NULL;
}
