/* The draw list: one picture as plain shapes, which the window, the picture files and any other back end draw.
 *
 * Places are in points, with y down; a back end may put any number of pixels in a point. Angles run from x towards y,
 * so clockwise. Shapes that cannot be seen are left out and huge ones are cut down, so that a back end only ever meets
 * moderate numbers. */
#ifndef CAROM_DRAW_LIST_H
#define CAROM_DRAW_LIST_H

#include "draw/color.h"
#include "draw/geometry.h"
#include "games/base/vector.h"

typedef enum item_kind {
    ITEM_DISC,    /* circle */
    ITEM_GLOW,    /* circle: fades outwards, as GLOW_FADE says */
    ITEM_ARC,     /* circle, width: with round ends */
    ITEM_LINE,    /* points, width: with round ends and joints */
    ITEM_POLYGON, /* points, is_intricate */
    ITEM_STREAK,  /* points, taper: a gently curved line whose width and opacity change from end to end */
    ITEM_BALLS,   /* balls: see ball_look.h */
    ITEM_TEXT,    /* text */
    ITEM_CLIP,    /* clip: what follows is drawn only inside it */
} item_kind;

typedef enum text_anchor {
    ANCHOR_LEFT,
    ANCHOR_MIDDLE,
    ANCHOR_RIGHT,
} text_anchor;

/* The share of a text's width that lies to the left of its place. */
static inline double anchor_share(text_anchor anchor)
{
    return anchor == ANCHOR_LEFT ? 0 : anchor == ANCHOR_MIDDLE ? 0.5 : 1;
}

#define FONT_FAMILY "Inter"

typedef struct font {
    double size;
    bool bold;
} font;

/* As the paint of a ball: only its shade and its gloss, over a body that is drawn already. */
#define GLAZE 0U

typedef struct drawn_ball {
    float x, y, radius;
    float angle;
    float core; /* the radius of the dark core that shows its mass, as a share of its own; 0: none */
    color paint;
    bool marked; /* it has the marks that show its spin */
} drawn_ball;

/* The width and the opacity of a streak at its first and its last point, as shares of the item's. */
typedef struct taper {
    double width[2], opacity[2];
} taper;

typedef struct draw_item {
    item_kind kind;
    color paint;
    double width;
    size_t first, count; /* of the list's points, balls or letters */
    union {
        struct {
            point center;
            double radius, start, sweep;
        } circle;
        struct {
            point place; /* on the baseline */
            font face;
            text_anchor anchor;
        } text;
        taper taper;
        rect clip;
        bool is_intricate; /* false: convex, or a band whose sides run from the first point and have equally many */
    };
} draw_item;

/* The width of some text, in points. */
typedef double (*text_measure)(void *context, const char *text, font face);

/* Replaces the bytes that are not UTF-8, in place. */
typedef void (*text_repair)(char *text, size_t capacity);

/* Sets starts[i] where byte i starts what a reader sees as one letter: with its accents, say, or a whole flag. */
typedef void (*letter_marker)(const char *text, bool *starts);

/* All zero is a list that is ready for list_begin(). */
typedef struct draw_list {
    rect canvas, clip;
    color background;
    VECTOR(draw_item) items;
    VECTOR(point) points;
    VECTOR(drawn_ball) balls;
    VECTOR(char) letters; /* each text has no control characters, and ends in a zero */
    text_measure measure; /* the back end's; NULL: an estimate */
    void *measure_context;
    text_repair repair;         /* the back end's; NULL: it repairs text as it decodes it */
    letter_marker mark_letters; /* the back end's; NULL: each character is a letter */
    bool incomplete;            /* memory ran out */
} draw_list;

/* Empties the list, and keeps its memory for the new picture. */
void list_begin(draw_list *list, double width, double height, color background);

void list_free(draw_list *list);

void list_add(draw_list *list, draw_item item);

void draw_clip(draw_list *list, rect area);

void draw_disc(draw_list *list, point center, double radius, color paint);

void draw_glow(draw_list *list, point center, double radius, color paint);

/* `sweep` is from 0 to a full turn. */
void draw_arc(draw_list *list, point center, double radius, double start, double sweep, double width, color paint);

void draw_line(draw_list *list, const point *points, size_t count, double width, color paint);

void draw_segment(draw_list *list, point from, point to, double width, color paint);

/* It must be convex, or a band. */
void draw_polygon(draw_list *list, const point *points, size_t count, color paint);

/* Any polygon that does not cross itself. The window does not smooth its edge, so draw a line along that. */
void draw_area(draw_list *list, const point *points, size_t count, color paint);

void draw_box(draw_list *list, rect area, double corner_radius, color paint);

void draw_streak(draw_list *list, const point *points, size_t count, double width, taper ends, color paint);

/* The place and the radius of `look` are ignored. */
void draw_ball(draw_list *list, point center, double radius, drawn_ball look);

/* Cuts a segment down to its part inside `area`; false if there is none. */
bool clip_segment(rect area, point *from, point *to);

/* For back ends: the two edges of a streak at one of its points, and how far along the streak that is, from 0 to 1. */
double streak_edges(const draw_list *list, const draw_item *streak, size_t index, point *left, point *right);

/* A corner of a streak's outline, which has twice as many as the streak has points. */
point streak_corner(const draw_list *list, const draw_item *streak, size_t corner);

#endif
