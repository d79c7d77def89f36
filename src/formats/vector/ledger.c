#include "formats/vector/ledger.h"

#include "text/phrase.h"
#include "text/values.h"

#include <math.h>
#include <string.h>

/* Millimeters, hundredths of a degree, and so on. */
enum { METER_DECIMALS = 3, YAW_DECIMALS = 2, SIZE_DECIMALS = 4, AREA_DECIMALS = 4 };
enum { MOST_DECIMALS = 10 };

/* Text on its way to the sink: a few words and at most eight numbers. */
typedef struct Snippet {
    size_t length;
    char text[512];
} Snippet;

static void add_text(Snippet *snippet, const char *text) {
    size_t length = strlen(text);
    memcpy(snippet->text + snippet->length, text, length);
    snippet->length += length;
}

static void add_digits(Snippet *snippet, uint64_t units, int decimals) {
    char digits[32], *first = digits + sizeof digits;
    for (; decimals > 0 && units % 10 == 0; decimals--) units /= 10;
    for (int place = 0; units > 0 || place <= decimals; place++, units /= 10) {
        if (place > 0 && place == decimals) *--first = '.';
        *--first = (char)('0' + units % 10);
    }
    while (first < digits + sizeof digits) snippet->text[snippet->length++] = *first++;
}

/* printf would take most of the time of a file of points. */
static void add_number(Snippet *snippet, const char *before, double value, int decimals) {
    static const double tens[MOST_DECIMALS + 1] = {1,   1e1, 1e2, 1e3, 1e4, 1e5,
                                                   1e6, 1e7, 1e8, 1e9, 1e10};
    add_text(snippet, before);
    double units = fabs(value) * tens[decimals] + 0.5;
    if (!(units < 0x1p63)) {
        add_text(snippet, phrase("%.17g", value).text);
        return;
    }
    if (value < 0 && units >= 1) add_text(snippet, "-");
    add_digits(snippet, (uint64_t)units, decimals);
}

static void put_snippet(const Ledger *ledger, Snippet *snippet) {
    sink_put(ledger->sink, snippet->text, snippet->length);
    snippet->length = 0;
}

static void put_text(const Ledger *ledger, const char *text) {
    sink_put(ledger->sink, text, strlen(text));
}

/* ---- CSV ---- */

static const Placement *placement_of(const Ledger *ledger) {
    const Placement *placement = &ledger->sink->output->placement;
    return placement->unit > 0 ? placement : NULL;
}

static void add_length(Snippet *row, const char *before, const Ledger *ledger, double meters) {
    const Placement *placement = placement_of(ledger);
    add_number(row, before, placement ? meters * placement->unit : meters, METER_DECIMALS);
}

static void add_place(Snippet *row, const char *before, const Ledger *ledger, rw_point at,
                      double height) {
    static const Placement world = {.unit = 1};
    const Placement *placement = placement_of(ledger) ? placement_of(ledger) : &world;
    double along = (at.y - placement->origin.y) * (placement->north_positive ? -1 : 1);
    add_length(row, before, ledger, at.x - placement->origin.x);
    add_length(row, ",", ledger, placement->y_up ? height : along);
    add_length(row, ",", ledger, placement->y_up ? along : height);
}

static void begin_csv(const Ledger *ledger) {
    Content content = ledger->sink->output->content;
    if (content == CONTENT_POINTS) {
        put_text(ledger, placement_of(ledger) ? "id,x,y,z,yaw,size\n" : "x,y,height,yaw,size,id\n");
        return;
    }
    put_text(ledger, placement_of(ledger) ? "line,x,y,z" : "line,x,y,level");
    put_text(ledger, content == CONTENT_RIVERS  ? ",width,area\n"
                     : content == CONTENT_ROADS ? ",width,name\n"
                                                : "\n");
}

/* An engine gets the id first, where Unreal's data tables want the name of a row. */
static void add_csv_point(Snippet *row, const Ledger *ledger, const rw_instance *instance) {
    const Placement *placement = placement_of(ledger);
    bool mirrored = placement && placement->turns_left && instance->yaw > 0;
    if (placement) add_digits(row, instance->id, 0);
    add_place(row, placement ? "," : "", ledger, (rw_point){instance->x, instance->y},
              instance->height);
    add_number(row, ",", mirrored ? 360.0 - instance->yaw : instance->yaw, YAW_DECIMALS);
    add_number(row, ",", instance->size, SIZE_DECIMALS);
    if (!placement) {
        add_text(row, ",");
        add_digits(row, instance->id, 0);
    }
    add_text(row, "\n");
}

static void put_csv_line(const Ledger *ledger, const char *name, const LinePoint *points,
                         size_t count) {
    Content content = ledger->sink->output->content;
    Snippet row = {0};
    for (const LinePoint *point = points; point < points + count && !point->island; point++) {
        add_digits(&row, ledger->features, 0);
        add_place(&row, ",", ledger, (rw_point){point->x, point->y}, point->level);
        if (content != CONTENT_LAKES) add_length(&row, ",", ledger, point->width);
        if (content == CONTENT_RIVERS) add_number(&row, ",", point->area, AREA_DECIMALS);
        if (name) add_text(&row, phrase(",%s", name).text);
        add_text(&row, "\n");
        put_snippet(ledger, &row);
    }
}

/* ---- GeoJSON ---- */

/* A reader that is told of no system takes the numbers for degrees. */
static void begin_geojson(Ledger *ledger, const char *name) {
    const ExportJob *job = ledger->sink->job;
    double *transform = ledger->transform, origin[RW_MAX_COMPONENTS];
    double spacing = recipe_number(job->recipe, "spacing");
    rw_recipe_numbers(job->recipe, "origin", origin);
    memcpy(ledger->origin, origin, sizeof ledger->origin);
    georeference_transform(job->georeference, job->recipe, (rw_region){0, 0, 1, 1}, transform);
    for (double *line = transform; line < transform + 6; line += 3) {
        line[0] += (line[1] + line[2]) / 2;
        line[1] /= spacing;
        line[2] /= spacing;
    }
    bool in_degrees = fabs(transform[1]) + fabs(transform[2]) < 0.01;
    ledger->decimals = in_degrees ? MOST_DECIMALS - 1 : METER_DECIMALS;
    uint32_t code = georeference_epsg(job->georeference);
    put_text(ledger, "{\"type\":\"FeatureCollection\",\"name\":\"");
    put_text(ledger, name);
    put_text(ledger, "\",\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"");
    put_text(ledger, code ? phrase("urn:ogc:def:crs:EPSG::%u", code).text
                          : "LOCAL_CS[\\\"unnamed\\\",UNIT[\\\"metre\\\",1]]");
    put_text(ledger, "\"}},\"features\":[");
}

static void add_position(Snippet *text, const Ledger *ledger, rw_point at, double height) {
    const double *map = ledger->transform;
    double x = at.x - ledger->origin[0], y = at.y - ledger->origin[1];
    add_number(text, "[", map[0] + x * map[1] + y * map[2], ledger->decimals);
    add_number(text, ",", map[3] + x * map[4] + y * map[5], ledger->decimals);
    add_number(text, ",", height, METER_DECIMALS);
    add_text(text, "]");
}

static void open_feature(Snippet *text, const Ledger *ledger, const char *type) {
    add_text(text, ledger->features ? ",\n" : "\n");
    add_text(text, "{\"type\":\"Feature\",\"geometry\":{\"type\":\"");
    add_text(text, type);
    add_text(text, "\",\"coordinates\":");
}

static void add_geojson_point(Snippet *text, const Ledger *ledger, const rw_instance *instance) {
    open_feature(text, ledger, "Point");
    add_position(text, ledger, (rw_point){instance->x, instance->y}, instance->height);
    add_number(text, "},\"properties\":{\"yaw\":", instance->yaw, YAW_DECIMALS);
    add_number(text, ",\"size\":", instance->size, SIZE_DECIMALS);
    add_text(text, ",\"id\":");
    add_digits(text, instance->id, 0);
    add_text(text, "}}");
}

static void put_geojson_line(const Ledger *ledger, const char *name, const LinePoint *points,
                             size_t count) {
    Content content = ledger->sink->output->content;
    bool ring = content == CONTENT_LAKES;
    Snippet text = {0};
    open_feature(&text, ledger, ring ? "Polygon" : "LineString");
    for (size_t i = 0, first = 0; i < count; i++) {
        if (points[i].island) first = i;
        add_text(&text, i > first ? "," : i > 0 ? "],[" : ring ? "[[" : "[");
        add_position(&text, ledger, (rw_point){points[i].x, points[i].y}, points[i].level);
        if (ring && (i + 1 == count || points[i + 1].island)) {
            add_text(&text, ",");
            add_position(&text, ledger, (rw_point){points[first].x, points[first].y},
                         points[first].level);
        }
        put_snippet(ledger, &text);
    }
    const LinePoint *last = &points[count - 1];
    add_text(&text, ring ? "]]},\"properties\":{" : "]},\"properties\":{");
    if (name) add_text(&text, phrase("\"name\":\"%s\",", name).text);
    add_number(&text, ring ? "\"level\":" : "\"width\":", ring ? last->level : last->width,
               METER_DECIMALS);
    if (content == CONTENT_RIVERS) add_number(&text, ",\"area\":", last->area, AREA_DECIMALS);
    add_text(&text, "}}");
    put_snippet(ledger, &text);
}

/* ---- Either ---- */

static bool is_csv(const Ledger *ledger) {
    return ledger->sink->output->format == FORMAT_CSV;
}

Ledger ledger_begin(Sink *sink, const char *name) {
    Ledger ledger = {.sink = sink};
    if (is_csv(&ledger))
        begin_csv(&ledger);
    else
        begin_geojson(&ledger, name);
    return ledger;
}

void ledger_end(const Ledger *ledger) {
    if (!is_csv(ledger)) put_text(ledger, "\n]}\n");
}

void ledger_point(Ledger *ledger, const rw_instance *instance) {
    Snippet text;
    text.length = 0;
    (is_csv(ledger) ? add_csv_point : add_geojson_point)(&text, ledger, instance);
    put_snippet(ledger, &text);
    ledger->features++;
}

void ledger_line(Ledger *ledger, const char *name, const LinePoint *points, size_t count) {
    (is_csv(ledger) ? put_csv_line : put_geojson_line)(ledger, name, points, count);
    ledger->features++;
}
