/* The balls at the start of a game. */
#include "billiards/billiards.h"
#include "math/random.h"

#include <stdio.h>

enum {
    MOST_BALLS = 22,
    IN_A_TRIANGLE = 15,
    MIDDLE_PLACE = 4 /* of a triangle or a diamond, counted row by row */
};

#define WHITE 0xfff7f3e8U
#define YELLOW 0xfff2c318U
#define RED 0xffd22b24U
#define BLACK 0xff18181cU

/* Snooker's black spot is this share of the table's length from the top cushion. */
#define BLACK_SPOT (0.324 / 3.569)

/* In three-cushion the cue ball starts this share of the table's width from the head spot. */
#define BREAK_SPOT (0.1825 / 1.42)

typedef struct rack {
    const carom_table_layout *layout;
    double gap;
    random_state random;
    carom_ball_def balls[MOST_BALLS];
    char names[MOST_BALLS][16];
    size_t count;
} rack;

/* A `number` other than 0 ends the name. */
static void add(rack *set, const char *name, int number, uint32_t color, vec2 position)
{
    carom_ball_def *def = &set->balls[set->count];
    char *text = set->names[set->count++];
    (void)snprintf(text, sizeof *set->names, "%s%.0d", name, number % 100);
    *def = carom_ball_defaults();
    def->name = text;
    def->color = color;
    def->position = position;
    def->radius = set->layout->ball_radius;
    def->mass = set->layout->ball_mass;
}

/* Fills `places` row by row. Half the gap is in the lattice, and each ball strays by up to a quarter. */
static void lay_rows(rack *set, vec2 apex, const int widths[5], vec2 *places)
{
    double radius = set->layout->ball_radius;
    double pitch = (2 + set->gap / 2) * radius;
    for (int row = 0; row < 5; row++) {
        for (int i = 0; i < widths[row]; i++) {
            vec2 place = {apex.x + (i - 0.5 * (widths[row] - 1)) * pitch, apex.y + row * pitch * sqrt(0.75)};
            double stray = random_between(&set->random, 0, set->gap / 4 * radius);
            *places++ = vec2_add_scaled(place, crm_direction(random_between(&set->random, -PI, PI)), stray);
        }
    }
}

static void swap(int *a, int *b)
{
    int kept = *a;
    *a = *b;
    *b = kept;
}

/* `place_of` has a place for each number. */
static void give_place(int *place_of, int number, int place)
{
    int holder = 1;
    while (place_of[holder] != place) {
        holder++;
    }
    swap(&place_of[number], &place_of[holder]);
}

static int draw(rack *set, int count)
{
    return (int)(random_bits(&set->random) % (uint64_t)count);
}

static const int TRIANGLE[5] = {1, 2, 3, 4, 5};

static void rack_pool(rack *set, bool is_nine_ball)
{
    static const int DIAMOND[5] = {1, 2, 3, 2, 1};
    static const uint32_t COLORS[] = {BLACK, YELLOW, 0xff1f4fb8, RED, 0xff5d2f91, 0xffee7a1a, 0xff1a8a4a, 0xff7d2222};
    int count = is_nine_ball ? 9 : IN_A_TRIANGLE;
    vec2 places[IN_A_TRIANGLE];
    int place_of[IN_A_TRIANGLE + 1] = {0};
    lay_rows(set, set->layout->foot_spot, is_nine_ball ? DIAMOND : TRIANGLE, places);
    for (int number = 1; number <= count; number++) {
        place_of[number] = number - 1;
        swap(&place_of[number], &place_of[1 + draw(set, number)]);
    }
    give_place(place_of, 1, 0);
    give_place(place_of, is_nine_ball ? 9 : 8, MIDDLE_PLACE);
    if (!is_nine_ball) { /* a solid and a stripe take the back corners */
        int solid_corner = draw(set, 2) == 0 ? 10 : 14;
        give_place(place_of, 2 + draw(set, 6), solid_corner);
        give_place(place_of, 9 + draw(set, 7), 10 + 14 - solid_corner);
    }
    add(set, "cue", 0, WHITE, (vec2){set->layout->foot_spot.x, set->layout->head_string});
    for (int number = 1; number <= count; number++) {
        add(set, "", number, COLORS[number % 8], places[place_of[number]]);
    }
}

static void rack_snooker(rack *set)
{
    const carom_table_layout *layout = set->layout;
    vec2 pink = layout->foot_spot;
    double baulk = layout->head_string;
    double d_radius = layout->d_radius > 0 ? layout->d_radius : layout->play_area.x / 6;
    vec2 places[IN_A_TRIANGLE];
    /* The reds stand as near to the pink as they can without touching it. */
    lay_rows(set, (vec2){pink.x, pink.y + (RACK_CLEAR_SPACING + set->gap / 4) * layout->ball_radius}, TRIANGLE, places);
    add(set, "cue", 0, WHITE, (vec2){pink.x + d_radius / 2, baulk - layout->ball_radius});
    for (int i = 0; i < IN_A_TRIANGLE; i++) {
        add(set, "red ", i + 1, RED, places[i]);
    }
    add(set, "yellow", 0, YELLOW, (vec2){pink.x + d_radius, baulk});
    add(set, "green", 0, 0xff12663a, (vec2){pink.x - d_radius, baulk});
    add(set, "brown", 0, 0xff7a4a22, (vec2){pink.x, baulk});
    add(set, "blue", 0, 0xff1f4fb8, vec2_scale(layout->play_area, 0.5));
    add(set, "pink", 0, 0xfff48fb1, pink);
    /* On a small table a loose pack would reach the black's spot. */
    double behind_reds = places[IN_A_TRIANGLE - 1].y + (RACK_CLEAR_SPACING + set->gap / 2) * layout->ball_radius;
    add(set, "black", 0, BLACK, (vec2){pink.x, greater(layout->play_area.y * (1 - BLACK_SPOT), behind_reds)});
}

static void rack_three_cushion(rack *set)
{
    const carom_table_layout *layout = set->layout;
    add(set, "cue", 0, WHITE, (vec2){layout->foot_spot.x + BREAK_SPOT * layout->play_area.x, layout->head_string});
    add(set, "yellow", 0, YELLOW, (vec2){layout->foot_spot.x, layout->head_string});
    add(set, "red", 0, RED, layout->foot_spot);
}

const char *carom_game_name(carom_game game)
{
    static const char *const NAMES[] = {"8-ball", "9-ball", "snooker", "three-cushion"};
    return (unsigned)game <= CAROM_GAME_THREE_CUSHION ? NAMES[game] : NULL;
}

carom_rack_def carom_rack_defaults(void)
{
    return (carom_rack_def){.game = CAROM_GAME_AUTO, .gap = 0.004};
}

carom_status carom_rack(carom_world *world, const carom_rack_def *def, carom_ball_id *cue_ball)
{
    const standard_table *table = NULL;
    TRY(crm_find_preset(world, &table));
    REQUIRE_AS(def, "the carom_rack_def");
    carom_game game = def->game == CAROM_GAME_AUTO ? table->game : def->game;
    if (carom_game_name(game) == NULL) {
        return crm_fail(CAROM_INVALID, "game must be a carom_game, not %d", (int)game);
    }
    TRY(crm_check_range("gap", def->gap, 0, RACK_MOST_GAP));
    rack set = {&table->layout, def->gap, .random = random_seeded(def->seed)};
    if (game == CAROM_GAME_SNOOKER) {
        rack_snooker(&set);
    } else if (game == CAROM_GAME_THREE_CUSHION) {
        rack_three_cushion(&set);
    } else {
        rack_pool(&set, game == CAROM_GAME_NINE_BALL);
    }
    for (size_t i = 0; i < set.count; i++) {
        TRY(crm_check_name_is_free(world, set.balls[i].name, NO_NAME_OWNER));
    }
    return carom_add_balls(world, set.balls, set.count, cue_ball);
}
