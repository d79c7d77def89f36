/* Binary glTF 2.0 (Khronos). Its description comes first and counts all that follows, so the
   simplified mesh and the compressed texture wait in memory. */
#include "formats/mesh/mesh.h"
#include "formats/mesh/surface.h"
#include "os/error.h"
#include "os/memory_stream.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_LINEAR = 9729,
    GL_LINEAR_MIPMAP_LINEAR = 9987,
    GL_CLAMP_TO_EDGE = 33071,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,
};

typedef struct GlbState {
    Welder welder;
    ByteBuffer vertices, corners;
    ByteBuffer water, water_corners; /* quads, and then the corners of their triangles */
    ExportOutput texture_output;
    Sink texture; /* a PNG, written to memory */
    Encoded texture_rows;
    MemoryStream png;
    char *png_bytes;
} GlbState;

static rw_layer texture_layer(const Sink *sink) {
    return sink->output->layer == RW_LAYER_HEIGHT ? RW_LAYER_ALBEDO : sink->output->layer;
}

static rw_status plan_glb(Sink *sink, rw_error *error) {
    rw_status status = mesh_plan(sink, error);
    sink->sources[sink->source_count++] = (Source){texture_layer(sink), RW_PICTURE};
    sink->sources[sink->source_count++] = (Source){RW_LAYER_WATER, RW_DATA};
    return status;
}

static rw_status begin_glb(Sink *sink, rw_error *error) {
    GlbState *state = sink->state;
    state->texture_output =
        (ExportOutput){.layer = texture_layer(sink), .format = FORMAT_PNG, .path = sink->name};
    state->texture = (Sink){.job = sink->job,
                            .output = &state->texture_output,
                            .name = sink->name,
                            .region = sink->region,
                            .stream = memory_stream_open(&state->png),
                            .state = calloc(1, png_writer.state_size)};
    if (!state->texture.stream || !state->texture.state) return fail_no_memory(error);
    rw_status status = png_writer.plan(&state->texture, error);
    return status == RW_OK ? png_writer.begin(&state->texture, error) : status;
}

/* The texture's rows beside a row of pieces, given the westmost. */
static rw_status write_texture(Sink *sink, const Piece *piece, rw_error *error) {
    GlbState *state = sink->state;
    bool last = piece->y + piece->height == sink->region.height;
    Piece rows = {.y = piece->y,
                  .width = sink->region.width,
                  .height = piece->height - (last ? 0 : sink->overlap),
                  .first = {piece->first[MESH_TEXTURE]},
                  .row_bytes = {piece->row_bytes[MESH_TEXTURE]}};
    state->texture_rows.plain.size = state->texture_rows.bytes.size = 0;
    if (!png_writer.encode(&state->texture, &rows, &state->texture_rows))
        return fail_no_memory(error);
    return png_writer.write(&state->texture, &rows, &state->texture_rows, error);
}

static rw_status write_glb(Sink *sink, const Piece *piece, const Encoded *encoded,
                           rw_error *error) {
    GlbState *state = sink->state;
    if (!mesh_weld(&state->welder, sink, piece, encoded, &state->corners) ||
        !buffer_append(&state->vertices, encoded->plain.bytes, encoded->plain.size) ||
        !surface_append(sink, piece, &state->water))
        return fail_no_memory(error);
    return piece->x ? RW_OK : write_texture(sink, piece, error);
}

static json_t *describe_accessor(int view, size_t offset, size_t count, int component,
                                 const char *type) {
    return json_pack("{si sI sI si ss}", "bufferView", view, "byteOffset", (json_int_t)offset,
                     "count", (json_int_t)count, "componentType", component, "type", type);
}

static json_t *describe_extreme(const ByteBuffer *vertices, size_t stride,
                                float (*choose)(float, float)) {
    float extreme[3] = {NAN, NAN, NAN};
    for (size_t offset = 0; offset < vertices->size; offset += stride)
        for (size_t axis = 0; axis < 3; axis++)
            extreme[axis] =
                choose(extreme[axis], ((const float *)(vertices->bytes + offset))[axis]);
    return json_pack("[fff]", extreme[0], extreme[1], extreme[2]);
}

/* Each vertex starts with its position. */
static json_t *describe_positions(int view, const ByteBuffer *vertices, size_t stride) {
    json_t *positions = describe_accessor(view, 0, vertices->size / stride, GL_FLOAT, "VEC3");
    if (json_object_set_new(positions, "min", describe_extreme(vertices, stride, fminf)) ||
        json_object_set_new(positions, "max", describe_extreme(vertices, stride, fmaxf))) {
        json_decref(positions);
        return NULL;
    }
    return positions;
}

static json_t *describe_corners(int view, const ByteBuffer *corners) {
    return describe_accessor(view, 0, corners->size / sizeof(uint32_t), GL_UNSIGNED_INT, "SCALAR");
}

static json_t *describe_accessors(const GlbState *state) {
    size_t count = state->welder.vertex_count;
    return json_pack("[oooo]", describe_positions(0, &state->vertices, sizeof(Vertex)),
                     describe_accessor(0, offsetof(Vertex, normal), count, GL_FLOAT, "VEC3"),
                     describe_accessor(0, offsetof(Vertex, texture), count, GL_FLOAT, "VEC2"),
                     describe_corners(1, &state->corners));
}

static json_t *describe_view(size_t offset, size_t size, int target) {
    return json_pack("{si sI sI si}", "buffer", 0, "byteOffset", (json_int_t)offset, "byteLength",
                     (json_int_t)size, "target", target);
}

/* The texture comes last, since it alone may not fill whole words. */
static json_t *describe_views(const GlbState *state, size_t binary_size) {
    return json_pack(
        "[{si sI si si} o {si sI sI}]", "buffer", 0, "byteLength", (json_int_t)state->vertices.size,
        "byteStride", (int)sizeof(Vertex), "target", GL_ARRAY_BUFFER,
        describe_view(state->vertices.size, state->corners.size, GL_ELEMENT_ARRAY_BUFFER), "buffer",
        0, "byteOffset", (json_int_t)(binary_size - state->png.size), "byteLength",
        (json_int_t)state->png.size);
}

static bool extend(json_t *root, const char *key, json_t *item) {
    return json_array_append_new(json_object_get(root, key), item) == 0;
}

/* A second object, with no normals, so that it is shaded flat. */
static bool describe_water(const GlbState *state, json_t *root) {
    static const char mesh[] =
        "{\"name\": \"water\", \"primitives\": [{\"indices\": 5, \"material\": 1,"
        " \"attributes\": {\"POSITION\": 4}}]}";
    static const char material[] =
        "{\"name\": \"water\", \"alphaMode\": \"BLEND\", \"pbrMetallicRoughness\":"
        " {\"baseColorFactor\": [0.03125, 0.125, 0.1875, 0.75], \"metallicFactor\": 0, "
        "\"roughnessFactor\": 0.125}}";
    size_t offset = state->vertices.size + state->corners.size;
    return extend(json_array_get(json_object_get(root, "scenes"), 0), "nodes", json_integer(1)) &&
           extend(root, "nodes", json_pack("{ss si}", "name", "water", "mesh", 1)) &&
           extend(root, "meshes", json_loads(mesh, 0, NULL)) &&
           extend(root, "materials", json_loads(material, 0, NULL)) &&
           extend(root, "accessors", describe_positions(3, &state->water, 3 * sizeof(float))) &&
           extend(root, "accessors", describe_corners(4, &state->water_corners)) &&
           extend(root, "bufferViews", describe_view(offset, state->water.size, GL_ARRAY_BUFFER)) &&
           extend(root, "bufferViews",
                  describe_view(offset + state->water.size, state->water_corners.size,
                                GL_ELEMENT_ARRAY_BUFFER));
}

static char *describe(const GlbState *state, size_t binary_size) {
    static const char scene[] =
        "{\"asset\": {\"version\": \"2.0\", \"generator\": \"ridgewarp\"},"
        " \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
        " \"nodes\": [{\"name\": \"terrain\", \"mesh\": 0}],"
        " \"meshes\": [{\"name\": \"terrain\", \"primitives\": [{\"indices\": 3, \"material\": 0,"
        "   \"attributes\": {\"POSITION\": 0, \"NORMAL\": 1, \"TEXCOORD_0\": 2}}]}],"
        " \"materials\": [{\"name\": \"terrain\", \"pbrMetallicRoughness\":"
        "   {\"baseColorTexture\": {\"index\": 0}, \"metallicFactor\": 0}}],"
        " \"textures\": [{\"source\": 0, \"sampler\": 0}],"
        " \"images\": [{\"bufferView\": 2, \"mimeType\": \"image/png\"}]}";
    json_t *root = json_loads(scene, 0, NULL);
    json_t *sampler =
        json_pack("{si si si si}", "magFilter", GL_LINEAR, "minFilter", GL_LINEAR_MIPMAP_LINEAR,
                  "wrapS", GL_CLAMP_TO_EDGE, "wrapT", GL_CLAMP_TO_EDGE);
    json_t *rest =
        json_pack("{s[o] so so s[{sI}]}", "samplers", sampler, "accessors",
                  describe_accessors(state), "bufferViews", describe_views(state, binary_size),
                  "buffers", "byteLength", (json_int_t)binary_size);
    bool whole =
        json_object_update(root, rest) == 0 && (!state->water.size || describe_water(state, root));
    char *text = whole ? json_dumps(root, JSON_COMPACT) : NULL;
    json_decref(rest);
    json_decref(root);
    return text;
}

static void put_header(Sink *sink, size_t size, const char *type) {
    sink_put(sink, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    sink_put(sink, type, 4);
}

static bool split_quads(GlbState *state) {
    for (size_t quad = 0; quad < state->water.size / sizeof(WaterQuad); quad++) {
        uint32_t first = (uint32_t)(4 * quad);
        const uint32_t corners[] = {first, first + 1, first + 3, first + 3, first + 1, first + 2};
        if (!buffer_append(&state->water_corners, corners, sizeof corners)) return false;
    }
    return true;
}

static rw_status finish_glb(Sink *sink, rw_error *error) {
    GlbState *state = sink->state;
    if (png_writer.finish(&state->texture, error) != RW_OK) return fail_no_memory(error);
    state->png_bytes = memory_stream_close(&state->png);
    if (!state->png_bytes || !split_quads(state)) return fail_no_memory(error);
    size_t binary_size = state->vertices.size + state->corners.size + state->water.size +
                         state->water_corners.size + state->png.size;
    char *text = describe(state, binary_size);
    if (!text) return fail_no_memory(error);
    size_t text_size = strlen(text), text_padding = -text_size % 4,
           binary_padding = -binary_size % 4;
    size_t total = 12 + 8 + text_size + text_padding + 8 + binary_size + binary_padding;
    if (total > UINT32_MAX) {
        free(text);
        return fail(error, RW_FAILED,
                    "%s would pass the 4 GiB limit of glb; allow a larger error, or use tiles",
                    sink->name);
    }
    sink_put(sink, "glTF\2\0\0\0", 8);
    sink_put(sink, &(uint32_t){(uint32_t)total}, sizeof(uint32_t));
    put_header(sink, text_size + text_padding, "JSON");
    sink_put(sink, text, text_size);
    sink_put(sink, "   ", text_padding);
    put_header(sink, binary_size + binary_padding, "BIN");
    sink_put(sink, state->vertices.bytes, state->vertices.size);
    sink_put(sink, state->corners.bytes, state->corners.size);
    sink_put(sink, state->water.bytes, state->water.size);
    sink_put(sink, state->water_corners.bytes, state->water_corners.size);
    sink_put(sink, state->png_bytes, state->png.size);
    sink_put(sink, "\0\0", binary_padding);
    free(text);
    return sink_status(sink, error);
}

static void release_glb(Sink *sink) {
    GlbState *state = sink->state;
    welder_release(&state->welder);
    buffer_release(&state->vertices);
    buffer_release(&state->corners);
    buffer_release(&state->water);
    buffer_release(&state->water_corners);
    encoded_release(&state->texture_rows);
    free(memory_stream_close(&state->png));
    free(state->texture.state);
    free(state->png_bytes);
}

const FormatWriter glb_writer = {.state_size = sizeof(GlbState),
                                 .plan = plan_glb,
                                 .begin = begin_glb,
                                 .encode = mesh_encode,
                                 .write = write_glb,
                                 .finish = finish_glb,
                                 .release = release_glb};
