/* Where the parts of the cue games' panel are, for drawing it and for the pointer. */
#ifndef CAROM_VIEWER_CUE_PANEL_LAYOUT_H
#define CAROM_VIEWER_CUE_PANEL_LAYOUT_H

#include "draw/geometry.h"

/* In points. */
#define PANEL_GAP 8
#define CARD_HEIGHT 92
#define SCORE_WIDTH 270
#define ADVICE_LINE 18
#define LABEL_HEIGHT 18

#define FINE_AIM_STEP (0.02 * DEGREE) /* for each point that its wheel is dragged */

/* On the screen. Those that are not shown are empty. */
typedef struct panel_layout {
    rect advice, score, offers, card;
    rect tip, elevation, fine_aim, power, shoot;
} panel_layout;

point cue_panel_size(const void *tally, point room, bool is_picture);

panel_layout lay_out_panel(rect panel, bool with_tip, bool with_elevation, bool with_players);

/* The ball on which the tip is set, the pivot of the cue that is raised, and the groove of a slider. */
rect tip_ball(const panel_layout *layout);
point elevation_hub(const panel_layout *layout);
rect track_of(rect slider);

/* What the controls would be set to by a pointer at `place`. */
point tip_at(const panel_layout *layout, point place);
double elevation_at(const panel_layout *layout, point place);
double power_at(const panel_layout *layout, point place);

#endif
