#include "export/listings.h"

#include "export/manifest.h"
#include "export/receipt.h"
#include "export/tiles/vrt.h"
#include "text/match.h"

#include <stdlib.h>

/* The key of a file in the listings; "" when out of memory. */
static Path key_of(const char *folder, const char *name) {
    char *path = absolute_path(folder, name);
    Path key = path_folded(path ? path : "");
    free(path);
    return key;
}

static bool add_file(Listings *listings, const char *folder, const json_t *name, json_t *document) {
    if (!json_is_string(name)) return true;
    Path key = key_of(folder, json_string_value(name));
    return *key.text &&
           (json_object_get(listings->files, key.text) ||
            json_object_set_new_nocheck(listings->files, key.text, json_array()) == 0) &&
           json_array_append(json_object_get(listings->files, key.text), document) == 0;
}

static bool add_document(Listings *listings, const char *folder, const char *name) {
    bool is_mosaic = ends_with(name, ".vrt");
    if (!is_mosaic && !ends_with(name, "manifest.json")) return true;
    Path path = path_join(folder, name);
    json_t *document =
        json_pack("[oI]", json_string_nocheck(path.text), (json_int_t)path_stamp(path.text));
    json_t *content = is_mosaic ? vrt_tiles(path.text) : manifest_read(path.text), *tile, *file;
    bool added = document != NULL;
    size_t i, k;
    json_array_foreach(is_mosaic ? content : NULL, i, file) {
        added &= add_file(listings, folder, file, document);
    }
    json_array_foreach(json_object_get(content, "tiles"), i, tile) {
        json_array_foreach(json_object_get(tile, "files"), k, file) {
            added &= add_file(listings, folder, json_object_get(file, "path"), document);
        }
    }
    json_decref(content);
    json_decref(document);
    return added;
}

static bool read_folder_of(Listings *listings, const char *path) {
    Path folder = path_folder(path);
    if (!*path || json_object_get(listings->folders, folder.text)) return true;
    bool read = json_object_set_new_nocheck(listings->folders, folder.text, json_null()) == 0;
    FolderListing names = folder_list(folder.text);
    for (int i = 0; read && i < names.count; i++)
        read = add_document(listings, folder.text, folder_entry(&names, i));
    folder_listing_release(&names);
    return read;
}

rw_status listings_find(Listings *listings, const char *path, const json_t **documents,
                        rw_error *error) {
    if (!listings->files) *listings = (Listings){json_object(), json_object()};
    Path key = key_of(".", path);
    bool read = *key.text && listings->files && read_folder_of(listings, path) &&
                read_folder_of(listings, receipt_manifest(path).text);
    *documents = read ? json_object_get(listings->files, key.text) : NULL;
    return read ? RW_OK : fail_no_memory(error);
}

const char *listings_document(const json_t *documents, size_t index) {
    const json_t *document = json_array_get(documents, index);
    const char *path = json_string_value(json_array_get(document, 0));
    return (json_int_t)path_stamp(path) == json_integer_value(json_array_get(document, 1)) ? path
                                                                                           : NULL;
}

void listings_release(Listings *listings) {
    json_decref(listings->folders);
    json_decref(listings->files);
    *listings = (Listings){0};
}
