/* Plays a game that lends its device: a queue behind a lock, and one buffer that the host sees. */
#ifndef TESTS_VULKAN_GAME_H
#define TESTS_VULKAN_GAME_H

#include "gpu/buffer.h"
#include "gpu/commands.h"
#include "vulkan/stack.h"

#include <pthread.h>

typedef struct Game {
    Device device;
    rw_vulkan_counts counts;
    Commands commands;
    Buffer buffer;
    pthread_mutex_t lock;
    uint32_t locks; /* how often the library took it */
    rw_vulkan_device lent;
} Game;

/* Opens the device of use_stack. The game must not move while it is open. */
void game_open(Game *game, size_t buffer_bytes);
void game_close(Game *game);

rw_context *game_context(const Game *game, rw_backend backend, uint32_t threads);

/* Submits a command that fills the buffer with a byte, and does not wait for it. */
void game_fill(Game *game, uint8_t byte);

#endif
