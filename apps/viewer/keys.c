#include "viewer/keys.h"

#include <ctype.h>
#include <string.h>

static bool is_key(const char *name, const char *key)
{
    return name && key && strcmp(name, key) == 0;
}

/* The command that a key gives, or COMMAND_COUNT. The search runs backwards, so that a game's keys hide the viewer's.
 */
static command command_of(const viewer *self, const char *key)
{
    for (command which = commands_end(self); which-- > 0;) {
        const control *entry = command_is_offered(self, which) ? control_of(self, which) : NULL;
        if (entry && (is_key(entry->key, key) || is_key(entry->other_key, key))) {
            return which;
        }
    }
    return COMMAND_COUNT;
}

phrase key_label_of(const viewer *self, command which)
{
    const control *entry = control_of(self, which);
    if (which >= DO_GAME || command_of(self, entry->key) == which) {
        return phrase_of("%s", entry->key_label ? entry->key_label : "");
    }
    phrase other = phrase_of("%s", command_of(self, entry->other_key) == which ? entry->other_key : "");
    other.text[0] = (char)toupper((unsigned char)other.text[0]);
    return other;
}

static key_slot slot_of(const viewer *self, command which, const char *key)
{
    return is_key(control_of(self, which)->other_key, key) ? OTHER_KEY : MAIN_KEY;
}

void viewer_key_down(viewer *self, const char *key, bool is_repeat)
{
    command which = command_of(self, key);
    if (which != COMMAND_COUNT && (!is_repeat || control_of(self, which)->repeats)) {
        begin_command(self, which, slot_of(self, which, key));
    }
}

void viewer_key_up(viewer *self, const char *key)
{
    command which = command_of(self, key);
    if (which != COMMAND_COUNT) {
        end_command(self, which, slot_of(self, which, key));
    }
}

void viewer_release_keys(viewer *self)
{
    self->rewinding = false;
    for (command which = DO_GAME; which < commands_end(self); which++) {
        end_command(self, which, MAIN_KEY);
        end_command(self, which, OTHER_KEY);
    }
}
