/* The files of scenes/, which the build turns into C. */
#ifndef CAROM_SCENE_BUILTIN_H
#define CAROM_SCENE_BUILTIN_H

typedef struct builtin_scene {
    const char *name;
    const unsigned char *text;
} builtin_scene;

/* In alphabetical order, and ending with a NULL name. */
extern const builtin_scene crs_builtin_scenes[];

/* Adds the nearest built-in name to a message, or all of them if none is near. */
void crs_append_builtin_advice(char *message, const char *name);

#endif
