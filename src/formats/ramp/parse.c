/* Tells the two text forms of a ramp apart. */
#include "formats/ramp/parse.h"

#include "formats/ramp/forms.h"
#include "os/error.h"
#include "os/habits.h"

#include <string.h>
#include <strings.h>

/* Judges by the name, or else by the first line with content. */
static bool is_cpt(Scan scan) {
    const char *ending = strrchr(scan.name, '.');
    if (ending && strcasecmp(ending, ".cpt") == 0) return true;
    while (scan_line(&scan)) {
        if (*scan.line == '#' && strstr(scan.line, "COLOR_MODEL")) return true;
        Fields fields = split_fields(scan.line, " ");
        if (fields.count == 0) continue;
        double numbers[4];
        size_t leading = 0;
        while (leading < fields.count && parse_number(fields.at[leading].text, "", numbers)) {
            leading++;
        }
        bool has_second_value = parse_number(fields.at[2].text, "", numbers);
        return leading >= 8 || (leading == 1 && has_second_value && fields.count >= 4 &&
                                !strpbrk(fields.at[1].text, ",:;"));
    }
    return false;
}

rw_status ramp_parse(const char *text, const char *name, RampStops *ramp, rw_error *error) {
    ramp->count = 0;
    ramp->hinged = false;
    Scan scan = {.name = name, .rest = text, .ramp = ramp, .error = error};
    Habits habits = habits_suspend();
    rw_status status = is_cpt(scan) ? parse_cpt(&scan) : parse_relief(&scan);
    habits_restore(habits);
    if (status != RW_OK || ramp->count > 0) return status;
    return fail(error, RW_INVALID, "%s has no colors; write VALUE R G B on each line", name);
}
