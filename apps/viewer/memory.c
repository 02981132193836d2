#include "viewer/memory.h"

#include "games/base/failure.h"
#include "viewer/messages.h"

#include <stdlib.h>
#include <string.h>

carom_status viewer_copy_moment(const viewer *self, moment *copy)
{
    *copy = (moment){.label = self->label, .played = self->played, .was_playing = self->moving == MOTION_PLAYING};
    carom_status status = timeline_copy(&self->line, &copy->line);
    if (status == CAROM_OK && self->played) {
        copy->game_state = malloc(self->played->state_size + 1);
        if (copy->game_state) {
            memcpy(copy->game_state, self->game_state, self->played->state_size);
        } else {
            status = out_of_memory();
        }
    }
    if (status != CAROM_OK) {
        moment_free(copy);
    }
    return status;
}

void viewer_remember(viewer *self)
{
    moment present;
    carom_status status = viewer_copy_moment(self, &present);
    if (status == CAROM_OK && !push_moment(&self->undoable, present)) {
        status = out_of_memory();
    }
    viewer_check(self, status);
    clear_moments(&self->redoable);
    self->deed_is_new = true;
}

void viewer_forget(viewer *self)
{
    clear_moments(&self->undoable);
    clear_moments(&self->redoable);
}
