/* Plays a viewer with no window. Its clock moves only when it is read, so every run is the same. */
#ifndef CAROM_TESTS_VIEWER_PLAYER_H
#define CAROM_TESTS_VIEWER_PLAYER_H

#include "support/testing.h"
#include "viewer/keys.h"
#include "viewer/pointer.h"
#include "viewer/sandbox.h"
#include "viewer/screen.h"

#define WINDOW_SIZE ((point){1000, 760})

double test_clock(void);

/* `scene` is the name of a built-in one, or JSON with single quotes. */
viewer *open_viewer(const char *scene);

void close_viewer(viewer *self);

void run_frames(viewer *self, int count);

/* Presses and releases a key, and waits for the step or the rewind that it starts. */
void tap(viewer *self, const char *key);

/* Places are in the world. */
void point_at(viewer *self, double x, double y);
void click_at(viewer *self, press kind, double x, double y);
void drag(viewer *self, press kind, point from, point to);

carom_ball_def ball_of(const viewer *self, carom_ball_id id);

/* True if the screen has a line of text that holds these words. */
bool screen_says(viewer *self, const char *words);

/* Records what was played, writes that as a scene, runs the scene, and compares the hashes. */
void assert_replays(viewer *self);

#endif
