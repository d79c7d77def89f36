/* Makes a shader wrong by as little as can be. */
#ifndef TESTS_VULKAN_SPOIL_H
#define TESTS_VULKAN_SPOIL_H

#include <stddef.h>
#include <stdint.h>

/* Copies SPIR-V so that it adds 1 to each word that it stores in a buffer, and returns the new
   count of words. That is less than three times the old. */
size_t spoil_stores(const uint32_t *words, size_t count, uint32_t *spoiled);

#endif
