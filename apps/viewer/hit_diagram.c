#include "viewer/hit_diagram.h"

#include "draw/marks.h"
#include "draw/text.h"

#define LONGEST_ARROW 130.0
#define COLOR_ALONG COLOR_WARM
#define COLOR_ACROSS COLOR_ACCENT
#define TABLE_WIDTH 372
#define ROW_HEIGHT 22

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
    for (const hit_side *side = shown->sides; side < shown->sides + shown->ball_count; side++) {
        drawn_ball look = {.paint =
                               mixed(ball_color(artist, sample_index(&artist->now, side->ball)), COLOR_FLOOR, 0.35)};
        draw_ball(list, to_screen(view, side->center), side->radius * view->scale, look);
        fastest = fmax(fastest, fmax(length_of(side->before), length_of(side->after)));
        reach = fmax(reach, 2 * side->radius * view->scale + LONGEST_ARROW);
    }
    draw_dashes(list, along(contact, normal, -reach), along(contact, normal, reach), 1.2, faded(COLOR_ALONG, 0.6));
    double seconds = fastest > 0 ? LONGEST_ARROW / view->scale / fastest : 0;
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

static void draw_figures(draw_list *list, const camera *view, const hit *shown, const painter *artist,
                         const carom_world *world)
{
    double height = ROW_HEIGHT * (double)(shown->ball_count + 2) + 14;
    /* In the corner that is furthest from the hit. */
    rect room = padded(view->viewport, -20);
    point off_middle = towards(middle_of(room), to_screen(view, shown->contact));
    rect card = rect_at(off_middle.x >= 0 ? room.min.x : room.max.x - TABLE_WIDTH,
                        off_middle.y >= 0 ? room.min.y : room.max.y - height, TABLE_WIDTH, height);
    draw_card(list, card, COLOR_PANEL_EDGE);
    point row = {card.min.x + 14, card.min.y + 18};
    double columns[] = {card.min.x + 176, card.min.x + 300};
    draw_text(list, row, ANCHOR_LEFT, FONT_STRONG, COLOR_TEXT, "Velocity");
    draw_text(list, (point){columns[0], row.y}, ANCHOR_MIDDLE, FONT_STRONG, COLOR_ALONG, "along the line");
    draw_text(list, (point){columns[1], row.y}, ANCHOR_MIDDLE, FONT_STRONG, COLOR_ACROSS, "across it");
    for (const hit_side *side = shown->sides; side < shown->sides + shown->ball_count; side++) {
        carom_ball_def ball = carom_ball_defaults();
        carom_get_ball(world, side->ball, &ball);
        row.y += ROW_HEIGHT;
        draw_disc(list, (point){row.x + 5, row.y}, 5, ball_color(artist, sample_index(&artist->now, side->ball)));
        draw_paragraph(list, (point){row.x + 16, row.y}, 90, 1, FONT_BODY, COLOR_TEXT,
                       ball.name ? ball.name : phrase_of("mass %s", number_text(ball.mass).text).text);
        draw_text(list, (point){columns[0], row.y}, ANCHOR_MIDDLE, FONT_BODY, COLOR_TEXT,
                  change_text(side, shown->normal).text);
        draw_text(list, (point){columns[1], row.y}, ANCHOR_MIDDLE, FONT_BODY, COLOR_TEXT,
                  change_text(side, across(shown->normal)).text);
    }
    draw_text(list, (point){row.x, row.y + ROW_HEIGHT}, ANCHOR_LEFT, FONT_SMALL, COLOR_FAINT_TEXT,
              phrase_of("Impulse %s. Dim arrows: before. Bright: after.", number_text(shown->impulse).text).text);
}

void draw_hit(draw_list *list, const camera *view, const hit *shown, const painter *artist, const carom_world *world)
{
    draw_clip(list, view->viewport);
    draw_box(list, view->viewport, 0, faded(COLOR_BACKGROUND, 0.6));
    draw_vectors(list, view, shown, artist);
    draw_figures(list, view, shown, artist, world);
    draw_clip(list, list->canvas);
}
