/* Times the viewer's frames on a scene: the simulation with all the viewer's bookkeeping, and building the draw list.
 * Usage: bench-frame SCENE FRAMES. Prints one JSON object, with times in milliseconds. */
#include "usage.h"
#include "viewer/screen.h"

/* A clock that stands still never makes the viewer cut a frame's simulation short. */
static double stopped_clock(void)
{
    return 0;
}

static int by_size(const void *first, const void *second)
{
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static void time_frames(viewer *self, double *totals, size_t frames)
{
    draw_list list = {0};
    double simulating = 0;
    double drawing = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        double started = cpu_seconds();
        viewer_update(self, FRAME_SECONDS);
        double updated = cpu_seconds();
        draw_screen(&list, self);
        totals[frame] = cpu_seconds() - started;
        simulating += updated - started;
        drawing += totals[frame] - (updated - started);
    }
    qsort(totals, frames, sizeof *totals, by_size);
    printf("{\"simulate\": %g, \"draw\": %g, \"p99\": %g, \"worst\": %g, \"drawn\": %zu}\n",
           1000 * simulating / (double)frames, 1000 * drawing / (double)frames, 1000 * totals[frames * 99 / 100],
           1000 * totals[frames - 1], list.balls.count);
    list_free(&list);
}

int main(int count, char **arguments)
{
    long frames = count == 3 ? strtol(arguments[2], NULL, 10) : 0;
    if (frames < 1) {
        fputs("usage: bench-frame SCENE FRAMES\n", stderr);
        return 2;
    }
    static viewer self;
    viewer_begin(&self, stopped_clock, (point){1920, 1080}, NO_WISHES);
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    double *totals = calloc((size_t)frames, sizeof *totals);
    bool ready = totals && carom_load_scene(arguments[1], NULL, &world, &info) == CAROM_OK &&
                 viewer_show(&self, world, info, false) == CAROM_OK;
    if (ready) {
        time_frames(&self, totals, (size_t)frames);
    } else {
        fprintf(stderr, "%s\n", totals ? carom_error_message() : "out of memory");
    }
    free(totals);
    carom_destroy_scene_info(info);
    viewer_free(&self);
    return !ready;
}
