/* A growing array. All zero is an empty one, and free() on `items` ends it. */
#ifndef CAROM_DRAW_VECTOR_H
#define CAROM_DRAW_VECTOR_H

#include <stdbool.h>
#include <stddef.h>

#define VECTOR(type)        \
    struct {                \
        type *items;        \
        size_t count, room; \
    }

/* `items` is the address of an array's pointer. */
bool vector_enlarge(void *items, size_t *room, size_t wanted, size_t item_size);

/* Both are false when memory runs out, which leaves the vector as it was. */
#define MAKE_ROOM(vector, more)                  \
    ((vector).count + (more) <= (vector).room || \
     vector_enlarge(&(vector).items, &(vector).room, (vector).count + (more), sizeof *(vector).items))
#define APPEND(vector, ...) (MAKE_ROOM(vector, 1) && ((vector).items[(vector).count++] = (__VA_ARGS__), true))

#define LAST(vector) ((vector).items[(vector).count - 1])
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
