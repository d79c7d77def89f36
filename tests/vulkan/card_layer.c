#include "card.h"
#include "spoil.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

/* The calls that are only counted, and failed on demand. */
// clang-format off
#define CREATES(X, Name, Info, Object)                                                             \
    X(Create##Name, (VkDevice a, const Vk##Info##CreateInfo *b, const VkAllocationCallbacks *c,    \
                     Vk##Object *d), (a, b, c, d))
#define CREATE(X, Name) CREATES(X, Name, Name, Name)
#define FALLIBLE(X)                                                                                \
    CREATE(X, DescriptorPool) CREATE(X, DescriptorSetLayout) CREATE(X, Fence)                      \
    CREATE(X, PipelineLayout) CREATE(X, QueryPool) CREATE(X, Semaphore)                            \
    X(AllocateCommandBuffers,                                                                      \
      (VkDevice a, const VkCommandBufferAllocateInfo *b, VkCommandBuffer *c), (a, b, c))           \
    X(AllocateDescriptorSets,                                                                      \
      (VkDevice a, const VkDescriptorSetAllocateInfo *b, VkDescriptorSet *c), (a, b, c))           \
    X(BindBufferMemory, (VkDevice a, VkBuffer b, VkDeviceMemory c, VkDeviceSize d), (a, b, c, d))  \
    X(EndCommandBuffer, (VkCommandBuffer a), (a))
#define OF_INSTANCE(X)                                                                             \
    X(CreateDevice) X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties)            \
    X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties)                      \
    X(EnumerateDeviceExtensionProperties)
#define OF_DEVICE(X)                                                                               \
    X(AllocateMemory) X(CmdCopyBuffer) X(CreateBuffer) X(CreateCommandPool) X(CmdDispatch)         \
    X(CreateComputePipelines) X(CreateShaderModule) X(FreeMemory) X(GetBufferMemoryRequirements)   \
    X(GetDeviceQueue) X(InvalidateMappedMemoryRanges) X(MapMemory) X(QueueSubmit) X(WaitForFences) \
    X(CmdPipelineBarrier) X(DeviceWaitIdle)
// clang-format on

#define POINTER(name) PFN_vk##name name;
#define FALLIBLE_POINTER(name, parameters, arguments) POINTER(name)
static struct {
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
    PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
    OF_INSTANCE(POINTER) OF_DEVICE(POINTER) FALLIBLE(FALLIBLE_POINTER)
} next;

/* The host reads `shadow`, which follows `real` only when it is invalidated. */
typedef struct Cached {
    VkDeviceMemory memory;
    size_t size;
    void *real, *shadow;
} Cached;

enum {
    COPY_FAMILY = 1,
    STAMP_BYTES = 4,
    STALE_BYTE = 0x3f,
    MAX_CACHED = 16,
    MAX_MODULE_WORDS = 1 << 20
};

static Card card;
static Cached cached[MAX_CACHED];
static pthread_mutex_t cached_lock = PTHREAD_MUTEX_INITIALIZER;
static VkQueue real_queue;
static void *copy_queue; /* a dispatchable object is its pointer to the loader's table */

Card *the_card(void) {
    return &card;
}

#define MAY_FAIL()                                                                                 \
    if (++card.calls == card.failing_call) return card.failure
#define COUNTED(name, parameters, arguments)                                                       \
    static VkResult name parameters {                                                              \
        MAY_FAIL();                                                                                \
        return next.name arguments;                                                                \
    }
FALLIBLE(COUNTED)

/* ---- What the card says of itself ---- */

static void GetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties *all) {
    next.GetPhysicalDeviceProperties(device, all);
    all->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    strcpy(all->deviceName, "Test card");
    VkPhysicalDeviceLimits *limits = &all->limits;
    limits->maxStorageBufferRange = 1u << (card.roomy ? 31 : 27);
    limits->maxTexelBufferElements = 65536;
    limits->maxPushConstantsSize = 128;
    limits->maxPerStageDescriptorStorageBuffers = limits->maxPerStageDescriptorStorageImages = 4;
    limits->maxComputeWorkGroupInvocations = limits->maxComputeWorkGroupSize[0] = 128;
    for (int axis = 0; axis < 3; axis++) limits->maxComputeWorkGroupCount[axis] = 65535;
}

static void GetPhysicalDeviceProperties2(VkPhysicalDevice device,
                                         VkPhysicalDeviceProperties2 *all) {
    next.GetPhysicalDeviceProperties2(device, all);
    GetPhysicalDeviceProperties(device, &all->properties);
}

static void GetPhysicalDeviceMemoryProperties(VkPhysicalDevice device,
                                              VkPhysicalDeviceMemoryProperties *memory) {
    (void)device;
    VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    VkMemoryPropertyFlags coherent = visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    *memory = (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = MEMORY_KINDS,
        .memoryTypes = {[MEMORY_LOCAL] = {local, 0},
                        [MEMORY_UNCACHED] = {coherent, 1},
                        [MEMORY_CACHED] = {visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
                        [MEMORY_WINDOW] = {local | coherent, 0}},
        .memoryHeapCount = 2,
        .memoryHeaps = {{(VkDeviceSize)(card.roomy ? 8 : 1) << 30, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT},
                        {1u << 30, 0}}};
}

static void GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice device, uint32_t *count,
                                                   VkQueueFamilyProperties *families) {
    if (families) {
        uint32_t one = 1;
        next.GetPhysicalDeviceQueueFamilyProperties(device, &one, families);
        families[COPY_FAMILY] = families[0];
        families[COPY_FAMILY].queueFlags = VK_QUEUE_TRANSFER_BIT;
    }
    *count = 2;
}

static const VkExtensionProperties subset = {"VK_KHR_portability_subset", 1};

static VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice device, const char *layer,
                                                   uint32_t *count, VkExtensionProperties *list) {
    uint32_t room = *count;
    VkResult result = next.EnumerateDeviceExtensionProperties(device, layer, count, list);
    if (!card.subset || result != VK_SUCCESS) return result;
    if (list && *count == room) return VK_INCOMPLETE;
    if (list) list[*count] = subset;
    ++*count;
    return VK_SUCCESS;
}

/* The loader keeps from the driver an extension that the driver lacks. */
static bool enables_subset(const VkDeviceCreateInfo *info) {
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        if (strcmp(info->ppEnabledExtensionNames[i], subset.extensionName) == 0) return true;
    }
    return false;
}

/* ---- Memory ---- */

/* Finds the entry of one memory, and gives it to another. */
static Cached *pass_cached(VkDeviceMemory from, VkDeviceMemory to) {
    Cached *entry = NULL;
    pthread_mutex_lock(&cached_lock);
    for (size_t i = 0; !entry && i < MAX_CACHED; i++) {
        if (cached[i].memory == from) entry = &cached[i];
    }
    if (entry) entry->memory = to;
    pthread_mutex_unlock(&cached_lock);
    return entry;
}

static Cached *find_cached(VkDeviceMemory memory) {
    return memory ? pass_cached(memory, memory) : NULL;
}

static VkResult CreateBuffer(VkDevice device, const VkBufferCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkBuffer *buffer) {
    MAY_FAIL();
    VkBufferCreateInfo exclusive = *info;
    exclusive.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
    return next.CreateBuffer(device, &exclusive, allocator, buffer);
}

static void GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                        VkMemoryRequirements *needs) {
    next.GetBufferMemoryRequirements(device, buffer, needs);
    needs->memoryTypeBits = (1u << MEMORY_KINDS) - 1;
}

static VkResult AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                               const VkAllocationCallbacks *allocator, VkDeviceMemory *memory) {
    MAY_FAIL();
    if (++card.allocations == card.failing_allocation) return card.failure;
    card.allocated[info->memoryTypeIndex] += info->allocationSize;
    VkMemoryAllocateInfo real = *info;
    real.memoryTypeIndex = 0;
    VkResult result = next.AllocateMemory(device, &real, allocator, memory);
    if (result == VK_SUCCESS && info->memoryTypeIndex == MEMORY_CACHED) {
        Cached *entry = pass_cached(VK_NULL_HANDLE, *memory);
        if (!entry) abort();
        entry->size = info->allocationSize;
        entry->shadow = malloc(entry->size);
        if (entry->shadow) memset(entry->shadow, STALE_BYTE, entry->size);
    }
    return result;
}

static void FreeMemory(VkDevice device, VkDeviceMemory memory,
                       const VkAllocationCallbacks *allocator) {
    Cached *entry = find_cached(memory);
    if (entry) {
        free(entry->shadow);
        (void)pass_cached(memory, VK_NULL_HANDLE);
    }
    next.FreeMemory(device, memory, allocator);
}

static VkResult MapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                          VkDeviceSize size, VkMemoryMapFlags flags, void **mapped) {
    MAY_FAIL();
    VkResult result = next.MapMemory(device, memory, offset, size, flags, mapped);
    Cached *entry = find_cached(memory);
    if (entry) {
        entry->real = *mapped;
        *mapped = entry->shadow;
    }
    return result;
}

static VkResult InvalidateMappedMemoryRanges(VkDevice device, uint32_t count,
                                             const VkMappedMemoryRange *ranges) {
    MAY_FAIL();
    for (uint32_t i = 0; i < count; i++) {
        const Cached *entry = find_cached(ranges[i].memory);
        if (entry) memcpy(entry->shadow, entry->real, card.idle ? STAMP_BYTES : entry->size);
    }
    return next.InvalidateMappedMemoryRanges(device, count, ranges);
}

/* ---- Shaders ---- */

static VkResult CreateShaderModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkShaderModule *module) {
    enum { OP_EXECUTION_MODE = 16, OP_CONSTANT = 43, SIGNED_ZERO = 4461, ROUND_TO_EVEN = 4462 };
    const uint32_t fifteen = 0x41700000;
    static uint32_t words[MAX_MODULE_WORDS];
    MAY_FAIL();
    if (3 * info->codeSize > sizeof words) abort();
    memcpy(words, info->pCode, info->codeSize);
    uint32_t controls = 0;
    for (uint32_t *at = words + 5; at < words + info->codeSize / 4; at += *at >> 16) {
        uint32_t opcode = *at & 0xffff;
        controls += opcode == OP_EXECUTION_MODE && (at[2] == SIGNED_ZERO || at[2] == ROUND_TO_EVEN);
        if (card.inexact && opcode == OP_CONSTANT && at[3] == fifteen) at[3]++;
    }
    card.modules++;
    card.modules_with_float_controls += controls == 2;
    VkShaderModuleCreateInfo changed = *info;
    changed.pCode = words;
    if (card.spoiling) changed.codeSize = 4 * spoil_stores(info->pCode, info->codeSize / 4, words);
    return next.CreateShaderModule(device, &changed, allocator, module);
}

static VkResult CreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                       const VkComputePipelineCreateInfo *infos,
                                       const VkAllocationCallbacks *allocator,
                                       VkPipeline *pipelines) {
    pipelines[0] = VK_NULL_HANDLE;
    MAY_FAIL();
    card.pipelines += count;
    return next.CreateComputePipelines(device, cache, count, infos, allocator, pipelines);
}

/* ---- Queues and commands ---- */

static void GetDeviceQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue *queue) {
    next.GetDeviceQueue(device, 0, index, &real_queue);
    copy_queue = *(void **)device;
    *queue = family == COPY_FAMILY ? (VkQueue)&copy_queue : real_queue;
}

static VkResult CreateCommandPool(VkDevice device, const VkCommandPoolCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkCommandPool *pool) {
    MAY_FAIL();
    VkCommandPoolCreateInfo real = *info;
    real.queueFamilyIndex = 0;
    return next.CreateCommandPool(device, &real, allocator, pool);
}

static void CmdCopyBuffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
                          const VkBufferCopy *regions) {
    for (uint32_t i = 0; i < count; i++) card.copying += regions[i].size;
    if (card.idle && regions->size > STAMP_BYTES) return;
    next.CmdCopyBuffer(commands, from, to, count, regions);
}

/* The validation layer lets one dispatch follow another on a buffer that both may write. */
static void CmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    card.dispatches++;
    card.unguarded += card.writing;
    card.writing = true;
    if (!card.idle) next.CmdDispatch(commands, x, y, z);
}

static void CmdPipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                               VkPipelineStageFlags to, VkDependencyFlags flags, uint32_t count,
                               const VkMemoryBarrier *barriers, uint32_t buffer_count,
                               const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                               const VkImageMemoryBarrier *images) {
    card.barriers++;
    VkAccessFlags uses = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT;
    if (from & to & VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT && count == 1 &&
        barriers->srcAccessMask & VK_ACCESS_SHADER_WRITE_BIT &&
        (barriers->dstAccessMask & uses) == uses) {
        card.writing = false;
    }
    next.CmdPipelineBarrier(commands, from, to, flags, count, barriers, buffer_count, buffers,
                            image_count, images);
}

static bool is_lost(void) {
    return card.lost_submission > 0 && card.submissions >= card.lost_submission;
}

/* The counts rest on each command buffer being submitted before the next is recorded. */
static VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos,
                            VkFence fence) {
    MAY_FAIL();
    if (count != 1) abort();
    card.submissions++;
    if (is_lost()) return VK_ERROR_DEVICE_LOST;
    card.copy_engine_submissions += queue != real_queue;
    *(queue == real_queue ? &card.uploaded : &card.downloaded) += card.copying;
    card.copying = 0;
    if (fence && ++card.under_way > card.most_under_way) card.most_under_way = card.under_way;
    VkSubmitInfo info = *infos;
    if (card.submissions == card.skipped_submission) info.commandBufferCount = 0;
    return next.QueueSubmit(real_queue, 1, &info, fence);
}

static VkResult WaitForFences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
                              uint64_t timeout) {
    MAY_FAIL();
    card.under_way -= count;
    return is_lost() ? VK_ERROR_DEVICE_LOST
                     : next.WaitForFences(device, count, fences, all, timeout);
}

static VkResult DeviceWaitIdle(VkDevice device) {
    card.idle_waits++;
    return next.DeviceWaitIdle(device);
}

/* ---- The loader's protocol ---- */

/* Both kinds of link information begin alike. */
static void *find_link(const void *chain, VkStructureType type) {
    const VkLayerInstanceCreateInfo *link = chain;
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO) link = link->pNext;
    return (void *)link;
}

static VkResult CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDevice *device) {
    MAY_FAIL();
    if (enables_subset(info) != card.subset) return VK_ERROR_INITIALIZATION_FAILED;
    VkLayerDeviceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next.GetDeviceProcAddr = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkDeviceCreateInfo real = *info;
    real.queueCreateInfoCount = 1;
    VkResult result = next.CreateDevice(physical, &real, allocator, device);
    if (result != VK_SUCCESS) return result;
#define LOAD(name) next.name = (PFN_vk##name)next.GetDeviceProcAddr(*device, "vk" #name);
#define LOAD_FALLIBLE(name, parameters, arguments) LOAD(name)
    OF_DEVICE(LOAD)
    FALLIBLE(LOAD_FALLIBLE)
#undef LOAD
    return VK_SUCCESS;
}

static VkResult CreateInstance(const VkInstanceCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkInstance *instance) {
    MAY_FAIL();
    VkLayerInstanceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next.GetInstanceProcAddr = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)next.GetInstanceProcAddr(NULL, "vkCreateInstance");
    VkResult result = create(info, allocator, instance);
    if (result != VK_SUCCESS) return result;
#define LOAD(name) next.name = (PFN_vk##name)next.GetInstanceProcAddr(*instance, "vk" #name);
    OF_INSTANCE(LOAD)
#undef LOAD
    return VK_SUCCESS;
}

#define OFFER(function)                                                                            \
    if (strcmp(name, "vk" #function) == 0) return (PFN_vkVoidFunction)(function);
#define OFFER_FALLIBLE(function, parameters, arguments) OFFER(function)

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
    OFFER(GetDeviceProcAddr)
    OF_DEVICE(OFFER)
    FALLIBLE(OFFER_FALLIBLE)
    return next.GetDeviceProcAddr(device, name);
}

static PFN_vkVoidFunction GetInstanceProcAddr(VkInstance instance, const char *name) {
    OFFER(GetInstanceProcAddr)
    OFFER(CreateInstance)
    OF_INSTANCE(OFFER)
    return next.GetInstanceProcAddr(instance, name);
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = GetInstanceProcAddr;
    pVersionStruct->pfnGetDeviceProcAddr = GetDeviceProcAddr;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
