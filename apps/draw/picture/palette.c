#include "draw/picture/palette.h"

#include "draw/geometry.h"

#include <stdlib.h>

/* Colours are counted in cells that are four levels wide in each channel. */
#define CELL_COUNT (1 << 18)
/* A group whose squared error is below this is not worth a further colour, which would only make the file larger. */
#define CLOSE_ENOUGH 150.0

static const channel CHANNELS[3] = {RED, GREEN, BLUE};

typedef struct cell {
    uint32_t count;
    color favourite; /* the majority's colour, if there is a majority */
    uint32_t lead;   /* its votes over all the others' */
    uint8_t index;
} cell;

/* A run of the cells in use, which will share a colour. */
typedef struct group {
    size_t first, count;
    double mean[3];
    double error;
    int widest; /* the channel */
} group;

struct palette_maker {
    cell cells[CELL_COUNT];
    uint32_t used[CELL_COUNT];
    size_t used_count;
};

palette_maker *palette_create(void)
{
    return calloc(1, sizeof(palette_maker));
}

void palette_restart(palette_maker *maker)
{
    while (maker->used_count > 0) {
        maker->cells[maker->used[--maker->used_count]] = (cell){0};
    }
}

static uint32_t cell_of(color pixel)
{
    return (pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f);
}

void palette_count(palette_maker *maker, color pixel)
{
    cell *tally = &maker->cells[cell_of(pixel)];
    if (tally->count++ == 0) {
        maker->used[maker->used_count++] = cell_of(pixel);
    }
    /* Boyer and Moore's vote. */
    if (tally->lead == 0) {
        tally->favourite = pixel;
    }
    tally->lead = tally->favourite == pixel ? tally->lead + 1 : tally->lead - 1;
}

static group make_group(const palette_maker *maker, size_t first, size_t count)
{
    group made = {.first = first, .count = count};
    double pixels = 0;
    double squares[3] = {0};
    for (size_t i = first; i < first + count; i++) {
        const cell *tally = &maker->cells[maker->used[i]];
        pixels += tally->count;
        for (int c = 0; c < 3; c++) {
            double value = channel_of(tally->favourite, CHANNELS[c]);
            made.mean[c] += tally->count * value;
            squares[c] += tally->count * value * value;
        }
    }
    for (int c = 0; c < 3; c++) {
        made.mean[c] /= pixels;
        squares[c] -= pixels * made.mean[c] * made.mean[c];
        made.error += count > 1 ? squares[c] : 0;
        made.widest = squares[c] > squares[made.widest] ? c : made.widest;
    }
    return made;
}

/* Puts the cells below the mean of the widest channel first, and returns their number. */
static size_t partition(palette_maker *maker, const group *whole)
{
    uint32_t *used = maker->used + whole->first;
    size_t below = 0;
    for (size_t i = 0; i < whole->count; i++) {
        uint32_t which = used[i];
        if (channel_of(maker->cells[which].favourite, CHANNELS[whole->widest]) < whole->mean[whole->widest]) {
            used[i] = used[below];
            used[below++] = which;
        }
    }
    return below == 0 || below == whole->count ? 1 : below;
}

static color settle_group(palette_maker *maker, const group *members, uint8_t index)
{
    const cell *largest = &maker->cells[maker->used[members->first]];
    double pixels = 0;
    for (size_t i = members->first; i < members->first + members->count; i++) {
        cell *tally = &maker->cells[maker->used[i]];
        tally->index = index;
        pixels += tally->count;
        largest = tally->count > largest->count ? tally : largest;
    }
    /* A flat area keeps its very colour, so that it matches what earlier frames left round it. */
    if (largest->count >= pixels / 3) {
        return largest->favourite;
    }
    color mean = 0;
    for (int c = 0; c < 3; c++) {
        mean |= (color)lround(members->mean[c]) << CHANNELS[c];
    }
    return mean;
}

size_t palette_choose(palette_maker *maker, size_t most, color colors[MOST_COLORS])
{
    if (maker->used_count == 0) {
        return 0;
    }
    group groups[MOST_COLORS] = {make_group(maker, 0, maker->used_count)};
    size_t count = 1;
    while (count < most && count < MOST_COLORS) {
        group *worst = groups;
        for (size_t i = 1; i < count; i++) {
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        }
        if (worst->error < CLOSE_ENOUGH) {
            break;
        }
        size_t below = partition(maker, worst);
        groups[count++] = make_group(maker, worst->first + below, worst->count - below);
        *worst = make_group(maker, worst->first, below);
    }
    for (size_t i = 0; i < count; i++) {
        colors[i] = settle_group(maker, &groups[i], (uint8_t)i);
    }
    return count;
}

uint8_t palette_index(const palette_maker *maker, color pixel)
{
    return maker->cells[cell_of(pixel)].index;
}
