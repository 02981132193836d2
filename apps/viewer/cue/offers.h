/* The numbered buttons that come and go: the menu of New game, and in a match the choices and the call. */
#ifndef CAROM_VIEWER_CUE_OFFERS_H
#define CAROM_VIEWER_CUE_OFFERS_H

#include "draw/text.h"
#include "viewer/cue/turn.h"

#define MOST_OFFERS 10
#define MENU_ROWS 5

typedef struct offer {
    phrase label;
    void (*take)(viewer *self, int value);
    int value;
    bool is_on;
    rect place; /* on the screen */
} offer;

typedef struct offer_list {
    offer items[MOST_OFFERS];
    size_t count;
    bool is_dim; /* the choices have only just come, and a press that was meant for Hurry must not take one */
    rect menu;   /* its card, if it is open */
} offer_list;

offer_list list_offers(const viewer *self);

/* It does nothing if there is none with this index. */
void take_offer(viewer *self, size_t index);

/* MOST_OFFERS if there is none. */
size_t offer_at(const viewer *self, point place);

void toggle_menu(viewer *self);

#endif
