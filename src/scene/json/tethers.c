#include "scene/json/tethers.h"

#include <inttypes.h>

static carom_status read_end(const value *at, const roster *names, const char **name, carom_ball_id *id)
{
    CHECK(crs_read_name_or_id(at, name, id));
    entity end = *name ? crs_roster_find(names, ENTITY_BALL, *name) : (entity){ENTITY_BALL, *id};
    if (!at->node || (end.kind == ENTITY_BALL && crs_roster_has(names, end))) {
        return CAROM_OK;
    }
    return *name ? REFUSE(at, "is \"%s\", but no ball has that name", crs_excerpt(*name).text)
                 : REFUSE(at, "is %" PRId64 ", but no ball has that id", *id);
}

carom_status crs_read_tether(const value *at, const roster *names, carom_tether_def *tether, carom_action *action)
{
    members keys;
    uint32_t given = 0;
    *tether = carom_tether_defaults();
    action->type = CAROM_ACTION_ADD_TETHER;
    action->tether = tether;
    CHECK(crs_open_object(at, &keys));
    const value ball = crs_required(&keys, "ball");
    const value other = crs_optional(&keys, "other");
    CHECK(crs_read_properties(&keys, (property_rules){crs_tether_properties, ALL_FIELDS, 0}, tether, &given));
    CHECK(crs_close_object(&keys));
    bool has_anchor = given & CAROM_TETHER_ANCHOR;
    if (has_anchor == (other.node != NULL)) {
        return REFUSE(at, "%s",
                      has_anchor ? "has both anchor and other; give one"
                                 : "is tied to nothing: give anchor, a point, or other, a second ball");
    }
    CHECK(read_end(&ball, names, &action->name, &tether->ball));
    return read_end(&other, names, &action->other_name, &tether->other);
}

static carom_status add_tether(const value *at, const roster *names, carom_world *world)
{
    carom_tether_def tether;
    carom_action action = carom_action_defaults();
    CHECK(crs_read_tether(at, names, &tether, &action));
    tether.ball = action.name ? carom_find_ball(world, action.name) : tether.ball;
    tether.other = action.other_name ? carom_find_ball(world, action.other_name) : tether.other;
    return crs_explain_refusal(at, NULL, carom_add_tether(world, &tether, NULL));
}

carom_status crs_add_tethers(const value *list, carom_world *world)
{
    size_t count = 0;
    CHECK(crs_read_list(list, &count));
    if (count == 0) {
        return CAROM_OK;
    }
    roster names;
    carom_status status = crs_begin_roster(&names, world, 0);
    for (size_t i = 0; i < count && status == CAROM_OK; i++) {
        const value at = crs_item(list, i);
        status = add_tether(&at, &names, world);
    }
    crs_end_roster(&names);
    return status;
}

static void write_end(writer *out, const char *key, const char *name, carom_ball_id id, const id_list *balls)
{
    crs_put_key(out, key);
    if (name) {
        crs_put_json_text(out, name);
    } else {
        crs_put_integer(out, crs_renumbered_id(balls, id));
    }
}

void crs_write_tether(writer *out, const carom_tether_def *tether, const char *ball_name, const char *other_name,
                      const id_list *balls)
{
    const carom_tether_def defaults = carom_tether_defaults();
    bool has_other = other_name || tether->other != CAROM_NO_ID;
    crs_begin_object(out);
    crs_put_text_member(out, "name", tether->name);
    write_end(out, "ball", ball_name, tether->ball, balls);
    if (has_other) {
        write_end(out, "other", other_name, tether->other, balls);
    }
    const property_rules rules = {crs_tether_properties, ~(uint32_t)(CAROM_TETHER_NAME | CAROM_TETHER_ANCHOR),
                                  has_other ? 0 : CAROM_TETHER_ANCHOR};
    crs_write_properties(out, rules, tether, &defaults);
    crs_end_object(out);
}
