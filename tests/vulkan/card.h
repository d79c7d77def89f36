/* A Vulkan layer that makes a software driver look like the least discrete card that Vulkan allows:
   separate memories, cached memory that is not coherent, a copy engine, and the guaranteed limits.
   It counts what the library asks of it, and breaks when told to. One device at a time. */
#ifndef TESTS_VULKAN_CARD_H
#define TESTS_VULKAN_CARD_H

#include <stdbool.h>
#include <stdint.h>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#define CARD_LAYER "VK_LAYER_RIDGEWARP_card"

enum { MEMORY_WINDOW, MEMORY_LOCAL, MEMORY_UNCACHED, MEMORY_CACHED, MEMORY_KINDS };

typedef struct Card {
    /* What the test sets. Calls and submissions count from 1, so 0 is never. */
    uint32_t failing_call;       /* this one call, of those that can fail, returns `failure` */
    uint32_t failing_allocation; /* likewise, counting only vkAllocateMemory */
    VkResult failure;
    uint32_t lost_submission;    /* from this one on, submitting and waiting report the loss */
    uint32_t skipped_submission; /* this one does nothing, and every call reports success */
    bool inexact;                /* one constant of the noise is off by its last bit */
    bool spoiling; /* a module that is made now stores each word off by its last bit */
    bool subset;   /* it has VK_KHR_portability_subset, and opens only if that is enabled */
    bool roomy;    /* it has 8 GiB, and buffers of up to 2 */
    bool idle;     /* it takes no time: it runs no kernel, and of each tile copies only the stamp */

    /* What the layer counts. Several threads may allocate and wait at once. */
    _Atomic uint32_t calls, allocations, submissions;
    uint32_t copy_engine_submissions, idle_waits;
    uint32_t dispatches, barriers, pipelines, modules, modules_with_float_controls;
    _Atomic uint32_t under_way,
        most_under_way; /* fences that were submitted and not yet waited for */
    _Atomic uint64_t allocated[MEMORY_KINDS], uploaded, downloaded; /* bytes */
    uint32_t unguarded; /* dispatches that need not see what the one before them wrote */
    bool writing;
    uint64_t copying; /* recorded since the last submission */
} Card;

__attribute__((visibility("default"))) Card *the_card(void);

#endif
