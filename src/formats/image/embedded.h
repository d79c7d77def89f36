/* What ridgewarp stores inside its images. Files made by every release must stay readable, so
   these names and forms never change. */
#ifndef FORMATS_IMAGE_EMBEDDED_H
#define FORMATS_IMAGE_EMBEDDED_H

#include "formats/format.h"

/* The PNG text keyword and EXR attribute that hold the recipe. A TIFF has this as its Software,
   and the recipe as its ImageDescription. */
#define EMBEDDED_RECIPE "ridgewarp"

/* A PNG of heights has this keyword, with "ZERO FULL SPACING": the meters of a pixel with no bits
   set and with all set, and the meters between samples (0 if unknown). */
#define EMBEDDED_GRAY_HEIGHTS "ridgewarp range"
/* The same for heights that are the 24-bit number 65536 R + 256 G + B. */
#define EMBEDDED_RGB_HEIGHTS "ridgewarp rgb range"

enum { MAX_RGB_CODE = 0xffffff };

/* The meters of the lowest and highest such number in Terrain-RGB or Terrarium; else false. */
bool embedded_rgb_range(Format format, double range[2]);

/* An EXR has this attribute, a double: the meters between samples. */
#define EMBEDDED_SPACING "ridgewarpSpacing"

/* The complete recipe for storing in the file at `path`, from whose folder it names its own files.
   One that shares no folder with it but the root keeps its absolute name. NULL when memory runs
   out; release with free. */
char *embedded_recipe_text(const rw_recipe *recipe, const char *path);

/* That text, then "# window = X,Y,W,H" unless the region is the whole image. NULL when
   memory runs out; release with free. */
char *embedded_print(const rw_recipe *recipe, rw_region region, const char *path);

typedef struct EmbeddedRecipe {
    char *text;       /* ends with a NUL; release with free */
    rw_region window; /* the samples that the file holds; width 0 when that is the whole image */
} EmbeddedRecipe;

rw_status embedded_parse(const char *text, size_t length, EmbeddedRecipe *recipe, rw_error *error);

/* Reads exactly `count` finite numbers, each followed by one separating character or the end. */
bool embedded_numbers(const char *text, double *numbers, size_t count);

#endif
