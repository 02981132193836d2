/* Seeded scenes of the kind that people type: a container, a few walls, and balls that fall in it. They come in the
 * units of grains, of marbles, of metres and of pixels, with default settings. */
#ifndef CAROM_TESTS_ENGINE_ORDINARY_SCENE_H
#define CAROM_TESTS_ENGINE_ORDINARY_SCENE_H

#include "random_scene.h"

typedef enum scene_mood {
    MOOD_ELASTIC, /* and smooth, so that it keeps its energy */
    MOOD_DAMPED,  /* so that it comes to rest */
    MOOD_ANY,
    MOOD_COUNT
} scene_mood;

typedef struct ordinary_scene {
    carom_world *world;
    scene_mood mood;
    double side;      /* of the square, from the origin, that holds it */
    double fall_time; /* across that square */
    bool walls_move;
} ordinary_scene;

ordinary_scene make_ordinary_scene(uint64_t seed);

#endif
