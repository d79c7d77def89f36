#include "gpu/gpu.h"

#include <stdlib.h>
#include <time.h>

#include "base/error.h"
#include "base/hash.h"
#include "gpu/flight.h"
#include "gpu/interop.h"
#include "gpu/run.h"

struct Gpu {
    Workshop workshop;
    Flight flights[MAX_CREW];
    Uploader uploader;
    rw_vulkan_counts counts;
    VkResult failure; /* the first, after which no job is run */
};

/* Fresh memory may hold the stamps of an earlier context, so each starts somewhere else. */
static uint32_t first_stamp(const Gpu *gpu) {
    uint64_t moment[] = {(uint64_t)time(NULL), (uint64_t)clock(), (uintptr_t)gpu};
    return (uint32_t)hash_bytes(moment, sizeof moment, 0);
}

static Gpu *allocate_gpu(void) {
    Gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu) return NULL;
    mutex_init(&gpu->workshop.lock);
    gpu->workshop.stamp = first_stamp(gpu);
    gpu->workshop.device.counts = &gpu->counts;
    return gpu;
}

/* `status` is that of opening the device. */
static rw_status equip(Gpu *made, rw_status status, Gpu **gpu, rw_error *error) {
    if (status == RW_OK) {
        VkResult result = pipelines_create(&made->workshop.device, &made->workshop.pipelines);
        status = vulkan_status(result, "prepare the device", error);
    }
    *gpu = status == RW_OK ? made : NULL;
    if (status != RW_OK) gpu_destroy(made);
    return status;
}

rw_status gpu_create(int32_t index, bool unasked, Gpu **gpu, rw_error *error) {
    Gpu *made = allocate_gpu();
    rw_status status =
        made ? device_open(&made->workshop.device, index, unasked, error) : fail_no_memory(error);
    return equip(made, status, gpu, error);
}

rw_status gpu_adopt(const rw_vulkan_device *device, Gpu **gpu, rw_error *error) {
    Gpu *made = allocate_gpu();
    rw_status status =
        made ? device_adopt(&made->workshop.device, device, error) : fail_no_memory(error);
    return equip(made, status, gpu, error);
}

/* Frees the memory that jobs work in, once the device has left it. */
static void clear_workshop(Gpu *gpu) {
    Workshop *workshop = &gpu->workshop;
    (void)device_wait(&workshop->device);
    for (size_t i = 0; i < MAX_CREW; i++) flight_free(workshop, &gpu->flights[i]);
    buffer_free(&workshop->device, &workshop->arena);
    buffer_free(&workshop->device, &workshop->assets.buffer);
}

void gpu_destroy(Gpu *gpu) {
    if (!gpu) return;
    Device *device = &gpu->workshop.device;
    if (device->handle) {
        clear_workshop(gpu);
        uploader_free(device, &gpu->uploader);
        pipelines_free(device, &gpu->workshop.pipelines);
    }
    device_close(device);
    mutex_destroy(&gpu->workshop.lock);
    free(gpu);
}

rw_status gpu_run_task(Gpu *gpu, GpuTask *task, rw_error *error) {
    if (gpu->failure != VK_SUCCESS) {
        return fail(error, RW_FAILED, "the Vulkan device failed earlier; create a new context");
    }
    rw_status status = run_task(&gpu->workshop, gpu->flights, task, &gpu->failure, error);
    if (gpu->failure != VK_SUCCESS) clear_workshop(gpu);
    return status;
}

rw_status gpu_run(Gpu *gpu, const Job *job, rw_error *error) {
    return gpu_run_task(gpu, &(GpuTask){.job = job}, error);
}

GpuInfo gpu_describe(const Gpu *gpu) {
    const Workshop *workshop = &gpu->workshop;
    const Adapter *adapter = &workshop->device.adapter;
    return (GpuInfo){.device = adapter->description,
                     .arena_words = (size_t)(adapter->working_buffer / 4),
                     .suits_auto = adapter_suits_auto(adapter),
                     .failed = gpu->failure != VK_SUCCESS,
                     .kernel_seconds = workshop->kernel_seconds,
                     .transfer_seconds = workshop->transfer_seconds};
}

Store *gpu_store_create(Gpu *gpu, size_t bytes) {
    const Device *device = &gpu->workshop.device;
    Store *store = bytes <= device->adapter.largest_allocation ? calloc(1, sizeof *store) : NULL;
    if (store && buffer_reserve(device, &store->buffer, BUFFER_STORE, bytes) == VK_SUCCESS) {
        return store;
    }
    free(store);
    return NULL;
}

void gpu_store_destroy(Gpu *gpu, Store *store) {
    if (store) buffer_free(&gpu->workshop.device, &store->buffer);
    free(store);
}

rw_status gpu_upload(Gpu *gpu, const HostRows *rows, size_t count, rw_error *error) {
    VkResult result = upload_rows(&gpu->workshop.device, &gpu->uploader, rows, count);
    return vulkan_status(result, "upload the samples", error);
}

rw_vulkan_counts gpu_count(const Gpu *gpu) {
    return gpu->counts;
}
