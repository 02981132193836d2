/* What all parts do by their row in the table of kinds: names, defaults, checks and outlines. */
#include "parts/kinds.h"

#define LIST_KIND(type, behaviour) [type] = &(behaviour),

static const wall_behaviour PLAIN_WALL = {.fields = (const part_field[]){{0}}};
static const wall_behaviour *const KINDS[] = {[CAROM_PART_NONE] = &PLAIN_WALL, PART_KINDS(LIST_KIND)};

static const wall_behaviour *kind_of(carom_part_type type)
{
    return (unsigned)type < sizeof KINDS / sizeof KINDS[0] ? KINDS[type] : &PLAIN_WALL;
}

const wall_behaviour *crm_behaviour_of(const carom_wall_def *def)
{
    return def->zone != NULL                             ? &crm_zone
           : def->part == CAROM_PART_NONE && def->pocket ? &crm_pocket
                                                         : kind_of(def->part);
}

const char *carom_part_type_name(carom_part_type type)
{
    return kind_of(type)->name;
}

carom_field_use carom_part_field_use(carom_part_type type, const char *name)
{
    for (const part_field *field = kind_of(type)->fields; name != NULL && field->name != NULL; field++) {
        if (strcmp(field->name, name) == 0) {
            return field->is_required ? CAROM_FIELD_REQUIRED : CAROM_FIELD_OPTIONAL;
        }
    }
    return CAROM_FIELD_UNUSED;
}

static bool uses(const carom_part_def *def, const char *name)
{
    return carom_part_field_use(def->type, name) != CAROM_FIELD_UNUSED;
}

carom_part_def carom_part_defaults(carom_part_type type)
{
    carom_part_def defaults = kind_of(type)->defaults;
    defaults.type = type;
    defaults.layers = 1;
    defaults.collides_with = CAROM_ALL_LAYERS;
    defaults.restitution = defaults.restitution > 0 ? defaults.restitution : CAROM_INHERIT;
    defaults.friction = defaults.friction > 0 ? defaults.friction : CAROM_INHERIT;
    defaults.held = CAROM_NO_ID;
    return defaults;
}

static carom_status check_field(const carom_part_def *def, const part_field *field)
{
    vec2 value = {0, 0};
    memcpy(&value, (const char *)def + field->offset,
           field->rule == FIELD_ANY     ? 0
           : field->rule == FIELD_POINT ? sizeof value
                                        : sizeof value.x);
    switch (field->rule) {
    case FIELD_POSITIVE:
        return crm_check_positive(field->name, value.x);
    case FIELD_NOT_NEGATIVE:
        return crm_check_not_negative(field->name, value.x);
    case FIELD_UP_TO:
        return crm_check_range(field->name, value.x, 0, field->most);
    default:
        return crm_check_vector(field->name, value);
    }
}

carom_status crm_check_part_def(const carom_part_def *def)
{
    const wall_behaviour *kind = kind_of(def->type);
    if (kind->name == NULL) {
        return crm_fail(CAROM_INVALID, "type must be a carom_part_type, not %d", (int)def->type);
    }
    TRY(def->name != NULL ? crm_check_name(def->name) : CAROM_OK);
    TRY(crm_check_material("", (material_values){def->restitution, def->friction, CAROM_INHERIT}, true));
    for (const part_field *field = kind->fields; field->name != NULL; field++) {
        TRY(check_field(def, field));
    }
    if (uses(def, "from") && vec2_length(vec2_sub(def->to, def->from)) < CAROM_MIN_MAGNITUDE) {
        return crm_fail(CAROM_INVALID, "to must differ from from: a %s needs a length", kind->name);
    }
    TRY(kind->check != NULL ? kind->check(def) : CAROM_OK);
    TRY(crm_check_number("travel", def->travel));
    TRY(crm_check_number("coil", def->coil));
    return crm_check_number("travel_rate", def->travel_rate);
}

carom_status crm_shift_part(carom_part_def *def, vec2 step)
{
    if (uses(def, "from")) {
        def->from = vec2_add(def->from, step);
        def->to = vec2_add(def->to, step);
    } else {
        def->center = vec2_add(def->center, step);
    }
    return crm_check_part_def(def);
}

carom_wall_def crm_part_outline(const carom_part_def *def)
{
    carom_wall_def outline = carom_wall_defaults();
    outline.part = def->type;
    outline.name = def->name;
    outline.user_data = def->user_data;
    outline.color = def->color;
    outline.layers = def->layers;
    outline.elevation = def->elevation;
    outline.collides_with = def->collides_with;
    outline.restitution = def->restitution;
    outline.friction = def->friction;
    if (uses(def, "from")) {
        outline.from = def->from;
        outline.to = def->to;
        outline.thickness = uses(def, "thickness") ? def->thickness : 0;
    } else {
        outline.shape = CAROM_WALL_CIRCLE;
        outline.center = def->center;
        outline.radius = def->radius;
    }
    if (kind_of(def->type)->outline != NULL) {
        kind_of(def->type)->outline(def, &outline);
    }
    return outline;
}

void crm_outline_sensor(const carom_part_def *def, carom_wall_def *outline)
{
    (void)def;
    outline->sensor = true;
}

void crm_attend_part(carom_world *world, wall *subject)
{
    if (kind_of(subject->def.part)->when_due != NULL) {
        kind_of(subject->def.part)->when_due(world, subject);
    }
    world->call.work += 4;
    world->call.halt = true;
}

void crm_report_part_hit(const cluster *group, const cluster_contact *contact, carom_event_type type)
{
    carom_event event = {
        .type = type, .normal = contact->normal, .speed = contact->total.speed, .impulse = contact->total.impulse};
    crm_record_meeting(group->world, event, group->members.items[contact->a].slot, contact->partner);
}

void crm_report_kick(const cluster *group, const cluster_contact *contact, wall *subject)
{
    (void)subject;
    if (contact->total.has_kicked) {
        crm_report_part_hit(group, contact, CAROM_EVENT_KICK);
    }
}
