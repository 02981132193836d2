/* The thresholds of edits, snapshots, packing, the indexes and the roots, each with its unit and its reason. */
#ifndef CAROM_BASE_TUNING_WORLD_H
#define CAROM_BASE_TUNING_WORLD_H

/* Edits and queries. */
#define PILE_CORE_SHARE 0.55 /* of a radius: in a pile, the core that is cleared of walls; the solver does the rest */
#define LEANING_OVERLAP 0.1  /* radii: a supported ball that is less deep in a wall only leans on it */
#define NEW_BOUNDS_OVERLAP 0.25 /* radii that a ball in a pile, which is soft, may be sunk into new bounds */
#define BYSTANDER_REACHES \
    0, 6, 40, 1e6                 /* radii round a placed ball: the rings that give way, each if the last failed */
#define WALL_MOST_PERIODS 16      /* from periodic bounds that a wall may reach, since every image of it costs a test */
#define REPACK_BALLS_PER_HOLE 4   /* a repack passes over the balls too, so it waits for a hole to so many of them */
#define REPACK_LEAST_HOLES 32     /* pieces: fewer holes are not worth closing up */
#define ACTION_WORK 4             /* units of an advance's work that one action counts as */
#define CLUTTER_SAMPLES 8         /* places at which obstacles are counted; only the order of magnitude matters */
#define SPAWN_MANY 100000         /* balls: the mean area of so many random ones is as good as certain */
#define QUERY_HALVINGS 20         /* of a region's edge, which finds a touching wall to a millionth of its length */
#define FARTHEST_VALUE 1e100      /* any unit: beyond all that the engine works out, and its square is still finite */
#define SHORTEST_DIRECTION 1e-100 /* any unit: the square of a shorter vector nears underflow, so it has no direction \
                                   */

/* Snapshots: what is past these is damage. */
#define SNAPSHOT_LARGEST_NUMBER 1e150  /* any unit: the product of two such is still finite */
#define SNAPSHOT_ID_LIMIT (1ULL << 62) /* leaves more ids than can ever be used before they overflow */
#define SNAPSHOT_CLOCK_SLIP 1e-9       /* share by which the local and the caller's clock may differ through rounding */
#define SNAPSHOT_SHORTEST_LEG 1e-6     /* seconds: well under any leg of a stroke, and enough to move the clock on */
#define SNAPSHOT_LONGEST_SHAKE_STEP 1  /* seconds: well over any step of a ringing cabinet */
#define SNAPSHOT_MOST_LOAD 1e18F /* a stored load is only a first guess: a greater would overflow, and is dropped */

/* Billiards. */
#define TIP_MOST_OFFSET 0.999     /* radii: at 1 the tip would only graze the ball */
#define TIP_OFFSET_ROUNDING 1e-12 /* share by which an offset made from a sine and a cosine may pass the limit */
#define POCKET_RIM_ROUNDING 1e-9  /* share of a hole's radius: a pocketed ball is on the rim, give or take this */
#define RACK_CLEAR_SPACING 2.02   /* radii between the centres of balls that stand close but must not touch */
#define RACK_MOST_GAP 0.5         /* radii: a looser pack is no rack */
#define SHOT_WORK_PER_READ 20000  /* units of work between readings of a shot's events, so that they do not pile up */
#define SHOTS_PER_TURN 8          /* that a thread takes at once: more contend less, and fewer even out the load */

/* Packing. Work is in visits to a pair of discs. Most values were found by trial, and trade the time that a refusal
 * takes against the density that is still reached. */
#define PACKING_TOUCH_GAP 1e-10  /* radii: a smaller gap or overlap is touching. Under TOUCH_GAP, so the engine agrees \
                                  */
#define PACKING_USUAL_CLUTTER 4  /* obstacles that a search looks at in a world that is not crowded */
#define PACKING_SEARCH_WORK 24   /* what such a search costs */
#define PACKING_MOST_COST 1e4    /* usual searches that one may count as, so that no allowance shrinks to nothing */
#define PACKING_LIKE_SIZES 0.75  /* least over greatest radius: discs so alike pack no closer than equal ones */
#define PACKING_WELL_INSIDE 1.01 /* radii from a region's edge, past which rounding need not be thought of */
#define GUARD_DEPTH 0.75         /* radii that a moving disc may sink into an obstacle; its centre stays outside */
#define GUARD_SAFE_STEP 0.2      /* radii: less than what that depth leaves, so it carries no centre across */
#define GUARD_MOST_HOPS 64       /* of one move past curved obstacles; the rest of the move is dropped */
#define GUARD_DEFLECTIONS 3      /* passes over the obstacles, after which a hop counts as wedged */

/* Packing at random places. */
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

/* Packing by springs. */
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
#define RELAX_MARGIN_SHARE 0.05 /* of the first overlap, which the margin then becomes: small faults get small cures \
                                 */
#define RELAX_ROW_DEPTH 0.1     /* radii: an overlap still so deep then is taken for a row that must buckle */
#define RELAX_ROW_SHAKE 0.01    /* radii, which start it off */
#define SEPARATE_MARGIN 0.01    /* radii: the widest gap that parting an overlap leaves */
#define SEPARATE_SHAKES 16      /* before an edit is refused for want of room */
#define SPIRAL_LEAST_DISCS 10   /* on one centre, from which a spiral is quicker than springs */
#define SPIRAL_HEAP_COVER 1.5   /* times that discs cover the area round a heap's centre, as far out as it reaches */
#define SPIRAL_FRACTION 0.8     /* of the area that a spiral covers: near a jam, so that discs move little */
#define SPIRAL_TRIES 8          /* places that a disc may pass over because something is in the way */

/* The grid. These and the calendar's decide only the speed. */
#define GRID_REACH 1.0625 /* touching distances to which neighbours are found: covers CONTACT_MARGIN and rounding */
#define HALF_CELL (0.5 + 0x1p-20) /* widths, with room for rounding, which a radius does not give in a far wider cell \
                                   */
#define GRID_FINEST_SHARE 0x1p-40 /* of the distance from the origin: rounding would blur a narrower cell */
#define GRID_CELLS_EACH 16        /* for each ball: empty cells are cheaper than balls that share one from afar */
#define GRID_CELLS_EACH_OF_MANY 3 /* once memory counts, */
#define GRID_CHEAP_CELLS 65536    /* which is past about so many */
#define GRID_SPARE_CELLS 1024     /* that any level may have */

/* The calendar. */
#define CALENDAR_RING_FROM 48   /* balls: for fewer, a heap alone is quicker */
#define CALENDAR_BUCKET_SCALE 3 /* entries a bucket, over the root of the balls: more sort better, but go to the heap \
                                 */
#define CALENDAR_LEAST_BUCKET 8 /* entries, which pay for opening it */
#define CALENDAR_MOST_BUCKET 4096   /* entries, which still fit the cache */
#define CALENDAR_LEAST_RING 32      /* buckets; a power of two */
#define CALENDAR_RING_SPAN 8        /* entries for each ball that the ring spans, so that few lie beyond it */
#define CALENDAR_REVIEW_EACH 3      /* pushes for each ball between reviews, which pay for a rebuild */
#define CALENDAR_REVIEW_SPARE 32    /* and so many more, for a few balls */
#define CALENDAR_REVIEW_LAPS 4      /* of the ring with no review, which show that the buckets are too narrow */
#define CALENDAR_WIDTH_PLAY 2       /* the factor by which their width may be off before a rebuild pays */
#define CALENDAR_MOST_OPENED 0x1p40 /* buckets from the origin: further on, rounding blurs the places within one */

/* Roots. */
#define ROOT_MOST_STEPS 500     /* of Newton's method, which only halves its error at a double root */
#define ROOT_PEAK_HALVINGS 64   /* more than a double has bits */
#define ROOT_LEAST_PULL 1e-200  /* an acceleration squared: with less a path is straight, and dividing would overflow \
                                 */
#define PATH_SIFT_ROUNDING 1e-6 /* share that a cheap test of a path allows, so that it never drops a true hit */
#define PATH_SIFT_PLACE_ROUNDING 0x1p-40 /* share of the distance from the origin, likewise */

/* Threads, in turns of an idle thread's loop. */
#define SPINS_BEFORE_YIELDING 2000 /* the next job mostly comes sooner, and a yield is a system call */
#define SPINS_BEFORE_SLEEPING 5000 /* a few milliseconds with the yields; waking is slow, but spinning takes a core */

#endif
