/* Every threshold of the engine, with its unit and its reason. */
#ifndef CAROM_BASE_TUNING_H
#define CAROM_BASE_TUNING_H

#include <stdint.h>

/* Speeds that differ by less than this share of their size are equal but for rounding. */
#define SPEED_ROUNDING 0x1p-46

/* An acceleration at a smaller angle to a face is along it. */
#define DIRECTION_ROUNDING 0x1p-40

#define USUAL_TICK (1.0 / 60)

/* A gap under this many radii is a touch, for the purpose of solving hits together. */
#define TOUCH_GAP 1e-9

/* Balls this many radii apart sleep and wake together. */
#define ISLAND_GAP 0.01

/* The solver looks this many radii ahead of each ball, and no slow approach closes more in a tick. */
#define CONTACT_MARGIN 0.05

/* Balls that bounce this well are followed hit by hit even in a pile. Others may close so many margins there. */
#define LIVELY_RESTITUTION 0.8
#define DEADENED_MARGINS 3

/* Hits that lead nowhere add strain to a ball, which starts from nothing in each window. */
enum {
    STRAIN_FAST = 1,
    STRAIN_SLOW = 32,
    STRAIN_TO_SETTLE = 256, /* past this its hits are inelastic, and the solver takes it over */
    STRAIN_TO_STALL = 1024, /* past this it is held still until the tick ends */
};

#endif
