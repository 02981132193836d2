/* The balls in a snapshot, with their contacts and the sensors that they are in.
 *
 * An optional array is written only if some ball has anything in it, since a call that failed may have left it behind.
 */
#include "motion/ride.h"
#include "parts/hold.h"
#include "snapshot/stream.h"
#include "world/world.h"

static void stream_support(stream *io, ball_support *support)
{
    STREAM_FINITE(io, &support->surplus.x, &support->surplus.y, &support->gain.x, &support->gain.y,
                  &support->planned_end.x, &support->planned_end.y);
    STREAM_FLOATS(io, &support->sink);
    if (io->format >= 2) {
        STREAM_FINITE(io, &support->imbalance.x, &support->imbalance.y, &support->tick, &support->substep);
        STREAM_FLOATS(io, &support->calm);
        STREAM_SMALL(io, support->stalled_ticks, UINT8_MAX);
        STREAM_BOOLS(io, &support->is_lone, &support->pinned, &support->borders_pinned);
    } else { /* it had one tick, and counted in that */
        support->tick = tick_of(io->world);
        support->calm = crm_stream_small(io, 0, UINT8_MAX);
        STREAM_SMALL(io, support->stalled_ticks, UINT8_MAX);
        support->substep = support->tick / clamp(crm_stream_small(io, 0, UINT8_MAX), 1, UINT8_MAX);
    }
    STREAM_BOOLS(io, &support->listed, &support->on_plan, &support->stalled, &support->packed);
}

static bool has_label(const carom_world *world, uint32_t slot)
{
    const ball_label *label = &world->labels[slot];
    return label->name != NULL || label->color != 0 || label->user_data != 0;
}

static bool has_course(const carom_world *world, uint32_t slot)
{
    return !vec2_is_zero(world->courses[slot].tumble) || !is_no_turn(world->courses[slot].orientation);
}

static bool has_trait(const carom_world *world, uint32_t slot)
{
    const ball_traits *traits = &world->traits[slot];
    return traits->density > 0 || traits->max_radius > 0 || has_rule(traits->rules);
}

static bool has_support(const carom_world *world, uint32_t slot)
{
    static const uint8_t BLANK[sizeof(ball_support)];
    uint8_t written[sizeof BLANK] = {0};
    stream_support(&(stream){.out = written, .size = sizeof written, .format = SNAPSHOT_FORMAT},
                   &world->supports[slot]);
    return world->supports[slot].contact_count > 0 || memcmp(written, BLANK, sizeof written) != 0;
}

/* Streams whether an optional array is in the snapshot. */
static bool stream_presence(stream *io, bool is_needed, const void *array,
                            bool (*is_used)(const carom_world *, uint32_t))
{
    for (uint32_t slot = 0; !is_needed && array != NULL && next_live_ball(io->world, &slot);) {
        is_needed = is_used(io->world, slot);
    }
    return crm_stream_flag(io, is_needed);
}

static void stream_ball(stream *io, ball *subject, ball_details *details)
{
    uint8_t state = crm_stream_small(io, subject->flags & BALL_STATE, BALL_ASLEEP);
    bool puck = crm_stream_flag(io, (subject->flags & BALL_PUCK) != 0);
    bool held = crm_stream_flag(io, (subject->flags & BALL_HELD) != 0);
    bool rides = io->format >= 2 && crm_stream_flag(io, ball_rides(subject));
    if (is_reading(io)) {
        io->damaged |= (held && state != BALL_ASLEEP) || (rides && state != CAROM_BALL_FREE);
        subject->flags = (uint8_t)(state | (puck ? BALL_PUCK : 0) | (held ? BALL_HELD : 0) | (rides ? BALL_RIDING : 0));
    }
    STREAM_FINITE(io, &subject->position.x, &subject->position.y, &subject->velocity.x, &subject->velocity.y,
                  &subject->time, &details->spin, &details->angle_offset, &subject->radius, &subject->mass,
                  &details->inertia, &details->material.restitution, &details->material.friction,
                  &details->material.rolling_resistance);
    STREAM_U32S(io, &details->layering.layers, &details->layering.collides_with);
    uint32_t window = details->window;
    uint32_t strain = details->strain;
    STREAM_U32S(io, &window, &strain);
    if (io->format >= 2) {
        STREAM_U32S(io, &details->strained_at);
    }
    if (is_reading(io)) {
        details->window = (uint16_t)window;
        details->strain = (uint16_t)strain;
    }
}

static carom_status stream_level(stream *io, uint32_t slot)
{
    const carom_world *world = io->world;
    ball_course *course = &world->courses[slot];
    STREAM_FINITE(io, &course->height, &course->vertical_speed);
    STREAM_BOOLS(io, &course->is_in_space);
    double size = course->height + fabs(course->vertical_speed);
    if (course->is_in_space) {
        ball_ride *ride = &world->rides[slot];
        STREAM_FINITE(io, &ride->spin_rate, &ride->climb);
        size += fabs(ride->spin_rate) + fabs(ride->climb);
    }
    bool is_free = ball_is_free(&world->balls[slot]) && !ball_rides(&world->balls[slot]);
    return crm_stream_check(io,
                            course->height >= 0 && size < FARTHEST_VALUE &&
                                (course->is_in_space ? is_free : course->vertical_speed == 0),
                            "the heights of its balls");
}

static carom_status stream_course(stream *io, uint32_t slot)
{
    const carom_world *world = io->world;
    ball_course *course = &world->courses[slot];
    motion_segment *segment = &course->segment;
    carom_quat *turn = &course->orientation;
    STREAM_FINITE(io, &course->tumble.x, &course->tumble.y, &turn->w, &turn->x, &turn->y, &turn->z,
                  &segment->acceleration.x, &segment->acceleration.y, &segment->tumble_rate.x, &segment->tumble_rate.y);
    STREAM_DOUBLES(io, &segment->end);
    STREAM_SMALL(io, segment->kind, SEGMENT_STANDING);
    STREAM_BOOLS(io, &segment->closes);
    TRY_IF_READING(io, crm_check_ball_def(&(carom_ball_def){.orientation = *turn}, CAROM_BALL_ORIENTATION));
    TRY(world->has_levels ? stream_level(io, slot) : CAROM_OK);
    if (world->motion.air.jumps) {
        STREAM_FINITE(io, &course->height, &course->vertical_speed);
        STREAM_U32S(io, &course->props);
        bool may_fly = ball_is_free(&world->balls[slot]) && !ball_rides(&world->balls[slot]) &&
                       segment->kind == SEGMENT_GLIDING && segment->end < ENDLESS;
        TRY(crm_stream_check(io,
                             course->height >= 0 && course->height + fabs(course->vertical_speed) < FARTHEST_VALUE &&
                                 (may_fly || !is_aloft(world, slot)),
                             "the heights of its balls"));
    }
    bool has_segment = follows_segment(world, &world->balls[slot]) && ball_is_free(&world->balls[slot]);
    bool stands = vec2_is_zero(segment->acceleration) && (!has_segment || vec2_is_zero(world->balls[slot].velocity));
    bool moves = has_segment && segment->kind != SEGMENT_STANDING;
    bool kind_fits = has_segment == (segment->kind != SEGMENT_NONE) && (moves || stands);
    return crm_stream_check(io, segment->end >= world->clock.now && kind_fits, "the motions of its balls");
}

static carom_status stream_ride(stream *io, uint32_t slot, bool has_course)
{
    carom_world *world = io->world;
    TRY(crm_stream_check(io, has_course, "its rides"));
    TRY_MEMORY(!is_reading(io) || crm_need_rides(world));
    ball_ride *ride = &world->rides[slot];
    ride_track *track = &ride->track;
    STREAM_FINITE(io, &track->normal.x, &track->normal.y, &track->curvature, &track->velocity.x, &track->velocity.y,
                  &track->arm.x, &track->arm.y, &track->spin, &track->friction, &track->rolling_resistance,
                  &ride->spin_rate);
    if (io->format >= 3) {
        STREAM_FINITE(io, &track->acceleration.x, &track->acceleration.y, &track->belt);
    }
    STREAM_BOOLS(io, &track->turns, &ride->is_stepped, &ride->rests);
    STREAM_SMALL(io, ride->footing, FOOTING_BREAKING);
    for (int i = 0; i < RIDE_FRICTIONS; i++) {
        int sign = crm_stream_small(io, (unsigned)(ride->signs[i] + 1), 2) - 1;
        if (is_reading(io)) {
            ride->signs[i] = (int8_t)sign;
        }
    }
    return CAROM_OK;
}

static carom_status stream_label(stream *io, uint32_t slot)
{
    ball_label *label = &io->world->labels[slot];
    name_buffer buffer;
    const char *name = crm_stream_name(io, label->name, buffer);
    STREAM_U64S(io, &label->user_data);
    STREAM_U32S(io, &label->color);
    if (is_reading(io) && name != NULL) {
        TRY(crm_check_name(name));
        TRY(crm_copy_new_name(io->world, name, NO_NAME_OWNER, &label->name));
        crm_rename(io->world, NULL, label->name, io->world->ids[slot]);
    }
    return CAROM_OK;
}

/* Checks a ball that has been read, and counts it. */
static carom_status admit_ball(stream *io, uint32_t slot)
{
    carom_world *world = io->world;
    const ball *subject = &world->balls[slot];
    crm_count_ball(world, slot, 1);
    carom_ball_id id = world->ids[slot];
    TRY(crm_stream_check(io, id > world->ids[slot - 1] && id < world->census.next_id, "the ids of its balls"));
    bool moves_asleep = ball_is_asleep(subject) && !vec2_is_zero(subject->velocity);
    TRY(crm_stream_check(io, subject->time <= world->clock.now && !moves_asleep, "the motions of its balls"));
    carom_ball_def def = {.radius = subject->radius, .mass = subject->mass, .inertia = world->details[slot].inertia};
    TRY(crm_check_ball_def(&def, CAROM_BALL_RADIUS | CAROM_BALL_MASS | CAROM_BALL_INERTIA));
    TRY(crm_check_material("", world->details[slot].material, true));
    /* In a snapshot of format 1, gravity too strong to follow may have pulled it out of the box, so only its size
     * must fit. */
    TRY(crm_stream_check(io, vec2_taxicab(ball_path(world, subject, world->clock.now).position) < FARTHEST_VALUE,
                         "the places of its balls"));
    return crm_check_fit(&world->settings, world->settings.bounds_min, subject->radius);
}

/* Gives a reader's world so many blank balls. */
static carom_status make_slots(stream *io, size_t count)
{
    carom_world *world = io->world;
    TRY(crm_stream_check(io, (uint64_t)(world->census.next_id | world->walls.next_id) < SNAPSHOT_ID_LIMIT, "its ids"));
    TRY(crm_check_ball_count(world, count));
    TRY_MEMORY(crm_reserve_balls(world, count));
    memset(world->balls + 1, 0, count * sizeof *world->balls);
    memset(world->details + 1, 0, count * sizeof *world->details);
    world->census.slots += (uint32_t)count;
    return CAROM_OK;
}

/* Parts and balls must agree on which is held by which. */
static carom_status check_holds(const stream *io)
{
    const carom_world *world = io->world;
    bool agree = true;
    size_t taken_seats = 0;
    for (size_t i = 0; agree && next_live_wall(world, &i);) {
        const mechanism *part = world->walls.items[i].mechanism;
        for (size_t k = 0; agree && part != NULL && k < MOST_SEATS; k++) {
            uint32_t slot = crm_slot_of(world, part->seats[k].ball);
            agree = part->seats[k].ball == CAROM_NO_ID || is_held(world, slot);
            taken_seats += slot != 0;
        }
    }
    for (uint32_t slot = 0; agree && next_live_ball(world, &slot);) {
        agree = !is_held(world, slot) || crm_holder_of(world, slot) != NULL;
        taken_seats -= is_held(world, slot);
    }
    return crm_stream_check(io, agree && taken_seats == 0, "its parts");
}

carom_status crm_stream_balls(stream *io)
{
    carom_world *world = io->world;
    STREAM_IDS(io, &world->census.next_id);
    size_t count = crm_stream_count(io, world->census.balls, SNAPSHOT_LEAST_ITEM);
    TRY_IF_READING(io, make_slots(io, count));
    bool has_labels = stream_presence(io, false, world->labels, has_label);
    bool has_courses = stream_presence(io, has_segments(world) || world->census.riding > 0, world->courses, has_course);
    bool has_traits = io->format >= 3 && stream_presence(io, world->has_forces, world->traits, has_trait);
    TRY(crm_stream_check(io, (has_courses || !has_segments(world)) && (has_traits || !world->has_forces),
                         "the motions of its balls"));
    TRY_MEMORY(!is_reading(io) || !has_traits || crm_need_traits(world));
    TRY_MEMORY(!is_reading(io) || !world->has_levels || crm_need_rides(world));
    TRY_MEMORY(!is_reading(io) ||
               ((!has_labels || crm_need_labels(world)) && (!has_courses || crm_need_courses(world))));
    for (uint32_t slot = 0; next_live_ball(world, &slot);) {
        STREAM_IDS(io, &world->ids[slot]);
        stream_ball(io, &world->balls[slot], &world->details[slot]);
        TRY(has_courses ? stream_course(io, slot) : CAROM_OK);
        TRY(ball_rides(&world->balls[slot]) ? stream_ride(io, slot, has_courses) : CAROM_OK);
        TRY(has_traits ? crm_stream_traits(io, slot) : CAROM_OK);
        TRY_IF_READING(io, admit_ball(io, slot));
        TRY(has_labels ? stream_label(io, slot) : CAROM_OK);
    }
    return is_reading(io) ? check_holds(io) : CAROM_OK;
}

static bool partner_is_removed(const carom_world *world, uint32_t partner)
{
    return (partner & PARTNER_WALL) == 0 ? ball_is_removed(&world->balls[partner])
                                         : wall_of(world, partner & ~PARTNER_WALL)->removed;
}

/* A partner is stored as an id and which piece of that wall it is, or UINT32_MAX for a ball. Returns the partner, or
 * 0 if the world has none such. */
static uint32_t stream_partner(stream *io, uint32_t partner)
{
    const carom_world *world = io->world;
    const wall *owner = (partner & PARTNER_WALL) != 0 ? wall_of(world, partner & ~PARTNER_WALL) : NULL;
    int64_t id = owner != NULL ? owner->id : world->ids[partner];
    uint32_t piece = owner != NULL ? (partner & ~PARTNER_WALL) - owner->first_piece : UINT32_MAX;
    STREAM_IDS(io, &id);
    STREAM_U32S(io, &piece);
    if (!is_reading(io) || piece == UINT32_MAX) {
        return is_reading(io) ? crm_slot_of(world, id) : partner;
    }
    owner = id == CAROM_NO_ID ? &world->walls.items[BOUNDS_WALL] : crm_wall_by_id(world, id);
    return owner != NULL && piece < owner->piece_count ? PARTNER_WALL | (owner->first_piece + piece) : 0;
}

static carom_status stream_contact(stream *io, uint32_t slot, stored_contact contact)
{
    contact.partner = stream_partner(io, contact.partner);
    STREAM_FLOATS(io, &contact.normal_load, &contact.tangent_load, &contact.rolling_load);
    STREAM_BOOLS(io, &contact.touching);
    if (fabsf(contact.normal_load) + fabsf(contact.tangent_load) + fabsf(contact.rolling_load) > SNAPSHOT_MOST_LOAD) {
        contact.normal_load = contact.tangent_load = contact.rolling_load = 0;
    }
    TRY(crm_stream_check(io, contact.partner > slot, "its contacts"));
    TRY_MEMORY(!is_reading(io) || ARRAY_PUSH(&io->world->heap, io->world->contacts.resting, contact));
    return CAROM_OK;
}

static carom_status stream_contacts_of(stream *io, uint32_t slot)
{
    carom_world *world = io->world;
    ball_support *support = &world->supports[slot];
    const ball *subject = &world->balls[slot];
    stream_support(io, support);
    bool listing_fits = ball_is_free(subject) || is_held(world, slot) || support->listed == ball_is_supported(subject);
    bool pin_fits = !support->pinned || (ball_is_supported(subject) && vec2_is_zero(subject->velocity));
    TRY(crm_stream_check(io, listing_fits && pin_fits && support->tick >= 0, "its contacts"));
    const stored_contact *contacts = contacts_of(world, support);
    size_t live = 0;
    for (uint32_t i = 0; i < support->contact_count; i++) {
        live += !partner_is_removed(world, contacts[i].partner);
    }
    live = crm_stream_count(io, live, SNAPSHOT_LEAST_ITEM);
    if (is_reading(io)) {
        if (support->listed) {
            world->contacts.listed.items[world->contacts.listed.count++] = slot;
        }
        world->census.pinned += support->pinned;
        support->contacts_rest = true;
        support->first_contact = (uint32_t)world->contacts.resting.count;
        support->contact_count = (uint32_t)live;
    }
    for (uint32_t i = 0; i < support->contact_count; i++) {
        if (contacts == NULL || !partner_is_removed(world, contacts[i].partner)) {
            TRY(stream_contact(io, slot, contacts != NULL ? contacts[i] : (stored_contact){0}));
        }
    }
    return CAROM_OK;
}

static carom_status stream_sensings(stream *io)
{
    carom_world *world = io->world;
    const ordered_set *sensings = &world->sensings.by_ball;
    sensing last = {0, 0};
    for (size_t i = 0, count = crm_stream_count(io, sensings->count, SNAPSHOT_LEAST_ITEM); i < count; i++) {
        set_key key = is_reading(io) ? (set_key){0, 0} : crm_set_at(sensings, i)->key;
        carom_ball_id id = world->ids[(uint32_t)key.major];
        STREAM_IDS(io, &id);
        uint32_t partner = stream_partner(io, PARTNER_WALL | (uint32_t)key.minor);
        if (is_reading(io)) {
            sensing next = {crm_slot_of(world, id), partner & ~PARTNER_WALL};
            bool in_order = next.slot > last.slot || (next.slot == last.slot && next.piece > last.piece);
            TRY(crm_stream_check(io,
                                 next.slot != 0 && (partner & PARTNER_WALL) != 0 && in_order &&
                                     (wall_of(world, next.piece)->def.zone == NULL ||
                                      next.piece == wall_of(world, next.piece)->first_piece),
                                 "its sensors"));
            TRY_MEMORY(crm_reserve_sensings(world, 1));
            crm_add_sensing(world, next);
            last = next;
        }
    }
    return CAROM_OK;
}

carom_status crm_stream_contacts(stream *io)
{
    carom_world *world = io->world;
    bool has_supports = stream_presence(io, has_piles(world), world->supports, has_support);
    TRY(crm_stream_check(io, has_supports || !has_piles(world), "its contacts"));
    TRY_MEMORY(!is_reading(io) || !has_supports || crm_need_supports(world));
    for (uint32_t slot = 0; has_supports && next_live_ball(world, &slot);) {
        TRY(stream_contacts_of(io, slot));
    }
    return stream_sensings(io);
}
