/* Turns a flight's plan into commands, and submits them. */
#ifndef GPU_RECORD_H
#define GPU_RECORD_H

#include "gpu/workshop.h"

/* The results buffer holds the flight's stamp, and from this word on each result's rows, each
   padded to 16 bytes. */
enum { FIRST_RESULT_WORD = 64 };

/* The flight's timestamps, in pairs. */
enum { CLOCK_KERNELS = 0, CLOCK_TRANSFER = 2, CLOCK_COUNT = 4 };

size_t result_row_bytes(const Result *result);
size_t result_row_words(const Result *result);

/* Of the results buffer, of what the host reads of it, and of the tables with their header. */
VkDeviceSize results_size(const Plan *plan);
VkDeviceSize download_size(const Plan *plan);
VkDeviceSize tables_size(const Plan *plan);

VkResult submit_compute(Workshop *workshop, Flight *flight, Lookout lookout);
VkResult submit_transfer(const Device *device, Flight *flight);

#endif
