/* The cue's strike. docs/billiards.md has the formulas. */
#include "billiards/billiards.h"

/* A ball's mass over the usual effective mass of the end of a shaft. */
#define USUAL_END_MASS_RATIO 30

carom_strike carom_strike_defaults(void)
{
    return (carom_strike){0};
}

carom_status carom_check_strike(const carom_world *world, const carom_strike *strike)
{
    REQUIRE(world);
    TRY(crm_check_strike_values(strike));
    if (!has_table(world)) {
        return crm_fail(CAROM_NOT_FOUND, "a cue needs a table, and the world has none");
    }
    double offset = vec2_length((vec2){strike->side, strike->top});
    if (offset > world->plane.table.max_tip_offset * (1 + TIP_OFFSET_ROUNDING)) {
        return crm_fail(CAROM_INVALID,
                        "side and top would be a miscue: the tip is %.4g radii from the centre, and may be at most %g",
                        offset, world->plane.table.max_tip_offset);
    }
    return CAROM_OK;
}

carom_status crm_try_strike(const carom_world *world, carom_ball_id id, const carom_strike *strike, carom_ball_def *def)
{
    TRY(carom_check_strike(world, strike));
    TRY(carom_get_ball(world, id, def));
    const carom_table_def *table = &world->plane.table;
    double left = -strike->side;
    double top = def->puck ? 0 : strike->top;
    double speed = (1 + table->tip_restitution) * strike->speed /
                   (1 + def->mass / table->cue_mass + (left * left + top * top) / def->inertia);

    vec2 aim = crm_direction(strike->aim);
    vec2 elevation = crm_direction(strike->elevation);
    double spin = speed / (def->inertia * def->radius);
    vec2 tumble = vec2_rotate((vec2){-left * elevation.y, top}, aim);
    def->spin = (carom_vec3){spin * tumble.x, spin * tumble.y, -spin * left * elevation.x};

    double end_ratio = table->cue_end_mass > 0 ? def->mass / table->cue_end_mass : USUAL_END_MASS_RATIO;
    double clear = 1 - left * left;
    vec2 squirt = {1 + end_ratio + clear / def->inertia, left * sqrt(clear) / def->inertia};
    squirt = (vec2){1, squirt.y / squirt.x};
    def->velocity = vec2_scale(vec2_unrotate(aim, squirt), speed * greater(elevation.x, 0) / vec2_length(squirt));
    def->vertical_speed = table->jumps && !def->puck && elevation.y > 0 ? -speed * elevation.y : 0;
    if (greater(speed, spin) > CAROM_MAX_MAGNITUDE / 2) {
        return crm_fail(CAROM_INVALID, "speed of %g would move or spin the ball past the limit", strike->speed);
    }
    return CAROM_OK;
}

carom_status carom_strike_ball(carom_world *world, carom_ball_id id, const carom_strike *strike)
{
    carom_ball_def def;
    TRY(crm_try_strike(world, id, strike, &def));
    return carom_set_ball(world, id, &def, CAROM_BALL_VELOCITY | CAROM_BALL_SPIN | CAROM_BALL_VERTICAL_SPEED);
}
