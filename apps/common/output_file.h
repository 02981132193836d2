/* Output files that replace their target in one step, so that a failure leaves earlier files as they were.
 * Until then a file has no name, so that nothing is left behind however the process ends. */
#ifndef CAROM_COMMON_OUTPUT_FILE_H
#define CAROM_COMMON_OUTPUT_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* All zero is one that is not open, which commit and discard pass over. */
typedef struct output_file {
    FILE *stream;     /* write here */
    const char *path; /* as it was given; borrowed */
    char *target;     /* with links followed; NULL for a device or a pipe, which is written directly */
    char *temporary;  /* a path by which a child process can open the file behind `stream`; NULL likewise */
    char *staged;     /* its first name, beside `target`, during a commit */
    char *backup;     /* a second name for the earlier file, during a commit */
} output_file;

/* The path "-" is standard output. A failure leaves its message, which names the path, for carom_error_message(). */
bool output_open(output_file *file, const char *path);

/* As output_open(), for a regular file whose bytes must outlast the process. Until a commit they are in the file
 * `draft`, which the caller removes afterwards. With `is_new` that starts out empty, and otherwise it must exist. */
bool output_open_draft(output_file *file, const char *path, const char *draft, bool is_new);

/* Waits until the bytes of the files are on the disk, without putting them in place yet. A failure discards them. */
bool output_finish(output_file *files, size_t count);

/* Finishes the files and puts them in place: all of them, or none if any could not be written. */
bool output_commit(output_file *files, size_t count);

/* Closes the files and leaves their targets as they were. Harmless after a commit. */
void output_discard(output_file *files, size_t count);

/* True if writing to both paths would write to one file or pipe. */
bool output_same_file(const char *path, const char *other);

/* True if writing to `path` would change the file that is read from `input`. A terminal or a socket can serve both. */
bool output_overwrites(const char *path, const char *input);

bool output_is_stdout(const char *path);

/* True if the path is that of a regular file or of none, and not of standard output. */
bool output_is_regular(const char *path);

/* True if the path ends in `extension` (".png"), in any letter case. "" matches a name that has none. */
bool has_extension(const char *path, const char *extension);

#endif
