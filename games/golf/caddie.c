#include "games/golf/caddie.h"

#include "games/golf/putt.h"

void pick_up_if_due(const game_editor *editor, const golf_round *card, carom_ball_id ball, bool is_still, double rolled)
{
    if (ball != CAROM_NO_ID && is_course(editor->world) &&
        (card->is_out || (is_still ? strokes_are_used_up(card, editor->world) : rolled > LONGEST_PUTT))) {
        apply_edit(editor, edit_of(CAROM_ACTION_REMOVE_BALL, ball));
    }
}

void put_ball_down(const game_editor *editor, const golf_round *card, const char *name)
{
    golf_hole hole;
    if (card->outcome == GOLF_IN_PLAY || !find_hole(editor->world, card->finished, &hole)) {
        return;
    }
    edit change = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    change.ball = card->ball;
    change.ball.name = name;
    keep_name(&change);
    change.ball.position = card->finished > card->hole ? hole.tee : card->ball.position;
    change.ball.velocity = (point){0, 0};
    change.ball.spin = (carom_vec3){0, 0, 0};
    change.ball.height = change.ball.vertical_speed = 0;
    change.ball.state = CAROM_BALL_FREE;
    apply_edit(editor, change);
}
