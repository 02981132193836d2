/* A game for the terminal: aim the cue ball so that it hits both other balls. See docs/tutorial.md. */
#include <carom/carom.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CUE 0
#define SHOT_SECONDS 3
#define SPEED 50
#define DEGREE (acos(-1) / 180)

static void check(carom_status status)
{
    if (status != CAROM_OK) {
        fprintf(stderr, "%s\n", carom_error_message());
        exit(1);
    }
}

static void show(const carom_world *world)
{
    for (int y = 29; y > 0; y -= 2) {
        for (int x = 0; x <= 60; x++) {
            putchar(x < 60 ? ".O12"[carom_ball_at(world, x + 0.5, y, 0) + 1] : '\n');
        }
    }
}

static bool would_score(const carom_world *world, double angle)
{
    carom_ball_def cue = carom_ball_defaults();
    cue.velocity = (carom_vec2){SPEED * cos(angle), SPEED * sin(angle)};
    carom_action strike = carom_action_defaults();
    strike.type = CAROM_ACTION_SET_BALL;
    strike.id = CUE;
    strike.ball = &cue;
    strike.fields = CAROM_BALL_VELOCITY;
    carom_predict_def question = carom_predict_defaults();
    question.action = &strike;
    question.duration = SHOT_SECONDS;
    carom_path_point path[64];
    size_t count = 0;
    check(carom_predict(world, &question, path, 64, &count, NULL));
    bool touched[3] = {false};
    for (size_t i = 0; i < count; i++) {
        touched[path[i].event == CAROM_EVENT_BALL ? path[i].other : CUE] = true;
    }
    return touched[1] && touched[2];
}

static bool play(carom_world *world, double angle)
{
    check(carom_set_ball_velocity(world, CUE, SPEED * cos(angle), SPEED * sin(angle)));
    check(carom_advance_by(world, SHOT_SECONDS));
    bool touched[3] = {false};
    for (carom_event event; carom_next_event(world, &event);) {
        touched[event.type == CAROM_EVENT_BALL && event.ball == CUE ? event.other : CUE] = true;
    }
    for (carom_ball_id ball = 0; ball < 3; ball++) {
        check(carom_set_ball_velocity(world, ball, 0, 0));
    }
    return touched[1] && touched[2];
}

int main(void)
{
    carom_world_def table = carom_world_defaults();
    table.bounds = CAROM_BOUNDS_BOX;
    table.bounds_max = (carom_vec2){60, 30};
    carom_spawn_def balls = carom_spawn_defaults();
    balls.count = 3;
    balls.radius = (carom_range){2.5, 2.5};
    carom_world *world = NULL;
    check(carom_create_world(&table, &world));
    check(carom_spawn(world, &balls, NULL));
    show(world);
    puts("Hit 1 and 2 with O. Type an angle in degrees (0 is right, 90 is up), h for a hint or q to quit.");
    char line[64];
    for (int score = 0; fflush(stdout) == 0 && fgets(line, sizeof line, stdin) && line[0] != 'q';) {
        char *end = NULL;
        double degrees = strtod(line, &end);
        if (end != line && isfinite(degrees)) {
            bool scored = play(world, degrees * DEGREE);
            show(world);
            printf("%s Score: %d\n", scored ? "A cannon!" : "Missed.", score += scored);
        } else {
            int aim = 0;
            while (aim < 360 && !would_score(world, aim * DEGREE)) {
                aim++;
            }
            printf(aim < 360 ? "Try %d\n" : "None of the %d whole angles scores\n", aim);
        }
    }
    carom_destroy_world(world);
    return 0;
}
