/* Every threshold of the engine, with its unit and its reason.
 *
 * Lengths are in radii of the smaller ball, and times in ticks or seconds. A "share" is a fraction of what the comment
 * names. Changing a value changes trajectories, and so raises the physics revision, except under the headings marked
 * "speed only". */
#ifndef CAROM_BASE_TUNING_H
#define CAROM_BASE_TUNING_H

#include <stdint.h>

/* ---- Rounding ---- */

/* An error bound, as a share of the value that was rounded: so many units in its last place. */
#define ROUNDINGS(count) ((count)*0x1p-52)

/* Share of the clock's reading: the shortest wait that is sure to move the clock. */
#define CLOCK_ROUNDING ROUNDINGS(4)
/* Share of two speeds: if they differ by less they are equal. An approach must exceed the slack to be a hit. */
#define SPEED_ROUNDING ROUNDINGS(64)
#define SPEED_SLACK (4 * SPEED_ROUNDING)
/* Radians: an acceleration at a smaller angle to a face is along it. */
#define DIRECTION_ROUNDING 0x1p-40
/* Share of an angle that was converted from degrees: 90 and 360 must still be a right angle and a full turn. */
#define ANGLE_ROUNDING 1e-15
/* Radians: two vectors that came from different sums are parallel within this. */
#define PARALLEL_ANGLE 1e-9
/* Share of the distance from the origin, by which a region grows so that rounding cannot move anything out of it. */
#define POSITION_ROUNDING 0x1p-40
/* Share by which a quick test widens a reach or a horizon, so that it never rejects what the exact test would find. */
#define BOUND_SLACK 1e-6
/* Stand-ins for infinity and zero, in any unit, which can still be multiplied together without overflow. */
#define ENDLESS 1e100
#define NEGLIGIBLE 1e-100

/* ---- Limits past which a call is refused ---- */

/* Radii: doubles place a ball to a thousandth of its radius up to this far from the origin, or along its way. */
#define MOST_RADII 1e12
/* Share of the bounds' side by which a ball may be wider than they are: an exact fit must survive its rounding. */
#define FIT_ROUNDING 1e-12
/* Work with less than USUAL_TICK gained, in all and for each ball and piece, after which the pace is judged: with no
 * hit at all, and with hits. The call is refused if it would take more than so many such stretches. */
#define IDLE_WORK (256 * 8192)
#define IDLE_WORK_PER_BODY 256
#define BUSY_WORK (1 << 24)
#define BUSY_WORK_PER_BODY (1 << 14)
#define MOST_SLOW_STRETCHES 1000
/* Work that one leg of a wall counts as, beside its pieces. */
#define LEG_WORK 16
/* Crossings of the bounds in USUAL_TICK: a ball that would make more is refused at once. */
#define MOST_CROSSINGS 2e7
/* Work, in all and for each ball, between two passes that check the balls' speeds. It dwarfs the cost of a pass. */
#define WORK_PER_CHECK 65536
#define WORK_PER_CHECK_PER_BALL 256
/* Periods: the most images of a wall that are searched along an axis. No wall that is accepted spans more. */
#define MOST_IMAGES 64

/* ---- Touching ---- */

/* Radii: things with a smaller gap touch, and their hits are solved together. It is far above rounding, and far below
 * any gap that a user means. */
#define TOUCH_GAP 1e-9
/* The same for two balls, as a share of the squared distance of their centres. */
#define TOUCH_EXCESS (4 * TOUCH_GAP)
/* Radii: balls this near sleep and wake together. */
#define ISLAND_GAP 0.01
/* Radii: an edit that leaves a smaller gap has made a touch. Balls moved out of an overlap are left further apart. */
#define PLACED_GAP (4 * TOUCH_GAP)
#define DISPLACED_GAP (1.01 * ISLAND_GAP)
/* Radii: a reported touch ends at this gap, which is wider than any that begins one, so that none flickers. */
#define PARTED_GAP (1.1 * ISLAND_GAP)
/* Share of the time since anything last changed its motion: the wait for the next review of touches. */
#define REVIEW_BACKOFF 0.25
/* Radii: a ball that is further into a one-way wall is passing through it, and is not resting on it. */
#define ONE_WAY_DEPTH 0.01
/* Share of a ball's radius by which it is wider inside a sensor, so that it does not leave in the instant it enters. */
#define SENSOR_HYSTERESIS 0x1p-40
/* Radii: the half width given to a pocket that is only a line, which needs two faces to be met from both sides. */
#define LINE_HALF_WIDTH 1e-6

/* ---- The time at which a ball meets a wall ---- */

/* Radians: at a steeper angle, rounding never loses a ball between a face and its end. */
#define GRAZING_ANGLE 1e-5
/* Radii: an end's circle overlaps the face beside it by this much, so that no path falls between the two. */
#define END_OVERLAP 1e-9
/* Share by which the search of one feature of a piece goes past the best time so far, so that it still sees a tie. */
#define TIE_SLACK 1e-9
/* Radians that a wall turns in one leg. Short legs keep the swept boxes small, and the bounds of the search tight. */
#define TURN_PER_LEG 0.25
/* A sliding wall's leg covers this share of its size, or of its distance from where it began, so that a wall that
 * flies off takes ever fewer legs. */
#define SIZE_PER_LEG 0.5
#define OFFSET_PER_LEG 0.25
/* Radians past the end of its leg for which the bounds on a turning wall hold, so that a step can pass that end. */
#define TURN_PAST_LEG 1e-3
/* Steps towards a turning piece after which the search stops, to go on from there as an event of its own. */
#define MOST_TURNING_STEPS 64
/* Work that such a search counts as. */
#define UNSURE_SEARCH_WORK 128
/* Times its rounding: how far a step takes a ball off a turning face that it lies on and is not about to hit. */
#define ROUNDINGS_TO_CLEAR 256
/* Share of the greatest relative acceleration: with less, a ball that lies on a turning face does not press on it. */
#define LEAST_PRESSING 1e-12
/* Two pieces that a ball touches count once if the cosine between their normals is above this (for an end, or for a
 * face), and the point on one is within so many radii of the other. */
#define SAME_END_COSINE 0.5
#define SAME_FACE_COSINE (1 - 1e-9)
#define SAME_POINT_GAP 1e-3
/* Radii: of two such pieces, a face counts as nearer than an end by the first, and a lead under the second is a tie. */
#define FACE_PREFERENCE 1e-10
#define NEAREST_TIE 1e-13

/* ---- Which approaches are hits, and which are left to the solver ---- */

/* Seconds: the tick of a world that has not chosen one. */
#define USUAL_TICK (1.0 / 60)
/* Radii: the solver looks this far ahead of each ball, and no slow approach closes more in a tick. */
#define CONTACT_MARGIN 0.05
/* Radii a tick: with no gravity to set the scale, a slower rebound is not worth a flight. */
#define SLOWEST_REBOUND 0.001
/* Balls that bounce this well are followed hit by hit even in a pile. Others may close so many margins a tick there. */
#define LIVELY_RESTITUTION 0.8
#define DEADENED_MARGINS 3
/* Radii: the deepest that a slow approach may sink before the solver takes it. Past that, it may close so many in a
 * natural tick, which the solver more than undoes. */
#define UNSOLVED_OVERLAP 0.06
#define SLOWEST_SINKING 0.012
/* Radii: a supported ball's core, which meets walls as an event however slow, so that the solver never lets it through.
 * Between balls the cores meet at an overlap of the smaller radius. */
#define WALL_CORE 0.5
/* A ball that was put inside a core stops at this share of its distance, but no nearer than this share of the core. */
#define CORE_APPROACH 0.75
#define LEAST_CORE 0.125
/* Share of the core's reach within which a ball was put there, and did not just arrive. */
#define INSIDE_CORE 0.99
/* Ticks that a ball may stall at a core before the core gives way, since it would otherwise be held for good. */
#define TICKS_AT_CORE 8
/* A supported ball has sunk into its piece, and must not trip over the end of the next. So it meets ends with a reach
 * of at most the first of these, in radii, less its depth times the second, and at least the third. */
#define END_REACH 0.999
#define END_REACH_PER_SINK 1.5
#define LEAST_END_REACH 0.85
/* In what gravity adds in a tick: a supported ball whose velocity changes by more is being turned by a curved wall. */
#define TURNING_GAIN 4
/* Share of the squared touching distance: a pair that is nearer overlaps, which the plain impact does not handle. */
#define PLAIN_NEAREST 0.99
/* Share of its exact value at which a sift takes a threshold of the solver, so that it errs towards keeping a pair. */
#define SIFT_CAUTION 0.99

/* Hits that lead nowhere add strain to a ball, which starts from nothing in each window. */
enum {
    STRAIN_FAST = 1,
    STRAIN_SLOW = 32,
    STRAIN_TO_SETTLE = 256, /* past this its hits are inelastic, and the solver takes it over */
    STRAIN_TO_STALL = 1024, /* past this it is held still until the tick ends */
};

/* ---- The rounds of an impact ---- */

#define ROUND_TOLERANCE 0x1p-50        /* a sweep that changes no speed by this share of the fastest has converged */
#define ROUND_TOLERANCE_IN_A_PILE 1e-2 /* the same among balls that overlap, which are only approximate anyway */
#define LEAST_BALANCED_SHARE 0.5       /* impulses that have done less of their work are too far off to be scaled up */
#define SQUEEZE_TOLERANCE 1e-9 /* the same as ROUND_TOLERANCE for a collapse, of its first change or a wall's speed */
enum {
    MOST_ROUND_SWEEPS = 2000,         /* in a round: long chains of touching balls converge slowly */
    MOST_ROUND_SWEEPS_IN_A_PILE = 12, /* there the solver takes what is left */
    /* The rounds collapse after so many contact sweeps, and so many more for each contact. While no energy is lost
     * they should end by themselves, and are given far longer. */
    LOSSY_ROUNDS_WORK = 1000,
    LOSSY_ROUNDS_WORK_PER_CONTACT = 100,
    LOSSLESS_ROUNDS_WORK = 100000,
    LOSSLESS_ROUNDS_WORK_PER_CONTACT = 3000,
    /* A collapse has so many contact sweeps, and so many whole sweeps besides. */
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

/* ---- Strain, and the budget of hits ---- */

/* A hit is fruitless if the ball came less far to it than this. Hits that lose no energy cannot collapse, so they
 * count only with next to no room; those too slow to rebound are the start of a collapse, and count soonest. */
#define FRUITLESS_WAY 0.01
#define FRUITLESS_WAY_LOSSLESS 1e-8
#define FRUITLESS_WAY_SLOW 0.25
enum {
    STRAIN_SQUEEZED = STRAIN_TO_SETTLE / 2, /* a collapse that runs out of sweeps is dear, and may not happen often */
    STRAIN_TO_STOP_RIDING = 2 * STRAIN_TO_SETTLE, /* past this a ride has not ended its hits, and the solver must */
    STRAIN_LEAK = 8, /* a hit that leads somewhere takes off one part in so many, so that strain has no unit of time */
    STRAIN_TO_UNHIDE = 2 * STRAIN_SLOW, /* past this a hit on a hidden piece is carried out, or it would recur */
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
#define WAKING_PATCH 128      /* balls that a hit wakes. It crosses about so many in a tick, and then wakes more */
#define UNSETTLING_DISTANCE 2 /* from a changed wall to a centre, within which the solver's plan is dropped */

/* ---- The length of a tick ---- */

/* Bounds on gravity * tick^2, in radii of the smallest ball. A longer tick costs less, and lets piles overlap more. */
#define TICK_LEAST_FALL 1e-4
#define TICK_MOST_FALL 1e-2
/* The same bound for the acceleration with which a wall turns a ball. A straight path strays by an eighth of it. */
#define TICK_MOST_SWERVE 0.16
/* The way that two balls in contact may move past each other in a tick, over the root of their reach times the smaller
 * radius. */
#define MOST_PASSING 1.0
/* Radii that a ball may slide in a tick near the end of a piece, since its straight path cuts the bend that may follow.
 */
#define MOST_WAY_TO_A_JOINT 1.0
/* The tick doubles once it could have for so many in a row, with the squared speeds so many times as high. */
#define EASY_TICKS_TO_LENGTHEN 8
#define TICK_HEADROOM 1.5
/* Of this tick to the one that a load was stored in: past this the load is no guide, and might overflow. */
#define MOST_TICK_RATIO 1024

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
#define MOST_CHORD_ANGLE 0.25 /* radians between a curved wall and the aim along it: the formula is for small ones */
/* An island that is too large for that gets substeps for the first of these. Past the second its tick is solved again.
 */
#define TOLERATED_OVERLAP 0.045
#define DEEPEST_OVERLAP 0.07
/* The same for a huge pile while it lands, which is while some contact closes so many radii in a natural tick. */
#define LANDING_OVERLAP 0.12
#define DEEPEST_LANDING_OVERLAP 0.17
#define LANDING_SPEED 0.01
#define CONTACTS_OF_A_HUGE_PILE 8000
/* A contact may bear so many times an island's weight and changes of momentum, as in a wedge. */
#define LOAD_LEVERAGE 4
/* Substeps grow at most by the first factor at a time. While they would do with the second, they fall by the third. */
#define SUBSTEP_GROWTH 4
#define SUBSTEP_SURPLUS 0.6
#define SUBSTEP_DECAY 0.9
/* A huge pile bounces as a whole, and substeps that followed its load would keep that going. So there they fall by the
 * second factor, once they are within the first of what the load wants. */
#define RINGING_SURPLUS 4
#define RINGING_SUBSTEP_DECAY 0.997
/* From so many bodies on, the solver takes them by blocks of the plane, which are at least so many radii wide. */
#define BODIES_IN_BLOCKS 2000
#define BLOCK_RADII 48
#define FARTHEST_BLOCK 0x1p40 /* from the origin: any beyond it count as that one */
/* Where masses differ by this factor the heavy balls bob on the light, and one pass a substep lags so far behind them
 * that the contacts' damping is lost. So the same springs are solved in so many times the substeps, with dampers that
 * take so many radians of that bobbing, up to so many natural ticks. And the substeps fall more slowly, since a
 * stiffness that followed the load would keep it going. */
#define BOBBING_MASS_RATIO 30
#define MOST_BOBBING_CONTACTS 1000 /* in a larger pile the balls' friction and hits do the damping */
#define BOBBING_REFINEMENT 1.5
#define BOBBING_DAMPER 1.5
#define LONGEST_DAMPER 16
#define BOBBING_SUBSTEP_DECAY 0.99
enum {
    MOST_SUBSTEPS = 16384,           /* enough for a stack whose masses differ by a factor of 10^9 */
    CONTACT_STEPS_PER_ISLAND = 2000, /* contacts times substeps in a natural tick that WANTED_OVERLAP is worth */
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
#define FAINTEST_LOAD_SHARE 1e-4F /* of the load on a wall: balls that press less on each other only touch */
/* Radii a natural tick. A ball that is slower than the first is at rest, and one that is faster than the second is not.
 * In between, one that is wedged may sway so many times as far as its island's contacts deform, as the top of a deep
 * pile does, and any other so many. */
#define STILL_SPEED 2e-6
#define CALM_SPEED 2e-3
#define WEDGED_SWAY 300.0F
#define LOOSE_SWAY 3.0F
/* Radii: a ball with two balls of a pile this near, one of them ahead, can drift nowhere. */
#define CAGE_GAP 1.0
/* A pinned ball wakes once the awake balls' force on it has changed by these shares of its size and of the ball's
 * weight together. */
#define PINNED_LOAD_SHARE 0.25
#define PINNED_WEIGHT_SHARE 0.5
enum {
    CALM_TICKS_TO_SLEEP = 30,         /* long enough not to mistake the turning point of a swing for rest */
    CALM_TICKS_TO_SLEEP_AGAIN = 8,    /* for a ball that woke with its patch, and so starts from rest */
    CONTACTS_TO_SLEEP_IN_PART = 1000, /* a smaller island costs little, and sleeps as one */
    CONTACTS_OF_A_PILE = 16,          /* in an island this large a rebound is spent within a few hits */
    CONTACTS_OF_A_PILE_ON_PLANE = 64  /* more than a rack has, whose break must be followed hit by hit */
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
/* Radii: when a wall is judged, a ball with less room has none, nor has one that it has pumped up with less than the
 * second. To end a jam it needs so many times as much. */
#define JAM_GAP 0.02
#define HOT_JAM_GAP 0.12
#define JAM_HYSTERESIS 2
/* Times the wall's speed: a way out that a ball must take faster, as from a wedge of two degrees, is none. */
#define CRUSH_SPEED_RATIO 30
/* Share of the wall's speed: a contact that closes more slowly is clear. Under the inverse of that ratio. */
#define CRUSH_TOLERANCE 2e-3
/* The sweeps that a verdict is worth: so many, and so many more for each layer of a square pile. */
#define CRUSH_SWEEPS 200
#define CRUSH_SWEEPS_PER_LAYER 100
#define CRUSH_SWEEPS_PER_WORK 32 /* of one contact, that cost as much as a hit */
#define WALL_SPEED_ROUNDING 1e-9 /* as a share of a wall's speed: a smaller component or difference is none */

/* ---- Threads and the cost of a tick: speed only ---- */

enum {
    BODIES_WORTH_A_THREAD = 1000, /* with fewer, handing out the jobs costs more than it saves */
    BODIES_WORTH_SLICING = 256,   /* the same for one job on a group's bodies */
    BATCHES_WORTH_SLICING = 48,   /* and on one colour's batches */
    USUAL_CONTACTS_PER_BODY = 4,  /* the room to try first: a packed pile has three */
    WALL_CONTACT_WORK = 4,        /* a contact with a wall costs as much as so many between balls */
    CONTACT_STEPS_PER_WORK = 16   /* substeps of one contact that cost as much as a hit */
};

/* ---- Motion on a bed ---- */

/* Radii by which one segment along a curve may leave the true path. A segment is halved at most so often for that. */
#define SEGMENT_ERROR 1e-4
#define MOST_HALVINGS 8
/* Share of a ball's speed: less slip is what rounding leaves of rolling. */
#define SLIP_ROUNDING 0x1p-40

/* Rolling friction that rises with speed doubles in this many equal steps, and then rises no more. Each is an event. */
#define ROLL_STEPS 8

/* A speed within this share of a step above its edge has reached that edge, but for rounding. */
#define ROLL_STEP_ROUNDING 1e-6

/* A ball that gains speed goes this share of a step past the edge before its friction rises. Otherwise a slope that is
 * between the frictions of two steps would switch them without end. */
#define ROLL_STEP_OVERSHOOT (1.0 / 64)
/* Share of resistance times radius: a smaller squared speed is rest. On a pool table that is under 1e-12 m/s. */
#define STANDING_SPEED_SQUARED 0x1p-76
/* Radians that a ball turns in one step while the axis of its spin moves. After so many steps it turns about its mean
 * axis, which keeps the rate right. Only drawing depends on these. */
#define WOBBLE_TURN_PER_STEP 1.0
#define MOST_WOBBLE_STEPS 256

/* ---- Rides ---- */

/* Radii: a ball whose rebound from a wall would rise less rides it. One that loses nothing in a bounce must be far
 * lower, since it would have hopped for ever; on a smooth wall that energy goes into its speed. */
#define LOWEST_WALL_HOP 1e-4
#define LOWEST_ELASTIC_HOP 1e-6
/* Radii and radians: a lower step and a slighter kink between two pieces are the rounding of their coordinates. */
#define JOINT_STEP 1e-6
#define JOINT_ANGLE 1e-4
/* Share of that step: a ball that is so near a joint or the end of its track is there. */
#define JOINT_PASSED 1e-3
/* Radii: a step stops this far short of a joint, which is more than its parabola can be off. */
#define JOINT_LEAD (8 * SEGMENT_ERROR)
/* Radii: a ball that is deeper in a wall is not put onto its surface at once, and stays with the solver. */
#define DEEPEST_RIDE 0.01
/* Radians of the track, or of a swing, in one step. The error of its integration goes as the fifth power. */
#define RIDE_TURN_PER_STEP 0.1
/* Share of its slip on a bed by which that may change in a step. */
#define RIDE_SLIP_PER_STEP 0.3
/* Times jerk x time^3: how far a parabola strays that starts with the true velocity, and ends at the true place. */
#define PARABOLA_ERROR (2.0 / 81)
/* A step is shortened by this factor, at most so often, until its parabola is within SEGMENT_ERROR. */
#define RIDE_SHORTENING 0.85
#define MOST_RIDE_SHORTENINGS 200
/* Share of its scale by which a step ends past a change of friction, well inside SLIP_ROUNDING; and the tries to find
 * that time. */
#define RIDE_GUARD_SLACK 0x1p-43
#define MOST_RIDE_TRIALS 80
/* Share of the forces on it by which a ball must pull away from its wall to fly, so that rounding cannot say no. */
#define RIDE_LIFT_OFF 1e-7
/* Share of its energy: a greater error cannot be put right by a small change of speed, and is left. */
#define MOST_RIDE_ENERGY_ERROR 0.01

/* ---- Forces ---- */

/* The length of a step along a curve, times the pace at which its forces change: in general, and for a plain
 * pendulum. Each keeps the error of a step near 1e-9 of its way. */
#define CURVE_TURN_PER_STEP 0.1

#define SWING_TURN_PER_STEP 0.5

/* The same for a ball that coasts, whose steps have no error. */
#define COAST_TURN_PER_STEP 0.4
#define SMALL_COAST_TURN 1e-5 /* under which two terms of a series are better than a difference */

/* Radii: the most that the last term of a pendulum's series may be. And the share of COARSE_STEP_ERROR that its step is
 * chosen for, which leaves room for the curve that is then fitted to it. */
#define SWING_TAIL 1e-6
#define SWING_STRAYING 0.9

/* Radii: a step whose estimated error is greater, as at the kink in an attractor's pull, is halved. After so many
 * halvings SEGMENT_ERROR will do. */
#define MOST_CURVE_ERROR 1e-6
#define MOST_CURVE_HALVINGS 12

/* Radii by which the parabola of a coarse step may be off the true path. A ball takes such steps, which are seven times
 * as long, once so many in a row have met nothing. With GROWTH_PER_STEP it must stay within GRID_REACH. */
#define COARSE_STEP_ERROR 0.03
#define CALM_STEPS_TO_COARSEN 3

/* Share of its radius that a ball grows by before it is entered in the grid again, and at most in a tick. */
#define GROWTH_PER_STEP 0.01

/* Radii by which a quick test widens a ball for those two. */
#define FORCES_SIFT_SLACK 0.045

/* Any unit: a sift keeps all that goes on for longer, since its squares would overflow. */
#define FARTHEST_DURATION 1e30

/* Radii: a ball that overlaps more has no room, and waits to grow. Under weight a pile overlaps more by itself. */
#define MOST_GROWING_OVERLAP 0.005F
#define MOST_GROWING_OVERLAP_UNDER_WEIGHT 0.08F

/* Share of the steady pull: with less acceleration left, a ball has reached its terminal speed. */
#define TERMINAL_ROUNDING 1e-12

/* Radii by which one segment on a bed may leave the true path for a force that varies. These errors add up. */
#define VARYING_PULL_ERROR 1e-6

/* Radii, besides rounding: a ball crosses the edge of a zone once it is this far past it. */
#define EDGE_HYSTERESIS 1e-12

/* Radii: steps and rides may set a ball this far past an edge with no event, so within it its side is checked. */
#define EDGE_WATCH 0.02

/* A step stops at this share of its way to an edge, unless that is under the second share of the step. The next
 * parabola is then so near the true path that bobbing gains no energy from it. */
#define EDGE_APPROACH 0.97
#define EDGE_NEAR 0.04

/* The time of a hit on a curve is put right if its approach, squared, is so many times the gap that is left times the
 * acceleration that may bend it. */
#define FIRM_APPROACH 20

/* Share of their accelerations: two balls on curves that touch and press less on each other only move alike. */
#define FAINTEST_PRESSING 1e-4

/* Radii: a ball that would bob less than this about the edge of a zone floats on it. */
#define LOWEST_BOB 1e-3

/* Pairs of sides that are tried for a crossing, which is all of them in a polygon of 1,000 points. */
#define MOST_SIDE_PAIRS 1000000

/* Share by which a ball comes out nearer to the middle of a portal than it went in, so that it is well inside. */
#define PORTAL_INSET 1e-9

/* ---- Off the cloth ---- */

/* Radii: a lower hop is dropped. A ball that leans on a rail or on another ball from above makes hops of this height.
 */
#define LOWEST_JUMP 1e-3

/* Share of gravity that counts as pressing any contact in the air together. */
#define LEAST_PRESSURE_ALOFT 0.0025
/* The same on a playfield, whose slope does press them, and where balls may lean on each other for good. */
#define LEAST_PRESSURE_ON_LEVELS 0.25

/* A ball that has made so many of those without touching the cloth stays where it is, and is off the table. */
#define MOST_PROPS 4000

/* Radii: a lower ball is driven onto the slate while it touches a cushion, and so rebounds as one on the cloth does. */
#define SKIMMING_HEIGHT 0.05

/* Radii within which a ball is at the height of the walls, or at their tops. */
#define TOP_ROUNDING 1e-9

/* The search for the top of a wall: its most steps, and the radii that one may cover beside a curved or turning wall.
 */
#define MOST_TOP_STEPS 64
#define TOP_STRIDE 0.25

/* The sine of the angle by which a cushion's nose is above a ball's middle: where the table gives no height, and at
 * most. */
#define USUAL_NOSE 0.28
#define HIGHEST_NOSE 0.7

/* ---- Tethers ---- */

/* Radii: a rope with less slack is at its length, and one whose rebound would rise less is taut. */
#define TAUT_SLACK 1e-6
#define LOWEST_ROPE_HOP 1e-3

/* Radii: a shorter tether would swing too fast to follow. */
#define SHORTEST_TETHER 1e-3

/* Radii by which such balls may overlap unseen, and a rope that has just gone slack may stretch: more than two fine
 * steps can be off. */
#define CURVE_MARGIN (2.5 * SEGMENT_ERROR)

/* Radii: a tether that is further from its length is drawn to it by the solver, and not at once. The solver lets go of
 * one within the second, and takes a rope with less slack than that as joining its balls. */
#define MOST_STRETCH 0.1
#define SOLVED_STRETCH 0.05

/* Share of the forces on a rig: a smaller tension is zero, and a smaller acceleration is rest. */
#define TENSION_ROUNDING 1e-11

/* Share of its own entry under which a pivot shows that a tether is one too many, and takes no load. */
#define LEAST_PIVOT 1e-10

/* A step in which a rope goes slack ends at the first share of the estimated time. Once that is under the second share
 * of the step, it ends past it by the third. */
#define SLACKENING_APPROACH 0.7
#define SLACKENING_NEAR 0.01
#define SLACKENING_LEAD 1e-4

/* Radii: a rig under drag that would swing less stands still. */
#define LEAST_SWING 1e-6

/* Share of the fastest speed in an impact: what a tether is left to close at, which its rig then takes out. */
#define TETHER_TOLERANCE 1e-7

/* The same share for the other contacts of such an impact, which are left to later hits. */
#define FAINTEST_JOINT_HIT 1e-5

/* Radians that a tether may turn in a tick. */
#define TETHER_TURN_PER_TICK 0.1

enum {
    MOST_SLACKENING_ROUNDS = 12, /* of choosing which ropes of a rig pull */
    MOST_FITTING_ROUNDS = 6,     /* of Newton's method, to give its tethers their lengths */
    RIG_WORK_PER_TETHER = 200    /* multiplications to solve a rig. One that takes more is left to the solver */
};

/* ---- Routes and hinges ---- */

/* A wall's position is then within 1e-6 of the amplitude, and its speed within 2e-4 of the greatest. */
#define LEGS_PER_OSCILLATION 128

/* The solver takes a leg's parabola for the whole tick, so an oscillation has at least so many ticks. */
#define TICKS_PER_OSCILLATION 32

/* Share by which damping slows a hinge in a leg, and the radians left to turn at which it stops. */
#define DAMPING_PER_LEG 0.005
#define LEAST_HINGE_TURN 1e-5

/* Radians: a hinged wall this near a stop is at it. */
#define HINGE_STOP_GAP 1e-9

/* ---- A cushion's impact, which is integrated over its impulse. All are shares of the approach speed. ---- */

/* A step turns a slip by at most so many radians, and a short one, whose error counts for less, by more. These keep the
 * rebound within 0.2% of a fine integration. */
#define CUSHION_SHORTEST_STEP (1.0 / 128)
#define CUSHION_SHORT_STEP (1.0 / 24)
#define CUSHION_LONGEST_STEP 0.55
#define CUSHION_TURN_PER_STEP 0.08
#define CUSHION_TURN_PER_SHORT_STEP 0.2
#define CUSHION_MOST_STEPS 1024
/* The step that is to end a stage is this much longer than its estimate, as a factor and a term, so that it does. */
#define CUSHION_LAST_STEP_FACTOR 1.02
#define CUSHION_LAST_STEP_EXTRA 1e-9
/* The two frictions have settled once a sweep changes the slip by less than this, plus a share of the nose's slip. */
#define CUSHION_SLIP_ERROR 2e-5
#define CUSHION_SLIP_ERROR_SHARE 1e-3
#define CUSHION_MOST_SWEEPS 16
/* Share of a ball's other speeds: a slower approach would overflow the units above, and changes nothing. */
#define CUSHION_LEAST_APPROACH 1e-30

/* ---- Parts ---- */

/* A coil or a spring alone moves its part by half this share of the stroke in a leg, whose seconds lie between these
 * two. That keeps the steps of its speed far below that of any shot. */
#define TRAVEL_PER_LEG 1e-3
#define SHORTEST_LEG 2e-5
#define LONGEST_LEG 2e-3
/* A carried ball leaves the way that its last hop sent it. So for some legs after a hit, a leg covers at most this
 * share of the stroke, and lasts at least this share of the usual one. */
#define LADEN_LEGS 8
#define TRAVEL_PER_LADEN_LEG 0.004
#define SHORTEST_LADEN_LEG 0.125
/* Share of a stroke: a part that is this near the stop that it moves towards is there. */
#define STOP_GAP 1e-9
/* Seconds: a rebound from a stop that would be over sooner does not happen, which ends the rattle. */
#define BRIEFEST_RECOIL 0.005
/* Radians: the least swing of a flipper, by which its travel is divided. */
#define LEAST_FLIPPER_SPAN 1e-6
/* Share of its stroke: a plunger's spring pushes as if drawn at least this far, so that no ball holds it back. */
#define LEAST_PULL 0.002
/* Metres a second squared: a captive ball's track falls towards its rest at least so steeply, so it always returns. */
#define LEAST_CAPTIVE_PULL 0.1
/* Seconds: a kicker holds a ball at least this long, or one that cannot get out would be kicked without end. */
#define SHORTEST_HOLD 1e-3
/* Radii: a kicker centres its ball if that leaves it this far from a still wall, since a cup may be a little tight. */
#define TIGHTEST_CUP 0.5
/* Seconds between the tries of a drop target that a ball keeps from rising: too short to see. */
#define TARGET_RETRY_TIME 0.02
/* A vane is stepped by so many radians of its fastest motion. Its frequency and its speed are capped, in radians a
 * second, which bounds the number of steps. */
#define VANE_TURN_PER_STEP 0.4
#define VANE_HIGHEST_FREQUENCY 1000.0
#define VANE_FASTEST_SWING 3000.0
/* Radians: a vane that swings by less hangs still. */
#define VANE_LEAST_SWING 0.01
/* Radii: a ball whose centre passes further beside a vane does not push it. */
#define VANE_SIDE_REACH 0.5
/* Steps in which a nudge's shove is given, and the share of gravity under which the cabinet's shaking has ended. */
#define STEPS_IN_A_SHOVE 6
#define LEAST_SHAKE 0.002

/* ---- The indexes: speed only ---- */

/* Up to so many balls and pieces, testing all against all beats a grid. On a bed most balls stand still, and each
 * search costs more, so there it pays for longer. */
#define MOST_BALLS_FLAT 12
#define MOST_PIECES_FLAT 12
#define MOST_BALLS_FLAT_ON_BED 40
#define MOST_PIECES_FLAT_ON_BED 400
/* Balls and pieces: a larger world is left with a grid after each call, or each query would go through everything. */
#define MOST_BODIES_UNINDEXED 256
/* Radii of a ball's way that one search covers where there is no grid. Further off, few things can be ruled out. */
#define RADII_AHEAD 64
/* Legs of a moving wall that it covers for a ball near that. */
#define LEGS_AHEAD 1.5
/* Balls to a cell at which a search is cheapest. */
#define BEST_OCCUPANCY 0.7
/* The finest cells grow by up to this factor to take in larger balls, which is cheaper than another level. */
#define CELL_STRETCH 1.3
/* Share of the largest radius: the narrowest cell from which the top level still holds that ball. */
#define NARROWEST_CELL 1e-10
/* Cell widths: a grid's origin is moved to zero from further off, where it could not place the cells near zero. */
#define FARTHEST_ORIGIN 0x1p24
/* Searches, in all and for each ball and piece, between reviews of the cells' width: enough to pay for a new grid.
 * So many neighbours found cost as much as a search. */
#define SEARCHES_PER_REVIEW 256
#define SEARCHES_PER_REVIEW_PER_BODY 4
#define NEIGHBOURS_PER_SEARCH 32
/* Neighbours found by a search: with more than the first, cells narrow to give the second, by no more than the share.
 */
#define MOST_NEIGHBOURS 24
#define BEST_NEIGHBOURS 12
#define MOST_NARROWING 0.125
/* Shares of all searches that follow a change of cell. Above the first, cells widen by the factor if a search finds
 * fewer than FEW_NEIGHBOURS, and above the second if it finds fewer than BEST_NEIGHBOURS. */
#define MANY_CROSSINGS 0.6
#define NEARLY_ALL_CROSSINGS 0.9
#define FEW_NEIGHBOURS 4.5
#define CELL_WIDENING 1.5
/* Changes of cell for each ball, with no hit at all, that cost as much as a new grid. Cells then double. Once a search
 * finds most balls, wider cells cost nothing more, so they come sooner and grow eightfold. */
#define IDLE_CROSSINGS 8
#define IDLE_CROSSINGS_SEEING_ALL 4
/* Balls: past the first count they no longer fit a core's own cache, and past the second they come from main memory. */
#define BALLS_WORTH_PREFETCHING_TRAITS 2000 /* the first, in a world with forces */
#define BALLS_WORTH_PREFETCHING 4000
#define BALLS_WORTH_DEEP_PREFETCHING 40000

/* ---- Volleys: speed only ---- */

#define BALLS_WORTH_VOLLEYS 1500
/* Searches in a volley, over the root of the balls: with more, too many would lead to an event within it. */
#define VOLLEY_SCALE 0.25
#define MOST_IN_VOLLEY 96 /* searches, which still fit the nearest cache */
/* In units of what a volley saves on one search: the cost of a volley, that of a search which is taken back, and the
 * most that past gains make up for. */
#define VOLLEY_COST 4
#define VOLLEY_WASTE_COST 5
#define MOST_VOLLEY_CREDIT 1000
#define VOLLEY_PAUSE 32        /* events that go one at a time for each unit that is lost, so that little ever is */
#define LONG_VOLLEY_PAUSE 1024 /* events, before a world that did not suit volleys is looked at again */

/* ---- Edits and queries ---- */

#define PILE_CORE_SHARE 0.55 /* of a radius: in a pile, the core that is cleared of walls; the solver does the rest */
#define LEANING_OVERLAP 0.1  /* radii: a supported ball that is less deep in a wall only leans on it */
#define NEW_BOUNDS_OVERLAP 0.25         /* radii that a ball in a pile, which is soft, may be sunk into new bounds */
#define BYSTANDER_REACHES 0, 6, 40, 1e6 /* radii round a placed ball: the rings that give way, in turn */
#define WALL_MOST_PERIODS 16      /* from periodic bounds that a wall may reach, since every image of it costs a test */
#define REPACK_BALLS_PER_HOLE 4   /* a repack passes over the balls too, so it waits for a hole to so many of them */
#define REPACK_LEAST_HOLES 32     /* pieces: fewer holes are not worth closing up */
#define ACTION_WORK 4             /* units of an advance's work that one action counts as */
#define CLUTTER_SAMPLES 8         /* places at which obstacles are counted; only the order of magnitude matters */
#define SPAWN_MANY 100000         /* balls: the mean area of so many random ones is as good as certain */
#define THERMOSTAT_CHANGE 0.01    /* of the energy, that a thermostat with no interval lets build up between turns */
#define THERMOSTAT_SHORTEST 1e-6  /* its wait, in the time that a ball takes to go its own radius */
#define THERMOSTAT_LONGEST 4      /* likewise; a gas that loses nothing is looked at this often */
#define LEAST_HEAT 1e-20          /* of the energy of the balls' common drift: less heat than this is rounding */
#define QUERY_HALVINGS 20         /* of a region's edge, which finds a touching wall to a millionth of its length */
#define FARTHEST_VALUE 1e100      /* any unit: beyond all that the engine works out, and its square is still finite */
#define SHORTEST_DIRECTION 1e-100 /* any unit: the square of a shorter vector nears underflow */

/* ---- Casts, and the contacts that callers see ---- */

#define CAST_ROUNDING ROUNDINGS(32) /* share of the coordinates in play, within which a cast is on a surface */
#define CAST_MOST_PERIODS 64        /* along either axis of periodic bounds, where a cast might never end */
#define CAST_STRIDE_CELLS 3         /* of the grid, that a cast searches at a time */
#define CAST_BALLS_PER_STRIDE 16    /* a stride costs about as much as testing so many balls */
#define CAST_PIECES_PER_STRIDE 8    /* a stride that meets fewer pieces is doubled, and any other is halved */
#define CAST_MOST_STRIDES 64        /* among pieces, while the way gone grows by a factor of e */
#define LISTED_GAP 1e-4             /* radii: things this near are listed as in contact, though they bear no load */
#define RIDDEN_COSINE 0.999         /* between the normals of a ride and of the piece that bears it, at least */

/* ---- Snapshots: what is past these is damage ---- */

#define SNAPSHOT_LARGEST_NUMBER 1e150  /* any unit: the product of two such is still finite */
#define SNAPSHOT_ID_LIMIT (1ULL << 62) /* leaves more ids than can ever be used before they overflow */
#define SNAPSHOT_CLOCK_SLIP 1e-9       /* share by which the local and the caller's clock may differ through rounding */
#define SNAPSHOT_SHORTEST_LEG 1e-6     /* seconds: well under any leg of a stroke, and enough to move the clock on */
#define SNAPSHOT_LONGEST_SHAKE_STEP 1  /* seconds: well over any step of a ringing cabinet */
#define SNAPSHOT_MOST_LOAD 1e18F /* a stored load is only a first guess: a greater would overflow, and is dropped */

/* ---- Billiards ---- */

#define TIP_MOST_OFFSET 0.999     /* radii: at 1 the tip would only graze the ball */
#define TIP_OFFSET_ROUNDING 1e-12 /* share by which an offset made from a sine and a cosine may pass the limit */
#define POCKET_RIM_ROUNDING 1e-9  /* share of a hole's radius: a pocketed ball is on the rim, give or take this */
#define RACK_CLEAR_SPACING 2.02   /* radii between the centres of balls that stand close but must not touch */
#define RACK_MOST_GAP 0.5         /* radii: a looser pack is no rack */
#define SHOT_WORK_PER_READ 20000  /* units of work between readings of a shot's events, so that they do not pile up */
#define SHOTS_PER_TURN 8          /* that a thread takes at once: more contend less, and fewer even out the load */

/* ---- Packing ---- */

/* Work is in visits to a pair of discs. Most values were found by trial, and trade the time that a refusal
 * takes against the density that is still reached. */
#define PACKING_TOUCH_GAP 1e-10  /* radii: a smaller gap or overlap is touching, as under TOUCH_GAP */
#define PACKING_USUAL_CLUTTER 4  /* obstacles that a search looks at in a world that is not crowded */
#define PACKING_SEARCH_WORK 24   /* what such a search costs */
#define PACKING_MOST_COST 1e4    /* usual searches that one may count as, so that no allowance shrinks to nothing */
#define PACKING_LIKE_SIZES 0.75  /* least over greatest radius: discs so alike pack no closer than equal ones */
#define PACKING_WELL_INSIDE 1.01 /* radii from a region's edge, past which rounding need not be thought of */
#define GUARD_DEPTH 0.75         /* radii that a moving disc may sink into an obstacle; its centre stays outside */
#define GUARD_SAFE_STEP 0.2      /* radii: less than what that depth leaves, so it carries no centre across */
#define GUARD_MOST_HOPS 64       /* of one move past curved obstacles; the rest of the move is dropped */
#define GUARD_DEFLECTIONS 3      /* passes over the obstacles, after which a hop counts as wedged */

/* ---- Packing at random places ---- */

#define SCATTER_LATTICE_FRACTION 0.8 /* of the area: above it springs are slow, and a lattice is tried first */
#define SCATTER_JAM_FRACTION 0.84    /* of the area: random discs jam here */
#define SCATTER_MARGIN_SHARE 0.35    /* of the room left below that, which goes into gaps so that they look natural */
#define SCATTER_LEAST_MARGIN 0.004   /* radii: with less, the last overlaps are slow to end */
#define SCATTER_MOST_MARGIN 0.04     /* radii: more would move discs that need not move */
#define SCATTER_MOST_ROUNDS 200      /* of throwing the stuck discs afresh */
#define SCATTER_IDLE_WORK 20000000   /* that may go into rounds that do not free a quarter of them */
#define SCATTER_RETHROW_ONE_IN 8  /* stuck discs, or twice or four times that by turns: the rest keep their progress */
#define SCATTER_FEW_STUCK 16      /* discs: of so few, twice the share is thrown afresh */
#define SCATTER_SAMPLE 1000       /* discs: enough to show whether a density jams */
#define SCATTER_SAMPLE_FROM 10000 /* discs, from which trying that sample first costs little beside the whole */
#define SCATTER_MOST_PROBES 20000 /* points at which the area that obstacles cover is sampled */
#define SCATTER_LEAST_PROBES 100  /* however dear a search is: fewer would show nothing */
#define SCATTER_SURE_DEVIATIONS 6 /* standard deviations of that sample, so that chance refuses no case that fits */
#define SCATTER_LEAST_VARIANCE 4  /* added to the sample's, which is too low where few points or none are clear */
#define DART_WORK 4               /* what a dart costs where there are no obstacles */
#define DARTS_PER_HIT 12          /* past this, springs make room faster than darts find it */
#define DARTS_PATIENCE 200000     /* darts with no hit: a few discs are worth a long search */
#define DARTS_CROWDED_HASTE 8     /* divides that patience once overlaps are allowed anyway */
#define DARTS_PER_CLEAR_MISS 16   /* divides it into the spare misses that are allowed before the first overlap */
#define DARTS_CROWDED_MISSES 1000 /* spare misses before each further overlap */
#define DARTS_TO_REGAIN_PATIENCE 200 /* that land clear of obstacles */
#define DARTS_SLACK_STEP 0.08        /* diameters of overlap that are allowed at a time: less is tidier but slower */
#define DARTS_MOST_SLACK 0.45        /* diameters: many discs that need more would cover more than all of the space */
#define DARTS_FEW_LEFT 100           /* discs, which may just be unlucky */
#define DARTS_MOST_SLACK_OF_FEW 1.1  /* diameters: so they may land anywhere, even on top of another */
#define DARTS_OBSTACLE_SLACK 0.5     /* radii of overlap, with which darts find a gap that is only just wide enough */
#define LATTICE_TRIAL_SITES 4e5      /* that may be looked at among obstacles, over all the lattices tried */
#define LATTICE_TRIAL_SITES_EACH 6   /* and so many more for each disc */
#define LATTICE_MOST_TRIALS 24       /* lattices: enough to halve the range of sizes down to one */
#define LATTICE_MOST_SITES_EACH 64   /* for each disc, which bounds that range where obstacles take nearly all sites */
#define LATTICE_SPARE_SITES 1000     /* and so many more, for a few discs */
#define LATTICE_OVERSHOOT 1.005      /* times the sites that seem needed, so that the next trial seldom falls short */
#define LATTICE_SHAKE_SHARE 0.7      /* of a disc's play, on each axis: under sqrt(1/2), so that it stays within it */

/* ---- Packing by springs ---- */

#define RELAX_REACH 1.3          /* radii to which pairs are listed: more makes lists longer, and last for more steps */
#define RELAX_DRIFT_SHARE 0.9    /* of that spare reach that a disc may move before its list is stale */
#define RELAX_STALE_ONE_IN 64    /* pushed discs may have stale lists, since a pair that is missed is found later */
#define RELAX_REFRESH_STEPS 8    /* the longest that they wait */
#define RELAX_RESORT_TRIES 400   /* entries tried for each disc, by when sorting the decayed tree costs less */
#define RELAX_MOST_PAIRS_EACH 32 /* for each disc: far more than a plane holds, so a heap that cannot be spread */
#define RELAX_SPARE_PAIRS 500000 /* and so many more, which are cheap enough to try */
#define RELAX_IDLE_STEPS 8       /* without a push, after which a disc is no longer stepped */
#define RELAX_STEP_WORK 64       /* what a step costs beside its discs and pairs */
#define RELAX_PROGRESS_SHARE 0.8 /* of the energy: a fall to this is progress */
#define RELAX_STANDING_SHARE 1e-14    /* of the energy: a step whose square is less is only rounding */
#define RELAX_STANDING_STEPS 8        /* that momentum gets to build up before that is judged */
#define RELAX_LEAST_PATIENCE 40       /* steps without progress, before any stall */
#define RELAX_CROSSING_STEPS 0.2      /* more for each disc of a crowd's width, which a push must cross */
#define RELAX_IDLE_WORK 2000000       /* without progress: small cases can afford more steps */
#define RELAX_OBSTACLE_STEPS 1200     /* but no more than these among obstacles, where a step is dear */
#define RELAX_MARGINS_TO_BLAME 4      /* with overlaps under so many margins, the margin may be what does not fit */
#define RELAX_MARGIN_CUT 8            /* then divides it */
#define RELAX_LEAST_MARGIN 1e-11      /* radii: a smaller margin is lost in PACKING_TOUCH_GAP, and is dropped */
#define RELAX_FIRST_SHAKE 0.2         /* radii at most: enough to buckle a row */
#define RELAX_SHAKE_STEP 0.4          /* radii more for each later shake, to throw a disc out of a nook */
#define RELAX_FIRST_SHAKE_DISCS 10000 /* a larger jam is not shaken: it is jammed for want of room */
#define RELAX_LATER_SHAKE_DISCS 200   /* and a larger one than this only once */
#define RELAX_BURIED_DEPTH 16         /* radii into an obstacle: past the reach of any shake */
#define RELAX_GENTLE_MARGIN 1e-9      /* radii: next to none, which leaves simple cases just touching */
#define RELAX_GENTLE_STEPS 48         /* in which simple cases are solved */
#define RELAX_MARGIN_SHARE 0.05       /* of the first overlap: the next margin, so small faults get small cures */
#define RELAX_ROW_DEPTH 0.1           /* radii: an overlap still so deep then is taken for a row that must buckle */
#define RELAX_ROW_SHAKE 0.01          /* radii, which start it off */
#define SEPARATE_MARGIN 0.01          /* radii: the widest gap that parting an overlap leaves */
#define SEPARATE_SHAKES 16            /* before an edit is refused for want of room */
#define SPIRAL_LEAST_DISCS 10         /* on one centre, from which a spiral is quicker than springs */
#define SPIRAL_HEAP_COVER 1.5 /* times that discs cover the area round a heap's centre, as far out as it reaches */
#define SPIRAL_FRACTION 0.8   /* of the area that a spiral covers: near a jam, so that discs move little */
#define SPIRAL_TRIES 8        /* places that a disc may pass over because something is in the way */

/* ---- The grid: speed only ---- */

#define GRID_REACH 1.0625 /* touching distances to which neighbours are found: covers CONTACT_MARGIN and rounding */
#define HALF_CELL (0.5 + 0x1p-20) /* widths, with room for rounding in a cell far wider than a ball */
#define GRID_FINEST_SHARE 0x1p-40 /* of the distance from the origin: rounding would blur a narrower cell */
#define GRID_CELLS_EACH 16        /* for each ball: empty cells are cheaper than balls that share one from afar */
#define GRID_CELLS_EACH_OF_MANY 3 /* once memory counts, */
#define GRID_CHEAP_CELLS 65536    /* which is past about so many */
#define GRID_SPARE_CELLS 1024     /* that any level may have */

/* ---- Ramps and levels ---- */

/* Radii that a ball in space goes in one step, at most. It can then pass through nothing. */
#define SPACE_STRIDE 0.5
/* Radians by which a normal, or the phase of a force, may turn in a step. The path is then within SEGMENT_ERROR. */
#define SPACE_TURN 0.05
/* Radii within which a hit is due; and within which a ball leans on a surface, and past which it is moved out of one.
 */
#define SPACE_TOUCH 1e-6
#define SPACE_SKIN 1e-4
/* Radii within which a step is cut at the end of a surface. */
#define SPACE_CUT 1e-5
/* Radii by which the edge of a face is put off, so that a ball that runs along a round-numbered one does not flicker.
 */
#define REGION_SLIVER 1e-7
/* Radii: a slip that ends within a step, times that step. The ball's place is then out by a seventh of it, at most. */
#define SPACE_SLIP_ERROR 1e-3
/* Radii that a step is not cut below for a curve or a slip, which bounds the work in a sharp hollow. */
#define SPACE_SHORTEST 1e-4
/* Share of gravity: a ball that is slower than this gives in a step, and gains no more, stands still. */
#define SPACE_STANDING 1e-6
/* Share of the speed of the lowest hop at which a ball comes out of a slight overlap. */
#define OVERLAP_RECOVERY 0.01
/* The work of a step, in hits. */
#define SPACE_STEP_WORK 8
/* A search along a floor starts afresh after so many strides, and halves the last so often. */
#define MOST_LEVEL_STRIDES 256
#define LEVEL_HALVINGS 24

/* The sweeps over a sphere's contacts end when they change this share of what the first did. */
#define SPHERE_TOLERANCE 1e-9
#define MOST_SPHERE_SWEEPS 200
/* A sphere is wedged if they leave this share undone, between normals that are over 107 degrees apart. */
#define WEDGE_SHORTFALL 1e-4
#define WEDGE_COSINE (-0.3)

/* The nearest point of a rail is found to this share of a radius, in at most so many steps. In a hollow that is tighter
 * than the ball there is no single one, and the steps are kept short. */
#define RAIL_ROUNDING 1e-9
#define MOST_RAIL_STEPS 12
#define LEAST_RAIL_STIFFNESS 0.1

/* ---- Tiles: speed only ---- */

#define LEAST_BALLS_TILED 20000
#define BALLS_IN_A_TILE 20000       /* which fit a core's own cache */
#define BALLS_PAST_THE_CACHE 400000 /* a tile is quicker than so large a world, */
#define TILE_CACHE_GAIN 1.4         /* by this factor. That alone does not pay for the halos */
#define TILE_THREAD_YIELD 0.75      /* the share of a core that each thread is taken to add */
#define MOST_TILES 4096
#define MOST_TILE_THREADS 256
#define MOST_PIECES_TILED 10000 /* each tile indexes them all */
#define MOST_TILE_SPREAD 1.9    /* of a tile with its halo, over the tile. It must not take a ball twice */
#define DENSEST_GAS 0.85        /* the area fraction up to which the rate of hits is estimated */

/* Windows are measured in hits a ball. Setting a tile up costs about one, and the notes of more take too much memory.
 */
#define TILE_SETUP_HITS 1.0
#define LEAST_WINDOW_HITS 0.5
#define MOST_WINDOW_HITS 3.5
#define TILE_WORK_PER_HIT 4  /* for each of those and each ball, with the halos */
#define TILE_OVERWORK 8      /* a tile gives up after so many times the work that was expected */
#define TILE_SPARE_ROOM 1.15 /* in the arrays of a tile, so that they seldom grow */
#define TILE_SPARE_EVENTS 1000
#define NOTES_IN_A_SLICE 8192 /* which are sorted within the cache */
#define MOST_NOTES_IN_A_SLICE (8 * NOTES_IN_A_SLICE)

/* An error spreads in from the edge by about so many spacings of the balls for each hit, or thermal speeds times the
 * time. */
#define HALO_PER_HIT 1.9
#define HALO_PER_FLIGHT 6.3
#define HALO_SPARE 2.5     /* spacings */
#define HALO_WIDENING 1.3  /* after a window that fails */
#define HALO_RELAXING 0.95 /* of what has been added, after one that is proved */
#define MOST_WINDOW_TRIES 3
#define LONGEST_TILE_PAUSE 256 /* windows */

/* ---- The calendar: speed only ---- */

#define CALENDAR_RING_FROM 48       /* balls: for fewer, a heap alone is quicker */
#define CALENDAR_BUCKET_SCALE 3     /* entries a bucket, over the root of the balls: more would go to the heap */
#define CALENDAR_LEAST_BUCKET 8     /* entries, which pay for opening it */
#define CALENDAR_MOST_BUCKET 4096   /* entries, which still fit the cache */
#define CALENDAR_LEAST_RING 32      /* buckets; a power of two */
#define CALENDAR_RING_SPAN 8        /* entries for each ball that the ring spans, so that few lie beyond it */
#define CALENDAR_REVIEW_EACH 3      /* pushes for each ball between reviews, which pay for a rebuild */
#define CALENDAR_REVIEW_SPARE 32    /* and so many more, for a few balls */
#define CALENDAR_REVIEW_LAPS 4      /* of the ring with no review, which show that the buckets are too narrow */
#define CALENDAR_WIDTH_PLAY 2       /* the factor by which their width may be off before a rebuild pays */
#define CALENDAR_MOST_OPENED 0x1p40 /* buckets from the origin: further on, rounding blurs the places within one */

/* ---- Roots ---- */

#define ROOT_MOST_STEPS 500     /* of Newton's method, which only halves its error at a double root */
#define ROOT_PEAK_HALVINGS 64   /* more than a double has bits */
#define ROOT_LEAST_PULL 1e-200  /* an acceleration squared: with less a path is straight */
#define PATH_SIFT_ROUNDING 1e-6 /* share that a cheap test of a path allows, so that it never drops a true hit */
#define PATH_SIFT_PLACE_ROUNDING 0x1p-40 /* share of the distance from the origin, likewise */

/* ---- Idle threads, in turns of their loop: speed only ---- */

#define SPINS_BEFORE_YIELDING 2000 /* the next job mostly comes sooner, and a yield is a system call */
#define SPINS_BEFORE_SLEEPING 5000 /* a few milliseconds with the yields; waking is slow, but spinning takes a core */

#endif
