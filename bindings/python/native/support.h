/* What the Python package needs beyond the public API. */
#ifndef CAROM_PYTHON_SUPPORT_H
#define CAROM_PYTHON_SUPPORT_H

#include <carom/scene.h>
#include <carom/table.h>

/* The index of the first strike that carom_check_strike() refuses, whose message then stands; or `count`. */
CAROM_API size_t carom_python_find_bad_strike(const carom_world *world, const carom_strike *strikes, size_t count);

/* Plays each strike on a copy of the world, at the time that `starts` has for it. `positions` gets, for each strike and
 * each of the rising `times`, a centre for every ball id that the world has given out. A ball that is gone stays where
 * it left. The world must have no actions that add balls. */
CAROM_API carom_status carom_python_track_strikes(const carom_world *world, carom_ball_id ball,
                                                  const carom_strike *strikes, const double *starts, size_t count,
                                                  const double *times, size_t time_count, carom_vec2 *positions);

/* Adds a frame to the trace in this file, which it begins if it is empty. */
CAROM_API carom_status carom_python_add_frame(const carom_world *world, carom_format format, int descriptor);

typedef struct carom_python_look {
    const char *colors; /* "ball", "mass" or "speed"; NULL: what suits the world */
    double width;       /* in pixels */
    bool arrows, labels, no_labels, bare;
} carom_python_look;

/* The world as it is now, drawn as by `carom render`. The caller frees the text with carom_free_text(). */
CAROM_API carom_status carom_python_draw_svg(const carom_world *world, const carom_scene_info *info,
                                             const carom_python_look *look, char **text);

#endif
