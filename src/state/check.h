/* Checks on what callers pass in. Each message starts with the name that it is given. */
#ifndef CAROM_STATE_CHECK_H
#define CAROM_STATE_CHECK_H

#include "state/state.h"

#define REQUIRE_AS(pointer, name)                                 \
    do {                                                          \
        if ((pointer) == NULL) {                                  \
            crm_fail(CAROM_INVALID, "%s must not be NULL", name); \
            return CAROM_INVALID;                                 \
        }                                                         \
    } while (0)

#define REQUIRE(pointer) REQUIRE_AS(pointer, #pointer)

carom_status crm_check_number(const char *name, double value);
carom_status crm_check_vector(const char *name, vec2 value);
carom_status crm_check_positive(const char *name, double value);
carom_status crm_check_not_negative(const char *name, double value);

carom_status crm_check_friction(const char *name, double value);
carom_status crm_check_range(const char *name, double value, double least, double most);

/* `prefix` goes before the three names. */
carom_status crm_check_material(const char *prefix, material_values material, bool may_inherit);

carom_status crm_check_world_def(const carom_world_def *def);

/* These check the chosen fields alone, and nothing that depends on a world. */
carom_status crm_check_ball_def(const carom_ball_def *def, uint32_t fields);
carom_status crm_check_wall_def(const carom_wall_def *def, uint32_t fields);

enum {
    ALL_BALL_FIELDS = 2 * CAROM_BALL_VERTICAL_SPEED - 1,

    GROWTH_FIELDS = CAROM_BALL_RADIUS | CAROM_BALL_GROWTH | CAROM_BALL_MAX_RADIUS,
    ALL_WALL_FIELDS = 2 * CAROM_WALL_HEIGHT - 1,
    ALL_TETHER_FIELDS = 2 * CAROM_TETHER_NAME - 1
};

carom_status crm_check_tether_def(const carom_tether_def *def, uint32_t fields);

/* Parts of the above: the fields that a ball has in its traits, and a wall's route, hinge and zone. */
carom_status crm_check_traits(const carom_ball_def *def, uint32_t fields);
carom_status crm_check_attachments(const carom_wall_def *def, uint32_t fields);

/* Whether the shape, the motion and the attachments of a whole def go together. */
carom_status crm_check_wall_makeup(const carom_wall_def *def);

/* For the points of a zone, of which there are three or more. */
carom_status crm_check_polygon(const vec2 *points, size_t count);

carom_status crm_check_combine(const char *name, carom_combine rule);
carom_status crm_check_fields(uint32_t fields, uint32_t known);
carom_status crm_check_points(const vec2 *points, size_t count);

/* Makes a check if `field` is among the `fields` of the calling function. */
#define CHECK_IF(field, check) TRY((fields & (field)) != 0 ? (check) : CAROM_OK)

/* Checks all of a strike that does not depend on the table. */
carom_status crm_check_strike_values(const carom_strike *strike);

carom_status crm_check_nudge(vec2 nudge);

/* Whether a ball of this size can be at this place within the bounds of `settings`. */
carom_status crm_check_fit(const carom_world_def *settings, vec2 position, double radius);

/* Refuses a name (which may be NULL) that anything but `owner`, a value of the name table, has. */
carom_status crm_check_name_is_free(const carom_world *world, const char *name, int64_t owner);

carom_status crm_find_slot(const carom_world *world, carom_ball_id id, uint32_t *slot);

#endif
