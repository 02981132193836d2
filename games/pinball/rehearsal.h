/* Tries a shot on a copy of a table with one ball, and lists what that ball sets off. The automatic player practises
 * this way, and `carom check` finds its windows. */
#ifndef CAROM_GAMES_PINBALL_REHEARSAL_H
#define CAROM_GAMES_PINBALL_REHEARSAL_H

#include "games/pinball/tally.h"

#define MOST_FLIPPERS 8 /* further ones move with their buttons, but no shot is tried from them */
#define MOST_CLOSINGS 24
#define MOST_THINGS_MADE 15

/* A flipper as it lies at rest. */
typedef struct flipper_frame {
    carom_wall_id id;
    bool is_left; /* it flips anticlockwise */
    point pivot;
    point facing, up; /* unit steps: towards its tip, and out of the face that strikes */
    double length, elevation;
} flipper_frame;

typedef struct flipper_set {
    flipper_frame items[MOST_FLIPPERS];
    int count;
} flipper_set;

void find_flippers(flipper_set *flippers, const carom_world *world);

typedef struct ball_motion {
    point position, velocity;
    carom_vec3 spin;
    double height;
} ball_motion;

#define MOST_BALLS_FOLLOWED 32

typedef struct ball_motions {
    size_t count; /* 0 if there are too many */
    carom_ball_id ids[MOST_BALLS_FOLLOWED];
    ball_motion items[MOST_BALLS_FOLLOWED];
} ball_motions;

void read_motions(ball_motions *balls, const carom_world *world);

/* How far along a flipper a place is, in its lengths from the pivot. */
double place_along(const flipper_frame *flipper, point position);

bool is_on_level(const flipper_frame *flipper, const ball_motion *ball, double radius);

/* True if the ball is just over a flipper that is down, or over the guide that leads to it, and rolls towards its tip.
 */
bool rolls_along(const flipper_frame *flipper, const ball_motion *ball, double radius);

typedef enum feed_kind {
    FEED_CRADLE,  /* the ball lies on a flipper that is held up, and is now let go */
    FEED_RUN,     /* it rolls onto a flipper that is down */
    FEED_PLUNGER, /* it lies on a plunger, which is now drawn back */
} feed_kind;

/* How a ball comes to a flipper or a plunger. */
typedef struct feed {
    feed_kind kind;
    carom_wall_id part;
    ball_motion ball;
} feed;

typedef struct stage {
    carom_world *world;
    carom_ball_id ball;
    feed start;
} stage;

/* Copies a table, clears it, raises its targets, and puts a ball that is `like` this one where the feed has it. The
 * caller destroys the stage's world, also on failure. */
carom_status set_stage(stage *scene, const carom_world *table, const carom_ball_def *like, feed start);

/* Lets the flipper of a cradle fall, or starts to draw the plunger. A window counts from here. */
carom_status open_stage(const stage *scene);

/* Lays a ball on a raised flipper and lets it settle. Fails with CAROM_NOT_FOUND if it does not stay there. */
carom_status find_cradle(feed *cradle, const carom_world *table, const carom_ball_def *like,
                         const flipper_frame *flipper);

/* The events in which the ball set off a part or a sensor. Their times count from the shot. */
typedef struct outcome {
    carom_event items[MOST_CLOSINGS];
    int count;
} outcome;

typedef void (*ball_watcher)(void *context, const carom_ball_def *ball);

/* Flips, or lets the plunger go, and follows the ball until something catches it, kicks it or stops it, or it is back
 * at a flipper, or for the `longest` seconds. `watch` may be NULL, and sees the ball about 30 times a second. */
carom_status shoot_on_stage(const stage *scene, const flipper_set *flippers, double longest, outcome *result,
                            ball_watcher watch, void *context);

typedef struct thing_list {
    uint16_t items[MOST_THINGS_MADE];
    uint16_t count;
} thing_list;

/* The shots of the rules that the ball made, and then the switches that it closed, as a copy of the tally judges them.
 * False, with none, if memory ran out. */
bool list_things_made(thing_list *made, const outcome *result, const pinball_tally *tally);

#endif
