/* The fields of a snapshot, little-endian. One description of each record serves to measure, write and read it. */
#ifndef CAROM_SNAPSHOT_STREAM_H
#define CAROM_SNAPSHOT_STREAM_H

#include "report/touches.h"

enum {
    SNAPSHOT_FORMAT = 2,
    SNAPSHOT_HEADER = 24,
    SNAPSHOT_CHECKSUM = 8
};

extern const uint8_t crm_snapshot_magic[8];

typedef struct stream {
    uint8_t *out;      /* when writing; with neither, the stream only measures */
    const uint8_t *in; /* when reading */
    size_t place, size;
    bool damaged; /* a read ran past the end or found nonsense; later ones give zero */
} stream;

/* A name as it is read. */
typedef char name_buffer[CAROM_MAX_NAME + 1];

/* Where a contact record or a sensing points, by ids. `piece` is UINT32_MAX for a ball. */
typedef struct stored_partner {
    int64_t id;
    uint32_t piece;
} stored_partner;

void crm_stream_u32(stream *bytes, uint32_t *value);
void crm_stream_u64(stream *bytes, uint64_t *value);
void crm_stream_id(stream *bytes, int64_t *value);
void crm_stream_vec2(stream *bytes, vec2 *value);
void crm_stream_bool(stream *bytes, bool *value);

/* A count of things that take at least `least_size` bytes each, so that a damaged one cannot ask for much memory. */
void crm_stream_count(stream *bytes, size_t *count, size_t least_size);

/* When reading, a name is pointed at `buffer`, or is NULL. */
void crm_stream_settings(stream *bytes, carom_world_def *settings);
void crm_stream_history(stream *bytes, world_clock *clock, world_totals *totals);
void crm_stream_ball(stream *bytes, ball *subject, ball_details *details);
void crm_stream_label(stream *bytes, ball_label *label, char *buffer);
void crm_stream_course(stream *bytes, ball_course *roll);
void crm_stream_support(stream *bytes, ball_support *support);
void crm_stream_contact(stream *bytes, stored_partner *partner, stored_contact *record);
void crm_stream_partner(stream *bytes, stored_partner *partner);
void crm_stream_ball_def(stream *bytes, carom_ball_def *def, char *buffer);
void crm_stream_action(stream *bytes, carom_action *action, char *buffer);

void crm_stream_strike(stream *bytes, carom_strike *strike);
void crm_stream_table(stream *bytes, carom_table_def *def);
void crm_stream_playfield(stream *bytes, carom_playfield_def *def, cabinet *frame);
void crm_stream_mechanism(stream *bytes, mechanism *part);

void crm_stream_event(stream *bytes, carom_event *event);
void crm_stream_placing(stream *bytes, placing *placed);
void crm_stream_touch(stream *bytes, logged_touch *pair);

/* All but the points, which follow it. */
void crm_stream_wall_def(stream *bytes, carom_wall_def *def, char *buffer);

uint64_t crm_snapshot_checksum(const uint8_t *data, size_t size);

#endif
