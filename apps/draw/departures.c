#include "draw/departures.h"

#include "draw/height.h"
#include "draw/marks.h"

#define FLOOR_SIZE 0.55 /* of a ball on the floor, as a share of one on the cloth */

static flier flier_of(const carom_ball_def *ball, carom_ball_id id, double time)
{
    return (flier){id, face_of(ball, id), time, ball->position, ball->velocity, ball->radius, ball->height};
}

static void note_departure(departures *set, const carom_world *world, const carom_event *event)
{
    carom_ball_def ball;
    if (carom_get_pocketed_ball(world, event->ball, &ball) == CAROM_OK) {
        set->ring[set->made++ % MOST_FLIERS] = flier_of(&ball, event->ball, event->time);
        return;
    }
    for (size_t i = 0; i < set->aloft_count; i++) {
        flier seen = set->aloft[i];
        if (seen.id == event->ball) {
            seen.time = event->time;
            seen.velocity = times(direction_of(towards(seen.place, event->point)), event->speed);
            seen.place = event->point;
            set->ring[set->made++ % MOST_FLIERS] = seen;
        }
    }
}

void departures_follow(departures *set, const carom_world *world, const sample *now)
{
    for (size_t i = 0; i < now->events.count; i++) {
        if (now->events.items[i].type == CAROM_EVENT_OFF_TABLE) {
            note_departure(set, world, &now->events.items[i]);
        }
    }
    set->aloft_count = 0;
    for (size_t i = 0; i < now->count && set->aloft_count < MOST_FLIERS; i++) {
        carom_ball_def ball;
        if (now->balls.heights[i] > 0 && carom_get_ball(world, now->balls.ids[i], &ball) == CAROM_OK) {
            set->aloft[set->aloft_count++] = flier_of(&ball, now->balls.ids[i], now->settings.time);
        }
    }
}

void draw_departures(draw_list *list, const camera *view, const departures *set, double time)
{
    for (size_t i = 0; i < set->made && i < MOST_FLIERS; i++) {
        const flier *gone = &set->ring[i];
        double share = (time - gone->time) / FALLING_SECONDS;
        if (share < 0 || share >= 1) {
            continue;
        }
        double radius = gone->radius * view->scale;
        point place = to_screen(view, along(gone->place, gone->velocity, time - gone->time));
        double size = radius * (swell_at(gone->height, gone->radius) * (1 - share) + FLOOR_SIZE * share);
        draw_rolling_ball(list, place, size, &gone->face, view->turned);
        draw_disc(list, place, size + 0.5, faded(COLOR_BACKGROUND, share * share));
        /* The ball itself may be out of sight by now. */
        point exit = kept_in(padded(view->viewport, -radius), to_screen(view, gone->place));
        draw_ring(list, exit, radius * (1 + 2 * share), 2, faded(COLOR_ALARM, 1 - share));
    }
}
