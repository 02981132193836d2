#include "viewer/hit_diagram.h"

#include "draw/marks.h"
#include "draw/text.h"

#define COLOR_ALONG COLOR_WARM
#define COLOR_ACROSS COLOR_ACCENT

/* In points. */
#define LONGEST_ARROW 130.0
#define SMALL_STAGE ((point){820, 360}) /* one that is narrower or lower gets the small table */
#define AXIS_ARROW 14                   /* in a heading */

#define ARROW_SHARE 0.35 /* of the stage's shorter side, at most */

typedef struct table_style {
    double width, row_height, margin, padding;
    double name_width; /* the two columns of figures share the rest */
    double print;      /* the size of its font */
} table_style;

static const table_style LARGE_TABLE = {400, 22, 20, 14, 106, 13};
static const table_style SMALL_TABLE = {304, 18, 6, 8, 76, 11};

#define ROUNDING 1e-9 /* of a ball's speed: a smaller part of its velocity is shown as 0 */

static bool is_happening(const sample *now, const carom_event *event)
{
    return (event->type & CAROM_EVENTS_IMPACTS) && event->time == now->settings.time;
}

static hit_side side_of(const sample *now, size_t index, point contact)
{
    hit_side side = {.ball = now->balls.ids[index],
                     .center = nearest_image(now, now->balls.positions[index], contact),
                     .before = now->balls.velocities[index],
                     .after = now->balls.velocities[index],
                     .radius = now->balls.radii[index]};
    for (size_t i = 0; i < now->events.count; i++) {
        const carom_event *event = &now->events.items[i];
        if (is_happening(now, event) && (event->ball == side.ball || event->other == side.ball)) {
            point impulse = along(times(event->normal, event->impulse), across(event->normal), event->friction_impulse);
            side.before = along(side.before, impulse, (event->ball == side.ball ? 1 : -1) / now->balls.masses[index]);
        }
    }
    return side;
}

hit hit_in(const sample *now)
{
    hit found = {0};
    for (size_t i = 0; i < now->events.count && found.ball_count == 0; i++) {
        const carom_event *event = &now->events.items[i];
        size_t indices[] = {sample_index(now, event->ball), sample_index(now, event->other)};
        if (is_happening(now, event)) {
            found = (hit){.contact = event->point, .normal = event->normal, .impulse = event->impulse};
            for (size_t side = 0; side < 2 && indices[side] != NOT_SAMPLED; side++) {
                found.sides[found.ball_count++] = side_of(now, indices[side], event->point);
            }
        }
    }
    return found;
}

/* The arrow `step` from `tail`, with its two parts and the rectangle that they make. */
static void draw_split(draw_list *list, point tail, point step, point normal, double strength)
{
    point tip = along(tail, step, 1);
    point parts[] = {along(tail, normal, dot(step, normal)), along(tail, across(normal), dot(step, across(normal)))};
    for (size_t i = 0; i < 2; i++) {
        draw_dashes(list, parts[i], tip, 1, mixed(COLOR_FLOOR, COLOR_FAINT_TEXT, 0.8 * strength));
    }
    draw_arrow(list, tail, tip, 2.5, mixed(COLOR_FLOOR, COLOR_WHITE, strength));
    draw_arrow(list, tail, parts[0], 2.5, mixed(COLOR_FLOOR, COLOR_ALONG, strength));
    draw_arrow(list, tail, parts[1], 2.5, mixed(COLOR_FLOOR, COLOR_ACROSS, strength));
}

static void draw_vectors(draw_list *list, const camera *view, const hit *shown, const painter *artist)
{
    point normal = direction_of(step_to_screen(view, shown->normal));
    point contact = to_screen(view, shown->contact);
    double fastest = 0;
    double reach = 0;
    double longest = fmin(LONGEST_ARROW, ARROW_SHARE * fmin(width_of(view->viewport), height_of(view->viewport)));
    for (const hit_side *side = shown->sides; side < shown->sides + shown->ball_count; side++) {
        drawn_ball look = {.paint =
                               mixed(ball_color(artist, sample_index(&artist->now, side->ball)), COLOR_FLOOR, 0.35)};
        draw_ball(list, to_screen(view, side->center), side->radius * view->scale, look);
        fastest = fmax(fastest, fmax(length_of(side->before), length_of(side->after)));
        reach = fmax(reach, 2 * side->radius * view->scale + longest);
    }
    draw_dashes(list, along(contact, normal, -reach), along(contact, normal, reach), 1.2, faded(COLOR_ALONG, 0.6));
    double seconds = fastest > 0 ? longest / view->scale / fastest : 0;
    for (const hit_side *side = shown->sides; side < shown->sides + shown->ball_count; side++) {
        point before = times(step_to_screen(view, side->before), seconds);
        draw_split(list, along(to_screen(view, side->center), before, -1), before, normal, 0.42);
    }
    for (const hit_side *side = shown->sides; side < shown->sides + shown->ball_count; side++) {
        draw_split(list, to_screen(view, side->center), times(step_to_screen(view, side->after), seconds), normal, 1);
    }
    draw_disc(list, contact, 3, COLOR_WHITE);
}

static phrase change_text(const hit_side *side, point axis)
{
    /* Undoing an impulse leaves rounding where there was an exact zero. */
    double noise = ROUNDING * fmax(length_of(side->before), length_of(side->after));
    double before = dot(side->before, axis);
    double after = dot(side->after, axis);
    return phrase_of("%s → %s", number_text(fabs(before) > noise ? before : 0).text,
                     number_text(fabs(after) > noise ? after : 0).text);
}

/* `axis` or its opposite: whichever points right on the screen, or up if it is steep. Which ball the engine lists first
 * then makes no difference to the signs. */
static point positive_way(const camera *view, point axis)
{
    point seen = step_to_screen(view, axis);
    return times(axis, (fabs(seen.x) >= fabs(seen.y) ? seen.x : -seen.y) < 0 ? -1 : 1);
}

/* In the corner of the stage that is furthest from the hit. It may overhang a small stage, but not the window. */
static rect table_card(const draw_list *list, const camera *view, const hit *shown, const table_style *look)
{
    point size = {fmin(look->width, width_of(list->canvas) - 2 * look->margin),
                  look->row_height * (double)(shown->ball_count + 2) + look->padding};
    rect room = padded(view->viewport, -look->margin);
    point off_middle = towards(middle_of(room), to_screen(view, shown->contact));
    point corner = {off_middle.x >= 0 ? room.min.x : room.max.x - size.x,
                    off_middle.y >= 0 ? room.min.y : room.max.y - size.y};
    return rect_at(fmax(corner.x, look->margin), fmax(corner.y, look->margin), size.x, size.y);
}

/* Under a heading whose arrow shows which way is positive. */
static void draw_column(draw_list *list, const camera *view, const hit *shown, const table_style *look, point top,
                        bool is_along)
{
    const char *heading = is_along ? "along the line" : "across it";
    color paint = is_along ? COLOR_ALONG : COLOR_ACROSS;
    point axis = positive_way(view, is_along ? shown->normal : across(shown->normal));
    font strong = {look->print, true};
    double heading_end = top.x + (text_width(list, heading, strong) - AXIS_ARROW - 4) / 2;
    point arrow = times(direction_of(step_to_screen(view, axis)), AXIS_ARROW / 2.0);
    point arrow_middle = {heading_end + 4 + AXIS_ARROW / 2.0, top.y};
    draw_text(list, (point){heading_end, top.y}, ANCHOR_RIGHT, strong, paint, heading);
    draw_arrow(list, along(arrow_middle, arrow, -1), along(arrow_middle, arrow, 1), 1.5, paint);
    for (size_t i = 0; i < shown->ball_count; i++) {
        draw_text(list, (point){top.x, top.y + look->row_height * (double)(i + 1)}, ANCHOR_MIDDLE,
                  (font){look->print, false}, COLOR_TEXT, change_text(&shown->sides[i], axis).text);
    }
}

static void draw_figures(draw_list *list, const camera *view, const hit *shown, const painter *artist,
                         const carom_world *world)
{
    bool is_small = width_of(view->viewport) < SMALL_STAGE.x || height_of(view->viewport) < SMALL_STAGE.y;
    const table_style *look = is_small ? &SMALL_TABLE : &LARGE_TABLE;
    rect card = table_card(list, view, shown, look);
    draw_card(list, card, COLOR_PANEL_EDGE);
    point row = {card.min.x + look->padding, card.min.y + (look->padding + look->row_height) / 2};
    double column = (width_of(card) - 2 * look->padding - look->name_width) / 2;
    draw_text(list, row, ANCHOR_LEFT, (font){look->print, true}, COLOR_TEXT, "Velocity");
    draw_column(list, view, shown, look, (point){row.x + look->name_width + 0.5 * column, row.y}, true);
    draw_column(list, view, shown, look, (point){row.x + look->name_width + 1.5 * column, row.y}, false);
    for (const hit_side *side = shown->sides; side < shown->sides + shown->ball_count; side++) {
        carom_ball_def ball = carom_ball_defaults();
        carom_get_ball(world, side->ball, &ball);
        row.y += look->row_height;
        draw_disc(list, (point){row.x + 5, row.y}, 5, ball_color(artist, sample_index(&artist->now, side->ball)));
        draw_paragraph(list, (point){row.x + 15, row.y}, look->name_width - 15, 1, (font){look->print, false},
                       COLOR_TEXT, ball.name ? ball.name : phrase_of("mass %s", number_text(ball.mass).text).text);
    }
    draw_text(list, (point){row.x, row.y + look->row_height}, ANCHOR_LEFT, FONT_SMALL, COLOR_FAINT_TEXT,
              phrase_of("Impulse %s. Dim arrows: before. Bright: after.", number_text(shown->impulse).text).text);
}

void draw_hit(draw_list *list, const camera *view, const hit *shown, const painter *artist, const carom_world *world)
{
    draw_clip(list, view->viewport);
    draw_box(list, view->viewport, 0, faded(COLOR_BACKGROUND, 0.6));
    draw_vectors(list, view, shown, artist);
    draw_clip(list, list->canvas);
    draw_figures(list, view, shown, artist, world);
}
