/* Snapshots: a world as bytes, from which it goes on bit for bit on any machine.
 *
 * A snapshot holds everything that decides the future, with ids, names, totals and the actions to come. It leaves out
 * the unread events of past advances, and the host's settings: the event mask and capacity, threads, simd and the
 * allocator. */
#ifndef CAROM_SNAPSHOT_H
#define CAROM_SNAPSHOT_H

#include <carom/world.h>

CAROM_BEGIN_DECLS

/* The bytes that a snapshot of the world takes now. */
CAROM_API size_t carom_snapshot_size(const carom_world *world);

/* Writes a snapshot into the caller's buffer, whose capacity must be at least carom_snapshot_size(). A buffer that is
 * too small is refused, and holds nothing of use afterwards. */
CAROM_API carom_status carom_write_snapshot(const carom_world *world, void *buffer, size_t capacity, size_t *size);

/* True if the bytes start as a snapshot does, whole or not. */
CAROM_API bool carom_is_snapshot(const void *data, size_t size);

/* Makes a world from a snapshot, which the caller destroys. The host's settings come from `host`, which may be NULL
 * for the defaults. A snapshot that is damaged or from a later release gives CAROM_BAD_DATA. */
CAROM_API carom_status carom_create_world_from_snapshot(const void *data, size_t size, const carom_world_def *host,
                                                        carom_world **world);

/* Puts an existing world into the state of a snapshot. It keeps its host's settings and loses its unread events. */
CAROM_API carom_status carom_restore_snapshot(carom_world *world, const void *data, size_t size);

CAROM_END_DECLS

#endif
