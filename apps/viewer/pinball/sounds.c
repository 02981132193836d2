#include "viewer/pinball/sounds.h"

#include "viewer/pinball/state.h"
#include "viewer/watching.h"

#define MIDDLE_A 440.0
#define HARD_HIT 110 /* ball radii a second: an impact at that is half as loud as can be */
#define DEMO_LOUDNESS 0.35
#define MOST_NOTES 7

#define QUIETEST 0.02 /* the loudness below which an event is not played */

/* Notes are in semitones above the A of 220 Hz, and a 0 ends them. */
typedef struct tune {
    double beat;
    char notes[MOST_NOTES];
} tune;

static const tune JINGLES[JINGLE_COUNT] = {
    [JINGLE_PING] = {0.1, {27, 34}},
    [JINGLE_CHIME] = {0.1, {15, 22, 27}},
    [JINGLE_RISE] = {0.09, {19, 22, 27}},
    [JINGLE_SWEEP] = {0.05, {17, 22, 24, 29}},
    [JINGLE_SPARKLE] = {0.07, {22, 27, 31, 34, 39}},
    [JINGLE_READY] = {0.1, {15, 22, 27, 22, 27}},
    [JINGLE_FANFARE] = {0.12, {15, 19, 22, 27, 22, 27, 31}},
    [JINGLE_JACKPOT] = {0.08, {27, 31, 34, 39, 34, 39, 43}},
    [JINGLE_WARNING] = {0.1, {4, 4}},
    [JINGLE_FALL] = {0.16, {19, 15, 10}},
};

static tune tune_of(const news *latest)
{
    switch (latest->kind) {
    case NEWS_NEW_GAME:
    case NEWS_NEXT_TURN:
    case NEWS_SHOOT_AGAIN:
        return (tune){0.11, {15, 19, 22, 27}};
    case NEWS_BALL_SAVED:
        return (tune){0.12, {15, 22, 22}};
    case NEWS_TILT:
        return (tune){0.16, {7, 1, 7, 1}};
    case NEWS_GAME_OVER:
        return (tune){0.24, {22, 19, 15, 10, 3}};
    case NEWS_MULTIBALL:
        return JINGLES[JINGLE_FANFARE];
    case NEWS_DANGER:
    case NEWS_LOOP:
        return JINGLES[JINGLE_WARNING];
    case NEWS_BONUS:
        return JINGLES[JINGLE_FALL];
    default:
        return JINGLES[latest->sound];
    }
}

typedef struct voicing {
    double pitch, loudness, ring;
} voicing;

static double level_of(const viewer *self)
{
    const pinball_tally *tally = self->line.tally;
    return tally->game.is_demo ? DEMO_LOUDNESS : 1;
}

static voicing voicing_of(const carom_event *event, role kind, double hardness)
{
    switch (event->type) {
    case CAROM_EVENT_BALL:
        return (voicing){3400, hardness, 0};
    case CAROM_EVENT_WALL:
        return (voicing){kind <= ROLE_RIGHT_FLIPPER ? 190 : 760, 0.6 * hardness, 0};
    case CAROM_EVENT_STOP:
        return (voicing){kind == ROLE_PLUNGER ? 240 : 120, 0.9 * hardness, 0};
    case CAROM_EVENT_KICK:
        /* Each bumper has a bell of its own. */
        return kind == ROLE_BUMPER ? (voicing){523.25 * (1 + 0.25 * (double)(event->wall % 3)), 0.45, 5}
                                   : (voicing){kind == ROLE_SLINGSHOT ? 165 : 105, 0.75, 0.3};
    case CAROM_EVENT_DROP:
        return (voicing){392, 0.6, 2};
    case CAROM_EVENT_STRIKE:
        return (voicing){587, 0.5, 2};
    case CAROM_EVENT_CATCH:
        return (voicing){147, 0.6, 1.5};
    case CAROM_EVENT_SWING:
        return (voicing){2500, 0.2, 0.5};
    case CAROM_EVENT_TURN:
        return (voicing){1568, 0.22, 1.5};
    case CAROM_EVENT_ENTER:
        return (voicing){kind == ROLE_OUTLANE ? 262
                         : kind == ROLE_LANE  ? 1047
                                              : 784,
                         kind == ROLE_SPINNER ? 0 : 0.25, 8};
    case CAROM_EVENT_POCKET:
        return (voicing){82, 0.7, 2};
    default:
        return (voicing){0, 0, 0};
    }
}

bool pinball_hear(viewer *self, const carom_event *event, click *sound)
{
    const pinball_tally *tally = self->line.tally;
    int index = fixture_index(&tally->table, event->wall);
    double hardness = event->speed / (event->speed + HARD_HIT * tally->table.ball.radius);
    voicing chosen = voicing_of(event, index >= 0 ? tally->table.fixtures[index].kind : ROLE_COUNT, hardness);
    sound->pitch = chosen.pitch;
    sound->loudness = level_of(self) * chosen.loudness;
    sound->ring = chosen.ring;
    return chosen.loudness > QUIETEST;
}

void play_jingles(viewer *self)
{
    pinball_state *state = self->game_state;
    const pinball_tally *tally = self->line.tally;
    if (tally->latest.time > state->heard_until) {
        const tune played = tune_of(&tally->latest);
        state->heard_until = tally->latest.time;
        for (int i = 0; i < MOST_NOTES && played.notes[i]; i++) {
            double pitch = MIDDLE_A * exp2(played.notes[i] / 12.0 - 1);
            viewer_sound(self, (click){played.beat * i, 0.4 * level_of(self), pitch, 0, 10});
        }
    }
}
