#include "detect/wall_legs.h"

#include "detect/predict.h"
#include "math/exponential.h"
#include "math/trig.h"

carom_wall_def crm_wall_now(const carom_world *world, const wall *subject)
{
    carom_wall_def def = subject->def;
    double elapsed = world->clock.now - subject->time;
    if (wall_moves(subject) && elapsed != 0) {
        path hub = hub_motion(subject, world->clock.now);
        def.offset = vec2_add(def.offset, hub.position);
        def.velocity = hub.velocity;
        def.angle = crm_wrap_angle(def.angle + def.spin * elapsed);
    }
    return def;
}

carom_wall_def crm_wall_as_steered(const carom_world *world, const wall *subject)
{
    carom_wall_def def = crm_wall_now(world, subject);
    def.jammed = subject->jam.holds;
    def.velocity = def.jammed ? subject->jam.velocity : def.velocity;
    def.spin = def.jammed ? subject->jam.spin : def.spin;
    return def;
}

void crm_begin_wall_change(carom_world *world, wall *subject)
{
    crm_unindex_wall(world, subject);
    subject->def = crm_wall_now(world, subject);
    if (UNLIKELY(subject->def.hinge != NULL)) {
        const carom_hinge *hinge = subject->def.hinge;
        subject->def.spin = (subject->def.spin + subject->spin_surplus) *
                            crm_decay(hinge->damping * (world->clock.now - subject->time));
        subject->spin_surplus = 0;
    }
    subject->acceleration = (vec2){0, 0};
    subject->accelerates = false;
    subject->time = world->clock.now;
    subject->stamp++;
    stir(world);
}

static box outline_box(const carom_world *world, const wall *subject, box (*of)(const wall *, const wall_piece *))
{
    const wall_piece *pieces = world->pieces.items + subject->first_piece;
    box bounds = of(subject, pieces);
    for (uint32_t i = 1; i < subject->piece_count; i++) {
        bounds = box_union(bounds, of(subject, &pieces[i]));
    }
    return bounds;
}

static box standing_box(const wall *owner, const wall_piece *piece)
{
    (void)owner;
    return crm_piece_box(piece);
}

static double leg_duration(const carom_world *world, const wall *subject)
{
    double duration = subject->turns ? TURN_PER_LEG / fabs(subject->def.spin) : INFINITY;
    double speed = vec2_length(subject->def.velocity);
    if (speed > 0) {
        double size = vec2_taxicab(box_size(outline_box(world, subject, standing_box)));
        double distance = greater(SIZE_PER_LEG * size, OFFSET_PER_LEG * vec2_taxicab(subject->def.offset));
        distance = distance > 0 ? distance : speed * tick_of(world);
        duration = lesser(
            duration,
            (world->derived.periodic ? lesser(world->derived.period.x, world->derived.period.y) : distance) / speed);
    }
    return duration;
}

route_leg crm_route_now(const carom_world *world, const wall *subject, const carom_wall_def *def)
{
    carom_route route = *def->route;
    bool is_paused = subject != NULL && subject->is_paused;
    route.delay = is_paused ? 0 : route.delay;
    return crm_route_leg(&route, def->offset, is_paused ? subject->paused_at : outer_time(world),
                         2 * shortest_wait(world));
}

static void note_delay(const carom_world *world, wall *subject)
{
    if (subject->is_paused && subject->def.route != NULL) {
        ((carom_route *)subject->def.route)->delay = outer_time(world) - subject->paused_at;
    }
}

void crm_note_route_delays(carom_world *world)
{
    for (size_t i = 1; world->jams.any && i < world->walls.count; i++) {
        note_delay(world, &world->walls.items[i]);
    }
}

/* Gives a wall the motion of its route, which waits while it is jammed. Returns how long that holds. */
static double follow_route(const carom_world *world, wall *subject)
{
    if (subject->jam.holds) {
        subject->paused_at = subject->is_paused ? subject->paused_at : outer_time(world) - subject->def.route->delay;
        subject->is_paused = true;
        return INFINITY;
    }
    note_delay(world, subject);
    subject->is_paused = false;
    subject->paused_at = 0;
    route_leg leg = crm_route_now(world, subject, &subject->def);
    subject->def.offset = leg.motion.position;
    subject->def.velocity = leg.motion.velocity;
    subject->acceleration = leg.motion.acceleration;
    subject->accelerates = !vec2_is_zero(subject->acceleration);
    return leg.duration;
}

/* Holds a hinged wall at its stops. Returns how long its spin stays as it is. */
static double follow_hinge(const carom_world *world, wall *subject)
{
    carom_wall_def *def = &subject->def;
    double until_tick = subject->spin_surplus != 0 ? greater(world->clock.tick_end - world->clock.now, 0) : INFINITY;
    double room = room_to_turn(def, def->spin);
    if (room <= HINGE_STOP_GAP + 2 * shortest_wait(world) * fabs(def->spin)) {
        def->angle = def->spin > 0 ? def->hinge->max_angle : def->spin < 0 ? def->hinge->min_angle : def->angle;
        def->spin = 0;
    }
    def->spin = fabs(def->spin) < LEAST_HINGE_TURN * def->hinge->damping && subject->spin_surplus == 0 ? 0 : def->spin;
    if (def->spin == 0) {
        return INFINITY;
    }
    return lesser(lesser(room / fabs(def->spin), until_tick),
                  def->hinge->damping > 0 ? DAMPING_PER_LEG / def->hinge->damping : INFINITY);
}

void crm_prompt_part(carom_world *world, wall *subject)
{
    subject->mechanism->due = world->clock.now;
    crm_retime_wall(world, subject);
    world->call.halt = true;
}

/* A step in space was planned with the walls as they were. */
static void end_steps_near(carom_world *world, box region)
{
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        ball *subject = &world->balls[slot];
        if (!ball_is_removed(subject) && is_in_space(world, slot) &&
            box_meets(region, box_around(subject->position, (1 + 2 * SPACE_STRIDE) * subject->radius))) {
            bring_up_to_date(world, subject);
            crm_predict(world, slot);
        }
    }
}

void crm_end_wall_change(carom_world *world, wall *subject)
{
    if (subject->removed) {
        crm_retime_wall(world, subject);
        return;
    }
    double steady = subject->def.route != NULL   ? follow_route(world, subject)
                    : subject->def.hinge != NULL ? follow_hinge(world, subject)
                                                 : INFINITY;
    if (world->derived.periodic && !vec2_is_zero(subject->def.velocity) && subject->def.route == NULL) {
        subject->def.offset = less_periods(world, subject->def.offset, periods_in(world, subject->def.offset));
    }
    crm_shape_wall(subject, world->pieces.items + subject->first_piece);
    world->walls.greatest_extent = greater(world->walls.greatest_extent, subject->extent);
    subject->leg_end = time_after(world, lesser(steady, leg_duration(world, subject)));
    subject->leg_end = wall_travels(subject) ? wall_due(subject) : subject->leg_end;
    crm_retime_wall(world, subject);
    crm_index_wall(world, subject);
    box way = outline_box(world, subject, crm_piece_sweep);
    if (UNLIKELY(world->has_levels)) {
        end_steps_near(world, way);
    }
    crm_predict_region(world, way, subject->leg_end);
    world->call.work += LEG_WORK + subject->piece_count;
    world->call.halt = true;
}
