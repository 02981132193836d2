#define _POSIX_C_SOURCE 200809L

#include "scene/common/input.h"

#include "scene/common/failure.h"

#include <carom/scene.h>
#include <carom/snapshot.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#if defined(__unix__) || defined(__APPLE__)
#define HAS_DESCRIPTORS
#include <poll.h>
#include <unistd.h>
#endif

enum {
    CHUNK = 1 << 16,
    LARGE_FILE = 1 << 22
};

#define MAX_SNAPSHOT_BYTES ((uint64_t)32 << 30)

static carom_status read_failure(int cause)
{
    bool absent = cause == ENOENT || cause == ENOTDIR || cause == EISDIR;
    return FAIL(absent ? CAROM_NOT_FOUND : CAROM_IO_ERROR, "cannot read: %s", strerror(cause));
}

#ifndef HAS_DESCRIPTORS
#define open_input(path) fopen(path, "rb")
#define wait_for_input(file) false
#else
/* Opening a descriptor again by its name fails for a socket, and goes back to the start of a file. */
static FILE *open_input(const char *path)
{
    static const char prefix[] = "/dev/fd/";
    path = strcmp(path, "/dev/stdin") == 0 ? "/dev/fd/0" : path;
    const char *digits = strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : "";
    if (!*digits || strlen(digits) > 9 || digits[strspn(digits, "0123456789")]) {
        return fopen(path, "rb");
    }
    int descriptor = dup((int)strtol(digits, NULL, 10));
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "rb") : NULL;
    if (!file && descriptor >= 0) {
        close(descriptor);
    }
    return file;
}

/* After a failed read: true if the descriptor is one that does not block, and now has more to read. */
static bool wait_for_input(FILE *file)
{
    if (errno != EAGAIN) {
        return false;
    }
    clearerr(file);
    return poll(&(struct pollfd){.fd = fileno(file), .events = POLLIN}, 1, -1) >= 0;
}
#endif

static carom_status read_chunk(FILE *file, buffer *content)
{
    CHECK(crs_reserve(content, CHUNK));
    const size_t end = content->length + CHUNK;
    while (content->length < end && !feof(file)) {
        content->length += fread(content->bytes + content->length, 1, end - content->length, file);
        if (ferror(file) && !wait_for_input(file)) {
            return read_failure(errno);
        }
    }
    return CAROM_OK;
}

/* The bytes that are still to be read; 0 for a pipe or a socket. */
static long bytes_left(FILE *file)
{
    long start = ftell(file);
    long end = start >= 0 && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : start;
    return start >= 0 && fseek(file, start, SEEK_SET) == 0 && end > start ? end - start : 0;
}

static carom_status read_stream(FILE *file, buffer *content)
{
    /* A pipe has no size to refuse it by, and is counted as it comes. */
    long size = bytes_left(file);
    CHECK(read_chunk(file, content));
    uint64_t limit = carom_is_snapshot(content->bytes, content->length) ? MAX_SNAPSHOT_BYTES : CAROM_MAX_SCENE_BYTES;
    CHECK(crs_check_size((uint64_t)size, limit));
    while (!feof(file)) {
        CHECK(read_chunk(file, content));
        CHECK(crs_check_size(content->length, limit));
    }
    return CAROM_OK;
}

carom_status crs_read_file(const char *path, buffer *content)
{
    FILE *file = open_input(path);
    if (!file) {
        return read_failure(errno);
    }
    carom_status status = read_stream(file, content);
    fclose(file);
    return status;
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

/* True if the whole file is UTF-8, in which case the text is ready for use. It is checked in chunks of whole lines. */
static bool leave_on_disk(source_text *text)
{
    buffer *chunk = &text->storage;
    for (size_t at = 0; at < text->length; at += chunk->length) {
        size_t rest = text->length - at;
        if (crs_fetch_text(text, at, rest < CHUNK ? rest : CHUNK, chunk) != CAROM_OK) {
            return false;
        }
        while (rest > CHUNK && chunk->length > 0 && !strchr("\r\n", chunk->bytes[chunk->length - 1])) {
            chunk->length--;
        }
        if (chunk->length == 0 || !crs_is_plain_text(chunk->bytes, chunk->length)) {
            return false;
        }
    }
    if (crs_fetch_text(text, 0, CHUNK, chunk) != CAROM_OK) {
        return false;
    }
    size_t mark = strncmp(chunk->bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    text->start += (long)mark;
    text->bytes = chunk->bytes + mark;
    text->length -= mark;
    return true;
}

carom_status crs_open_text(const char *path, const char *encoding, source_text *text)
{
    *text = (source_text){0};
    FILE *file = open_input(path);
    if (!file) {
        return read_failure(errno);
    }
    long size = bytes_left(file);
    if (!encoding && size >= LARGE_FILE && size <= CAROM_MAX_SCENE_BYTES) {
        const long start = ftell(file);
        *text = (source_text){.file = file, .start = start, .length = (size_t)size};
        if (leave_on_disk(text)) {
            return CAROM_OK;
        }
        free(text->storage.bytes);
        *text = (source_text){0};
        fseek(file, start, SEEK_SET);
    }
    buffer content = {0};
    carom_status status = read_stream(file, &content);
    fclose(file);
    if (status == CAROM_OK) {
        status = crs_decode_text(content.bytes, content.length, encoding, text);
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
