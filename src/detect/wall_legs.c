#include "detect/wall_legs.h"

#include "detect/predict.h"
#include "math/trig.h"

carom_wall_def crm_wall_now(const carom_world *world, const wall *subject)
{
    carom_wall_def def = subject->def;
    double elapsed = world->clock.now - subject->time;
    if (wall_moves(subject) && elapsed != 0) {
        def.offset = vec2_add_scaled(def.offset, def.velocity, elapsed);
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

void crm_prompt_part(carom_world *world, wall *subject)
{
    subject->mechanism->due = world->clock.now;
    crm_retime_wall(world, subject);
    world->call.halt = true;
}

void crm_end_wall_change(carom_world *world, wall *subject)
{
    if (subject->removed) {
        crm_retime_wall(world, subject);
        return;
    }
    if (world->derived.periodic && !vec2_is_zero(subject->def.velocity)) {
        subject->def.offset = less_periods(world, subject->def.offset, periods_in(world, subject->def.offset));
    }
    crm_shape_wall(subject, world->pieces.items + subject->first_piece);
    world->walls.greatest_extent = greater(world->walls.greatest_extent, subject->extent);
    subject->leg_end = time_after(world, leg_duration(world, subject));
    subject->leg_end = wall_travels(subject) ? wall_due(subject) : subject->leg_end;
    crm_retime_wall(world, subject);
    crm_index_wall(world, subject);
    crm_predict_region(world, outline_box(world, subject, crm_piece_sweep), subject->leg_end);
    world->call.work += LEG_WORK + subject->piece_count;
    world->call.halt = true;
}
