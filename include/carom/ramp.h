/* Ramps: floors and wires that carry a ball over a playfield. docs/ramps.md has the model. Defaults are in SI units. */
#ifndef CAROM_RAMP_H
#define CAROM_RAMP_H

#include <carom/wall.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_RAMP_POINTS 1000

/* A ramp has a wall's id, and events name it as `wall`. carom_get_wall() gives its middle, seen from above, as a chain.
 * carom_remove_wall() removes it; carom_set_wall() may change its restitution, friction, colour, user data and name,
 * or else move it by an offset, which its points take up. */
typedef struct carom_ramp_def {
    const carom_vec3
        *points; /* at least 2, along the middle of its floor or wires, with z up from the playfield; copied */
    size_t point_count;
    double width;         /* between its side walls, or the axes of its guard wires; default 0.04 */
    double bend;          /* the radius to which its corners are rounded, where there is room; 0 (default): its width */
    double wall_height;   /* of its side walls or guard wires over its floor; 0: it has none. Default CAROM_INHERIT: its
                             width, or 0.4 of that for wires */
    double wire_spacing;  /* above 0 it has two wires in place of a floor, with their axes this far apart; default 0 */
    double wire_diameter; /* default 0.0043 */
    bool covered;         /* it has a lid on its walls, or two more wires at twice the height of its guards */
    double restitution, friction; /* default CAROM_INHERIT */
    uint32_t layers, collides_with;
    uint32_t color;
    uint64_t user_data;
    const char *name; /* NULL (default), or UTF-8 that no other ball or wall has; copied */
} carom_ramp_def;

/* A ramp with a floor, whose points are yet to be given. */
CAROM_API carom_ramp_def carom_ramp_defaults(void);

/* The world must have a playfield. */
CAROM_API carom_status carom_add_ramp(carom_world *world, const carom_ramp_def *def, carom_wall_id *id);

/* The world owns `points` and `name`. Fails with CAROM_NOT_FOUND for a wall that is no ramp. */
CAROM_API carom_status carom_get_ramp(const carom_world *world, carom_wall_id id, carom_ramp_def *def);

/* The middle of a ramp with its corners rounded, for drawing: points between which it turns by at most 5 degrees. It
 * writes the first `capacity`, and `count` gets the number of them all. */
CAROM_API carom_status carom_trace_ramp(const carom_world *world, carom_wall_id id, carom_vec3 *points, size_t capacity,
                                        size_t *count);

CAROM_END_DECLS

#endif
