/* A game lends its Vulkan device, and gets a chunk's heights and normals in its own buffer. Here
   the buffer is in host memory, so that a height can be printed; a game would draw from it. */
#include <ridgewarp_vulkan.h>
#include <stdio.h>

enum { SIDE = 65, LAYER_BYTES = SIDE * SIDE * 4, MAX_FAMILIES = 16 };

typedef struct Chunk {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *mapped;
} Chunk;

/* A game has done all this already. */
static bool open_device(rw_vulkan_device *gpu) {
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
    uint32_t count = 1;
    if (vkCreateInstance(&instance, NULL, &gpu->instance) != VK_SUCCESS ||
        vkEnumeratePhysicalDevices(gpu->instance, &count, &gpu->physical_device) < 0 || count == 0)
        return false;

    VkQueueFamilyProperties families[MAX_FAMILIES];
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical_device, &count, NULL);
    count = count < MAX_FAMILIES ? count : MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical_device, &count, families);
    while (gpu->queue_family + 1 < count &&
           !(families[gpu->queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        gpu->queue_family++;

    const char *extension = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = gpu->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue, .enabledExtensionCount = 1,
                                 .ppEnabledExtensionNames = &extension};
    gpu->float_controls =
        vkCreateDevice(gpu->physical_device, &device, NULL, &gpu->device) == VK_SUCCESS;
    device.enabledExtensionCount = 0;
    if (!gpu->float_controls &&
        vkCreateDevice(gpu->physical_device, &device, NULL, &gpu->device) != VK_SUCCESS)
        return false;
    vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &gpu->queue);
    return true;
}

static bool create_chunk(const rw_vulkan_device *gpu, Chunk *chunk) {
    VkBufferCreateInfo buffer = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 2 * (VkDeviceSize)LAYER_BYTES,
        .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    if (vkCreateBuffer(gpu->device, &buffer, NULL, &chunk->buffer) != VK_SUCCESS) return false;
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties types;
    vkGetBufferMemoryRequirements(gpu->device, chunk->buffer, &needs);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &types);
    uint32_t type = 0; /* Vulkan promises one that fits */
    while (!(needs.memoryTypeBits >> type & 1) ||
           !(types.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT))
        type++;
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    return vkAllocateMemory(gpu->device, &memory, NULL, &chunk->memory) == VK_SUCCESS &&
           vkBindBufferMemory(gpu->device, chunk->buffer, chunk->memory, 0) == VK_SUCCESS &&
           vkMapMemory(gpu->device, chunk->memory, 0, needs.size, 0, &chunk->mapped) == VK_SUCCESS;
}

static int render_chunk(const rw_vulkan_device *gpu, const Chunk *chunk) {
    rw_vulkan_output outputs[] = {
        {RW_LAYER_HEIGHT, RW_DATA, chunk->buffer, .offset = 0, .size = LAYER_BYTES},
        {RW_LAYER_NORMAL, RW_PICTURE, chunk->buffer, .offset = LAYER_BYTES, .size = LAYER_BYTES}};
    rw_region region = {.x = 125000, .y = -640, .width = SIDE, .height = SIDE};
    rw_context_options options = rw_context_defaults();
    options.backend = RW_BACKEND_VULKAN; /* `auto` would give so small a chunk to the CPU */
    rw_recipe *recipe = NULL;
    rw_context *context = NULL;
    rw_error error;
    int failed = rw_recipe_create(&recipe, &error) ||
                 rw_recipe_set(recipe, "source", "noise", &error) ||
                 rw_recipe_set(recipe, "spacing", "8", &error) ||
                 rw_vulkan_context_create(gpu, &options, &context, &error) ||
                 rw_vulkan_render(context, recipe, region, outputs, 2, &error);
    const float(*heights)[SIDE] = (const float(*)[SIDE])chunk->mapped;
    failed ? fprintf(stderr, "%s\n", error.message) : printf("%.9g m\n", heights[32][32]);
    rw_context_destroy(context);
    rw_recipe_destroy(recipe);
    return failed;
}

int main(void) {
    rw_vulkan_device gpu = {.get_instance_proc_addr = vkGetInstanceProcAddr};
    Chunk chunk = {0};
    if (!open_device(&gpu) || !create_chunk(&gpu, &chunk)) {
        (void)fputs("no Vulkan device could be opened\n", stderr);
        return 1;
    }
    int failed = render_chunk(&gpu, &chunk);
    vkDestroyBuffer(gpu.device, chunk.buffer, NULL);
    vkFreeMemory(gpu.device, chunk.memory, NULL);
    vkDestroyDevice(gpu.device, NULL);
    vkDestroyInstance(gpu.instance, NULL);
    return failed;
}
