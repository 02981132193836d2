/* What saving a scene works out before it writes, and the parts that write balls and actions. */
#ifndef CAROM_SCENE_SAVER_H
#define CAROM_SCENE_SAVER_H

#include "scene/common/id_list.h"
#include "scene/json/write_zone.h"

typedef struct action_note {
    bool is_skipped; /* it would fail or do nothing */
    bool is_for_zone;
    zone_reach reach;
} action_note;

/* Start with `world` and `out` alone set. */
typedef struct scene_saver {
    const carom_world *world;
    writer *out;
    bool may_overlap; /* only the solver for lasting contact, a ride along a curve or a rod leaves overlaps */
    id_list balls, walls, tethers;
    size_t first_zone, first_attractor; /* in `walls`: those from each on go into the list of their kind */
    size_t rail_count;                  /* the walls before those, which the table's preset implies */
    roster names;                       /* after the last action */
    action_note *notes;                 /* by the action's index */
    bool *keeps_pose; /* by renumbered id: an action sets its shape or pose, so the two must be saved apart */
    size_t listed;    /* items in the open list */
} scene_saver;

/* End it whatever the status. */
carom_status crs_begin_saver(scene_saver *work);
void crs_end_saver(scene_saver *work);

/* Each writes an object. */
void crs_write_ball(writer *out, const carom_ball_def *ball);
void crs_write_action(const scene_saver *work, const carom_action *action, const action_note *note);

#endif
