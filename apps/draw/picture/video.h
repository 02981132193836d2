/* An MP4 video, encoded by an ffmpeg child process. */
#ifndef CAROM_DRAW_PICTURE_VIDEO_H
#define CAROM_DRAW_PICTURE_VIDEO_H

#include "draw/picture/canvas.h"

#include <stdio.h>
#include <sys/types.h>

/* After any failure `problem` says why. */
typedef struct video_writer {
    pid_t child;
    FILE *frames;     /* its standard input */
    FILE *complaints; /* its standard error */
    char problem[400];
} video_writer;

/* ffmpeg must seek in what it writes, so it takes a path, not a stream. */
bool video_begin(video_writer *video, const char *path, int width, int height, double frame_rate);

/* On failure, video_finish() finds the cause. */
bool video_add(video_writer *video, bitmap frame);

/* Waits for ffmpeg to end. */
bool video_finish(video_writer *video);

#endif
