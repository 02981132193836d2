/* Choosing a few colours to stand for many, by splitting the group with the largest error until there are enough. */
#ifndef CAROM_DRAW_PICTURE_PALETTE_H
#define CAROM_DRAW_PICTURE_PALETTE_H

#include "draw/color.h"

#include <stddef.h>

#define MOST_COLORS 255 /* which leaves a GIF one index for "as before" */

typedef struct palette_maker palette_maker;

/* NULL if memory ran out. End it with free(). */
palette_maker *palette_create(void);

/* Forgets the colours counted so far. */
void palette_restart(palette_maker *maker);

void palette_count(palette_maker *maker, color pixel);

/* Fills `colors` with up to `most`, and returns how many. A colour that covers much of the picture is among them
 * exactly. */
size_t palette_choose(palette_maker *maker, size_t most, color colors[MOST_COLORS]);

/* The index of the chosen colour that stands for one that was counted. */
uint8_t palette_index(const palette_maker *maker, color pixel);

#endif
