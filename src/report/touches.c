#include "report/touches.h"

#include "detect/event_speed.h"
#include "detect/nearby.h"
#include "detect/wall_gap.h"
#include "motion/air.h"
#include "state/storage.h"

/* The item of a pair that has begun points here. */
static char begun_mark;

static set_key key_of(logged_touch pair)
{
    return (set_key){(double)pair.ball, 2 * ((uint64_t)pair.other - (uint64_t)CAROM_BOUNDS_TOP) + pair.is_wall};
}

static logged_touch pair_in(const set_node *node)
{
    return (logged_touch){(carom_ball_id)node->key.major, (int64_t)(node->key.minor / 2) + CAROM_BOUNDS_TOP,
                          node->key.minor % 2 != 0, node->item != NULL};
}

static logged_touch pair_of(const carom_world *world, uint32_t slot, uint32_t partner)
{
    if ((partner & PARTNER_WALL) != 0) {
        return (logged_touch){world->ids[slot], piece_wall_id(world, partner & ~PARTNER_WALL), true, false};
    }
    return (logged_touch){world->ids[slot < partner ? slot : partner], world->ids[slot < partner ? partner : slot],
                          false, false};
}

/* Whether a pair is in the log. If so it learns whether it has begun. */
static bool find_touch(const carom_world *world, logged_touch *pair)
{
    set_key key = key_of(*pair);
    const set_node *node = crm_set_seek(&world->touches.pairs, key);
    bool found = node != NULL && node->key.major == key.major && node->key.minor == key.minor;
    pair->has_begun = found && node->item != NULL;
    return found;
}

logged_touch crm_logged_touch(const carom_world *world, size_t index)
{
    return pair_in(crm_set_at(&world->touches.pairs, index));
}

void crm_log_touch(carom_world *world, logged_touch pair)
{
    logged_touch known = pair;
    if (!find_touch(world, &known)) {
        world->touches.next_review = world->touches.pairs.count > 0 ? world->touches.next_review : INFINITY;
        crm_set_insert(&world->touches.pairs, key_of(pair), pair.has_begun ? &begun_mark : NULL);
        stir_touches(world);
    }
}

void crm_forget_touches(carom_world *world)
{
    crm_set_clear(&world->touches.pairs);
    world->touches.next_review = INFINITY;
}

bool crm_any_contact_touches(const carom_world *world, const stored_contact *contacts, size_t count, uint32_t partner)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t other = contacts[i].partner;
        bool is_same = other == partner ||
                       ((other & partner & PARTNER_WALL) != 0 &&
                        piece_wall_id(world, other & ~PARTNER_WALL) == piece_wall_id(world, partner & ~PARTNER_WALL));
        if (contacts[i].touching && is_same) {
            return true;
        }
    }
    return false;
}

static bool is_lasting_contact(const carom_world *world, uint32_t slot, uint32_t partner)
{
    if (world->supports == NULL) {
        return false;
    }
    const ball_support *support = &world->supports[slot < partner ? slot : partner];
    return crm_any_contact_touches(world, contacts_of(world, support), support->contact_count,
                                   slot < partner ? partner : slot);
}

/* How far a ball is from a partner, in the smaller radius, and which way that lies. */
typedef struct separation {
    double gap;
    vec2 normal;
} separation;

static separation separation_of(const carom_world *world, uint32_t slot, uint32_t partner)
{
    vec2 position = ball_position(world, slot);
    double radius = ball_radius(world, slot);
    if ((partner & PARTNER_WALL) != 0) {
        uint32_t piece_index = partner & ~PARTNER_WALL;
        wall_gap near = crm_gap_to_piece(world, piece_index, position);
        bool blocks = piece_is_solid(world, piece_index) && ball_meets_wall(world, slot, wall_of(world, piece_index)) &&
                      piece_blocks(world, &near);
        return (separation){blocks ? distance_over_wall(near.at.distance, height_over_walls(world, slot)) / radius - 1
                                   : INFINITY,
                            near.at.normal};
    }
    double other_radius = ball_radius(world, partner);
    vec2 offset = shortest_offset(world, position, ball_position(world, partner));
    double distance = vec2_length(offset);
    double gap =
        (distance_in_space(world, slot, partner, distance) - radius - other_radius) / lesser(radius, other_radius);
    return (separation){balls_meet(world, slot, partner) ? gap : INFINITY,
                        distance > 0 ? vec2_scale(offset, 1 / distance) : (vec2){0, 1}};
}

static void report(carom_world *world, carom_event_type type, uint32_t slot, uint32_t partner)
{
    if (event_is_wanted(world, type)) {
        carom_event event = {.type = type, .normal = separation_of(world, slot, partner).normal};
        crm_record_meeting(world, event, slot, partner);
    }
}

void crm_report_hit_touch(carom_world *world, carom_event hit, uint32_t slot, uint32_t partner, double parting)
{
    if (is_lasting_contact(world, slot, partner)) {
        return;
    }
    logged_touch pair = pair_of(world, slot, partner);
    bool is_known = find_touch(world, &pair);
    if (!is_known) {
        hit.type = CAROM_EVENT_TOUCH;
        crm_record_meeting(world, hit, slot, partner);
    }
    double radius = lesser(world->balls[slot].radius, world->balls[partner < PARTNER_WALL ? partner : slot].radius);
    if (parting * natural_tick_of(world) < PARTED_GAP * radius) {
        crm_log_touch(world, pair);
    } else if (is_known) {
        crm_set_remove(&world->touches.pairs, key_of(pair));
        if (pair.has_begun) {
            report(world, CAROM_EVENT_CONTACT_END, slot, partner);
        }
    }
}

void crm_report_contact_begin(carom_world *world, uint32_t slot, uint32_t partner)
{
    logged_touch pair = pair_of(world, slot, partner);
    if (find_touch(world, &pair)) {
        crm_set_remove(&world->touches.pairs, key_of(pair));
    } else {
        report(world, CAROM_EVENT_TOUCH, slot, partner);
    }
    if (!pair.has_begun) {
        report(world, CAROM_EVENT_CONTACT_BEGIN, slot, partner);
    }
}

void crm_report_contact_end(carom_world *world, uint32_t slot, uint32_t partner)
{
    logged_touch pair = pair_of(world, slot, partner);
    if (find_touch(world, &pair) && pair.has_begun) { /* a ride has taken it over */
        return;
    }
    report(world, CAROM_EVENT_CONTACT_END, slot, partner);
    if (separation_of(world, slot, partner).gap < PARTED_GAP) {
        crm_log_touch(world, pair);
    }
}

void crm_report_ride(carom_world *world, uint32_t slot, uint32_t partner)
{
    logged_touch pair = pair_of(world, slot, partner);
    bool is_known = find_touch(world, &pair);
    if (pair.has_begun) {
        return;
    }
    if (!is_lasting_contact(world, slot, partner)) {
        crm_report_contact_begin(world, slot, partner);
    } else if (is_known) {
        crm_set_remove(&world->touches.pairs, key_of(pair));
    }
    pair.has_begun = true;
    crm_log_touch(world, pair);
}

void crm_note_placing(carom_world *world, uint32_t slot, bool displaced)
{
    edit_log *log = &world->edits;
    /* If edits go on and on with no advance, counting every ball as new keeps the log from growing. */
    if (log->placed.count > 16 * world->census.balls + 256) {
        log->placed.count = 0;
        log->first_added = 0;
    }
    log->placed.items[log->placed.count++] = (placing){world->ids[slot], CAROM_NO_ID, displaced};
    stir(world);
}

static void report_if_touching(carom_world *world, uint32_t slot, uint32_t partner, double gap)
{
    logged_touch pair = pair_of(world, slot, partner);
    double found = partner != slot ? separation_of(world, slot, partner).gap : INFINITY;
    bool is_passing = partner >= PARTNER_WALL && !is_sunk_in(wall_of(world, partner & ~PARTNER_WALL), -found);
    if (found < gap && !is_passing && !is_lasting_contact(world, slot, partner) && !find_touch(world, &pair)) {
        pair.has_begun = true;
        crm_log_touch(world, pair);
        report(world, CAROM_EVENT_TOUCH, slot, partner);
        report(world, CAROM_EVENT_CONTACT_BEGIN, slot, partner);
    }
}

static bool report_placing(carom_world *world, uint32_t slot, double gap)
{
    box region = box_around(ball_position(world, slot), world->balls[slot].radius * (1 + gap));
    slot_list found = crm_list_balls(world, region);
    world->call.out_of_memory = false;
    crm_gather_pieces_in(world, region);
    crm_sort_nearby_pieces(world);
    if (world->call.out_of_memory || !reserve_touches(world, found.count + world->scratch.pieces.count)) {
        return false;
    }
    for (size_t i = 0; i < found.count; i++) {
        report_if_touching(world, slot, found.items[i], gap);
    }
    for (size_t i = 0; i < world->scratch.pieces.count; i++) {
        report_if_touching(world, slot, PARTNER_WALL | world->scratch.pieces.items[i].piece, gap);
    }
    return true;
}

bool crm_report_placings(carom_world *world)
{
    edit_log *log = &world->edits;
    bool has_room = true;
    for (size_t i = 0; has_room && follows_touches(world) && i < log->placed.count; i++) {
        uint32_t slot = crm_slot_of(world, log->placed.items[i].id);
        uint32_t other = crm_slot_of(world, log->placed.items[i].overlapped);
        if (slot != 0 && other != 0 && (has_room = reserve_touches(world, 1))) {
            report_if_touching(world, slot, other, INFINITY);
        } else if (slot != 0 && other == 0) {
            has_room = report_placing(world, slot, log->placed.items[i].displaced ? DISPLACED_GAP : PLACED_GAP);
        }
    }
    uint32_t first = world->census.slots;
    while (follows_touches(world) && first > 1 && world->ids[first - 1] >= log->first_added) {
        first--;
    }
    for (uint32_t slot = first; has_room && slot < world->census.slots; slot++) {
        has_room = ball_is_removed(&world->balls[slot]) || report_placing(world, slot, PLACED_GAP);
    }
    if (has_room) {
        log->placed.count = 0;
        log->first_added = world->census.next_id;
    }
    return has_room;
}

typedef struct wall_review {
    const carom_world *world;
    uint32_t slot;
    const wall *owner;
    bool touches;
} wall_review;

static void check_piece(void *context, piece_image image)
{
    wall_review *search = context;
    search->touches |= wall_of(search->world, image.piece) == search->owner &&
                       separation_of(search->world, search->slot, PARTNER_WALL | image.piece).gap < PARTED_GAP;
}

static uint32_t nearest_piece(const carom_world *world, uint32_t slot, const wall *owner)
{
    uint32_t best = PARTNER_WALL | owner->first_piece;
    for (uint32_t partner = best + 1, end = best + owner->piece_count; partner < end; partner++) {
        best = separation_of(world, slot, partner).gap < separation_of(world, slot, best).gap ? partner : best;
    }
    return best;
}

/* Returns whether a pair still touches. If they have parted, and are both there, it reports that. */
static bool review_pair(carom_world *world, logged_touch pair)
{
    uint32_t slot = crm_slot_of(world, pair.ball);
    const wall *owner = pair.is_wall ? crm_wall_by_id(world, pair.other) : NULL;
    uint32_t partner = pair.is_wall ? 0 : crm_slot_of(world, pair.other);
    if (pair.is_wall && pair.other <= CAROM_BOUNDS_LEFT && world->derived.boxed) {
        partner = PARTNER_WALL | (uint32_t)(CAROM_BOUNDS_LEFT - pair.other);
    }
    if (slot == 0 || (owner == NULL && partner == 0)) {
        return false;
    }
    wall_review search = {world, slot, owner, owner == NULL && separation_of(world, slot, partner).gap < PARTED_GAP};
    if (owner != NULL) {
        box region = box_around(ball_position(world, slot), world->balls[slot].radius * (1 + PARTED_GAP));
        crm_visit_pieces(world, region, check_piece, &search);
    }
    if (!search.touches && pair.has_begun) {
        report(world, CAROM_EVENT_CONTACT_END, slot, owner != NULL ? nearest_piece(world, slot, owner) : partner);
    }
    return search.touches;
}

void crm_review_touches(carom_world *world)
{
    touch_log *log = &world->touches;
    if (world->clock.now < log->next_review) { /* the pairs that it was due for have gone meanwhile */
        return;
    }
    world->call.work += log->pairs.count;
    for (size_t i = 0; i < log->pairs.count;) {
        const set_node *node = crm_set_at(&log->pairs, i);
        if (review_pair(world, pair_in(node))) {
            i++;
        } else {
            crm_set_remove(&log->pairs, node->key);
        }
    }
    double wait = greater(natural_tick_of(world), REVIEW_BACKOFF * (world->clock.now - log->last_stir));
    log->next_review = log->pairs.count > 0 ? time_after(world, wait) : INFINITY;
}
