#include "viewer/icons.h"

#include "draw/marks.h"

#define PEN_WIDTH 1.6
#define MOST_PIECES 4
#define MOST_CORNERS 8

typedef enum piece_kind {
    PIECE_LINE,
    PIECE_POLYGON,
    PIECE_DISC,
    PIECE_RING,
} piece_kind;

/* Places are in points from the icon's middle, with y downwards. */
typedef struct piece {
    piece_kind kind;
    size_t count; /* of its places; 0: there is no piece */
    point places[MOST_CORNERS];
    double radius;
} piece;

/* clang-format off */
#define PLACES(...) .count = sizeof((point[]){__VA_ARGS__}) / sizeof(point), .places = {__VA_ARGS__}
#define LINE(...) {PIECE_LINE, PLACES(__VA_ARGS__)}
#define POLYGON(...) {PIECE_POLYGON, PLACES(__VA_ARGS__)}
#define DISC(x, y, size) {PIECE_DISC, PLACES({x, y}), .radius = (size)}
#define RING(x, y, size) {PIECE_RING, PLACES({x, y}), .radius = (size)}
#define BAR(left, right) POLYGON({left, -6}, {right, -6}, {right, 6}, {left, 6})
#define WEDGE(base, tip) POLYGON({base, -6}, {tip, 0}, {base, 6})
/* clang-format on */

static const piece ICONS[ICON_COUNT][MOST_PIECES] = {
    [ICON_SELECT] = {POLYGON({-4, -7}, {6, 2}, {-4, 6}), LINE({0, 2}, {3, 7})},
    [ICON_BALL] = {DISC(0, 0, 6)},
    [ICON_WALL] = {LINE({-6, 5}, {6, -5}), DISC(-6, 5, 2), DISC(6, -5, 2)},
    [ICON_ARC] = {LINE({-7, -3}, {-6.3, 0}, {-4.4, 2.5}, {-1.6, 3.8}, {1.6, 3.8}, {4.4, 2.5}, {6.3, 0}, {7, -3})},
    [ICON_PEG] = {RING(0, 0, 5.5), DISC(0, 0, 2)},
    [ICON_ZONE] = {LINE({-7, -6}, {7, -6}, {7, 6}, {-7, 6}, {-7, -6}), LINE({-4, 1}, {-2, -1.2}, {2, 1.2}, {4, -1})},
    [ICON_ROPE] = {RING(-5, -5, 1.6), LINE({-4, -4}, {4, 3}), DISC(4, 3, 3.6)},
    [ICON_ATTRACTOR] = {DISC(0, 0, 2.6), LINE({-8, -4}, {-5, 0}, {-8, 4}), LINE({8, -4}, {5, 0}, {8, 4})},
    [ICON_MORE] = {DISC(-5.5, 0, 1.7), DISC(0, 0, 1.7), DISC(5.5, 0, 1.7)},
    [ICON_ERASE] = {LINE({-3, 6}, {-7, 2}, {2, -7}, {7, -2}, {-1, 6}), LINE({-3, 6}, {7, 6}), LINE({-3, -2}, {2, 3})},
    [ICON_SNAP] = {LINE({-3, -6}, {-3, 6}), LINE({3, -6}, {3, 6}), LINE({-6, -3}, {6, -3}), LINE({-6, 3}, {6, 3})},
    [ICON_UNDO] = {LINE({-2, -6}, {-6, -2}, {-2, 2}), LINE({-6, -2}, {3, -2}, {6, 0}, {6, 4}, {3, 6}, {0, 6})},
    [ICON_REDO] = {LINE({2, -6}, {6, -2}, {2, 2}), LINE({6, -2}, {-3, -2}, {-6, 0}, {-6, 4}, {-3, 6}, {0, 6})},
    [ICON_CLEAR] = {LINE({-6, -4}, {6, -4}), LINE({-4.5, -4}, {-3.5, 6}, {3.5, 6}, {4.5, -4}),
                    LINE({-2, -6.5}, {2, -6.5})},
    [ICON_RESET] = {BAR(-6, -4), WEDGE(6, -4)},
    [ICON_REWIND] = {WEDGE(0, -8), WEDGE(7, -1)},
    [ICON_PAUSE] = {BAR(-5, -1), BAR(2, 6)},
    [ICON_PLAY] = {WEDGE(-4, 7)},
    [ICON_STEP] = {WEDGE(-6, 4), BAR(4, 6)},
    [ICON_HIT] = {DISC(-4.5, 1, 4.5), RING(4.5, 1, 3.8), LINE({0, -7}, {0, -5})},
    [ICON_MINUS] = {LINE({-5, 0}, {5, 0})},
    [ICON_PLUS] = {LINE({-5, 0}, {5, 0}), LINE({0, -5}, {0, 5})},
    [ICON_TRAILS] = {DISC(4, -2, 4), DISC(-3, 2.5, 2), DISC(-7, 5, 1.2)},
    [ICON_COLORS] = {DISC(0, -3.5, 3), DISC(-4, 3.5, 3), RING(4, 3.5, 2.4)},
    [ICON_ARROWS] = {DISC(-4, 4, 3), LINE({-4, 4}, {6, -6}), LINE({1, -6}, {6, -6}, {6, -1})},
    [ICON_PLOTS] = {LINE({-7, -6}, {-7, 6}, {7, 6}), LINE({-4, 2}, {-1, -3}, {2, 0}, {6, -5})},
    [ICON_SOUND] = {WEDGE(1, -6), LINE({-6, 0}, {-2, 0}), LINE({4, -4}, {6, -1.5}, {6, 1.5}, {4, 4})},
    [ICON_PREVIOUS] = {LINE({2, -5}, {-3, 0}, {2, 5})},
    [ICON_NEXT] = {LINE({-2, -5}, {3, 0}, {-2, 5})},
};

void draw_icon(draw_list *list, icon which, point middle, color paint)
{
    for (const piece *part = ICONS[which]; part < ICONS[which] + MOST_PIECES && part->count > 0; part++) {
        point places[MOST_CORNERS];
        for (size_t i = 0; i < part->count; i++) {
            places[i] = along(middle, part->places[i], 1);
        }
        if (part->kind == PIECE_LINE) {
            draw_line(list, places, part->count, PEN_WIDTH, paint);
        } else if (part->kind == PIECE_POLYGON) {
            draw_polygon(list, places, part->count, paint);
        } else if (part->kind == PIECE_DISC) {
            draw_disc(list, places[0], part->radius, paint);
        } else {
            draw_ring(list, places[0], part->radius, PEN_WIDTH, paint);
        }
    }
}
