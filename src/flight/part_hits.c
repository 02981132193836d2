#include "flight/part_hits.h"

#include "flight/wall_motion.h"
#include "state/events.h"

bool crm_any_part_is_driven(const carom_world *world)
{
    for (size_t i = 0; i < world->moving_walls.count; i++) {
        if (wall_is_driven(moving_wall(world, crm_set_at(&world->moving_walls, i)))) {
            return true;
        }
    }
    return false;
}

void crm_join_part(touch *link, const wall *owner, vec2 point)
{
    const carom_part_def *def = &owner->mechanism->def;
    if (wall_is_driven(owner)) {
        bool turns = def->type == CAROM_PART_FLIPPER;
        link->lever = turns ? vec2_perp(vec2_sub(point, owner->hub)) : part_facing(def);
        link->yield = 1 / (turns ? def->inertia : def->mass);
        double arm = vec2_dot(link->lever, link->normal);
        link->mass = 1 / (1 / link->mass + link->yield * arm * arm);
    }
}

static double kick_of(const carom_part_def *def, const touch *link)
{
    if (link->approach <= def->threshold || link->kick > 0) {
        return 0;
    }
    if (def->type != CAROM_PART_SLINGSHOT) {
        return def->type == CAROM_PART_BUMPER ? def->speed : 0;
    }
    vec2 span = vec2_sub(def->to, def->from);
    double share = vec2_dot(vec2_sub(link->on_wall.center, def->from), span) / vec2_dot(span, span);
    return link->on_wall.at.on_left ? def->speed * greater(4 * share * (1 - share), 0) : 0;
}

void crm_open_part_touch(const cluster *group, touch *link, const wall *owner)
{
    const mechanism *part = owner->mechanism;
    link->kick = group->world->playfield.tilted ? 0 : kick_of(&part->def, link);
    link->has_kicked |= link->kick > 0;
    if (part->def.type == CAROM_PART_FLIPPER) {
        double soft = material_against(group->world, group->members.items[link->a].slot, owner).restitution;
        link->surface.restitution = soft / (1 + part->def.restitution_falloff * greater(link->approach, 0));
    }
    /* What looks like a hit at the start of a leg is the steady push of the coil or the spring. */
    double step = part->jump * fabs(vec2_dot(link->lever, link->normal));
    link->is_push = link->yield > 0 && link->approach <= greater(2 * step, rest_speed(group->world, link->radius));
}

void crm_finish_part_touch(const cluster *group, const touch *link, wall *owner)
{
    carom_world *world = group->world;
    mechanism *part = owner->mechanism;
    carom_event event = {.normal = link->normal, .speed = link->first_speed, .impulse = link->total_impulse};
    bool drops = part->def.type == CAROM_PART_DROP_TARGET && !part->def.down && link->first_speed > part->def.threshold;
    if (link->has_kicked || drops) {
        event.type = drops ? CAROM_EVENT_DROP : CAROM_EVENT_KICK;
        crm_record_meeting(world, event, group->members.items[link->a].slot, link->partner);
    }
    if (drops) {
        part->def.down = true;
        crm_prompt_part(world, owner);
    }
    if (link->jolt != 0) {
        crm_begin_wall_change(world, owner);
        if (part->def.type == CAROM_PART_FLIPPER) {
            owner->def.spin += link->jolt;
        } else {
            owner->def.velocity = vec2_add_scaled(owner->def.velocity, link->lever, link->jolt);
        }
        part->jolt += link->jolt;
        part->due = world->clock.now;
        crm_end_wall_change(world, owner);
    }
}
