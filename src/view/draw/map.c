#include "view/draw/map.h"

static void swap(MapPicture *first, MapPicture *second) {
    MapPicture held = *first;
    *first = *second;
    *second = held;
}

static bool same_terrain(const PreviewSubject *first, const PreviewSubject *second) {
    return first->content == second->content && first->layer == second->layer &&
           first->overlay == second->overlay;
}

void map_accept(Map *map, Textures *textures, const Preview *preview) {
    MapPicture *growing = &map->growing;
    texture_resize(textures, &growing->texture, TEXTURE_PICTURE,
                   (VkExtent2D){preview->width, preview->height});
    texture_upload(textures, &growing->texture, preview->rgba, preview->first_row,
                   preview->row_count);
    *growing = (MapPicture){growing->texture,  preview->subject,
                            preview->ground,   preview->first_row + preview->row_count,
                            preview->complete, preview->rough};
    if (!preview->ends_stage) return;

    bool keeps_sharp = !preview->complete && same_terrain(&map->latest.subject, &preview->subject);
    if (keeps_sharp && map->latest.complete) swap(&map->latest, &map->sharp);
    if (!keeps_sharp) map->sharp.row_count = 0;
    swap(&map->latest, growing);
    growing->row_count = 0;
}

void map_destroy(Map *map, Textures *textures) {
    texture_destroy(textures, &map->latest.texture);
    texture_destroy(textures, &map->sharp.texture);
    texture_destroy(textures, &map->growing.texture);
}

static double spacing(const MapPicture *picture) {
    return picture->ground.width / picture->texture.size.width;
}

/* A picture of an earlier terrain may be of quite another place, so it stays where it was. */
static void add_sheet(const MapPicture *picture, const PreviewSubject *view,
                      Composition *composition) {
    if (picture->row_count == 0) return;
    GroundRectangle whole =
        picture->subject.content == view->content ? view->ground : picture->subject.ground;
    composition->sheets[composition->sheet_count++] =
        (ScreenSheet){&picture->texture, ground_box(picture->ground, whole, composition->viewport),
                      picture->row_count};
}

void map_compose(const Map *map, const PreviewSubject *view, Composition *composition) {
    add_sheet(&map->latest, view, composition);
    if (map->sharp.row_count && spacing(&map->sharp) < spacing(&map->latest))
        add_sheet(&map->sharp, view, composition);
    add_sheet(&map->growing, view, composition);
}
