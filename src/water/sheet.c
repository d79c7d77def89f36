#include "water/sheet.h"

#include "base/hash.h"

#include <stdlib.h>

/* A marker for so many points has 8 by 8 bins in the cell. */
enum { POINTS_ON_A_SHEET = 1024 };

uint64_t sheet_identity(const Settings *settings, Pen pen) {
    const Fit *fit = &settings->fit;
    const double parts[] = {
        pen.level, pen.spacing, settings->erosion.base_level, fit->surveyed,
        fit->gain, fit->offset, settings->world.sea_level,    coast_relief(settings)};
    return hash_bytes(parts, sizeof parts, settings->water.identity);
}

static void destroy_sheet(ShelfItem *item) {
    WaterSheet *sheet = (WaterSheet *)item;
    marker_free(&sheet->marker);
    drawing_free(&sheet->drawing);
    free(sheet);
}

static size_t sheet_bytes(const WaterSheet *sheet) {
    const Clipping *clipping = &sheet->drawing.clipping;
    const Network *network = &clipping->network;
    const Marker *marker = &sheet->marker;
    int32_t bins = marker->bins[0] * marker->bins[1];
    return sizeof *sheet + sizeof(MarkTally) +
           (size_t)box_cells(clipping->box) * sizeof(CoarseCell) + network_bytes(network) +
           (size_t)network->shores.capacity * sizeof *marker->crossings +
           (size_t)sheet->drawing.strokes.capacity * sizeof(Stroke) +
           (size_t)bins * sizeof *marker->starts +
           (size_t)marker->starts[bins] * sizeof *marker->entries;
}

WaterSheet *borrow_sheet(Shelf *shelf, ShelfKey cell, const Settings *settings, Pen pen) {
    WaterSheet *sheet = (WaterSheet *)shelf_borrow(shelf, cell);
    if (sheet) return sheet;
    sheet = calloc(1, sizeof *sheet);
    if (!sheet) return NULL;
    WaterRates rates = water_rates(settings);
    CellBox box = {{cell.column, cell.row}, {1, 1}};
    if (!draw_water(settings, &rates, pen, box, &sheet->drawing) ||
        !marker_init(&sheet->marker, &sheet->drawing, NULL, 1, POINTS_ON_A_SHEET)) {
        destroy_sheet(&sheet->item);
        return NULL;
    }
    sheet->item = (ShelfItem){cell, sheet_bytes(sheet), .destroy = destroy_sheet};
    return (WaterSheet *)shelf_add(shelf, &sheet->item);
}
