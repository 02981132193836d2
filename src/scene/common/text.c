#include "scene/common/text.h"

#include "scene/common/encoding.h"
#include "scene/common/failure.h"

#include <carom/scene.h>

#include <string.h>

carom_status crs_check_size(uint64_t size, uint64_t limit)
{
    return size <= limit ? CAROM_OK : FAIL(CAROM_LIMIT, "is larger than the limit of %d GiB", (int)(limit >> 30));
}

static bool starts_with(const void *data, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(data, start, strlen(start)) == 0;
}

static carom_status refuse_other_formats(const void *data, size_t size)
{
    static const struct {
        const char *start, *message;
    } formats[] = {
        {"PK\x03\x04", "is a workbook or a zip archive, not text; save a table as CSV"},
        {"\xd0\xcf\x11\xe0", "is an Office file, not text; save a table as CSV"},
        {"\x1f\x8b", "is compressed with gzip; unpack it first"},
        {"{\\rtf", "is rich text; save it as plain text"},
    };
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (starts_with(data, size, formats[i].start)) {
            return FAIL(CAROM_BAD_DATA, "%s", formats[i].message);
        }
    }
    return CAROM_OK;
}

/* The bytes before the first line that has a zero byte or is not UTF-8. */
static size_t plain_length(const char *bytes, size_t length)
{
    for (size_t start = 0, end = 0; start < length; start = end + 1) {
        bool is_ascii = true;
        for (end = start; end < length && bytes[end] && bytes[end] != '\n' && bytes[end] != '\r'; end++) {
            is_ascii = is_ascii && (unsigned char)bytes[end] < 0x80;
        }
        if ((end < length && !bytes[end]) || (!is_ascii && !crs_is_utf8(bytes + start, end - start))) {
            return start;
        }
    }
    return length;
}

bool crs_is_plain_text(const char *bytes, size_t length)
{
    return plain_length(bytes, length) == length;
}

/* The number of the line that goes on after these bytes. */
static size_t line_after(const char *bytes, size_t length)
{
    size_t line = 1;
    for (size_t i = 0; i < length; i++) {
        line += bytes[i] == '\r' || (bytes[i] == '\n' && (i == 0 || bytes[i - 1] != '\r'));
    }
    return line;
}

static carom_status convert(const char *encoding, source_text *text)
{
    /* To iconv, no name means the encoding of the locale. */
    carom_status status =
        *encoding ? crs_convert_to_utf8(encoding, text->bytes, text->length, &text->storage) : CAROM_NOT_FOUND;
    text->bytes = text->storage.bytes ? text->storage.bytes : "";
    text->length = text->storage.length;
    if (status == CAROM_NOT_FOUND) {
        return FAIL(CAROM_INVALID, "there is no encoding \"%s\"; some are windows-1252, latin1, shift_jis and utf-16",
                    crs_excerpt(encoding).text);
    }
    if (status == CAROM_BAD_DATA) {
        return FAIL(status, "line %zu is not %s text: the file is damaged, or has another encoding",
                    line_after(text->bytes, text->length), encoding);
    }
    return status;
}

static carom_status check_plain_text(const source_text *text)
{
    size_t plain = plain_length(text->bytes, text->length);
    if (plain == text->length) {
        return CAROM_OK;
    }
    bool has_zeros = memchr(text->bytes, 0, text->length) != NULL;
    return FAIL(CAROM_BAD_DATA,
                "line %zu is not UTF-8 text%s. Save it as UTF-8, or name its encoding, as in --encoding %s (in a "
                "program, the option \"encoding\")",
                line_after(text->bytes, plain), has_zeros ? ": the file has a zero byte, and may be damaged" : "",
                has_zeros ? "utf-16" : "windows-1252");
}

carom_status crs_decode_text(const void *data, size_t size, const char *encoding, source_text *text)
{
    *text = (source_text){.bytes = size > 0 ? data : "", .length = size};
    CHECK(crs_check_size(size, CAROM_MAX_SCENE_BYTES));
    CHECK(refuse_other_formats(data, size));
    /* A file that starts with UTF-8's mark has named its own encoding. */
    if (encoding && !starts_with(data, size, BYTE_ORDER_MARK)) {
        CHECK(convert(encoding, text));
    }
    while (starts_with(text->bytes, text->length, BYTE_ORDER_MARK)) {
        text->bytes += strlen(BYTE_ORDER_MARK);
        text->length -= strlen(BYTE_ORDER_MARK);
    }
    return check_plain_text(text);
}
