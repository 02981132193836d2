#include "games/hockey/mallet.h"

#include "games/base/grain.h"

#define GRAINS_IN_A_RADIUS 16 /* at least */

point mallet_place(const hockey_table *table, const carom_world *world, hockey_side side)
{
    carom_wall_def wall = carom_wall_defaults();
    carom_get_wall(world, table->ends[side].mallet, &wall);
    return along(table->ends[side].home, wall.offset, 1);
}

point mallet_goal(const hockey_table *table, const carom_world *world, hockey_side side)
{
    carom_wall_def wall = carom_wall_defaults();
    carom_get_wall(world, table->ends[side].mallet, &wall);
    return along(table->ends[side].home, wall.route ? wall.route->target : wall.offset, 1);
}

point within_reach(const hockey_table *table, hockey_side side, point place)
{
    const table_end *end = &table->ends[side];
    place = kept_in(padded(end->area, -end->radius), place);
    point hub = kept_in(padded(table->area, -table->corner_radius), place); /* in a corner, the centre of its arc */
    double room = fmax(table->corner_radius - end->radius, 0);
    return distance(hub, place) > room ? along(hub, direction_of(towards(hub, place)), room) : place;
}

void send_mallet(const game_editor *editor, hockey_side side, point place, grip held)
{
    const hockey_table *table = &((const hockey_tally *)editor->tally)->table;
    const table_end *end = &table->ends[side];
    double grain = grain_within(end->radius / GRAINS_IN_A_RADIUS);
    point offset = point_to_grain(towards(end->home, within_reach(table, side, place)), grain);
    if (distance(along(end->home, offset, 1), mallet_goal(table, editor->world, side)) > 0) {
        wall_move move = {offset, held.duration, held.top_speed * height_of(table->area)};
        apply_edit(editor, edit_to_move(end->mallet, move, carom_time(editor->world)));
    }
}
