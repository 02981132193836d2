/* Whether tiles will pay, and their size, halo and window. Nothing here changes a result. */
#include "report/touches.h"
#include "tiles/tiling.h"

bool crm_may_tile(const carom_world *world)
{
    const ball_census *census = &world->census;
    if (world->clock.time < world->tile_history.resume_at || has_segments(world) || world->traits != NULL ||
        census->supported + census->asleep + census->riding + world->contacts.listed.count > 0 ||
        world->walls.moving.count > 0 || world->jams.any || follows_touches(world) || world->touches.pairs.count > 0 ||
        world->call.stop_events != 0 || world->call.watch_rest || world->pieces.live > MOST_PIECES_TILED) {
        return false;
    }
    for (uint32_t i = SIDE_COUNT; i < world->pieces.count; i++) {
        const wall *owner = wall_of(world, i);
        if (!owner->removed && (!piece_is_solid(world, i) || owner->mechanism != NULL || owner->def.hinge != NULL)) {
            return false;
        }
    }
    return true;
}

void crm_survey_gas(void *context, int worker)
{
    tiling *all = context;
    const carom_world *world = all->world;
    gas_survey found = {{{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}, .largest = 0};
    uint32_t slot = 0;
    for (uint32_t end = share_of_slots(all, worker, &slot); slot < end; slot++) {
        const ball *subject = &world->balls[slot];
        if (!ball_is_removed(subject)) {
            found.occupied = box_union(found.occupied, box_around(subject->position, subject->radius));
            found.largest = greater(found.largest, subject->radius);
            found.areas += subject->radius * subject->radius;
            found.speeds_squared += vec2_dot(subject->velocity, subject->velocity);
            found.has_friction |= (subject->flags & BALL_OWN_MATERIAL) != 0;
        }
    }
    all->workers[worker].survey = found;
}

static gas_survey whole_survey(const tiling *all)
{
    const carom_world *world = all->world;
    gas_survey sum = all->workers[0].survey;
    for (int i = 1; i < all->worker_count; i++) {
        const gas_survey *part = &all->workers[i].survey;
        sum = (gas_survey){box_union(sum.occupied, part->occupied), greater(sum.largest, part->largest),
                           sum.areas + part->areas, sum.speeds_squared + part->speeds_squared,
                           sum.has_friction || part->has_friction};
    }
    sum.has_friction |= world->settings.friction > 0 || world->settings.bounds_friction > 0 || world->pieces.live > 0;
    sum.occupied =
        world->derived.periodic ? (box){world->settings.bounds_min, world->settings.bounds_max} : sum.occupied;
    return sum;
}

/* The hits a ball in a unit of time, by Enskog's theory with Henderson's contact value. */
static double enskog_rate(double radius, double fraction, double thermal_speed)
{
    double crowding = (1 - 7 * fraction / 16) / ((1 - fraction) * (1 - fraction));
    return 4 * fraction * crowding * thermal_speed / (sqrt(PI) * radius);
}

/* Enough tiles to fit the cache, and to share out evenly. */
static tile_layout lay_out_tiles(const tiling *all, const gas_survey *gas)
{
    double threads = all->worker_count;
    double count = threads * ceil((double)all->world->census.balls / (BALLS_IN_A_TILE * threads));
    count = lesser(greater(count, 4), MOST_TILES);
    vec2 size = box_size(gas->occupied);
    double columns = clamp(floor(sqrt(count * size.x / size.y) + 0.5), 1, count);
    double rows = greater(floor(count / columns + 0.5), 1);
    for (int tries = 0; tries < 3 && fmod(columns * rows, threads) != 0 && columns * rows < 4 * threads; tries++) {
        *(size.x / columns > size.y / rows ? &columns : &rows) += 1;
    }
    return (tile_layout){
        gas->occupied, {size.x / columns, size.y / rows}, {columns / size.x, rows / size.y}, (int)columns,
        (int)rows,     2 * GRID_REACH * gas->largest};
}

/* The work of a window over that of one world: the balls in the halos, and setting each tile up. */
static double redundancy_of(const window_plan *plan, double hits_a_ball)
{
    const tile_layout *layout = &plan->layout;
    double across = layout->columns > 1 ? 1 + 2 * plan->halo * layout->inverse_size.x : 1;
    double up = layout->rows > 1 ? 1 + 2 * plan->halo * layout->inverse_size.y : 1;
    return greater(across, up) > MOST_TILE_SPREAD ? INFINITY : across * up * (1 + TILE_SETUP_HITS / hits_a_ball);
}

bool crm_plan_window(tiling *all, double end, uint64_t work)
{
    carom_world *world = all->world;
    tile_history *history = &world->tile_history;
    window_plan *plan = &all->plan;
    gas_survey gas = whole_survey(all);
    double count = (double)world->census.balls;
    vec2 size = box_size(gas.occupied);
    double spacing = sqrt(size.x * size.y / count);
    double speed = sqrt(gas.speeds_squared / (2 * count));
    double fraction = lesser(PI * gas.areas / (size.x * size.y), DENSEST_GAS);
    history->theory = greater(enskog_rate(sqrt(gas.areas / count), fraction, speed), NEGLIGIBLE);
    double rate = history->theory * (history->excess > 0 ? history->excess : 1);
    *plan = (window_plan){lay_out_tiles(all, &gas), .cell_width = spacing * sqrt(BEST_OCCUPANCY),
                          .has_friction = gas.has_friction};

    /* The best window has as many hits as balance the two costs. A dilute gas spreads by flight, and a dense one by
     * hits. */
    double spread = (1 + history->caution) * greater(HALO_PER_HIT * spacing, HALO_PER_FLIGHT * speed / rate);
    double best = sqrt(TILE_SETUP_HITS / (2 * spread * (plan->layout.inverse_size.x + plan->layout.inverse_size.y)));
    best = lesser(lesser(best, MOST_WINDOW_HITS), (double)work / (TILE_WORK_PER_HIT * count));
    double left = end - world->clock.time;
    double duration = left / greater(floor(left * rate / best + 0.75), 1);
    plan->end = duration < left ? world->clock.time + duration : end;
    plan->hits = 0.5 * count * rate * duration;
    plan->halo = spread * rate * duration + HALO_SPARE * spacing + 2 * plan->layout.seam +
                 0.5 * vec2_taxicab(gravity_of(world)) * duration * duration;
    size_t room = world->settings.event_capacity - (size_t)lesser((double)(world->events.count - world->events.next),
                                                                  (double)world->settings.event_capacity);
    plan->events_until =
        room == 0 ? -INFINITY : world->clock.now + duration * (2 * (double)room + TILE_SPARE_EVENTS) / plan->hits;

    double gain = (count >= BALLS_PAST_THE_CACHE ? TILE_CACHE_GAIN : 1) * TILE_THREAD_YIELD * all->worker_count;
    return plan->end > world->clock.time && plan->hits > 0 && plan->hits < ENDLESS &&
           redundancy_of(plan, rate * duration) < gain;
}
