/* All that a viewer remembers. The files above this one each do one job on it; docs/viewer.md lists them in order. */
#ifndef CAROM_VIEWER_STATE_H
#define CAROM_VIEWER_STATE_H

#include "viewer/aim.h"
#include "viewer/game.h"
#include "viewer/hit_diagram.h"
#include "viewer/moment.h"
#include "viewer/setup.h"
#include "viewer/sound.h"

#include <carom/player.h>

#define FRAME_SECONDS (1.0 / 60) /* that the key for one frame steps */
#define MOST_HIGH_SCORES 5

/* How the world's clock goes on. */
typedef enum motion {
    MOTION_PAUSED,
    MOTION_PLAYING,
    MOTION_STEPPING,    /* to `goal` */
    MOTION_TO_NEXT_HIT, /* or to `goal`, if nothing collides before */
} motion;

typedef enum tool {
    TOOL_BALL,
    TOOL_WALL,
    TOOL_ERASE,
    TOOL_SELECT,
    TOOL_ARC,
    TOOL_PEG,
    TOOL_ZONE, /* from here on they are a narrow toolbar's second set */
    TOOL_ROPE,
    TOOL_ATTRACTOR,
} tool;

typedef enum gesture_kind {
    GESTURE_NONE,
    GESTURE_FLING, /* time holds still, so that the aim line stays true */
    GESTURE_WALL,  /* or a zone, a rope or an attractor, as `drawing` says */
    GESTURE_MOVE,
    GESTURE_SEEK,
    GESTURE_ERASE,
    GESTURE_PAN,
    GESTURE_BUTTON,
    GESTURE_GAME,
} gesture_kind;

/* The part of the picked thing that is dragged. */
typedef enum handle {
    HANDLE_BODY,
    HANDLE_VELOCITY,
    HANDLE_FROM,
    HANDLE_TO,
    HANDLE_COUNT,
} handle;

#define MOST_STROKE_POINTS 64

/* What the pointer is doing, from a press to its release. */
typedef struct gesture {
    gesture_kind kind;
    point pressed;      /* on the screen */
    point anchor;       /* in the world */
    carom_ball_id ball; /* to fling; CAROM_NO_ID: a new one */
    int button;         /* the command that is pressed */
    bool dragged;       /* it has moved too far to be a click */
    bool has_erased;
    tool drawing;
    handle grip;
    point stroke[MOST_STROKE_POINTS]; /* in the world: some of the places that it has passed */
    size_t stroke_count;
    bool aim_is_stale;
    aim_line line; /* of a fling */
} gesture;

/* A number that is being typed into the window's card. */
typedef struct number_entry {
    bool is_open, is_changed;
    int row;
    char text[24];
} number_entry;

/* What the player has asked for that only the shell can do. It serves and clears these. */
typedef enum shell_request {
    REQUEST_QUIT = 1 << 0,
    REQUEST_SAVE = 1 << 1,
    REQUEST_NEXT_SCENE = 1 << 2,
    REQUEST_PREVIOUS_SCENE = 1 << 3,
    REQUEST_FULL_SCREEN = 1 << 4,
    REQUEST_SEND = 1 << 5, /* the present moment, to another player */
} shell_request;

/* How the stage is looked at. */
typedef struct saved_view {
    rect subject;
    point center;
    double zoom, rate, speed_scale;
    bool shows_spin;
    style looks;
} saved_view;

typedef enum replay_purpose {
    REPLAY_NONE,
    REPLAY_WATCHING,
    REPLAY_OPENING,  /* a moment, as fast as it can, which then waits for the player */
    REPLAY_RESUMING, /* the same, but it goes on if it was playing */
} replay_purpose;

/* Edits that are being played again. The timeline's own are those that have been reached. */
typedef struct replay_plan {
    replay_purpose purpose;
    edit_list script;
    double end;
    bool is_foreign;     /* it was made under other physics, and may take another course */
    carom_world *ending; /* the world at the end, if that was saved; and its tally */
    void *ending_tally;
    saved_view view;
    void *game_state;
    bool was_playing;
} replay_plan;

struct viewer {
    double (*clock)(void); /* gives real seconds, by which a frame's simulation is cut short */
    style_wishes wishes;
    timeline line;
    painter artist;
    scene_label label;
    replay_plan replay;
    moment_stack undoable, redoable;
    bool deed_is_new;                     /* the next edit begins one */
    bool rewind_is_kept;                  /* what the rewind under way takes back can be undone already */
    unsigned changes;                     /* goes up whenever the player has changed something that is worth saving */
    const char *refusal;                  /* why nothing can be built just now, which the shell sets; or NULL */
    double best;                          /* the game's best score, which it sets and the shell keeps; NAN: none */
    double high_scores[MOST_HIGH_SCORES]; /* likewise, from the highest down; 0: none */

    const game *played; /* or NULL; its tally is the timeline's */
    void *game_state;
    carom_search *thinking; /* a game's computer player, or NULL. It is here because that state is plain data */
    unsigned game_flags;    /* the GAME_ flags that its `update` last returned */
    uint32_t held[2];       /* a bit for each of its controls: [0] if its key or button is down, [1] its other key */

    motion moving;
    bool rewinding;      /* the key or the button for that is held */
    double rewind_wait;  /* real seconds until that counts as holding, and not as a tap */
    double goal;         /* the simulated time at which a step ends */
    double search_start; /* and that at which the search for the next hit began */
    double rate;         /* simulated seconds to a real one */
    double pace;         /* the share of that rate which recent frames achieved */
    double ahead;        /* real seconds of the coming frame that viewer_catch_up() has played */
    double frame_start;  /* the simulated time at which that frame begins */
    hit shown_hit;

    point size;   /* of the window, in points */
    point lent;   /* to a panel of the shell's: a column on the right of width x, or else a row below of height y */
    point center; /* the place in the world that is in the middle of the stage */
    double zoom;  /* 1 when fitted */

    point pointer;   /* on the screen */
    bool is_touched; /* the pointer is a finger, which is down */
    int64_t main_finger;
    bool speaks_of_touch; /* the player has fingers, and no mouse or keys */
    tool in_hand;
    bool shows_more_tools; /* where the toolbar has no room for all at once */
    bool snaps;
    thing picked;
    bool settings_are_closed; /* the scene's, which a shell may show while Select is in hand */
    number_entry typed;
    gesture drag;
    double new_radius, new_mass;
    point gravity; /* that the key for gravity switches on */

    char message[MESSAGE_BYTES];
    double message_seconds; /* left to show it */
    bool message_is_error;
    bool muted, showing_help;
    unsigned requests;
    clicks heard;   /* in the last update, for the shell to play */
    clicks hearing; /* since then */
};

#endif
