/* Looks for the slowest motion of the balls that closes no contact, by Gauss-Seidel sweeps with Nesterov's momentum.
 * Where there is none the loads grow without end. Any loads bound that motion from below: the walls' work over the sum
 * of the forces that are left on the balls is a speed that some ball must have. */
#include "handover/crush.h"

static void add_load(strut *contact, vec2 *velocities, double change)
{
    change = greater(change, -contact->load);
    contact->load += change;
    velocities[contact->a] = vec2_add_scaled(velocities[contact->a], contact->normal, -change);
    velocities[contact->b] = vec2_add_scaled(velocities[contact->b], contact->normal, contact->b != 0 ? change : 0);
}

/* Returns the fastest closing that it found. */
static double sweep_struts(strut *struts, size_t count, vec2 *velocities)
{
    double fastest = 0;
    for (size_t i = 0; i < count; i++) {
        strut *contact = &struts[i];
        double closing = vec2_dot(vec2_sub(velocities[contact->a], velocities[contact->b]), contact->normal) +
                         strut_closing(contact);
        add_load(contact, velocities, contact->b != 0 ? 0.5 * closing : closing);
        fastest = greater(fastest, closing);
    }
    return fastest;
}

crush_verdict crm_judge_crush(strut *struts, size_t count, vec2 *velocities, size_t ball_count, uint32_t *sweeps)
{
    double wall_speed = 0;
    for (size_t i = 0; i < count; i++) {
        wall_speed = greater(wall_speed, vec2_length(struts[i].wall_velocity));
    }
    double most = CRUSH_SWEEPS + CRUSH_SWEEPS_PER_LAYER * sqrt((double)ball_count);
    double last_score = 0;
    for (uint32_t sweep = 0, run = 0; sweep < most; sweep++, run++, ++*sweeps) {
        double closing = sweep_struts(struts, count, velocities);
        double work = 0;
        double forces = 0;
        double energy = 0;
        double fastest = 0;
        for (size_t i = 0; i < count; i++) {
            work += struts[i].load * strut_closing(&struts[i]);
        }
        for (size_t i = 1; i <= ball_count; i++) {
            forces += vec2_length(velocities[i]);
            energy += 0.5 * vec2_dot(velocities[i], velocities[i]);
            fastest = greater(fastest, vec2_length(velocities[i]));
        }
        if (closing <= CRUSH_TOLERANCE * wall_speed) {
            return fastest > CRUSH_SPEED_RATIO * wall_speed ? CRUSH_SURE : CRUSH_NONE;
        }
        if (work > CRUSH_SPEED_RATIO * wall_speed * forces) {
            return CRUSH_SURE;
        }
        run = work - energy < last_score ? 0 : run; /* it has overshot */
        last_score = work - energy;
        for (size_t i = 0; i < count; i++) {
            strut *contact = &struts[i];
            double gain = contact->load - contact->last_load;
            contact->last_load = contact->load;
            add_load(contact, velocities, gain * run / (run + 3.0));
        }
    }
    return CRUSH_UNKNOWN;
}
