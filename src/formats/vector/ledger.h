/* Writes points, lines and rings one after another, as CSV or as GeoJSON (RFC 7946, with the `crs`
   member of its 2008 form). The stream's errors are left in the sink. */
#ifndef FORMATS_VECTOR_LEDGER_H
#define FORMATS_VECTOR_LEDGER_H

#include "formats/writer.h"

typedef struct Ledger {
    Sink *sink;
    uint64_t features; /* so far */

    /* For GeoJSON: how far from the map's first sample a meter of the world leads, as GDAL's six
       numbers; and where in the world that sample is. */
    double transform[6], origin[2];
    int decimals;
} Ledger;

typedef struct LinePoint {
    double x, y;
    float level, width, area;
    bool island; /* the shore of one starts here; only GeoJSON has them */
} LinePoint;

/* `name` needs no quoting, as that of a step does not. */
Ledger ledger_begin(Sink *sink, const char *name);
void ledger_end(const Ledger *ledger);

void ledger_point(Ledger *ledger, const rw_instance *instance);

/* A river, the shore of a lake or a road, by the sink's content. Only a road has a name. */
void ledger_line(Ledger *ledger, const char *name, const LinePoint *points, size_t count);

#endif
