/* Tables that name the fields of plain data, so that it can be saved and opened again by a later release. */
#ifndef CAROM_GAMES_BASE_FIELDS_H
#define CAROM_GAMES_BASE_FIELDS_H

#include <carom/carom.h>

#include <stddef.h>

typedef enum field_type {
    FIELD_DOUBLE, /* also a struct of nothing but doubles, such as a point */
    FIELD_BOOL,
    FIELD_SIGNED, /* an integer or an enum, of any width */
    FIELD_UNSIGNED,
    FIELD_TEXT, /* an array of char */
    FIELD_STRUCT,
    FIELD_OPTION, /* a struct that is left out while it is all zeros, as it is at the start */
} field_type;

/* A member, which may be an array. A table of them ends with {0}. Saved names, and the values of saved enums, must keep
 * their meaning for good. */
typedef struct saved_field {
    const char *name;
    field_type type;
    size_t offset, size; /* of the whole member */
    size_t item_size;
    const struct saved_field *members; /* of a struct */
} saved_field;

#define SAVED_ITEMS(owner, member, field_kind, item, table)                                   \
    {                                                                                         \
#member, field_kind, offsetof(owner, member), sizeof((owner *)0)->member, item, table \
    }

#define SAVED_DOUBLES(owner, member) SAVED_ITEMS(owner, member, FIELD_DOUBLE, sizeof(double), NULL)
#define SAVED_BOOLS(owner, member) SAVED_ITEMS(owner, member, FIELD_BOOL, sizeof(bool), NULL)
#define SAVED_SIGNED(owner, member, item) SAVED_ITEMS(owner, member, FIELD_SIGNED, sizeof(item), NULL)
#define SAVED_UNSIGNED(owner, member, item) SAVED_ITEMS(owner, member, FIELD_UNSIGNED, sizeof(item), NULL)
#define SAVED_TEXT(owner, member) SAVED_ITEMS(owner, member, FIELD_TEXT, sizeof((owner *)0)->member, NULL)
#define SAVED_STRUCTS(owner, member, item, table) SAVED_ITEMS(owner, member, FIELD_STRUCT, sizeof(item), table)
#define SAVED_OPTION(owner, member, item, table) SAVED_ITEMS(owner, member, FIELD_OPTION, sizeof(item), table)

/* All but the names, and the lists of points. */
extern const saved_field BALL_FIELDS[], WALL_FIELDS[], ZONE_FIELDS[], ROUTE_FIELDS[], HINGE_FIELDS[], TETHER_FIELDS[],
    STRIKE_FIELDS[];

#endif
