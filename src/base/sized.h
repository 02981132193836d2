/* Public structs start with their size, since the caller may have been built against another release. Every field that
 * a release adds means "as before" when it is zero, so zeros stand in for whatever one side lacks. */
#ifndef CAROM_BASE_SIZED_H
#define CAROM_BASE_SIZED_H

#include <carom/types.h>

/* Copies a caller's struct into ours of `size` bytes. It may be shorter, or longer if the rest is zero. */
carom_status crm_take_struct(const char *type, const void *theirs, void *ours, size_t size);

/* The same for one that has been taken before. */
void crm_retake_struct(const void *theirs, void *ours, size_t size);

/* Copies ours into a caller's struct of `their_size` bytes, and sets its size. */
void crm_give_struct(const void *ours, size_t size, void *theirs, size_t their_size);

/* An element of a caller's array of structs. */
static inline const void *sized_element(const void *array, size_t index)
{
    return (const char *)array + index * *(const size_t *)array;
}

#endif
