/* The cue's strike. docs/billiards.md has the formulas. */
#include "billiards/cue.h"

#include "billiards/table.h"
#include "math/trig.h"
#include "world/check.h"

/* A ball's mass over the usual effective mass of the end of a shaft. */
#define USUAL_END_MASS_RATIO 30

void carom_strike_defaults_sized(carom_strike *strike, size_t size)
{
    carom_strike defaults = {0};
    crm_give_struct(&defaults, sizeof defaults, strike, size);
}

carom_status crm_take_strike(const carom_strike *theirs, carom_strike *ours)
{
    TRY(crm_take_struct("carom_strike", theirs, ours, sizeof *ours));
    TRY(crm_check_not_negative("speed", ours->speed));
    TRY(crm_check_number("aim", ours->aim));
    if (!(ours->elevation >= 0 && ours->elevation <= PI / 2 * (1 + 1e-15))) {
        return crm_fail(CAROM_INVALID, "elevation must be from 0 to 90 degrees, not %g", ours->elevation * (180 / PI));
    }
    TRY(crm_check_number("side", ours->side));
    return crm_check_number("top", ours->top);
}

static carom_status take_for_table(const carom_world *world, const carom_strike *theirs, carom_strike *ours)
{
    REQUIRE(world);
    TRY(crm_take_strike(theirs, ours));
    if (!world->has_table) {
        return crm_fail(CAROM_NOT_FOUND, "a cue needs a table, and the world has none");
    }
    double offset = vec2_length((vec2){ours->side, ours->top});
    if (offset > world->table.max_tip_offset * (1 + 1e-12)) {
        return crm_fail(CAROM_INVALID,
                        "side and top would be a miscue: the tip is %.4g radii from the centre, and may be at most %g",
                        offset, world->table.max_tip_offset);
    }
    return CAROM_OK;
}

carom_status carom_check_strike(const carom_world *world, const carom_strike *strike)
{
    carom_strike ours;
    return take_for_table(world, strike, &ours);
}

carom_status crm_try_strike(const carom_world *world, carom_ball_id id, const carom_strike *strike, carom_ball_def *def)
{
    carom_strike cue;
    TRY(take_for_table(world, strike, &cue));
    TRY(carom_get_ball(world, id, def));
    const carom_table_def *table = &world->table;
    double left = -cue.side;
    double top = def->puck ? 0 : cue.top;
    double speed = (1 + table->tip_restitution) * cue.speed /
                   (1 + def->mass / table->cue_mass + (left * left + top * top) / def->inertia);

    vec2 aim = crm_direction(cue.aim);
    vec2 elevation = crm_direction(cue.elevation);
    double spin = speed / (def->inertia * def->radius);
    vec2 tumble = vec2_rotate((vec2){-left * elevation.y, top}, aim);
    def->spin = (carom_vec3){spin * tumble.x, spin * tumble.y, -spin * left * elevation.x};

    double end_ratio = table->cue_end_mass > 0 ? def->mass / table->cue_end_mass : USUAL_END_MASS_RATIO;
    double clear = 1 - left * left;
    vec2 squirt = {1 + end_ratio + clear / def->inertia, left * sqrt(clear) / def->inertia};
    squirt = (vec2){1, squirt.y / squirt.x};
    def->velocity = vec2_scale(vec2_unrotate(aim, squirt), speed * greater(elevation.x, 0) / vec2_length(squirt));
    if (greater(speed, spin) > CAROM_MAX_MAGNITUDE / 2) {
        return crm_fail(CAROM_INVALID, "speed of %g would move or spin the ball past the limit", cue.speed);
    }
    return CAROM_OK;
}

carom_status carom_strike_ball(carom_world *world, carom_ball_id id, const carom_strike *strike)
{
    carom_ball_def def;
    TRY(crm_try_strike(world, id, strike, &def));
    return carom_set_ball(world, id, &def, CAROM_BALL_VELOCITY | CAROM_BALL_SPIN);
}
