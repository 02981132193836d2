/* What only some worlds have in a snapshot: the traits of balls, tethers, and the routes, hinges and zones of walls. */
#include "snapshot/stream.h"
#include "state/check.h"
#include "world/world.h"

#include <string.h>

/* Says whether a wall has an attachment. Returns the one to write, the room to read it into, or NULL. */
static void *stream_presence(stream *io, const void *attachment, void *room)
{
    if (!crm_stream_flag(io, attachment != NULL)) {
        return NULL;
    }
    return is_reading(io) ? room : (void *)attachment;
}

static carom_status stream_route(stream *io, carom_wall_def *def, carom_route *route)
{
    def->route = route;
    STREAM_SMALL(io, route->type, CAROM_ROUTE_TARGET);
    STREAM_DOUBLES(io, &route->origin.x, &route->origin.y, &route->amplitude.x, &route->amplitude.y, &route->frequency,
                   &route->speed, &route->delay, &route->target.x, &route->target.y, &route->arrival);
    size_t count = crm_stream_count(io, route->point_count, sizeof(vec2));
    if (is_reading(io)) {
        TRY_MEMORY(ARRAY_RESERVE(&io->world->heap, io->points, def->point_count + count + 1));
        def->points = def->point_count > 0 ? io->points.items : NULL;
        route->points = memset(io->points.items + def->point_count, 0, count * sizeof(vec2));
        route->point_count = count;
    }
    vec2 *points = (vec2 *)route->points;
    for (size_t i = 0; i < count; i++) {
        STREAM_DOUBLES(io, &points[i].x, &points[i].y);
    }
    return CAROM_OK;
}

carom_status crm_stream_attachments(stream *io, carom_wall_def *def)
{
    STREAM_SMALL(io, def->restitution_combine, UINT8_MAX);
    STREAM_SMALL(io, def->friction_combine, UINT8_MAX);
    STREAM_DOUBLES(io, &def->surface_speed, &def->elevation, &def->height);
    STREAM_BOOLS(io, &def->ramp);
    carom_hinge *hinge = stream_presence(io, def->hinge, &io->hinge);
    if (hinge != NULL) {
        def->hinge = hinge;
        STREAM_DOUBLES(io, &hinge->inertia, &hinge->damping, &hinge->min_angle, &hinge->max_angle);
        STREAM_BOOLS(io, &hinge->has_stops);
    }
    carom_zone *zone = stream_presence(io, def->zone, &io->zone);
    if (zone != NULL) {
        def->zone = zone;
        STREAM_DOUBLES(io, &zone->acceleration.x, &zone->acceleration.y, &zone->drag, &zone->air_drag,
                       &zone->slide_friction, &zone->roll_friction, &zone->max_speed, &zone->strength);
        STREAM_BOOLS(io, &zone->endless, &zone->floor, &zone->hole);
        io->zone.portal = crm_stream_name(io, zone->portal, io->portal);
    }
    carom_route *route = stream_presence(io, def->route, &io->route);
    return route != NULL ? stream_route(io, def, route) : CAROM_OK;
}

void crm_stream_trait_fields(stream *io, carom_ball_def *def)
{
    STREAM_SMALL(io, def->restitution_combine, UINT8_MAX);
    STREAM_SMALL(io, def->friction_combine, UINT8_MAX);
    STREAM_DOUBLES(io, &def->density, &def->drag, &def->air_drag, &def->gravity_scale, &def->force.x, &def->force.y,
                   &def->growth, &def->max_radius);
}

static carom_status stream_curve(stream *io, uint32_t slot)
{
    const ball *subject = &io->world->balls[slot];
    motion_segment *segment = &io->world->courses[slot].segment;
    ball_curve *curve = &io->world->traits[slot].curve;
    STREAM_FLOATS(io, &segment->blur);
    STREAM_FINITE(io, &segment->drag);
    bool may_curve = segment->blur >= 0 && segment->blur <= 2.01 * COARSE_STEP_ERROR && segment->end < ENDLESS &&
                     ball_is_free(subject) && !ball_rides(subject) && !segment->closes;
    if (segment->drag != 0) {
        return crm_stream_check(io, may_curve && crm_check_positive("drag", segment->drag) == CAROM_OK, "its curves");
    }
    STREAM_FINITE(io, &curve->span, &curve->arm.x, &curve->arm.y);
    double size = 0;
    for (int i = 0; i < 4; i++) {
        STREAM_FINITE(io, &curve->terms[i].x, &curve->terms[i].y);
        size += vec2_taxicab(curve->terms[i]);
    }
    double arm = vec2_taxicab(curve->arm);
    double way = size + vec2_taxicab(subject->velocity) * curve->span;
    bool fits = curve->span > NEGLIGIBLE && size / curve->span < FARTHEST_VALUE && way < FARTHEST_VALUE &&
                (arm == 0 || (arm >= 0.5 * CAROM_MIN_MAGNITUDE && arm < FARTHEST_VALUE && way < 8 * arm));
    return crm_stream_check(io, fits && may_curve, "its curves");
}

carom_status crm_stream_traits(stream *io, uint32_t slot)
{
    carom_world *world = io->world;
    ball *subject = &world->balls[slot];
    ball_traits *traits = &world->traits[slot];
    carom_ball_def def = {0};
    crm_read_traits(world, slot, &def);
    crm_stream_trait_fields(io, &def);
    if (is_reading(io)) {
        double mass = subject->mass;
        TRY(crm_check_traits(&def, ALL_BALL_FIELDS));
        TRY(crm_stream_check(io, world->has_forces || !crm_ball_needs_forces(&def, ALL_BALL_FIELDS),
                             "the forces on its balls"));
        crm_store_traits(world, slot, &def, ALL_BALL_FIELDS);
        subject->mass = mass;
    }
    if (!world->has_forces) {
        return CAROM_OK;
    }
    motion_segment *segment = &world->courses[slot].segment;
    ball_float *afloat = &traits->afloat;
    STREAM_SMALL(io, traits->calm_steps, UINT8_MAX);
    STREAM_BOOLS(io, &segment->is_curved, &segment->is_unplanned, &afloat->holds);
    if (traits->growth > 0) {
        STREAM_FINITE(io, &traits->swelling, &traits->next_radius);
    }
    if (afloat->holds) {
        STREAM_FINITE(io, &afloat->from.x, &afloat->from.y, &afloat->to.x, &afloat->to.y, &afloat->pull.x,
                      &afloat->pull.y, &afloat->drag, &afloat->air_drag);
    }
    TRY(segment->is_curved ? stream_curve(io, slot) : CAROM_OK);
    bool grows_well = traits->growth == 0 || ((traits->swelling == 0 || traits->swelling == traits->growth) &&
                                              traits->next_radius >= subject->radius &&
                                              traits->next_radius <= subject->radius * (1 + 2 * GROWTH_PER_STEP));
    bool is_planned =
        !segment->is_unplanned || !ball_is_free(subject) || (segment->end == world->clock.now && !ball_rides(subject));
    return crm_stream_check(io,
                            grows_well && is_planned &&
                                vec2_taxicab(afloat->pull) + afloat->drag + afloat->air_drag < FARTHEST_VALUE &&
                                lesser(afloat->drag, afloat->air_drag) >= 0,
                            "the forces on its balls");
}

void crm_stream_tether_def(stream *io, carom_tether_def *def, char *name)
{
    STREAM_IDS(io, &def->ball, &def->other);
    STREAM_DOUBLES(io, &def->anchor.x, &def->anchor.y, &def->length, &def->restitution);
    STREAM_BOOLS(io, &def->rigid, &def->taut);
    STREAM_U32S(io, &def->color);
    STREAM_U64S(io, &def->user_data);
    def->name = crm_stream_name(io, def->name, name);
}

static carom_status admit_tether(stream *io, tether *draft, carom_tether_id last)
{
    carom_world *world = io->world;
    const carom_tether_def *def = &draft->def;
    bool has_ends = crm_slot_of(world, def->ball) != 0 &&
                    (def->other == CAROM_NO_ID || crm_slot_of(world, def->other) != 0) && def->ball != def->other;
    bool is_new =
        draft->id > last && draft->id < world->tethers.next_id && carom_find_tether(world, def->name) == CAROM_NO_ID;
    TRY(crm_stream_check(io, world->has_forces && has_ends && is_new && def->length > 0, "its tethers"));
    TRY(crm_check_tether_def(def, ALL_TETHER_FIELDS));
    tether *added = crm_append_tether(world, def, draft->id);
    TRY_MEMORY(added != NULL);
    added->tension = draft->tension;
    added->is_tangled = draft->is_tangled;
    return CAROM_OK;
}

carom_status crm_stream_tethers(stream *io)
{
    tether_store *store = &io->world->tethers;
    STREAM_IDS(io, &store->next_id);
    TRY(crm_stream_check(io, (uint64_t)store->next_id < SNAPSHOT_ID_LIMIT, "its ids"));
    carom_tether_id last = CAROM_NO_ID;
    for (size_t index = 0, left = crm_stream_count(io, store->live, SNAPSHOT_LEAST_ITEM); left > 0; index++) {
        tether draft = is_reading(io) ? (tether){0} : store->items[index];
        if (!draft.removed) {
            name_buffer name;
            STREAM_IDS(io, &draft.id);
            crm_stream_tether_def(io, &draft.def, name);
            STREAM_FINITE(io, &draft.tension);
            STREAM_BOOLS(io, &draft.is_tangled);
            TRY_IF_READING(io, admit_tether(io, &draft, last));
            last = draft.id;
            left--;
        }
    }
    return is_reading(io) ? crm_check_tether_lengths(io->world, &io->world->settings) : CAROM_OK;
}
