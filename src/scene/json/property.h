/* The keys of balls, walls, zones, tethers and materials, as tables that both reading and saving follow. */
#ifndef CAROM_SCENE_PROPERTY_H
#define CAROM_SCENE_PROPERTY_H

#include "scene/common/writer.h"
#include "scene/json/value.h"

#include <carom/ball.h>

typedef enum property_kind {
    PROPERTY_NUMBER,
    PROPERTY_COEFFICIENT,       /* not negative; null inherits */
    PROPERTY_WORLD_COEFFICIENT, /* not negative; null is the default */
    PROPERTY_POSITIVE,          /* null is none, which the core calls 0 */
    PROPERTY_ANGLE,
    PROPERTY_ACUTE_ANGLE, /* from 0 to a right angle */
    PROPERTY_VECTOR,
    PROPERTY_SPIN,
    PROPERTY_ORIENTATION,
    PROPERTY_FRICTION_CURVE,
    PROPERTY_FLAG,
    PROPERTY_LAYERS,
    PROPERTY_COLOR,
    PROPERTY_STATE,
    PROPERTY_COMBINE,
    PROPERTY_WHOLE,
    PROPERTY_COUNT, /* a whole number of 32 bits */
    PROPERTY_NAME,
} property_kind;

/* A table of these ends with a NULL key. */
typedef struct property {
    const char *key;
    const char *radians_key; /* of an angle, whose `key` takes degrees */
    size_t offset, size;     /* in the def */
    property_kind kind;
    uint32_t field; /* the bit that stands for it, as for carom_set_ball() */
} property;

/* Each of these macros fills in the members of a property that come before `kind`. */
#define PROPERTY_PLACE(type, member) offsetof(type, member), sizeof(((type *)NULL)->member)
#define PROPERTY_KEYED(key, type, member) key, NULL, PROPERTY_PLACE(type, member)
#define PROPERTY_OF(type, member) PROPERTY_KEYED(#member, type, member)
#define PROPERTY_ANGLE_OF(degrees_key, type, member) degrees_key, #member, PROPERTY_PLACE(type, member)

/* A ball's state has no such bit in the core, since it can be given but not set. */
#define BALL_STATE_FIELD (1U << 31)
#define BALL_REQUIRED_FIELDS (CAROM_BALL_POSITION | CAROM_BALL_RADIUS)
#define BOUNDS_CORNER_FIELD (1U << 1)
#define MATERIAL_VALUE_FIELD (1U << 1)
#define ALL_FIELDS UINT32_MAX

extern const property crs_ball_properties[];     /* of a carom_ball_def */
extern const property crs_wall_properties[];     /* of a carom_wall_def, without its shape and its pivot */
extern const property crs_zone_properties[];     /* of a carom_zone */
extern const property crs_tether_properties[];   /* of a carom_tether_def, without its balls */
extern const property crs_material_properties[]; /* of a carom_world_def */
extern const property crs_bounds_properties[];   /* of a carom_world_def */

/* Which properties of a table may stand in an object, and which must. */
typedef struct property_rules {
    const property *table;
    uint32_t allowed, required;
} property_rules;

/* `def` starts out as the defaults, and borrows its name. Adds the fields that were given to `given`, if not NULL. */
carom_status crs_read_properties(members *keys, property_rules rules, void *def, uint32_t *given);

/* Writes the required properties, and the allowed ones that differ from the defaults. */
void crs_write_properties(writer *out, property_rules rules, const void *def, const void *defaults);

/* True if that would write anything. */
bool crs_has_properties_to_write(property_rules rules, const void *def, const void *defaults);

/* The same for an object that has nothing but properties. */
carom_status crs_read_object(const value *at, property_rules rules, void *def);
void crs_write_object(writer *out, property_rules rules, const void *def, const void *defaults);

#endif
