/* The rules by which two materials make one. */
#include "body/material.h"

static double combine(double a, double b, double inherited, double by_default, int rule)
{
    a = a >= 0 ? a : inherited;
    b = b >= 0 ? b : inherited;
    switch (rule) {
    case CAROM_COMBINE_AVERAGE:
        return 0.5 * (a + b);
    case CAROM_COMBINE_MIN:
        return lesser(a, b);
    case CAROM_COMBINE_MULTIPLY:
        return a * b;
    case CAROM_COMBINE_MAX:
        return greater(a, b);
    default:
        return by_default;
    }
}

static int rule_between(int a, int b, int of_world)
{
    return a > b ? a : b != CAROM_COMBINE_DEFAULT ? b : of_world;
}

material_values crm_combine_materials(material_values a, material_values b, material_values inherited,
                                      const combine_rules rules[3])
{
    material_values mixed = mix_materials(a, b, inherited);
    mixed.restitution = combine(a.restitution, b.restitution, inherited.restitution, mixed.restitution,
                                rule_between(rules[0].restitution, rules[1].restitution, rules[2].restitution));
    mixed.friction = combine(a.friction, b.friction, inherited.friction, mixed.friction,
                             rule_between(rules[0].friction, rules[1].friction, rules[2].friction));
    return mixed;
}
