/* Every threshold of the engine, with its unit and its reason.
 *
 * Lengths are in radii, and times in ticks or seconds. A "share" is a fraction of what the comment names. Changing a
 * value changes trajectories, and so raises the physics revision, except under the headings marked "speed only". */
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
/* Work with no hit and less than a tick gained, in all and for each ball and piece, after which the pace is judged.
 * The call is refused if it would take more than so many such stretches. */
#define IDLE_WORK (256 * 8192)
#define IDLE_WORK_PER_BODY 256
#define MOST_IDLE_STRETCHES 1000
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
/* Hits that one leg of a wall counts as against the budget, which ends a spin that is too fast to follow. */
#define HITS_PER_LEG 64

/* ---- Motion on a bed ---- */

/* Radii by which one segment along a curve may leave the true path. A segment is halved at most so often for that. */
#define SEGMENT_ERROR 1e-4
#define MOST_HALVINGS 8
/* Share of a ball's speed: less slip is what rounding leaves of rolling. */
#define SLIP_ROUNDING 0x1p-40
/* Share of resistance times radius: a smaller squared speed is rest. On a pool table that is under 1e-12 m/s. */
#define STANDING_SPEED_SQUARED 0x1p-76
/* Radians that a ball turns in one step while the axis of its spin moves. After so many steps it turns about its mean
 * axis, which keeps the rate right. Only drawing depends on these. */
#define WOBBLE_TURN_PER_STEP 1.0
#define MOST_WOBBLE_STEPS 256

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
#define BALLS_WORTH_PREFETCHING 4000
#define BALLS_WORTH_DEEP_PREFETCHING 40000

#endif
