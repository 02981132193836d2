#include "motion/orientation.h"

#include "math/trig.h"

/* While the axis moves, a step turns the ball by about this many radians. Once the steps are used up the ball turns
 * about its mean axis, which keeps the rate right. */
#define TURN_PER_STEP 1.0
enum {
    MOST_STEPS = 256
};

static carom_quat product(carom_quat a, carom_quat b)
{
    return (carom_quat){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

carom_quat crm_unit_quat(carom_quat turn)
{
    double square = turn.w * turn.w + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
    if (fabs(square - 1) >= 0x1p-48) {
        double scale = 1 / sqrt(square);
        turn = (carom_quat){turn.w * scale, turn.x * scale, turn.y * scale, turn.z * scale};
    }
    return is_no_turn(turn) ? NO_TURN : turn; /* which may go unstored, so its zeros must have no sign */
}

carom_quat crm_chain_turns(carom_quat first, carom_quat second)
{
    return crm_unit_quat(product(second, first));
}

static carom_vec3 spin_after(const spin_course *course, double elapsed)
{
    vec2 tumble = vec2_add_scaled(course->tumble, course->tumble_rate, elapsed);
    return (carom_vec3){tumble.x, tumble.y, decayed_spin(course->spin, course->spin_decay, elapsed)};
}

/* Magnus's expansion, from the spin at the two Gauss points. Its second term holds only for a short step. */
static carom_quat turn_in_step(const spin_course *course, double start, double duration, bool is_short)
{
    const double offset = 0.28867513459481287; /* sqrt(3) / 6 */
    carom_vec3 a = spin_after(course, start + (0.5 - offset) * duration);
    carom_vec3 b = spin_after(course, start + (0.5 + offset) * duration);
    double twist = is_short ? offset * duration : 0;
    carom_vec3 axis = {a.x + b.x + twist * (b.y * a.z - b.z * a.y), a.y + b.y + twist * (b.z * a.x - b.x * a.z),
                       a.z + b.z + twist * (b.x * a.y - b.y * a.x)};
    double length = sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    if (!(length > 0 && length * duration < 1e100)) {
        return NO_TURN;
    }
    vec2 half = crm_direction(0.25 * length * duration);
    double scale = half.y / length;
    return (carom_quat){half.x, axis.x * scale, axis.y * scale, axis.z * scale};
}

/* For how long the axis of the spin keeps moving. */
static double time_of_wobble(const spin_course *course)
{
    double sizes = vec2_taxicab(course->tumble) * vec2_taxicab(course->tumble_rate);
    if (fabs(vec2_cross(course->tumble, course->tumble_rate)) > 1e-9 * sizes) {
        return INFINITY;
    }
    if (course->spin == 0) {
        return 0;
    }
    if (course->spin_decay > 0) {
        return fabs(course->spin) / course->spin_decay;
    }
    return vec2_is_zero(course->tumble_rate) ? 0 : INFINITY;
}

carom_quat crm_turn_over(const spin_course *course, double elapsed)
{
    double wobble = lesser(time_of_wobble(course), elapsed);
    double quickening = sqrt(vec2_taxicab(course->tumble_rate));
    carom_quat turn = NO_TURN;
    double time = 0;
    for (int step = 0; step < MOST_STEPS && time < wobble; step++) {
        carom_vec3 spin = spin_after(course, time);
        double tumbling = fabs(spin.x) + fabs(spin.y) + quickening;
        double next = tumbling > 0 ? lesser(time + TURN_PER_STEP / (tumbling + fabs(spin.z)), wobble) : wobble;
        turn = product(turn_in_step(course, time, next - time, true), turn);
        time = next;
    }
    return time < elapsed ? product(turn_in_step(course, time, elapsed - time, false), turn) : turn;
}
