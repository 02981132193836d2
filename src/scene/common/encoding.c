#include "scene/common/encoding.h"

#include "scene/common/failure.h"

#include <jansson.h>

#include <errno.h>
#include <iconv.h>

/* jansson is asked, since glibc's iconv lets codes past U+10FFFF through, and no JSON may hold them. */
bool crs_is_utf8(const char *bytes, size_t length)
{
    json_t *text = json_stringn(bytes, length);
    bool is_valid = text != NULL;
    json_decref(text);
    return is_valid;
}

static carom_status convert(iconv_t converter, char *bytes, size_t length, buffer *text)
{
    /* The last call has no input, and gives up a letter that was held back in case an accent followed. */
    for (bool flushed = false; !flushed;) {
        const bool is_last = length == 0;
        CHECK(crs_reserve(text, length + 16));
        char *end = text->bytes + text->length;
        size_t room = text->capacity - text->length - 1;
        bool failed = iconv(converter, is_last ? NULL : &bytes, &length, &end, &room) == (size_t)-1;
        text->length = (size_t)(end - text->bytes);
        if (failed && errno != E2BIG) {
            return CAROM_BAD_DATA;
        }
        flushed = is_last && !failed;
    }
    return CAROM_OK;
}

carom_status crs_convert_to_utf8(const char *encoding, const char *bytes, size_t length, buffer *text)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return errno == EINVAL ? CAROM_NOT_FOUND : OUT_OF_MEMORY();
    }
    /* iconv() leaves its input alone, but does not declare it const. */
    carom_status status = convert(converter, (char *)bytes, length, text);
    iconv_close(converter);
    return status;
}
