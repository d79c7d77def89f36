/* Renders a region once, band by band, into any number of files. */
#ifndef EXPORT_BANDS_EXPORT_H
#define EXPORT_BANDS_EXPORT_H

#include "formats/output.h"

typedef struct ExportReport {
    uint64_t clipped[EXPORT_MAX_OUTPUTS]; /* heights that lie outside what each output spans */
    uint64_t bytes;                       /* in all files */
} ExportReport;

/* Refuses, as RW_INVALID and touching nothing: a recipe that cannot render, a layer or option that
   the format cannot hold, and a size past its limit. The folders need not exist yet. */
rw_status export_check_formats(const ExportJob *job, rw_error *error);

/* Also refuses a missing or read-only folder, two outputs with one name, and an output that is an
   input; then renders and writes. No file takes its name until all are complete, and then they do
   in the order given. The context's progress callback is replaced, and removed at the end.
   `report` may be NULL. */
rw_status export_run(rw_context *context, const ExportJob *job, ExportReport *report,
                     rw_error *error);

#endif
