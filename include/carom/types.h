/* Vectors, ids, statuses and limits, and the conventions that hold for the whole API.
 *
 * Units are any consistent set. y is up; angles and spins are in radians, anticlockwise.
 * A call that fails returns a status, leaves a message for carom_error_message() and leaves the world as it was.
 * A pointer for a result that the caller may not want (an id, a count, a reason) may be NULL.
 * Start a struct from its *_defaults() function, and set its fields by name: a later release may add fields anywhere,
 * and values to an enum.
 * Worlds share nothing. One world may be read from many threads at once, or changed from one. */
#ifndef CAROM_TYPES_H
#define CAROM_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CAROM_VERSION "0.2.0"

#if defined(_WIN32) && defined(CAROM_BUILDING_SHARED)
#define CAROM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CAROM_API __attribute__((visibility("default")))
#else
#define CAROM_API
#endif

/* clang-format off */
#ifdef __cplusplus
#define CAROM_BEGIN_DECLS extern "C" {
#define CAROM_END_DECLS }
#else
#define CAROM_BEGIN_DECLS
#define CAROM_END_DECLS
#endif
/* clang-format on */

CAROM_BEGIN_DECLS

typedef struct carom_world carom_world;

typedef struct carom_vec2 {
    double x, y;
} carom_vec2;

typedef struct carom_vec3 {
    double x, y, z;
} carom_vec3;

/* A rotation: w is the cosine of half its angle, and x, y, z are its axis times the sine. */
typedef struct carom_quat {
    double w, x, y, z;
} carom_quat;

/* Balls are numbered 0, 1, 2, ... as they are added, and so are walls and tethers. A number is never used twice in one
 * world. */
typedef int64_t carom_ball_id;
typedef int64_t carom_wall_id;
typedef int64_t carom_tether_id;
#define CAROM_NO_ID (-1)

/* For a restitution, friction or rolling resistance: take the world's. In a contact a value that one side sets itself
 * beats an inherited one; where both set one, the lower restitution and the higher friction or resistance count. */
#define CAROM_INHERIT (-1.0)

/* How the restitutions, or the frictions, of two things that meet make one. Under any rule but the first, a side that
 * inherits its value counts with the world's. Of two rules the later in this list wins, and the world's holds where
 * neither side has one. */
typedef enum carom_combine {
    CAROM_COMBINE_DEFAULT, /* as CAROM_INHERIT says */
    CAROM_COMBINE_AVERAGE,
    CAROM_COMBINE_MIN, /* for the friction of ice */
    CAROM_COMBINE_MULTIPLY,
    CAROM_COMBINE_MAX, /* for the restitution of a trampoline */
} carom_combine;

#define CAROM_ALL_LAYERS 0xffffffffU

#define CAROM_MAX_BALLS 50000000       /* in one world */
#define CAROM_MAX_WALL_PIECES 10000000 /* segments, pegs and arcs in one world */
#define CAROM_MAX_TETHERS 10000000     /* in one world */
#define CAROM_MAX_NAME 255             /* bytes of UTF-8 */
#define CAROM_MAX_MAGNITUDE 1e30       /* of any length, time, speed, mass or acceleration */
#define CAROM_MIN_MAGNITUDE 1e-30      /* of a radius, a mass or a tick */

typedef enum carom_status {
    CAROM_OK = 0,
    CAROM_INVALID,       /* an argument is missing, not finite or out of range */
    CAROM_NOT_FOUND,     /* nothing has this id or name, or the world has no such thing */
    CAROM_OVERLAP,       /* a ball overlaps something, and the world's on_overlap is CAROM_OVERLAP_ERROR */
    CAROM_NO_ROOM,       /* the balls do not fit */
    CAROM_LIMIT,         /* past a stated limit */
    CAROM_NO_MEMORY,     /* an allocation failed; the world still works */
    CAROM_BAD_DATA,      /* a snapshot, scene or table is damaged, malformed or from a later release */
    CAROM_IO_ERROR,      /* a file could not be read or written */
    CAROM_ACTION_FAILED, /* a scheduled action could not be carried out; see carom_schedule() */
} carom_status;

/* Why the last failed call on this thread failed. Where one field is at fault the message starts with its name, as in
 * "radius must be positive, not -1". The text is valid until the next failure on this thread. */
CAROM_API const char *carom_error_message(void);

/* Replaces that text, so that a library above the core can fail as the core does. Long text is cut short. */
CAROM_API void carom_set_error_message(const char *text);

/* The version of the library that is running, as in CAROM_VERSION. */
CAROM_API const char *carom_version(void);

/* Releases with the same physics revision compute the same trajectories, bit for bit. */
CAROM_API int carom_physics_revision(void);

CAROM_END_DECLS

#endif
