/* Colours as CSS writes them. */
#ifndef CAROM_SCENE_COLOR_H
#define CAROM_SCENE_COLOR_H

#include <carom/types.h>

#define COLOR_FORMS "a colour such as \"#f80\", \"#ff8800\", \"#ff880080\" or \"orange\""

/* Gives 0xAARRGGBB; false if the text is no colour. */
bool crs_parse_color(const char *text, uint32_t *color);

typedef struct color_text {
    char text[sizeof "#rrggbbaa"];
} color_text;

color_text crs_color_text(uint32_t color);

#endif
