#include "games/cue/contest_edits.h"

#include "games/cue/placing.h"

#define LINE_CLEARANCE 1e-4 /* metres by which a ball in hand is kept inside its area */
#define STEPS_INWARDS 5     /* of one radius each */

bool can_hold_match(const cue_tally *tally)
{
    carom_table_preset preset = tally->table.preset;
    bool is_pool = tally->kind == CUE_POOL || tally->kind == CUE_NINE_BALL;
    return (is_pool && (preset == CAROM_TABLE_POOL_7FT || preset == CAROM_TABLE_POOL_9FT)) ||
           (tally->kind == CUE_SNOOKER && preset == CAROM_TABLE_SNOOKER) ||
           (tally->kind == CUE_THREE_CUSHION && preset == CAROM_TABLE_THREE_CUSHION);
}

edit declaration_edit(const carom_world *world, declaration said)
{
    carom_wall_id first = 0;
    for (carom_wall_def wall; first < carom_next_wall_id(world) && carom_get_wall(world, first, &wall) != CAROM_OK;) {
        first++;
    }
    edit change = edit_of(CAROM_ACTION_SET_WALL, first);
    change.action.fields = CAROM_WALL_USER_DATA;
    change.wall.user_data = packed_declaration(&said);
    return change;
}

bool begin_contest(const game_editor *editor, contest_terms terms)
{
    const cue_tally *tally = editor->tally;
    bool is_done = apply_edit(editor, declaration_edit(editor->world, (declaration){DECLARE_MATCH, .terms = terms})) &&
                   is_match(&tally->contest);
    for (carom_ball_id id = 0; is_done && id < carom_next_ball_id(editor->world); id++) {
        carom_ball_def ball;
        is_done = carom_get_ball(editor->world, id, &ball) != CAROM_OK ||
                  apply_edit(editor, edit_of(CAROM_ACTION_REMOVE_BALL, id));
    }
    return is_done && settle_contest(editor);
}

bool settle_contest(const game_editor *editor)
{
    const contest *duel = &((const cue_tally *)editor->tally)->contest;
    if (duel->is_shooting &&
        !apply_edit(editor, declaration_edit(editor->world, (declaration){.kind = DECLARE_REST}))) {
        return false;
    }
    carom_action actions[CAROM_MATCH_EDITS];
    carom_ball_def balls[CAROM_MATCH_EDITS];
    size_t count = 0;
    bool is_done = carom_match_edits(&duel->match, editor->world, actions, balls, &count) == CAROM_OK;
    for (const carom_action *action = actions; is_done && action < actions + count; action++) {
        edit change = edit_of(action->type, action->name ? carom_find_ball(editor->world, action->name) : CAROM_NO_ID);
        change.action.fields = action->fields;
        if (action->type == CAROM_ACTION_ADD_BALL) {
            change.ball = *action->ball;
        } else if (action->type == CAROM_ACTION_SET_BALL) {
            change.ball.position = action->ball->position;
        }
        is_done = apply_edit(editor, change);
    }
    return is_done;
}

bool find_place_in_hand(const game_editor *editor, point wanted, point *place)
{
    const cue_tally *tally = editor->tally;
    const carom_table_layout *layout = &tally->table.layout;
    carom_match match = tally->contest.match;
    point middle = {layout->play_area.x / 2, layout->head_string};
    if (match.hand != CAROM_HAND_ANYWHERE) {
        wanted.y = fmin(wanted.y, middle.y - LINE_CLEARANCE);
    }
    if (match.hand == CAROM_HAND_IN_D && distance(middle, wanted) > layout->d_radius - LINE_CLEARANCE) {
        wanted = along(middle, direction_of(towards(middle, wanted)), layout->d_radius - LINE_CLEARANCE);
    }
    /* The nearest free place beside another ball may be over the line, so places further inside are tried too. */
    point inwards = direction_of(towards(wanted, (point){middle.x, middle.y - layout->d_radius / 2}));
    for (int step = 0; step <= STEPS_INWARDS; step++) {
        point tried = along(wanted, inwards, step * layout->ball_radius);
        if (find_place(editor, tally->table.play, tally->cue, layout->ball_radius, tried, &tried) &&
            carom_place_cue_ball(&match, tried) == CAROM_OK) {
            *place = tried;
            return true;
        }
    }
    return false;
}

bool practice_as_match(const cue_tally *tally, const carom_world *world, carom_match *match)
{
    carom_match_def def = carom_match_defaults();
    def.called_shots = false;
    if (!carom_at_rest(world) || !rack_for(tally->kind, tally->table.preset, def, match)) {
        return false;
    }
    carom_ball_set racked = match->on_table;
    size_t count = 0;
    match->on_table = 0;
    for (int index = 0; index < CAROM_MATCH_BALLS; index++) {
        carom_ball_def ball;
        carom_ball_id id = id_of_ball(match, world, index);
        if (id != CAROM_NO_ID && carom_get_ball(world, id, &ball) == CAROM_OK &&
            ball.radius == tally->table.layout.ball_radius) {
            match->on_table |= 1U << index;
            match->positions[index] = ball.position;
            count++;
        }
    }
    match->hand = CAROM_HAND_NONE;
    match->is_break = tally->shots == 0 && match->on_table == racked;
    match->colour_is_on = tally->kind == CUE_SNOOKER && next_balls_on(tally, world).colour_is_on;
    /* In practice the 8 waits for both groups, so the player has the one that is left. */
    bool has_solids = (match->on_table & SOLID_BALLS) != 0;
    if (tally->kind == CUE_POOL && !(has_solids && (match->on_table & STRIPED_BALLS))) {
        match->groups[!has_solids] = CAROM_GROUP_SOLIDS;
        match->groups[has_solids] = CAROM_GROUP_STRIPES;
    }
    return count == carom_ball_count(world) && carom_check_match(match) == CAROM_OK;
}
