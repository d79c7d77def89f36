/* The public calls about formats and targets. */
#include "export/targets/list.h"
#include "formats/image/picture.h"
#include "formats/image/read.h"

const rw_format *rw_format_at(size_t index) {
    return index < FORMAT_COUNT ? format_describe((Format)index) : NULL;
}

const rw_format *rw_format_of_path(const char *path) {
    Format format;
    return format_of_path(path, &format, NULL) ? NULL : format_describe(format);
}

const char *rw_target_name(size_t index) {
    const Target *target = target_at(index);
    return target ? target->name : NULL;
}

rw_target_info rw_target_describe(size_t index) {
    const Target *target = target_at(index);
    return (rw_target_info){target->help, target->green_down, target->sides};
}

uint32_t rw_target_tiled_side(size_t index, uint32_t side, uint32_t tiles) {
    const Target *target = target_at(index);
    if (target->tiled_side) return target->tiled_side(side, tiles);
    return (side - target->shared_edges) * tiles + target->shared_edges;
}

bool rw_is_plain_heightmap(const char *path) {
    return is_plain_heightmap(path);
}

bool rw_is_image_file(const char *path) {
    return is_image_file(path);
}

rw_status rw_picture_save(const char *path, const uint8_t *rgb, uint32_t width, uint32_t height,
                          rw_error *error) {
    return rgb ? picture_write(path, rgb, width, height, 3, error)
               : picture_check(path, width, height, error);
}
