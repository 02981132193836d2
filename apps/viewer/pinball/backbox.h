/* The backbox: the score and the news, what to shoot at next, and the keys. */
#ifndef CAROM_VIEWER_PINBALL_BACKBOX_H
#define CAROM_VIEWER_PINBALL_BACKBOX_H

#include "viewer/game.h"

point backbox_size(const void *tally, point room, bool is_picture);
void draw_backbox(draw_list *list, const game_view *shown);

#endif
