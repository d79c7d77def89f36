/* Files that the build embeds in the program. */
#ifndef VIEW_DRAW_ASSETS_H
#define VIEW_DRAW_ASSETS_H

#include <stddef.h>

typedef struct Asset {
    const void *bytes; /* aligned for SPIR-V words */
    size_t size;
} Asset;

extern const Asset sheet_vert_spv, sheet_frag_spv;
extern const Asset ground_vert_spv, ground_frag_spv, sky_vert_spv, sky_frag_spv;
extern const Asset prop_vert_spv, prop_frag_spv, chart_frag_spv, shadows_comp_spv, unload_comp_spv;
extern const Asset inter_medium_otf, inter_bold_otf;

#endif
