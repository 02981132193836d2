#include "draw/color.h"

#include "draw/geometry.h"
#include "games/base/vector.h"

color faded(color paint, double share)
{
    color alpha = (color)lround(channel_of(paint, ALPHA) * within(share, 0, 1));
    return alpha << ALPHA | (paint & 0xffffffU);
}

color mixed(color from, color to, double share)
{
    /* Alternate channels are mixed side by side in one multiplication, since this runs for every ball. */
    const color mask = 0x00ff00ffU;
    color weight = (color)(within(share, 0, 1) * 256);
    color blue_red = ((from & mask) * (256 - weight) + (to & mask) * weight) >> 8;
    color green_alpha = (from >> 8 & mask) * (256 - weight) + (to >> 8 & mask) * weight;
    return (blue_red & mask) | (green_alpha & ~mask);
}

color ink_on(color ground)
{
    double brightness =
        0.3 * channel_of(ground, RED) + 0.6 * channel_of(ground, GREEN) + 0.1 * channel_of(ground, BLUE);
    return brightness > 150 ? COLOR_BACKGROUND : COLOR_WHITE;
}

color distinct_color(uint64_t index)
{
    static const color palette[] = {0xffff6b5e, 0xff45b6ff, 0xffffcc47, 0xff4ddba0,
                                    0xffb48cff, 0xffff9447, 0xff4fe0e6, 0xffff7ac2};
    return palette[index % COUNT_OF(palette)];
}

static color on_scale(const color *stops, size_t count, double share)
{
    double place = (share > 0 ? within(share, 0, 1) : 0) * (double)(count - 1);
    size_t below = (size_t)place;
    return below + 1 < count ? mixed(stops[below], stops[below + 1], place - (double)below) : stops[count - 1];
}

color speed_color(double share)
{
    static const color stops[] = {0xff4a66f0, 0xff2fb4f2, 0xff52e3b0, 0xffffdc55, 0xffff8a3d, 0xffff4560};
    return on_scale(stops, COUNT_OF(stops), share);
}

color mass_color(double share)
{
    static const color stops[] = {0xff7fd0ff, 0xff6fe3b8, 0xffffd35c, 0xffff8a47, 0xffe8405f, 0xff9440c9};
    return on_scale(stops, COUNT_OF(stops), share);
}
