/* The thresholds of impacts, of lasting contact, and of the handover between the two. Lengths are in radii of the
 * smaller ball unless they say otherwise. */
#ifndef CAROM_BASE_TUNING_REST_H
#define CAROM_BASE_TUNING_REST_H

#include "base/tuning.h"

/* ---- The rounds of an impact ---- */

#define ROUND_TOLERANCE 0x1p-50        /* a sweep that changes no speed by this share of the fastest has converged */
#define ROUND_TOLERANCE_IN_A_PILE 1e-2 /* the same among balls that overlap, which are only approximate anyway */
#define LEAST_BALANCED_SHARE 0.5       /* impulses that have done less of their work are too far off to be scaled up */
#define SQUEEZE_TOLERANCE 1e-9 /* the same as ROUND_TOLERANCE for a collapse, of its first change or a wall's speed */
#define SQUEEZE_HEADWAY 0.98   /* a collapse whose change falls less in its second half has no solution */
#define SQUEEZE_HARMLESS_SHARE 0.01 /* of a wall's speed: a change that is left below this, the solver can absorb */
enum {
    MOST_ROUND_SWEEPS = 2000,         /* in a round: long chains of touching balls converge slowly */
    MOST_ROUND_SWEEPS_IN_A_PILE = 12, /* there the solver takes what is left */
    /* The rounds collapse after so many contact sweeps, and so many more for each contact. While no energy is lost
     * they should end by themselves, and are given far longer. */
    LOSSY_ROUNDS_WORK = 1000,
    LOSSY_ROUNDS_WORK_PER_CONTACT = 100,
    LOSSLESS_ROUNDS_WORK = 100000,
    LOSSLESS_ROUNDS_WORK_PER_CONTACT = 3000,
    /* A collapse has so many contact sweeps, and so many whole sweeps besides. Fewer would call a slow one a jam. */
    SQUEEZE_WORK = 200000,
    SQUEEZE_LEAST_SWEEPS = 40,
    ROUND_SWEEPS_PER_WORK = 4,  /* sweeps of one contact that cost as much as a hit */
    SQUEEZE_SWEEPS_PER_WORK = 8 /* the same without friction */
};

/* ---- Settling after an impact ---- */

#define LOWEST_HOP 0.01         /* a higher hop would show, and is always flown */
#define SETTLING_ROUNDINGS 4    /* times the rounding of an approach, taken off it so that rounding never makes a hop */
#define MOST_OVERLAP_TO_FLY 0.1 /* a ball that is deeper in stays with the solver, which pushes it out */
/* Hops on a driven wall clear this share of an overlap in a leg, within two bounds in radii: enough to stay clear of
 * rounding, and too little to see. */
#define HOP_OVERLAP_SHARE 0.25
#define LEAST_HOP_CLEARANCE 2e-5
#define MOST_HOP_CLEARANCE 1e-3
#define DRIVE_PUSH_STEPS 2 /* an approach under so many of a driven wall's steps of speed is its steady push */
/* A hit this deep is at the contact's core, which lies half a radius into a wall or a radius into a ball, less
 * rounding. */
#define AT_WALL_CORE_DEPTH 0.499
#define AT_BALL_CORE_DEPTH 0.999
#define UNSEEN_MOVE_SHARE 0x1p-50  /* of a ball's coordinates: a shorter move is lost in their rounding */
#define FAINTEST_IMPACT_SHARE 1e-9 /* of a ball's speed: an impact that changes it less has not parted anything */
#define MOST_HIT_ROUNDING 0.01     /* a hit that rounding would misplace by more is refused */
#define PUMPED_SPEED_RATIO 16 /* to a wall's speed. A ball that it sweeps along gets 2, and one that it traps more */
enum {
    ELASTIC_HOPS_PER_TICK = 2048 /* an elastic ball settles only if its hops are this much shorter than a tick */
};

/* ---- Strain, and the budget of hits ---- */

/* A hit is fruitless if the ball came less far to it than this. Hits that lose no energy cannot collapse, so they
 * count only with next to no room; those too slow to rebound are the start of a collapse, and count soonest. */
#define FRUITLESS_WAY 0.01
#define FRUITLESS_WAY_LOSSLESS 2e-6
#define FRUITLESS_WAY_SLOW 0.25
enum {
    STRAIN_PUMPED = STRAIN_SLOW / 2,        /* so that a wall jams before the ball's speed runs away */
    STRAIN_SQUEEZED = STRAIN_TO_SETTLE / 2, /* a collapse that runs out of sweeps is dear, and may not happen often */
    STRAIN_TO_UNHIDE = 2 * STRAIN_SLOW,     /* past this a hit on a hidden piece is carried out, or it would recur */
    /* The hits allowed in a window, and so many more for each ball: far past any gas that a tick suits. */
    WINDOW_HIT_BUDGET = 1 << 22,
    WINDOW_HIT_BUDGET_PER_BALL = 1 << 14
};

/* ---- Rebasing the clock ---- */

#define REBASE_HIT_RADII 0x1p16  /* speed times local time at a hit, which then is misplaced by some 3e-11 radii */
#define REBASE_SIZES 0x1p20      /* the same for an edit, in sizes of the thing that moves: still within TOUCH_GAP */
#define REBASE_TICKS_PER_SIZE 16 /* the solver counts as moving one size in so many ticks */
enum {
    REBASE_HITS_PER_BALL = 4 /* a rebase costs a pass over the balls, so it waits for so many hits */
};

/* ---- Waking ---- */

#define SLEEPER_GAP (2 * ISLAND_GAP) /* sleepers this near wake together, which takes in all that held them */
#define UNSETTLING_DISTANCE 2        /* from a changed wall to a centre, within which the solver's plan is dropped */

/* ---- The length of a tick ---- */

/* Bounds on gravity * tick^2, in radii of the smallest ball. A longer tick costs less, and lets piles overlap more. */
#define TICK_LEAST_FALL 1e-4
#define TICK_MOST_FALL 1e-2
/* The share of a drum's spin^2 * arm that counts as gravity there. It is a steady load, with no landings to absorb. */
#define DRUM_GRAVITY_SHARE 0.0625

/* ---- The solver's springs and substeps ---- */

/* A contact's natural frequency, in radians a substep, and its damping ratio. Stiffer overlaps less, but jitters. */
#define PAIR_STIFFNESS 1.25F
#define WALL_STIFFNESS 1.6F
#define CONTACT_DAMPING_RATIO 10.0F
/* The fastest that an overlap is pushed out, in diameters a tick, so that a ball put into a pile makes room gently. */
#define MOST_PARTING_SPEED 0.025F
#define WANTED_OVERLAP 0.012F       /* an island gets substeps until its most loaded contact overlaps this little */
#define FRICTIONLESS_OVERLAP 0.075F /* past this, friction would lock a ball into a gap too small for it */
#define DEEP_OVERLAP 0.25F          /* past this, every substep relaxes, and events guard the contact's core */
#define MOST_CHORD_ANGLE 0.25   /* radians between a curved wall and the aim along it: the formula is for small ones */
#define WEDGE_ENERGY_RATIO 1.01 /* a wedged island may end with this times its energy: the rest is solver error */
enum {
    MOST_SUBSTEPS = 64,              /* bounds the work on a small island under a great load */
    CONTACT_STEPS_PER_ISLAND = 8000, /* contacts times substeps: bounds the work on a large one, which overlaps more */
    SUBSTEPS_FOR_ANY_SIZE = 6,       /* but it may always have these, or a deep pile would be crushed */
    MOST_CONTACTS_OF_A_WEDGE = 64,   /* a larger island is a pile, whose springs may rightly give energy back */
    STALLS_BEFORE_BLEEDING = 2       /* ticks in a row, after which a stalled ball loses half its speed in each */
};

/* ---- The range of the solver's floats ---- */

#define LARGEST_RADIUS_RATIO 2e18 /* to the solver's unit, either way: its square must fit a float */
#define MOST_SOLVER_SPEED 1e15    /* units a tick: far past any lasting contact, and its square fits a float */
#define MOST_SOLVER_SPEED_SQUARED 1e30
#define TINY_DIVISOR 1e-30F /* added to a divisor that is zero in a spare lane */
#define OUT_OF_REACH 1e12F  /* the gap given to a contact that must not act */

/* ---- Finding contacts ---- */

#define COINCIDENT_DISTANCE 1e-3   /* in sums of radii: nearer centres give no direction to part in */
#define WAKING_GAP 0.002           /* an awake ball wakes a sleeper that it will come this near, inside ISLAND_GAP */
#define WAKING_TICKS 2             /* within so many ticks, so that the sleeper is awake before they meet */
#define SLIDING_MARGIN_SHARE 0.25  /* a ball that slides less of the margin in a tick needs no pieces beyond it */
#define MOST_RADII_AHEAD 32        /* bounds the search for the pieces that a faster one may slide onto */
#define PIECE_SEARCH_PADDING 1.001 /* times the range, so that rounding loses no piece at its edge */
#define WALL_LOOKAHEAD_SUBSTEPS 2  /* a wall this near may be met in the next substep, if the ball speeds up */
#define SAFE_MARGIN_SHARE 0.99     /* a path under this share of the margin meets nothing new, for all rounding */

/* ---- Staying supported, and sleep ---- */

#define SPRUNG_OVERLAP 0.02F    /* a weighed-down ball that springs out of this overlap in a tick will be back */
#define FAINTEST_OVERLAP 1e-10F /* with no weight any overlap holds a ball, but for the rounding of a bare touch */
#define GLIDING_GAP 1e-5F       /* balls that glide together and end this near are pressed, below what floats show */
#define CREEPING_SPEED 1e-6     /* radii a tick: a ball this slow cannot be told from one that has not left its place */
#define FAINTEST_PUSH 1e-5      /* as a share of a ball's speeds: a smaller change is the rounding of floats */
#define CALM_SPEED 2e-3 /* radii a tick: a caged ball this slow is at rest. Lower keeps piles awake for longer */
#define CALM_SPEED_UNCAGED 2e-5 /* any other may be starting to roll off, and must be far slower */
#define SPEEDING_UP_SHARE 1e-4  /* of its speed, gained in a tick: the ball is rolling off, and not just jittering */
enum {
    CALM_TICKS_TO_SLEEP = 30,        /* long enough not to mistake the turning point of a swing for rest */
    CONTACTS_OF_A_PILE = 16,         /* in an island this large a rebound is spent within a few hits */
    CONTACTS_OF_A_PILE_ON_PLANE = 64 /* more than a rack has, whose break must be followed hit by hit */
};

/* ---- What the solver reports ---- */

#define MEETING_GAP 1e-4F /* things that end a tick this near are touching, though they may bear no load */
#define SLOWEST_HIT 1e-4  /* radii a tick: a slower approach is a lean, and no hit */

/* ---- Jams ---- */

#define JAM_LEAST_OVERLAP 0.03F /* an island that overlaps less is not being crushed: see WANTED_OVERLAP */
#define JAM_SURE_OVERLAP 0.4F   /* a wall this far into a ball crushes it, just short of the core at half a radius */
/* A wall's impulse may be so many times an island's changes of momentum and its weight, since friction and leverage
 * add to both. Less jams walls that only plough through a pile, and more lets them crush it further. */
#define JAM_MOMENTUM_FACTOR 2
#define JAM_WEIGHT_FACTOR 8
#define WALL_SPEED_ROUNDING 1e-9 /* as a share of a wall's speed: a smaller component or difference is none */

/* ---- Threads and the cost of a tick. None of these changes a trajectory. ---- */

enum {
    BODIES_WORTH_A_THREAD = 1000,  /* with fewer, handing out the jobs costs more than it saves */
    BODIES_WORTH_SLICING = 256,    /* the same for one job on a group's bodies */
    BATCHES_WORTH_SLICING = 48,    /* and on one colour's batches */
    CONTACTS_PER_CROSSING = 4,     /* if more cross between slices, threads lose their gain to passing memory about */
    TICKS_WITH_FEWER_SLICES = 256, /* before more are tried again */
    USUAL_CONTACTS_PER_BODY = 4,   /* the room to try first: a packed pile has three */
    WALL_CONTACT_WORK = 4,         /* a contact with a wall costs as much as so many between balls */
    CONTACT_STEPS_PER_WORK = 16    /* substeps of one contact that cost as much as a hit */
};

#endif
