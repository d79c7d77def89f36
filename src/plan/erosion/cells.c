#include "plan/erosion/cells.h"

#include "base/integers.h"

/* Returns the count, which is all that it does when `cells` is NULL. */
static int32_t list_around(CellLine line, int32_t before, int32_t after, int64_t *cells) {
    int32_t count = 0;
    int64_t next = INT64_MIN;
    for (int32_t i = 0; i < line.count; i++) {
        if (next < line.cells[i] - before) next = line.cells[i] - before;
        for (; next <= line.cells[i] + after; next++, count++) {
            if (cells) cells[count] = next;
        }
    }
    return count;
}

CellLine plan_cells_around(Plan *plan, CellLine line, int32_t before, int32_t after) {
    size_t count = (size_t)list_around(line, before, after, NULL);
    int64_t *cells = plan_scratch(plan, count * sizeof *cells);
    if (!cells) return (CellLine){0};
    return (CellLine){cells, list_around(line, before, after, cells)};
}

CellLine plan_cells_across(Plan *plan, CellLine line, int32_t before, int32_t after) {
    int64_t least = line.cells[0], most = least;
    for (int32_t i = 1; i < line.count; i++) {
        if (line.cells[i] < least) least = line.cells[i];
        if (line.cells[i] > most) most = line.cells[i];
    }
    return plan_cells_around(plan, (CellLine){&least, 1}, before, (int32_t)(most - least) + after);
}

CellLine plan_cells_united(Plan *plan, CellLine a, CellLine b) {
    int64_t *cells = plan_scratch(plan, (size_t)(a.count + b.count) * sizeof *cells);
    if (!cells) return (CellLine){0};
    int32_t count = 0;
    for (int32_t i = 0, j = 0; i < a.count || j < b.count; count++) {
        bool from_a = j == b.count || (i < a.count && a.cells[i] <= b.cells[j]);
        cells[count] = from_a ? a.cells[i] : b.cells[j];
        i += from_a;
        j += j < b.count && b.cells[j] == cells[count];
    }
    return (CellLine){cells, count};
}

int64_t parent_cell(int64_t cell) {
    return divide_down(cell, 2);
}

CellLine plan_parent_cells(Plan *plan, CellLine line) {
    int64_t *cells = plan_scratch(plan, (size_t)line.count * sizeof *cells);
    if (!cells) return (CellLine){0};
    for (int32_t i = 0; i < line.count; i++) cells[i] = parent_cell(line.cells[i]);
    return (CellLine){cells, line.count};
}

int32_t unbroken_cells(CellLine line, int32_t first, int32_t most) {
    int32_t count = 1;
    while (count < most && first + count < line.count &&
           line.cells[first + count] == line.cells[first] + count)
        count++;
    return count;
}

int32_t cell_index(CellLine line, int64_t cell) {
    bool unbroken = line.count > 0 && line.cells[line.count - 1] - line.cells[0] == line.count - 1;
    if (unbroken) return (int32_t)(cell - line.cells[0]);
    int32_t first = 0;
    for (int32_t last = line.count - 1; first < last;) {
        int32_t middle = first + (last - first) / 2;
        if (line.cells[middle] < cell) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return first;
}
