/* The darts of a scatter step, one at a time, as model/steps/scatter.h words the rule. */
#include "ref/lattice.h"
#include "ref/steps/steps.h"
#include "ref/steps/terms.h"

typedef struct RefDart {
    int64_t cell[2];
    int number;
    int64_t lap[2], place[2]; /* millimeters from the start of that period */
    uint64_t rank;
} RefDart;

enum { MOST_RIVALS = 9 * MOST_DARTS_IN_A_CELL };

static int64_t lap_of(const DartAxis *axis, int64_t cell) {
    if (axis->count == 0) return 0;
    return cell >= 0 ? cell / axis->count : -1 - (-1 - cell) / axis->count;
}

static int64_t cell_start(const DartAxis *axis, int64_t index) {
    if (axis->count == 0) return index * axis->side;
    return index * axis->side + (index < axis->longer ? index : axis->longer);
}

/* False when the cell has no dart of that number. */
static bool find_dart(const Scatter *scatter, int64_t column, int64_t row, int number,
                      RefDart *dart) {
    static const uint64_t odds[] = DART_ODDS;
    *dart = (RefDart){.cell = {column, row}, .number = number};
    int64_t index[2];
    for (int axis = 0; axis < 2; axis++) {
        dart->lap[axis] = lap_of(&scatter->axes[axis], dart->cell[axis]);
        index[axis] = dart->cell[axis] - dart->lap[axis] * scatter->axes[axis].count;
    }
    uint64_t cell =
        ref_split_mix(ref_split_mix(scatter->salt + (uint64_t)index[1]) + (uint64_t)index[0]);
    if (number == MOST_DARTS_IN_A_CELL || cell >> 48 < odds[number]) return false;
    uint64_t bits = ref_split_mix(cell + (uint64_t)number),
             shares[] = {bits >> 32, bits & 0xffffffff};
    for (int axis = 0; axis < 2; axis++) {
        int64_t start = cell_start(&scatter->axes[axis], index[axis]);
        int64_t side = cell_start(&scatter->axes[axis], index[axis] + 1) - start;
        dart->place[axis] = start + (int64_t)((shares[axis] * (uint64_t)side) >> 32);
    }
    dart->rank = ref_split_mix(bits);
    return true;
}

static bool is_near(const Scatter *scatter, const RefDart *a, const RefDart *b) {
    int64_t squared = 0;
    for (int axis = 0; axis < 2; axis++) {
        int64_t period = cell_start(&scatter->axes[axis], scatter->axes[axis].count);
        int64_t apart = (a->lap[axis] - b->lap[axis]) * period + a->place[axis] - b->place[axis];
        squared += apart * apart;
    }
    return squared <= scatter->gap * scatter->gap;
}

/* Lists the other darts within the distance that outrank this one. */
static int find_betters(const Scatter *scatter, const RefDart *dart, RefDart *betters) {
    int count = 0;
    for (int64_t row = dart->cell[1] - 1; row <= dart->cell[1] + 1; row++) {
        for (int64_t column = dart->cell[0] - 1; column <= dart->cell[0] + 1; column++) {
            RefDart other;
            for (int number = 0; find_dart(scatter, column, row, number, &other); number++) {
                bool same =
                    column == dart->cell[0] && row == dart->cell[1] && number == dart->number;
                if (!same && other.rank >= dart->rank && is_near(scatter, dart, &other))
                    betters[count++] = other;
            }
        }
    }
    return count;
}

static bool is_knocked_out(const Scatter *scatter, const RefDart *dart) {
    RefDart betters[MOST_RIVALS], theirs[MOST_RIVALS];
    for (int i = find_betters(scatter, dart, betters); i-- > 0;) {
        if (find_betters(scatter, &betters[i], theirs) == 0) return true;
    }
    return false;
}

static bool stays(const Scatter *scatter, const RefDart *dart) {
    if (is_knocked_out(scatter, dart)) return false;
    RefDart betters[MOST_RIVALS];
    for (int i = find_betters(scatter, dart, betters); i-- > 0;) {
        if (!is_knocked_out(scatter, &betters[i])) return false;
    }
    return true;
}

size_t ref_darts(const Scatter *scatter, DartCells cells, Dart *darts) {
    size_t count = 0;
    for (int64_t row = cells.first[1]; row < cells.end[1]; row++) {
        for (int64_t column = cells.first[0]; column < cells.end[0]; column++) {
            RefDart dart;
            for (int number = 0; find_dart(scatter, column, row, number, &dart); number++) {
                if (!stays(scatter, &dart)) continue;
                rw_point wrapped = {(double)dart.place[0] / 1000, (double)dart.place[1] / 1000};
                rw_point at = {(double)dart.lap[0] * scatter->axes[0].span + wrapped.x,
                               (double)dart.lap[1] * scatter->axes[1].span + wrapped.y};
                darts[count++] = (Dart){at, wrapped, dart.rank};
            }
        }
    }
    return count;
}

Footing ref_footing(const Settings *settings, size_t step, rw_point point,
                    const RefGround *ground) {
    RefSweep site;
    ref_uneroded(settings, point, &site);
    ref_build(&site, (RefDual){ground->unbuilt, 0, 0}, ground->valley);
    ref_cover(&site, ground);
    RefDual density = site.fields[step];
    for (size_t road = 0; road < settings->step_count; road++) {
        if (settings->steps[road].type == STEP_ROAD && !settings->steps[step].scatter.on_roads)
            density = ref_term(TERM_SUBTRACT, density, site.fields[road], (RefDual){0, 0, 0});
    }
    return (Footing){ground->height.value, ref_water(&settings->world, ground), density.value};
}
