#include "common/output_file.h"

#include <carom/types.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,
    MAX_INHERITED = 256 /* descriptors among which a socket is looked for */
};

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
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char name[96];
    snprintf(name, sizeof name, ".carom-%ld-%ld-%u.tmp", (long)getpid(), now.tv_nsec, serial++);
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

/* A file with no name in the folder of `target`. A child process inherits it. */
static int open_unnamed(const char *target, mode_t mode)
{
    int descriptor = -1;
#ifdef O_TMPFILE
    char *folder = beside(target, ".");
    descriptor = folder ? open(folder, O_RDWR | O_TMPFILE, mode) : -1;
    free(folder);
#endif
    /* Not every system or file system has O_TMPFILE. */
    char *name = descriptor < 0 ? fresh_name_beside(target) : NULL;
    if (name && (descriptor = open(name, O_RDWR | O_CREAT | O_EXCL, mode)) >= 0) {
        unlink(name);
    }
    free(name);
    return descriptor;
}

static int create_temporary(output_file *file, mode_t mode)
{
    char path[32];
    file->target = follow_links(file->path);
    int descriptor = file->target ? open_unnamed(file->target, mode) : -1;
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    if (descriptor >= 0 && !(file->temporary = strdup(path))) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

/* Only root may give a file away, and some file systems have no modes: neither is worth failing for. */
static void copy_permissions(int descriptor, const struct stat *model)
{
    bool same_group =
        fchown(descriptor, model->st_uid, model->st_gid) == 0 || fchown(descriptor, (uid_t)-1, model->st_gid) == 0;
    fchmod(descriptor, model->st_mode & (same_group ? 0777U : 0707U));
}

static int create_replacement(output_file *file, const struct stat *earlier)
{
    /* A rename would get round the file's own protection. */
    int descriptor = access(file->path, W_OK) == 0 ? create_temporary(file, S_IRUSR | S_IWUSR) : -1;
    if (descriptor >= 0) {
        copy_permissions(descriptor, earlier);
    }
    return descriptor;
}

static int open_descriptor(output_file *file)
{
    struct stat earlier;
    if (stat_output(file->path, &earlier) != 0) {
        return errno == ENOENT && *last_part(file->path) ? create_temporary(file, 0666) : -1;
    }
    /* A file that the shell opened for us is written where the shell left off, so that >> appends. A socket cannot be
     * opened again by its name. */
    const int last = S_ISSOCK(earlier.st_mode) ? MAX_INHERITED : STDERR_FILENO;
    for (int inherited = STDOUT_FILENO; inherited <= last; inherited++) {
        if (names_descriptor(file->path, inherited)) {
            return fcntl(inherited, F_DUPFD_CLOEXEC, 0);
        }
    }
    return S_ISREG(earlier.st_mode) ? create_replacement(file, &earlier) : open(file->path, O_WRONLY | O_CLOEXEC);
}

static int open_draft(output_file *file, const char *draft, bool is_new)
{
    struct stat earlier;
    bool replaces = stat(file->path, &earlier) == 0;
    file->target = follow_links(file->path);
    file->temporary = strdup(draft);
    if (!file->target || !file->temporary || (replaces && access(file->path, W_OK) != 0)) {
        return -1;
    }
    if (is_new) {
        unlink(draft); /* and not emptied, since a commit may have made it a second name of the target */
    }
    int descriptor = open(draft, O_RDWR | O_CLOEXEC | O_NOFOLLOW | (is_new ? O_CREAT | O_EXCL : 0), 0666);
    if (descriptor >= 0 && replaces) {
        copy_permissions(descriptor, &earlier);
    }
    return descriptor;
}

static bool open_stream(output_file *file, int descriptor)
{
    file->stream = descriptor >= 0 ? fdopen(descriptor, file->temporary ? "r+b" : "wb") : NULL;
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

bool output_open(output_file *file, const char *path)
{
    *file = (output_file){.path = path};
    return open_stream(file, open_descriptor(file));
}

bool output_open_draft(output_file *file, const char *path, const char *draft, bool is_new)
{
    *file = (output_file){.path = path};
    return open_stream(file, open_draft(file, draft, is_new));
}

static bool flush_to_disk(const output_file *file)
{
    /* Of a write that failed before, only errno is left to tell the cause. */
    bool failed = fflush(file->stream) != 0 || ferror(file->stream) ||
                  (file->temporary && fsync(fileno(file->stream)) != 0 && errno != EINVAL);
    return !failed || fail(file, errno ? errno : EIO);
}

bool output_finish(output_file *files, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (files[i].stream && !flush_to_disk(&files[i])) {
            output_discard(files, count);
            return false;
        }
    }
    return true;
}

static bool copy_file(int source, int copy)
{
    char block[1 << 16];
    struct stat model;
    if (fstat(source, &model) != 0) {
        return false;
    }
    copy_permissions(copy, &model);
    for (off_t done = 0; done < model.st_size;) {
        ssize_t length = pread(source, block, sizeof block, done);
        length = length > 0 ? write(copy, block, (size_t)length) : -1;
        if (length <= 0) {
            return false;
        }
        done += length;
    }
    return fsync(copy) == 0 || errno == EINVAL;
}

/* Gives the file a name beside its target. One that has had a name cannot get another, and is copied. */
static bool stage(output_file *file)
{
    file->staged = fresh_name_beside(file->target);
    if (file->staged && linkat(AT_FDCWD, file->temporary, AT_FDCWD, file->staged, AT_SYMLINK_FOLLOW) == 0) {
        return true;
    }
    int copy = file->staged ? open(file->staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR) : -1;
    bool copied = (copy >= 0 && copy_file(fileno(file->stream), copy)) || fail(file, errno);
    if (copy >= 0) {
        close(copy);
    }
    return copied;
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
    return rename(file->staged, file->target) == 0 || fail(file, errno);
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
    /* The files now get names, which a signal must not leave behind. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    size_t staged = 0;
    while (staged < count && (!files[staged].temporary || stage(&files[staged]))) {
        staged++;
    }
    size_t placed = 0;
    while (staged == count && placed < count && (!files[placed].temporary || put_in_place(&files[placed]))) {
        placed++;
    }
    for (size_t i = 0; placed < count && i < placed; i++) {
        take_back(&files[i]);
    }
    output_discard(files, count);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return placed == count;
}

void output_discard(output_file *files, size_t count)
{
    for (output_file *file = files; file < files + count; file++) {
        if (file->stream) {
            fclose(file->stream);
        }
        if (file->staged) {
            unlink(file->staged);
        }
        if (file->backup) {
            unlink(file->backup);
        }
        free(file->target);
        free(file->temporary);
        free(file->staged);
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

bool output_overwrites(const char *path, const char *input)
{
    struct stat status;
    return (stat(input, &status) != 0 || S_ISREG(status.st_mode)) && output_same_file(path, input);
}

bool output_is_regular(const char *path)
{
    struct stat status;
    return !output_is_stdout(path) && (stat_output(path, &status) != 0 || S_ISREG(status.st_mode));
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(last_part(path), '.');
    return strcasecmp(dot ? dot : "", extension) == 0;
}
