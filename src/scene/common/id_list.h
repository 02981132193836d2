/* The ids of a world's balls, walls or tethers, in rising order. */
#ifndef CAROM_SCENE_ID_LIST_H
#define CAROM_SCENE_ID_LIST_H

#include <carom/types.h>

/* The caller frees `ids`, whatever the status. */
typedef struct id_list {
    int64_t *ids;
    size_t count;
    int64_t next; /* the id of the next one to be added */
} id_list;

carom_status crs_list_balls(const carom_world *world, id_list *list);
carom_status crs_list_walls(const carom_world *world, id_list *list);
carom_status crs_list_tethers(const carom_world *world, id_list *list);

/* What an id, of the list or yet to be given, becomes when the list is numbered afresh from 0. */
int64_t crs_renumbered_id(const id_list *list, int64_t id);

#endif
