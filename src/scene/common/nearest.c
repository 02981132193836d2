#include "scene/common/nearest.h"

#include "scene/common/failure.h"

#include <string.h>

enum {
    LONGEST = 40 /* letters that are compared */
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn one word into the other. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = smaller(strlen(a), LONGEST);
    size_t columns = smaller(strlen(b), LONGEST);
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t k = 0; k <= columns; k++) {
            if (i == 0 || k == 0) {
                cost[i][k] = i + k;
                continue;
            }
            size_t change = cost[i - 1][k - 1] + (crs_lower(a[i - 1]) != crs_lower(b[k - 1]));
            cost[i][k] = smaller(change, 1 + smaller(cost[i - 1][k], cost[i][k - 1]));
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1]) {
                cost[i][k] = smaller(cost[i][k], cost[i - 2][k - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

void crs_offer(nearest_word *search, const char *known)
{
    size_t distance = edit_distance(search->word, known);
    /* "pos" is near "position", and "ball_radius" near "radius". */
    bool shortened = strncmp(known, search->word, strlen(search->word)) == 0 && *search->word;
    if (shortened || (strlen(known) > 3 && strstr(search->word, known))) {
        distance = smaller(distance, 2);
    }
    if (!search->best || distance < search->distance) {
        search->best = known;
        search->distance = distance;
    }
}

bool crs_is_near(const nearest_word *search)
{
    return search->best && search->distance <= 1 + strlen(search->best) / 4;
}

void crs_append_suggestion(char *message, const nearest_word *search)
{
    if (crs_is_near(search)) {
        crs_append(message, "; did you mean \"%s\"?", search->best);
    }
}

bool crs_equal_ignoring_case(const char *a, const char *b)
{
    while (*a && crs_lower(*a) == crs_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}
