#include "view/model/typed.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool is_distance(const rw_parameter *parameter, size_t component) {
    return strcmp(parameter->unit, "m") == 0 ||
           (strcmp(parameter->key, "bump") == 0 && component < 3);
}

/* How many of a key's unit make one of that which was typed; 0 if it is of another kind. */
static double unit_factor(const char *unit, const char *typed) {
    static const struct {
        const char *unit, *typed;
        double factor;
    } others[] = {{"m", "km", 1000},   {"m", "cm", 0.01},     {"m", "mm", 0.001},
                  {"m", "ft", 0.3048}, {"m", "mi", 1609.344}, {"m", "meters", 1},
                  {"m", "metres", 1},  {"degrees", "°", 1},   {"degrees", "deg", 1},
                  {"", "%", 0.01}};
    for (size_t index = 0; index < COUNT_OF(others); index++)
        if (strcmp(unit, others[index].unit) == 0 && same_name(typed, others[index].typed))
            return others[index].factor;
    return !*typed || same_name(typed, unit);
}

/* Gives back the very number when it is read. */
static Phrase exact_phrase(double number) {
    Phrase brief = phrase("%.15g", number);
    return strtod(brief.text, NULL) == number ? brief : phrase("%.17g", number);
}

Phrase typed_value(const rw_parameter *parameter, const double *numbers, size_t count,
                   size_t component, const char *typed) {
    char *end;
    double number = strtod(typed, &end);
    Phrase unit = phrase("%s", end + leading_blanks(end));
    trim_end(unit.text);
    double factor =
        unit_factor(is_distance(parameter, component) ? "m" : parameter->unit, unit.text);
    if (end == typed || factor == 0) return phrase("%s", typed);

    /* 1.1 km is 1100 m, though the product is not. */
    Phrase own =
        factor == 1 ? phrase("%.*s", (int)(end - typed), typed) : phrase("%.15g", number * factor);
    const char *separator = parameter->type == RW_PARAMETER_INTEGER && count == 2 ? "x" : ",";
    Phrase value = {""};
    for (size_t index = 0; index < count; index++)
        value = phrase("%s%s%s", value.text, index > 0 ? separator : "",
                       index == component ? own.text : exact_phrase(numbers[index]).text);
    return value;
}

double typed_distance(const char *typed, double otherwise) {
    Phrase meters = typed_value(rw_parameter_find("extent"), &otherwise, 1, 0, typed);
    double number;
    return parse_reals(meters.text, ',', &number, 1) ? number : otherwise;
}
