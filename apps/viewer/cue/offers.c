#include "viewer/cue/offers.h"

#include "viewer/cue/calling.h"
#include "viewer/cue/match_words.h"
#include "viewer/cue/moves.h"
#include "viewer/cue/play.h"
#include "viewer/editing.h"
#include "viewer/layout.h"

#include <string.h>

/* In points. */
#define MENU_WIDTH 440
#define MENU_ROW_HEIGHT 48
#define MENU_HEADING 34
#define OFFER_GAP 6
#define OFFER_LETTER 7 /* the width that is allowed for each letter of a label */
#define OFFER_PADDING 36

static void add(offer_list *list, phrase label, void (*take)(viewer *self, int value), int value, bool is_on)
{
    if (list->count < MOST_OFFERS) {
        list->items[list->count++] = (offer){label, take, value, is_on, no_rect()};
    }
}

/* ---- The menu ---- */

void toggle_menu(viewer *self)
{
    cue_turn *turn = turn_of(self);
    turn->shows_menu = !turn->shows_menu;
    turn->wanted = is_match(contest_of(self)) ? contest_of(self)->match.def : carom_match_defaults();
}

static void play_computer(viewer *self, int level)
{
    turn_new_game(self, (contest_terms){OPPONENT_COMPUTER, (carom_level)level, turn_of(self)->wanted}, 0);
}

static void play_against(viewer *self, int opponent)
{
    turn_new_game(self, (contest_terms){(opponent_kind)opponent, .def = turn_of(self)->wanted}, 0);
}

static void set_calling(viewer *self, int is_on)
{
    turn_of(self)->wanted.called_shots = is_on;
}

static void set_target(viewer *self, int target)
{
    turn_of(self)->wanted.target = target;
}

static int target_after(int target)
{
    static const int TARGETS[] = {3, 5, 10, 15, 25, 40};
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
        if (TARGETS[i] > target) {
            return TARGETS[i];
        }
    }
    return TARGETS[0];
}

static void choose(viewer *self, int choice)
{
    turn_of(self)->shows_menu = false;
    if (make_choice(self, (carom_choice)choice)) {
        turn_catch_up(self);
    }
}

static void list_menu(const viewer *self, offer_list *list)
{
    const cue_turn *turn = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const contest *duel = &tally->contest;
    for (carom_level level = CAROM_LEVEL_BEGINNER; level <= CAROM_LEVEL_CHAMPION; level++) {
        add(list, capitalised(carom_level_name(level)), play_computer, (int)level,
            duel->opponent == OPPONENT_COMPUTER && duel->level == level);
    }
    add(list, phrase_of("A friend here"), play_against, OPPONENT_FRIEND, duel->opponent == OPPONENT_FRIEND);
    add(list, phrase_of("A friend by link"), play_against, OPPONENT_LINK, duel->opponent == OPPONENT_LINK);
    add(list, phrase_of("Practice"), play_against, OPPONENT_NONE, !is_match(duel));
    if (tally->kind == CUE_POOL) {
        bool calls = turn->wanted.called_shots;
        add(list, phrase_of("Called shots: %s", calls ? "on" : "off"), set_calling, !calls, false);
    } else if (tally->kind == CUE_THREE_CUSHION) {
        add(list, phrase_of("Match to %d", turn->wanted.target), set_target, target_after(turn->wanted.target), false);
    }
    if (is_match(duel) && (turn->is_ready || turn->waits_for == WAIT_CHOICE)) {
        add(list, phrase_of("Concede this one"), choose, CAROM_CHOICE_CONCEDE, false);
    }
}

static void lay_out_menu(const viewer *self, offer_list *list)
{
    rect room = padded((rect){{0, 0}, {self->size.x - self->lent.x, viewer_toolbar_area(self).min.y}}, -PANEL_GAP);
    point size = {fmin(MENU_WIDTH, width_of(room)),
                  fmin(MENU_HEADING + MENU_ROWS * MENU_ROW_HEIGHT + PANEL_GAP, height_of(room))};
    list->menu = rect_at(round(middle_of(room).x - size.x / 2), round(middle_of(room).y - size.y / 2), size.x, size.y);
    point cell = {floor((size.x - 2 * PANEL_GAP) / 2), floor((size.y - MENU_HEADING - PANEL_GAP) / MENU_ROWS)};
    for (size_t i = 0; i < list->count; i++) {
        rect place = rect_at(list->menu.min.x + PANEL_GAP + (i < MENU_ROWS ? 0 : cell.x),
                             list->menu.min.y + MENU_HEADING + (double)(i % MENU_ROWS) * cell.y, cell.x, cell.y);
        list->items[i].place = padded(place, -OFFER_GAP / 2.0);
    }
}

/* ---- In a match ---- */

typedef enum call_part {
    PART_BALL,
    PART_POCKET,
    PART_SAFETY,
    PART_PUSH_OUT,
} call_part;

static void change_call(viewer *self, int part)
{
    if (part == PART_BALL || part == PART_POCKET) {
        (part == PART_BALL ? call_next_ball : call_next_pocket)(self);
        return;
    }
    own_call *own = call_to_change(turn_of(self));
    *own = (own_call){{CAROM_NONE, CAROM_NONE, part == PART_PUSH_OUT && !own->call.push_out},
                      part == PART_SAFETY && !own->is_safety};
}

static void send_or_stay(viewer *self, int sends)
{
    cue_turn *turn = turn_of(self);
    if (sends) {
        self->requests |= REQUEST_SEND;
        return;
    }
    turn->has_moved[0] = turn->has_moved[1] = false;
    end_turn(turn);
    turn_catch_up(self);
}

static void list_call(const viewer *self, offer_list *list)
{
    const carom_match *match = &contest_of(self)->match;
    carom_call call = present_call(self);
    bool is_called = call.ball != CAROM_NONE;
    if (calls_ball(match)) {
        phrase ball = is_called ? ball_word(match, call.ball) : phrase_of("none");
        add(list, phrase_of("%s: %s", match->free_ball ? "Free ball" : "Call", ball.text), change_call, PART_BALL,
            false);
    }
    if (calls_pocket(match)) {
        add(list, capitalised(is_called ? pocket_word(self, call.pocket).text : "no pocket"), change_call, PART_POCKET,
            false);
        add(list, phrase_of("Safety"), change_call, PART_SAFETY, !is_called);
    }
    if (match->may_push_out) {
        add(list, phrase_of("Push out"), change_call, PART_PUSH_OUT, call.push_out);
    }
}

static void list_match(const viewer *self, offer_list *list)
{
    const cue_turn *turn = turn_of(self);
    const contest *duel = contest_of(self);
    bool is_hinted = follows_hint(turn) && turn->search.stage == HINT_DONE;
    if (turn->is_ready) {
        list_call(self, list);
    }
    for (int choice = 1; choice < CAROM_CHOICE_CONCEDE; choice *= 2) {
        if ((turn->is_ready || turn->waits_for == WAIT_CHOICE) && (duel->match.choices & (uint32_t)choice)) {
            add(list, phrase_of("%s", carom_choice_label((carom_choice)choice)), choose, choice,
                is_hinted && (int)turn->plan.move.choice == choice);
        }
    }
    if (turn->waits_for == WAIT_SENDING) {
        add(list, phrase_of("Play their turn here"), send_or_stay, false, false);
    } else if (duel->opponent == OPPONENT_LINK && turn->is_over) {
        add(list, phrase_of("Send the result"), send_or_stay, true, false);
    }
    list->is_dim = turn->waits_for == WAIT_CHOICE && turn->button_wait > 0;
}

/* In a row, or one above another where the area is too narrow and high enough. Those of a call have one width, so that
 * they hold still while their labels follow the aim. */
static void lay_out_in(offer_list *list, rect area, bool fills)
{
    double count = (double)list->count;
    double widest = 0;
    for (size_t i = 0; i < list->count; i++) {
        widest = fmax(widest, OFFER_PADDING + OFFER_LETTER * (double)strlen(list->items[i].label.text));
    }
    area = padded(area, OFFER_GAP / 2.0);
    bool is_column = fills && count * widest > width_of(area) && height_of(area) > CARD_HEIGHT + OFFER_GAP;
    point cell = is_column ? (point){width_of(area), floor(height_of(area) / count)}
                           : (point){floor(width_of(area) / count), height_of(area)};
    cell.x = fills || list->count > 1 ? cell.x : fmin(cell.x, fmax(widest, MENU_WIDTH / 2.0));
    point step = is_column ? (point){0, cell.y} : (point){cell.x, 0};
    point first = {is_column ? area.min.x : round(middle_of(area).x - count * cell.x / 2), area.min.y};
    for (size_t i = 0; i < list->count; i++) {
        point corner = along(first, step, (double)i);
        list->items[i].place = padded(rect_at(corner.x, corner.y, cell.x, cell.y), -OFFER_GAP / 2.0);
    }
}

offer_list list_offers(const viewer *self)
{
    const cue_turn *turn = turn_of(self);
    offer_list list = {.menu = no_rect()};
    if (viewer_is_replaying(self)) {
        return list;
    }
    if (turn->shows_menu) {
        list_menu(self, &list);
        lay_out_menu(self, &list);
    } else if (is_match(contest_of(self))) {
        panel_layout layout = lay_out_for(self);
        bool must_choose = turn->waits_for == WAIT_CHOICE;
        list_match(self, &list);
        if (list.count > 0) {
            lay_out_in(&list, must_choose ? layout.card : layout.offers, must_choose);
        }
    }
    return list;
}

void take_offer(viewer *self, size_t index)
{
    offer_list list = list_offers(self);
    if (index < list.count && !list.is_dim) {
        list.items[index].take(self, list.items[index].value);
    }
}

size_t offer_at(const viewer *self, point place)
{
    offer_list list = list_offers(self);
    for (size_t i = 0; i < list.count && !list.is_dim; i++) {
        if (contains(list.items[i].place, place)) {
            return i;
        }
    }
    return MOST_OFFERS;
}
