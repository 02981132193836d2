/* What the automatic player has learnt of a table: for each usual way that a ball comes to a flipper or the plunger,
 * what each aim makes. It tries each aim once, on a copy of the table, so the cost is bounded however long it plays. */
#ifndef CAROM_GAMES_PINBALL_LESSONS_H
#define CAROM_GAMES_PINBALL_LESSONS_H

#include "games/pinball/rehearsal.h"
#include "games/pinball/rules.h"

/* An aim is from 0 to 1: the place along a flipper at which the ball is struck, or the share of a plunger's pull. */
#define AIM_COUNT 40
#define MOST_LESSONS 10

/* The switches and shots of the rules that one aim makes. */
typedef struct yield {
    thing_list things;
    float delay; /* from the start of the feed to the shot */
} yield;

typedef struct lesson {
    feed start;
    int sightings; /* of such a feed in play. It is practised once it has proved common */
    int tried;     /* of the aims */
    yield yields[AIM_COUNT];
} lesson;

/* All zero is a player who knows nothing. */
typedef struct lesson_book {
    lesson items[MOST_LESSONS];
    int count;
} lesson_book;

/* Plans to learn the plunger, if `plunger` is not CAROM_NO_ID, and the cradle of each flipper. */
void open_lessons(lesson_book *book, const flipper_set *flippers, carom_wall_id plunger, const carom_ball_def *served);

/* Takes note of a ball that is rolling onto a flipper. */
void notice_feed(lesson_book *book, const flipper_frame *flipper, const ball_motion *ball);

/* Tries one more aim. False if there is none left to try. */
bool practise(lesson_book *book, const flipper_set *flippers, const pinball_tally *tally, const carom_world *world);

/* The finished lesson for this part whose ball is nearest to this speed, or NULL. */
const lesson *nearest_lesson(const lesson_book *book, carom_wall_id part, double speed);

/* The aim, from `least` on, that is worth most to a player whose timing is off by up to `error` seconds; negative if
 * none is worth anything. What is lit counts for more than all that is not. */
double best_aim(const lesson *known, const pinball_tally *tally, double least, double error);

/* For how long a rolling ball has yet to go to reach an aim; INFINITY if it is not on its way there. */
double time_to_aim(const flipper_frame *flipper, point position, point velocity, double aim);

#endif
