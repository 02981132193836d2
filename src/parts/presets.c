#include "parts/presets.h"

#define POOL_LAYOUT(width, length)                                                                           \
    {                                                                                                        \
        .play_area = {width, length}, .cushion_width = 0.05, .ball_radius = 0.028575, .ball_mass = 0.170097, \
        .head_string = (length) / 4, .foot_spot = {(width) / 2, 0.75 * (length)},                            \
    }

static const standard_table PRESETS[] = {
    [CAROM_TABLE_POOL_7FT] = {"pool-7ft",
                              POOL_LAYOUT(0.9906, 1.9812),
                              {0.118, 39.7, 0.021, 0.04, 0.062},
                              {0.137, 82.86, 0.008, 0.005, 0.066},
                              CAROM_GAME_EIGHT_BALL},
    [CAROM_TABLE_POOL_9FT] = {"pool-9ft",
                              POOL_LAYOUT(1.27, 2.54),
                              {0.116, 38, 0, 0.04, 0.062},
                              {0.1286, 76, 0, 0.005, 0.064},
                              CAROM_GAME_EIGHT_BALL},
    [CAROM_TABLE_SNOOKER] = {"snooker",
                             {.play_area = {1.778, 3.569},
                              .cushion_width = 0.05,
                              .ball_radius = 0.02625,
                              .ball_mass = 0.1406,
                              .head_string = 0.737,
                              .d_radius = 0.292,
                              .foot_spot = {1.778 / 2, 0.75 * 3.569}},
                             {0.080, 45, 0.089, 0.025, 0.045},
                             {0.085, 90, 0.067, 0.016, 0.048},
                             CAROM_GAME_SNOOKER},
    [CAROM_TABLE_THREE_CUSHION] = {.name = "three-cushion",
                                   .layout = {.play_area = {1.42, 2.84},
                                              .cushion_width = 0.05,
                                              .ball_radius = 0.03075,
                                              .ball_mass = 0.21,
                                              .head_string = 2.84 / 4,
                                              .foot_spot = {1.42 / 2, 0.75 * 2.84}},
                                   .game = CAROM_GAME_THREE_CUSHION},
};

const standard_table *crm_standard_table(carom_table_preset preset)
{
    return preset > CAROM_TABLE_CUSTOM && preset <= CAROM_TABLE_THREE_CUSHION ? &PRESETS[preset] : NULL;
}

const standard_table *crm_preset_of(const carom_world *world)
{
    return world != NULL && has_table(world) ? crm_standard_table(world->plane.table.preset) : NULL;
}
