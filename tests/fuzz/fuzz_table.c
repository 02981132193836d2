/* The input is read as a table of balls, and then as one of shots. */
#include "harness.h"

#include <string.h>

#define PATH "fuzzed.csv"

static void read_shots(const carom_world *world)
{
    carom_shot_table *table = NULL;
    if (carom_open_shot_table(PATH, world, &table) != CAROM_OK) {
        return;
    }
    size_t total = 0;
    for (size_t count = 1; count > 0; total += count) {
        carom_strike strike;
        REQUIRE(carom_read_shots(table, &strike, 1, &count) == CAROM_OK);
        REQUIRE(count == 0 || carom_check_strike(world, &strike) == CAROM_OK);
    }
    REQUIRE(total == carom_shot_table_count(table));
    carom_close_shot_table(table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char cloth[] = "{\"table\": {}}";
    FILE *file = fopen(PATH, "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);

    carom_load_def def = small_load();
    def.ball_table = PATH;
    carom_world *world = NULL;
    if (carom_parse_scene("{}", 2, NULL, &def, &world, NULL) == CAROM_OK) {
        exercise(world, true);
    }
    REQUIRE(carom_parse_scene(cloth, strlen(cloth), NULL, NULL, &world, NULL) == CAROM_OK);
    read_shots(world);
    carom_destroy_world(world);
    return 0;
}
