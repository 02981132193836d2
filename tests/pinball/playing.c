#include "playing.h"

#include "games/pinball/things.h"

const pinball_tally *tally_of(const viewer *self)
{
    return self->line.tally;
}

carom_part_def part_named(const viewer *self, const char *name)
{
    carom_part_def part;
    assert_int_equal(carom_get_part(self->line.world, carom_find_wall(self->line.world, name), &part), CAROM_OK);
    return part;
}

double value_named(const viewer *self, const char *name)
{
    int index = thing_named(tally_of(self), name);
    assert_int_not_equal(index, NO_THING);
    return describe_thing(tally_of(self), index).value;
}

bool is_lit(const viewer *self, const char *name)
{
    const pinball_tally *tally = tally_of(self);
    for (int i = 0; i < thing_count(tally); i++) {
        const rule_thing *lamp = &tally->rules.things[i];
        if (lamp->kind == CAROM_THING_LAMP && lamp->lamp.shows != NO_THING &&
            is_closed_by(tally, lamp->lamp.shows, 0, carom_find_wall(self->line.world, name))) {
            return describe_thing(tally, i).value != 0;
        }
    }
    fail_msg("%s has no lamp", name);
    return false;
}

viewer *start_playing(const char *scene)
{
    viewer *self = open_viewer(scene);
    run_frames(self, 30);
    tap(self, "n");
    run_frames(self, 10);
    return self;
}

void put_ball(viewer *self, point place, point velocity)
{
    edit change = edit_of(CAROM_ACTION_SET_BALL, self->artist.now.balls.ids[0]);
    change.action.fields = CAROM_BALL_POSITION | CAROM_BALL_VELOCITY | CAROM_BALL_SPIN;
    change.ball.position = place;
    change.ball.velocity = velocity;
    assert_true(viewer_edit(self, change));
}

void park_ball(viewer *self)
{
    put_ball(self, tally_of(self)->table.ball.position, (point){0, 0});
}

uint64_t strike(viewer *self, const char *name)
{
    carom_part_def part = part_named(self, name);
    uint64_t before = tally_of(self)->game.score;
    bool is_round = part.radius > 0;
    point side = times(across(direction_of(towards(part.from, part.to))), part.type == CAROM_PART_DROP_TARGET ? -1 : 1);
    point out = is_round ? (point){0, -1} : side;
    point middle = is_round ? part.center : between(part.from, part.to, 0.5);
    put_ball(self, along(middle, out, part.radius + 0.02), times(out, part.type == CAROM_PART_KICKER ? -1.4 : -0.6));
    run_frames(self, part.type == CAROM_PART_KICKER ? 2 : 1);
    return tally_of(self)->game.score - before;
}

void drain(viewer *self)
{
    put_ball(self, (point){0, 0.025}, (point){0, -1});
    run_frames(self, 1);
}

void outlast_the_saver(viewer *self)
{
    park_ball(self);
    run_frames(self, 13 * SECONDS);
}
