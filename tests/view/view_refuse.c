/* Preloaded into the viewer, this makes the first device fail to make a swapchain, as one of a
   laptop's two GPUs may. */
#include <dlfcn.h>
#include <vulkan/vulkan.h>

__attribute__((visibility("default"))) VkResult
vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *pCreateInfo,
                     const VkAllocationCallbacks *pAllocator, VkSwapchainKHR *pSwapchain) {
    static unsigned calls;
    if (calls++ == 0) return VK_ERROR_INITIALIZATION_FAILED;
    PFN_vkCreateSwapchainKHR real = (PFN_vkCreateSwapchainKHR)dlsym(RTLD_NEXT, __func__);
    return real(device, pCreateInfo, pAllocator, pSwapchain);
}
