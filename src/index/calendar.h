/* The calendar of predicted events: a ring of append-only time buckets, each sorted when it falls due.
 *
 * Each ball has at most one live entry. Entries are never removed; stamps tell when they have gone stale. The width of
 * a bucket follows the rate of events, and decides only the speed. */
#ifndef CAROM_INDEX_CALENDAR_H
#define CAROM_INDEX_CALENDAR_H

#include "base/memory.h"
#include "body/ball.h"
#include "math/simd.h"

/* A partner from here up says that the ball leaves its cell: bit 0 is set if backwards, and bit 1 if along y. */
#define PARTNER_CROSSING 0xfffffffcU

typedef struct entry {
    double time;
    uint32_t slot, partner;
    uint32_t partner_stamp;
    uint16_t stamp;
} entry;

enum {
    CHUNK_ENTRIES = 21
};

typedef struct chunk {
    entry entries[CHUNK_ENTRIES];
    uint32_t next; /* 0 ends the list */
} chunk;

typedef struct bucket {
    uint32_t chunk;
    uint32_t room; /* in that chunk, which fills from its end */
} bucket;

/* All zero is an empty one that keeps everything in its heap, as suits a few balls. */
typedef struct calendar {
    ARRAY(entry) due; /* the open bucket, sorted */
    size_t next_due;
    ARRAY(entry) heap; /* what came too late for the open bucket */
    double origin, buckets_per_time;
    double open_end, ring_end; /* in buckets from the origin */
    ARRAY(bucket) ring;        /* of a power of two */
    ARRAY(chunk) chunks;
    uint32_t free_chunk;
    size_t in_ring;
    ARRAY(entry) unsorted;
    ARRAY(uint16_t) bins;
    size_t per_bucket;                /* entries that a bucket should get */
    int64_t pushes_left, review_span; /* until and between reviews of the width */
    size_t opened;                    /* buckets since the last review */
    double reviewed_at;
    bool prefetches; /* the balls of a bucket, as it is opened */
    bool broken;     /* memory ran out and an entry was lost */
    memory *heap_memory;
} calendar;

/* Empties the calendar for a world of so many balls and events per unit of time. */
void crm_calendar_reset(calendar *agenda, memory *heap, size_t ball_count, double now, double event_rate);

void crm_calendar_free(calendar *agenda, memory *heap);

/* Fits the bucket width to the recent rate of events, and drops stale entries. */
void crm_calendar_review(calendar *agenda, const ball *balls, double now);

void crm_calendar_push_heap(calendar *agenda, entry item);
void crm_calendar_pop_heap(calendar *agenda);

bool crm_calendar_add_chunk(calendar *agenda, bucket *target);

/* Opens buckets until one has entries or the next starts after `limit`. */
void crm_calendar_open(calendar *agenda, const ball *balls, double limit);

/* Events at one time go in the order of the lower slot, and then of the higher. */
ALWAYS_INLINE uint64_t entry_rank(const entry *item)
{
    uint32_t low = item->slot < item->partner ? item->slot : item->partner;
    return (uint64_t)low << 32 | (item->slot ^ item->partner ^ low);
}

ALWAYS_INLINE bool entry_before(const entry *a, const entry *b)
{
    return a->time < b->time || (a->time == b->time && entry_rank(a) < entry_rank(b));
}

ALWAYS_INLINE void calendar_file(calendar *agenda, entry item)
{
    double place = (item.time - agenda->origin) * agenda->buckets_per_time;
    if (UNLIKELY(place < agenda->open_end)) {
        /* A copy, so that `item` need not be in memory on the usual path. */
        crm_calendar_push_heap(agenda, (entry){item.time, item.slot, item.partner, item.partner_stamp, item.stamp});
        return;
    }
    bucket *target = &agenda->ring.items[(size_t)(int64_t)lesser(place, agenda->ring_end) & (agenda->ring.count - 1)];
    if (UNLIKELY(target->room == 0) && !crm_calendar_add_chunk(agenda, target)) {
        return;
    }
    agenda->chunks.items[target->chunk].entries[--target->room] = item;
    agenda->in_ring++;
}

ALWAYS_INLINE void calendar_push(calendar *agenda, entry item)
{
    agenda->pushes_left--;
    calendar_file(agenda, item);
}

/* For pushing many entries in a row: it keeps at hand what each would read from the calendar again. */
typedef struct calendar_filer {
    calendar *agenda;
    double origin, buckets_per_time, open_end, ring_end;
    bucket *ring;
    size_t mask;
    chunk *chunks;
    size_t aside; /* entries that have gone the plain way */
} calendar_filer;

ALWAYS_INLINE calendar_filer begin_filing(calendar *agenda)
{
    return (calendar_filer){agenda,
                            agenda->origin,
                            agenda->buckets_per_time,
                            agenda->open_end,
                            agenda->ring_end,
                            agenda->ring.items,
                            agenda->ring.count - 1,
                            agenda->chunks.items,
                            0};
}

/* As calendar_file(), but it drops an entry that is never due. */
void crm_calendar_file(calendar *agenda, entry item);

ALWAYS_INLINE void file_by(calendar_filer *filer, entry item)
{
    double place = (item.time - filer->origin) * filer->buckets_per_time;
    if (place >= filer->open_end && place < filer->ring_end) {
        bucket *target = &filer->ring[(size_t)(int64_t)place & filer->mask];
        if (!UNLIKELY(target->room == 0)) {
            entry *room = &filer->chunks[target->chunk].entries[--target->room];
            *room = item;
            __builtin_prefetch(room - (target->room < 3 ? 0 : 3), 1); /* the chunk's next line */
            return;
        }
    }
    crm_calendar_file(filer->agenda, (entry){item.time, item.slot, item.partner, item.partner_stamp, item.stamp});
    filer->chunks = filer->agenda->chunks.items;
    filer->aside++;
}

ALWAYS_INLINE void end_filing(const calendar_filer *filer, size_t count)
{
    filer->agenda->in_ring += count - filer->aside;
    filer->agenda->pushes_left -= (int64_t)count;
}

/* Takes the first entry if its time is at most `limit`. It may be stale. */
ALWAYS_INLINE bool calendar_take(calendar *agenda, const ball *balls, double limit, entry *taken)
{
    if (UNLIKELY(agenda->next_due == agenda->due.count) && agenda->heap.count == 0) {
        crm_calendar_open(agenda, balls, limit);
    }
    bool any_due = agenda->next_due < agenda->due.count;
    if (UNLIKELY(agenda->heap.count > 0) &&
        (!any_due || entry_before(agenda->heap.items, &agenda->due.items[agenda->next_due]))) {
        *taken = agenda->heap.items[0];
        if (taken->time > limit) {
            return false;
        }
        crm_calendar_pop_heap(agenda);
        return true;
    }
    if (!any_due || agenda->due.items[agenda->next_due].time > limit) {
        return false;
    }
    *taken = agenda->due.items[agenda->next_due++];
    return true;
}

/* For taking many entries in a row. Nothing may be pushed meanwhile. */
typedef struct calendar_reader {
    const entry *next, *end; /* in the open bucket */
    double before;           /* those earlier than this come first, and are within the limit */
} calendar_reader;

ALWAYS_INLINE calendar_reader begin_reading(const calendar *agenda, double limit)
{
    static const entry none = {0};
    const entry *due = agenda->due.count > 0 ? agenda->due.items : &none;
    return (calendar_reader){due + agenda->next_due, due + agenda->due.count,
                             agenda->heap.count > 0 ? lesser(agenda->heap.items[0].time, limit) : limit};
}

ALWAYS_INLINE void end_reading(calendar *agenda, calendar_reader reader)
{
    agenda->next_due = agenda->due.count - (size_t)(reader.end - reader.next);
}

bool crm_calendar_take(calendar *agenda, const ball *balls, double limit, entry *taken);

/* As calendar_take(). It returns NULL, or the entry, which it may have put in `room`. */
ALWAYS_INLINE const entry *read_entry(calendar *agenda, calendar_reader *reader, const ball *balls, double limit,
                                      entry *room)
{
    if (!UNLIKELY(reader->next == reader->end || reader->next->time >= reader->before)) {
        return reader->next++;
    }
    end_reading(agenda, *reader);
    bool is_taken = crm_calendar_take(agenda, balls, limit, room);
    *reader = begin_reading(agenda, limit);
    return is_taken ? room : NULL;
}

#endif
