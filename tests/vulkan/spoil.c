#include "spoil.h"

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_LENGTH = 5, ID_BOUND = 3 };

static uint32_t *append(uint32_t *end, uint32_t opcode, const uint32_t *operands, uint32_t count) {
    *end = (count + 1) << 16 | opcode;
    memcpy(end + 1, operands, count * sizeof *end);
    return end + 1 + count;
}

size_t spoil_stores(const uint32_t *words, size_t count, uint32_t *spoiled) {
    bool *in_buffer = calloc(words[ID_BOUND], sizeof *in_buffer); /* pointers, and their types */
    if (!in_buffer) abort();
    memcpy(spoiled, words, HEADER_LENGTH * sizeof *words);
    uint32_t *end = spoiled + HEADER_LENGTH, word_type = 0, one = spoiled[ID_BOUND]++;
    for (const uint32_t *at = words + HEADER_LENGTH; at < words + count; at += *at >> 16) {
        uint32_t opcode = *at & 0xffff;
        if (opcode == SpvOpTypePointer) in_buffer[at[1]] = at[2] == SpvStorageClassStorageBuffer;
        if (opcode == SpvOpAccessChain) in_buffer[at[2]] = in_buffer[at[1]];
        if (opcode == SpvOpStore && in_buffer[at[1]]) {
            uint32_t sum = spoiled[ID_BOUND]++;
            end = append(end, SpvOpIAdd, (uint32_t[]){word_type, sum, at[2], one}, 4);
            end = append(end, SpvOpStore, (uint32_t[]){at[1], sum}, 2);
            continue;
        }
        end = append(end, opcode, at + 1, (*at >> 16) - 1);
        if (opcode == SpvOpTypeInt && at[2] == 32 && at[3] == 0) {
            word_type = at[1];
            end = append(end, SpvOpConstant, (uint32_t[]){word_type, one, 1}, 3);
        }
    }
    free(in_buffer);
    return (size_t)(end - spoiled);
}
