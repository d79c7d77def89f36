/* Which manifests and mosaics of ours list a file. Each folder is read once, on demand. */
#ifndef EXPORT_LISTINGS_H
#define EXPORT_LISTINGS_H

#include "export/batch.h"

/* Starts as zeros. */
typedef struct Listings {
    json_t *folders; /* the set of those that have been read */
    json_t *files;   /* for each absolute name, an array of [document, its path_stamp then] */
} Listings;

/* Looks beside the file, and where its receipt says that its manifest is. `documents` gets an array
   as above, which lives as long as the listings, or NULL for none. */
rw_status listings_find(Listings *listings, const char *path, const json_t **documents,
                        rw_error *error);

/* The name of one of them, or NULL if that document has changed since it was read. */
const char *listings_document(const json_t *documents, size_t index);

void listings_release(Listings *listings);

#endif
