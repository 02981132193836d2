/* Strokes that may be worth trying: new ones, and variations on those that did well. */
#ifndef CAROM_GAMES_PLAYER_IDEAS_H
#define CAROM_GAMES_PLAYER_IDEAS_H

#include "games/player/practice.h"
#include "games/player/routes.h"

typedef struct idea {
    carom_move move;
    carom_plan_kind kind;
    bool has_route;
    route way;
    double cheat; /* as for crm_aim_along() */
    int ball, pocket;
    double guess; /* at its worth under noise, from its one trial without */
    double total; /* of its worth, in all trials with noise */
    int trials, scored, fouled;
    outcome meant;
} idea;

/* Each makes an idea and tries it without noise. False if it came to nothing. */
bool crm_idea_on_route(practice *table, const route_list *routes, dice *chance, idea *made);
bool crm_idea_for_break(practice *table, dice *chance, idea *made);

/* Any stroke at a ball on, or at a cushion: a safety, an escape, a push-out, a fluke or a carom. */
bool crm_loose_idea(practice *table, dice *chance, idea *made);

bool crm_variation_on(practice *table, const idea *parent, dice *chance, idea *made);

#endif
