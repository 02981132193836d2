#include "scene/common/color.h"

#include "scene/common/nearest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define OPAQUE 0xff000000U

static const struct {
    const char *name;
    uint32_t rgb;
} named[] = {
    {"aqua", 0x00ffff},        {"beige", 0xf5f5dc},      {"black", 0x000000},     {"blue", 0x0000ff},
    {"brown", 0xa52a2a},       {"chocolate", 0xd2691e},  {"coral", 0xff7f50},     {"crimson", 0xdc143c},
    {"cyan", 0x00ffff},        {"darkblue", 0x00008b},   {"darkgray", 0xa9a9a9},  {"darkgreen", 0x006400},
    {"darkgrey", 0xa9a9a9},    {"darkorange", 0xff8c00}, {"darkred", 0x8b0000},   {"dodgerblue", 0x1e90ff},
    {"forestgreen", 0x228b22}, {"fuchsia", 0xff00ff},    {"gold", 0xffd700},      {"gray", 0x808080},
    {"green", 0x008000},       {"grey", 0x808080},       {"hotpink", 0xff69b4},   {"indigo", 0x4b0082},
    {"ivory", 0xfffff0},       {"khaki", 0xf0e68c},      {"lavender", 0xe6e6fa},  {"lightblue", 0xadd8e6},
    {"lightgray", 0xd3d3d3},   {"lightgreen", 0x90ee90}, {"lightgrey", 0xd3d3d3}, {"lime", 0x00ff00},
    {"limegreen", 0x32cd32},   {"magenta", 0xff00ff},    {"maroon", 0x800000},    {"navy", 0x000080},
    {"olive", 0x808000},       {"orange", 0xffa500},     {"orangered", 0xff4500}, {"orchid", 0xda70d6},
    {"pink", 0xffc0cb},        {"plum", 0xdda0dd},       {"purple", 0x800080},    {"red", 0xff0000},
    {"royalblue", 0x4169e1},   {"salmon", 0xfa8072},     {"seagreen", 0x2e8b57},  {"sienna", 0xa0522d},
    {"silver", 0xc0c0c0},      {"skyblue", 0x87ceeb},    {"slategray", 0x708090}, {"slategrey", 0x708090},
    {"steelblue", 0x4682b4},   {"tan", 0xd2b48c},        {"teal", 0x008080},      {"tomato", 0xff6347},
    {"turquoise", 0x40e0d0},   {"violet", 0xee82ee},     {"wheat", 0xf5deb3},     {"white", 0xffffff},
    {"yellow", 0xffff00},
};

static bool parse_hex(const char *text, uint32_t *color)
{
    static const char digits[] = "0123456789abcdef";
    size_t length = strlen(text);
    if (length != 3 && length != 4 && length != 6 && length != 8) {
        return false;
    }
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        const char *found = strchr(digits, crs_lower(text[i]));
        if (!found) {
            return false;
        }
        uint32_t digit = (uint32_t)(found - digits);
        bits = length <= 4 ? bits << 8 | digit * 0x11 : bits << 4 | digit;
    }
    *color = length % 3 == 0 ? OPAQUE | bits : bits << 24 | bits >> 8;
    return true;
}

bool crs_parse_color(const char *text, uint32_t *color)
{
    if (text[0] == '#') {
        return parse_hex(text + 1, color);
    }
    for (size_t i = 0; i < sizeof named / sizeof *named; i++) {
        if (crs_equal_ignoring_case(text, named[i].name)) {
            *color = OPAQUE | named[i].rgb;
            return true;
        }
    }
    return false;
}

color_text crs_color_text(uint32_t color)
{
    color_text result;
    snprintf(result.text, sizeof result.text, "#%08" PRIx32, color << 8 | color >> 24);
    if (color >= OPAQUE) {
        result.text[sizeof "#rrggbb" - 1] = '\0';
    }
    return result;
}
