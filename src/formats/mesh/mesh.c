/* meshoptimizer chooses the vertices. Its error is an average, and its triangles can stand on edge
   or overhang, so they are then joined anew and added to until the error holds at every sample. */
#include "formats/mesh/mesh.h"

#include "formats/mesh/surface.h"
#include "formats/mesh/triangulation.h"
#include "os/error.h"
#include "text/values.h"

#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum { PIECE_CELLS = 256, MAX_SIDE = 8193 };
enum { MAX_REACH = 1 << 20 }; /* samples from the origin of a mesh; a float has 24 bits */

/* Starting this much looser than the tolerance gave the fewest triangles after refinement. */
static const double first_slack = 1.5;

/* A piece's corner is a vertex of its own, or else a place along a border that it shares. */
enum { ON_NORTH = 1 << 29, ON_WEST = 1 << 30, UNUSED = ON_NORTH | ON_WEST };

rw_status mesh_plan(Sink *sink, rw_error *error) {
    rw_region region = sink->region;
    if (region.width < 2 || region.height < 2)
        return fail(error, RW_INVALID, "%s: a mesh needs at least 2x2 samples", sink->name);
    if (llabs(region.x) > MAX_REACH || llabs(region.y) > MAX_REACH)
        return fail(error, RW_INVALID,
                    "%s: a mesh must start within %d samples of the image's first; move `origin`",
                    sink->name, MAX_REACH);
    if (sink->output->channel || isnan(sink->output->mesh_error))
        return fail(error, RW_INVALID, "%s: a mesh has no such option", sink->name);
    sink->sources[MESH_HEIGHTS] = (Source){RW_LAYER_HEIGHT, RW_DATA};
    sink->sources[MESH_NORMALS] = (Source){RW_LAYER_NORMAL, RW_DATA};
    sink->source_count = 2;
    sink->piece_width = sink->piece_height = PIECE_CELLS;
    sink->overlap = 1;
    return sink_limit_size(sink, MAX_SIDE, MAX_SIDE, error);
}

static const float *row_of(const Piece *piece, size_t source, size_t row) {
    return (const float *)(piece->first[source] + row * piece->row_bytes[source]);
}

/* Marks the samples that meshoptimizer keeps, which include all of the border. */
static bool choose_vertices(const Piece *piece, double tolerance, bool *kept) {
    uint32_t width = piece->width, height = piece->height;
    float *positions = malloc(3 * sizeof(float) * width * height);
    unsigned *corners = calloc(6 * (size_t)width * height, sizeof *corners);
    bool allocated = positions && corners;
    if (allocated) {
        /* Flattened until distances from a triangle are nearly vertical ones. */
        float first = *row_of(piece, MESH_HEIGHTS, 0), relief = (float)tolerance;
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width; x++)
                relief = fmaxf(relief, fabsf(row_of(piece, MESH_HEIGHTS, y)[x] - first));
        float extent = (float)(width > height ? width : height) - 1, scale = extent / 32 / relief;
        size_t count = 0;
        for (unsigned y = 0, sample = 0; y < height; y++) {
            for (unsigned x = 0; x < width; x++, sample++) {
                memcpy(positions + 3 * sample,
                       (float[]){(float)x, (float)y,
                                 (row_of(piece, MESH_HEIGHTS, y)[x] - first) * scale},
                       3 * sizeof(float));
                if (x + 1 == width || y + 1 == height) continue;
                unsigned cell[6] = {sample,     sample + width, sample + 1,
                                    sample + 1, sample + width, sample + width + 1};
                memcpy(corners + count, cell, sizeof cell);
                count += 6;
            }
        }
        count = meshopt_simplify(corners, corners, count, positions, (size_t)width * height,
                                 3 * sizeof(float), 0, (float)tolerance * scale / extent,
                                 meshopt_SimplifyLockBorder, NULL);
        for (size_t index = 0; index < count; index++) kept[corners[index]] = true;
    }
    free(positions);
    free(corners);
    return allocated;
}

static bool triangulate(const Sink *sink, const Piece *piece, double tolerance,
                        Triangulation *mesh) {
    uint32_t width = piece->width, height = piece->height;
    bool watered = sink->source_count > MESH_DEPTHS;
    bool *kept = calloc((size_t)width * height, sizeof *kept);
    bool ready = triangulation_create(mesh, width, height) && kept &&
                 (tolerance < 0 || choose_vertices(piece, first_slack * tolerance, kept));
    /* Going from coarse to fine keeps the flips few. */
    for (uint32_t step = PIECE_CELLS; ready && step; step /= 2) {
        for (uint32_t y = 0; y < height; y += step) {
            for (uint32_t x = 0; x < width; x += step) {
                bool seen = step < PIECE_CELLS && x % (2 * step) == 0 && y % (2 * step) == 0;
                bool border = !x || !y || x + 1 == width || y + 1 == height;
                if (!seen && (border || tolerance < 0 || kept[y * width + x] ||
                              (watered && surface_needs(piece, x, y, tolerance))))
                    triangulation_add(mesh, (GridPoint){(int16_t)x, (int16_t)y});
            }
        }
    }
    free(kept);
    if (ready && tolerance >= 0)
        triangulation_refine(mesh, row_of(piece, MESH_HEIGHTS, 0),
                             piece->row_bytes[MESH_HEIGHTS] / sizeof(float), tolerance);
    return ready;
}

static Vertex make_vertex(const Sink *sink, const Piece *piece, double spacing, size_t x,
                          size_t y) {
    double column = (double)(piece->x + x), row = (double)(piece->y + y);
    const float *normal = row_of(piece, MESH_NORMALS, y) + 3 * x;
    return (Vertex){
        {(float)((sink->region.x + column) * spacing), row_of(piece, MESH_HEIGHTS, y)[x],
         (float)((sink->region.y + row) * spacing)},
        {normal[0], normal[2], -normal[1]},
        {(float)((column + 0.5) / sink->region.width), (float)((row + 0.5) / sink->region.height)}};
}

/* `encoded->bytes` gets the corners, then the south border and the east border. */
static bool number_corners(const Sink *sink, const Piece *piece, double spacing,
                           const Triangulation *mesh, uint32_t *numbers, Encoded *encoded) {
    uint32_t width = piece->width, height = piece->height;
    encoded->corner_count = 3 * (size_t)mesh->count;
    uint32_t *corners =
        buffer_extend(&encoded->bytes, (encoded->corner_count + width + height) * sizeof *corners);
    if (!corners) return false;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            numbers[y * width + x] = piece->x && !x   ? ON_WEST | y
                                     : piece->y && !y ? ON_NORTH | x
                                                      : UNUSED;
    for (size_t index = 0; index < encoded->corner_count; index++) {
        size_t x = (size_t)mesh->starts[index].x, y = (size_t)mesh->starts[index].y;
        uint32_t *number = &numbers[y * width + x];
        if (*number == UNUSED) {
            *number = (uint32_t)(encoded->plain.size / sizeof(Vertex));
            Vertex vertex = make_vertex(sink, piece, spacing, x, y);
            if (!buffer_append(&encoded->plain, &vertex, sizeof vertex)) return false;
        }
        *corners++ = *number;
    }
    for (uint32_t x = 0; x < width; x++) *corners++ = numbers[(height - 1) * width + x];
    for (uint32_t y = 0; y < height; y++) *corners++ = numbers[y * width + width - 1];
    return true;
}

bool mesh_encode(const Sink *sink, const Piece *piece, Encoded *encoded) {
    double spacing = recipe_number(sink->job->recipe, "spacing");
    double tolerance = sink->output->mesh_error != 0 ? sink->output->mesh_error : spacing / 4;
    Triangulation mesh;
    uint32_t *numbers = calloc((size_t)piece->width * piece->height, sizeof *numbers);
    bool done = triangulate(sink, piece, fmin(tolerance, 1e30), &mesh) && numbers &&
                number_corners(sink, piece, spacing, &mesh, numbers, encoded);
    triangulation_release(&mesh);
    free(numbers);
    return done;
}

bool mesh_weld(Welder *welder, const Sink *sink, const Piece *piece, const Encoded *encoded,
               ByteBuffer *corners) {
    if (!piece->x && !piece->y &&
        !(buffer_extend(&welder->south, sink->region.width * sizeof(uint32_t)) &&
          buffer_extend(&welder->east, (PIECE_CELLS + 1) * sizeof(uint32_t))))
        return false;
    uint32_t *numbers = buffer_extend(corners, encoded->bytes.size);
    if (!numbers) return false;
    uint32_t *south = (uint32_t *)welder->south.bytes + piece->x,
             *east = (uint32_t *)welder->east.bytes;
    for (size_t index = 0; index < encoded->bytes.size / sizeof(uint32_t); index++) {
        uint32_t corner = ((const uint32_t *)encoded->bytes.bytes)[index],
                 place = corner % ON_NORTH;
        numbers[index] = corner & ON_WEST    ? east[place]
                         : corner & ON_NORTH ? south[place]
                                             : welder->vertex_count + place;
    }
    memcpy(south, numbers + encoded->corner_count, piece->width * sizeof *south);
    memcpy(east, numbers + encoded->corner_count + piece->width, piece->height * sizeof *east);
    corners->size -= (piece->width + piece->height) * sizeof(uint32_t);
    welder->vertex_count += (uint32_t)(encoded->plain.size / sizeof(Vertex));
    return true;
}

void welder_release(Welder *welder) {
    buffer_release(&welder->south);
    buffer_release(&welder->east);
}
