#include "draw/flashes.h"

/* In a larger crowd the flashes would be a constant flicker. */
#define MOST_BALLS_THAT_FLASH 150
#define FAINTEST 0.15 /* of a hard hit's speed: a softer one makes no flash */

static bool lights_up(const carom_world *world, const carom_event *event)
{
    const uint32_t telling = CAROM_EVENT_WALL | CAROM_EVENT_ENTER | CAROM_EVENT_JAM | CAROM_EVENT_KICK |
                             CAROM_EVENT_DROP | CAROM_EVENT_TURN | CAROM_EVENT_POCKET | CAROM_EVENT_STRIKE;
    carom_wall_def wall;
    return event->wall >= 0 && (event->type & telling) && carom_get_wall(world, event->wall, &wall) == CAROM_OK &&
           (wall.kick > 0 || event->type != CAROM_EVENT_WALL);
}

void flashes_follow(flashes *set, const carom_world *world, const sample *now, double hard_speed)
{
    for (size_t i = 0; i < now->events.count; i++) {
        const carom_event *event = &now->events.items[i];
        flash made = {event->time, event->point, 0, 0, lights_up(world, event) ? event->wall : CAROM_NO_ID};
        if (now->count <= MOST_BALLS_THAT_FLASH && (event->type & CAROM_EVENTS_IMPACTS) &&
            event->speed > FAINTEST * hard_speed) {
            size_t index = sample_index(now, event->ball);
            made.radius = index == NOT_SAMPLED ? 0 : fmin(now->balls.radii[index], now->mean_radius);
            made.strength = event->speed < hard_speed ? event->speed / hard_speed : 1;
        }
        if (made.radius > 0 || made.wall != CAROM_NO_ID) {
            set->ring[set->made++ % MOST_FLASHES] = made;
        }
    }
}

/* Falls from 1 to 0. */
static double life_left(const flash *light, double time)
{
    return within(1 - (time - light->time) / FLASH_DURATION, 0, 1);
}

double wall_light(const flashes *set, carom_wall_id wall, double time)
{
    double brightest = 0;
    for (size_t i = 0; i < set->made && i < MOST_FLASHES; i++) {
        if (set->ring[i].wall == wall) {
            brightest = fmax(brightest, life_left(&set->ring[i], time));
        }
    }
    return brightest;
}

void draw_flashes(draw_list *list, const camera *view, const flashes *set, double time)
{
    for (size_t i = 0; i < set->made && i < MOST_FLASHES; i++) {
        const flash *light = &set->ring[i];
        double life = life_left(light, time);
        if (life > 0 && light->radius > 0) {
            double radius = light->radius * view->scale * (0.6 + 0.9 * light->strength) * (1.3 - 0.5 * life);
            draw_glow(list, to_screen(view, light->place), radius,
                      faded(0xfffff4d6, 0.8 * life * life * light->strength));
        }
    }
}
