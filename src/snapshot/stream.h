/* The stream of a snapshot's fields, little-endian. One walk over a world serves to measure, write and read it.
 *
 * Only a stream that reads changes the fields that it is given, so a world may be written from many threads at once.
 * The checksum catches accidents, and each value that is read is checked as well. */
#ifndef CAROM_SNAPSHOT_STREAM_H
#define CAROM_SNAPSHOT_STREAM_H

#include "state/state.h"

enum {
    SNAPSHOT_FORMAT = 3,
    SNAPSHOT_HEADER = 24, /* bytes, as are the next two */
    SNAPSHOT_CHECKSUM = 8,
    SNAPSHOT_LEAST_ITEM = 8, /* of any ball, wall, contact or action */
};

typedef struct stream {
    uint8_t *out;       /* when writing; with neither this nor `in`, the stream only measures */
    const uint8_t *in;  /* when reading */
    size_t place, size; /* a writer only counts what does not fit in `size` */
    bool damaged;       /* a read ran past the end or found nonsense; later ones give zero */
    uint32_t format;
    carom_world *world;
    ARRAY(vec2) points; /* of the wall that was read last, and then those of its route */
    carom_route route;  /* these four are of that wall too */
    carom_hinge hinge;
    carom_zone zone;
    char portal[CAROM_MAX_NAME + 1];
} stream;

/* Holds a name that has been read. */
typedef char name_buffer[CAROM_MAX_NAME + 1];

static inline bool is_reading(const stream *io)
{
    return io->in != NULL;
}

/* As TRY(), for a step that only a reader takes. */
#define TRY_IF_READING(io, call) TRY(is_reading(io) ? (call) : CAROM_OK)

/* Fails a reader if the stream is damaged or if `holds` is false. `what` is a plural, such as "its walls". */
carom_status crm_stream_check(const stream *io, bool holds, const char *what);

/* Each of these writes the value that it is given and returns it, or returns the one that it reads. A count is of items
 * of at least `least_size` bytes, so that a damaged one cannot ask for much memory. Bits take 1, 4 or 8 bytes. */
uint64_t crm_stream_bits(stream *io, uint64_t value, size_t size);
uint8_t crm_stream_small(stream *io, unsigned value, unsigned most);
bool crm_stream_flag(stream *io, bool value);
size_t crm_stream_count(stream *io, size_t count, size_t least_size);
const char *crm_stream_name(stream *io, const char *name, char *buffer);

/* A field of any integer or enumerated type, in one byte. */
#define STREAM_SMALL(io, field, most) \
    (is_reading(io) ? (void)((field) = crm_stream_small(io, 0, most)) : (void)crm_stream_small(io, field, most))

typedef enum field_kind {
    FIELD_BOOL,
    FIELD_32,
    FIELD_FLOAT,
    FIELD_64,
    FIELD_FINITE
} field_kind;

void crm_stream_fields(stream *io, field_kind kind, void *const *fields, size_t count);

/* Each takes the addresses of fields of one type. STREAM_FINITE is for doubles that nothing else checks. */
#define STREAM_LIST(io, kind, type, ...) \
    crm_stream_fields(io, kind, (void *const[]){__VA_ARGS__}, sizeof((type *const[]){__VA_ARGS__}) / sizeof(void *))
#define STREAM_BOOLS(io, ...) STREAM_LIST(io, FIELD_BOOL, bool, __VA_ARGS__)
#define STREAM_U32S(io, ...) STREAM_LIST(io, FIELD_32, uint32_t, __VA_ARGS__)
#define STREAM_FLOATS(io, ...) STREAM_LIST(io, FIELD_FLOAT, float, __VA_ARGS__)
#define STREAM_U64S(io, ...) STREAM_LIST(io, FIELD_64, uint64_t, __VA_ARGS__)
#define STREAM_IDS(io, ...) STREAM_LIST(io, FIELD_64, int64_t, __VA_ARGS__)
#define STREAM_DOUBLES(io, ...) STREAM_LIST(io, FIELD_64, double, __VA_ARGS__)
#define STREAM_FINITE(io, ...) STREAM_LIST(io, FIELD_FINITE, double, __VA_ARGS__)

/* All that lies between the header and the checksum. A reader makes `io->world`, and takes from `settings` those that
 * are not stored. */
carom_status crm_stream_world(stream *io, carom_world_def settings);

/* Its sections. A def that has been read borrows `name` and the stream's points. */
carom_status crm_stream_walls(stream *io);
carom_status crm_stream_wall_def(stream *io, carom_wall_def *def, char *name);
carom_status crm_stream_balls(stream *io);
carom_status crm_stream_contacts(stream *io);
carom_status crm_stream_attachments(stream *io, carom_wall_def *def);
void crm_stream_trait_fields(stream *io, carom_ball_def *def);
carom_status crm_stream_traits(stream *io, uint32_t slot);
void crm_stream_tether_def(stream *io, carom_tether_def *def, char *name);
carom_status crm_stream_tethers(stream *io);
carom_status crm_stream_gas(stream *io);

uint64_t crm_snapshot_checksum(const uint8_t *data, size_t size);

#endif
