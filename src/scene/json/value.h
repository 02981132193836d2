/* JSON values that know their place in the scene, so that a message can say "balls[3].radius". */
#ifndef CAROM_SCENE_VALUE_H
#define CAROM_SCENE_VALUE_H

#include "scene/common/buffer.h"
#include "scene/common/failure.h"
#include "scene/json/json.h"

typedef struct value {
    const json_node *node;      /* NULL: absent */
    const struct value *parent; /* NULL: the root */
    const char *key;            /* NULL: item `index` of a list */
    size_t index;
} value;

value crs_member(const value *object, const char *key);
value crs_item(const value *list, size_t index);

/* The first of these keys, which end with NULL, that the object has; absent if it has none. */
value crs_first_member(const value *object, const char *const *keys);

/* Neither absent nor null. */
bool crs_given(const value *at);

bool crs_is(const value *at, node_kind kind);

/* Sets the message to the value's path, followed by the text. */
__attribute__((format(printf, 2, 3))) void crs_set_message_at(const value *at, const char *format, ...);

#define REFUSE(at, ...) (crs_set_message_at(at, __VA_ARGS__), (carom_status)CAROM_BAD_DATA)

/* "PATH must be WANTED, not WHAT IT IS". */
#define MISMATCH(at, wanted) (crs_set_mismatch(at, wanted), (carom_status)CAROM_BAD_DATA)
void crs_set_mismatch(const value *at, const char *wanted);

/* A word of the core's messages, and the scene's word for the same thing. A list of them ends with NULL. */
typedef struct synonym {
    const char *core, *scene;
} synonym;

/* If the core refused what was read from `object`, puts its message in the scene's terms. `synonyms` may be NULL. */
carom_status crs_explain_refusal(const value *object, const synonym *synonyms, carom_status status);

/* Each of these leaves `result` as it is if the value is absent. */
carom_status crs_read_flag(const value *at, bool *result);
carom_status crs_read_number(const value *at, double *result);
carom_status crs_read_positive(const value *at, double *result);
carom_status crs_read_whole(const value *at, uint64_t most, uint64_t *result);
carom_status crs_read_vector(const value *at, carom_vec2 *result);
carom_status crs_read_text(const value *at, const char **result);
carom_status crs_read_list(const value *at, size_t *length);

/* A list of `count` numbers. `wanted` describes it in a message. */
carom_status crs_read_numbers(const value *at, size_t count, const char *wanted, double *result);

/* A list of two or more points, which are kept in `store`. */
carom_status crs_read_points(const value *at, buffer *store, const carom_vec2 **points, size_t *count);

/* The name of something, or else its id. The other result is left as it is. */
carom_status crs_read_name_or_id(const value *at, const char **name, int64_t *id);

/* The index of the value among `words`, which end with NULL. */
carom_status crs_read_choice(const value *at, const char *const *words, size_t *result);

/* The same for a value that must be there. */
carom_status crs_require_choice(const value *at, const char *const *words, size_t *result);

/* An object of `min` and `max` alone. */
carom_status crs_read_box(const value *at, carom_vec2 *min, carom_vec2 *max);

enum {
    MAX_KEYS = 48
};

/* An object being read. The keys that are asked for are the known ones, so no list of them is kept apart. */
typedef struct members {
    const value *object;
    const char *asked[MAX_KEYS];
    size_t asked_count, found_count;
    const char *missing; /* the first required key that is absent */
} members;

carom_status crs_open_object(const value *object, members *keys);

/* Ask for each key once. */
value crs_optional(members *keys, const char *key);
value crs_required(members *keys, const char *key);

/* Refuses a key that was not asked for, or else a required one that is missing. A misspelt key is both, and is better
 * reported as the first. */
carom_status crs_close_object(const members *keys);

#endif
