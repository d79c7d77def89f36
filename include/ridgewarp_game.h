/* ridgewarp for games: rays, bounds, and work in the background. All of it is in the core library,
   and follows the rules at the top of ridgewarp.h. */
#ifndef RIDGEWARP_GAME_H
#define RIDGEWARP_GAME_H

#include "ridgewarp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Rays ----
   A ray meets the mesh of a recipe's samples: two triangles in each cell, which share the diagonal
   from its north-west corner to its south-east one. Every triangle under the ray is tested, so it
   passes through no ridge, however thin. */

typedef struct rw_position {
    double x, y, height; /* meters */
} rw_position;

typedef struct rw_ray {
    rw_position from, to;
    bool water; /* seas, lakes and rivers stop it too */
} rw_ray;

typedef enum rw_hit_kind { RW_HIT_NOTHING, RW_HIT_GROUND, RW_HIT_WATER } rw_hit_kind;

typedef struct rw_hit {
    rw_hit_kind kind;
    float normal[3];      /* of the triangle: east, south and up; all 0 for RW_HIT_NOTHING */
    rw_position position; /* on the ray; its end for RW_HIT_NOTHING */
    double distance;      /* meters from the ray's start to `position` */
} rw_hit;

/* Finds where each of `count` rays first touches the surface. One that starts on or under it hits
   at distance 0. A hit has the same bits on every back end, whatever other rays are in the call.
   The cost grows with the number of cells that a ray crosses before it hits. Both ends must be
   within 2^30 samples of the origin.
   Threads: one at a time may use the context; the recipe may be shared. */
RW_API rw_status rw_raycast(rw_context *context, const rw_recipe *recipe, const rw_ray *rays,
                            size_t count, rw_hit *hits, rw_error *error);

/* ---- Bounds ---- */

typedef struct rw_bounds {
    float low, high; /* meters */
} rw_bounds;

/* Gives heights that no sample of the region passes, and so no point of its mesh. Each is within
   `tolerance` meters of the lowest or highest sample, so 0 gives just those. On smooth noise
   without erosion or steps, most samples are never computed, and the fewer the larger the
   tolerance. Other land costs a render of its heights. Memory does not grow with the region.
   Threads: one at a time may use the context; the recipe may be shared. */
RW_API rw_status rw_height_bounds(rw_context *context, const rw_recipe *recipe, rw_region region,
                                  double tolerance, rw_bounds *bounds, rw_error *error);

/* ---- Work in the background ----
   A queue has one thread, which runs one request at a time on a context, with all the threads or
   the device of that context. It takes the waiting request of the highest priority, and among
   equals the oldest. A request that runs is never set aside for another. */

typedef struct rw_queue rw_queue;
typedef struct rw_request rw_request;

/* The queue borrows the context, which nothing else may use until the queue is destroyed. Its
   progress callback is not called meanwhile.
   Threads: any. */
RW_API rw_status rw_queue_create(rw_context *context, rw_queue **queue, rw_error *error);

/* Cancels all requests, and returns when they have ended. They are still the caller's to destroy.
   Destroying NULL does nothing.
   Threads: no other call on the queue or its requests may be under way, except from its own task. A
   task must not destroy its queue. */
RW_API void rw_queue_destroy(rw_queue *queue);

/* Asks for what rw_render does, and returns at once; a fault in the recipe, region or outputs is
   the request's result. The array `outputs` is copied. Until the request has ended, the recipe must
   not be changed or destroyed, and the samples must not be touched. `priority` must not be NaN.
   Threads: any, also a task. */
RW_API rw_status rw_queue_render(rw_queue *queue, const rw_recipe *recipe, rw_region region,
                                 const rw_output *outputs, size_t output_count, double priority,
                                 rw_request **request, rw_error *error);

/* Any other work, such as rays, scatter, or a render and then its mesh. It runs on the queue's
   thread, and what it returns is the request's result. Once the request is cancelled, calls on the
   context fail with RW_CANCELLED. It must not set the context's progress callback. */
typedef rw_status (*rw_task)(rw_context *context, void *user, rw_error *error);

/* Asks for a task, and returns at once. If it is cancelled while it waits, it is never called.
   Threads: any, also a task. */
RW_API rw_status rw_queue_task(rw_queue *queue, rw_task task, void *user, double priority,
                               rw_request **request, rw_error *error);

typedef enum rw_request_state {
    RW_REQUEST_WAITING,
    RW_REQUEST_RUNNING,
    RW_REQUEST_ENDED /* done, failed or cancelled; all that it wrote can be read */
} rw_request_state;

/* It takes no lock.
   Threads: any. */
RW_API rw_request_state rw_request_poll(const rw_request *request);

/* Returns the result of a request, which is RW_CANCELLED if it was stopped. Before the request has
   ended, this raises its priority to INFINITY and blocks.
   Threads: any, but a task must not block on its own queue. */
RW_API rw_status rw_request_wait(rw_request *request, rw_error *error);

/* Changes the place of a request that is still waiting. NaN changes nothing. It does not block.
   Threads: any. */
RW_API void rw_request_set_priority(rw_request *request, double priority);

/* A waiting request ends at once. A running one ends within a second, with its outputs partly
   written, unless it finishes first; until then its memory is still in use. It does not block.
   Threads: any. */
RW_API void rw_request_cancel(rw_request *request);

/* Cancels a request, waits for its end, and frees it. So it blocks only if the request is running;
   a frame that must not block cancels, and polls until it has ended. Destroying NULL does nothing.
   Threads: as for rw_request_wait, with no other call on this request under way. */
RW_API void rw_request_destroy(rw_request *request);

#ifdef __cplusplus
}
#endif

#endif
