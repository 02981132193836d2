/* The ways in which a ball could be potted, by straight lines and mirrors. */
#ifndef CAROM_GAMES_PLAYER_ROUTES_H
#define CAROM_GAMES_PLAYER_ROUTES_H

#include "games/player/sight.h"

#include <carom/player.h>

#define MOST_ROUTES 48
#define RAILS 4

typedef struct route {
    carom_plan_kind kind; /* a pot, a bank, a kick or a combination */
    int first, ball;      /* the one that the cue ball hits, and the one to drop */
    int pocket, rail;
    point way;     /* in which the first must go */
    double spread; /* radians by which that may be off */
    double length; /* that the object balls go */
    double gain;   /* the turn of the ball's last direction, over that of the first's */
    double chance;
} route;

typedef struct route_list {
    route items[MOST_ROUTES]; /* the likeliest first */
    int count;
} route_list;

/* The cue ball's part of a route. */
typedef struct approach {
    point ghost;
    point target; /* to aim at: the ghost, or its image in a rail */
    double length;
    double cut;    /* its cosine */
    double chance; /* of the whole route; 0 if a ball is in the way */
} approach;

approach crm_approach_of(const sight *eye, const carom_match *match, const route *way, point cue);

/* A place for the ball in hand that suits the route. False if none was found. */
bool crm_place_for(const sight *eye, const carom_match *match, const route *way, dice *chance, point *place);

/* Anywhere that the ball in hand may go. */
point crm_any_place(const sight *eye, const carom_match *match, dice *chance);

/* The plain pots, or else the banks, kicks and combinations. */
void crm_list_routes(const sight *eye, const carom_match *match, bool is_plain, dice *chance, route_list *list);

/* The balls that may be hit first, a free ball among them. */
carom_ball_set crm_balls_to_hit(const carom_match *match);

#endif
