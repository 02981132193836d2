/* Random shots, watched from the strike to rest. Each is played flat, and then with jumps. `test_billiards_soak COUNT
 * [FIRST_SEED]` plays any number. */
#include "random_shot.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_BALLS = 22,
    MOST_WALLS = 40,
    WORK_OF_A_HANG = 100000000
};

#define DEADLINE 600

/* Overlaps are in radii, and gains are shares of the strike's energy. */
#define EXACT_OVERLAP 1e-8
#define RIDING_OVERLAP 2e-4 /* each of two balls that ride a curve follows it to 1e-4 */
#define CONTACT_OVERLAP 0.1
#define LAST_OVERLAP 0.02
#define EXACT_GAIN 1e-9
#define SLOPE_GAIN 1e-5 /* where a path is followed by short parabolas */
#define HOP_GAIN 1e-5   /* where a ball in a low hop leans on another, and is kept from it by a least rebound */
#define CONTACT_GAIN 0.05
#define UNUSUAL_LEEWAY 3 /* on the bounds for lasting contact: with dead balls the solver takes fast hits too */

static uint64_t shot_count = 840;
static uint64_t first_seed = 0;

typedef struct findings {
    double shots, solved, stalled; /* counts of shots */
    double exact_overlap, riding_overlap, contact_overlap, last_overlap;
    double exact_gain, contact_gain;
    double work, most_work;
    uint64_t dearest_seed;
} findings;

typedef struct watch {
    random_shot shot;
    carom_vec2 slope;
    carom_table_def table;
    bool has_flown;                   /* some ball has been well off the cloth */
    carom_ball_def balls[MOST_BALLS]; /* by id, as they were last seen */
    carom_wall_def walls[MOST_WALLS];
    size_t wall_count;
    double clearance[MOST_BALLS]; /* each ball is at least so far from every wall */
    double overlap, energy, pace; /* now */
    const char *fault;
} watch;

static double energy_of(const watch *seen, const carom_ball_def *ball)
{
    carom_vec3 spin = ball->spin;
    double turning =
        ball->inertia * ball->radius * ball->radius * (spin.x * spin.x + spin.y * spin.y + spin.z * spin.z);
    double travel = dot(ball->velocity, ball->velocity) + ball->vertical_speed * ball->vertical_speed;
    return ball->mass *
           ((travel + turning) / 2 - dot(seen->slope, ball->position) + seen->table.gravity * ball->height);
}

static void check_walls(watch *seen, carom_ball_id id, carom_vec2 place, bool is_boxed)
{
    const carom_ball_def *ball = &seen->balls[id];
    seen->clearance[id] -= norm(minus(place, ball->position));
    if (seen->clearance[id] > 0) {
        return;
    }
    carom_vec2 beyond = minus(seen->shot.area, place);
    double inside = fmin(fmin(place.x, place.y), fmin(beyond.x, beyond.y));
    double distance = is_boxed ? inside : INFINITY;
    double nose = seen->table.cushion_height > 0 ? seen->table.cushion_height : 1.28 * ball->radius;
    nose = fmin(fmax(nose, ball->radius), 1.7 * ball->radius);
    double over = fmax(ball->height + ball->radius - nose, 0);
    seen->fault = inside < -0.1 && ball->height < 0.99 * nose ? "a ball escapes" : seen->fault;
    for (size_t i = 0; i < seen->wall_count; i++) {
        distance = fmin(distance, distance_to_wall(&seen->walls[i], place));
        seen->fault = !seen->has_flown && crosses_wall(&seen->walls[i], ball->position, place) ? "a ball crosses a wall"
                                                                                               : seen->fault;
    }
    seen->clearance[id] = distance - ball->radius;
    seen->overlap = fmax(seen->overlap, 1 - (over > 0 ? hypot(fmax(distance, 0), over) : distance) / ball->radius);
}

static void look(watch *seen, bool is_boxed)
{
    carom_ball_id ids[MOST_BALLS];
    carom_vec2 places[MOST_BALLS];
    carom_vec2 velocities[MOST_BALLS];
    carom_vec3 spins[MOST_BALLS];
    double heights[MOST_BALLS];
    double climbs[MOST_BALLS];
    carom_ball_arrays arrays = {
        MOST_BALLS, ids, places, velocities, .spins = spins, .heights = heights, .vertical_speeds = climbs};
    size_t count = 0;
    assert_ok(carom_read_balls(seen->shot.world, &arrays, &count));
    seen->overlap = seen->pace = 0;
    for (size_t i = 0; i < count; i++) {
        carom_ball_def *ball = &seen->balls[ids[i]];
        ball->height = heights[i];
        ball->vertical_speed = climbs[i];

        seen->has_flown |= heights[i] > 0.05 * ball->radius;
        check_walls(seen, ids[i], places[i], is_boxed);
        ball->position = places[i];
        ball->velocity = velocities[i];
        ball->spin = spins[i];
        seen->pace = fmax(seen->pace, hypot(norm(ball->velocity), climbs[i]) / ball->radius);
        for (size_t k = 0; k < i; k++) {
            double radius = seen->balls[ids[k]].radius;
            carom_vec2 offset = minus(places[i], places[k]);
            if (dot(offset, offset) < (ball->radius + radius) * (ball->radius + radius)) {
                bool are_spheres = seen->table.jumps && !(ball->puck && seen->balls[ids[k]].puck);
                double distance =
                    hypot(norm(offset), are_spheres ? heights[i] + ball->radius - heights[k] - radius : 0);
                seen->overlap = fmax(seen->overlap, (ball->radius + radius - distance) / fmin(ball->radius, radius));
            }
        }
    }
    seen->energy = 0;
    for (carom_ball_id id = 0; id < carom_next_ball_id(seen->shot.world); id++) {
        seen->energy += energy_of(seen, &seen->balls[id]); /* one in a pocket keeps what it last had */
    }
    seen->fault = isfinite(seen->energy) ? seen->fault : "a value is not finite";
}

static void begin_watch(watch *seen)
{
    carom_world *world = seen->shot.world;
    strike(world, 0, seen->shot.strike);
    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        seen->balls[id] = get_ball(world, id);
    }
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        seen->walls[seen->wall_count] = get_wall(world, id);
        seen->wall_count += !seen->walls[seen->wall_count].pocket;
    }
}

static const char *judge(const random_shot *shot, bool jumps, findings found)
{
    double leeway = shot->is_unusual ? UNUSUAL_LEEWAY : 1;
    if (measure(shot->world).kinetic_energy != 0) {
        return "it is said to rest, but moves";
    }
    if (found.exact_overlap > EXACT_OVERLAP || found.riding_overlap > RIDING_OVERLAP ||
        found.contact_overlap > leeway * CONTACT_OVERLAP || found.last_overlap > leeway * LAST_OVERLAP) {
        return "balls overlap";
    }
    if (found.exact_gain > (shot->kind == SHOT_SLOPE ? SLOPE_GAIN
                            : jumps                  ? HOP_GAIN
                                                     : EXACT_GAIN) ||
        found.contact_gain > leeway * CONTACT_GAIN) {
        return "energy is gained";
    }
    return NULL;
}

/* Looks at every impact, and whenever a ball has gone about a radius. In lasting contact it looks far more often. */
static findings follow(watch *seen)
{
    carom_world *world = seen->shot.world;
    carom_world_def def;
    carom_table_def table;
    assert_ok(carom_get_world(world, &def));
    assert_ok(carom_get_table(world, &table));
    def.event_mask = CAROM_EVENT_CONTACT_BEGIN;
    assert_ok(carom_set_world(world, &def));
    seen->slope = def.gravity;
    seen->table = table;
    begin_watch(seen);
    look(seen, def.bounds == CAROM_BOUNDS_BOX);
    /* Within a tick the cloth has slowed a ball's spin already, but not yet sped the ball up. So that this does not
     * count for much in a feeble shot, the scale for lasting contact takes in the energy to slide a radius. */
    double scale = measure(world).kinetic_energy + seen->balls[0].mass * norm(def.gravity) * seen->shot.area.y + 1e-20;
    double contact_scale = scale + seen->balls[0].mass * table.slide_friction * table.gravity * seen->balls[0].radius;
    double least_energy = seen->energy;
    findings found = {.shots = 1};
    carom_stop_def stop = {CAROM_EVENTS_IMPACTS, true, CAROM_NO_ID, WORK_OF_A_HANG};
    carom_stats stats = get_stats(world);
    bool has_ridden = false;
    for (carom_stop_reason reason = CAROM_STOPPED_AT_TIME; reason != CAROM_STOPPED_AT_REST && seen->fault == NULL;) {
        double step = fmin(1 / seen->pace, stats.supported > 0 ? 0.003 : 0.05);
        assert_ok(carom_advance_until(world, carom_time(world) + step, &stop, &reason));
        for (carom_event event; carom_next_event(world, &event);) {
            has_ridden |= event.type == CAROM_EVENT_CONTACT_BEGIN && event.wall != CAROM_NO_ID;
        }
        stats = get_stats(world);
        look(seen, def.bounds == CAROM_BOUNDS_BOX);
        has_ridden |= stats.supported > 0;
        bool is_exact = stats.ticks == 0 && stats.supported == 0;
        double *overlap = !is_exact    ? &found.contact_overlap
                          : has_ridden ? &found.riding_overlap
                                       : &found.exact_overlap;
        is_exact &= !seen->has_flown; /* it leans on others by hops */
        double *gain = is_exact ? &found.exact_gain : &found.contact_gain;
        *overlap = fmax(*overlap, seen->overlap);
        *gain = fmax(*gain, (seen->energy - least_energy) / (is_exact ? scale : contact_scale));
        least_energy = fmin(least_energy, seen->energy);
        seen->fault = stats.work > WORK_OF_A_HANG    ? "it hangs"
                      : carom_time(world) > DEADLINE ? "it does not come to rest"
                                                     : seen->fault;
    }
    found.last_overlap = seen->overlap;
    found.solved = stats.ticks > 0;
    found.stalled = stats.stalls > 0;
    found.work = found.most_work = (double)stats.work;
    seen->fault = seen->fault != NULL ? seen->fault : judge(&seen->shot, table.jumps, found);
    return found;
}

static void add_findings(findings *sum, findings more)
{
    sum->shots += more.shots;
    sum->solved += more.solved;
    sum->stalled += more.stalled;
    sum->work += more.work;
    sum->exact_overlap = fmax(sum->exact_overlap, more.exact_overlap);
    sum->contact_overlap = fmax(sum->contact_overlap, more.contact_overlap);
    sum->last_overlap = fmax(sum->last_overlap, more.last_overlap);
    sum->exact_gain = fmax(sum->exact_gain, more.exact_gain);
    sum->contact_gain = fmax(sum->contact_gain, more.contact_gain);
    sum->dearest_seed = more.most_work > sum->most_work ? more.dearest_seed : sum->dearest_seed;
    sum->most_work = fmax(sum->most_work, more.most_work);
}

static void print_findings(const char *label, findings found)
{
    printf("%-8s %7.0f %6.2f%% %7.0f %9.2g %9.2g %9.2g %9.2g %9.2g %9.0f %9.0f %7" PRIu64 "\n", label, found.shots,
           100 * found.solved / fmax(found.shots, 1), found.stalled, found.exact_overlap, found.contact_overlap,
           found.last_overlap, found.exact_gain, found.contact_gain, found.work / fmax(found.shots, 1), found.most_work,
           found.dearest_seed);
}

TEST(no_shot_overlaps_escapes_hangs_or_gains_energy)
{
    findings by_kind[SHOT_KINDS] = {0};
    findings unusual = {0};
    findings all = {0};
    size_t faults = 0;
    printf("%32s %19s %19s %19s\n", "", "overlap, in radii:", "gain of energy:", "work:");
    printf("kind       shots  solver stalled     exact   contact   at rest     exact   contact      mean      most"
           "    seed\n");
    for (uint64_t seed = first_seed; seed < first_seed + shot_count; seed++) {
        watch seen = {.shot = seed % 2 == 0 ? make_flat_shot(seed / 2) : make_random_shot(seed / 2)};
        findings found = follow(&seen);
        found.dearest_seed = seed;
        if (seen.fault != NULL) {
            faults++;
            printf("seed %" PRIu64 ", at %g s: %s\n", seed, carom_time(seen.shot.world), seen.fault);
            print_findings(shot_kind_name(seen.shot.kind), found);
        }
        add_findings(seen.shot.is_unusual ? &unusual : &by_kind[seen.shot.kind], found);
        add_findings(&all, found);
        carom_destroy_world(seen.shot.world);
    }
    for (int kind = 0; kind < SHOT_KINDS; kind++) {
        print_findings(shot_kind_name((shot_kind)kind), by_kind[kind]);
    }
    print_findings("unusual", unusual);
    print_findings("all", all);
    assert_true(all.shots > 0);
    assert_int_equal(faults, 0);
}

/* Balls that press on each other very lightly, graze a curve, or die on a cushion. */
static void play_well(random_shot shot, uint64_t seed)
{
    watch seen = {.shot = shot};
    follow(&seen);
    if (seen.fault != NULL) {
        fail_msg("seed %" PRIu64 ": %s", seed, seen.fault);
    }
    carom_destroy_world(shot.world);
}

TEST(rare_shots_end_well)
{
    static const uint64_t seeds[] = {1329, 16061, 19806, 24254, 27723, 37939, 64836, 97484, 107859, 145683, 257954};
    static const uint64_t jumping_seeds[] = {1375, 3580, 4943, 6233};
    for (size_t i = 0; i < LENGTH(seeds); i++) {
        play_well(make_flat_shot(seeds[i]), seeds[i]);
    }
    for (size_t i = 0; i < LENGTH(jumping_seeds); i++) {
        play_well(make_random_shot(jumping_seeds[i]), jumping_seeds[i]);
    }
}

int main(int count, char **arguments)
{
    shot_count = count > 1 ? strtoull(arguments[1], NULL, 10) : shot_count;
    first_seed = count > 2 ? strtoull(arguments[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shot_overlaps_escapes_hangs_or_gains_energy),
        cmocka_unit_test(rare_shots_end_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
