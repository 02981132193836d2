#include "common/output_file.h"

#include <carom/types.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
    MAX_PENDING = 16,
    MAX_ATTEMPTS = 1000
};

/* The temporary files that exist now, where a signal handler can find them. */
static const char *volatile pending[MAX_PENDING];

static void replace_pending(const char *before, const char *after)
{
    for (size_t i = 0; i < MAX_PENDING; i++) {
        if (pending[i] == before) {
            pending[i] = after;
            return;
        }
    }
}

void output_abandon_all(void)
{
    for (size_t i = 0; i < MAX_PENDING; i++) {
        if (pending[i]) {
            unlink(pending[i]);
        }
    }
}

static bool fail(const output_file *file, int cause)
{
    char message[PATH_MAX];
    snprintf(message, sizeof message, "%s: cannot write: %s", file->path, strerror(cause));
    carom_set_error_message(message);
    return false;
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The path of `name` in the folder that holds `path`. */
static char *beside(const char *path, const char *name)
{
    int folder_length = name[0] == '/' ? 0 : (int)(last_part(path) - path);
    size_t size = (size_t)folder_length + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined) {
        snprintf(joined, size, "%.*s%s", folder_length, path, name);
    }
    return joined;
}

/* Unlike realpath(), this also follows a link to a file that is yet to be made. */
static char *follow_links(const char *path)
{
    char *current = strdup(path);
    for (int links = 0; current && links < MAX_LINKS; links++) {
        char destination[PATH_MAX];
        ssize_t length = readlink(current, destination, sizeof destination - 1);
        if (length < 0) {
            break;
        }
        destination[length] = '\0';
        char *next = beside(current, destination);
        free(current);
        current = next;
    }
    return current;
}

static char *fresh_name_beside(const char *path)
{
    static unsigned serial;
    char name[64];
    snprintf(name, sizeof name, ".carom-%ld-%u.tmp", (long)getpid(), serial++);
    return beside(path, name);
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static int stat_output(const char *path, struct stat *status)
{
    return strcmp(path, "-") == 0 ? fstat(STDOUT_FILENO, status) : stat(path, status);
}

static bool names_descriptor(const char *path, int descriptor)
{
    struct stat named;
    struct stat opened;
    return stat_output(path, &named) == 0 && fstat(descriptor, &opened) == 0 && same_inode(&named, &opened);
}

bool output_is_stdout(const char *path)
{
    return names_descriptor(path, STDOUT_FILENO) && strcmp(path, "/dev/null") != 0;
}

static int create_temporary(output_file *file, mode_t mode)
{
    file->target = follow_links(file->path);
    for (int attempt = 0; file->target && attempt < MAX_ATTEMPTS; attempt++) {
        char *name = fresh_name_beside(file->target);
        int descriptor = name ? open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode) : -1;
        if (descriptor >= 0) {
            file->temporary = name;
            replace_pending(NULL, name);
            return descriptor;
        }
        int cause = errno;
        free(name);
        errno = cause;
        if (cause != EEXIST) {
            break;
        }
    }
    return -1;
}

static int create_replacement(output_file *file, const struct stat *earlier)
{
    /* A rename would get round the file's own protection. */
    if (access(file->path, W_OK) != 0) {
        return -1;
    }
    int descriptor = create_temporary(file, S_IRUSR | S_IWUSR);
    if (descriptor >= 0) {
        /* Only root may give a file away, and some file systems have no modes: neither is worth failing for. */
        bool same_group = fchown(descriptor, earlier->st_uid, earlier->st_gid) == 0 ||
                          fchown(descriptor, (uid_t)-1, earlier->st_gid) == 0;
        fchmod(descriptor, earlier->st_mode & (same_group ? 0777U : 0707U));
    }
    return descriptor;
}

static int open_descriptor(output_file *file)
{
    /* A file that the shell opened for us is written where the shell left off, so that >> appends. */
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
        if (names_descriptor(file->path, standard)) {
            return fcntl(standard, F_DUPFD_CLOEXEC, 0);
        }
    }
    struct stat earlier;
    if (stat(file->path, &earlier) != 0) {
        return errno == ENOENT && *last_part(file->path) ? create_temporary(file, 0666) : -1;
    }
    return S_ISREG(earlier.st_mode) ? create_replacement(file, &earlier) : open(file->path, O_WRONLY | O_CLOEXEC);
}

bool output_open(output_file *file, const char *path)
{
    *file = (output_file){.path = path};
    int descriptor = open_descriptor(file);
    file->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (file->stream) {
        return true;
    }
    fail(file, errno);
    if (descriptor >= 0) {
        close(descriptor);
    }
    output_discard(file, 1);
    return false;
}

static bool close_stream(output_file *file)
{
    /* Of a write that failed before, only errno is left to tell the cause. */
    int cause = 0;
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (file->temporary && fsync(fileno(file->stream)) != 0 && errno != EINVAL)) {
        cause = errno ? errno : EIO;
    }
    if (fclose(file->stream) != 0 && cause == 0) {
        cause = errno;
    }
    file->stream = NULL;
    return cause == 0 || fail(file, cause);
}

bool output_finish(output_file *files, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (files[i].stream && !close_stream(&files[i])) {
            output_discard(files, count);
            return false;
        }
    }
    return true;
}

/* Afterwards `backup` is NULL if there was no earlier file, and names nothing if the file system has no hard links. */
static bool put_in_place(output_file *file)
{
    if (access(file->target, F_OK) == 0) {
        file->backup = fresh_name_beside(file->target);
        if (!file->backup || (link(file->target, file->backup) != 0 && errno == EEXIST)) {
            free(file->backup);
            file->backup = NULL;
            return fail(file, errno);
        }
    }
    return rename(file->temporary, file->target) == 0 || fail(file, errno);
}

static void take_back(const output_file *file)
{
    if (file->backup) {
        rename(file->backup, file->target);
    } else if (file->target) {
        unlink(file->target);
    }
}

bool output_commit(output_file *files, size_t count)
{
    if (!output_finish(files, count)) {
        return false;
    }
    size_t placed = 0;
    while (placed < count && (!files[placed].temporary || put_in_place(&files[placed]))) {
        placed++;
    }
    for (size_t i = 0; placed < count && i < placed; i++) {
        take_back(&files[i]);
    }
    output_discard(files, count);
    return placed == count;
}

void output_discard(output_file *files, size_t count)
{
    for (output_file *file = files; file < files + count; file++) {
        if (file->stream) {
            fclose(file->stream);
        }
        if (file->temporary) {
            unlink(file->temporary);
            replace_pending(file->temporary, NULL);
        }
        if (file->backup) {
            unlink(file->backup);
        }
        free(file->target);
        free(file->temporary);
        free(file->backup);
        *file = (output_file){.path = file->path};
    }
}

static bool stat_folder(const char *path, struct stat *status)
{
    char *folder = beside(path, ".");
    bool found = folder && stat(folder, status) == 0;
    free(folder);
    return found;
}

bool output_same_file(const char *path, const char *other)
{
    struct stat first;
    struct stat second;
    if (stat_output(path, &first) == 0 && stat_output(other, &second) == 0) {
        return same_inode(&first, &second) && !S_ISCHR(first.st_mode);
    }
    char *a = follow_links(path);
    char *b = follow_links(other);
    bool same = a && b && strcmp(last_part(a), last_part(b)) == 0 && stat_folder(a, &first) &&
                stat_folder(b, &second) && same_inode(&first, &second);
    free(a);
    free(b);
    return same;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(last_part(path), '.');
    return strcasecmp(dot ? dot : "", extension) == 0;
}
