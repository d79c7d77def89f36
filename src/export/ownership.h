/* A name that the user did not type may be taken only from a file that ridgewarp wrote. Each check
   refuses otherwise, as RW_INVALID. They run before any work, and again before replacing. */
#ifndef EXPORT_OWNERSHIP_H
#define EXPORT_OWNERSHIP_H

#include "export/listings.h"

/* By its receipt, by its signature, or else as listed in a manifest that is no older than it. */
bool output_is_ours(Listings *listings, const char *path, Format format);

/* One product's file of a tile, and its descriptions. */
rw_status ownership_check_output(const Batch *batch, Listings *listings, const Tile *tile,
                                 size_t product, rw_error *error);

/* The selected seed's manifest, notes and mosaics. */
rw_status ownership_check_documents(const Batch *batch, rw_error *error);

rw_status ownership_check_sheet(const Batch *batch, rw_error *error);

#endif
