/* Scenes, tables of balls and shots, traces and event logs: the library carom-scene, which sits above the core.
 *
 * The formats are described in docs/scenes.md. Nothing here depends on the locale. Paths and text are UTF-8,
 * and a name or a title that is not fails the call that would write it.
 * A message from carom_error_message() names the file, the place in it and the cause. */
#ifndef CAROM_SCENE_H
#define CAROM_SCENE_H

#include <carom/event.h>
#include <carom/machine.h>
#include <carom/shots.h>
#include <carom/world.h>

#include <stdio.h>

CAROM_BEGIN_DECLS

#define CAROM_SCENE_VERSION 1
#define CAROM_MAX_SCENE_BYTES 1073741824 /* of a scene, or a table of balls or shots */
#define CAROM_MAX_SCENE_DEPTH 32         /* lists and objects inside one another */
#define CAROM_MAX_SCENE_VALUES 10000000  /* in one ball, and in all of a scene but its `balls` */

/* What a scene says besides its world. */
typedef struct carom_scene_info {
    const char *title, *description; /* NULL (default): none */
    bool has_view;                   /* the part of the plane to show, if the scene names one */
    carom_vec2 view_min, view_max;
    double duration;             /* a good length for a run; 0 (default): none */
    const char *const *warnings; /* from loading, each a whole message; not saved */
    size_t warning_count;
    const char *game;  /* what a viewer may play on it, such as "pool"; NULL (default): none */
    const char *rules; /* the JSON of a pinball table's rules; NULL (default): none */
} carom_scene_info;

/* An empty one, to fill in for saving. */
CAROM_API carom_scene_info carom_scene_info_defaults(void);

/* Frees an info that a load returned. NULL is allowed. */
CAROM_API void carom_destroy_scene_info(carom_scene_info *info);

typedef struct carom_load_def {
    const carom_world_def *host; /* the event settings, threads, simd and allocator; NULL (default): their defaults */
    const char *ball_table;      /* the path of a table of balls, added after `balls` and before `spawn`; or NULL */
    const char
        *encoding; /* of that table, and of a scene that is not UTF-8, as iconv names it; NULL (default): UTF-8 */
} carom_load_def;

CAROM_API carom_load_def carom_load_defaults(void);

/* Makes a world from the path of a scene or a snapshot, or where there is no such file, from the name of a built-in
 * scene. The caller destroys the world and the info. `def` and `info` may be NULL. */
CAROM_API carom_status carom_load_scene(const char *source, const carom_load_def *def, carom_world **world,
                                        carom_scene_info **info);

/* The same from the bytes of a scene or a snapshot, which messages call `label` ("scene" if it is NULL). */
CAROM_API carom_status carom_parse_scene(const void *data, size_t size, const char *label, const carom_load_def *def,
                                         carom_world **world, carom_scene_info **info);

/* The name of a built-in scene, in alphabetical order; NULL past the last. */
CAROM_API const char *carom_builtin_scene_name(size_t index);

/* The JSON of the built-in scene with this name, or NULL. It is never freed. */
CAROM_API const char *carom_builtin_scene_text(const char *name);

/* The title and so on of a built-in scene, without the cost of making its world. The caller destroys the info. */
CAROM_API carom_status carom_builtin_scene_info(const char *name, carom_scene_info **info);

/* Writes a scene that goes on from the world's present state, with every double exact. `info` may be NULL.
 *
 * Balls and walls keep their order and are numbered afresh. The actions to come follow that numbering, and those whose
 * target is gone are left out. The scene of a world that was loaded and has not advanced runs bit for bit as that
 * world does; later on, only a snapshot does. */
CAROM_API carom_status carom_write_scene(const carom_world *world, const carom_scene_info *info, FILE *file);

/* The same into a new string, which the caller frees with carom_free_text(). `length` may be NULL. */
CAROM_API carom_status carom_format_scene(const carom_world *world, const carom_scene_info *info, char **text,
                                          size_t *length);

CAROM_API void carom_free_text(char *text);

/* Reads the JSON of a pinball table's rules, as in a scene's info, for carom_create_machine(). NULL gives the default
 * rules. The parts that they name are looked up in the world now. The caller destroys the rules. */
CAROM_API carom_status carom_read_rules(const char *text, const carom_world *world, carom_rules **rules);

/* NULL is allowed. */
CAROM_API void carom_destroy_rules(carom_rules *rules);

/* The JSON of the default rules for a world's parts, which the caller frees with carom_free_text(). */
CAROM_API carom_status carom_format_default_rules(const carom_world *world, char **text);

typedef enum carom_format {
    CAROM_FORMAT_CSV,              /* traces and events */
    CAROM_FORMAT_XYZ,              /* traces: extended XYZ, as OVITO and ASE read it */
    CAROM_FORMAT_JSONL,            /* events: one JSON object a line */
    CAROM_FORMAT_CSV_WITH_HEIGHTS, /* traces, with `height` and `vertical_speed` as the last columns */
    CAROM_FORMAT_GSD,              /* traces, as gsd, freud and OVITO read them. The file must be open for update */
} carom_format;

/* Writes what comes before the first frame of a trace: the row of column names, where the format has one. */
CAROM_API carom_status carom_write_trace_header(carom_format format, FILE *file);

/* Writes every ball as it is now. */
CAROM_API carom_status carom_write_trace_frame(const carom_world *world, carom_format format, FILE *file);

/* Makes a GSD trace forget the frames that were written since it had `size` bytes, also one that was cut short. The
 * caller then truncates the file to that size, which is all that the other formats need. */
CAROM_API carom_status carom_rewind_trace(carom_format format, uint64_t size, FILE *file);

/* Writes what comes before the first event: the row of column names, where the format has one. */
CAROM_API carom_status carom_write_events_header(carom_format format, FILE *file);

/* Takes all unread events from the world and writes them. Names are looked up now, so call this before a ball or a
 * wall that they mention is removed or renamed. */
CAROM_API carom_status carom_write_events(carom_world *world, carom_format format, FILE *file);

/* The same for events that have been taken already, as from a game. */
CAROM_API carom_status carom_write_taken_events(const carom_world *world, const carom_event *events, size_t count,
                                                carom_format format, FILE *file);

/* A file of shots with the columns speed and aim_deg, and optionally elevation_deg, side and top. */
typedef struct carom_shot_table carom_shot_table;

/* Checks every row as carom_check_strike() does for this world, and names the line of a bad one. The caller closes the
 * table. A large file in UTF-8 stays on the disk, and must not change until then. */
CAROM_API carom_status carom_open_shot_table(const char *path, const carom_world *world, carom_shot_table **table);

/* The same for a file in another encoding than UTF-8, such as "windows-1252". NULL is UTF-8. */
CAROM_API carom_status carom_open_encoded_shot_table(const char *path, const char *encoding, const carom_world *world,
                                                     carom_shot_table **table);

/* NULL is allowed. */
CAROM_API void carom_close_shot_table(carom_shot_table *table);

/* The number of shots in all. */
CAROM_API size_t carom_shot_table_count(const carom_shot_table *table);

/* A whole message from opening, which the table owns; NULL past the last. */
CAROM_API const char *carom_shot_table_warning(const carom_shot_table *table, size_t index);

/* Reads up to `capacity` more shots. `count` gets how many, which is 0 at the end. */
CAROM_API carom_status carom_read_shots(carom_shot_table *table, carom_strike *strikes, size_t capacity, size_t *count);

/* Writes the CSV row of column names for the results of shots in this world. */
CAROM_API carom_status carom_write_shots_header(const carom_world *world, FILE *file);

/* Writes a row for each shot that carom_play_shots() played with this def, which must have all three arrays of answers.
 * The rows are numbered from `first_number`. */
CAROM_API carom_status carom_write_shots(const carom_world *world, const carom_shots_def *def, uint64_t first_number,
                                         FILE *file);

CAROM_END_DECLS

#endif
