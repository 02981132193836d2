/* For the C library's own calls. WebAssembly has an instruction for this, which that library was built without. */
#include <string.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    return __builtin_memmove(to, from, size);
}
