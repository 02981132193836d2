#include "viewer/cue/grounds.h"

#include "draw/walls.h"
#include "games/base/wall_shape.h"
#include "games/cue/tally.h"

#include <stdlib.h>

#define VIEW_MARGIN 0.02 /* round a hole, as a share of its longer side */
#define MOST_SIDES 512   /* of all fences; with more there is no rough */
#define OVERLAP 0.75     /* points by which the pieces of the rough run under each other, so that no seam shows */
#define COLOR_ROUGH 0xff12301fU
#define COLOR_FENCE 0xffa8703fU

rect hole_in_view(const void *tally, const carom_world *world, rect whole)
{
    golf_hole hole;
    double size = find_hole_in_play(tally, world, &hole) ? fmax(width_of(hole.area), height_of(hole.area)) : 0;
    return size > 0 ? padded(hole.area, VIEW_MARGIN * size) : whole;
}

/* On the screen. */
typedef struct fence_side {
    point top, bottom;
    int fence;
} fence_side;

typedef struct outline {
    carom_wall_def fences[MOST_HOLES];
    int fence_count;
    fence_side sides[MOST_SIDES];
    size_t count;
} outline;

/* Where a side crosses the top and the bottom of a level band of the screen. */
typedef struct crossing {
    double top, bottom;
    int fence;
} crossing;

static bool trace_fences(outline *all, const camera *view, const carom_world *world)
{
    all->count = 0;
    all->fence_count = 0;
    for (golf_hole hole; find_hole(world, all->fence_count, &hole); all->fence_count++) {
        carom_wall_def *fence = &all->fences[all->fence_count];
        if (hole.fence == CAROM_NO_ID || carom_get_wall(world, hole.fence, fence) != CAROM_OK || fence->zone ||
            fence->shape != CAROM_WALL_CHAIN || !fence->closed || fence->point_count > MOST_SIDES - all->count) {
            return false;
        }
        for (size_t i = 0; i < fence->point_count; i++) {
            point from = to_screen(view, wall_point(fence, i));
            point to = to_screen(view, wall_point(fence, (i + 1) % fence->point_count));
            all->sides[all->count++] =
                from.y < to.y ? (fence_side){from, to, all->fence_count} : (fence_side){to, from, all->fence_count};
        }
    }
    return true;
}

static int leftmost_first(const void *first, const void *second)
{
    const crossing *one = first;
    const crossing *other = second;
    double lead = one->top + one->bottom - other->top - other->bottom;
    return (lead > 0) - (lead < 0);
}

static double x_at(const fence_side *side, double y)
{
    return between(side->top, side->bottom, (y - side->top.y) / (side->bottom.y - side->top.y)).x;
}

/* No fence has a corner within the band, so the rough in it is a row of trapezia. */
static void draw_band(draw_list *list, const outline *all, double top, double bottom)
{
    crossing found[MOST_SIDES + 1];
    size_t count = 0;
    rect reach = list->clip;
    for (const fence_side *side = all->sides; side < all->sides + all->count; side++) {
        if (side->top.y <= top && side->bottom.y >= bottom) {
            found[count++] = (crossing){x_at(side, top), x_at(side, bottom), side->fence};
            reach = joined(reach, joined(square_around(side->top, 0), square_around(side->bottom, 0)));
        }
    }
    qsort(found, count, sizeof *found, leftmost_first);
    found[count++] = (crossing){reach.max.x, reach.max.x, 0};
    crossing left = {reach.min.x, reach.min.x, 0};
    uint32_t inside = 0; /* a bit for each fence */
    for (size_t i = 0; i < count; left = found[i++]) {
        if (!inside) {
            draw_polygon(list,
                         (point[]){{left.top, top - OVERLAP},
                                   {found[i].top, top - OVERLAP},
                                   {found[i].bottom, bottom + OVERLAP},
                                   {left.bottom, bottom + OVERLAP}},
                         4, COLOR_ROUGH);
        }
        inside ^= 1U << found[i].fence;
    }
}

void draw_rough(draw_list *list, const camera *view, const carom_world *world)
{
    outline all;
    if (!trace_fences(&all, view, world)) {
        return;
    }
    double top = list->clip.min.y;
    while (top < list->clip.max.y) {
        double bottom = list->clip.max.y;
        for (const fence_side *side = all.sides; side < all.sides + all.count; side++) {
            bottom = fmin(bottom, side->top.y > top ? side->top.y : side->bottom.y > top ? side->bottom.y : bottom);
        }
        draw_band(list, &all, top, bottom);
        top = bottom;
    }
    /* The rough has covered the outer half of each fence. */
    for (const carom_wall_def *fence = all.fences; fence < all.fences + all.fence_count; fence++) {
        color paint = fence->color ? fence->color : COLOR_FENCE;
        fill_wall(list, view, fence, 0, mixed(paint, COLOR_BLACK, 0.45));
        fill_wall(list, view, fence, -1.5, paint);
    }
}
