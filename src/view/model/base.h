/* What every part of the viewer uses: memory, short strings and plane geometry. */
#ifndef VIEW_MODEL_BASE_H
#define VIEW_MODEL_BASE_H

#include "ridgewarp.h"
#include "text/phrase.h"
#include "text/values.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define RADIANS_PER_DEGREE 0.017453292519943295

/* These end the program when memory runs out; main then prints any unsaved recipe. */
void *present(void *pointer);
void *allocate(size_t size); /* zeroed */
rw_recipe *recipe_copy(const rw_recipe *recipe);
char *file_text(const char *path); /* to free; "" for a file that cannot be read */

/* For work that is too small for a device or a pool. */
rw_context_options one_thread_options(void);

/* "250 m", "16.4 km" */
Phrase distance_phrase(double meters);

/* To so many significant digits, and to a whole multiple of a power of ten no larger than `step`.
   The results print as short decimals. */
double round_to_digits(double number, int digits);
double round_to_step(double number, double step);

double clamp(double number, double least, double most);

/* Positions in the window are in points, which are pixels divided by the display's scale. */
typedef struct Point {
    float x, y;
} Point;

typedef struct ScreenBox {
    float x, y, width, height;
} ScreenBox;

/* A rectangle of the world, in meters. */
typedef struct GroundRectangle {
    double x, y, width, height;
} GroundRectangle;

rw_point ground_center(GroundRectangle ground);

/* Where `part` appears when `whole` fills `box`. */
ScreenBox ground_box(GroundRectangle part, GroundRectangle whole, ScreenBox box);

#endif
