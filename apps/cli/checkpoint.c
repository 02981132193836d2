#include "cli/checkpoint.h"

#include "cli/report.h"

#include <carom/snapshot.h>

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIGNATURE "carom checkpoint\n"
#define FIRST_HASH 0xcbf29ce484222325U

enum {
    DRAFT_COUNT = 2,
    TAIL = 1024 /* the last bytes of a draft, by which it is known again */
};

static const size_t DRAFTED[DRAFT_COUNT] = {OUTPUT_TRACE, OUTPUT_EVENTS};

typedef struct draft_mark {
    uint64_t size, tail_hash;
} draft_mark;

/* As it lies in memory, since only the same release reads it. The snapshot follows, with a checksum of its own. */
typedef struct record {
    char signature[24];
    uint64_t hash; /* of the rest */
    uint64_t identity;
    draft_mark drafts[DRAFT_COUNT];
    run_state state;
} record;

typedef struct draft_path {
    char text[PATH_MAX + sizeof DRAFT_ENDING];
} draft_path;

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    }
    return hash;
}

static uint64_t hash_record(const record *kept)
{
    const size_t first = offsetof(record, identity);
    return hash_bytes(FIRST_HASH, (const char *)kept + first, sizeof *kept - first);
}

static draft_path draft_of(const char *path)
{
    draft_path draft;
    snprintf(draft.text, sizeof draft.text, "%.*s" DRAFT_ENDING, PATH_MAX - 1, path);
    return draft;
}

static bool fail(const char *path, const char *problem)
{
    report_error("%s: %s", path, problem);
    return false;
}

/* The caller frees it. NULL on failure, which is printed. */
static void *take_snapshot(const checkpoint *self, size_t *size)
{
    *size = carom_snapshot_size(self->world);
    void *bytes = malloc(*size);
    if (bytes && carom_write_snapshot(self->world, bytes, *size, size) == CAROM_OK) {
        return bytes;
    }
    fail(self->request->checkpoint, bytes ? carom_error_message() : "out of memory");
    free(bytes);
    return NULL;
}

static bool find_identity(checkpoint *self, double duration)
{
    const run_request *request = self->request;
    const double options[] = {duration,
                              request->fps,
                              request->until_rest,
                              request->stress,
                              request->pack,
                              request->event_mask,
                              request->outputs[OUTPUT_PLOT] != NULL};
    size_t size = 0;
    void *snapshot = take_snapshot(self, &size);
    if (!snapshot) {
        return false;
    }
    uint64_t hash = hash_bytes(FIRST_HASH, CAROM_VERSION, sizeof CAROM_VERSION);
    hash = hash_bytes(hash_bytes(hash, options, sizeof options), snapshot, size);
    free(snapshot);
    for (size_t i = 0; i < DRAFT_COUNT; i++) {
        const char *path = request->outputs[DRAFTED[i]] ? request->outputs[DRAFTED[i]] : "";
        hash = hash_bytes(hash, path, strlen(path) + 1);
    }
    self->identity = hash;
    return true;
}

/* False if the draft is not that long. */
static bool mark_draft(const output_file *file, uint64_t size, draft_mark *mark)
{
    char tail[TAIL];
    size_t length = size < TAIL ? (size_t)size : TAIL;
    if (pread(fileno(file->stream), tail, length, (off_t)(size - length)) != (ssize_t)length) {
        return false;
    }
    *mark = (draft_mark){size, hash_bytes(FIRST_HASH, tail, length)};
    return true;
}

static bool write_checkpoint(const checkpoint *self, const record *kept)
{
    size_t size = 0;
    void *snapshot = take_snapshot(self, &size);
    if (!snapshot) {
        return false;
    }
    output_file file;
    bool fine = output_open(&file, self->request->checkpoint);
    if (fine) { /* the commit tells of a write that failed */
        fwrite(kept, sizeof *kept, 1, file.stream);
        fwrite(snapshot, size, 1, file.stream);
        fine = output_commit(&file, 1);
    }
    free(snapshot);
    if (!fine) {
        report_last_error();
    }
    return fine;
}

bool checkpoint_save(void *context)
{
    const checkpoint *self = context;
    record kept = {SIGNATURE, .identity = self->identity, .state = *self->state};
    for (size_t i = 0; i < DRAFT_COUNT; i++) {
        output_file *file = &self->files[DRAFTED[i]];
        struct stat status;
        if (!output_finish(file, 1)) { /* a draft is on the disk before a checkpoint counts on it */
            report_last_error();
            return false;
        }
        if (file->stream && (fstat(fileno(file->stream), &status) != 0 ||
                             !mark_draft(file, (uint64_t)status.st_size, &kept.drafts[i]))) {
            return fail(file->temporary, "cannot read it back");
        }
    }
    kept.hash = hash_record(&kept);
    return write_checkpoint(self, &kept);
}

static bool read_checkpoint(const checkpoint *self, FILE *file, record *kept)
{
    const char *path = self->request->checkpoint;
    struct stat status;
    size_t length = fread(kept, 1, sizeof *kept, file);
    if (length < sizeof SIGNATURE || memcmp(kept->signature, SIGNATURE, sizeof SIGNATURE) != 0) {
        return fail(path, "it is not a checkpoint, and is left as it is");
    }
    if (length < sizeof *kept || kept->hash != hash_record(kept) || fstat(fileno(file), &status) != 0) {
        return fail(path, "the checkpoint is damaged or of another release; remove it to start again");
    }
    if (kept->identity != self->identity) {
        return fail(path,
                    "the checkpoint is of another scene, other options or another release; remove it to start again");
    }
    size_t size = (size_t)status.st_size - sizeof *kept;
    void *snapshot = malloc(size + 1);
    if (!snapshot) {
        return fail(path, "out of memory");
    }
    carom_status restored = carom_restore_snapshot(self->world, snapshot, fread(snapshot, 1, size, file));
    free(snapshot);
    return restored == CAROM_OK || fail(path, carom_error_message());
}

static bool rewind_draft(const checkpoint *self, size_t output, draft_mark wanted)
{
    const output_file *file = &self->files[output];
    draft_mark found;
    if (!mark_draft(file, wanted.size, &found) || found.tail_hash != wanted.tail_hash) {
        return fail(file->temporary, "it has changed since the checkpoint; remove the checkpoint to start again");
    }
    if (output == OUTPUT_TRACE &&
        carom_rewind_trace(self->request->trace_format, wanted.size, file->stream) != CAROM_OK) {
        return fail(file->temporary, carom_error_message());
    }
    return (ftruncate(fileno(file->stream), (off_t)wanted.size) == 0 && fseek(file->stream, 0, SEEK_END) == 0) ||
           fail(file->temporary, strerror(errno));
}

/* `kept` is NULL for a new run. */
static bool open_drafts(const checkpoint *self, const record *kept)
{
    for (size_t i = 0; i < DRAFT_COUNT; i++) {
        const char *path = self->request->outputs[DRAFTED[i]];
        if (!path) {
            continue;
        }
        const draft_path draft = draft_of(path);
        if (kept && access(draft.text, F_OK) != 0) {
            return fail(draft.text, "it is gone, and the checkpoint needs it; remove the checkpoint to start again");
        }
        if (!output_open_draft(&self->files[DRAFTED[i]], path, draft.text, !kept)) {
            report_last_error();
            return false;
        }
        if (kept && !rewind_draft(self, DRAFTED[i], kept->drafts[i])) {
            return false;
        }
    }
    return true;
}

bool checkpoint_open(checkpoint *self, double duration)
{
    const char *path = self->request->checkpoint;
    output_file trial;
    if (!output_open(&trial, path)) {
        report_last_error();
        return false;
    }
    output_discard(&trial, 1);
    if (!find_identity(self, duration)) {
        return false;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno == ENOENT ? open_drafts(self, NULL) : fail(path, strerror(errno));
    }
    record kept;
    bool is_read = read_checkpoint(self, file, &kept);
    fclose(file);
    if (!is_read || !open_drafts(self, &kept)) {
        return false;
    }
    *self->state = kept.state;
    report_warning("%s: going on from the checkpoint at %.10g s", path, carom_time(self->world));
    return true;
}

/* The checkpoint goes first, so that none is ever without its drafts. */
void checkpoint_remove(const checkpoint *self)
{
    char *target = realpath(self->request->checkpoint, NULL);
    if (target) {
        unlink(target);
    }
    free(target);
    for (size_t i = 0; i < DRAFT_COUNT; i++) {
        if (self->request->outputs[DRAFTED[i]]) {
            unlink(draft_of(self->request->outputs[DRAFTED[i]]).text);
        }
    }
}
