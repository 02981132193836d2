/* bench-pinball SECONDS [TABLE]: times a table under the automatic player, with its rules and no drawing. Prints one
 * JSON object. */
#include "frame_loop.h"
#include "games/demo.h"
#include "games/pinball/rulebook.h"
#include "games/pinball/rules.h"
#include "usage.h"

#include <carom/scene.h>

#include <inttypes.h>

int main(int count, char **arguments)
{
    double seconds = count == 2 || count == 3 ? strtod(arguments[1], NULL) : 0;
    if (!(seconds > 0)) {
        fputs("usage: bench-pinball SECONDS [TABLE]\n", stderr);
        return 2;
    }
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    demo show;
    require(carom_load_scene(count == 3 ? arguments[2] : "pinball", NULL, &world, &info));
    require(demo_begin(&show, &PINBALL_RULEBOOK, info->rules, world));
    carom_destroy_scene_info(info);
    double start = cpu_seconds();
    while (carom_time(world) < seconds) {
        require(demo_step(&show, seconds, 0));
        show.referee.events.count = 0;
    }
    double used = cpu_seconds() - start;
    const pinball_tally *tally = show.tally;
    printf("{\"cpu_seconds\": %g, \"games\": %" PRIu64 ", \"multiballs\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\"}\n",
           used, tally->news_counts[NEWS_GAME_OVER], tally->news_counts[NEWS_MULTIBALL], carom_hash(world));
    demo_free(&show);
    carom_destroy_world(world);
    return 0;
}
