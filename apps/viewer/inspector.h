/* The window's card of numbers for the picked ball or wall. The site has a form in its place. */
#ifndef CAROM_VIEWER_INSPECTOR_H
#define CAROM_VIEWER_INSPECTOR_H

#include "viewer/state.h"

/* Each returns whether the card has taken the input. A press elsewhere first enters what was typed. */
bool inspector_takes_press(viewer *self);
bool inspector_takes_key(viewer *self, const char *key);

void draw_inspector(draw_list *list, const viewer *self);

#endif
