/* The calendar's heap, the sorting of a bucket that falls due, and the choice of the buckets' width. */
#include "index/calendar.h"

#include "base/tuning.h"

enum {
    FULLEST_BIN = 32, /* a power of two, from which insertion sort would be slow */
    BINS_PER_ENTRY = 4,
    MOST_SORTED = UINT16_MAX / BINS_PER_ENTRY - 8,
};

void crm_calendar_push_heap(calendar *agenda, entry item)
{
    if (!ARRAY_RESERVE(agenda->heap_memory, agenda->heap, agenda->heap.count + 1)) {
        agenda->broken = true;
        return;
    }
    entry *items = agenda->heap.items;
    size_t place = agenda->heap.count++;
    while (place > 0 && entry_before(&item, &items[(place - 1) / 2])) {
        items[place] = items[(place - 1) / 2];
        place = (place - 1) / 2;
    }
    items[place] = item;
}

void crm_calendar_pop_heap(calendar *agenda)
{
    entry *items = agenda->heap.items;
    size_t count = --agenda->heap.count;
    entry last = items[count];
    size_t place = 0;
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && entry_before(&items[child + 1], &items[child]);
        if (!entry_before(&items[child], &last)) {
            break;
        }
        items[place] = items[child];
        place = child;
    }
    items[place] = last;
}

bool crm_calendar_add_chunk(calendar *agenda, bucket *target)
{
    uint32_t fresh = agenda->free_chunk;
    if (fresh != 0) {
        agenda->free_chunk = agenda->chunks.items[fresh].next;
        __builtin_prefetch(&agenda->chunks.items[agenda->free_chunk].next);
    } else {
        fresh = agenda->chunks.count > 0 ? (uint32_t)agenda->chunks.count : 1;
        if (!ARRAY_RESERVE(agenda->heap_memory, agenda->chunks, (size_t)fresh + 1)) {
            agenda->broken = true;
            return false;
        }
        agenda->chunks.count = fresh + 1;
    }
    agenda->chunks.items[fresh].next = target->chunk;
    *target = (bucket){fresh, CHUNK_ENTRIES};
    return true;
}

void crm_calendar_file(calendar *agenda, entry item)
{
    if (item.time < INFINITY) {
        calendar_file(agenda, item);
    }
}

/* Frees a bucket's first chunk, and returns its entries, which last until another is filed. */
static const entry *drain_chunk(calendar *agenda, bucket *source, size_t *count)
{
    chunk *first = &agenda->chunks.items[source->chunk];
    const entry *entries = first->entries + source->room;
    *count = CHUNK_ENTRIES - source->room;
    for (size_t offset = 0; offset < sizeof(chunk); offset += 64) {
        __builtin_prefetch((const char *)&agenda->chunks.items[first->next] + offset);
    }
    bucket rest = {first->next, 0};
    first->next = agenda->free_chunk;
    agenda->free_chunk = source->chunk;
    agenda->in_ring -= *count;
    *source = rest;
    return entries;
}

static bool is_live(const entry *item, const ball *balls)
{
    return balls[item->slot].stamp == item->stamp;
}

/* Files the live ones of `count` entries again. Those that go to the heap may overwrite ones already read. */
static void refile(calendar *agenda, const ball *balls, const entry *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_live(&items[i], balls)) {
            calendar_file(agenda, items[i]);
        }
    }
}

typedef uint16_t short8 __attribute__((vector_size(16)));

/* Turns the sizes of bins, of which there is a multiple of 8, into their ends. False if one is too full. */
static bool add_up_bins(uint16_t *bins, size_t count)
{
    short8 zero = {0};
    short8 before = zero;
    short8 any = zero;
    for (size_t first = 0; first < count; first += 8) {
        short8 sums;
        memcpy(&sums, bins + first, sizeof sums);
        any |= sums;
        sums += SHUFFLE(short8, zero, sums, 7, 8, 9, 10, 11, 12, 13, 14);
        sums += SHUFFLE(short8, zero, sums, 6, 7, 8, 9, 10, 11, 12, 13);
        sums += SHUFFLE(short8, zero, sums, 4, 5, 6, 7, 8, 9, 10, 11) + before;
        memcpy(bins + first, &sums, sizeof sums);
        before = SHUFFLE(short8, sums, sums, 7, 7, 7, 7, 7, 7, 7, 7);
    }
    return int4_bits((int4)(any / FULLEST_BIN) != 0) == 0;
}

static void insertion_sort(entry *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (UNLIKELY(items[i].time <= items[i - 1].time)) {
            entry item = items[i];
            size_t place = i;
            for (; place > 0 && entry_before(&item, &items[place - 1]); place--) {
                items[place] = items[place - 1];
            }
            items[place] = item;
        }
    }
}

/* Copies the live ones of `count` entries, with no branch, and returns their number. They may be copied onto
 * themselves. */
static size_t keep_live(entry *out, const entry *items, size_t count, const ball *balls)
{
    entry *kept = out;
    for (const entry *item = items; item < items + count; item++) {
        size_t size = (0 - (size_t)is_live(item, balls)) & sizeof *item;
        *kept = *item;
        kept = (entry *)((char *)kept + size);
    }
    return (size_t)(kept - out);
}

/* Sorts `count` unsorted entries into `due`. A counting sort on the time leaves little for the insertion sort to do. */
static bool sort_due(calendar *agenda, size_t count)
{
    size_t bin_count = (BINS_PER_ENTRY * count + 7) / 8 * 8;
    if (!ARRAY_RESERVE(agenda->heap_memory, agenda->due, count) ||
        !ARRAY_RESERVE(agenda->heap_memory, agenda->bins, bin_count + count)) {
        return false;
    }
    entry *unsorted = agenda->unsorted.items;
    uint16_t *bins = memset(agenda->bins.items, 0, bin_count * sizeof *bins);
    uint16_t *bin_of = bins + bin_count;
    double origin = agenda->origin;
    double scale = agenda->buckets_per_time;
    double start = agenda->open_end - 1;
    for (size_t i = 0; i < count;) {
        double share = (unsorted[i].time - origin) * scale - start;
        if (UNLIKELY(share >= 1)) { /* it was beyond the ring when it was filed */
            calendar_file(agenda, unsorted[i]);
            unsorted[i] = unsorted[--count];
            continue;
        }
        size_t bin = (size_t)(int64_t)(share * (double)bin_count);
        bin_of[i++] = (uint16_t)bin;
        bins[bin]++;
    }
    if (!add_up_bins(bins, bin_count)) {
        for (size_t i = 0; i < count; i++) {
            crm_calendar_push_heap(agenda, unsorted[i]);
        }
        return true;
    }

    entry *due = agenda->due.items;
    for (size_t i = 0; i < count; i++) {
        due[--bins[bin_of[i]]] = unsorted[i];
    }
    insertion_sort(due, count);
    agenda->due.count = count;
    return true;
}

/* Moves the next bucket's entries to `due`. False if memory ran out. */
static bool open_next(calendar *agenda, const ball *balls)
{
    bucket *source = &agenda->ring.items[(size_t)(int64_t)agenda->open_end & (agenda->ring.count - 1)];
    size_t count = 0;
    while (source->chunk != 0) {
        if (!ARRAY_RESERVE(agenda->heap_memory, agenda->unsorted, count + CHUNK_ENTRIES)) {
            return false;
        }
        size_t drained = 0;
        const entry *entries = drain_chunk(agenda, source, &drained);
        if (!agenda->prefetches) {
            count += keep_live(agenda->unsorted.items + count, entries, drained, balls);
            continue;
        }
        for (size_t i = 0; i < drained; i++) {
            agenda->unsorted.items[count++] = entries[i];
            __builtin_prefetch(&balls[entries[i].slot]);
        }
    }
    if (agenda->prefetches && count > 0) {
        count = keep_live(agenda->unsorted.items, agenda->unsorted.items, count, balls);
    }
    agenda->open_end += 1;
    agenda->ring_end += 1;
    agenda->opened++;
    if (count > MOST_SORTED) {
        refile(agenda, balls, agenda->unsorted.items, count);
        return true;
    }

    return count == 0 || sort_due(agenda, count);
}

void crm_calendar_open(calendar *agenda, const ball *balls, double limit)
{
    agenda->next_due = agenda->due.count = 0;
    while (agenda->due.count == 0 && agenda->heap.count == 0 && agenda->in_ring > 0 && !agenda->broken &&
           agenda->open_end <= (limit - agenda->origin) * agenda->buckets_per_time) {
        if (agenda->opened > CALENDAR_REVIEW_LAPS * agenda->ring.count) {
            /* Nothing is pending before the open bucket's end, but that may be later than the caller's present. */
            crm_calendar_review(agenda, balls, agenda->origin + (agenda->open_end - 1) / agenda->buckets_per_time);
        } else if (!open_next(agenda, balls)) {
            agenda->broken = true;
        }
    }
}

bool crm_calendar_take(calendar *agenda, const ball *balls, double limit, entry *taken)
{
    return calendar_take(agenda, balls, limit, taken);
}

static void start_ring(calendar *agenda, double now, double buckets_per_time)
{
    bool has_ring = agenda->ring.count > 0;
    agenda->origin = now;
    agenda->buckets_per_time = has_ring ? clamp(buckets_per_time, 1 / FARTHEST_VALUE, FARTHEST_VALUE) : 0;
    agenda->open_end = 1;
    agenda->ring_end = (double)agenda->ring.count;
}

static void start_review(calendar *agenda, double now)
{
    agenda->reviewed_at = now;
    agenda->pushes_left = agenda->review_span;
    agenda->opened = 0;
}

/* Files all live entries again, in buckets of a new width. */
static void rebuild(calendar *agenda, const ball *balls, double now, double buckets_per_time)
{
    bucket *old_ring = NULL;
    if (agenda->ring.count > 0) {
        old_ring = crm_allocate(agenda->heap_memory, agenda->ring.count, sizeof *old_ring);
        if (old_ring == NULL) {
            agenda->broken = true;
            return;
        }
        memcpy(old_ring, agenda->ring.items, agenda->ring.count * sizeof *old_ring);
        memset(agenda->ring.items, 0, agenda->ring.count * sizeof *old_ring);
    }
    start_ring(agenda, now, buckets_per_time);
    size_t in_heap = agenda->heap.count;
    agenda->heap.count = 0;
    refile(agenda, balls, agenda->heap.items, in_heap);
    if (agenda->next_due < agenda->due.count) {
        refile(agenda, balls, agenda->due.items + agenda->next_due, agenda->due.count - agenda->next_due);
    }
    agenda->next_due = agenda->due.count = 0;
    for (size_t i = 0; i < agenda->ring.count; i++) {
        while (old_ring[i].chunk != 0) {
            entry drained[CHUNK_ENTRIES];
            size_t count = 0;
            const entry *entries = drain_chunk(agenda, &old_ring[i], &count);
            refile(agenda, balls, memcpy(drained, entries, count * sizeof *entries), count);
        }
    }
    crm_free(agenda->heap_memory, old_ring);
}

void crm_calendar_review(calendar *agenda, const ball *balls, double now)
{
    double pushes = (double)(agenda->review_span - agenda->pushes_left) + 1;
    double elapsed = now - agenda->reviewed_at;
    double ideal = elapsed > 0 ? pushes / elapsed / (double)agenda->per_bucket : agenda->buckets_per_time;
    double actual = agenda->buckets_per_time;
    bool fits =
        agenda->ring.count == 0 || (ideal < CALENDAR_WIDTH_PLAY * actual && actual < CALENDAR_WIDTH_PLAY * ideal);
    bool cluttered = agenda->in_ring + agenda->heap.count > (size_t)agenda->review_span;
    if (!fits || cluttered || agenda->open_end > CALENDAR_MOST_OPENED) {
        rebuild(agenda, balls, now, ideal);
    }
    start_review(agenda, now);
}

void crm_calendar_reset(calendar *agenda, memory *heap, size_t ball_count, double now, double event_rate)
{
    agenda->heap_memory = heap;
    agenda->next_due = agenda->due.count = agenda->heap.count = agenda->chunks.count = agenda->ring.count = 0;
    agenda->free_chunk = 0;
    agenda->in_ring = 0;
    agenda->broken = false;
    agenda->prefetches = ball_count > BALLS_WORTH_DEEP_PREFETCHING;
    agenda->per_bucket =
        (size_t)clamp(CALENDAR_BUCKET_SCALE * sqrt((double)ball_count), CALENDAR_LEAST_BUCKET, CALENDAR_MOST_BUCKET);
    agenda->review_span = CALENDAR_REVIEW_EACH * (int64_t)ball_count + CALENDAR_REVIEW_SPARE;
    if (ball_count >= CALENDAR_RING_FROM) {
        size_t size = CALENDAR_LEAST_RING;
        while (size * agenda->per_bucket < CALENDAR_RING_SPAN * ball_count) {
            size *= 2;
        }
        if (ARRAY_RESERVE(heap, agenda->ring, size)) {
            agenda->ring.count = size;
            memset(agenda->ring.items, 0, size * sizeof *agenda->ring.items);
        } else {
            agenda->broken = true;
        }
    }
    start_ring(agenda, now, event_rate / (double)agenda->per_bucket);
    start_review(agenda, now);
}

void crm_calendar_free(calendar *agenda, memory *heap)
{
    ARRAY_FREE(heap, agenda->due);
    ARRAY_FREE(heap, agenda->heap);
    ARRAY_FREE(heap, agenda->ring);
    ARRAY_FREE(heap, agenda->chunks);
    ARRAY_FREE(heap, agenda->unsorted);
    ARRAY_FREE(heap, agenda->bins);
}
