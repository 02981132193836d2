/* From a shot's events to the facts that the rules ask about. */
#include "games/match/watch.h"

#include "games/match/refusal.h"
#include "games/match/table.h"

#include <carom/advance.h>
#include <carom/world.h>

#define SAME_INSTANT 1e-6   /* seconds between hits that no referee could tell apart */
#define PUSH_TIME 2e-3      /* seconds after the strike for which the tip is still on the ball */
#define SQUARE_ON 0.999     /* the cosine within which a contact is with a cushion's nose, and not with a jaw */
#define WORK_PER_READ 20000 /* so that a shot's events never fill the world's buffer */

/* The rails have a bit each: left, right, bottom and top. */
static unsigned rails_touched(const carom_table_layout *layout, point centre)
{
    rect clear = padded((rect){{0, 0}, layout->play_area}, -layout->ball_radius - TOUCHING_GAP);
    return (centre.x < clear.min.x ? 1U : 0) | (centre.x > clear.max.x ? 2U : 0) | (centre.y < clear.min.y ? 4U : 0) |
           (centre.y > clear.max.y ? 8U : 0);
}

static unsigned rail_facing(point normal)
{
    return (normal.x < -SQUARE_ON ? 1U : 0) | (normal.x > SQUARE_ON ? 2U : 0) | (normal.y < -SQUARE_ON ? 4U : 0) |
           (normal.y > SQUARE_ON ? 8U : 0);
}

void crm_watch_from(carom_watch *watch, int ball, carom_vec2 place)
{
    watch->facts.positions[ball] = place;
    watch->rails[ball] = (uint8_t)rails_touched(&watch->layout, place);
}

carom_status carom_begin_watch(carom_watch *watch, const carom_match *match, const carom_world *world)
{
    REQUIRE(watch);
    REQUIRE(world);
    TRY(carom_check_match(match));
    carom_watch made = {
        .layout = layout_of(match), .strike_time = carom_time(world), .cue = carom_match_cue_ball(match)};
    carom_begin_shot(&made.tally);
    for (int ball = 0; ball < CAROM_MATCH_BALLS; ball++) {
        made.ids[ball] = CAROM_NO_ID;
        made.facts.pockets[ball] = CAROM_NONE;
        made.event_times[ball] = made.strike_time;
    }
    FOR_EACH_BALL (ball, match->on_table) {
        const char *name = carom_match_ball_name(match->def.game, ball);
        made.ids[ball] = carom_find_ball(world, name);
        if (made.ids[ball] == CAROM_NO_ID) {
            return REFUSE(CAROM_NOT_FOUND, "the world has no ball named \"%s\"", name);
        }
        crm_watch_from(&made, ball, match->positions[ball]);
    }
    *watch = made;
    return CAROM_OK;
}

static int index_of(const carom_watch *watch, carom_ball_id id)
{
    for (int ball = 0; id != CAROM_NO_ID && ball < CAROM_MATCH_BALLS; ball++) {
        if (watch->ids[ball] == id) {
            return ball;
        }
    }
    return CAROM_NONE;
}

/* A ball goes nearly straight between its events, so those and its end show how far it went. */
static void note_place(carom_watch *watch, int ball, point centre, double time)
{
    carom_shot_facts *facts = &watch->facts;
    bool is_behind = centre.y < watch->layout.head_string;
    facts->crossed |= is_behind && ball != watch->cue ? only(ball) : 0;
    facts->left_head_area |= !is_behind && ball == watch->cue && !facts->first_hit;
    watch->event_times[ball] = time;
    crm_watch_from(watch, ball, centre);
}

static void note_hit(carom_watch *watch, int ball, int other, const carom_event *event)
{
    carom_shot_facts *facts = &watch->facts;
    double radius = watch->layout.ball_radius;
    int met = ball == watch->cue ? other : other == watch->cue ? ball : CAROM_NONE;
    bool is_push = met != CAROM_NONE && event->time - watch->strike_time < PUSH_TIME &&
                   watch->event_times[watch->cue] - watch->strike_time < SAME_INSTANT &&
                   distance(facts->positions[ball], facts->positions[other]) < 2 * radius + TOUCHING_GAP;
    note_place(watch, ball, along(event->point, event->normal, -radius), event->time);
    note_place(watch, other, along(event->point, event->normal, radius), event->time);
    if (met != CAROM_NONE && !facts->first_hit) {
        watch->first_hit_time = event->time;
    }
    facts->first_hit |= event->time - watch->first_hit_time < SAME_INSTANT ? only(met) : 0;
    facts->hit |= only(met);
    facts->pushed |= is_push ? only(met) : 0;
}

/* Returns whether the ball was driven to the rail, and did not just lie or hop there. */
static bool note_cushion(carom_watch *watch, int ball, const carom_event *event)
{
    carom_shot_facts *facts = &watch->facts;
    unsigned rail = rail_facing(event->normal);
    /* Under a steady pull, a hop's height is a quarter of its time times its speed. */
    double hop = event->speed * (event->time - watch->event_times[ball]) / 4;
    bool has_arrived = !(watch->rails[ball] & rail) || hop > TOUCHING_GAP;
    facts->railed |= has_arrived && facts->first_hit ? only(ball) : 0;
    facts->pushed_cushion |= !has_arrived && ball == watch->cue && event->time - watch->strike_time < PUSH_TIME;
    note_place(watch, ball, along(event->point, event->normal, -watch->layout.ball_radius), event->time);
    watch->rails[ball] |= (uint8_t)rail;
    return has_arrived;
}

static void note_pocket(carom_watch *watch, int ball, const carom_event *event)
{
    int nearest = 0;
    for (int pocket = 1; pocket < CAROM_MATCH_POCKETS; pocket++) {
        if (distance(event->point, crm_pocket_mouth(&watch->layout, pocket)) <
            distance(event->point, crm_pocket_mouth(&watch->layout, nearest))) {
            nearest = pocket;
        }
    }
    watch->facts.pocketed |= only(ball);
    watch->facts.pockets[ball] = nearest;
    note_place(watch, ball, event->point, event->time);
}

/* Until the first hit the object balls lie still, and a flight is straight when seen from above. */
static void note_landing(carom_watch *watch, int ball, const carom_event *event)
{
    carom_shot_facts *facts = &watch->facts;
    for (int other = 0; ball == watch->cue && !facts->first_hit && other < CAROM_MATCH_BALLS; other++) {
        facts->jumped |= other != ball && watch->ids[other] != CAROM_NO_ID &&
                         distance_to_segment(facts->positions[other], facts->positions[ball], event->point) <
                             2 * watch->layout.ball_radius - TOUCHING_GAP;
    }
    note_place(watch, ball, event->point, event->time);
}

void carom_watch_event(carom_watch *watch, const carom_event *event)
{
    int ball = watch && event ? index_of(watch, event->ball) : CAROM_NONE;
    if (ball == CAROM_NONE || watch->cue < 0 || watch->cue >= CAROM_MATCH_BALLS) {
        return;
    }
    int other = index_of(watch, event->other);
    if (event->type == CAROM_EVENT_BALL && other != CAROM_NONE) {
        note_hit(watch, ball, other, event);
    } else if (event->type == CAROM_EVENT_POCKET) {
        note_pocket(watch, ball, event);
    } else if (event->type == CAROM_EVENT_LAND) {
        note_landing(watch, ball, event);
    } else if (event->type == CAROM_EVENT_OFF_TABLE) {
        watch->facts.off_table |= only(ball);
        note_place(watch, ball, event->point, event->time);
    } else if (event->type != CAROM_EVENT_WALL || !note_cushion(watch, ball, event)) {
        return;
    }
    carom_tally_shot(&watch->tally, watch->ids[watch->cue], event);
    watch->facts.cushions_before_first = (int32_t)watch->tally.cushions_before_first;
    watch->facts.cushions_before_second = (int32_t)watch->tally.cushions_before_second;
}

void carom_end_watch(carom_watch *watch, const carom_world *world)
{
    for (int ball = 0; watch && world && ball < CAROM_MATCH_BALLS; ball++) {
        carom_ball_def def;
        bool is_there = watch->ids[ball] != CAROM_NO_ID && !has(watch->facts.pocketed | watch->facts.off_table, ball);
        if (is_there && carom_get_ball(world, watch->ids[ball], &def) == CAROM_OK) {
            note_place(watch, ball, def.position, carom_time(world));
        }
    }
}

carom_status crm_watch_to_rest(carom_watch *watch, carom_world *world)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    stop.max_work = WORK_PER_READ;
    carom_stop_reason reason = CAROM_STOPPED_AT_MAX_WORK;
    while (reason == CAROM_STOPPED_AT_MAX_WORK) {
        TRY(carom_advance_until(world, watch->strike_time + LONGEST_SHOT, &stop, &reason));
        for (carom_event event; carom_next_event(world, &event);) {
            carom_watch_event(watch, &event);
        }
    }
    if (reason != CAROM_STOPPED_AT_REST) {
        return REFUSE(CAROM_LIMIT, "the balls were not at rest after %g seconds", LONGEST_SHOT);
    }
    carom_end_watch(watch, world);
    return CAROM_OK;
}
