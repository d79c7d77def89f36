/* What the tiles on a device share, and what each has for itself. */
#ifndef GPU_WORKSHOP_H
#define GPU_WORKSHOP_H

#include "gpu/assets.h"
#include "gpu/commands.h"
#include "gpu/pipelines.h"
#include "os/threads/threads.h"

/* What the flights of one device share. The passes of one tile end before those of the next
   begin, so one arena serves them all. */
typedef struct Workshop {
    Device device;
    Mutex lock; /* guards the queues, the device's counts and all below */
    Pipelines pipelines;
    Assets assets;
    Buffer arena;
    uint32_t stamp; /* of the latest flight */
    double kernel_seconds, transfer_seconds;
} Workshop;

typedef struct Flight {
    Plan plan;
    bool ends_tile; /* it is a whole tile, or the last band of one */
    uint32_t stamp;
    Buffer upload, tables, results, download;
    Commands compute, transfer;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet descriptors;
    VkQueryPool clock;
    VkSemaphore computed;
    VkFence arrived;
} Flight;

/* Asked between the submissions of a long tile. With no `go_on`, nobody may cancel it. */
typedef struct Lookout {
    bool (*go_on)(void *user);
    void *user;
} Lookout;

#endif
