#include "scene/common/input.h"

#include "scene/common/failure.h"

#include <carom/scene.h>
#include <carom/snapshot.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK = 1 << 16,
    LARGE_FILE = 1 << 22
};

#define MAX_SNAPSHOT_BYTES ((uint64_t)32 << 30)

static carom_status check_size(uint64_t size, uint64_t limit)
{
    return size <= limit ? CAROM_OK : FAIL(CAROM_LIMIT, "is larger than the limit of %d GiB", (int)(limit >> 30));
}

static carom_status read_failure(int cause)
{
    bool absent = cause == ENOENT || cause == ENOTDIR || cause == EISDIR;
    return FAIL(absent ? CAROM_NOT_FOUND : CAROM_IO_ERROR, "cannot read: %s", strerror(cause));
}

static carom_status read_chunk(FILE *file, buffer *content)
{
    CHECK(crs_reserve(content, CHUNK));
    content->length += fread(content->bytes + content->length, 1, CHUNK, file);
    return ferror(file) ? read_failure(errno) : CAROM_OK;
}

static carom_status read_stream(FILE *file, buffer *content)
{
    /* A pipe has no size to refuse it by, and is counted as it comes. */
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    rewind(file);
    CHECK(read_chunk(file, content));
    uint64_t limit = carom_is_snapshot(content->bytes, content->length) ? MAX_SNAPSHOT_BYTES : CAROM_MAX_SCENE_BYTES;
    CHECK(check_size(size > 0 ? (uint64_t)size : 0, limit));
    while (!feof(file)) {
        CHECK(read_chunk(file, content));
        CHECK(check_size(content->length, limit));
    }
    return CAROM_OK;
}

carom_status crs_read_file(const char *path, buffer *content)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return read_failure(errno);
    }
    carom_status status = read_stream(file, content);
    fclose(file);
    return status;
}

size_t crs_character_length(const char *text, size_t available)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > available) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    return code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

/* The bytes up to the first that starts no whole character. */
static size_t utf8_length(const char *text, size_t size)
{
    size_t at = 0;
    for (size_t length = 1; at < size && length > 0; at += length) {
        length = crs_character_length(text + at, size - at);
    }
    return at;
}

static carom_status push_character(buffer *text, uint32_t code)
{
    static const unsigned char marks[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (unsigned char)(0x80 | (code & 0x3f));
    }
    bytes[0] = (unsigned char)(marks[length] | code);
    return crs_push(text, bytes, length);
}

static uint32_t utf16_unit(const unsigned char *bytes, bool big_endian)
{
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static carom_status from_utf16(const unsigned char *bytes, size_t size, bool big_endian, buffer *text)
{
    size_t at = 0;
    for (; at + 2 <= size; at += 2) {
        uint32_t code = utf16_unit(bytes + at, big_endian);
        uint32_t next = at + 4 <= size ? utf16_unit(bytes + at + 2, big_endian) : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        } else if ((code & 0xf800) == 0xd800) {
            break;
        }
        CHECK(push_character(text, code));
    }
    return at == size ? CAROM_OK : FAIL(CAROM_BAD_DATA, "starts as UTF-16 text, but is damaged at byte %zu", at);
}

static carom_status from_windows_1252(const unsigned char *bytes, size_t size, buffer *text)
{
    /* Where it differs from Latin-1: the bytes from 0x80 to 0x9f. */
    static const uint16_t codes[] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                     0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                     0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                     0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    for (size_t at = 0; at < size; at++) {
        CHECK(push_character(text, bytes[at] >= 0x80 && bytes[at] < 0xa0 ? codes[bytes[at] - 0x80] : bytes[at]));
    }
    return CAROM_OK;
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

static carom_status refuse_zero_bytes(const char *text, size_t length)
{
    const char *zero = memchr(text, 0, length);
    size_t line = 1;
    for (const char *at = text; zero && at < zero; at++) {
        line += *at == '\n';
    }
    return zero ? FAIL(CAROM_BAD_DATA, "line %zu has a zero byte: the file is damaged, or is not text", line)
                : CAROM_OK;
}

carom_status crs_decode_text(const void *data, size_t size, source_text *text)
{
    const unsigned char *bytes = data;
    *text = (source_text){.bytes = size > 0 ? data : "", .length = size};
    CHECK(check_size(size, CAROM_MAX_SCENE_BYTES));
    CHECK(refuse_other_formats(data, size));

    /* With no byte-order mark, UTF-16 shows by the zero half of its first character. */
    bool big_endian = starts_with(data, size, "\xfe\xff") || (size >= 2 && !bytes[0] && bytes[1]);
    if (big_endian || starts_with(data, size, "\xff\xfe") || (size >= 2 && bytes[0] && !bytes[1])) {
        CHECK(from_utf16(bytes, size, big_endian, &text->storage));
    } else if (utf8_length(data, size) < size) {
        CHECK(refuse_zero_bytes(data, size));
        size_t mark = starts_with(data, size, "\xef\xbb\xbf") ? 3 : 0;
        CHECK(from_windows_1252(bytes + mark, size - mark, &text->storage));
        text->guessed = true;
    }
    if (text->storage.bytes) {
        text->bytes = text->storage.bytes;
        text->length = text->storage.length;
    }
    while (starts_with(text->bytes, text->length, "\xef\xbb\xbf")) {
        text->bytes += 3;
        text->length -= 3;
    }
    return refuse_zero_bytes(text->bytes, text->length);
}

carom_status crs_fetch_text(const source_text *text, size_t at, size_t length, buffer *window)
{
    window->length = 0;
    CHECK(crs_reserve(window, length));
    if (fseek(text->file, text->start + (long)at, SEEK_SET) != 0) {
        return FAIL(CAROM_IO_ERROR, "cannot read: %s", strerror(errno));
    }
    window->length = fread(window->bytes, 1, length, text->file);
    const char *cause = ferror(text->file) ? strerror(errno) : "the file has changed since it was opened";
    return window->length == length ? CAROM_OK : FAIL(CAROM_IO_ERROR, "cannot read: %s", cause);
}

/* True if the file needs no decoding, in which case the text is ready for use. */
static bool adopt_plain_file(source_text *text)
{
    buffer *chunk = &text->storage;
    for (size_t at = 0, plain = 0; at < text->length; at += plain) {
        size_t rest = text->length - at;
        if (crs_fetch_text(text, at, rest < CHUNK ? rest : CHUNK, chunk) != CAROM_OK) {
            return false;
        }
        plain = utf8_length(chunk->bytes, chunk->length);
        if (plain == 0 || memchr(chunk->bytes, 0, plain)) {
            return false;
        }
    }
    if (crs_fetch_text(text, 0, CHUNK, chunk) != CAROM_OK) {
        return false;
    }
    text->start = starts_with(chunk->bytes, chunk->length, "\xef\xbb\xbf") ? 3 : 0;
    text->bytes = chunk->bytes + text->start;
    text->length -= (size_t)text->start;
    return refuse_other_formats(chunk->bytes, chunk->length) == CAROM_OK;
}

carom_status crs_open_text(const char *path, source_text *text)
{
    *text = (source_text){0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return read_failure(errno);
    }
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    if (size >= LARGE_FILE && size <= CAROM_MAX_SCENE_BYTES) {
        *text = (source_text){.file = file, .length = (size_t)size};
        if (adopt_plain_file(text)) {
            return CAROM_OK;
        }
        free(text->storage.bytes);
        *text = (source_text){0};
    }
    buffer content = {0};
    carom_status status = read_stream(file, &content);
    fclose(file);
    if (status == CAROM_OK) {
        status = crs_decode_text(content.bytes, content.length, text);
    }
    if (text->storage.bytes) {
        free(content.bytes);
    } else {
        text->storage = content;
    }
    return status;
}

void crs_close_text(source_text *text)
{
    free(text->storage.bytes);
    if (text->file) {
        fclose(text->file);
    }
}
