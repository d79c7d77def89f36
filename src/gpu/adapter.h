/* The physical devices, and what each can do. */
#ifndef GPU_ADAPTER_H
#define GPU_ADAPTER_H

#include "gpu/instance.h"

typedef struct Family {
    uint32_t index;
    uint32_t timestamp_bits; /* 0 when its queues have no clock */
} Family;

typedef struct Adapter {
    VkPhysicalDevice handle;
    rw_device description;
    bool usable; /* has Vulkan 1.1 and a compute queue */
    int rank;    /* the best device has the highest */
    Family compute;
    Family transfer; /* the copy engine where there is one, and otherwise `compute` */
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize largest_allocation;
    VkDeviceSize largest_buffer; /* that a shader can use */
    VkDeviceSize working_buffer; /* the most that one tile may take of one */
    double tick_seconds;
    bool has_float_controls, is_portability_subset;
    bool rounds_to_even, keeps_signed_zero; /* when a shader asks */
    bool prefers_quads;                     /* see shaders/quad.glsl */
} Adapter;

/* Not a software driver, which is slower than the CPU back end, and not a portability subset such
   as MoltenVK, which by definition does not conform to Vulkan. */
bool adapter_suits_auto(const Adapter *adapter);

/* The arguments are those of gpu_create. */
rw_status adapter_choose(const Instance *instance, int32_t index, bool unasked, Adapter *adapter,
                         rw_error *error);

/* Describes the caller's device, as far as the caller has enabled it. */
rw_status adapter_adopt(const Instance *instance, const rw_vulkan_device *device, Adapter *adapter,
                        rw_error *error);

#endif
