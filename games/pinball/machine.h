/* The cabinet: its buttons, and what it does by itself, such as serving balls and raising targets. */
#ifndef CAROM_GAMES_PINBALL_MACHINE_H
#define CAROM_GAMES_PINBALL_MACHINE_H

#include "games/edit.h"
#include "games/pinball/plunger.h"
#include "games/pinball/rules.h"

/* Presses or releases the part with this index, or all with this role, unless it is so already. */
void hold_fixture(const game_editor *editor, int index, bool held);
void hold_button(const game_editor *editor, role kind, bool held);

/* Does nothing in a world that has no playfield. */
void nudge_cabinet(const game_editor *editor, point direction);

/* Clears the table, stills its sway, and serves the first ball. */
void start_game_for(const game_editor *editor, bool is_demo, int players);

/* The same for one player. */
void start_game(const game_editor *editor, bool is_demo);

/* Presses and releases what the rules ask for. Returns when to call it again, or `alarm` if that is sooner. */
double work_wishes(const game_editor *editor, double alarm);

/* Does what is due, and returns when to call it again, at the latest. It keeps no state, and but for the rules'
 * wishes acts only at whole eighths of a second, so it makes no difference how often it is called between. */
double run_machine(const game_editor *editor);

#endif
