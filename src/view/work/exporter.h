/* The job that writes the whole image to a file, or to the folder of a target. */
#ifndef VIEW_WORK_EXPORTER_H
#define VIEW_WORK_EXPORTER_H

#include "view/model/document.h"
#include "view/model/export_choice.h"
#include "view/work/worker.h"

/* Each is "" if the export had none. */
typedef struct ImportAdvice {
    char steps[8192]; /* of importing a target's files */
    Phrase warning;
} ImportAdvice;

typedef struct ExportNews {
    WorkerResult result;
    bool ended, cancelled;
    double progress;
    uint64_t bytes, clipped; /* at the end, as in rw_export_info */
    ImportAdvice report;
} ExportNews;

BackgroundWorker *exporter_start(rw_context_options options);

/* Refuses at once what can be known to fail. With no worker it only checks. */
rw_status exporter_submit(BackgroundWorker *worker, const Document *document, ExportChoice choice,
                          const char *path, rw_error *error);

#endif
