/* The types that the planner and the kernels share, in both languages. */
#ifndef KERNELS_ABI_H
#define KERNELS_ABI_H

#ifdef GL_core_profile
#define STRUCT(name) struct name
#else
typedef unsigned int uint;
#define STRUCT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#endif

/* Cell (x, y) of channel k is word offset + k * depth + y * stride + x of the tile's arena. */
STRUCT(Plane) {
    int offset;
    int stride;
    int depth;
};

/* What a pass is specialized for. A field that a pass has no use for is 0. */
STRUCT(Variant) {
    int flags;   /* as its module lists them */
    int count;   /* turns of its main loop: octaves, rays or channels */
    int noise;   /* NOISE_GRADIENT and so on */
    int fractal; /* FRACTAL_FBM and so on */
    int ridge;   /* RIDGE_OFF and so on */
    int light;   /* LIGHT_MATTE and so on */
    int product; /* which of the results that it can give is stored */
};

/* Attached images that one plan may read, each in a slot of its own. */
#define ASSET_COUNT 64

/* Cosines of odd multiples of 11.25 degrees, from which the noise gradients are built. */
#define COSINE_1 0.98078528f
#define COSINE_3 0.83146961f
#define COSINE_5 0.55557023f
#define COSINE_7 0.19509032f

#endif
