#include <carom/player.h>

static const struct level {
    const char *name;
    double noise;
    int32_t budget;
} LEVELS[] = {
    {"beginner", 10, 150}, {"amateur", 5, 400}, {"club", 2.5, 1000}, {"expert", 1.5, 2500}, {"champion", 1, 6000},
};

const char *carom_level_name(carom_level level)
{
    return (unsigned)level <= CAROM_LEVEL_CHAMPION ? LEVELS[level].name : NULL;
}

carom_player_def carom_player_defaults(carom_level level)
{
    const struct level *known = &LEVELS[carom_level_name(level) ? level : CAROM_LEVEL_CHAMPION];
    return (carom_player_def){.noise = known->noise, .budget = known->budget};
}

const char *carom_plan_kind_name(carom_plan_kind kind)
{
    static const char *const NAMES[] = {"choice",      "break",  "pot",      "bank", "kick",
                                        "combination", "safety", "push_out", "carom"};
    return (unsigned)kind <= CAROM_PLAN_CAROM ? NAMES[kind] : NULL;
}
