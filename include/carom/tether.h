/* Tethers: ropes and rods with no mass, from a ball's centre to a fixed point or to another ball's. They meet nothing.
 */
#ifndef CAROM_TETHER_H
#define CAROM_TETHER_H

#include <carom/types.h>

CAROM_BEGIN_DECLS

typedef struct carom_tether_def {
    carom_ball_id ball;
    carom_ball_id other; /* CAROM_NO_ID (default): it is tied to `anchor` */
    carom_vec2 anchor;
    double length;      /* 0 (default): the present distance. Ends that do not fit it are drawn into place */
    bool rigid;         /* a rod, whose two balls never hit each other; default a rope */
    double restitution; /* of a rope that snaps taut; default CAROM_INHERIT: the world's */
    uint32_t color;     /* 0xAARRGGBB; 0 (default) leaves it to the renderer */
    uint64_t user_data;
    const char *name; /* NULL (default), or UTF-8 that no other tether has; copied */
    bool taut;        /* it is a rod, or a rope that pulls. Only read */
} carom_tether_def;

/* A rope whose ends are yet to be given. */
CAROM_API carom_tether_def carom_tether_defaults(void);

/* In periodic bounds a tether must be shorter than half of each side. */
CAROM_API carom_status carom_add_tether(carom_world *world, const carom_tether_def *def, carom_tether_id *id);

/* Cuts a tether. */
CAROM_API carom_status carom_remove_tether(carom_world *world, carom_tether_id id);

CAROM_API size_t carom_tether_count(const carom_world *world);

/* The id that the next tether added will get. */
CAROM_API carom_tether_id carom_next_tether_id(const carom_world *world);

/* Writes the ids of all tethers in rising order. The capacity must be at least carom_tether_count(). */
CAROM_API carom_status carom_list_tethers(const carom_world *world, carom_tether_id *ids, size_t capacity,
                                          size_t *count);

/* The id of the tether with this name, or CAROM_NO_ID. */
CAROM_API carom_tether_id carom_find_tether(const carom_world *world, const char *name);

/* The world owns `name`, which is valid until the tether is changed or removed. */
CAROM_API carom_status carom_get_tether(const carom_world *world, carom_tether_id id, carom_tether_def *def);

/* The fields that carom_set_tether() takes from its def. */
enum {
    CAROM_TETHER_ANCHOR = 1 << 0,
    CAROM_TETHER_LENGTH = 1 << 1,
    CAROM_TETHER_RIGID = 1 << 2,
    CAROM_TETHER_RESTITUTION = 1 << 3,
    CAROM_TETHER_COLOR = 1 << 4,
    CAROM_TETHER_USER_DATA = 1 << 5,
    CAROM_TETHER_NAME = 1 << 6,
};

/* Changes the chosen fields of a tether. */
CAROM_API carom_status carom_set_tether(carom_world *world, carom_tether_id id, const carom_tether_def *def,
                                        uint32_t fields);

CAROM_END_DECLS

#endif
