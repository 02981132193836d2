/* For the C library's own calls. WebAssembly has an instruction for this, which that library was built without.
 * The parameters are named as in its declaration. */
#include <string.h>

void *memcpy(void *restrict dst, const void *restrict src, size_t n)
{
    return __builtin_memmove(dst, src, n);
}
