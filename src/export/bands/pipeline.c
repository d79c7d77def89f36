#include "export/bands/pipeline.h"

#include "export/bands/spool.h"
#include "formats/derive.h"
#include "os/error.h"
#include "os/habits.h"
#include "os/processors.h"
#include "os/threads/threads.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_PLANES = EXPORT_MAX_OUTPUTS * MAX_SOURCES,
    MAX_WORKERS = 64,
    TILES_PER_THREAD = 4,
    CPU_BAND_SAMPLES = 1 << 19, /* at least, so that starting a render costs little */
    GPU_BAND_SAMPLES = 1 << 23,
    THIN_PIECE_SIZE = 128,      /* a recipe that asks for no more has next to no halo */
    MAX_BAND_BYTES = 128 << 20, /* about; two bands are held */
};

/* One source's samples, for the band being rendered and the one being encoded. */
typedef struct BandPlane {
    Source source;
    size_t sample_bytes;
    uint8_t *bands[2];
} BandPlane;

/* A sink's pieces, numbered in the order of writing. */
typedef struct Queue {
    Sink *sink;
    const BandPlane *planes[MAX_SOURCES];
    uint64_t columns, count;
    uint64_t taken, written;
    uint64_t clipped;
} Queue;

typedef struct BandPipeline {
    const ExportJob *job;
    BandPlane planes[MAX_PLANES];
    size_t plane_count;
    Queue queues[EXPORT_MAX_OUTPUTS];
    size_t queue_count;
    uint32_t band_rows, overlap;
    Spool spool;                       /* has a file only if bands are too thin to render */
    uint32_t spooled_row, spooled_end; /* the rows in it */
    double share_rendered;
    double share_before, share; /* of the whole job, around the render under way */

    Mutex mutex; /* guards the queues' counts and all below */
    Condition rendered, wrote;
    uint64_t rendered_rows;
    rw_error error; /* the first failure */
} BandPipeline;

static uint64_t smaller(uint64_t first, uint64_t second) {
    return first < second ? first : second;
}

static uint64_t larger(uint64_t first, uint64_t second) {
    return first > second ? first : second;
}

static uint64_t divide_up(uint64_t count, uint64_t step) {
    return (count + step - 1) / step;
}

static const BandPlane *find_plane(BandPipeline *pipeline, Source source) {
    for (size_t index = 0; index < pipeline->plane_count; index++) {
        const BandPlane *plane = &pipeline->planes[index];
        if (plane->source.layer == source.layer && plane->source.encoding == source.encoding)
            return plane;
    }
    BandPlane *plane = &pipeline->planes[pipeline->plane_count++];
    *plane = (BandPlane){source, rw_sample_bytes(source.layer, source.encoding), {NULL, NULL}};
    return plane;
}

static void make_queue(BandPipeline *pipeline, Sink *sink, Queue *queue) {
    queue->sink = sink;
    for (size_t index = sink->derived; index < sink->source_count; index++)
        queue->planes[index] = find_plane(pipeline, sink->sources[index]);
    queue->columns = divide_up(sink->region.width - sink->overlap, sink->piece_width);
    queue->count =
        queue->columns * divide_up(sink->region.height - sink->overlap, sink->piece_height);
    if (sink->overlap > pipeline->overlap) pipeline->overlap = sink->overlap;
}

static uint64_t count_threads(const ExportJob *job) {
    return job->threads ? job->threads : processor_count();
}

/* The rows of this width that fit in the memory of a band. */
static uint64_t fitting_rows(const BandPipeline *pipeline, uint64_t width) {
    uint64_t row_bytes = 0, most = pipeline->job->band_bytes;
    for (size_t index = 0; index < pipeline->plane_count; index++)
        row_bytes += pipeline->planes[index].sample_bytes * width;
    return (most ? most : MAX_BAND_BYTES) / larger(row_bytes, 1);
}

/* The height of the library's tiles, were it given the whole region. */
static uint32_t even_tile_rows(const ExportJob *job) {
    uint64_t side = rw_recipe_piece_size(job->recipe), height = job->region.height;
    return (uint32_t)divide_up(height, divide_up(height, side));
}

/* The library works in tiles of the recipe's piece size. A band holds whole rows of them, enough to
   keep every thread or a GPU busy, and is a whole number of every sink's pieces. */
static uint32_t choose_band_rows(const BandPipeline *pipeline, bool on_gpu) {
    const ExportJob *job = pipeline->job;
    uint64_t step = 1;
    for (size_t index = 0; index < pipeline->queue_count; index++)
        step = larger(step, pipeline->queues[index].sink->piece_height);
    uint64_t most_rows = fitting_rows(pipeline, job->region.width);
    uint64_t side = rw_recipe_piece_size(job->recipe), height = job->region.height;
    uint64_t samples = larger(on_gpu ? GPU_BAND_SAMPLES : CPU_BAND_SAMPLES,
                              TILES_PER_THREAD * count_threads(job) * side * side);
    uint64_t tile_rows = even_tile_rows(job);
    uint64_t tiles =
        smaller(divide_up(samples, tile_rows * job->region.width), most_rows / tile_rows);
    uint64_t rows = tiles ? tiles * tile_rows : most_rows;
    bool round_up = tiles && (rows >= height || divide_up(rows, step) * step <= tiles * side);
    return (uint32_t)(larger(round_up ? divide_up(rows, step) : rows / step, 1) * step);
}

static bool allocate_planes(BandPipeline *pipeline) {
    rw_region region = pipeline->job->region;
    size_t samples = smaller(pipeline->band_rows + pipeline->overlap, region.height) * region.width;
    for (size_t index = 0; index < pipeline->plane_count; index++) {
        BandPlane *plane = &pipeline->planes[index];
        for (size_t band = 0; band < (region.height > pipeline->band_rows ? 2u : 1u); band++)
            if (!(plane->bands[band] = malloc(samples * plane->sample_bytes))) return false;
    }
    return true;
}

static uint64_t first_row(const Queue *queue, uint64_t number) {
    return number / queue->columns * queue->sink->piece_height;
}

static Piece locate_piece(const BandPipeline *pipeline, const Queue *queue, uint64_t number) {
    const Sink *sink = queue->sink;
    Piece piece = {.x = (uint32_t)(number % queue->columns) * sink->piece_width,
                   .y = (uint32_t)first_row(queue, number)};
    piece.width =
        (uint32_t)smaller(sink->piece_width + sink->overlap, sink->region.width - piece.x);
    piece.height =
        (uint32_t)smaller(sink->piece_height + sink->overlap, sink->region.height - piece.y);
    size_t column = (size_t)(sink->region.x - pipeline->job->region.x) + piece.x;
    for (size_t index = sink->derived; index < sink->source_count; index++) {
        const BandPlane *plane = queue->planes[index];
        piece.row_bytes[index] = pipeline->job->region.width * plane->sample_bytes;
        piece.first[index] = plane->bands[piece.y / pipeline->band_rows % 2] +
                             piece.y % pipeline->band_rows * piece.row_bytes[index] +
                             column * plane->sample_bytes;
    }
    return piece;
}

static uint64_t count_clipped(const Sink *sink, const Piece *piece) {
    if (!sink->clips) return 0;
    size_t source = sink->source_count - 1;
    float minimum = (float)sink->limits[0], maximum = (float)sink->limits[1];
    uint64_t count = 0;
    for (size_t row = 0; row < piece->height; row++) {
        const float *heights =
            (const float *)(piece->first[source] + row * piece->row_bytes[source]);
        for (size_t x = 0; x < piece->width; x++)
            count += (uint64_t)((heights[x] < minimum) | (heights[x] > maximum));
    }
    return count;
}

/* The functions from here to `work` are called with the mutex held. */

static void stop(BandPipeline *pipeline, const rw_error *error) {
    if (pipeline->error.status == RW_OK) pipeline->error = *error;
    condition_wake_all(&pipeline->rendered);
    condition_wake_all(&pipeline->wrote);
}

/* Waits for the northmost piece that is rendered and not taken; NULL when there will be none. */
static Queue *await_piece(BandPipeline *pipeline) {
    while (pipeline->error.status == RW_OK) {
        Queue *next = NULL;
        for (size_t index = 0; index < pipeline->queue_count; index++) {
            Queue *queue = &pipeline->queues[index];
            if (queue->taken < queue->count &&
                (!next || first_row(queue, queue->taken) < first_row(next, next->taken)))
                next = queue;
        }
        if (!next || first_row(next, next->taken) < pipeline->rendered_rows) return next;
        condition_wait(&pipeline->rendered, &pipeline->mutex);
    }
    return NULL;
}

static void pass_piece(BandPipeline *pipeline, Queue *queue, Encoded *encoded) {
    Sink *sink = queue->sink;
    uint64_t number = queue->taken++;
    mutex_unlock(&pipeline->mutex);
    Piece piece = locate_piece(pipeline, queue, number);
    uint64_t clipped = count_clipped(sink, &piece);
    encoded->plain.size = encoded->bytes.size = 0;
    rw_error error;
    bool ready = !sink->derived || derive_piece(sink, &piece, &encoded->derived);
    rw_status status =
        ready && sink->writer->encode(sink, &piece, encoded) ? RW_OK : fail_no_memory(&error);

    mutex_lock(&pipeline->mutex);
    while (queue->written != number && pipeline->error.status == RW_OK)
        condition_wait(&pipeline->wrote, &pipeline->mutex);
    if (pipeline->error.status != RW_OK) return;
    mutex_unlock(&pipeline->mutex);
    if (status == RW_OK && sink->writer->write)
        status = sink->writer->write(sink, &piece, encoded, &error);
    if (sink->failure) status = sink_status(sink, &error);

    mutex_lock(&pipeline->mutex);
    if (status != RW_OK) stop(pipeline, &error);
    queue->written++;
    queue->clipped += clipped;
    condition_wake_all(&pipeline->wrote);
}

static bool is_written_before(const BandPipeline *pipeline, uint64_t row) {
    for (size_t index = 0; index < pipeline->queue_count; index++) {
        const Queue *queue = &pipeline->queues[index];
        if (queue->written < queue->count && first_row(queue, queue->written) < row) return false;
    }
    return true;
}

static void *work(void *argument) {
    BandPipeline *pipeline = argument;
    Habits habits = habits_suspend();
    Encoded encoded = {0};
    mutex_lock(&pipeline->mutex);
    for (Queue *queue; (queue = await_piece(pipeline));) pass_piece(pipeline, queue, &encoded);
    mutex_unlock(&pipeline->mutex);
    encoded_release(&encoded);
    habits_restore(habits);
    return NULL;
}

/* The mean of the shares rendered and written, since either may be the slow part. Also the
   context's callback, where `fraction` is of the render under way. */
static bool report_progress(double fraction, void *user) {
    BandPipeline *pipeline = user;
    const ExportJob *job = pipeline->job;
    double written = 1;
    mutex_lock(&pipeline->mutex);
    for (size_t index = 0; index < pipeline->queue_count; index++) {
        double share =
            (double)pipeline->queues[index].written / (double)pipeline->queues[index].count;
        if (share < written) written = share;
    }
    bool healthy = pipeline->error.status == RW_OK;
    mutex_unlock(&pipeline->mutex);
    /* Bands that overlap would make it step back. */
    pipeline->share_rendered =
        fmax(pipeline->share_rendered, pipeline->share_before + fraction * pipeline->share);
    double rendered = pipeline->share_rendered;
    return healthy && (!job->progress || job->progress((rendered + written) / 2, job->user));
}

/* Waits until every piece that starts before `row` is written, reporting progress meanwhile. */
static rw_status await_writing(BandPipeline *pipeline, uint64_t row, rw_error *error) {
    for (bool done = false; !done;) {
        mutex_lock(&pipeline->mutex);
        if (!is_written_before(pipeline, row) && pipeline->error.status == RW_OK)
            condition_wait(&pipeline->wrote, &pipeline->mutex);
        done = is_written_before(pipeline, row);
        mutex_unlock(&pipeline->mutex);
        if (!report_progress(1, pipeline)) return fail_cancelled(error);
    }
    return RW_OK;
}

/* Renders a part of the job's region, counted from its corner. */
static rw_status render_part(BandPipeline *pipeline, rw_context *context, rw_region part,
                             const rw_output *outputs, rw_error *error) {
    rw_region whole = pipeline->job->region;
    double samples = (double)whole.width * whole.height;
    double before = (double)part.y * whole.width + (double)part.x * part.height;
    pipeline->share_before = before / samples;
    pipeline->share = (before + (double)part.width * part.height) / samples - before / samples;
    part.x += whole.x;
    part.y += whole.y;
    rw_status status = RW_OK;
    for (size_t first = 0; !status && first < pipeline->plane_count; first += RW_MAX_OUTPUTS)
        status = rw_render(context, pipeline->job->recipe, part, outputs + first,
                           smaller(pipeline->plane_count - first, RW_MAX_OUTPUTS), error);
    return status;
}

/* Spools the next row of the library's tiles, as many at a time as a band has room for. */
static rw_status spool_strip(BandPipeline *pipeline, rw_context *context, rw_error *error) {
    rw_region whole = pipeline->job->region;
    uint32_t row = pipeline->spooled_row = pipeline->spooled_end;
    uint32_t rows = (uint32_t)smaller(pipeline->spool.rows, whole.height - row);
    uint64_t side = rw_recipe_piece_size(pipeline->job->recipe);
    uint32_t columns = (uint32_t)(larger(fitting_rows(pipeline, rows) / side, 1) * side);
    pipeline->spooled_end += rows;
    rw_output outputs[MAX_PLANES];
    rw_status status = RW_OK;
    for (size_t index = 0; index < pipeline->plane_count; index++) {
        const BandPlane *plane = &pipeline->planes[index];
        outputs[index] = (rw_output){plane->source.layer, plane->source.encoding,
                                     malloc((size_t)columns * rows * plane->sample_bytes), 0};
        if (!outputs[index].samples) status = fail_no_memory(error);
    }
    for (uint32_t x = 0; status == RW_OK && x < whole.width; x += columns) {
        rw_region part = {(int32_t)x, (int32_t)row, (uint32_t)smaller(columns, whole.width - x),
                          rows};
        status = render_part(pipeline, context, part, outputs, error);
        part.y = 0;
        if (status == RW_OK)
            status = spool_write(&pipeline->spool, part, outputs, pipeline->plane_count, error);
    }
    for (size_t index = 0; index < pipeline->plane_count; index++) free(outputs[index].samples);
    return status;
}

/* Moves `outputs` along the band as it goes. */
static rw_status unspool_band(BandPipeline *pipeline, rw_context *context, rw_region band,
                              rw_output *outputs, rw_error *error) {
    rw_status status = RW_OK;
    for (uint32_t row = (uint32_t)band.y; status == RW_OK && row < (uint32_t)band.y + band.height;
         row++) {
        if (row == pipeline->spooled_end) status = spool_strip(pipeline, context, error);
        rw_region line = {0, (int32_t)(row - pipeline->spooled_row), band.width, 1};
        if (status == RW_OK)
            status = spool_read(&pipeline->spool, line, outputs, pipeline->plane_count, error);
        for (size_t index = 0; index < pipeline->plane_count; index++)
            outputs[index].samples = (uint8_t *)outputs[index].samples +
                                     band.width * pipeline->planes[index].sample_bytes;
    }
    return status;
}

static rw_status render_band(BandPipeline *pipeline, rw_context *context, uint32_t row,
                             rw_error *error) {
    rw_region whole = pipeline->job->region;
    uint32_t rows = (uint32_t)smaller(pipeline->band_rows + pipeline->overlap, whole.height - row);
    rw_region band = {0, (int32_t)row, whole.width, rows};
    rw_output outputs[MAX_PLANES] = {0};
    for (size_t index = 0; index < pipeline->plane_count; index++) {
        const BandPlane *plane = &pipeline->planes[index];
        outputs[index] = (rw_output){plane->source.layer, plane->source.encoding,
                                     plane->bands[row / pipeline->band_rows % 2], 0};
    }
    rw_status status = pipeline->spool.file ? unspool_band(pipeline, context, band, outputs, error)
                                            : render_part(pipeline, context, band, outputs, error);
    if (status != RW_OK) return status;
    mutex_lock(&pipeline->mutex);
    pipeline->rendered_rows = smaller((uint64_t)row + pipeline->band_rows, whole.height);
    condition_wake_all(&pipeline->rendered);
    mutex_unlock(&pipeline->mutex);
    return RW_OK;
}

static rw_status render_bands(BandPipeline *pipeline, rw_context *context, rw_error *error) {
    uint32_t height = pipeline->job->region.height, band_rows = pipeline->band_rows;
    const ExportJob *job = pipeline->job;
    uint32_t tile_rows = even_tile_rows(job);
    rw_status status = RW_OK;
    if (tile_rows > THIN_PIECE_SIZE && 4 * (uint64_t)band_rows < 3 * (uint64_t)tile_rows)
        status =
            spool_open(&pipeline->spool, job->outputs[0].path, job->region.width, tile_rows, error);
    rw_context_set_progress(context, report_progress, pipeline);
    for (uint32_t row = 0; status == RW_OK && row < height; row += band_rows) {
        if (row > band_rows) status = await_writing(pipeline, row - band_rows, error);
        if (status == RW_OK) status = render_band(pipeline, context, row, error);
    }
    rw_context_set_progress(context, NULL, NULL);
    spool_close(&pipeline->spool);
    return status == RW_OK ? await_writing(pipeline, height, error) : status;
}

static size_t count_workers(const BandPipeline *pipeline) {
    uint64_t pieces = 0;
    for (size_t index = 0; index < pipeline->queue_count; index++)
        pieces += pipeline->queues[index].count;
    return smaller(smaller(count_threads(pipeline->job), pieces), MAX_WORKERS);
}

static void run_workers(BandPipeline *pipeline, rw_context *context) {
    mutex_init(&pipeline->mutex);
    condition_init(&pipeline->rendered);
    condition_init(&pipeline->wrote);
    Thread workers[MAX_WORKERS];
    size_t wanted = count_workers(pipeline), started = 0;
    while (started < wanted && thread_start(&workers[started], work, pipeline)) started++;
    rw_error error;
    rw_status status = started ? render_bands(pipeline, context, &error)
                               : fail(&error, RW_FAILED, "cannot start a thread");
    mutex_lock(&pipeline->mutex);
    if (status != RW_OK) stop(pipeline, &error);
    mutex_unlock(&pipeline->mutex);
    while (started) thread_join(workers[--started]);
    condition_destroy(&pipeline->wrote);
    condition_destroy(&pipeline->rendered);
    mutex_destroy(&pipeline->mutex);
}

rw_status pipeline_run(rw_context *context, const ExportJob *job, Sink *sinks, uint64_t *clipped,
                       rw_error *error) {
    BandPipeline pipeline = {.job = job};
    for (Sink *sink = sinks; sink < sinks + job->output_count; sink++)
        if (sink->writer->encode)
            make_queue(&pipeline, sink, &pipeline.queues[pipeline.queue_count++]);
    pipeline.band_rows =
        choose_band_rows(&pipeline, rw_context_describe(context).backend == RW_BACKEND_VULKAN);
    if (allocate_planes(&pipeline))
        run_workers(&pipeline, context);
    else
        fail_no_memory(&pipeline.error);
    for (size_t index = 0; index < pipeline.plane_count; index++) {
        free(pipeline.planes[index].bands[0]);
        free(pipeline.planes[index].bands[1]);
    }
    for (size_t index = 0; index < pipeline.queue_count; index++)
        clipped[pipeline.queues[index].sink - sinks] = pipeline.queues[index].clipped;
    if (error && pipeline.error.status != RW_OK) *error = pipeline.error;
    return pipeline.error.status;
}
