/* Plans a step of a rig. */
#include "motion/rig.h"

tether_line crm_line_of(const carom_world *world, const tether *tie)
{
    path first = present_path(world, tie->ends[0]);
    path second = tie->ends[1] != 0 ? present_path(world, tie->ends[1]) : (path){.position = tie->def.anchor};
    tether_line line = {.offset = shortest_offset(world, first.position, second.position),
                        .velocity = vec2_sub(second.velocity, first.velocity)};
    line.distance = vec2_length(line.offset);
    line.slack = tie->def.length - line.distance;
    line.parting = line.distance > 0 ? vec2_dot(line.offset, line.velocity) / line.distance : 0;
    line.radius = lesser(world->balls[tie->ends[0]].radius, world->balls[tie->ends[tie->ends[1] != 0]].radius);
    return line;
}

double crm_least_parting(const carom_world *world, const tether *tie, const tether_line *line, double height)
{
    double across = vec2_dot(line->velocity, line->velocity) - line->parting * line->parting;
    double pull = greater(across, 0) / tie->def.length;
    for (int end = 0; end < 2 && tie->ends[end] != 0; end++) {
        pull += vec2_taxicab(pull_at(world, tie->ends[end], world->balls[tie->ends[end]].position));
    }
    return sqrt(2 * pull * height * line->radius) + SPEED_SLACK * vec2_taxicab(world->balls[tie->ends[0]].velocity);
}

bool crm_may_pull(const carom_world *world, const tether *tie, const tether_line *line)
{
    if (tether_is_idle(world, tie) || !is_at_length(tie, line)) {
        return false;
    }
    return tie->def.rigid || (tie->def.taut && line->parting >= 0) || line->slack < -MOST_STRETCH * line->radius ||
           fabs(line->parting) <= crm_least_parting(world, tie, line, TAUT_SLACK);
}

/* The inverse of the time in which the forces on a rig change. */
static double pace_of(const rig *parts, const path *stage)
{
    const carom_world *world = parts->world;
    double pace = 0;
    for (size_t i = 0; i < parts->links.count; i++) {
        const rig_link *link = &parts->links.items[i];
        double per_length = 1 / link->tie->def.length;
        bool is_anchored = link->ends[1] == parts->balls.count;
        path relative = is_anchored ? stage[link->ends[0]] : path_relative(stage[link->ends[0]], stage[link->ends[1]]);
        double inverse_mass = parts->balls.items[link->ends[0]].inverse_mass +
                              (is_anchored ? 0 : parts->balls.items[link->ends[1]].inverse_mass);
        double stiffness = (fabs(link->load) * inverse_mass + vec2_taxicab(relative.acceleration)) * per_length;
        pace = greater(pace, vec2_length(relative.velocity) * per_length + sqrt(stiffness));
    }
    double of_forces = 0;
    for (size_t i = 0; i < parts->balls.count; i++) {
        uint32_t slot = parts->balls.items[i].slot;
        of_forces = greater(of_forces, crm_pace_of_forces(world, slot, world->balls[slot].position, stage[i].velocity));
    }
    return pace + of_forces;
}

/* Whether nothing would move but for rounding, or for a swing that drag has all but ended. */
static bool stands_still(const rig *parts, const path *stage, double pace)
{
    const carom_world *world = parts->world;
    bool stands = true;
    bool has_drag = false;
    bool is_faint = true;
    for (size_t i = 0; i < parts->balls.count; i++) {
        uint32_t slot = parts->balls.items[i].slot;
        const ball *subject = &world->balls[slot];
        double stirring = vec2_taxicab(stage[i].velocity) * pace + vec2_taxicab(stage[i].acceleration);
        stands &= (pace > 0 || vec2_is_zero(stage[i].velocity)) &&
                  stirring <= TENSION_ROUNDING * vec2_taxicab(pull_at(world, slot, subject->position));
        has_drag |= conditions_of(world, slot)->drag > 0;
        is_faint &= stirring < LEAST_SWING * subject->radius * pace * pace;
    }
    return stands || (has_drag && is_faint);
}

/* The share of a step after which a rope has just gone slack, if its tension falls evenly to the end's. */
static double share_until_slack(const rig_link *link, double end_tension)
{
    if (link->tie->def.rigid || !link->pulls || end_tension >= 0) {
        return 1;
    }
    double start = greater(link->start_tension, 0);
    double share = start / (start - end_tension);
    return share > SLACKENING_NEAR ? SLACKENING_APPROACH * share : share + SLACKENING_LEAD;
}

/* Gives the balls their curves, and returns the share of them for which the same ropes pull. */
static double plan_curves(rig *parts, double pace)
{
    carom_world *world = parts->world;
    size_t count = parts->balls.count;
    path *stages = parts->stages.items;
    curve_system system = {count, stages, crm_accelerate_rig, parts, INFINITY};
    for (size_t i = 0; i < count; i++) {
        system.radius = lesser(system.radius, world->balls[parts->balls.items[i].slot].radius);
    }
    double span = crm_integrate(&system, lesser(CURVE_TURN_PER_STEP / pace, CAROM_MAX_MAGNITUDE));
    for (size_t i = 0; i < count; i++) {
        world->traits[parts->balls.items[i].slot].curve =
            join_ends(stages[i], stages[(CURVE_STAGES - 1) * count + i], span);
    }
    double share = 1;
    for (size_t i = 0; i < parts->links.count; i++) {
        share = lesser(share, share_until_slack(&parts->links.items[i], parts->links.items[i].load));
    }
    return share;
}

static void start_segments(rig *parts, double share)
{
    carom_world *world = parts->world;
    const rig_ball *end = parts->balls.items + parts->balls.count;
    bool is_coarse = true;
    for (const rig_ball *member = parts->balls.items; member < end; member++) {
        is_coarse &= is_calm_on_curve(world, member->slot);
    }
    for (const rig_ball *member = parts->balls.items; member < end; member++) {
        share = lesser(share, crm_share_of_curve(world, member->slot, is_coarse));
    }
    for (const rig_ball *member = parts->balls.items; member < end; member++) {
        motion_segment *segment = &world->courses[member->slot].segment;
        *segment = crm_segment_of_curve(world, member->slot, share);
        segment->end = time_after(world, segment->end);
    }
}

/* Plans a plain pendulum that is well under way, and needs no matrix. False if the rig is anything else. */
static bool plan_swing(rig *parts)
{
    carom_world *world = parts->world;
    rig_link *link = parts->links.items;
    uint32_t slot = parts->balls.items->slot;
    ball *subject = &world->balls[slot];
    ball_traits *traits = &world->traits[slot];
    if (parts->links.count != 1 || parts->balls.count != 1 || conditions_vary(&traits->conditions)) {
        return false;
    }
    double length = link->tie->def.length;
    vec2 pull = traits->conditions.pull;
    vec2 out = vec2_scale(link->offset, -1 / vec2_length(link->offset));
    double speed = vec2_cross(out, subject->velocity);
    double gain = vec2_cross(out, pull);
    double least = 2 * TENSION_ROUNDING * vec2_taxicab(pull);
    link->start_tension = speed * speed / length + vec2_dot(out, pull);
    if (!(speed * speed * vec2_taxicab(pull) / length + gain * gain > least * least || (least == 0 && speed != 0)) ||
        (!link->tie->def.rigid && link->start_tension < -least)) {
        return false;
    }
    crm_store_place(world, subject,
                    wrap_position(world, vec2_add(subject->position, vec2_add_scaled(link->offset, out, length))));
    subject->velocity = vec2_scale(vec2_perp(out), speed);
    traits->curve = crm_swing_curve(vec2_scale(out, length), subject->velocity, pull, subject->radius);
    link->tie->def.taut = true;

    /* The tension is three times the fall, over the length, more than at the start. */
    vec2 moved = vec2_scale(subject->velocity, traits->curve.span);
    for (int i = 0; i < 4; i++) {
        moved = vec2_add(moved, traits->curve.terms[i]);
    }
    start_segments(parts, share_until_slack(link, link->start_tension + 3 * vec2_dot(pull, moved) / length));
    return true;
}

void crm_plan_rig(rig *parts)
{
    carom_world *world = parts->world;
    path *stage = parts->stages.items;
    if (plan_swing(parts)) {
        return;
    }
    for (size_t i = 0; i < parts->balls.count; i++) {
        stage[i] = (path){.velocity = world->balls[parts->balls.items[i].slot].velocity};
    }
    crm_fit_rig(parts, stage);
    crm_choose_ropes(parts, stage);
    double pace = pace_of(parts, stage);
    bool stands = stands_still(parts, stage, pace);
    for (size_t i = 0; i < parts->links.count; i++) {
        rig_link *link = &parts->links.items[i];
        link->offset = vec2_scale(link->normal, link->distance);
        link->start_tension = link->tie->tension = link->load;
        link->tie->def.taut = link->pulls;
    }
    for (size_t i = 0; i < parts->balls.count; i++) {
        uint32_t slot = parts->balls.items[i].slot;
        ball *subject = &world->balls[slot];
        crm_store_place(world, subject, wrap_position(world, vec2_add(subject->position, stage[i].position)));
        subject->velocity = stands ? (vec2){0, 0} : stage[i].velocity;
        stage[i].position = (vec2){0, 0};
        world->courses[slot].segment = (motion_segment){stands ? (vec2){0, 0} : stage[i].acceleration, INFINITY,
                                                        .kind = stands ? SEGMENT_STANDING : SEGMENT_GLIDING};
    }
    if (!stands && pace > 0) {
        start_segments(parts, plan_curves(parts, pace));
    }
    world->call.work += parts->balls.count + parts->links.count + parts->matrix.count / 4;
}

void crm_free_rig(carom_world *world)
{
    rig *parts = world->scratch.rig;
    if (parts != NULL) {
        ARRAY_FREE(&world->heap, parts->balls);
        ARRAY_FREE(&world->heap, parts->links);
        ARRAY_FREE(&world->heap, parts->matrix);
        ARRAY_FREE(&world->heap, parts->stages);
        crm_free(&world->heap, parts);
    }
}
