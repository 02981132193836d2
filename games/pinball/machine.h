/* The cabinet: its buttons, and what it does by itself, such as serving balls and raising targets. */
#ifndef CAROM_GAMES_PINBALL_MACHINE_H
#define CAROM_GAMES_PINBALL_MACHINE_H

#include "games/edit.h"
#include "games/pinball/rules.h"

#define MOST_BALLS_SEEN 16

/* Where the balls are; none if there are too many. */
typedef struct ball_survey {
    size_t count;
    point positions[MOST_BALLS_SEEN], velocities[MOST_BALLS_SEEN];
} ball_survey;

void survey_balls(ball_survey *balls, const carom_world *world);

/* True if a ball lies on the plunger, wherever that is drawn to. */
bool plunger_is_loaded(const pinball_tally *tally, const carom_world *world);

/* True if that ball is the player's to launch. */
bool waits_for_player(const pinball_tally *tally, const carom_world *world);

/* For how long a ball that drains is served again: INFINITY while a launch is yet to start the saver. */
double saver_time_left(const pinball_tally *tally, const carom_world *world);

/* Presses or releases the part with this index, or all with this role, unless it is so already. */
void hold_fixture(const game_editor *editor, int index, bool held);
void hold_button(const game_editor *editor, role kind, bool held);

/* Does nothing in a world that has no playfield. */
void nudge_cabinet(const game_editor *editor, point direction);

/* Clears the table, stills its sway, and serves the first ball. */
void start_game(const game_editor *editor, bool is_demo);

/* Does what is due, and returns when to call it again, at the latest. It keeps no state, and acts only at whole
 * eighths of a second, so it makes no difference how often it is called between. */
double run_machine(const game_editor *editor);

#endif
