/* One quick pass over JSON text before it is parsed, which enforces the limits and finds the list of balls. It follows
 * only strings, brackets and commas, and leaves every mistake to the parser. With the balls parsed one at a time, a
 * large scene loads in about a third of the memory. */
#ifndef CAROM_SCENE_JSON_OUTLINE_H
#define CAROM_SCENE_JSON_OUTLINE_H

#include <carom/types.h>

typedef struct json_outline {
    const char *text;
    size_t length;
    size_t balls_start, balls_end; /* what is between the brackets of "balls"; both 0 if there is nothing */
} json_outline;

carom_status crs_outline_json(const char *text, size_t length, json_outline *outline);

/* The offset of the comma or the bracket that ends the ball at `start`. */
size_t crs_end_of_ball(const json_outline *outline, size_t start);

/* Fails with the line and the column of a byte of the text. */
carom_status crs_fail_at(const json_outline *outline, size_t offset, carom_status status, const char *cause);

static inline bool crs_is_json_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

#endif
