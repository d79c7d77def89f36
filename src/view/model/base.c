#include "view/model/base.h"

#include "os/desktop.h"
#include "os/file.h"

#include <math.h>
#include <stdlib.h>

void *present(void *pointer) {
    if (pointer) return pointer;
    desktop_complain("out of memory");
    exit(1);
}

void *allocate(size_t size) {
    return present(calloc(1, size));
}

rw_recipe *recipe_copy(const rw_recipe *recipe) {
    rw_recipe *copy = NULL;
    return present(rw_recipe_clone(recipe, &copy, NULL) == RW_OK ? copy : NULL);
}

char *file_text(const char *path) {
    FILE *file = file_open_stream(path, FILE_TO_READ);
    char *text = NULL;
    size_t capacity = 0;
    bool read = file && getdelim(&text, &capacity, '\0', file) > 0;
    if (file) (void)fclose(file);
    if (read) return text;
    free(text);
    return allocate(1);
}

rw_context_options one_thread_options(void) {
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_CPU;
    options.threads = 1;
    return options;
}

Phrase distance_phrase(double meters) {
    bool far = fabs(meters) >= 1000;
    return phrase("%.9g %s", round_to_digits(far ? meters / 1000 : meters, 3), far ? "km" : "m");
}

double round_to_step(double number, double step) {
    double exponent = floor(log10(step)), power = pow(10, fabs(exponent));
    return (exponent < 0 ? round(number * power) / power : round(number / power) * power) + 0.0;
}

double round_to_digits(double number, int digits) {
    return number == 0 ? 0 : round_to_step(number, fabs(number) * pow(10, 1 - digits));
}

double clamp(double number, double least, double most) {
    return fmin(fmax(number, least), most);
}

rw_point ground_center(GroundRectangle ground) {
    return (rw_point){ground.x + ground.width / 2, ground.y + ground.height / 2};
}

ScreenBox ground_box(GroundRectangle part, GroundRectangle whole, ScreenBox box) {
    double scale = box.width / whole.width;
    return (ScreenBox){(float)(box.x + (part.x - whole.x) * scale),
                       (float)(box.y + (part.y - whole.y) * scale), (float)(part.width * scale),
                       (float)(part.height * scale)};
}
