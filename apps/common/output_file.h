/* Output files that replace their target in one step, so that a failure leaves earlier files as they were. */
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
    char *temporary;  /* the path behind `stream`, beside `target`; NULL likewise */
    char *backup;     /* a second name for the earlier file, during a commit */
} output_file;

/* The path "-" is standard output. A failure leaves its message, which names the path, for carom_error_message(). */
bool output_open(output_file *file, const char *path);

/* Closes the files once their bytes are on the disk, without putting them in place yet. A failure discards them. */
bool output_finish(output_file *files, size_t count);

/* Finishes the files and puts them in place: all of them, or none if any could not be written. */
bool output_commit(output_file *files, size_t count);

/* Closes the files and leaves their targets as they were. Harmless after a commit. */
void output_discard(output_file *files, size_t count);

/* Removes every temporary file, for a signal handler that is about to end the process. */
void output_abandon_all(void);

/* True if writing to both paths would write to one file or pipe. */
bool output_same_file(const char *path, const char *other);

bool output_is_stdout(const char *path);

/* True if the path ends in `extension` (".png"), in any letter case. "" matches a name that has none. */
bool has_extension(const char *path, const char *extension);

#endif
