#include "game.h"

#include <dlfcn.h>

static void lock_queue(void *user) {
    Game *game = user;
    pthread_mutex_lock(&game->lock);
    game->locks++;
}

static void unlock_queue(void *user) {
    pthread_mutex_unlock(&((Game *)user)->lock);
}

void game_open(Game *game, size_t buffer_bytes) {
    *game = (Game){.device.counts = &game->counts, .lock = PTHREAD_MUTEX_INITIALIZER};
    Device *device = &game->device;
    rw_error error;
    assert_ok(device_open(device, -1, false, &error), &error);
    assert_int_equal(buffer_reserve(device, &game->buffer, BUFFER_UPLOAD, buffer_bytes),
                     VK_SUCCESS);
    assert_int_equal(
        commands_create(device, &game->commands, device->adapter.compute, device->compute),
        VK_SUCCESS);
    void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
    assert_non_null(loader);
    game->lent =
        (rw_vulkan_device){(PFN_vkGetInstanceProcAddr)dlsym(loader, "vkGetInstanceProcAddr"),
                           device->instance.handle,
                           device->adapter.handle,
                           device->handle,
                           device->adapter.compute.index,
                           device->compute,
                           device->adapter.has_float_controls,
                           lock_queue,
                           unlock_queue,
                           game};
}

void game_close(Game *game) {
    assert_int_equal(device_wait(&game->device), VK_SUCCESS);
    commands_free(&game->device, &game->commands);
    buffer_free(&game->device, &game->buffer);
    device_close(&game->device);
}

rw_context *game_context(const Game *game, rw_backend backend, uint32_t threads) {
    rw_context_options options = rw_context_defaults();
    options.backend = backend;
    options.threads = threads;
    rw_context *context = NULL;
    rw_error error;
    assert_ok(rw_vulkan_context_create(&game->lent, &options, &context, &error), &error);
    return context;
}

void game_fill(Game *game, uint8_t byte) {
    const Device *device = &game->device;
    assert_int_equal(commands_continue(device, &game->commands), VK_SUCCESS);
    device->vkCmdFillBuffer(game->commands.open, game->buffer.handle, 0, VK_WHOLE_SIZE,
                            byte * 0x01010101u);
    assert_int_equal(commands_submit(device, &game->commands, (Signals){0}), VK_SUCCESS);
}
