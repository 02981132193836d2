#include "games/pinball/layout.h"

#include "games/base/wall_shape.h"

#include <ctype.h>
#include <string.h>

/* For a scene with no ball or no walls to go by, in metres and kilograms. */
#define USUAL_RADIUS 0.0135
#define USUAL_MASS 0.08
#define USUAL_AREA rect_at(0, 0, 0.5, 1)

#define SERVING_GAP 0.05 /* radii between a new ball and the plunger, which may just have been let go */

static role role_of_rollover(const char *name)
{
    return !name                     ? ROLE_LANE
           : strstr(name, "outlane") ? ROLE_OUTLANE
           : strstr(name, "inlane")  ? ROLE_INLANE
           : strstr(name, "orbit")   ? ROLE_ORBIT
                                     : ROLE_LANE;
}

static role role_of(const pinball_layout *table, const carom_part_def *part)
{
    switch (part->type) {
    case CAROM_PART_FLIPPER:
        return remainder(part->up_angle - part->rest_angle, FULL_TURN) > 0 ? ROLE_LEFT_FLIPPER : ROLE_RIGHT_FLIPPER;
    case CAROM_PART_PLUNGER:
        return table->counts[ROLE_PLUNGER] == 0 ? ROLE_PLUNGER : ROLE_COUNT;
    case CAROM_PART_BUMPER:
        return ROLE_BUMPER;
    case CAROM_PART_SLINGSHOT:
        return ROLE_SLINGSHOT;
    case CAROM_PART_SPINNER:
        return ROLE_SPINNER;
    case CAROM_PART_DROP_TARGET:
        return ROLE_TARGET;
    case CAROM_PART_KICKER:
        return ROLE_KICKER;
    case CAROM_PART_LOCK:
        return ROLE_LOCK;
    case CAROM_PART_TARGET:
        return ROLE_STANDING_TARGET;
    case CAROM_PART_DIVERTER:
    case CAROM_PART_MAGNET:
    case CAROM_PART_KICKBACK:
        return ROLE_COIL;
    case CAROM_PART_ROLLOVER:
        return role_of_rollover(part->name);
    default:
        return ROLE_COUNT;
    }
}

static char letter_of(const char *name)
{
    size_t length = name ? strlen(name) : 0;
    bool has_one = length > 0 && (length == 1 || name[length - 2] == ' ') && isalnum((unsigned char)name[length - 1]);
    return (char)(has_one ? toupper((unsigned char)name[length - 1]) : 0);
}

static fixture fixture_of(carom_wall_id id, role kind, const carom_part_def *part, carom_wall_def outline)
{
    fixture made = {id,
                    kind,
                    part->center,
                    {0, 1},
                    part->radius,
                    letter_of(part->name),
                    kind == ROLE_LOCK ? (int)part->capacity : kind == ROLE_KICKER};
    if (part->type == CAROM_PART_FLIPPER) {
        /* The engine works out the turn, since its sine is the same on every machine and libm's is not. */
        point tip = outline.to;
        outline.angle = part->rest_angle;
        carom_pose_points(&outline, &tip, 1);
        made.facing = direction_of(towards(part->center, tip));
        made.size = part->length;
    } else if (outline.shape == CAROM_WALL_SEGMENT) {
        made.place = between(part->from, part->to, 0.5);
        made.facing = across(direction_of(towards(part->from, part->to)));
        made.size = distance(part->from, part->to);
    }
    return made;
}

/* The ball is like the scene's first, and lies on the plunger if there is one. */
static carom_ball_def ball_to_serve(const pinball_layout *table, const carom_world *world)
{
    carom_ball_def ball = carom_ball_defaults();
    ball.radius = USUAL_RADIUS;
    ball.mass = USUAL_MASS;
    ball.position = (point){middle_of(table->area).x, table->area.max.y - 3 * USUAL_RADIUS};
    for (carom_ball_id id = 0; id < carom_next_ball_id(world) && carom_get_ball(world, id, &ball) != CAROM_OK; id++) {
    }
    ball.name = NULL;
    ball.user_data = 0;
    ball.state = CAROM_BALL_FREE;
    int index = nth_fixture(table, ROLE_PLUNGER, 0);
    carom_part_def part;
    if (index >= 0 && carom_get_part(world, table->fixtures[index].id, &part) == CAROM_OK) {
        const fixture *plunger = &table->fixtures[index];
        ball.position = along(plunger->place, plunger->facing, part.thickness / 2 + (1 + SERVING_GAP) * ball.radius);
        ball.velocity = (point){0, 0};
        ball.spin = (carom_vec3){0, 0, 0};
    }
    return ball;
}

static point home_of(const pinball_layout *table)
{
    rect pivots = no_rect();
    double lowest = INFINITY;
    for (const fixture *part = table->fixtures; part < table->fixtures + table->count; part++) {
        lowest = part->kind <= ROLE_RIGHT_FLIPPER ? fmin(lowest, part->place.y) : lowest;
    }
    for (const fixture *part = table->fixtures; part < table->fixtures + table->count; part++) {
        if (part->kind <= ROLE_RIGHT_FLIPPER && part->place.y < lowest + part->size) {
            pivots = joined(pivots, square_around(part->place, 0));
        }
    }
    return isfinite(lowest) ? middle_of(pivots) : (point){middle_of(table->area).x, table->area.min.y};
}

void read_layout(pinball_layout *table, const carom_world *world)
{
    *table = (pinball_layout){.area = no_rect()};
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        carom_wall_def outline;
        carom_part_def part;
        if (carom_get_wall(world, id, &outline) != CAROM_OK) {
            continue;
        }
        table->area = joined(table->area, wall_extent(&outline));
        role kind = outline.part && carom_get_part(world, id, &part) == CAROM_OK ? role_of(table, &part) : ROLE_COUNT;
        if (kind != ROLE_COUNT && table->count < MOST_FIXTURES) {
            table->fixtures[table->count++] = fixture_of(id, kind, &part, outline);
            table->counts[kind]++;
        }
    }
    carom_world_def settings;
    carom_get_world(world, &settings);
    if (settings.bounds != CAROM_BOUNDS_OPEN) {
        table->area = (rect){settings.bounds_min, settings.bounds_max};
    } else if (width_of(table->area) < 0) {
        table->area = USUAL_AREA;
    }
    table->home = home_of(table);
    table->ball = ball_to_serve(table, world);
}

int balls_in(const carom_part_def *part)
{
    return part->type == CAROM_PART_LOCK ? (int)part->count : part->type == CAROM_PART_KICKER && part->down;
}

int fixture_index(const pinball_layout *table, carom_wall_id id)
{
    for (int i = 0; i < table->count; i++) {
        if (table->fixtures[i].id == id) {
            return i;
        }
    }
    return -1;
}

int nth_fixture(const pinball_layout *table, role kind, int skipped)
{
    for (int i = 0; i < table->count; i++) {
        if (table->fixtures[i].kind == kind && skipped-- == 0) {
            return i;
        }
    }
    return -1;
}
