/* carom: exact ball physics. This header brings in the whole core library; scene files are in <carom/scene.h>. */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include <carom/action.h>
#include <carom/advance.h>
#include <carom/ball.h>
#include <carom/event.h>
#include <carom/pinball.h>
#include <carom/predict.h>
#include <carom/query.h>
#include <carom/ramp.h>
#include <carom/shots.h>
#include <carom/snapshot.h>
#include <carom/table.h>
#include <carom/tether.h>
#include <carom/types.h>
#include <carom/wall.h>
#include <carom/world.h>

#endif
