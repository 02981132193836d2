/* The sections of a snapshot in their order, and the fields of all but the walls and the balls. */
#include "billiards/billiards.h"
#include "motion/ride.h"
#include "report/touches.h"
#include "snapshot/stream.h"
#include "world/action.h"

static carom_status stream_settings(stream *io, carom_world_def *def)
{
    STREAM_SMALL(io, def->bounds, CAROM_BOUNDS_PERIODIC);
    STREAM_SMALL(io, def->on_overlap, CAROM_OVERLAP_ERROR);
    STREAM_DOUBLES(io, &def->bounds_min.x, &def->bounds_min.y, &def->bounds_max.x, &def->bounds_max.y, &def->gravity.x,
                   &def->gravity.y, &def->restitution, &def->friction, &def->rolling_resistance,
                   &def->bounds_restitution, &def->bounds_friction, &def->bounds_rolling_resistance, &def->tick,
                   &def->speed_limit);
    if (io->format >= 3) {
        STREAM_SMALL(io, def->restitution_combine, UINT8_MAX);
        STREAM_SMALL(io, def->friction_combine, UINT8_MAX);
        STREAM_DOUBLES(io, &def->drag, &def->air_drag);
    } else {
        def->restitution_combine = def->friction_combine = CAROM_COMBINE_DEFAULT;
        def->drag = def->air_drag = 0;
    }
    return crm_stream_check(io, true, "its settings");
}

static carom_status stream_history(stream *io, world_clock *clock, world_totals *totals)
{
    STREAM_FINITE(io, &clock->now, &clock->epoch, &clock->time, &clock->tick_end, &clock->window_end);
    STREAM_U32S(io, &clock->window);
    STREAM_U64S(io, &(uint64_t){0}, /* not used */ &clock->hits_since_rebase, &totals->ball_hits, &totals->wall_hits,
                &totals->stalls, &totals->jams, &totals->ticks);
    STREAM_FINITE(io, &totals->virial, &totals->bounds_impulse);
    STREAM_U64S(io, &totals->pocketed);
    if (io->format >= 2) {
        jam_watch *watch = &io->world->jams;
        STREAM_FINITE(io, &clock->tick, &clock->natural_tick, &watch->last_stir, &watch->earliest);
        STREAM_DOUBLES(io, &watch->next_review);
        STREAM_U64S(io, &watch->progress_due);
        STREAM_U32S(io, &clock->easy_ticks);
        STREAM_BOOLS(io, &watch->any, &watch->is_stirred);
    } else {
        clock->tick = clock->natural_tick = io->world->settings.tick;
    }
    if (io->format >= 3) {
        STREAM_BOOLS(io, &io->world->has_forces, &io->world->has_levels);
        STREAM_FINITE(io, &clock->pull);
        STREAM_U64S(io, &totals->off_table);
    }
    bool has_drag = io->world->settings.drag > 0 || io->world->settings.air_drag > 0;
    TRY(crm_stream_check(io, clock->pull >= 0 && (io->world->has_forces || !has_drag), "its forces"));
    bool ticks_fit = (clock->tick == 0 || clock->tick >= CAROM_MIN_MAGNITUDE) && clock->tick <= clock->natural_tick &&
                     clock->natural_tick <= CAROM_MAX_MAGNITUDE && (clock->tick > 0 || clock->natural_tick == 0);
    TRY(crm_stream_check(io, ticks_fit && io->world->jams.next_review >= clock->now, "its clocks"));
    double slip = fabs(clock->epoch + clock->now - clock->time);
    bool agree = slip <= SNAPSHOT_CLOCK_SLIP * (fabs(clock->epoch) + fabs(clock->now));
    return crm_stream_check(io, agree && clock->tick_end <= clock->now + 2 * tick_of(io->world), "its clocks");
}

static void stream_table(stream *io, carom_table_def *def)
{
    STREAM_SMALL(io, def->preset, CAROM_TABLE_THREE_CUSHION);
    STREAM_SMALL(io, def->cushion_model, CAROM_CUSHION_HAN);
    STREAM_DOUBLES(io, &def->gravity, &def->slide_friction, &def->roll_friction, &def->spin_decay,
                   &def->ball_restitution, &def->ball_friction[0], &def->ball_friction[1], &def->ball_friction[2],
                   &def->cushion_height, &def->cushion_restitution, &def->cushion_friction, &def->cue_mass,
                   &def->tip_restitution, &def->cue_end_mass, &def->max_tip_offset);
    if (io->format >= 3) {
        STREAM_BOOLS(io, &def->jumps);
        STREAM_DOUBLES(io, &def->slate_restitution, &def->roll_friction_rise, &def->cushion_restitution_falloff);
    } else {
        def->slate_restitution = carom_table_defaults(def->preset).slate_restitution;
    }
}

static void stream_playfield(stream *io, carom_playfield_def *def, cabinet *frame)
{
    STREAM_DOUBLES(io, &def->slope, &def->gravity, &def->friction, &def->roll_friction, &def->spin_decay,
                   &def->tilt_limit, &def->sway);
    STREAM_BOOLS(io, &def->tilted, &frame->rings);
    STREAM_U32S(io, &frame->steps);
    STREAM_FINITE(io, &frame->time, &frame->step_end, &frame->offset.x, &frame->offset.y, &frame->velocity.x,
                  &frame->velocity.y, &frame->acceleration.x, &frame->acceleration.y, &frame->shove.x, &frame->shove.y,
                  &frame->sway_time);
    if (io->format >= 3) {
        STREAM_DOUBLES(io, &def->restitution);
    } else {
        def->restitution = carom_playfield_defaults().restitution;
    }
}

static carom_status stream_plane(stream *io, carom_world *world)
{
    bool is_table = crm_stream_flag(io, has_table(world));
    bool is_playfield = crm_stream_flag(io, has_playfield(world));
    cabinet *frame = &world->plane.cabinet;
    if (is_table) {
        stream_table(io, &world->plane.table);
        TRY_IF_READING(io, crm_check_table_def(&world->plane.table));
    } else if (is_playfield) {
        stream_playfield(io, &world->plane.playfield, frame);
        TRY_IF_READING(io, crm_check_playfield_def(&world->plane.playfield));
    }
    double now = world->clock.now;
    bool step_fits =
        frame->time <= now && now <= frame->step_end && frame->step_end - frame->time < SNAPSHOT_LONGEST_SHAKE_STEP;
    TRY(crm_stream_check(io, !(is_table && is_playfield) && (!frame->rings || step_fits), "its table and playfield"));
    if (is_reading(io)) {
        world->plane.kind = is_table ? &crm_table_plane : is_playfield ? &crm_playfield_plane : NULL;
        crm_derive_settings(world);
    }
    return crm_stream_check(io, !world->has_levels || (is_playfield && !world->derived.periodic), "its levels");
}

static void stream_ball_def(stream *io, carom_ball_def *def, char *name)
{
    STREAM_DOUBLES(io, &def->position.x, &def->position.y, &def->velocity.x, &def->velocity.y, &def->spin.x,
                   &def->spin.y, &def->spin.z, &def->angle, &def->radius, &def->mass, &def->inertia, &def->restitution,
                   &def->friction, &def->rolling_resistance);
    STREAM_U32S(io, &def->layers, &def->collides_with, &def->color);
    STREAM_SMALL(io, def->state, UINT8_MAX);
    STREAM_U64S(io, &def->user_data);
    def->name = crm_stream_name(io, def->name, name);
    STREAM_DOUBLES(io, &def->orientation.w, &def->orientation.x, &def->orientation.y, &def->orientation.z);
    STREAM_BOOLS(io, &def->puck);
    if (io->format >= 3) {
        crm_stream_trait_fields(io, def);
        STREAM_DOUBLES(io, &def->height, &def->vertical_speed);
    }
}

static carom_status stream_action(stream *io, carom_action action)
{
    name_buffer names[5];
    carom_tether_def tether_def = action.tether != NULL ? *action.tether : carom_tether_defaults();
    carom_ball_def ball_def = action.ball != NULL ? *action.ball : carom_ball_defaults();
    carom_wall_def wall_def = action.wall != NULL ? *action.wall : carom_wall_defaults();
    carom_strike strike = action.strike != NULL ? *action.strike : carom_strike_defaults();
    STREAM_DOUBLES(io, &action.time);
    STREAM_SMALL(io, action.type, CAROM_ACTION_SET_TETHER);
    STREAM_U32S(io, &action.fields);
    action.name = crm_stream_name(io, action.name, names[0]);
    STREAM_IDS(io, &action.id);
    STREAM_DOUBLES(io, &action.gravity.x, &action.gravity.y, &action.nudge.x, &action.nudge.y);
    if (crm_stream_flag(io, action.ball != NULL)) {
        stream_ball_def(io, &ball_def, names[1]);
        action.ball = &ball_def;
    }
    if (crm_stream_flag(io, action.wall != NULL)) {
        TRY(crm_stream_wall_def(io, &wall_def, names[2]));
        action.wall = &wall_def;
    }
    if (action.type == CAROM_ACTION_STRIKE) {
        STREAM_DOUBLES(io, &strike.speed, &strike.aim, &strike.elevation, &strike.side, &strike.top);
        action.strike = &strike;
    }
    if (action.type == CAROM_ACTION_ADD_TETHER || action.type == CAROM_ACTION_SET_TETHER) {
        crm_stream_tether_def(io, &tether_def, names[3]);
        action.tether = &tether_def;
        action.other_name = crm_stream_name(io, action.other_name, names[4]);
    }
    TRY(crm_stream_check(io, true, "its actions"));
    return is_reading(io) ? crm_schedule(io->world, &action, false) : CAROM_OK;
}

static carom_status stream_edits(stream *io, carom_world *world)
{
    edit_log *log = &world->edits;
    size_t unread = 0;
    for (size_t i = 0; i < log->events.count; i++) {
        unread += log->events.items[i].type != 0;
    }
    for (size_t i = 0, left = crm_stream_count(io, unread, SNAPSHOT_LEAST_ITEM); left > 0; i++) {
        carom_event event = is_reading(io) ? (carom_event){0} : log->events.items[i];
        if (is_reading(io) || event.type != 0) {
            event.type = (carom_event_type)crm_stream_bits(io, event.type, sizeof(uint32_t));
            STREAM_IDS(io, &event.ball, &event.other, &event.wall);
            STREAM_FINITE(io, &event.time, &event.point.x, &event.point.y, &event.normal.x, &event.normal.y,
                          &event.speed, &event.impulse, &event.friction_impulse);
            bool is_of_edit = (event.type & (CAROM_EVENTS_IMPACTS | CAROM_EVENT_POCKET)) == 0;
            TRY(crm_stream_check(io, is_of_edit && carom_event_type_name(event.type) != NULL, "its events"));
            TRY_MEMORY(!is_reading(io) || ARRAY_PUSH(&world->heap, log->events, event));
            left--;
        }
    }
    STREAM_IDS(io, &log->first_added);
    for (size_t i = 0, count = crm_stream_count(io, log->placed.count, SNAPSHOT_LEAST_ITEM); i < count; i++) {
        TRY_MEMORY(!is_reading(io) || ARRAY_PUSH(&world->heap, log->placed, (placing){0}));
        STREAM_IDS(io, &log->placed.items[i].id, &log->placed.items[i].overlapped);
        STREAM_BOOLS(io, &log->placed.items[i].displaced);
    }
    return crm_stream_check(io, log->first_added >= 0 && log->first_added <= world->census.next_id, "its events");
}

static carom_status stream_touches(stream *io, carom_world *world)
{
    touch_log *log = &world->touches;
    size_t count = crm_stream_count(io, log->pairs.count, SNAPSHOT_LEAST_ITEM);
    if (count == 0) {
        return CAROM_OK;
    }
    TRY_MEMORY(!is_reading(io) || crm_set_reserve(&world->heap, &log->pairs, count));
    for (size_t i = 0; i < count; i++) {
        logged_touch pair = is_reading(io) ? (logged_touch){0} : crm_logged_touch(world, i);
        STREAM_IDS(io, &pair.ball, &pair.other);
        STREAM_BOOLS(io, &pair.is_wall, &pair.has_begun);
        int64_t end = pair.is_wall ? world->walls.next_id : world->census.next_id;
        bool is_ball = pair.ball >= 0 && pair.ball < world->census.next_id;
        TRY(crm_stream_check(io, is_ball && pair.other >= CAROM_BOUNDS_TOP && pair.other < end, "its touches"));
        if (is_reading(io)) {
            crm_log_touch(world, pair);
        }
    }
    STREAM_DOUBLES(io, &log->next_review, &log->last_stir);
    double now = world->clock.now;
    return crm_stream_check(io, log->next_review >= now && log->last_stir <= now, "its touches");
}

/* What acts on a ball is known only once its zones are. */
static carom_status derive_balls(const stream *io, carom_world *world)
{
    for (uint32_t slot = 0; world->has_forces + world->census.riding > 0 && next_live_ball(world, &slot);) {
        if (world->has_forces) {
            crm_find_conditions(world, slot);
        }
        TRY(crm_stream_check(io, !ball_rides(&world->balls[slot]) || crm_ride_is_sound(world, slot), "its rides"));
        TRY(crm_stream_check(io, vec2_taxicab(ball_position(world, slot)) < FARTHEST_VALUE, "the places of its balls"));
    }
    return CAROM_OK;
}

carom_status crm_stream_world(stream *io, carom_world_def settings)
{
    TRY(stream_settings(io, &settings));
    if (is_reading(io)) {
        settings.thermostat_temperature = settings.thermostat_interval = 0; /* until the last section */
        TRY(crm_check_world_def(&settings));
        io->world = crm_new_world(&settings);
        TRY_MEMORY(io->world != NULL);
    }
    carom_world *world = io->world;
    TRY(stream_history(io, &world->clock, &world->totals));
    TRY(stream_plane(io, world));
    TRY(crm_stream_walls(io));
    TRY(crm_stream_balls(io));
    TRY(crm_stream_contacts(io));
    TRY(io->format >= 3 ? crm_stream_tethers(io) : CAROM_OK);
    TRY(crm_stream_check(io, !world->has_levels || world->tethers.live == 0, "its levels"));
    TRY_IF_READING(io, derive_balls(io, world));
    TRY(crm_stream_check(io, world->contacts.listed.count == 0 || world->clock.tick_end >= world->clock.now,
                         "its clocks"));
    for (size_t i = 0, count = crm_stream_count(io, world->actions.queue.count, SNAPSHOT_LEAST_ITEM); i < count; i++) {
        const carom_action *queued = is_reading(io) ? NULL : crm_set_at(&world->actions.queue, i)->item;
        TRY(stream_action(io, queued != NULL ? *queued : carom_action_defaults()));
    }
    if (io->format >= 2) {
        TRY(stream_edits(io, world));
        TRY(stream_touches(io, world));
    } else {
        world->edits.first_added = world->census.next_id;
    }
    TRY(io->format >= 3 ? crm_stream_gas(io) : CAROM_OK);
    return crm_stream_check(io, io->place == io->size, "its last bytes");
}
