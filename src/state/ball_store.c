/* The arrays that hold the balls, one element a slot. */
#include "state/storage.h"

typedef struct ball_array {
    size_t offset; /* of its pointer in the world */
    size_t size;
    const void *blank; /* what each ball starts with, if the array is made only when needed; else NULL */
} ball_array;

#define BALL_ARRAY(name, blank)                                                 \
    {                                                                           \
        offsetof(carom_world, name), sizeof *((carom_world *)NULL)->name, blank \
    }

static const ball_label NO_LABEL;
static const ball_support NO_SUPPORT;
static const ball_ride NO_RIDE;
static const ball_journey NO_JOURNEY;
static const ball_traits NO_TRAITS = PLAIN_TRAITS;
static const ball_course NO_COURSE = {.segment = {.end = INFINITY}, .orientation = {1, 0, 0, 0}};

/* This table drives growing, compacting, cloning and freeing. */
enum {
    LABELS,
    SUPPORTS,
    COURSES,
    RIDES,
    TRAITS,
    JOURNEYS,
    ARRAY_COUNT = 9
};
static const ball_array BALL_ARRAYS[ARRAY_COUNT] = {
    BALL_ARRAY(labels, &NO_LABEL), BALL_ARRAY(supports, &NO_SUPPORT), BALL_ARRAY(courses, &NO_COURSE),
    BALL_ARRAY(rides, &NO_RIDE),   BALL_ARRAY(traits, &NO_TRAITS),    BALL_ARRAY(journeys, &NO_JOURNEY),
    BALL_ARRAY(balls, NULL),       BALL_ARRAY(details, NULL),         BALL_ARRAY(ids, NULL),
};

static char *items_of(const carom_world *world, const ball_array *array)
{
    char *items = NULL;
    memcpy(&items, (const char *)world + array->offset, sizeof items);
    return items;
}

/* `pointer` is the address of an array's pointer. */
static bool resize(carom_world *world, void *pointer, size_t capacity, size_t size)
{
    return crm_grow(&world->heap, pointer, &(size_t){0}, capacity, size);
}

bool crm_reserve_balls(carom_world *world, size_t extra)
{
    size_t old = world->census.capacity;
    size_t wanted = world->census.slots + extra;
    if (wanted <= old) {
        return true;
    }
    size_t capacity = old + old / 2 + 24 > wanted ? old + old / 2 + 24 : wanted;
    for (const ball_array *array = BALL_ARRAYS; array < BALL_ARRAYS + ARRAY_COUNT; array++) {
        bool is_there = array->blank == NULL || items_of(world, array) != NULL;
        if (is_there && !resize(world, (char *)world + array->offset, capacity, array->size)) {
            return false;
        }
    }
    if (!resize(world, &world->scratch.nearby, capacity + GRID_PADDING, sizeof(uint32_t)) ||
        !resize(world, &world->scratch.marks, capacity, sizeof(uint32_t)) ||
        (world->supports != NULL && !ARRAY_RESERVE(&world->heap, world->contacts.listed, capacity))) {
        return false;
    }
    memset(world->scratch.marks + old, 0, (capacity - old) * sizeof(uint32_t));
    world->census.capacity = (uint32_t)capacity;
    return true;
}

bool crm_could_hold_balls(carom_world *world, size_t extra)
{
    enum {
        WORTH_ASKING = 100000,
        INDEX_BYTES = 48, /* the least that a ball takes in the grid and the calendar */
    };
    size_t spare = world->census.capacity - world->census.slots;
    if (extra < spare + WORTH_ASKING) {
        return true;
    }
    size_t stored = 2 * sizeof(uint32_t); /* of scratch */
    for (const ball_array *array = BALL_ARRAYS; array < BALL_ARRAYS + ARRAY_COUNT; array++) {
        stored += array->blank == NULL ? array->size : 0;
    }
    void *trial = crm_allocate(&world->heap, extra - spare, stored + INDEX_BYTES);
    crm_free(&world->heap, trial);
    return trial != NULL;
}

static bool need(carom_world *world, const ball_array *array)
{
    if (items_of(world, array) != NULL) {
        return true;
    }
    if (!resize(world, (char *)world + array->offset, world->census.capacity, array->size)) {
        return false;
    }
    for (size_t slot = 0; slot < world->census.capacity; slot++) {
        memcpy(items_of(world, array) + slot * array->size, array->blank, array->size);
    }
    return true;
}

bool crm_need_labels(carom_world *world)
{
    return need(world, &BALL_ARRAYS[LABELS]);
}

bool crm_need_courses(carom_world *world)
{
    return need(world, &BALL_ARRAYS[COURSES]);
}

bool crm_need_traits(carom_world *world)
{
    return need(world, &BALL_ARRAYS[TRAITS]);
}

bool crm_need_journeys(carom_world *world)
{
    return need(world, &BALL_ARRAYS[JOURNEYS]);
}

bool crm_need_supports(carom_world *world)
{
    return ARRAY_RESERVE(&world->heap, world->contacts.listed, world->census.capacity) &&
           need(world, &BALL_ARRAYS[SUPPORTS]);
}

bool crm_need_rides(carom_world *world)
{
    return crm_need_supports(world) && crm_need_courses(world) && need(world, &BALL_ARRAYS[RIDES]);
}

void crm_count_ball(carom_world *world, uint32_t slot, int sign)
{
    ball *subject = &world->balls[slot];
    const ball_details *details = &world->details[slot];
    bool layered = details->layering.layers != 1 || details->layering.collides_with != CAROM_ALL_LAYERS ||
                   (world->traits != NULL && world->traits[slot].rods > 0) || world->has_levels;
    bool is_plain = material_is_inherited(details->material) && !has_rule(rules_of(world, slot));
    subject->flags = (uint8_t)((subject->flags & (BALL_STATE | BALL_PUCK | BALL_HELD | BALL_RIDING)) |
                               (layered ? BALL_LAYERED : 0) | (is_plain ? 0 : BALL_OWN_MATERIAL));
    ball_extremes *most = &world->extremes;
    *most = (ball_extremes){greater(most->speed, vec2_taxicab(subject->velocity)),
                            greater(most->distance, vec2_taxicab(subject->position)),
                            lesser(most->radius, subject->radius)};
    size_t step = (size_t)sign;
    world->census.balls += step;
    world->census.layered += layered ? step : 0;
    world->census.supported += ball_is_supported(subject) ? step : 0;
    world->census.asleep += ball_is_asleep(subject) ? step : 0;
    if (ball_rides(subject)) {
        count_ride(world, slot, sign);
    }
}

uint32_t crm_slot_of(const carom_world *world, carom_ball_id id)
{
    if (id < 0) {
        return 0;
    }
    /* Ids rise by at least one a slot, so until holes are closed up the first guess is right. */
    uint32_t high = id < world->census.slots - 1 ? (uint32_t)id + 1 : world->census.slots - 1;
    for (uint32_t low = world->ids[high] > id ? 0 : high; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (world->ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return world->ids[high] == id && !ball_is_removed(&world->balls[high]) ? high : 0;
}

void crm_move_ball(carom_world *world, uint32_t from, uint32_t to)
{
    for (const ball_array *array = BALL_ARRAYS; array < BALL_ARRAYS + ARRAY_COUNT; array++) {
        char *items = items_of(world, array);
        if (items != NULL) {
            memmove(items + to * array->size, items + from * array->size, array->size);
        }
    }
}

bool crm_copy_balls(carom_world *copy, const carom_world *world)
{
    if (!crm_reserve_balls(copy, world->census.slots - 1) || (world->supports != NULL && !crm_need_supports(copy))) {
        return false;
    }
    for (const ball_array *array = BALL_ARRAYS; array < BALL_ARRAYS + ARRAY_COUNT; array++) {
        const char *items = items_of(world, array);
        if (items != NULL && items_of(copy, array) == NULL &&
            !resize(copy, (char *)copy + array->offset, copy->census.capacity, array->size)) {
            return false;
        }
        if (items != NULL) {
            memcpy(items_of(copy, array), items, world->census.slots * array->size);
        }
    }
    uint32_t capacity = copy->census.capacity;
    copy->census = world->census;
    copy->census.capacity = capacity;
    bool is_whole = true;
    for (uint32_t slot = 1; world->labels != NULL && slot < world->census.slots; slot++) {
        char **name = &copy->labels[slot].name;
        if (*name != NULL) {
            *name = is_whole ? crm_copy_text(&copy->heap, *name) : NULL;
            is_whole = *name != NULL;
        }
        if (*name != NULL) {
            crm_names_insert(&copy->names, *name, copy->ids[slot]);
        }
    }
    return is_whole;
}

void crm_free_balls(carom_world *world)
{
    for (const ball_array *array = BALL_ARRAYS; array < BALL_ARRAYS + ARRAY_COUNT; array++) {
        crm_free(&world->heap, items_of(world, array));
    }
}
