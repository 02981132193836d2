/* A growing array. All zero is an empty one, and free() on `items` ends it. */
#ifndef CAROM_GAMES_BASE_VECTOR_H
#define CAROM_GAMES_BASE_VECTOR_H

#include <stdbool.h>
#include <stddef.h>

#define VECTOR(type)        \
    struct {                \
        type *items;        \
        size_t count, room; \
    }

/* For the macros below: reallocates for at least `wanted` items. `items` is the address of the vector's pointer. */
bool vector_enlarge(void *items, size_t *room, size_t wanted, size_t item_size);

/* Both are false when memory runs out, which leaves the vector as it was. */
#define MAKE_ROOM(vector, more)                  \
    ((vector).count + (more) <= (vector).room || \
     vector_enlarge(&(vector).items, &(vector).room, (vector).count + (more), sizeof *(vector).items))
#define APPEND(vector, ...) (MAKE_ROOM(vector, 1) && ((vector).items[(vector).count++] = (__VA_ARGS__), true))

#define LAST(vector) ((vector).items[(vector).count - 1])
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
