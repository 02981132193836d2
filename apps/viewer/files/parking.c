#include "viewer/files/parking.h"

#include "viewer/replay.h"

bool is_parked(const parked_scene *parked)
{
    return parked->present.line.world != NULL;
}

carom_status park_scene(viewer *self, parked_scene *parked)
{
    moment present;
    carom_status status = viewer_copy_moment(self, &present);
    if (status == CAROM_OK) {
        *parked = (parked_scene){present, self->undoable, self->redoable, self->replay, viewer_saved_view(self)};
        self->undoable = self->redoable = (moment_stack){0};
        self->replay = (replay_plan){0};
    }
    return status;
}

carom_status unpark_scene(viewer *self, parked_scene *parked)
{
    /* Showing its start first gives the scene its own colours, tools and gravity. */
    const scene_label *label = &parked->present.label;
    carom_scene_info info = carom_scene_info_defaults();
    info.game = parked->present.played ? label->game : NULL;
    info.has_view = true;
    info.view_min = label->subject.min;
    info.view_max = label->subject.max;
    carom_world *start = NULL;
    carom_status status = carom_clone_world(starting_world(&parked->present.line), &start);
    status = status == CAROM_OK ? viewer_show(self, start, &info, false) : status;
    if (status != CAROM_OK) {
        return status;
    }
    viewer_take_moment(self, &parked->present);
    viewer_take_view(self, parked->view);
    viewer_forget(self);
    replay_free(&self->replay);
    self->undoable = parked->undoable;
    self->redoable = parked->redoable;
    self->replay = parked->replay;
    *parked = (parked_scene){0};
    return CAROM_OK;
}

void parked_free(parked_scene *parked)
{
    moment_free(&parked->present);
    clear_moments(&parked->undoable);
    clear_moments(&parked->redoable);
    replay_free(&parked->replay);
    *parked = (parked_scene){0};
}
