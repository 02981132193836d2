/* Replays the tiles' hits in the order of time, since sums round by their order. Each worker sorts one slice of the
 * window at a time, and the caller goes through them. */
#include "handover/budget.h"
#include "report/events.h"
#include "tiles/tiling.h"

enum {
    BINS_A_NOTE = 2
};

/* The first of a tile's notes that is not before a time. */
static size_t first_note_from(const tile *subject, double time)
{
    size_t low = 0;
    for (size_t high = subject->notes.hits.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (subject->notes.hits.items[middle].time < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static size_t count_slices(const tiling *all)
{
    size_t notes = 0;
    for (int i = 0; i < all->tile_count; i++) {
        notes += all->tiles[i].notes.hits.count;
    }
    return notes / NOTES_IN_A_SLICE + 1;
}

static double start_of_slice(const tiling *all, size_t slice)
{
    return slice < all->slice_count ? all->window_start + (double)slice * all->slice_length : INFINITY;
}

static bool comes_before(const hit_note *a, const hit_note *b)
{
    return a->time != b->time ? a->time < b->time : a->low != b->low ? a->low < b->low : a->kind < b->kind;
}

/* A counting sort on the time leaves little for an insertion sort to do. */
static void sort_slice(void *context, int worker)
{
    const tiling *all = context;
    tile_worker *self = &all->workers[worker];
    double start = start_of_slice(all, all->first_slice + (size_t)worker);
    double end = start_of_slice(all, all->first_slice + (size_t)worker + 1);
    size_t bin_count = self->bins.count;
    double scale = (double)(bin_count - 1) / all->slice_length;
    uint32_t *bins = memset(self->bins.items, 0, bin_count * sizeof *bins);
    hit_note *merged = self->merged.items;
    self->merged.count = 0;
    for (int pass = 0; pass < 2 && start < INFINITY; pass++) {
        for (const tile *subject = all->tiles; subject < all->tiles + all->tile_count; subject++) {
            for (size_t i = first_note_from(subject, start), last = first_note_from(subject, end); i < last; i++) {
                const hit_note *note = &subject->notes.hits.items[i];
                uint32_t place = bins[(size_t)lesser((note->time - start) * scale, (double)(bin_count - 1))]++;
                if (pass == 1) {
                    merged[place] = *note;
                }
            }
        }
        for (size_t bin = 0; pass == 0 && bin < bin_count; bin++) {
            uint32_t size = bins[bin];
            bins[bin] = (uint32_t)self->merged.count;
            self->merged.count += size;
        }
    }
    for (size_t i = 1; i < self->merged.count; i++) {
        if (merged[i].time <= merged[i - 1].time) {
            hit_note note = merged[i];
            size_t place = i;
            for (; place > 0 && comes_before(&note, &merged[place - 1]); place--) {
                merged[place] = merged[place - 1];
            }
            merged[place] = note;
        }
    }
}

bool crm_reserve_merge(tiling *all)
{
    const carom_world *world = all->world;
    all->slice_count = count_slices(all);
    all->window_start = world->clock.now;
    all->slice_length = (all->plan.end - world->clock.epoch - world->clock.now) / (double)all->slice_count;
    size_t most = 0;
    for (size_t slice = 0; slice < all->slice_count; slice++) {
        size_t count = 0;
        for (const tile *subject = all->tiles; subject < all->tiles + all->tile_count; subject++) {
            count += first_note_from(subject, start_of_slice(all, slice + 1)) -
                     first_note_from(subject, start_of_slice(all, slice));
        }
        most = count > most ? count : most;
    }
    /* Hits that come in bursts, as from a lattice, would be slow to sort. */
    bool fits = all->slice_length > 0 && most < (size_t)MOST_NOTES_IN_A_SLICE;
    for (tile_worker *self = all->workers; fits && self < all->workers + all->worker_count; self++) {
        fits = ARRAY_RESERVE(&self->heap, self->merged, most + 1) &&
               ARRAY_RESERVE(&self->heap, self->bins, BINS_A_NOTE * most + 2);
        self->bins.count = fits ? BINS_A_NOTE * most + 2 : 0;
    }
    return fits;
}

static void replay_strain(carom_world *world, const hit_note *note)
{
    uint32_t slot = note->kind == NOTE_STRAIN ? note->low : note->high;
    set_strain(world, slot, note->index + strain_so_far(world, slot, note->value), note->index > 0);
}

static void replay_hit(const tiling *all, const hit_note *note)
{
    carom_world *world = all->world;
    const tile_notes *notes = &all->tiles[note->tile].notes;
    world->clock.hits_since_rebase++;
    world->totals.ball_hits += note->kind == NOTE_BALL_HIT;
    world->totals.wall_hits += note->kind == NOTE_WALL_HIT;
    *(note->high < PARTNER_WALL ? &world->totals.virial : &world->totals.bounds_impulse) += note->value;
    for (int i = 0; is_measuring(world) && i < 4; i++) {
        world->totals.contact_flux[i] += notes->fluxes.items[note->index].parts[i];
    }
    if (note->kind != NOTE_GRAZE &&
        event_is_wanted(world, note->kind == NOTE_BALL_HIT ? CAROM_EVENT_BALL : CAROM_EVENT_WALL)) {
        if (note->index < notes->events.count) {
            crm_record_event(world, &notes->events.items[note->index]);
        } else {
            world->events.dropped++;
        }
    }
}

void crm_merge_hits(tiling *all)
{
    carom_world *world = all->world;
    for (all->first_slice = 0; all->first_slice < all->slice_count; all->first_slice += (size_t)all->worker_count) {
        crm_share_job(all->crew, sort_slice, all);
        for (const tile_worker *self = all->workers; self < all->workers + all->worker_count; self++) {
            for (const hit_note *note = self->merged.items; note < self->merged.items + self->merged.count; note++) {
                world->clock.now = note->time;
                keep_window(world);
                if (note->kind <= NOTE_SECOND_STRAIN) {
                    replay_strain(world, note);
                } else {
                    replay_hit(all, note);
                }
            }
        }
    }
}
