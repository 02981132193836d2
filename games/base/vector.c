#include "games/base/vector.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool vector_enlarge(void *items, size_t *room, size_t wanted, size_t item_size)
{
    if (wanted > SIZE_MAX / 4 / item_size) {
        return false;
    }
    size_t larger = wanted > 2 * *room ? wanted + 8 : 2 * *room;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, larger * item_size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *room = larger;
    return true;
}
