#include "viewer/pinball/undo_button.h"

#include "draw/marks.h"
#include "draw/text.h"
#include "games/pinball/rules.h"
#include "viewer/editing.h"
#include "viewer/layout.h"

#define OFFER_SECONDS 8.0 /* of the new game */

/* In points. */
#define MARGIN 10
#define WIDTH 76
#define HEIGHT 44

static bool is_demo(const timeline *line)
{
    const pinball_tally *tally = line->tally;
    return tally->game.is_demo;
}

bool offers_undo(const viewer *self)
{
    const timeline *line = &self->line;
    if (self->undoable.count == 0 || viewer_is_replaying(self) || is_demo(line) ||
        carom_time(line->world) > timeline_start(line) + OFFER_SECONDS) {
        return false;
    }
    const moment *before = &LAST(self->undoable);
    return before->played == self->played && !is_demo(&before->line);
}

/* It is at the top, away from the thumbs. */
rect undo_button_area(const viewer *self)
{
    point corner = viewer_camera(self).viewport.min;
    return offers_undo(self) ? rect_at(corner.x + MARGIN, corner.y + MARGIN, WIDTH, HEIGHT) : no_rect();
}

void draw_undo_button(draw_list *list, const viewer *self)
{
    if (offers_undo(self)) {
        rect area = undo_button_area(self);
        draw_card(list, area, COLOR_ACCENT);
        draw_text(list, middle_of(area), ANCHOR_MIDDLE, FONT_STRONG, COLOR_TEXT, "Undo");
    }
}
