#include "viewer/game.h"

#include "draw/world_layers.h"

point game_panel_size(const game *played, const void *tally, point room, bool is_picture)
{
    return played && played->panel_size ? played->panel_size(tally, room, is_picture) : (point){0, 0};
}

rect game_subject(const game *played, const void *tally, const carom_world *world, rect whole)
{
    return played && played->subject ? played->subject(tally, world, whole) : whole;
}

void draw_game(draw_list *list, const game *played, const game_view *shown)
{
    const camera *view = &shown->view;
    if (!played) {
        draw_world(list, view, shown->artist, shown->world);
        return;
    }
    draw_clip(list, view->viewport);
    if (played->draw_under) {
        played->draw_under(list, shown);
    } else {
        draw_ground(list, view, shown->artist, shown->world);
    }
    if (played->draw_balls) {
        played->draw_balls(list, shown);
    } else {
        draw_balls(list, view, shown->artist, shown->world);
    }
    if (played->draw_over) {
        played->draw_over(list, shown);
    }
    if (!played->marks_its_balls) {
        draw_annotations(list, view, shown->artist, shown->world);
    }
    draw_clip(list, list->canvas);
    if (played->draw_panel && width_of(shown->panel) > 0 && height_of(shown->panel) > 0) {
        played->draw_panel(list, shown);
    }
}
