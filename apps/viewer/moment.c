#include "viewer/moment.h"

#include <stdlib.h>
#include <string.h>

#define MOST_MOMENTS 200
#define MOMENTS_BUDGET ((size_t)128 << 20) /* bytes in a stack, besides its newest */

void moment_free(moment *kept)
{
    timeline_free(&kept->line);
    free(kept->game_state);
    kept->game_state = NULL;
}

static size_t bytes_held(const moment_stack *stack)
{
    size_t bytes = 0;
    for (size_t i = 0; i < stack->count; i++) {
        const timeline *line = &stack->items[i].line;
        carom_stats stats = {0};
        carom_get_stats(line->world, &stats);
        bytes += 2 * stats.memory + line->edits.count * sizeof(edit); /* it has the starting world too */
    }
    return bytes;
}

bool push_moment(moment_stack *stack, moment kept)
{
    while (stack->count >= MOST_MOMENTS || bytes_held(stack) > MOMENTS_BUDGET) {
        moment_free(&stack->items[0]);
        memmove(stack->items, stack->items + 1, --stack->count * sizeof *stack->items);
    }
    if (!APPEND(*stack, kept)) {
        moment_free(&kept);
        return false;
    }
    return true;
}

void clear_moments(moment_stack *stack)
{
    while (stack->count > 0) {
        moment_free(&stack->items[--stack->count]);
    }
    free(stack->items);
    *stack = (moment_stack){0};
}
