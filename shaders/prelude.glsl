/* The kernel language (see kernels/README.md) in GLSL. */

#include "interface.h"

#ifdef QUAD_FORM
#include "quad.glsl"
#else
#include "cell.glsl"
#endif

layout(local_size_x_id = CONSTANT_GROUP_WIDTH) in;

#define KERNEL
#define UNROLL [[unroll]]

uint as_uint(int value) { return uint(value); }
Word bits_of(Real x) { return floatBitsToUint(x); }
Real from_bits(Word bits) { return uintBitsToFloat(bits); }
Real splat(float x) { return Real(x); }
Word splat_word(uint word) { return Word(word); }
Real to_real(Word word) { return Real(Signed(word)); }
Word to_word(Real x) { return Word(Signed(x)); }

Real absolute(Real x) { return abs(x); }
Real minimum(Real a, Real b) { return min(a, b); }
Real maximum(Real a, Real b) { return max(a, b); }
Real floor_of(Real x) { return floor(x); }
Word word_minimum(Word a, Word b) { return min(a, b); }

/* With a mask for its last argument, mix only chooses. */
Real select(Mask mask, Real if_true, Real if_false) { return mix(if_false, if_true, mask); }
Word select_word(Mask mask, Word if_true, Word if_false) { return mix(if_false, if_true, mask); }
Mask both(Mask a, Mask b) { return mix(a, b, a); }
Mask either(Mask a, Mask b) { return mix(b, a, a); }
bool some_lane(Mask mask) { return true; }

#define ABREAST 1
int vectors_abreast(Site at) { return 1; }
Site beside(Site at, int vector) { return at; }

int first_column(Site at) { return at.x; }

int cell_index(Site at, Plane plane, int dx, int dy) {
    return plane.offset + (at.y + dy) * plane.stride + dx + at.x;
}

Word load_word(Site at, Plane plane) { return run_of_arena(cell_index(at, plane, 0, 0)); }

Real load_foreseeing(Site at, Plane plane) { return from_bits(load_word(at, plane)); }

Real load_near(Site at, Plane plane, int dx, int dy) {
    return from_bits(run_of_arena(cell_index(at, plane, dx, dy)));
}

Real load_aligned(Site at, Plane plane) {
    return from_bits(aligned_of_arena(cell_index(at, plane, 0, 0)));
}

void store_word(Site at, Plane plane, Word word) {
    write_arena(at, cell_index(at, plane, 0, 0), word);
}

void store(Site at, Plane plane, Real value) { store_word(at, plane, bits_of(value)); }

uint table_uint(Site at, int index) { return one_of_tables(HEADER_WORDS + index); }
int table_int(Site at, int index) { return int(table_uint(at, index)); }
float table_float(Site at, int index) { return uintBitsToFloat(table_uint(at, index)); }
Word column_word(Site at, int table) { return run_of_tables(HEADER_WORDS + table + at.x); }
Word column_aligned(Site at, int table) { return aligned_of_tables(HEADER_WORDS + table + at.x); }

/* A cell whose result nothing uses may compute a junk index, which could crash a GPU. */
Word held_to(Word index, int last) { return min(index, one_of_tables(last)); }

Real gather(Site at, Plane plane, Word x, Word y) {
    Word index = x + y * uint(plane.stride) + uint(plane.offset);
    return from_bits(any_of_arena(held_to(index, HEADER_ARENA_LAST)));
}

struct FourCells {
    Real cell[4];
};

FourCells gather_four(Site at, Plane plane, Word x, Word y) {
    return FourCells(Real[4](gather(at, plane, x, y), gather(at, plane, x + 1u, y),
                             gather(at, plane, x + 2u, y), gather(at, plane, x + 3u, y)));
}

Word table_gather(Site at, int table, Word index) {
    return any_of_tables(HEADER_WORDS + held_to(index + uint(table), HEADER_TABLES_LAST));
}

Word asset_gather(Site at, int slot, Word index) {
    uint first = one_of_tables(HEADER_ASSET_FIRST + slot);
    return any_of_assets(first + held_to(index, HEADER_ASSET_LAST + slot));
}

/* Words that GLSL keeps for itself are plain names in C, so kernels may use them. Renaming the
   built-in functions also puts them out of a kernel's reach. */
#define active active_
#define attribute attribute_
#define buffer buffer_
#define cast cast_
#define centroid centroid_
#define class class_
#define coherent coherent_
#define common common_
#define external external_
#define filter filter_
#define fixed fixed_
#define flat flat_
#define half half_
#define in in_
#define inout inout_
#define input input_
#define interface interface_
#define invariant invariant_
#define out out_
#define output output_
#define partition partition_
#define patch patch_
#define precise precise_
#define precision precision_
#define public public_
#define resource resource_
#define sample sample_
#define shared shared_
#define smooth smooth_
#define template template_
#define this this_
#define using using_
#define varying varying_
#define all all_
#define any any_
#define ceil ceil_
#define clamp clamp_
#define cross cross_
#define degrees degrees_
#define distance distance_
#define dot dot_
#define exp exp_
#define exp2 exp2_
#define fract fract_
#define length length_
#define log log_
#define log2 log2_
#define mix mix_
#define mod mod_
#define normalize normalize_
#define pow pow_
#define radians radians_
#define reflect reflect_
#define refract refract_
#define round round_
#define sign sign_
#define smoothstep smoothstep_
#define step step_
#define texture texture_
#define atan atan_
#define sin sin_
#define cos cos_
