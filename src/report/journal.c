#include "report/journal.h"

static uint64_t digest_of(uint32_t slot, const double *numbers, size_t count)
{
    uint64_t digest = slot;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        digest = (digest ^ bits) * 0x9e3779b97f4a7c15U;
        digest ^= digest >> 29;
    }
    return digest;
}

/* A box round the flight since the window began, from the middle of the core. */
ALWAYS_INLINE box way_of(const carom_world *world, const ball *from)
{
    hit_journal *journal = world->journal;
    double start = greater(from->time, journal->start);
    double time = world->clock.now - start;
    path first = path_after((path){from->position, from->velocity, gravity_of(world)}, start - from->time);
    vec2 moved = vec2_scale(vec2_add_scaled(first.velocity, first.acceleration, 0.5 * time), time);
    vec2 offset = shortest_offset(world, journal->center, first.position);
    box way = box_union(box_around(offset, 0), box_around(vec2_add(offset, moved), 0));
    return box_grow(way, 0.125 * vec2_taxicab(first.acceleration) * time * time);
}

static __attribute__((noinline)) void digest_near_cuts(const carom_world *world, uint32_t slot, const ball *from,
                                                       double spin, box way)
{
    hit_journal *journal = world->journal;
    const tile_layout *layout = journal->layout;
    vec2 half = journal->half;
    double seam = layout->seam;
    if (world->derived.periodic) { /* a longer flight could come round to the tile again */
        vec2 length = box_size(way);
        journal->is_irregular |= (half.x < INFINITY && length.x > 0.5 * world->derived.period.x - half.x - seam) ||
                                 (half.y < INFINITY && length.y > 0.5 * world->derived.period.y - half.y - seam);
    } else {
        box area = box_shift(layout->area, vec2_negate(journal->center));
        way = (box){box_clamp(area, way.min), box_clamp(area, way.max)};
    }
    if (!box_meets(way, box_grow((box){vec2_negate(half), half}, seam))) {
        return;
    }
    double numbers[] = {
        from->position.x, from->position.y, from->velocity.x, from->velocity.y, from->time, world->clock.now, spin};
    uint64_t digest = digest_of(journal->slots[slot], numbers, sizeof numbers / sizeof *numbers);
    bool is_near[4] = {way.min.x <= seam - half.x, way.max.x >= half.x - seam, way.min.y <= seam - half.y,
                       way.max.y >= half.y - seam};
    for (int side = 0; side < 4; side++) {
        journal->notes->digests[side] += is_near[side] ? digest : 0;
    }
}

ALWAYS_INLINE void digest_flight(const carom_world *world, uint32_t slot, const ball *from, const double *spin)
{
    const hit_journal *journal = world->journal;
    box way = way_of(world, from);
    vec2 deep = {journal->half.x - journal->layout->seam, journal->half.y - journal->layout->seam};
    if (!(greater(-way.min.x, way.max.x) < deep.x && greater(-way.min.y, way.max.y) < deep.y)) {
        digest_near_cuts(world, slot, from, *spin, way);
    }
}

void crm_digest_flight(const carom_world *world, uint32_t slot, const ball *from)
{
    digest_flight(world, slot, from, &world->details[slot].spin);
}

static __attribute__((noinline)) bool note_rarities(carom_world *world, hit_note note)
{
    hit_journal *journal = world->journal;
    tile_notes *notes = journal->notes;
    bool has_room = true;
    for (int i = 0; i < 2; i++) {
        hit_note strain = {note.time, journal->before[i].time,   note.low, note.high, journal->strains[i] - 1,
                           note.tile, (uint8_t)(NOTE_STRAIN + i)};
        has_room &= journal->strains[i] == 0 || ARRAY_PUSH(journal->heap, notes->hits, strain);
    }
    if (world->settings.event_mask != 0) {
        carom_event event = world->events.count > 0 ? world->events.items[0] : (carom_event){0};
        has_room &= ARRAY_PUSH(journal->heap, notes->events, event);
        world->settings.event_mask = note.time < journal->events_until ? world->settings.event_mask : 0;
    }
    if (is_measuring(world)) {
        hit_flux flux;
        memcpy(flux.parts, world->totals.contact_flux, sizeof flux.parts);
        has_room &= ARRAY_PUSH(journal->heap, notes->fluxes, flux);
    }
    return has_room;
}

static void note_hit(carom_world *world)
{
    hit_journal *journal = world->journal;
    tile_notes *notes = journal->notes;
    const world_totals *totals = &world->totals;
    bool is_wall = journal->meeting[1] >= PARTNER_WALL;
    hit_note note = {world->clock.now,
                     is_wall ? totals->bounds_impulse : totals->virial,
                     journal->slots[journal->meeting[0]],
                     is_wall ? journal->meeting[1] : journal->slots[journal->meeting[1]],
                     notes->hit_count++,
                     (uint16_t)journal->tile,
                     totals->ball_hits != 0   ? NOTE_BALL_HIT
                     : totals->wall_hits != 0 ? NOTE_WALL_HIT
                                              : NOTE_GRAZE};
    const hit_note *last = notes->hits.count > 0 ? &notes->hits.items[notes->hits.count - 1] : NULL;
    /* Hits of one instant are merged in the order of their slots, which one that another has caused may not keep. */
    if (UNLIKELY(last != NULL && last->time == note.time)) {
        journal->is_irregular |= last->low >= note.low;
    }
    bool is_rare = (journal->strains[0] | journal->strains[1] | world->settings.event_mask) != 0 || is_measuring(world);
    journal->is_irregular |= (is_rare && !note_rarities(world, note)) || !ARRAY_PUSH(journal->heap, notes->hits, note);
}

/* A quick test that a ball, which is up to date, has kept far from the cuts since it had the motion `from`. */
ALWAYS_INLINE bool has_kept_deep(const carom_world *world, const ball *subject, const ball *from)
{
    const hit_journal *journal = world->journal;
    double time = world->clock.now - from->time;
    double way =
        (vec2_taxicab(from->velocity) + vec2_taxicab(gravity_of(world)) * time) * time + 2 * journal->layout->seam;
    return subject->time == world->clock.now && fabs(subject->position.x - journal->center.x) + way < journal->half.x &&
           fabs(subject->position.y - journal->center.y) + way < journal->half.y;
}

void crm_close_meeting(carom_world *world, bool was_carried_out)
{
    hit_journal *journal = world->journal;
    bool is_deep = false;
    for (int i = 0; i < 2; i++) {
        uint32_t slot = partner_ball(journal->meeting[i]);
        if (world->balls[slot].stamp == journal->before[i].stamp) {
            continue;
        }
        if (has_kept_deep(world, &world->balls[slot], &journal->before[i])) {
            is_deep |= i == 0;
        } else {
            digest_flight(world, slot, &journal->before[i], &journal->spins[i]);
        }
    }
    if (!was_carried_out) {
        return;
    }
    if (is_deep || tile_at(journal->layout, world->balls[journal->meeting[0]].position) == journal->tile) {
        note_hit(world);
    }
    world->totals.ball_hits = world->totals.wall_hits = 0;
    world->totals.virial = world->totals.bounds_impulse = 0;
    memset(world->totals.contact_flux, 0, sizeof world->totals.contact_flux);
    world->events.count = 0;
    journal->strains[0] = journal->strains[1] = 0;
    world->call.halt |= journal->is_irregular;
}
