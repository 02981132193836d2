#include "state/validate.h"

#include "state/storage.h"

#define HOLDS(invariant)       \
    do {                       \
        if (!(invariant)) {    \
            return #invariant; \
        }                      \
    } while (0)

static const char *validate_balls(const carom_world *world)
{
    ball_census counted = {0};
    HOLDS(world->census.slots >= 1 && world->census.slots <= world->census.capacity);
    HOLDS(world->motion.law == NULL || world->courses != NULL);
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        const ball *subject = &world->balls[slot];
        HOLDS(world->ids[slot - 1] < world->ids[slot] && world->ids[slot] < world->census.next_id);
        HOLDS(world->scratch.marks[slot] == 0);
        if (ball_is_removed(subject)) {
            continue;
        }
        HOLDS(isfinite(vec2_taxicab(subject->position) + vec2_taxicab(subject->velocity) + world->details[slot].spin));
        HOLDS(subject->radius > 0 && subject->mass > 0 && subject->time <= world->clock.now);
        HOLDS(!ball_is_asleep(subject) || (!ball_is_supported(subject) && vec2_is_zero(subject->velocity)));
        HOLDS(ball_is_asleep(subject) || (subject->flags & BALL_HELD) == 0);
        HOLDS(!world->has_levels || (world->rides != NULL && world->courses[slot].height >= 0));
        HOLDS(!world->has_levels || !world->courses[slot].is_in_space ||
              (ball_is_free(subject) && !ball_rides(subject)));
        HOLDS(!ball_rides(subject) || (ball_is_free(subject) && world->rides != NULL && world->supports != NULL));
        counted.riding += ball_rides(subject);
        counted.resting += ball_rides(subject) && world->rides[slot].rests;
        counted.pinned += ball_is_supported(subject) && world->supports[slot].pinned;
        counted.balls++;
        counted.supported += ball_is_supported(subject);
        counted.asleep += ball_is_asleep(subject);
        counted.layered += (subject->flags & BALL_LAYERED) != 0;
    }
    HOLDS(counted.balls == world->census.balls && counted.layered == world->census.layered);
    HOLDS(counted.supported == world->census.supported && counted.asleep == world->census.asleep);
    HOLDS(counted.riding == world->census.riding && counted.resting == world->census.resting);
    HOLDS(counted.pinned == world->census.pinned);
    return NULL;
}

static const char *validate_walls(const carom_world *world)
{
    size_t walls = 0;
    size_t pieces = 0;
    size_t listed = 0;
    double next_due = INFINITY;
    for (uint32_t i = 1; i < world->walls.count; i++) {
        const wall *subject = &world->walls.items[i];
        HOLDS(subject[-1].id < subject->id && subject->id < world->walls.next_id);
        HOLDS(subject->first_piece + subject->piece_count <= world->pieces.count);
        for (uint32_t k = 0; k < subject->piece_count; k++) {
            HOLDS(world->pieces.items[subject->first_piece + k].wall == i);
        }
        HOLDS(subject->removed || !subject->jam.holds || (world->jams.any && !wall_moves(subject)));
        HOLDS(subject->is_listed == wall_is_busy(subject));
        HOLDS(!subject->is_listed || subject->listed_due == wall_due(subject));
        next_due = subject->is_listed ? lesser(next_due, subject->listed_due) : next_due;
        listed += subject->is_listed;
        walls += !subject->removed;
        pieces += subject->removed ? 0 : subject->piece_count;
    }
    HOLDS(walls == world->walls.live && pieces == world->pieces.live);
    HOLDS(listed == world->walls.moving.count && next_due == world->walls.next_due);
    return NULL;
}

static const char *validate_contacts(const carom_world *world)
{
    const contact_store *store = &world->contacts;
    HOLDS(world->supports != NULL || (world->census.supported + world->census.asleep == 0 && store->listed.count == 0));
    for (size_t i = 0; i < store->listed.count; i++) {
        HOLDS(store->listed.items[i] < world->census.slots && world->supports[store->listed.items[i]].listed);
    }
    for (uint32_t slot = 1; world->supports != NULL && slot < world->census.slots; slot++) {
        const ball_support *support = &world->supports[slot];
        if (ball_is_removed(&world->balls[slot]) ||
            (!ball_is_supported(&world->balls[slot]) && !support->contact_count)) {
            continue;
        }
        HOLDS(support->listed || !ball_is_supported(&world->balls[slot]));
        size_t stored = support->contacts_rest ? store->resting.count : store->awake.count;
        HOLDS(support->contact_count == 0 || support->first_contact + support->contact_count <= stored);
        for (uint32_t i = 0; i < support->contact_count; i++) {
            uint32_t partner = contacts_of(world, support)[i].partner;
            HOLDS(partner >= PARTNER_WALL ? partner - PARTNER_WALL < world->pieces.count
                                          : partner > slot && partner < world->census.slots);
        }
    }
    return NULL;
}

static const char *validate_sensings(const carom_world *world)
{
    HOLDS(world->sensings.by_ball.count == world->sensings.by_piece.count);
    for (size_t i = 0; i < world->sensings.by_piece.count; i++) {
        set_key key = crm_set_at(&world->sensings.by_piece, i)->key;
        sensing pair = {(uint32_t)key.minor, (uint32_t)key.major};
        HOLDS(is_sensed(world, pair.slot, pair.piece));
        HOLDS(!ball_is_removed(&world->balls[pair.slot]) && !wall_of(world, pair.piece)->removed);
    }
    return NULL;
}

static const char *validate_tethers(const carom_world *world)
{
    size_t live = 0;
    HOLDS(!world->has_forces || (world->traits != NULL && world->motion.law != NULL));
    for (size_t i = 1; i < world->tethers.count; i++) {
        const tether *tie = &world->tethers.items[i];
        HOLDS(tie[-1].id < tie->id && tie->id < world->tethers.next_id);
        live += !tie->removed;
        for (int end = 0; end < 2 && tie->ends[end] != 0; end++) {
            const tether *listed = next_tether(world, tie->ends[end], NULL);
            while (listed != NULL && listed != tie) {
                listed = next_tether(world, tie->ends[end], listed);
            }
            HOLDS(listed == tie && world->has_forces && !ball_is_removed(&world->balls[tie->ends[end]]));
            HOLDS(world->ids[tie->ends[end]] == (end == 0 ? tie->def.ball : tie->def.other));
        }
    }
    HOLDS(live == world->tethers.live);
    return NULL;
}

static const char *validate_actions(const carom_world *world)
{
    for (size_t i = 0; i < world->actions.queue.count; i++) {
        const set_node *node = crm_set_at(&world->actions.queue, i);
        HOLDS(node->key.major == ((const carom_action *)node->item)->time && node->key.minor < world->actions.serial);
    }
    return NULL;
}

static const char *validate_index(const carom_world *world)
{
    const world_index *index = &world->index;
    HOLDS(index->grid_ready || !index->calendar_ready);
    if (index->grid_ready && !index->flat) {
        size_t population = 0;
        for (int i = 0; i < index->grid.used_count; i++) {
            population += index->grid.levels[index->grid.used[i]].population;
        }
        HOLDS(population == world->census.balls);
        HOLDS(index->still_pieces.leaf_count + index->travelling_pieces.leaf_count == world->pieces.live);
    }
    return NULL;
}

const char *crm_find_broken_invariant(const carom_world *world)
{
    static const char *(*const VALIDATORS[])(const carom_world *) = {
        validate_balls,   validate_walls,   validate_contacts, validate_sensings,
        validate_tethers, validate_actions, validate_index};
    const char *broken = NULL;
    for (size_t i = 0; i < sizeof VALIDATORS / sizeof VALIDATORS[0] && broken == NULL; i++) {
        broken = VALIDATORS[i](world);
    }
    return broken;
}
