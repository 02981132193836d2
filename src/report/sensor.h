/* Which balls touch which pieces of sensors. A wall's events come with the first of its pieces and the last. */
#ifndef CAROM_REPORT_SENSOR_H
#define CAROM_REPORT_SENSOR_H

#include "state/state.h"

/* Carries out a ball's predicted entry into a piece, or its exit. */
void crm_cross_sensor(carom_world *world, uint32_t slot, uint32_t piece_index);

/* The most sensings that a ball put there can begin. An edit reserves them first, so that it loses no entry. */
size_t crm_count_sensors_near(const carom_world *world, vec2 position, double radius);

/* After a ball or a sensor has jumped: brings what the ball touches in step, with events for what changed. */
void crm_sense_ball(carom_world *world, uint32_t slot);
void crm_sense_wall(carom_world *world, const wall *sensor);

/* Brings an up-to-date ball's being in a zone in step, with the event of a sensor. There must be room for a sensing.
 * Returns whether that has changed; if so its segment must be renewed. */
bool crm_sense_zone(carom_world *world, uint32_t slot, const wall *zone);

/* Without events. */
void crm_forget_sensed_ball(carom_world *world, uint32_t slot);
void crm_forget_sensed_wall(carom_world *world, const wall *sensor);

/* The part of that which is zones. */
size_t crm_count_zones_near(const carom_world *world, vec2 position, double radius);

#endif
