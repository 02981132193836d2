#include "snapshot/stream.h"

#include "math/random.h"

/* As in PNG, the odd bytes show a file that was mangled as text. */
const uint8_t crm_snapshot_magic[8] = {0x89, 'c', 'a', 'r', 'o', 'm', '\r', '\n'};

static uint64_t load_bytes(const uint8_t *data, size_t width)
{
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)data[i] << (8 * i);
    }
    return value;
}

/* Returns the value that was read, or else the one given. */
static inline uint64_t stream_bytes(stream *bytes, uint64_t value, size_t width)
{
    if (bytes->in != NULL) {
        bytes->damaged |= width > bytes->size - bytes->place;
        if (bytes->damaged) {
            return 0;
        }
        value = load_bytes(bytes->in + bytes->place, width);
    }
    for (size_t i = 0; bytes->out != NULL && i < width; i++) {
        bytes->out[bytes->place + i] = (uint8_t)(value >> (8 * i));
    }
    bytes->place += width;
    return value;
}

static uint8_t stream_small(stream *bytes, unsigned value, unsigned most)
{
    uint8_t read = (uint8_t)stream_bytes(bytes, value, 1);
    bytes->damaged |= read > most;
    return read > most ? 0 : read;
}

void crm_stream_u32(stream *bytes, uint32_t *value)
{
    *value = (uint32_t)stream_bytes(bytes, *value, sizeof *value);
}

void crm_stream_u64(stream *bytes, uint64_t *value)
{
    *value = stream_bytes(bytes, *value, sizeof *value);
}

void crm_stream_id(stream *bytes, int64_t *value)
{
    *value = (int64_t)stream_bytes(bytes, (uint64_t)*value, sizeof *value);
}

/* With `checked`, for stored state that nothing else checks, a value that is not finite is damage. */
static void stream_doubles(stream *bytes, bool checked, double *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, values[i], sizeof bits);
        crm_stream_u64(bytes, &bits);
        memcpy(values[i], &bits, sizeof bits);
        bytes->damaged |= checked && !(fabs(*values[i]) < 1e150);
    }
}

#define STREAM_LIST(bytes, checked, ...)                           \
    stream_doubles(bytes, checked, (double *const[]){__VA_ARGS__}, \
                   sizeof((double *const[]){__VA_ARGS__}) / sizeof(double *))
#define STREAM_DOUBLES(bytes, ...) STREAM_LIST(bytes, false, __VA_ARGS__)
#define STREAM_FINITE(bytes, ...) STREAM_LIST(bytes, true, __VA_ARGS__)

static void stream_float(stream *bytes, float *value)
{
    uint32_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    crm_stream_u32(bytes, &bits);
    memcpy(value, &bits, sizeof bits);
    bytes->damaged |= !isfinite(*value);
}

void crm_stream_vec2(stream *bytes, vec2 *value)
{
    STREAM_DOUBLES(bytes, &value->x, &value->y);
}

void crm_stream_bool(stream *bytes, bool *value)
{
    *value = stream_small(bytes, *value, 1) != 0;
}

void crm_stream_count(stream *bytes, size_t *count, size_t least_size)
{
    *count = (size_t)stream_bytes(bytes, *count, 4);
    if (bytes->in != NULL && *count > (bytes->size - bytes->place) / least_size) {
        bytes->damaged = true;
        *count = 0;
    }
}

static void stream_name(stream *bytes, const char **name, char *buffer)
{
    size_t length = stream_small(bytes, *name != NULL ? (unsigned)strlen(*name) : 0, CAROM_MAX_NAME);
    for (size_t i = 0; i < length; i++) {
        buffer[i] = (char)stream_bytes(bytes, bytes->in == NULL && *name != NULL ? (uint8_t)(*name)[i] : 0, 1);
    }
    buffer[length] = '\0';
    if (bytes->in != NULL) {
        *name = length > 0 ? buffer : NULL;
    }
}

void crm_stream_settings(stream *bytes, carom_world_def *settings)
{
    settings->bounds = stream_small(bytes, settings->bounds, CAROM_BOUNDS_PERIODIC);
    settings->on_overlap = stream_small(bytes, settings->on_overlap, CAROM_OVERLAP_ERROR);
    crm_stream_vec2(bytes, &settings->bounds_min);
    crm_stream_vec2(bytes, &settings->bounds_max);
    crm_stream_vec2(bytes, &settings->gravity);
    STREAM_DOUBLES(bytes, &settings->restitution, &settings->friction, &settings->rolling_resistance,
                   &settings->bounds_restitution, &settings->bounds_friction, &settings->bounds_rolling_resistance,
                   &settings->tick, &settings->speed_limit);
}

void crm_stream_history(stream *bytes, world_clock *clock, world_totals *totals)
{
    STREAM_FINITE(bytes, &clock->now, &clock->epoch, &clock->time, &clock->tick_end, &clock->window_end);
    crm_stream_u32(bytes, &clock->window);
    uint64_t *counts[] = {&clock->window_hits, &clock->hits_since_rebase, &totals->ball_hits,
                          &totals->wall_hits,  &totals->stalls,           &totals->jams,
                          &totals->ticks};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        crm_stream_u64(bytes, counts[i]);
    }
    STREAM_FINITE(bytes, &totals->virial, &totals->bounds_impulse);
    crm_stream_u64(bytes, &totals->pocketed);
}

void crm_stream_ball(stream *bytes, ball *subject, ball_details *details)
{
    bool puck = (subject->flags & BALL_PUCK) != 0;
    bool held = (subject->flags & BALL_HELD) != 0;
    subject->flags = stream_small(bytes, subject->flags & BALL_STATE, BALL_ASLEEP);
    crm_stream_bool(bytes, &puck);
    crm_stream_bool(bytes, &held);
    bytes->damaged |= held && !ball_is_asleep(subject);
    subject->flags |= (uint8_t)((puck ? BALL_PUCK : 0) | (held ? BALL_HELD : 0));
    STREAM_FINITE(bytes, &subject->position.x, &subject->position.y, &subject->velocity.x, &subject->velocity.y,
                  &subject->time, &details->spin, &details->angle_offset, &subject->radius, &subject->mass,
                  &details->inertia, &details->material.restitution, &details->material.friction,
                  &details->material.rolling_resistance);
    crm_stream_u32(bytes, &details->layering.layers);
    crm_stream_u32(bytes, &details->layering.collides_with);
    crm_stream_u32(bytes, &details->window);
    crm_stream_u32(bytes, &details->strain);
}

void crm_stream_label(stream *bytes, ball_label *label, char *buffer)
{
    const char *name = label->name;
    stream_name(bytes, &name, buffer);
    label->name = (char *)name;
    crm_stream_u64(bytes, &label->user_data);
    crm_stream_u32(bytes, &label->color);
}

void crm_stream_course(stream *bytes, ball_course *roll)
{
    motion_segment *course = &roll->segment;
    carom_quat *turn = &roll->orientation;
    STREAM_FINITE(bytes, &roll->tumble.x, &roll->tumble.y, &turn->w, &turn->x, &turn->y, &turn->z,
                  &course->acceleration.x, &course->acceleration.y, &course->tumble_rate.x, &course->tumble_rate.y);
    STREAM_DOUBLES(bytes, &course->end);
    course->kind = stream_small(bytes, course->kind, SEGMENT_STANDING);
    crm_stream_bool(bytes, &course->closes);
}

void crm_stream_support(stream *bytes, ball_support *support)
{
    STREAM_FINITE(bytes, &support->surplus.x, &support->surplus.y, &support->gain.x, &support->gain.y,
                  &support->planned_end.x, &support->planned_end.y);
    stream_float(bytes, &support->sink);
    support->calm_ticks = stream_small(bytes, support->calm_ticks, UINT8_MAX);
    support->stalled_ticks = stream_small(bytes, support->stalled_ticks, UINT8_MAX);
    support->substeps = stream_small(bytes, support->substeps, UINT8_MAX);
    crm_stream_bool(bytes, &support->listed);
    crm_stream_bool(bytes, &support->on_plan);
    crm_stream_bool(bytes, &support->stalled);
    crm_stream_bool(bytes, &support->packed);
}

void crm_stream_partner(stream *bytes, stored_partner *partner)
{
    crm_stream_id(bytes, &partner->id);
    crm_stream_u32(bytes, &partner->piece);
}

void crm_stream_contact(stream *bytes, stored_partner *partner, stored_contact *record)
{
    crm_stream_partner(bytes, partner);
    stream_float(bytes, &record->normal_load);
    stream_float(bytes, &record->tangent_load);
    stream_float(bytes, &record->rolling_load);
    crm_stream_bool(bytes, &record->touching);
}

void crm_stream_ball_def(stream *bytes, carom_ball_def *def, char *buffer)
{
    STREAM_DOUBLES(bytes, &def->position.x, &def->position.y, &def->velocity.x, &def->velocity.y, &def->spin.x,
                   &def->spin.y, &def->spin.z, &def->angle, &def->radius, &def->mass, &def->inertia, &def->restitution,
                   &def->friction, &def->rolling_resistance);
    crm_stream_u32(bytes, &def->layers);
    crm_stream_u32(bytes, &def->collides_with);
    crm_stream_u32(bytes, &def->color);
    def->state = stream_small(bytes, def->state & UINT8_MAX, UINT8_MAX);
    crm_stream_u64(bytes, &def->user_data);
    stream_name(bytes, &def->name, buffer);
    STREAM_DOUBLES(bytes, &def->orientation.w, &def->orientation.x, &def->orientation.y, &def->orientation.z);
    crm_stream_bool(bytes, &def->puck);
}

void crm_stream_wall_def(stream *bytes, carom_wall_def *def, char *buffer)
{
    def->shape = stream_small(bytes, def->shape & UINT8_MAX, UINT8_MAX);
    crm_stream_bool(bytes, &def->closed);
    crm_stream_bool(bytes, &def->sensor);
    crm_stream_bool(bytes, &def->one_way);
    crm_stream_bool(bytes, &def->has_pivot);
    STREAM_DOUBLES(bytes, &def->from.x, &def->from.y, &def->to.x, &def->to.y, &def->center.x, &def->center.y,
                   &def->radius, &def->from_angle, &def->to_angle, &def->thickness, &def->pivot.x, &def->pivot.y,
                   &def->offset.x, &def->offset.y, &def->angle, &def->velocity.x, &def->velocity.y, &def->spin,
                   &def->restitution, &def->friction, &def->rolling_resistance, &def->kick);
    crm_stream_u32(bytes, &def->layers);
    crm_stream_u32(bytes, &def->collides_with);
    crm_stream_u32(bytes, &def->color);
    crm_stream_u64(bytes, &def->user_data);
    stream_name(bytes, &def->name, buffer);
    STREAM_DOUBLES(bytes, &def->tip_radius);
    crm_stream_bool(bytes, &def->pocket);
    def->part = stream_small(bytes, carom_part_type_name(def->part) != NULL ? def->part : 0, UINT8_MAX);
    bytes->damaged |= def->part != CAROM_PART_NONE && carom_part_type_name(def->part) == NULL;
    crm_stream_count(bytes, &def->point_count, sizeof(vec2));
}

void crm_stream_action(stream *bytes, carom_action *action, char *buffer)
{
    STREAM_DOUBLES(bytes, &action->time);
    action->type = stream_small(bytes, action->type, CAROM_ACTION_CLEAR_TILT);
    crm_stream_u32(bytes, &action->fields);
    stream_name(bytes, &action->name, buffer);
    crm_stream_id(bytes, &action->id);
    crm_stream_vec2(bytes, &action->gravity);
    crm_stream_vec2(bytes, &action->nudge);
}

void crm_stream_strike(stream *bytes, carom_strike *strike)
{
    STREAM_DOUBLES(bytes, &strike->speed, &strike->aim, &strike->elevation, &strike->side, &strike->top);
}

void crm_stream_table(stream *bytes, carom_table_def *def)
{
    def->preset = stream_small(bytes, def->preset, CAROM_TABLE_THREE_CUSHION);
    def->cushion_model = stream_small(bytes, def->cushion_model, CAROM_CUSHION_HAN);
    STREAM_DOUBLES(bytes, &def->gravity, &def->slide_friction, &def->roll_friction, &def->spin_decay,
                   &def->ball_restitution, &def->ball_friction[0], &def->ball_friction[1], &def->ball_friction[2],
                   &def->cushion_height, &def->cushion_restitution, &def->cushion_friction, &def->cue_mass,
                   &def->tip_restitution, &def->cue_end_mass, &def->max_tip_offset);
}

void crm_stream_playfield(stream *bytes, carom_playfield_def *def, cabinet *frame)
{
    STREAM_DOUBLES(bytes, &def->slope, &def->gravity, &def->friction, &def->roll_friction, &def->spin_decay,
                   &def->tilt_limit, &def->sway);
    crm_stream_bool(bytes, &def->tilted);
    crm_stream_bool(bytes, &frame->rings);
    crm_stream_u32(bytes, &frame->steps);
    STREAM_FINITE(bytes, &frame->time, &frame->step_end, &frame->offset.x, &frame->offset.y, &frame->velocity.x,
                  &frame->velocity.y, &frame->acceleration.x, &frame->acceleration.y, &frame->shove.x, &frame->shove.y,
                  &frame->sway_time);
}

void crm_stream_mechanism(stream *bytes, mechanism *part)
{
    carom_part_def *def = &part->def;
    crm_stream_u32(bytes, &def->layers);
    crm_stream_u32(bytes, &def->collides_with);
    STREAM_DOUBLES(bytes, &def->center.x, &def->center.y, &def->radius, &def->from.x, &def->from.y, &def->to.x,
                   &def->to.y, &def->thickness, &def->speed, &def->threshold, &def->direction, &def->delay,
                   &def->stroke, &def->mass, &def->vane_length, &def->damping, &def->length, &def->tip_radius,
                   &def->rest_angle, &def->up_angle, &def->inertia, &def->coil_torque, &def->coil_rise,
                   &def->hold_share, &def->fade_angle, &def->spring_torque, &def->stop_restitution,
                   &def->restitution_falloff, &def->travel, &def->travel_rate, &def->coil, &part->due);
    crm_stream_bool(bytes, &def->one_way);
    crm_stream_bool(bytes, &def->pressed);
    crm_stream_bool(bytes, &def->down);
    crm_stream_bool(bytes, &part->powered);
    crm_stream_u32(bytes, &part->laden_legs);
    crm_stream_id(bytes, &def->held);
    STREAM_FINITE(bytes, &part->time, &part->leg_rate, &part->acceleration, &part->leg, &part->jump, &part->jolt,
                  &part->held_radius, &part->held_place.x, &part->held_place.y);
}

void crm_stream_event(stream *bytes, carom_event *event)
{
    event->type = (carom_event_type)stream_bytes(bytes, event->type, 4);
    bytes->damaged |= carom_event_type_name(event->type) == NULL;
    crm_stream_id(bytes, &event->ball);
    crm_stream_id(bytes, &event->other);
    crm_stream_id(bytes, &event->wall);
    STREAM_FINITE(bytes, &event->time, &event->point.x, &event->point.y, &event->normal.x, &event->normal.y,
                  &event->speed, &event->impulse, &event->friction_impulse);
}

void crm_stream_placing(stream *bytes, placing *placed)
{
    crm_stream_id(bytes, &placed->id);
    crm_stream_id(bytes, &placed->overlapped);
    crm_stream_bool(bytes, &placed->displaced);
}

void crm_stream_touch(stream *bytes, logged_touch *pair)
{
    crm_stream_id(bytes, &pair->ball);
    crm_stream_id(bytes, &pair->other);
    crm_stream_bool(bytes, &pair->is_wall);
    crm_stream_bool(bytes, &pair->has_begun);
}

uint64_t crm_snapshot_checksum(const uint8_t *data, size_t size)
{
    uint64_t sum = size;
    size_t place = 0;
    for (; place + 8 <= size; place += 8) {
        sum = mix_bits(sum) + load_bytes(data + place, 8);
    }
    return mix_bits(mix_bits(sum) + load_bytes(data + place, size - place));
}
