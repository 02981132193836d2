/* A world as a file. */
#ifndef CAROM_COMMON_WORLD_FILE_H
#define CAROM_COMMON_WORLD_FILE_H

#include "common/output_file.h"

#include <carom/scene.h>

/* Writes a snapshot if the file's name ends in .carom, and else a scene. A failure leaves its message, which names the
 * file, for carom_error_message(). */
bool write_world(const output_file *file, const carom_world *world, const carom_scene_info *info);

#endif
