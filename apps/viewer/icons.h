/* The small pictures on the toolbar's buttons. */
#ifndef CAROM_VIEWER_ICONS_H
#define CAROM_VIEWER_ICONS_H

#include "draw/list.h"

typedef enum icon {
    ICON_NONE,
    ICON_SELECT,
    ICON_BALL,
    ICON_WALL,
    ICON_ARC,
    ICON_PEG,
    ICON_ZONE,
    ICON_ROPE,
    ICON_ATTRACTOR,
    ICON_MORE,
    ICON_ERASE,
    ICON_SNAP,
    ICON_UNDO,
    ICON_REDO,
    ICON_CLEAR,
    ICON_RESET,
    ICON_REWIND,
    ICON_PAUSE,
    ICON_PLAY,
    ICON_STEP,
    ICON_HIT,
    ICON_MINUS,
    ICON_PLUS,
    ICON_TRAILS,
    ICON_COLORS,
    ICON_ARROWS,
    ICON_PLOTS,
    ICON_SOUND,
    ICON_PREVIOUS,
    ICON_NEXT,
    ICON_COUNT,
} icon;

/* It is about 16 points wide and 14 high. */
void draw_icon(draw_list *list, icon which, point middle, color paint);

#endif
