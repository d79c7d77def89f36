#include "gpu/record.h"

#include <string.h>

#include "gpu/upload.h"
#include "gpu/waves.h"
#include "interface.h"

enum {
    QUAD_FORM_CELLS = 1 << 17,
    MAX_GROUPS = 65535 /* along one axis, as guaranteed */
};

/* Windows resets a GPU that spends 2 s on one submission. A step is one cell's share of one octave
   or level, about 100 operations, so a GPU that does 10^11 a second needs under 0.1 s for these. */
#define SUBMISSION_STEPS ((uint64_t)1 << 26)

/* Submitted work cannot be called back. So a job that may be cancelled waits for each submission of
   a tile after the first few; a software device takes smaller ones and waits for all. */
enum { UNWATCHED_SUBMISSIONS = 2 };
#define SOFTWARE_STEPS ((uint64_t)1 << 21)

typedef struct Recorder {
    Workshop *workshop;
    Flight *flight;
    Lookout lookout;
    uint64_t steps; /* in the open command buffer */
    uint32_t submissions;
    VkPipeline bound;
} Recorder;

size_t result_row_bytes(const Result *result) {
    return (size_t)result->width * (size_t)result->channels * (size_t)result->bytes;
}

size_t result_row_words(const Result *result) {
    return (result_row_bytes(result) + 15) / 16 * 4;
}

VkDeviceSize results_size(const Plan *plan) {
    VkDeviceSize words = FIRST_RESULT_WORD;
    for (size_t i = 0; i < plan->result_count; i++) {
        words += result_row_words(&plan->results[i]) * (VkDeviceSize)plan->results[i].height;
    }
    return 4 * words;
}

VkDeviceSize download_size(const Plan *plan) {
    return plan->stored ? 4 * (VkDeviceSize)FIRST_RESULT_WORD : results_size(plan);
}

VkDeviceSize tables_size(const Plan *plan) {
    return 4 * ((VkDeviceSize)HEADER_WORDS + plan->table_words);
}

static void read_clock(const Device *device, const Flight *flight, const Commands *commands,
                       Family family, uint32_t query) {
    if (family.timestamp_bits == 0) return;
    device->vkCmdWriteTimestamp(commands->open, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, flight->clock,
                                query);
}

static bool watches_software(const Recorder *recorder) {
    return recorder->lookout.go_on && !recorder->workshop->device.adapter.description.hardware;
}

static uint64_t submission_steps(const Recorder *recorder) {
    return watches_software(recorder) ? SOFTWARE_STEPS : SUBMISSION_STEPS;
}

static VkResult watch_submission(Recorder *recorder) {
    Lookout lookout = recorder->lookout;
    bool early = ++recorder->submissions <= UNWATCHED_SUBMISSIONS && !watches_software(recorder);
    if (early || !lookout.go_on) return VK_SUCCESS;
    VULKAN_TRY(device_wait(&recorder->workshop->device));
    return lookout.go_on(lookout.user) ? VK_SUCCESS : VK_INCOMPLETE;
}

static VkResult make_room(Recorder *recorder, VkPipeline pipeline, uint64_t steps) {
    const Device *device = &recorder->workshop->device;
    bool full = recorder->steps + steps > submission_steps(recorder);
    /* Software compiles a pipeline when it first runs it, which takes longer than many steps. */
    bool may_compile = watches_software(recorder) && pipeline != recorder->bound;
    if (recorder->steps > 0 && (full || may_compile)) {
        VULKAN_TRY(commands_submit(device, &recorder->flight->compute, (Signals){0}));
        VULKAN_TRY(watch_submission(recorder));
        VULKAN_TRY(commands_continue(device, &recorder->flight->compute));
        /* Bands do not overlap, but a validator sees only that they write one buffer. */
        commands_barrier(device, &recorder->flight->compute, IN_KERNELS, IN_KERNELS);
        recorder->steps = 0;
        recorder->bound = VK_NULL_HANDLE;
    }
    recorder->steps += steps;
    return VK_SUCCESS;
}

static void bind_pipeline(Recorder *recorder, VkPipeline pipeline) {
    const Device *device = &recorder->workshop->device;
    VkCommandBuffer commands = recorder->flight->compute.open;
    if (pipeline == recorder->bound) return;
    device->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    if (!recorder->bound) {
        device->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                        recorder->workshop->pipelines.layout, 0, 1,
                                        &recorder->flight->descriptors, 0, NULL);
    }
    recorder->bound = pipeline;
}

/* The quad form takes longer to build, which only a large pass repays. */
static Form form_for(const Adapter *adapter, const Pass *pass) {
    bool large = (int64_t)pass->width * pass->height >= QUAD_FORM_CELLS;
    return adapter->prefers_quads && large ? FORM_QUAD : FORM_CELL;
}

/* Runs a shader over a rectangle, in bands of rows when it is too much for one submission. */
static VkResult run(Recorder *recorder, int shader, const Pass *pass) {
    const Device *device = &recorder->workshop->device;
    Pipelines *pipelines = &recorder->workshop->pipelines;
    if (pass->width <= 0 || pass->height <= 0) return VK_SUCCESS;
    Form form = form_for(&device->adapter, pass);
    uint32_t groups = ((uint32_t)pass->width - 1) / group_cells(form) + 1;
    if (groups > MAX_GROUPS) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkPipeline pipeline = VK_NULL_HANDLE;
    VULKAN_TRY(pipeline_for(device, pipelines, shader, form, pass->variant, &pipeline));

    uint64_t row_steps = (uint64_t)pass->width * (1 + (uint32_t)pass->variant.count);
    uint64_t band = submission_steps(recorder) / row_steps;
    band = band < 1 ? 1 : band < MAX_GROUPS ? band : MAX_GROUPS;
    Dispatch dispatch = {.width = pass->width};
    memcpy(dispatch.arguments, pass->arguments, sizeof dispatch.arguments);
    while (dispatch.first_row < pass->height) {
        uint32_t rows = (uint32_t)(pass->height - dispatch.first_row);
        if (rows > band) rows = (uint32_t)band;
        VULKAN_TRY(make_room(recorder, pipeline, rows * row_steps));
        bind_pipeline(recorder, pipeline);
        VkCommandBuffer commands = recorder->flight->compute.open;
        device->vkCmdPushConstants(commands, pipelines->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                   sizeof dispatch, &dispatch);
        device->vkCmdDispatch(commands, groups, rows, 1);
        device->counts->dispatches++;
        dispatch.first_row += (int32_t)rows;
    }
    return VK_SUCCESS;
}

/* Results do not overlap, so no barrier stands between them. */
static VkResult pack_results(Recorder *recorder) {
    const Plan *plan = &recorder->flight->plan;
    int first = FIRST_RESULT_WORD;
    for (size_t i = 0; i < plan->result_count; i++) {
        const Result *result = &plan->results[i];
        PackPass arguments = {result->plane, first, (int)result_row_words(result)};
        Pass pass = {.variant = {.product = result->bytes, .count = result->channels},
                     .width = arguments.row_words,
                     .height = result->height};
        memcpy(pass.arguments, &arguments, sizeof arguments);
        VULKAN_TRY(run(recorder, SHADER_PACK, &pass));
        first += arguments.row_words * result->height;
    }
    return VK_SUCCESS;
}

/* Runs the fetches from `next` on that come before a pass, and returns the first that does not. */
static size_t run_fetches(const Recorder *recorder, size_t next, size_t pass) {
    const Device *device = &recorder->workshop->device;
    const Commands *commands = &recorder->flight->compute;
    const Plan *plan = &recorder->flight->plan;
    if (next == plan->fetch_count || plan->fetches[next].before != pass) return next;
    commands_barrier(device, commands, IN_KERNELS, IN_COPIES);
    for (; next < plan->fetch_count && plan->fetches[next].before == pass; next++) {
        const Fetch *fetch = &plan->fetches[next];
        BufferRows from = {fetch->place.store->buffer.handle, fetch->place.offset,
                           fetch->row_bytes};
        BufferRows to = {recorder->workshop->arena.handle, 4 * (VkDeviceSize)fetch->plane.offset,
                         4 * (VkDeviceSize)fetch->plane.stride};
        commands_copy_rows(device, commands, from, to, 4 * (size_t)fetch->width,
                           (size_t)fetch->height);
    }
    commands_barrier(device, commands, IN_COPIES, IN_KERNELS);
    return next;
}

/* The quad form reads and writes the arena through two views, which a validator takes for a race
   wherever there is no barrier. The one driver that gets it runs a pass at a time anyway. */
static VkResult run_passes(Recorder *recorder) {
    const Device *device = &recorder->workshop->device;
    const Plan *plan = &recorder->flight->plan;
    size_t fetched = run_fetches(recorder, 0, 0), end = 0;
    for (size_t i = 0; i < plan->pass_count; i++) {
        if (i == end) end = device->adapter.prefers_quads ? i + 1 : wave_end(plan, i);
        VULKAN_TRY(run(recorder, (int)plan->passes[i].id, &plan->passes[i]));
        if (i + 1 == end)
            commands_barrier(device, &recorder->flight->compute, IN_KERNELS, IN_KERNELS);
        fetched = run_fetches(recorder, fetched, i + 1);
    }
    return VK_SUCCESS;
}

/* The stores may be the caller's, whose commands before and after these may be of any kind. */
static void store_results(const Device *device, const Flight *flight) {
    const Plan *plan = &flight->plan;
    commands_barrier(device, &flight->compute, ANYWHERE, IN_COPIES);
    BufferRows from = {flight->results.handle, 4 * (VkDeviceSize)FIRST_RESULT_WORD, 0};
    for (size_t i = 0; i < plan->result_count; i++) {
        const Result *result = &plan->results[i];
        StorePlace place = plan->places[i];
        from.row_bytes = 4 * result_row_words(result);
        commands_copy_rows(
            device, &flight->compute, from,
            (BufferRows){place.store->buffer.handle, place.offset, result->row_bytes},
            result_row_bytes(result), (size_t)result->height);
        from.offset += from.row_bytes * (VkDeviceSize)result->height;
    }
    commands_barrier(device, &flight->compute, IN_COPIES, ANYWHERE | ON_HOST);
}

VkResult submit_compute(Workshop *workshop, Flight *flight, Lookout lookout) {
    const Device *device = &workshop->device;
    const Plan *plan = &flight->plan;
    Commands *commands = &flight->compute;
    Recorder recorder = {.workshop = workshop, .flight = flight, .lookout = lookout};
    VULKAN_TRY(commands_restart(device, commands));
    device->vkCmdResetQueryPool(commands->open, flight->clock, 0, CLOCK_COUNT);
    VkBufferCopy tables = {.size = tables_size(plan)};
    device->vkCmdCopyBuffer(commands->open, flight->upload.handle, flight->tables.handle, 1,
                            &tables);
    device->counts->bytes_uploaded += tables.size;
    /* This also waits for the tile before to leave the arena. */
    commands_barrier(device, commands, IN_COPIES | IN_KERNELS, IN_KERNELS);
    read_clock(device, flight, commands, device->adapter.compute, CLOCK_KERNELS);
    VULKAN_TRY(run_passes(&recorder));
    VULKAN_TRY(pack_results(&recorder));
    read_clock(device, flight, commands, device->adapter.compute, CLOCK_KERNELS + 1);
    if (plan->stored) {
        store_results(device, flight);
    } else {
        commands_barrier(device, commands, IN_KERNELS, IN_COPIES);
    }
    device->vkCmdFillBuffer(commands->open, flight->results.handle, 0, 4, flight->stamp);
    return commands_submit(device, commands, (Signals){.then = flight->computed});
}

/* The stamp is written after the kernels and copied after the results, so it arrives only if all
   of them did. */
VkResult submit_transfer(const Device *device, Flight *flight) {
    Commands *commands = &flight->transfer;
    VkBuffer from = flight->results.handle, to = flight->download.handle;
    VkDeviceSize first = 4 * FIRST_RESULT_WORD;
    VkBufferCopy results = {first, first, download_size(&flight->plan) - first};
    VkBufferCopy stamp = {.size = 4};
    VULKAN_TRY(commands_restart(device, commands));
    read_clock(device, flight, commands, device->adapter.transfer, CLOCK_TRANSFER);
    if (results.size > 0) device->vkCmdCopyBuffer(commands->open, from, to, 1, &results);
    device->counts->bytes_read_back += results.size;
    read_clock(device, flight, commands, device->adapter.transfer, CLOCK_TRANSFER + 1);
    commands_barrier(device, commands, IN_COPIES, IN_COPIES);
    device->vkCmdCopyBuffer(commands->open, from, to, 1, &stamp);
    commands_barrier(device, commands, IN_COPIES, ON_HOST);
    return commands_submit(device, commands,
                           (Signals){.after = flight->computed, .fence = flight->arrived});
}
