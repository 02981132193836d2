/* Traces in GSD's schema "hoomd". */
#ifndef CAROM_SCENE_WRITE_GSD_H
#define CAROM_SCENE_WRITE_GSD_H

#include <carom/types.h>

#include <stdio.h>

carom_status crs_write_gsd_header(FILE *file);
carom_status crs_write_gsd_frame(const carom_world *world, FILE *file);

#endif
