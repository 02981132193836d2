/* What the world of one tile notes as it runs: the hits in its core, and a digest of all that it saw along each cut.
 * tiles/tiling.h has the whole method. */
#ifndef CAROM_REPORT_JOURNAL_H
#define CAROM_REPORT_JOURNAL_H

#include "motion/path.h"

/* Equal tiles in columns and rows. Those at the edge of a box or an open plane reach out without end. */
typedef struct tile_layout {
    box area;
    vec2 size, inverse_size;
    int columns, rows;
    double seam; /* two tiles must agree on all within this of their cut. No ball touches another from further off */
} tile_layout;

/* A position must be within the period. */
static inline int tile_at(const tile_layout *layout, vec2 position)
{
    double column = clamp((position.x - layout->area.min.x) * layout->inverse_size.x, 0, layout->columns - 1);
    double row = clamp((position.y - layout->area.min.y) * layout->inverse_size.y, 0, layout->rows - 1);
    return (int)row * layout->columns + (int)column;
}

typedef enum note_kind {
    NOTE_STRAIN, /* of the first ball of a hit, and of the second. These come before the hit's own note */
    NOTE_SECOND_STRAIN,
    NOTE_BALL_HIT,
    NOTE_WALL_HIT,
    NOTE_GRAZE, /* a meeting that counts as no hit */
} note_kind;

typedef struct hit_note {
    double time;
    double value;       /* what it adds to the virial or the bounds' impulse; for strain, the ball's last time */
    uint32_t low, high; /* as the whole world knows them: a slot, and a greater one or a wall's piece */
    uint32_t index;     /* in its tile's events and fluxes; or the strain that it adds */
    uint16_t tile;
    uint8_t kind;
} hit_note;

typedef struct hit_flux {
    double parts[4];
} hit_flux;

/* What a tile hands back. The digests are of its left, right, lower and upper cuts. */
typedef struct tile_notes {
    ARRAY(hit_note) hits;
    ARRAY(carom_event) events; /* of the first hits; one that has none gets the type 0 */
    ARRAY(hit_flux) fluxes;    /* if the world is measuring */
    uint32_t hit_count;
    uint64_t digests[4];
} tile_notes;

typedef struct hit_journal {
    const tile_layout *layout;
    int tile;
    vec2 center, half; /* of its core. A half is INFINITY along an axis that has no cut */
    double start;      /* of the window */
    double events_until;
    const uint32_t *slots; /* of its balls in the whole world */
    tile_notes *notes;
    memory *heap; /* of those */
    bool has_friction;
    bool is_irregular; /* something has happened that tiles do not cover, or memory has run out */

    /* The meeting under way. */
    uint32_t meeting[2];
    ball before[2];
    double spins[2];     /* before it, if there is friction to make them matter */
    uint32_t strains[2]; /* 1 more than it has added; 0 if the ball's strain was not stored */
} hit_journal;

/* A module for the web has no tiles. */
static inline bool keeps_journal(const carom_world *world)
{
#ifdef __wasm__
    (void)world;
    return false;
#else
    return UNLIKELY(world->journal != NULL);
#endif
}

/* Of a ball and a partner, the lower first, which were `a` and `b` before it. */
static inline void open_meeting_from(carom_world *world, const uint32_t meeting[2], const ball *a, const ball *b)
{
    hit_journal *journal = world->journal;
    memcpy(journal->meeting, meeting, sizeof journal->meeting);
    journal->before[0] = *a;
    journal->before[1] = *b;
    if (journal->has_friction) {
        journal->spins[0] = world->details[journal->meeting[0]].spin;
        journal->spins[1] = world->details[partner_ball(journal->meeting[1])].spin;
    }
}

static inline void open_meeting(carom_world *world, uint32_t slot, uint32_t partner)
{
    uint32_t low = slot < partner ? slot : partner;
    uint32_t high = slot ^ partner ^ low;
    open_meeting_from(world, (uint32_t[]){low, high}, &world->balls[low], &world->balls[partner_ball(high)]);
}

/* Moves what the meeting has added to the world's totals and events into the journal. */
void crm_close_meeting(carom_world *world, bool was_carried_out);

/* Adds the flight of a ball from a stored motion until now to the digests of the cuts that it comes near. */
void crm_digest_flight(const carom_world *world, uint32_t slot, const ball *from);

#endif
