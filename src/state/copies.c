/* The world's own copies of the walls and the actions that callers give. */
#include "state/storage.h"

void crm_free_wall_def(memory *heap, carom_wall_def *def)
{
    crm_free(heap, (void *)def->points);
    crm_free(heap, (void *)def->name);
    def->points = NULL;
    def->name = NULL;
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

bool crm_copy_wall_def(memory *heap, const carom_wall_def *def, carom_wall_def *copy)
{
    const vec2 *points = def->shape == CAROM_WALL_CHAIN && def->point_count > 0 ? def->points : NULL;
    const char *name = def->name;
    *copy = *def;
    copy->points = copy_of(heap, points, copy->point_count, sizeof *points);
    copy->point_count = points != NULL ? copy->point_count : 0;
    copy->name = copy_of_name(heap, name);
    if ((copy->points == NULL) != (points == NULL) || (copy->name == NULL) != (name == NULL)) {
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
    copy->strike = copy_of(heap, action->strike, 1, sizeof *action->strike);
    copy->name = copy_of_name(heap, action->name);
    bool whole = (ball_def == NULL) == (action->ball == NULL) && (wall_def == NULL) == (action->wall == NULL) &&
                 (copy->strike == NULL) == (action->strike == NULL) && (copy->name == NULL) == (action->name == NULL);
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
