/* Plays the cue games in a viewer with no window. */
#ifndef CAROM_TESTS_VIEWER_CUE_PLAYER_H
#define CAROM_TESTS_VIEWER_CUE_PLAYER_H

#include "player.h"

#include "viewer/cue/keys.h"
#include "viewer/cue/panel_layout.h"
#include "viewer/cue/stick.h"
#include "viewer/toolbar.h"

#define BALL "'radius': 0.028575, 'mass': 0.17"
#define POOL "'game': 'pool', 'table': {'preset': 'pool-7ft'}"
#define CUE_AT(place) "{'name': 'cue', 'position': " place ", " BALL "}"

/* The first ball lies straight between the cue ball and the pocket at the origin. */
#define LINED_UP(game, first, second)                                                                        \
    "{'game': '" game                                                                                        \
    "', 'table': {'preset': 'pool-7ft'}, 'balls': [" CUE_AT("[0.5, 0.5]") ", {'name': '" first               \
                                                                          "', 'position': [0.2, 0.2], " BALL \
                                                                          "}, {'name': '" second             \
                                                                          "', 'position': [0.7, 1.5], " BALL "}]}"

#define LAST_BALL "{" POOL ", 'balls': [" CUE_AT("[0.5, 0.5]") ", {'name': '8', 'position': [0.2, 0.2], " BALL "}]}"

/* Minigolf with no tees: the cup is behind a wall. */
#define ONE_HOLE                                                                                                     \
    "{'game': 'minigolf', 'table': {'roll_friction': 0.03, 'spin_decay': 40}, 'bounds': {'min': [0, 0], 'max': [2, " \
    "1]},"                                                                                                           \
    " 'walls': [{'type': 'segment', 'from': [1, 0], 'to': [1, 0.6]}, {'name': 'hole', 'type': 'circle',"             \
    " 'center': [1.7, 0.3], 'radius': 0.054, 'pocket': true}], 'balls': [" CUE_AT("[0.3, 0.3]") "]}"

const cue_tally *cue_tally_of(const viewer *self);
panel_layout layout_of(const viewer *self);

/* What a screen reader hears. It lasts until the next call. */
const char *cue_description(const viewer *self);

/* Until the balls have stopped; and until the big button can be pressed as well. */
void wait_for_rest(viewer *self);
void wait_for_turn(viewer *self);

void shoot(viewer *self);
void line_up_the_pot(viewer *self);
void pot_the_lined_up_ball(viewer *self);

/* Returns the frames that it took. */
int ask_hint(viewer *self);

void drag_on_screen(viewer *self, point from, point to);
void press_on_screen(viewer *self, point place);
void press_in_toolbar(viewer *self, cue_control which);
void tap_times(viewer *self, const char *key, int count);

#endif
