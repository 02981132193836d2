#include "viewer/cue/turn.h"

#include "viewer/cue/placing.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define HINT_SECONDS 0.008 /* of each frame */
#define HINT_SHARE 0.4     /* of one that is slow anyway */
#define FOLLOW_THROUGH 0.5

static const struct kind_of_play {
    double strength; /* the cue's top speed, over that of a fall through half the table's length */
    double first_power, usual_power;
    size_t hits_shown;
    const char *aim;
} KINDS[CUE_KIND_COUNT] = {
    [CUE_POOL] = {1.6, 0.95, 0.5, 4, "Pot them all, the 8 last."},
    [CUE_NINE_BALL] = {1.45, 0.95, 0.5, 4, "Hit the lowest ball first."},
    [CUE_SNOOKER] = {1.1, 0.65, 0.5, 4, "Pot a red, then a colour."},
    [CUE_THREE_CUSHION] = {0.9, 0.7, 0.7, 8, "Hit three cushions before the second ball."},
    [CUE_MINIGOLF] = {0.65, 0.6, 0.5, 4, "Hole the ball in few shots."},
    [CUE_CARROM] = {1.1, 0.95, 0.65, 4, "Pot all the men."},
};

void advise(turn *now, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(now->advice, sizeof now->advice, format, arguments);
    va_end(arguments);
}

double power_of(const turn *now)
{
    return sqrt(now->strike.speed / now->top_speed);
}

void set_power(turn *now, double power)
{
    power = within(power, LEAST_POWER, 1);
    now->strike.speed = now->top_speed * power * power;
    now->preview_is_stale = true;
}

void set_aim(turn *now, double angle)
{
    now->strike.aim = remainder(angle, FULL_TURN);
    now->preview_is_stale = true;
}

void set_tip(turn *now, point offset)
{
    if (length_of(offset) > now->tip_limit) {
        offset = times(direction_of(offset), now->tip_limit);
        if (allows_spin(now)) {
            advise(now, "That is as far from the centre as the tip can grip. Any further would be a miscue.");
        }
    }
    now->strike.side = offset.x;
    now->strike.top = offset.y;
    now->preview_is_stale = true;
}

void set_elevation(turn *now, double angle)
{
    now->strike.elevation = allows_spin(now) ? within(angle, 0, STEEPEST_CUE) : 0;
    now->preview_is_stale = true;
}

static bool is_hidden(const turn *now, const sample *seen, size_t index)
{
    point line = towards(now->cue.position, seen->balls.positions[index]);
    for (size_t i = 0; i < seen->count; i++) {
        point step = towards(now->cue.position, seen->balls.positions[i]);
        if (i != index && dot(step, line) > 0 && dot(step, line) < dot(line, line) &&
            fabs(dot(step, across(direction_of(line)))) < now->cue.radius + seen->balls.radii[i]) {
            return true;
        }
    }
    return false;
}

/* At the nearest ball that is on, if possible one in the open; or else at the middle of the table. Three-cushion opens
 * on the far ball. */
static void aim_afresh(viewer *self)
{
    turn *now = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const sample *seen = &self->artist.now;
    point target = middle_of(self->subject);
    double nearest = INFINITY;
    for (size_t i = 0; i < seen->count && i < MOST_HINT_BALLS; i++) {
        double gap = distance(now->cue.position, seen->balls.positions[i]);
        gap *= tally->kind == CUE_THREE_CUSHION && tally->shots == 0 ? -1 : is_hidden(now, seen, i) ? 100 : 1;
        if (gap < nearest && is_ball_on(tally, self->line.world, seen->balls.ids[i])) {
            nearest = gap;
            target = seen->balls.positions[i];
        }
    }
    now->strike = carom_strike_defaults();
    set_aim(now, atan2(target.y - now->cue.position.y, target.x - now->cue.position.x));
    set_power(now, tally->shots == 0 ? KINDS[tally->kind].first_power : KINDS[tally->kind].usual_power);
}

static phrase what_is_on(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    const sample *seen = &self->artist.now;
    carom_ball_def ball = carom_ball_defaults();
    size_t count = 0;
    for (size_t i = 0; i < seen->count && i < MOST_HINT_BALLS; i++) {
        if (is_ball_on(tally, self->line.world, seen->balls.ids[i])) {
            count += carom_get_ball(self->line.world, seen->balls.ids[i], &ball) == CAROM_OK;
        }
    }
    if (tally->kind == CUE_SNOOKER && (count != 1 || (ball.name && strncmp(ball.name, "red", 3) == 0))) {
        return phrase_of("Next: a %s.", tally->shot.potted_red && !tally->shot.scratched ? "colour" : "red");
    }
    return count == 1 && ball.name ? phrase_of("Next: the %.40s.", ball.name) : phrase_of("%s", KINDS[tally->kind].aim);
}

static void report_shot(viewer *self)
{
    turn *now = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const shot_record *shot = &tally->shot;
    if (tally->shots == 0) {
        advise(now, "%s Click to aim, then pull the cue back and let go.", KINDS[tally->kind].aim);
    } else if (shot->scratched) {
        advise(now, "Scratch. Ball in hand: drag the cue ball to where you want it. %s", what_is_on(self).text);
    } else if (tally->kind == CUE_THREE_CUSHION && shot->second_ball != CAROM_NO_ID) {
        advise(now, "%s Cushions before the second ball: %d.", shot->cushions >= 3 ? "A point!" : "No point.",
               shot->cushions);
    } else if (shot->pots > 0) {
        advise(now, "%s %s", shot->pots == 1 ? "Potted." : phrase_of("%d potted.", shot->pots).text,
               what_is_on(self).text);
    } else {
        advise(now, "%s", what_is_on(self).text);
    }
}

static void begin_turn(viewer *self)
{
    turn *now = turn_of(self);
    const cue_tally *tally = self->line.tally;
    return_balls(self);
    if (is_cleared(tally, self->line.world)) {
        now->is_over = true;
        advise(now, "%s in %d shot%s. R starts again, and Z takes a shot back.",
               tally->kind == CUE_MINIGOLF ? "Holed" : "Cleared", tally->shots, tally->shots == 1 ? "" : "s");
    } else if (tally->cue == CAROM_NO_ID || carom_get_ball(self->line.world, tally->cue, &now->cue) != CAROM_OK) {
        now->is_over = true;
        advise(now, "This game needs a ball named \"" CUE_BALL_NAME "\".");
    } else {
        carom_table_def table;
        carom_get_table(self->line.world, &table);
        /* The strike will settle the world, so that the aim line must start from the settled one. */
        timeline_settle(&self->line);
        now->tip_limit = now->cue.puck || tally->kind == CUE_MINIGOLF ? 0 : 0.999 * table.max_tip_offset;
        now->is_ready = true;
        aim_afresh(self);
        report_shot(self);
    }
}

static void end_turn(turn *now)
{
    now->is_ready = now->is_over = now->is_placing = false;
    now->search.stage = HINT_NONE;
    now->held = GRIP_NONE;
    now->advice[0] = '\0';
}

/* Walls may go on moving, as a windmill does. */
static bool balls_are_still(const viewer *self)
{
    carom_measures totals;
    return carom_at_rest(self->line.world) ||
           (carom_measure(self->line.world, &totals) == CAROM_OK && totals.kinetic_energy == 0);
}

static bool have_sunk(const viewer *self)
{
    const cue_tally *tally = self->line.tally;
    return carom_time(self->line.world) >= tally->last_pot_time + SINKING_SECONDS;
}

static bool is_waiting(const viewer *self)
{
    return self->artist.has_table && !viewer_is_replaying(self) && !self->rewinding && balls_are_still(self) &&
           have_sunk(self);
}

void turn_start(viewer *self)
{
    turn *now = turn_of(self);
    const cue_tally *tally = self->line.tally;
    carom_table_def table = carom_table_defaults(CAROM_TABLE_CUSTOM);
    rect play = self->artist.table.is_framed ? self->artist.table.play : self->subject;
    if (!self->artist.has_table || carom_get_table(self->line.world, &table) != CAROM_OK) {
        advise(now, "This game needs a scene with a \"table\".");
    }
    now->top_speed = KINDS[tally->kind].strength * sqrt(table.gravity * fmax(width_of(play), height_of(play)));
    now->strike = carom_strike_defaults();
    now->since_shot = FOLLOW_THROUGH;
}

void turn_rewound(viewer *self)
{
    turn *now = turn_of(self);
    end_turn(now);
    now->since_shot = FOLLOW_THROUGH;
    if (is_waiting(self)) {
        begin_turn(self);
        if (now->is_ready && now->undone.speed > 0) {
            now->strike = now->undone;
        }
    }
    now->undone.speed = 0;
}

static void announce_hint(viewer *self)
{
    turn *now = turn_of(self);
    const cue_tally *tally = self->line.tally;
    const hinted_shot *best = &now->search.best;
    now->strike = best->strike;
    now->preview_is_stale = true;
    if (best->worth < 1) {
        advise(now, "Hint: no shot that was tried scores from here. This one is the best of them.");
        return;
    }
    carom_ball_def ball = carom_ball_defaults();
    phrase deed = phrase_of(tally->kind == CUE_THREE_CUSHION ? "scores"
                            : tally->kind == CUE_MINIGOLF    ? "goes in"
                                                             : "pots a ball");
    if (best->ball != CAROM_NO_ID && carom_get_ball(self->line.world, best->ball, &ball) == CAROM_OK && ball.name) {
        deed = strncmp(ball.name, "red ", 4) == 0 ? phrase_of("pots a red") : phrase_of("pots the %.40s", ball.name);
    }
    advise(now, "Hint: this %s. With small errors it scored %d times in %d.", deed.text, best->survived, ERROR_TRIALS);
}

static void search_on(viewer *self, double seconds)
{
    turn *now = turn_of(self);
    double deadline = self->clock() + seconds;
    do {
        if (hint_step(&now->search, self->line.world, self->line.tally) != CAROM_OK) {
            advise(now, "%s", carom_error_message());
        }
    } while (hint_is_searching(&now->search) && self->clock() < deadline);
    if (now->search.stage == HINT_DONE) {
        announce_hint(self);
    }
}

unsigned turn_update(viewer *self, double elapsed)
{
    turn *now = turn_of(self);
    const cue_tally *tally = self->line.tally;
    now->since_shot += elapsed;
    if (now->is_ready && !balls_are_still(self)) {
        end_turn(now);
    }
    if (!now->is_ready && !now->is_over && is_waiting(self)) {
        begin_turn(self);
    }
    if (hint_is_searching(&now->search)) {
        search_on(self, fmax(HINT_SECONDS, HINT_SHARE * elapsed));
    }
    /* With moving walls the player picks the moment, unless a hint has. */
    bool holds = (now->is_ready || now->is_over) && (carom_at_rest(self->line.world) || now->search.stage != HINT_NONE);
    if (now->is_ready && (now->preview_is_stale || !holds)) {
        preview_strike(&now->paths, self->line.world, tally->cue, &now->strike, KINDS[tally->kind].hits_shown);
        now->preview_is_stale = false;
    }
    bool is_busy = hint_is_searching(&now->search) || now->since_shot < FOLLOW_THROUGH;
    /* A ball may spin on the spot for many seconds. */
    bool only_spins = self->artist.now.typical_speed == 0 && !balls_are_still(self) && have_sunk(self);
    return (holds ? GAME_HOLDS_TIME : 0U) | (is_busy ? GAME_IS_BUSY : 0U) | (only_spins ? GAME_HURRIES : 0U);
}

void turn_shoot(viewer *self)
{
    turn *now = turn_of(self);
    const cue_tally *tally = self->line.tally;
    if (now->is_placing) {
        turn_drop_ball(self);
        return;
    }
    edit change = edit_of(CAROM_ACTION_STRIKE, tally->cue);
    change.strike = now->strike;
    if (now->is_ready && balls_are_still(self) && viewer_edit(self, change)) {
        viewer_sound(self, (click){.loudness = 0.15 + 0.5 * power_of(now), .pitch = 900});
        end_turn(now);
        now->since_shot = 0;
        self->moving = MOTION_PLAYING;
    }
}

void turn_ask_hint(viewer *self)
{
    turn *now = turn_of(self);
    turn_drop_ball(self);
    if (now->is_ready) {
        bool began =
            hint_begin(&now->search, self->line.world, self->line.tally, now->top_speed, now->tip_limit) == CAROM_OK;
        advise(now, "%s", began ? "Looking for a shot…" : carom_error_message());
    }
}

/* The balls that the game put back go with the shot that lost them. */
void turn_undo(viewer *self)
{
    const cue_tally *tally = self->line.tally;
    for (size_t i = self->line.edits.count; i-- > 0;) {
        const edit *change = &self->line.edits.items[i];
        bool is_shot = change->action.type == CAROM_ACTION_STRIKE;
        if (is_shot || (change->action.type == CAROM_ACTION_SET_BALL && tally->kind != CUE_CARROM)) {
            turn_of(self)->undone = change->strike;
            viewer_undo_to(self, i);
            return;
        }
    }
    viewer_say(self, "Nothing to undo");
}

void turn_lift_ball(viewer *self)
{
    turn *now = turn_of(self);
    if (now->is_ready && !now->is_placing) {
        now->is_placing = true;
        now->place = now->cue.position;
        now->search.stage = HINT_NONE;
        advise(now, "Ball in hand: click where you want it, or move it with the arrow keys and press Space.");
    }
}

void turn_carry_ball(viewer *self, point wanted)
{
    turn *now = turn_of(self);
    const cue_tally *tally = self->line.tally;
    if (now->is_placing) {
        find_place(self, tally->cue, now->cue.radius, wanted, &now->place);
    }
}

void turn_drop_ball(viewer *self)
{
    turn *now = turn_of(self);
    if (!now->is_placing) {
        return;
    }
    now->is_placing = false;
    if (distance(now->place, now->cue.position) > 0 && move_cue_ball(self, now->place)) {
        now->cue.position = now->place;
        aim_afresh(self);
    }
    advise(now, "%s", what_is_on(self).text);
}
