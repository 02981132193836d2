/* encoding.h through the host's TextDecoder, which ../src/encoding_host.ts serves. */
#include "scene/common/encoding.h"

#include "host.h"
#include "scene/common/failure.h"

#include <stdlib.h>

FROM_HOST(encoding, isUtf8) bool host_is_utf8(const char *bytes, size_t length);

/* Returns as crs_convert_to_utf8() does. Any text is the caller's to free. */
FROM_HOST(encoding, convert)
carom_status host_convert(const char *encoding, const char *bytes, size_t length, char **text, size_t *text_length);

bool crs_is_utf8(const char *bytes, size_t length)
{
    return host_is_utf8(bytes, length);
}

carom_status crs_convert_to_utf8(const char *encoding, const char *bytes, size_t length, buffer *text)
{
    char *converted = NULL;
    size_t converted_length = 0;
    carom_status status = host_convert(encoding, bytes, length, &converted, &converted_length);
    bool is_kept = status != CAROM_NO_MEMORY && crs_push(text, converted, converted_length) == CAROM_OK;
    free(converted);
    return is_kept ? status : OUT_OF_MEMORY();
}
