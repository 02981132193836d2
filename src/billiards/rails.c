/* The public calls on the rails of a standard table. */
#include "billiards/billiards.h"
#include "parts/rail_layout.h"

carom_status carom_add_rails(carom_world *world, carom_wall_id *first_id)
{
    rails made = {0};
    TRY(crm_find_preset(world, &made.table));
    crm_lay_out_rails(&made);
    wall *first = NULL;
    TRY(crm_add_walls(world, made.walls, made.count, NULL, &first));
    SET_OUTPUT(first_id, first->id);
    return CAROM_OK;
}

carom_status carom_check_on_table(const carom_world *world, const carom_vec2 *positions, size_t count)
{
    REQUIRE(world);
    for (size_t i = 0; crm_preset_of(world) != NULL && i < count; i++) {
        REQUIRE(positions);
        if (crm_is_behind_rails(world, positions[i])) {
            vec2 area = crm_preset_of(world)->layout.play_area;
            return crm_fail(CAROM_INVALID, "position (%g, %g) is off the table, which runs from (0, 0) to (%g, %g)",
                            positions[i].x, positions[i].y, area.x, area.y);
        }
    }
    return CAROM_OK;
}
