/* Scenes in and out, frames, and requests. */
#include "shell.h"

#include "games/catalog.h"
#include "host.h"
#include "paint.h"
#include "viewer/game.h"
#include "viewer/replay.h"
#include "viewer/screen.h"

#include <carom/snapshot.h>

#include <string.h>

#define WARNING_SECONDS 8.0
#define PORTRAIT_FRAMES 50
#define PORTRAIT_FRAME_SECONDS 0.03

FROM_HOST(page, clock) double page_clock(void);
FROM_HOST(page, serve) void page_serve(const char *request);
FROM_HOST(page, listScene) void page_list_scene(const char *name, const char *title, const char *about, bool is_game);

viewer on_page;
static draw_list picture;

static double real_time(void)
{
    return page_clock();
}

/* Returns the scene's info, or NULL with the reason left for carom_error_message(). */
static carom_scene_info *open_scene(viewer *self, const char *data, size_t size, bool reloaded)
{
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    if (carom_parse_scene(data, size, NULL, NULL, &world, &info) != CAROM_OK) {
        return NULL;
    }
    carom_scene_info titled = *info;
    titled.title = info->title && *info->title ? info->title : "Untitled";
    if (viewer_show(self, world, &titled, reloaded) != CAROM_OK) {
        carom_destroy_scene_info(info);
        return NULL;
    }
    return info;
}

FOR_PAGE(begin, void, (void))
{
    viewer_begin(&on_page, real_time, (point){800, 600}, NO_WISHES);
    lend_ruler(&picture);
}

FOR_PAGE(list_scenes, void, (void))
{
    for (size_t i = 0; carom_builtin_scene_name(i); i++) {
        const char *name = carom_builtin_scene_name(i);
        carom_scene_info *info = NULL;
        if (carom_builtin_scene_info(name, &info) == CAROM_OK) {
            page_list_scene(name, info->title ? info->title : name, info->description ? info->description : "",
                            rulebook_named(info->game) != NULL);
        }
        carom_destroy_scene_info(info);
    }
}

FOR_PAGE(show, bool, (const char *data, size_t size, bool reloaded))
{
    carom_scene_info *info = open_scene(&on_page, data, size, reloaded);
    if (!info) {
        return false;
    }
    on_page.line.is_branch = carom_is_snapshot(data, size); /* the text that stands for it holds less */
    if (info->warning_count > 0 && !reloaded) {
        viewer_say(&on_page, "%s", info->warnings[0]);
        on_page.message_seconds = WARNING_SECONDS;
    }
    carom_destroy_scene_info(info);
    return true;
}

FOR_PAGE(title, const char *, (void))
{
    return on_page.label.title;
}

FOR_PAGE(is_game, bool, (void))
{
    return on_page.played != NULL;
}

static bool has_playfield(const viewer *self)
{
    carom_playfield_def playfield;
    return carom_get_playfield(self->line.world, &playfield) == CAROM_OK;
}

FOR_PAGE(needs_both_thumbs, bool, (void))
{
    return on_page.played && has_playfield(&on_page);
}

FOR_PAGE(message, const char *, (void))
{
    return on_page.message_seconds > 0 ? on_page.message : "";
}

FOR_PAGE(describe, const char *, (void))
{
    static char text[MESSAGE_BYTES];
    viewer_describe(&on_page, text, sizeof text);
    return text;
}

FOR_PAGE(speak_of_touch, void, (bool is_touch))
{
    on_page.speaks_of_touch = is_touch;
}

FOR_PAGE(say, void, (const char *text, double seconds))
{
    viewer_say(&on_page, "%s", text);
    on_page.message_seconds = seconds;
}

FOR_PAGE(format_present, char *, (void))
{
    char *text = NULL;
    carom_scene_info info = viewer_scene_info(&on_page);
    viewer_finish_seeking(&on_page);
    carom_format_scene(on_page.line.world, &info, &text, NULL);
    return text;
}

FOR_PAGE(format_replay, char *, (void))
{
    char *text = NULL;
    carom_world *replay = NULL;
    carom_scene_info info = viewer_scene_info(&on_page);
    viewer_finish_seeking(&on_page);
    if (viewer_record(&on_page, &replay, &info.duration) == CAROM_OK) {
        carom_format_scene(replay, &info, &text, NULL);
    }
    carom_destroy_world(replay);
    return text;
}

FOR_PAGE(resize, void, (double width, double height))
{
    on_page.size = (point){width, height};
    on_page.drag.aim_is_stale = true;
}

FOR_PAGE(toolbar_height, double, (void))
{
    return height_of(viewer_toolbar_area(&on_page));
}

FOR_PAGE(lend_room, void, (double width, double height))
{
    viewer_lend_room(&on_page, (point){width, height});
}

FOR_PAGE(frame, bool, (double elapsed, double scale))
{
    viewer_update(&on_page, elapsed);
    draw_screen(&picture, &on_page);
    paint_list(&picture, scale);
    return viewer_is_lively(&on_page);
}

FOR_PAGE(serve_requests, void, (void))
{
    static const struct {
        shell_request bit;
        const char *name;
    } REQUESTS[] = {
        {REQUEST_SAVE, "save"},
        {REQUEST_SEND, "send"},
        {REQUEST_NEXT_SCENE, "next"},
        {REQUEST_PREVIOUS_SCENE, "previous"},
        {REQUEST_FULL_SCREEN, "fullScreen"},
    };
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        if (on_page.requests & REQUESTS[i].bit) {
            page_serve(REQUESTS[i].name);
        }
    }
    /* The page has a list of its own, which fits a phone and can be pressed. */
    if (on_page.showing_help) {
        page_serve("help");
    }
    on_page.requests = 0;
    on_page.showing_help = false;
}

/* With it, no frame runs out of time. */
static double stopped_clock(void)
{
    return 0;
}

static camera portrait_camera(const viewer *sitter)
{
    rect subject = sitter->label.subject;
    /* A playfield is tall and cannot be turned, so its upper part stands for it. */
    if (has_playfield(sitter)) {
        subject.max.y -= 0.1 * height_of(subject);
        subject.min.y = subject.max.y - width_of(subject) * sitter->size.y / sitter->size.x;
    }
    return painter_camera(&sitter->artist, picture.canvas, subject, has_playfield(sitter) ? 0 : sitter->size.x / 40);
}

FOR_PAGE(paint_portrait, void, (const char *name, double width, double height, double scale))
{
    static viewer sitter;
    const char *text = carom_builtin_scene_text(name);
    viewer_begin(&sitter, stopped_clock, (point){width, height}, NO_WISHES);
    sitter.muted = true;
    sitter.wishes.no_labels = true;
    carom_scene_info *info = text ? open_scene(&sitter, text, strlen(text), false) : NULL;
    for (int i = 0; info && !sitter.played && i < PORTRAIT_FRAMES; i++) {
        viewer_update(&sitter, PORTRAIT_FRAME_SECONDS);
    }
    if (info) {
        list_begin(&picture, width, height, COLOR_BACKGROUND);
        game_view shown = {.view = portrait_camera(&sitter),
                           .panel = no_rect(),
                           .artist = &sitter.artist,
                           .world = sitter.line.world,
                           .tally = sitter.line.tally};
        draw_game(&picture, sitter.played, &shown);
        paint_list(&picture, scale);
    }
    carom_destroy_scene_info(info);
    viewer_free(&sitter);
}
