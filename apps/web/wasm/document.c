/* What the page needs to keep, share and edit the document that the viewer shows. */
#include "host.h"
#include "shell.h"
#include "viewer/high_scores.h"
#include "viewer/picking.h"
#include "viewer/record.h"

#include <carom/snapshot.h>

#include <string.h>

FROM_HOST(archive, number) bool page_number(archive *self, const char *key, double *value);
FROM_HOST(archive, text) bool page_text(archive *self, const char *key, const char **text);
FROM_HOST(archive, bytes) bool page_bytes(archive *self, const char *key, const void **data, size_t *size);
FROM_HOST(archive, open) bool page_open(archive *self, const char *key, bool is_list);
FROM_HOST(archive, close) void page_close(archive *self);

static archive host_archive(bool reads)
{
    return (archive){reads, page_number, page_text, page_bytes, page_open, page_close};
}

FOR_PAGE(write_record, bool, (double most_end_bytes))
{
    archive store = host_archive(false);
    bool has_end = (double)carom_snapshot_size(on_page.line.world) <= most_end_bytes;
    return viewer_write_record(&on_page, &store, false, has_end) == CAROM_OK;
}

FOR_PAGE(write_setup, bool, (void))
{
    archive store = host_archive(false);
    return viewer_write_setup(&on_page, &store) == CAROM_OK;
}

FOR_PAGE(open_record, bool, (bool is_replay, bool resumes))
{
    archive store = host_archive(true);
    replay_purpose purpose = is_replay ? REPLAY_WATCHING : resumes ? REPLAY_RESUMING : REPLAY_OPENING;
    return viewer_open_record(&on_page, &store, purpose) == CAROM_OK;
}

FOR_PAGE(is_replay, bool, (void))
{
    return on_page.replay.purpose == REPLAY_WATCHING;
}

FOR_PAGE(is_opening, bool, (void))
{
    return viewer_is_opening(&on_page);
}

FOR_PAGE(is_branch, bool, (void))
{
    return on_page.line.is_branch;
}

FOR_PAGE(has_deeds, bool, (void))
{
    bool found = on_page.line.is_branch;
    for (size_t i = 0; !found && i < on_page.line.edits.count; i++) {
        found = on_page.line.edits.items[i].begins_deed;
    }
    return found;
}

FOR_PAGE(has_setup, bool, (void))
{
    return timeline_setup_count(&on_page.line) > 0;
}

FOR_PAGE(changes, unsigned, (void))
{
    return on_page.changes;
}

FOR_PAGE(source, int, (void))
{
    return (int)on_page.label.source;
}

FOR_PAGE(set_source, void, (int source))
{
    on_page.label.source = source;
}

FOR_PAGE(remember, void, (void))
{
    viewer_remember(&on_page);
    on_page.deed_is_new = false;
}

FOR_PAGE(forget, void, (void))
{
    viewer_forget(&on_page);
}

FOR_PAGE(best, double, (void))
{
    return on_page.best;
}

FOR_PAGE(set_best, void, (double best))
{
    on_page.best = best;
}

/* From 0; and 0 past the last. */
FOR_PAGE(high_score, double, (int place))
{
    return place >= 0 && place < high_score_count(&on_page) ? on_page.high_scores[place] : 0;
}

FOR_PAGE(clear_high_scores, void, (void))
{
    memset(on_page.high_scores, 0, sizeof on_page.high_scores);
}

FOR_PAGE(add_high_score, void, (double score))
{
    enter_high_score(&on_page, score, 0);
}

FOR_PAGE(starting_wall_count, double, (void))
{
    return (double)carom_next_wall_id(starting_world(&on_page.line));
}

FOR_PAGE(starting_ball_count, double, (void))
{
    return (double)carom_next_ball_id(starting_world(&on_page.line));
}

/* The text is about to replace the stage, and would take with it what was built meanwhile. */
FOR_PAGE(hold_building, void, (bool has_mistake, bool is_trying))
{
    on_page.refusal = is_trying     ? "The scene is still being set up. Try again in a moment"
                      : has_mistake ? "The text has a mistake. Mend it in Edit, or undo it, before you build"
                                    : NULL;
}

FOR_PAGE(start_building, void, (void))
{
    begin_building(&on_page);
}

FOR_PAGE(shows_settings, bool, (void))
{
    bool shows_scene = on_page.in_hand == TOOL_SELECT && !on_page.settings_are_closed;
    return is_building(&on_page) && (on_page.picked.id != CAROM_NO_ID || shows_scene);
}

FOR_PAGE(holds_ball_tool, bool, (void))
{
    return on_page.in_hand == TOOL_BALL;
}

FOR_PAGE(is_dragging, bool, (void))
{
    return on_page.drag.kind != GESTURE_NONE;
}

FOR_PAGE(picked_id, double, (void))
{
    return (double)on_page.picked.id;
}

FOR_PAGE(picked_kind, int, (void))
{
    return (int)on_page.picked.kind;
}

FOR_PAGE(pick, void, (double id, int kind))
{
    on_page.picked = (thing){(int64_t)id, (thing_kind)kind};
}

FOR_PAGE(close_settings, void, (void))
{
    on_page.picked = NOTHING_PICKED;
    on_page.settings_are_closed = true;
}
