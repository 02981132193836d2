/* The viewer's state and its clock. It knows of no window and no files: a shell feeds it input and time, shows its draw
 * list, plays its clicks, and serves its requests. */
#ifndef CAROM_VIEWER_VIEWER_H
#define CAROM_VIEWER_VIEWER_H

#include "viewer/aim.h"
#include "viewer/hit_diagram.h"
#include "viewer/sound.h"
#include "viewer/timeline.h"

#include <carom/scene.h>

#define FRAME_SECONDS (1.0 / 60) /* of a step by frame */
#define TOOLBAR_HEIGHT 54
#define MESSAGE_BYTES 1000

typedef enum motion {
    MOTION_PAUSED,
    MOTION_PLAYING,
    MOTION_STEPPING,    /* to `goal` */
    MOTION_TO_NEXT_HIT, /* at the latest to `goal` */
} motion;

typedef enum tool {
    TOOL_BALL,
    TOOL_WALL,
    TOOL_ERASE,
} tool;

typedef enum gesture_kind {
    GESTURE_NONE,
    GESTURE_FLING, /* time holds still, so that the aim line stays true */
    GESTURE_WALL,
    GESTURE_ERASE,
    GESTURE_PAN,
    GESTURE_BUTTON,
    GESTURE_GAME,
} gesture_kind;

typedef struct gesture {
    gesture_kind kind;
    point pressed;      /* on the screen */
    point anchor;       /* in the world */
    carom_ball_id ball; /* to fling; CAROM_NO_ID: a new one */
    int button;         /* the command that is pressed */
    bool dragged;
    bool aim_is_stale;
    aim line;
} gesture;

/* For the shell to serve and clear. */
typedef enum shell_request {
    REQUEST_QUIT = 1 << 0,
    REQUEST_SAVE = 1 << 1,
    REQUEST_NEXT_SCENE = 1 << 2,
    REQUEST_PREVIOUS_SCENE = 1 << 3,
    REQUEST_FULL_SCREEN = 1 << 4,
} shell_request;

typedef struct viewer {
    double (*clock)(void); /* real seconds, to keep a frame's simulation within its share */
    style_wishes wishes;
    timeline line;
    painter artist;
    char title[MESSAGE_BYTES], description[MESSAGE_BYTES];

    const struct game *played; /* or NULL; its tally is the timeline's */
    void *game_state;
    unsigned game_wishes; /* what its update last asked for */
    uint32_t held[2];     /* a bit for each of its controls whose key or button, or whose other key, is down */

    motion moving;
    bool rewinding;     /* its key or button is held */
    double rewind_wait; /* real seconds until holding it counts */
    double goal, search_start;
    double rate;        /* simulated seconds to a real one */
    double pace;        /* the share of that which is lately achieved */
    double ahead;       /* real seconds of the coming frame that are played already */
    double frame_start; /* its simulated time */
    hit shown_hit;

    point size; /* of the window, in points */
    rect subject;
    point center;
    double zoom;

    point pointer;
    bool is_touched; /* the pointer is a finger, which is down */
    int64_t main_finger;
    tool in_hand;
    gesture drag;
    double new_radius, new_mass;
    point gravity; /* when it is switched on */

    char message[MESSAGE_BYTES];
    double message_seconds; /* left to show it */
    bool message_is_error;
    bool muted, showing_help;
    unsigned requests;
    clicks heard;   /* up to the end of the last update */
    clicks hearing; /* since then */
} viewer;

/* An empty viewer, on which only viewer_show() and viewer_free() may be called. */
void viewer_begin(viewer *self, double (*clock)(void), point size, style_wishes wishes);

/* Takes over a world in place of the present one, which stays if this fails. With `reloaded`, the view, the style and
 * the speed are kept. */
carom_status viewer_show(viewer *self, carom_world *world, const carom_scene_info *info, bool reloaded);

void viewer_free(viewer *self);

/* Moves on by `elapsed` real seconds, or by as much of that as a frame has time for. */
void viewer_update(viewer *self, double elapsed);

/* Call it before passing on a press or a release, with the real seconds from the last frame to its timestamp, so that
 * in a game it takes effect at its own time. The next viewer_update() plays what is left of its `elapsed`. */
void viewer_catch_up(viewer *self, double seconds);

/* False if the picture will not change until there is input. */
bool viewer_is_lively(const viewer *self);

/* Applies and keeps an edit, or shows why it cannot be done. */
bool viewer_edit(viewer *self, edit change);

/* Goes back to `time`, or to the start. */
void viewer_rewind(viewer *self, double time);

/* Goes back to just before the last edit, and pauses. */
void viewer_undo(viewer *self);

/* Goes back to just before the edit with this index, and stays playing or paused. */
void viewer_undo_to(viewer *self, size_t index);

/* True while actions of the scene are still to come, as in a recording. A game then neither reacts nor gets input. */
bool viewer_is_replaying(const viewer *self);

/* Plays a sound, unless the viewer is muted. */
void viewer_sound(viewer *self, click sound);

/* Lets the painter see the world again, after a change of style or an edit. */
void viewer_refresh(viewer *self);

__attribute__((format(printf, 2, 3))) void viewer_say(viewer *self, const char *format, ...);

/* Shows carom_error_message() for `seconds`. */
void viewer_complain(viewer *self, double seconds);

/* Where the parts of the window are. */
rect viewer_plots_area(const viewer *self);
rect viewer_panel_area(const viewer *self); /* the game's */
camera viewer_camera(const viewer *self);

/* Keeps the place under `pivot`, on the screen, where it is. */
void viewer_zoom(viewer *self, point pivot, double factor);

void viewer_fit(viewer *self);

#endif
