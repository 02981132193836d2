/* "Did you mean ...?" */
#ifndef CAROM_SCENE_NEAREST_H
#define CAROM_SCENE_NEAREST_H

#include <carom/types.h>

/* Start with the word alone, and offer each known word in turn. */
typedef struct nearest_word {
    const char *word;
    const char *best; /* NULL until something is offered */
    size_t distance;
} nearest_word;

void crs_offer(nearest_word *search, const char *known);

/* True if the best is near enough to be a slip of the word. */
bool crs_is_near(const nearest_word *search);

/* Adds "; did you mean ...?" to a message, if crs_is_near(). */
void crs_append_suggestion(char *message, const nearest_word *search);

/* ASCII alone, whatever the locale. */
static inline char crs_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool crs_equal_ignoring_case(const char *a, const char *b);

#endif
