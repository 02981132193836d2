/* The defaults are those of a machine with a 27 mm ball: see docs/pinball.md. */
#include "pinball/part_def.h"

#include "math/trig.h"
#include "world/check.h"

#define DEGREES (PI / 180)

const char *carom_part_type_name(carom_part_type type)
{
    static const char *const NAMES[] = {NULL,      "flipper",  "plunger",     "bumper", "slingshot", "gate",
                                        "spinner", "rollover", "drop_target", "kicker", "drain"};
    return (unsigned)type <= CAROM_PART_DRAIN ? NAMES[type] : NULL;
}

static const carom_part_def USUAL[CAROM_PART_DRAIN + 1] = {
    [CAROM_PART_FLIPPER] = {.restitution = 0.8,
                            .friction = 0.6,
                            .radius = 0.0116,
                            .length = 0.07,
                            .tip_radius = 0.007,
                            .rest_angle = -31 * DEGREES,
                            .up_angle = 20 * DEGREES,
                            .inertia = 1.31e-4,
                            .coil_torque = 0.513,
                            .coil_rise = 0.03,
                            .hold_share = 0.75,
                            .fade_angle = 6 * DEGREES,
                            .spring_torque = 0.0308,
                            .stop_restitution = 0.3,
                            .restitution_falloff = 0.43},
    [CAROM_PART_PLUNGER] = {.restitution = 0.45, .speed = 3, .delay = 1, .stroke = 0.043, .mass = 2.4},
    [CAROM_PART_BUMPER] = {.radius = 0.024, .speed = 0.81, .threshold = 0.054},
    [CAROM_PART_SLINGSHOT] = {.speed = 2.16, .threshold = 0.1},
    [CAROM_PART_GATE] = {.one_way = true, .mass = 0.002, .vane_length = 0.016, .damping = 1.5},
    [CAROM_PART_SPINNER] = {.mass = 0.004, .vane_length = 0.016, .damping = 1.2},
    [CAROM_PART_ROLLOVER] = {.radius = 0.003},
    [CAROM_PART_DROP_TARGET] = {.thickness = 0.004, .threshold = 0.1},
    [CAROM_PART_KICKER] = {.radius = 0.012, .speed = 1, .direction = -90 * DEGREES, .delay = 1},
};

carom_part_def carom_part_defaults(carom_part_type type)
{
    carom_part_def defaults = USUAL[(unsigned)type <= CAROM_PART_DRAIN ? type : CAROM_PART_NONE];
    defaults.type = type;
    defaults.layers = 1;
    defaults.collides_with = CAROM_ALL_LAYERS;
    defaults.restitution = defaults.restitution > 0 ? defaults.restitution : CAROM_INHERIT;
    defaults.friction = defaults.friction > 0 ? defaults.friction : CAROM_INHERIT;
    defaults.held = CAROM_NO_ID;
    return defaults;
}

static bool is_round(carom_part_type type)
{
    return type == CAROM_PART_BUMPER || type == CAROM_PART_ROLLOVER || type == CAROM_PART_KICKER;
}

static bool has_thickness(carom_part_type type)
{
    return type == CAROM_PART_PLUNGER || type == CAROM_PART_SLINGSHOT || type == CAROM_PART_DROP_TARGET;
}

static carom_status check_place(const carom_part_def *def)
{
    if (is_round(def->type) || def->type == CAROM_PART_FLIPPER) {
        TRY(crm_check_vector("center", def->center));
        return crm_check_positive("radius", def->radius);
    }
    TRY(crm_check_vector("from", def->from));
    TRY(crm_check_vector("to", def->to));
    if (vec2_length(vec2_sub(def->to, def->from)) < CAROM_MIN_MAGNITUDE) {
        return crm_fail(CAROM_INVALID, "to must differ from from: a %s needs a length",
                        carom_part_type_name(def->type));
    }
    return has_thickness(def->type) ? crm_check_not_negative("thickness", def->thickness) : CAROM_OK;
}

static carom_status check_flipper(const carom_part_def *def)
{
    TRY(crm_check_positive("length", def->length));
    TRY(crm_check_positive("tip_radius", def->tip_radius));
    TRY(crm_check_number("rest_angle", def->rest_angle));
    TRY(crm_check_number("up_angle", def->up_angle));
    if (fabs(crm_stroke_span(def)) < 1e-6) {
        return crm_fail(CAROM_INVALID, "up_angle must differ from the angle at rest");
    }
    TRY(crm_check_positive("inertia", def->inertia));
    TRY(crm_check_positive("coil_torque", def->coil_torque));
    TRY(crm_check_not_negative("coil_rise", def->coil_rise));
    TRY(crm_check_range("hold_share", def->hold_share, 0, 1));
    TRY(crm_check_not_negative("fade_angle", def->fade_angle));
    TRY(crm_check_positive("spring_torque", def->spring_torque));
    TRY(crm_check_range("stop_restitution", def->stop_restitution, 0, 0.9));
    TRY(crm_check_not_negative("restitution_falloff", def->restitution_falloff));
    return crm_check_range("coil", def->coil, 0, 1);
}

static carom_status check_works(const carom_part_def *def)
{
    switch (def->type) {
    case CAROM_PART_FLIPPER:
        return check_flipper(def);
    case CAROM_PART_PLUNGER:
        TRY(crm_check_positive("speed", def->speed));
        TRY(crm_check_positive("delay", def->delay));
        TRY(crm_check_positive("stroke", def->stroke));
        return crm_check_positive("mass", def->mass);
    case CAROM_PART_BUMPER:
    case CAROM_PART_SLINGSHOT:
        TRY(crm_check_not_negative("speed", def->speed));
        return crm_check_not_negative("threshold", def->threshold);
    case CAROM_PART_DROP_TARGET:
        return crm_check_not_negative("threshold", def->threshold);
    case CAROM_PART_GATE:
    case CAROM_PART_SPINNER:
        TRY(crm_check_not_negative("mass", def->mass));
        TRY(crm_check_positive("vane_length", def->vane_length));
        return crm_check_range("damping", def->damping, 0, 1000);
    case CAROM_PART_KICKER:
        TRY(crm_check_positive("speed", def->speed));
        TRY(crm_check_number("direction", def->direction));
        return crm_check_not_negative("delay", def->delay);
    default:
        return CAROM_OK;
    }
}

carom_status crm_check_part_def(const carom_part_def *def)
{
    if (carom_part_type_name(def->type) == NULL) {
        return crm_fail(CAROM_INVALID, "type must be a carom_part_type, not %d", (int)def->type);
    }
    TRY(def->name != NULL ? crm_check_name(def->name) : CAROM_OK);
    TRY(crm_check_material("", (material){def->restitution, def->friction, CAROM_INHERIT}, true));
    TRY(check_place(def));
    TRY(check_works(def));
    bool strokes = def->type == CAROM_PART_FLIPPER || def->type == CAROM_PART_PLUNGER;
    TRY(strokes || (def->type == CAROM_PART_KICKER && def->down) ? crm_check_range("travel", def->travel, 0, 1)
                                                                 : crm_check_number("travel", def->travel));
    TRY(crm_check_number("coil", def->coil));
    return crm_check_number("travel_rate", def->travel_rate);
}

double crm_stroke_span(const carom_part_def *def)
{
    return def->type == CAROM_PART_FLIPPER ? crm_wrap_angle(def->up_angle - def->rest_angle) : -def->stroke;
}

void crm_pose_stroke(carom_wall_def *outline, const carom_part_def *def, double rate)
{
    double span = crm_stroke_span(def);
    if (def->type == CAROM_PART_FLIPPER) {
        outline->angle = crm_wrap_angle(def->travel == 1 ? def->up_angle : def->rest_angle + span * def->travel);
        outline->spin = span * rate;
    } else {
        outline->offset = vec2_scale(part_facing(def), span * def->travel);
        outline->velocity = vec2_scale(part_facing(def), span * rate);
    }
}

carom_wall_def crm_part_outline(const carom_part_def *def)
{
    carom_wall_def outline = carom_wall_defaults();
    outline.part = def->type;
    outline.name = def->name;
    outline.user_data = def->user_data;
    outline.color = def->color;
    outline.layers = def->layers;
    outline.collides_with = def->type == CAROM_PART_DROP_TARGET && def->down ? 0 : def->collides_with;
    outline.restitution = def->restitution;
    outline.friction = def->friction;
    outline.sensor = def->type == CAROM_PART_ROLLOVER || def->type == CAROM_PART_SPINNER;
    outline.pocket = def->type == CAROM_PART_DRAIN;
    outline.one_way = def->type == CAROM_PART_GATE && def->one_way;
    if (def->type == CAROM_PART_FLIPPER) {
        outline.shape = CAROM_WALL_CAPSULE;
        outline.has_pivot = true;
        outline.from = outline.pivot = def->center;
        outline.to = (vec2){def->center.x + def->length, def->center.y};
        outline.radius = def->radius;
        outline.tip_radius = def->tip_radius;
    } else if (is_round(def->type)) {
        outline.shape = CAROM_WALL_CIRCLE;
        outline.center = def->center;
        outline.radius = def->radius;
    } else {
        outline.from = def->from;
        outline.to = def->to;
        outline.thickness = has_thickness(def->type) ? def->thickness : 0;
    }
    if (def->type == CAROM_PART_FLIPPER || def->type == CAROM_PART_PLUNGER) {
        crm_pose_stroke(&outline, def, 0);
    }
    return outline;
}
