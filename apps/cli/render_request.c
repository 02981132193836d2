#include "cli/render_request.h"

#include "cli/open_scene.h"
#include "cli/options.h"
#include "cli/report.h"

#include <stdlib.h>

static bool read_view(const char *text, rect *view)
{
    double values[4];
    for (size_t i = 0; i < 4; i++) {
        char *rest = NULL;
        values[i] = strtod(text, &rest);
        if (rest == text || *rest != (i < 3 ? ',' : '\0') || !(fabs(values[i]) <= CAROM_MAX_MAGNITUDE)) {
            return false;
        }
        text = rest + 1;
    }
    *view = (rect){{values[0], values[1]}, {values[2], values[3]}};
    return width_of(*view) >= CAROM_MIN_MAGNITUDE && height_of(*view) >= CAROM_MIN_MAGNITUDE;
}

static int settle(render_request *request, const char *view)
{
    if (check_inputs("render", request->scene, request->ball_table) != STATUS_DONE) {
        return STATUS_WRONG_CALL;
    }
    if (!request->out) {
        return report_wrong_call("render", "--out FILE is needed: a .png, .svg, .gif or .mp4");
    }
    request->format = picture_format_of(request->out);
    if (request->format == PICTURE_UNKNOWN) {
        return report_wrong_call("render", "--out %s: the name must end in .png, .svg, .gif or .mp4", request->out);
    }
    if (request->format == PICTURE_GIF && request->frame_rate > FASTEST_GIF) {
        return report_wrong_call("render", "--fps: a GIF plays at most %d frames a second; an .mp4 can play more",
                                 FASTEST_GIF);
    }
    if (request->frame_rate == 0) {
        request->frame_rate = request->format == PICTURE_GIF ? 25 : 60;
    }
    request->has_view = view;
    if (view && !read_view(view, &request->view)) {
        return report_wrong_call("render", "--view must be LEFT,BOTTOM,RIGHT,TOP, as in 0,0,200,100, not '%s'", view);
    }
    return settle_style("render", &request->looks, &request->width, &request->height);
}

bool parse_render_request(int count, char **arguments, render_request *request, int *status)
{
    *request = (render_request){.time = -1, .speed = 1, .palette = MOST_COLORS, .looks.wishes = NO_WISHES};
    const char *view = NULL;
    const option options[] = {
        {"--out", "FILE", "a picture of the final state (.png, .svg), or an animation of the run (.gif, .mp4)",
         .text = &request->out},
        {"--time", "T", "seconds to simulate (default: the scene's duration, or 10)", .number = &request->time,
         .high = CAROM_MAX_MAGNITUDE},
        {"--size", "WxH", "in pixels; with W alone the height suits the scene", .text = &request->looks.size},
        {"--view", "L,B,R,T", "the part of the plane to show: its left, bottom, right and top", .text = &view},
        {"--bare", NULL, "leave out the caption and the margin", .flag = &request->bare},
        STYLE_OPTIONS(request->looks),
        {"--fps", "N", "frames a second (default: 25 for a GIF, 60 for an MP4)", .number = &request->frame_rate,
         .low = 0.01, .high = 1000},
        {"--speed", "X", "play X times as fast; 0.25 is slow motion", .number = &request->speed, .low = 1e-30,
         .high = 1e30},
        {"--skip", "T", "leave the first T seconds out of the animation", .number = &request->skip,
         .high = CAROM_MAX_MAGNITUDE},
        {"--palette", "N", "at most N colours in each frame of a GIF; fewer make a smaller file (default: 255)",
         .integer = &request->palette, .low = 8, .high = MOST_COLORS},
        {"--balls", "FILE", "add balls from a table, as 'carom run' does", .text = &request->ball_table},
        ENCODING_OPTION(&request->encoding),
    };
    const usage rules = {
        .command = "render",
        .operand = "SCENE",
        .about = "Simulates a scene and draws it. " SCENE_HELP "\n\n"
                 "An MP4 needs the program ffmpeg. Ctrl-C stops early and writes what there is.",
        .options = options,
        .option_count = COUNT_OF(options),
        .examples = "carom render crowd --time 3 --out crowd.png\n"
                    "carom render cradle --out cradle.gif --size 640 --fps 50\n"
                    "carom render gas --out gas.mp4 --size 1920x1080 --plots",
    };
    if (!parse_options(&rules, count, arguments, &request->scene, status)) {
        return false;
    }
    *status = settle(request, view);
    return *status == STATUS_DONE;
}
