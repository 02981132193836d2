/* The last step of a volley, and the calls that run one. They are compiled for each instruction set. */
#ifndef CAROM_FAST_VOLLEY_FINISH_H
#define CAROM_FAST_VOLLEY_FINISH_H

#include "fast/volley_search.h"
#include "fast/volley_take.h"

/* Finishes the hits before the horizon. One that halts the world, or is not plain after all, brings that forward. */
static __attribute__((noinline)) void finish_hits(carom_world *world, volley *run)
{
    const double *time = run->after_hits.times;
    for (const plain_hit *hit = run->hits, *end = hit + run->bounced; hit < end && *time < run->horizon;
         hit++, time += 2) {
        world->clock.now = *time;
        keep_window(world);
        if (overstrains(world, hit)) {
            run->horizon = *time;
            return;
        }
        if (keeps_journal(world)) {
            open_meeting_from(world, hit->slots, &hit->before[0], &hit->before[1]);
            finish_plain_hit(world, hit);
            crm_close_meeting(world, true);
        } else {
            finish_plain_hit(world, hit);
        }
        if (UNLIKELY(world->call.halt)) {
            run->horizon = nextafter(*time, INFINITY);
        }
    }
}

/* Enters what the searches before the horizon have found, and returns their number. */
static __attribute__((noinline)) size_t post_searches(carom_world *world, const search_list *list, double horizon)
{
    size_t posted = list->count;
    while (posted > 0 && list->times[posted - 1] >= horizon) {
        posted--;
    }
    size_t found = 0;
    calendar_filer filer = begin_filing(&world->index.calendar);
    for (size_t i = 0; i < posted; i++) {
        found += list->sizes[i];
        file_by(&filer, (entry){list->next_times[i], list->slots[i], list->partners[i], list->partner_stamps[i],
                                (uint16_t)list->stamps[i]});
    }
    end_filing(&filer, posted);

    world->index.load.searches += posted;
    world->index.load.candidates += found + posted;
    world->call.work += posted;
    return posted;
}

static size_t fire_volley(carom_world *world, double limit, uint64_t work_left)
{
    volley run;
    if (work_left < VOLLEY_ROOM || (world->call.stop_events & CAROM_EVENT_BALL) != 0 ||
        !crm_start_volley(world, &run)) {
        return LONG_VOLLEY_PAUSE;
    }
    double start = world->clock.now;
    size_t size = (size_t)lesser(VOLLEY_SCALE * sqrt((double)world->census.balls), MOST_IN_VOLLEY);
    bool is_full = take_events(world, &run, size, limit);
    if (!ran_out_of_memory(world)) {
        work_out(world, &run);
    }
    run.horizon = ran_out_of_memory(world) ? start : run.horizon;
    finish_hits(world, &run);
    size_t after_hits = post_searches(world, &run.after_hits, run.horizon);
    size_t others = post_searches(world, &run.others, run.horizon);
    world->clock.now = greater(after_hits > 0 ? run.after_hits.times[after_hits - 1] : start,
                               others > 0 ? run.others.times[others - 1] : start);
    size_t wasted = run.after_hits.count + run.others.count - after_hits - others;
    if (UNLIKELY(wasted > 0)) {
        crm_take_back_rest(world, &run, after_hits, others);
    }
    return settle_volley(world, after_hits + others, wasted) + (!is_full || wasted > 0);
}

static bool predict_by_volleys(carom_world *world)
{
    volley run;
    if (!crm_start_volley(world, &run)) {
        return false;
    }
    for (uint32_t slot = 1; slot < world->census.slots && !ran_out_of_memory(world);) {
        slot = take_unpredicted(world, &run, slot);
        work_out(world, &run);
        post_searches(world, &run.others, INFINITY);
    }
    return true;
}

#endif
