#include "motion/orientation.h"

#include "base/tuning.h"
#include "math/trig.h"

static carom_quat product(carom_quat a, carom_quat b)
{
    return (carom_quat){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

carom_quat crm_unit_quat(carom_quat turn)
{
    double square = turn.w * turn.w + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
    if (fabs(square - 1) >= ROUNDINGS(16)) {
        double scale = 1 / sqrt(square);
        turn = (carom_quat){turn.w * scale, turn.x * scale, turn.y * scale, turn.z * scale};
    }
    return is_no_turn(turn) ? NO_TURN : turn; /* which may go unstored, so its zeros must have no sign */
}

carom_quat crm_chain_turns(carom_quat first, carom_quat second)
{
    return crm_unit_quat(product(second, first));
}

static carom_vec3 spin_after(const spin_path *turning, double elapsed)
{
    vec2 tumble = vec2_add_scaled(turning->tumble, turning->tumble_rate, elapsed);
    return (carom_vec3){tumble.x, tumble.y, decayed_spin(turning->spin, turning->spin_decay, elapsed)};
}

/* Magnus's expansion, from the spin at the two Gauss points. Its second term holds only for a short step. */
static carom_quat turn_in_step(const spin_path *turning, double start, double duration, bool is_short)
{
    const double offset = 0.28867513459481287; /* sqrt(3) / 6 */
    carom_vec3 a = spin_after(turning, start + (0.5 - offset) * duration);
    carom_vec3 b = spin_after(turning, start + (0.5 + offset) * duration);
    double twist = is_short ? offset * duration : 0;
    carom_vec3 axis = {a.x + b.x + twist * (b.y * a.z - b.z * a.y), a.y + b.y + twist * (b.z * a.x - b.x * a.z),
                       a.z + b.z + twist * (b.x * a.y - b.y * a.x)};
    double length = sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    if (!(length > 0 && length * duration < ENDLESS)) {
        return NO_TURN;
    }
    vec2 half = crm_direction(0.25 * length * duration);
    double scale = half.y / length;
    return (carom_quat){half.x, axis.x * scale, axis.y * scale, axis.z * scale};
}

/* For how long the axis of the spin keeps moving. */
static double time_of_wobble(const spin_path *turning)
{
    double sizes = vec2_taxicab(turning->tumble) * vec2_taxicab(turning->tumble_rate);
    if (fabs(vec2_cross(turning->tumble, turning->tumble_rate)) > PARALLEL_ANGLE * sizes) {
        return INFINITY;
    }
    if (turning->spin == 0) {
        return 0;
    }
    if (turning->spin_decay > 0) {
        return fabs(turning->spin) / turning->spin_decay;
    }
    return vec2_is_zero(turning->tumble_rate) ? 0 : INFINITY;
}

carom_quat crm_turn_over(const spin_path *turning, double elapsed)
{
    double wobble = lesser(time_of_wobble(turning), elapsed);
    double quickening = sqrt(vec2_taxicab(turning->tumble_rate));
    carom_quat turn = NO_TURN;
    double time = 0;
    for (int step = 0; step < MOST_WOBBLE_STEPS && time < wobble; step++) {
        carom_vec3 spin = spin_after(turning, time);
        double tumbling = fabs(spin.x) + fabs(spin.y) + quickening;
        double next = tumbling > 0 ? lesser(time + WOBBLE_TURN_PER_STEP / (tumbling + fabs(spin.z)), wobble) : wobble;
        turn = product(turn_in_step(turning, time, next - time, true), turn);
        time = next;
    }
    return time < elapsed ? product(turn_in_step(turning, time, elapsed - time, false), turn) : turn;
}
