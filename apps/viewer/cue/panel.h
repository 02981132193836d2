/* The panel beside the table: the score, the potted balls, and the controls of the cue. */
#ifndef CAROM_VIEWER_CUE_PANEL_H
#define CAROM_VIEWER_CUE_PANEL_H

#include "viewer/cue/turn.h"

#define FINE_AIM_STEP (0.02 * DEGREE) /* for each point that its wheel is dragged */

/* On the screen. Those that are not shown are empty. */
typedef struct panel_layout {
    rect advice, score, card;
    rect tip, elevation, fine_aim, power, shoot;
} panel_layout;

point cue_panel_size(point room, bool is_picture);

panel_layout lay_out_panel(rect panel, bool with_spin);

/* What the controls would be set to by a pointer at `place`. */
point tip_at(const panel_layout *layout, point place);
double elevation_at(const panel_layout *layout, point place);
double power_at(const panel_layout *layout, point place);

void draw_cue_panel(draw_list *list, const game_view *shown);

#endif
