#include "scene/packing/soft_discs.h"

#include "scene/common/failure.h"

#include <carom/carom.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SKIN 0.3      /* in mean radii: discs with a narrower gap get a spring */
#define USUAL_PAIRS 4 /* a disc */

static double largest_radius(const soft_discs *discs)
{
    double largest = 0;
    for (size_t i = 0; i < discs->count; i++) {
        largest = discs->radii[i] > largest ? discs->radii[i] : largest;
    }
    return largest;
}

/* Whether two discs with no spring may have come to touch. */
static bool is_stale(const soft_discs *discs, const double *state)
{
    if (!discs->listed_at) {
        return true;
    }
    double grown = fmax(scale_of(discs, state) - scale_of(discs, discs->listed_at), 0);
    bool stale = false;
    for (size_t i = 0; i < discs->count; i++) {
        double x = state[2 * i] - discs->listed_at[2 * i];
        double y = state[2 * i + 1] - discs->listed_at[2 * i + 1];
        double room = SKIN / 2 - grown * discs->radii[i];
        stale |= x * x + y * y > room * fabs(room);
    }
    return stale;
}

/* A world of the discs, in which they may overlap, to look for neighbours in. */
static carom_status make_ghosts(const soft_discs *discs, const double *state, carom_world **world)
{
    carom_world_def settings = carom_world_defaults();
    if (discs->periodic) {
        settings.bounds = CAROM_BOUNDS_PERIODIC;
        settings.bounds_max = discs->box;
    }
    CHECK(carom_create_world(&settings, world));
    carom_ball_def *ghosts = calloc(discs->count + 1, sizeof *ghosts);
    CHECK(ghosts ? CAROM_OK : OUT_OF_MEMORY());
    for (size_t i = 0; i < discs->count; i++) {
        ghosts[i] = carom_ball_defaults();
        ghosts[i].position = (carom_vec2){state[2 * i], state[2 * i + 1]};
        ghosts[i].radius = discs->radii[i] * scale_of(discs, state);
        ghosts[i].collides_with = 0;
    }
    carom_status status = carom_add_balls(*world, ghosts, discs->count, NULL);
    free(ghosts);
    return status;
}

/* The caller frees the pairs, whatever the status. */
static carom_status find_near(const carom_world *ghosts, carom_pair **pairs, size_t *count)
{
    *count = USUAL_PAIRS * carom_ball_count(ghosts);
    for (size_t capacity = 0; capacity < *count;) {
        capacity = *count;
        free(*pairs);
        *pairs = calloc(capacity, sizeof **pairs);
        CHECK(*pairs ? carom_find_pairs(ghosts, SKIN, *pairs, capacity, count) : OUT_OF_MEMORY());
    }
    return CAROM_OK;
}

static double whole_periods(double way, double period)
{
    return floor(way / period + 0.5) * period;
}

static carom_status make_springs(soft_discs *discs, const double *state, const carom_pair *pairs, size_t count)
{
    static const carom_vec2 INWARDS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const size_t sides = discs->periodic ? 0 : 4;
    crs_free_soft_discs(discs);
    discs->springs = calloc(count + sides * discs->count + 1, sizeof *discs->springs);
    discs->listed_at = calloc(2 * discs->count + 1, sizeof *state);
    CHECK(discs->springs && discs->listed_at ? CAROM_OK : OUT_OF_MEMORY());
    memcpy(discs->listed_at, state, (2 * discs->count + 1) * sizeof *state);
    for (size_t i = 0; i < count; i++) {
        size_t a = (size_t)pairs[i].ball;
        size_t b = (size_t)pairs[i].other;
        carom_vec2 shift = {whole_periods(pairs[i].offset.x - (state[2 * b] - state[2 * a]), discs->box.x),
                            whole_periods(pairs[i].offset.y - (state[2 * b + 1] - state[2 * a + 1]), discs->box.y)};
        discs->springs[i] = (spring){(uint32_t)a, (uint32_t)b, shift, discs->radii[a] + discs->radii[b]};
    }
    discs->spring_count = count;
    for (uint32_t a = 0; a < discs->count; a++) {
        for (size_t side = 0; side < sides; side++) {
            const spring link = {a, a, INWARDS[side], discs->radii[a]};
            carom_vec2 offset = crs_spring_offset(discs, &link, state);
            if (fabs(offset.x + offset.y) < link.reach * scale_of(discs, state) + SKIN) {
                discs->springs[discs->spring_count++] = link;
            }
        }
    }
    return CAROM_OK;
}

static carom_status list_springs(soft_discs *discs, const double *state)
{
    double widest = 2 * largest_radius(discs) * scale_of(discs, state) + SKIN;
    if (discs->periodic && 2 * widest >= fmin(discs->box.x, discs->box.y)) { /* a pair could touch twice */
        return FAIL(CAROM_NO_ROOM, "there are too few balls to pack: one would grow to half of the periodic bounds");
    }
    carom_world *ghosts = NULL;
    carom_pair *pairs = NULL;
    size_t count = 0;
    carom_status status = make_ghosts(discs, state, &ghosts);
    status = status == CAROM_OK ? find_near(ghosts, &pairs, &count) : status;
    carom_destroy_world(ghosts);
    status = status == CAROM_OK ? make_springs(discs, state, pairs, count) : status;
    free(pairs);
    return status;
}

carom_vec2 crs_spring_offset(const soft_discs *discs, const spring *link, const double *state)
{
    const double *a = state + 2 * (size_t)link->a;
    const double *b = state + 2 * (size_t)link->b;
    if (a != b) {
        return (carom_vec2){b[0] - a[0] + link->shift.x, b[1] - a[1] + link->shift.y};
    }
    return link->shift.x != 0 ? (carom_vec2){(link->shift.x < 0 ? discs->box.x : 0) - a[0], 0}
                              : (carom_vec2){0, (link->shift.y < 0 ? discs->box.y : 0) - a[1]};
}

carom_status crs_soft_gradient(void *context, const double *state, double *gradient)
{
    soft_discs *discs = context;
    CHECK(is_stale(discs, state) ? list_springs(discs, state) : CAROM_OK);
    memset(gradient, 0, 2 * discs->count * sizeof *gradient);
    const double scale = scale_of(discs, state);
    double resistance = 0;
    for (const spring *link = discs->springs; link < discs->springs + discs->spring_count; link++) {
        carom_vec2 offset = crs_spring_offset(discs, link, state);
        double touching = link->reach * scale;
        double *on_a = gradient + 2 * (size_t)link->a;
        double *on_b = gradient + 2 * (size_t)link->b;
        if (on_a == on_b) { /* the distance has a sign, so that a centre that is past the side comes back */
            double depth = fmax(touching + offset.x * link->shift.x + offset.y * link->shift.y, 0);
            on_a[0] -= depth * link->shift.x;
            on_a[1] -= depth * link->shift.y;
            resistance += depth * link->reach;
            continue;
        }
        double squared = offset.x * offset.x + offset.y * offset.y;
        if (squared < touching * touching && squared > 0) {
            double distance = sqrt(squared);
            double push = (touching - distance) / distance;
            on_a[0] += push * offset.x;
            on_a[1] += push * offset.y;
            on_b[0] -= push * offset.x;
            on_b[1] -= push * offset.y;
            resistance += (touching - distance) * link->reach;
        }
    }
    /* A jam has two springs a disc, whose reach is about 2. */
    gradient[2 * discs->count] = (resistance - 4 * (double)discs->count * discs->overlap) / discs->swelling_per_scale;
    return CAROM_OK;
}

void crs_free_soft_discs(soft_discs *discs)
{
    free(discs->springs);
    free(discs->listed_at);
    discs->springs = NULL;
    discs->listed_at = NULL;
    discs->spring_count = 0;
}
