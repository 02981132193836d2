#define _POSIX_C_SOURCE 200809L

#include "draw/picture/video.h"

#include "draw/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some C libraries declare it

/* H.264 needs even sides, and players take it to be BT.709. */
#define FILTERS "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"

/* Returns 0 or an errno. No shell is involved, and "file:" keeps any path from being read as an option or a URL. */
static int start_ffmpeg(video_writer *video, int input, const char *target, phrase size, phrase rate)
{
    const uint32_t probe = 1;
    const char *layout = *(const char *)&probe ? "bgr0" : "0rgb";
    /* clang-format off */
    const char *arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", layout, "-video_size", size.text, "-framerate", rate.text, "-i", "pipe:0",
        "-vf", FILTERS, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-crf", "18", "-movflags", "+faststart", "-f", "mp4", target, NULL};
    /* clang-format on */
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(video->complaints), STDERR_FILENO);
    /* In a process group of its own it does not hear Ctrl-C, and so lives to finish the file. */
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int error = posix_spawnp(&video->child, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* Returns 0 or an errno. */
static int connect_ffmpeg(video_writer *video, const char *target, phrase size, phrase rate)
{
    int ends[2];
    video->complaints = tmpfile();
    if (!video->complaints || pipe(ends) != 0) {
        return errno;
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    video->frames = fdopen(ends[1], "w");
    int error = video->frames ? start_ffmpeg(video, ends[0], target, size, rate) : ENOMEM;
    if (!video->frames) {
        close(ends[1]);
    }
    close(ends[0]);
    return error;
}

bool video_begin(video_writer *video, const char *path, int width, int height, double frame_rate)
{
    *video = (video_writer){0};
    signal(SIGPIPE, SIG_IGN);
    size_t size = strlen(path) + sizeof "file:";
    char *target = malloc(size);
    int error = ENOMEM;
    if (target) {
        snprintf(target, size, "file:%s", path);
        error = connect_ffmpeg(video, target, phrase_of("%dx%d", width, height), phrase_of("%.9g", frame_rate));
        free(target);
    }
    if (error == 0) {
        return true;
    }
    video->child = 0;
    video_finish(video);
    if (error == ENOENT) {
        snprintf(
            video->problem, sizeof video->problem,
            "MP4 needs the program ffmpeg, which was not found. Install it (on Debian: sudo apt install ffmpeg), or "
            "write a .gif, which needs nothing");
    } else {
        snprintf(video->problem, sizeof video->problem, "ffmpeg could not be started: %s", strerror(error));
    }
    return false;
}

bool video_add(video_writer *video, bitmap frame)
{
    size_t count = (size_t)frame.width * (size_t)frame.height;
    return fwrite(frame.pixels, sizeof *frame.pixels, count, video->frames) == count;
}

/* ffmpeg may end with a status of 0 after a full disk, so any complaint counts as a failure. */
static bool read_complaint(video_writer *video, char *line, int size)
{
    rewind(video->complaints);
    if (!fgets(line, size, video->complaints)) {
        return false;
    }
    line[strcspn(line, "\r\n")] = '\0';
    return true;
}

bool video_finish(video_writer *video)
{
    bool fed = video->frames && !ferror(video->frames);
    if (video->frames && fclose(video->frames) != 0) {
        fed = false;
    }
    int status = 0;
    while (video->child > 0 && waitpid(video->child, &status, 0) < 0 && errno == EINTR) {
    }
    char line[300] = "it ended early and gave no reason";
    bool complained = video->complaints && read_complaint(video, line, sizeof line);
    if (video->complaints) {
        fclose(video->complaints);
    }
    *video = (video_writer){0};
    if (fed && status == 0 && !complained) {
        return true;
    }
    snprintf(video->problem, sizeof video->problem, "ffmpeg failed: %s", line);
    return false;
}
