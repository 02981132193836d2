/* Places discs in rows, for densities that no random arrangement reaches. */
#include "packing/methods.h"

/* Rows run along x, or along y if `transposed`. */
typedef struct lattice {
    bool transposed;
    bool short_odd_rows; /* they have one site fewer */
    size_t columns, rows;
    double pitch, row_pitch;
    double stagger; /* of each row against the last, in pitches */
    double spacing; /* between nearest sites */
} lattice;

typedef enum lattice_kind {
    SQUARE,
    STAGGERED,
    STAGGERED_SHORT,
    LATTICE_KINDS
} lattice_kind;

static size_t divide_up(size_t dividend, size_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* The lattice of this kind and width that has `sites` and fills `size`. Its spacing is 0 if there is none. */
static lattice fit_lattice(vec2 size, bool wraps, lattice_kind kind, size_t columns, size_t sites)
{
    lattice result = {.columns = columns, .rows = divide_up(sites, columns), .stagger = kind == SQUARE ? 0 : 0.5};
    double spans = (double)columns - 1 + (kind == STAGGERED ? 0.5 : 0);
    if (wraps) {
        /* The rows must come back into step after a period: by an even number of them, or by a shear. */
        result.rows += kind == STAGGERED_SHORT ? result.rows % 2 : 0;
        result.stagger = floor(result.stagger * (double)result.rows) / (double)result.rows;
        spans = (double)columns;
    } else if (kind == STAGGERED_SHORT) {
        if (columns == 1) {
            return result;
        }
        result.short_odd_rows = true;
        result.rows = divide_up(2 * sites - 1, 2 * columns - 1);
        result.rows += result.rows * columns - result.rows / 2 < sites;
    }
    size_t row_spans = wraps ? result.rows : result.rows - 1;
    result.pitch = spans > 0 ? size.x / spans : 0;
    result.row_pitch = row_spans > 0 ? size.y / (double)row_spans : 0;
    result.spacing = columns > 1 ? result.pitch : INFINITY;
    if (result.rows > 1) {
        result.spacing = lesser(result.spacing, vec2_length((vec2){result.stagger * result.pitch, result.row_pitch}));
    }
    if (result.rows > 2) {
        result.spacing = lesser(result.spacing, 2 * result.row_pitch);
    }
    return result;
}

static lattice roomiest_lattice(vec2 size, bool wraps, double radius, size_t sites)
{
    lattice best = {0};
    for (int transposed = 0; transposed < 2; transposed++) {
        vec2 extent = transposed ? (vec2){size.y, size.x} : size;
        size_t most_columns = (size_t)lesser(extent.x / (2 * radius) + 2, (double)sites);
        for (size_t columns = 1; columns <= most_columns; columns++) {
            for (int kind = SQUARE; kind < LATTICE_KINDS; kind++) {
                lattice candidate = fit_lattice(extent, wraps, (lattice_kind)kind, columns, sites);
                candidate.transposed = transposed;
                best = candidate.spacing > best.spacing ? candidate : best;
            }
        }
    }
    return best;
}

typedef struct site_walk {
    const packing_space *space;
    lattice sites;
    disc probe; /* as large as the largest disc */
    size_t next;
} site_walk;

/* Moves the probe to the next site that is clear of obstacles; false if there is none. */
static bool next_free_site(site_walk *walk)
{
    const lattice *sites = &walk->sites;
    vec2 origin = room_for_center(walk->space, walk->probe.radius).min;
    while (walk->next < sites->rows * sites->columns) {
        size_t row = walk->next / sites->columns;
        size_t column = walk->next++ % sites->columns;
        if (sites->short_odd_rows && row % 2 == 1 && column + 1 == sites->columns) {
            continue;
        }
        double shift = sites->stagger * (double)row;
        vec2 offset = {((double)column + (shift - floor(shift))) * sites->pitch, (double)row * sites->row_pitch};
        vec2 place = vec2_add(origin, sites->transposed ? (vec2){offset.y, offset.x} : offset);
        walk->probe.position = wrap_into_period(walk->space, place);
        if (clear_of_obstacles(walk->space, &walk->probe, 0)) {
            return true;
        }
    }
    return false;
}

static void fill_sites(site_walk walk, size_t free_sites, random_state *random, disc *discs, size_t count)
{
    double play = lesser(0.5 * walk.sites.spacing - walk.probe.radius, walk.probe.radius);
    for (size_t filled = 0; filled < count && next_free_site(&walk); free_sites--) {
        if (random_bits(random) % free_sites >= count - filled) {
            continue;
        }
        disc *subject = &discs[filled++];
        double shake = LATTICE_SHAKE_SHARE * greater(0, play + walk.probe.radius - subject->radius);
        vec2 place = walk.probe.position;
        place.x += random_between(random, -shake, shake);
        place.y += random_between(random, -shake, shake);
        subject->position = wrap_into_period(walk.space, confine(walk.space, place, subject->radius));
        if (!clear_of_obstacles(walk.space, subject, 0)) {
            subject->position = walk.probe.position;
        }
    }
}

bool crm_place_on_lattice(const packing_space *space, random_state *random, disc *discs, size_t count, double radius)
{
    site_walk walk = {.space = space, .probe = discs[0]};
    walk.probe.radius = radius;
    vec2 size = box_size(room_for_center(space, radius));

    /* Obstacles take sites, so ask for more until enough are free, and for fewer if the lattice gets too fine. */
    size_t too_few = count - 1;
    size_t too_many = LATTICE_MOST_SITES_EACH * count + LATTICE_SPARE_SITES;
    size_t sites = count;
    double allowance = LATTICE_TRIAL_SITES / search_cost(space) + LATTICE_TRIAL_SITES_EACH * (double)count;
    for (int attempt = 0; attempt < LATTICE_MOST_TRIALS && sites > too_few && (double)sites < allowance; attempt++) {
        walk.sites = roomiest_lattice(size, space->periodic, radius, sites);
        if (walk.sites.spacing < 2 * radius * (1 - 4 * DBL_EPSILON)) {
            too_many = sites;
        } else {
            size_t free_sites = 0;
            for (site_walk counting = walk; next_free_site(&counting);) {
                free_sites++;
            }
            if (free_sites >= count) {
                fill_sites(walk, free_sites, random, discs, count);
                return true;
            }
            too_few = sites;
            allowance -= (double)sites;
            double wanted = (double)sites * LATTICE_OVERSHOOT * (double)count / ((double)free_sites + 0.5) + 1;
            sites = (size_t)lesser(wanted, (double)too_many);
        }
        sites = sites < too_many ? sites : too_few + (too_many - too_few) / 2;
    }
    return false;
}
