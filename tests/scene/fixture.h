/* What the scene tests share. Scenes are typed with ' in place of ", which spares them the backslashes. */
#ifndef CAROM_TESTS_SCENE_FIXTURE_H
#define CAROM_TESTS_SCENE_FIXTURE_H

#include "support/testing.h"

#include <carom/carom.h>
#include <carom/scene.h>

#define assert_ok(call) check_ok(call, #call)
#define assert_vector(got, expected_x, expected_y) \
    do {                                           \
        assert_exactly((got).x, expected_x);       \
        assert_exactly((got).y, expected_y);       \
    } while (0)
#define assert_degrees(angle, degrees) assert_within((angle)*45 / atan(1), degrees, 1e-12)

void check_ok(carom_status status, const char *call);
void assert_mentions(const char *text, const char *part);

/* The scene is labelled "test.json". `table` is the path of a ball table, or NULL. */
carom_status try_scene(const char *scene, const char *table, carom_world **world, carom_scene_info **info);

carom_world *load(const char *scene);

/* The world of the scene that `world` is saved as. */
carom_world *reload(const carom_world *world);

typedef struct refusal {
    const char *input, *message;
} refusal;

/* Each input is a scene, whose error must mention the message. */
void assert_refused(const refusal *cases, size_t count);

/* True if the scene that `world` is saved as has this text in it. */
bool saves_with(const carom_world *world, const char *part);

carom_action action_of(const carom_world *world, size_t index);
carom_ball_def ball_of(const carom_world *world, carom_ball_id id);
carom_wall_def wall_of(const carom_world *world, carom_wall_id id);

void write_file(const char *path, const void *bytes, size_t size);

#endif
