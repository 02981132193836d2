/* The world's own copies of the walls and the actions that callers give. */
#include "state/storage.h"

void crm_free_wall_def(memory *heap, carom_wall_def *def)
{
    const void *blocks[] = {def->points, def->name,  def->route != NULL ? def->route->points : NULL,
                            def->route,  def->hinge, def->zone != NULL ? def->zone->portal : NULL,
                            def->zone};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        if (blocks[i] != NULL) {
            crm_free(heap, (void *)blocks[i]);
        }
    }
    def->points = NULL;
    def->name = NULL;
    def->route = NULL;
    def->hinge = NULL;
    def->zone = NULL;
}

static const void *copy_of(memory *heap, const void *original, size_t count, size_t size)
{
    void *copy = original != NULL ? crm_allocate(heap, count, size) : NULL;
    return copy != NULL ? memcpy(copy, original, count * size) : NULL;
}

static const char *copy_of_name(memory *heap, const char *name)
{
    return name != NULL ? crm_copy_text(heap, name) : NULL;
}

/* Replaces the route, the hinge and the zone by copies, or by NULL where memory runs out. False if it does. */
static bool own_attachments(memory *heap, carom_wall_def *def)
{
    const carom_wall_def given = *def;
    carom_route *route = (carom_route *)copy_of(heap, given.route, 1, sizeof *route);
    carom_zone *zone = (carom_zone *)copy_of(heap, given.zone, 1, sizeof *zone);
    def->route = route;
    def->zone = zone;
    def->hinge = copy_of(heap, given.hinge, 1, sizeof *def->hinge);
    bool whole = (route == NULL) == (given.route == NULL) && (zone == NULL) == (given.zone == NULL) &&
                 (def->hinge == NULL) == (given.hinge == NULL);
    if (route != NULL) {
        bool loops = route->type == CAROM_ROUTE_LOOP;
        route->point_count = loops ? route->point_count : 0;
        route->points = copy_of(heap, loops ? route->points : NULL, route->point_count, sizeof *route->points);
        whole = whole && loops == (route->points != NULL);
    }
    if (zone != NULL && zone->portal != NULL) {
        zone->portal = crm_copy_text(heap, zone->portal);
        whole = whole && zone->portal != NULL;
    }
    return whole;
}

bool crm_copy_wall_def(memory *heap, const carom_wall_def *def, carom_wall_def *copy)
{
    const vec2 *points = def->shape == CAROM_WALL_CHAIN && def->point_count > 0 ? def->points : NULL;
    const char *name = def->name;
    *copy = *def;
    copy->points = copy_of(heap, points, copy->point_count, sizeof *points);
    copy->point_count = points != NULL ? copy->point_count : 0;
    copy->name = copy_of_name(heap, name);
    bool is_plain = copy->route == NULL && copy->hinge == NULL && copy->zone == NULL;
    if ((!is_plain && !own_attachments(heap, copy)) || (copy->points == NULL) != (points == NULL) ||
        (copy->name == NULL) != (name == NULL)) {
        crm_free_wall_def(heap, copy);
        return false;
    }
    return true;
}

void crm_free_action(memory *heap, carom_action *action)
{
    if (action->ball != NULL) {
        crm_free(heap, (void *)action->ball->name);
    }
    if (action->wall != NULL) {
        crm_free_wall_def(heap, (carom_wall_def *)action->wall);
    }
    if (action->tether != NULL) {
        crm_free(heap, (void *)action->tether->name);
    }
    crm_free(heap, (void *)action->tether);
    crm_free(heap, (void *)action->other_name);
    crm_free(heap, (void *)action->ball);
    crm_free(heap, (void *)action->wall);
    crm_free(heap, (void *)action->strike);
    crm_free(heap, (void *)action->name);
    crm_free(heap, action);
}

carom_action *crm_copy_action(memory *heap, const carom_action *action)
{
    carom_action *copy = (carom_action *)copy_of(heap, action, 1, sizeof *action);
    if (copy == NULL) {
        return NULL;
    }
    carom_ball_def *ball_def = (carom_ball_def *)copy_of(heap, action->ball, 1, sizeof *ball_def);
    carom_wall_def *wall_def = action->wall != NULL ? crm_allocate(heap, 1, sizeof *wall_def) : NULL;
    copy->ball = ball_def;
    copy->wall = wall_def;
    carom_tether_def *tether_def = (carom_tether_def *)copy_of(heap, action->tether, 1, sizeof *tether_def);
    copy->tether = tether_def;
    copy->other_name = copy_of_name(heap, action->other_name);
    copy->strike = copy_of(heap, action->strike, 1, sizeof *action->strike);
    copy->name = copy_of_name(heap, action->name);
    bool whole = (ball_def == NULL) == (action->ball == NULL) && (wall_def == NULL) == (action->wall == NULL) &&
                 (copy->strike == NULL) == (action->strike == NULL) && (copy->name == NULL) == (action->name == NULL) &&
                 (tether_def == NULL) == (action->tether == NULL) &&
                 (copy->other_name == NULL) == (action->other_name == NULL);
    if (tether_def != NULL && tether_def->name != NULL) {
        tether_def->name = crm_copy_text(heap, tether_def->name);
        whole = whole && tether_def->name != NULL;
    }
    if (ball_def != NULL && ball_def->name != NULL) {
        ball_def->name = crm_copy_text(heap, ball_def->name);
        whole = whole && ball_def->name != NULL;
    }
    if (wall_def != NULL) {
        whole = crm_copy_wall_def(heap, action->wall, wall_def) && whole;
    }
    if (!whole) {
        crm_free_action(heap, copy);
    }
    return whole ? copy : NULL;
}

bool crm_copy_actions(carom_world *copy, const carom_world *world)
{
    if (!crm_set_reserve(&copy->heap, &copy->actions.queue, world->actions.queue.count)) {
        return false;
    }
    for (size_t i = 0; i < world->actions.queue.count; i++) {
        carom_action *action = crm_copy_action(&copy->heap, crm_set_at(&world->actions.queue, i)->item);
        if (action == NULL) {
            return false;
        }
        crm_set_insert(&copy->actions.queue, (set_key){action->time, copy->actions.serial++}, action);
    }
    return true;
}

void crm_forget_actions(carom_world *world)
{
    for (size_t i = 0; i < world->actions.queue.nodes.count; i++) {
        if (world->actions.queue.nodes.items[i].item != NULL) {
            crm_free_action(&world->heap, world->actions.queue.nodes.items[i].item);
        }
    }
    crm_set_clear(&world->actions.queue);
}
