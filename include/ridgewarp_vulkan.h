/* ridgewarp on the caller's Vulkan device: samples go straight into the caller's buffers, and are
   not read back. The rules at the top of ridgewarp.h hold here too. These calls are part of
   libridgewarp, unless it was built without its Vulkan back end. */
#ifndef RIDGEWARP_VULKAN_H
#define RIDGEWARP_VULKAN_H

#include "ridgewarp.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Adopting a device ---- */

/* The instance and the device must be of Vulkan 1.1 or later. No feature has to be enabled. */
typedef struct rw_vulkan_device {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr; /* every function is found through it */
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family; /* one that can compute */
    VkQueue queue;         /* of that family; the only queue that the context uses */

    /* True if VK_KHR_shader_float_controls is enabled, or both are of Vulkan 1.2 or later. Enable
       it where it is offered: it lets a shader ask for the rounding that exact samples need. */
    bool float_controls;

    /* Vulkan lets one thread at a time use a queue. The context uses it only during calls that take
       the context, from any of its threads, and only between these two. It lets go before it waits
       for the device, unless a submission has failed. Take the same lock around your own
       submissions, presents and vkDeviceWaitIdle, and do not hold it when you call the library.
       Both may be NULL if nothing else uses the queue during those calls. */
    void (*lock_queue)(void *user);
    void (*unlock_queue)(void *user);
    void *user;
} rw_vulkan_device;

/* As rw_context_create, on that device; `options->device` is ignored. The context serves every call
   of ridgewarp.h too. Destroy it before the device. Several contexts may share one queue and lock.

   `options->backend` says where samples are computed, as it does for any context. Those that the
   CPU computes are uploaded, so the calls below work with every back end. */
RW_API rw_status rw_vulkan_context_create(const rw_vulkan_device *device,
                                          const rw_context_options *options, rw_context **context,
                                          rw_error *error);

/* ---- Rendering into buffers ---- */

/* The samples lie as in an rw_output, and the bytes between rows are left alone. */
typedef struct rw_vulkan_output {
    rw_layer layer;
    rw_encoding encoding;
    VkBuffer buffer;     /* made with VK_BUFFER_USAGE_TRANSFER_DST_BIT, and bound to any memory */
    VkDeviceSize offset; /* of the first sample; it needs no alignment */
    VkDeviceSize size;   /* bytes from there on that may be written; too few are refused */
    size_t row_bytes;    /* from one row to the next; 0 for rows without gaps */
} rw_vulkan_output;

/* As rw_render, for a context from rw_vulkan_context_create. Outputs must not overlap.

   Before the call: the writes wait for all that was submitted earlier to the context's queue. Work
   on other queues must be done with those bytes. The queue's family must own each buffer, unless
   that is shared with VK_SHARING_MODE_CONCURRENT.

   The call returns when the device has finished, also if it fails or is cancelled. Commands that
   are submitted afterwards see the samples without a barrier or a semaphore; only another family
   still needs ownership of an exclusive buffer. The host sees them too, in coherent memory. */
RW_API rw_status rw_vulkan_render(rw_context *context, const rw_recipe *recipe, rw_region region,
                                  const rw_vulkan_output *outputs, size_t output_count,
                                  rw_error *error);

/* As rw_surface, but heights that the device computes stay in its memory, and are shaded there. A
   surface belongs to its context: destroying it counts as a use of that, and must come first. */
typedef struct rw_vulkan_surface rw_vulkan_surface;

RW_API rw_status rw_vulkan_surface_create(rw_context *context, const rw_recipe *recipe,
                                          rw_region region, rw_vulkan_surface **surface,
                                          rw_error *error);
RW_API void rw_vulkan_surface_destroy(rw_vulkan_surface *surface);

/* As rw_surface_render, into buffers as rw_vulkan_render does. */
RW_API rw_status rw_vulkan_surface_render(rw_context *context, const rw_vulkan_surface *surface,
                                          const rw_recipe *recipe, const rw_vulkan_output *outputs,
                                          size_t output_count, rw_error *error);

/* ---- Counting ---- */

/* What a context has asked of its device so far, the checks of its kernels included. */
typedef struct rw_vulkan_counts {
    uint64_t dispatches, barriers, submissions;
    uint64_t bytes_uploaded;
    uint64_t bytes_read_back; /* besides 4 for each tile, which show that the device finished it */
} rw_vulkan_counts;

/* For any context. All are 0 if it has no device. */
RW_API rw_vulkan_counts rw_vulkan_count(const rw_context *context);

#ifdef __cplusplus
}
#endif

#endif
