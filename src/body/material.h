/* What surfaces are made of, and which things meet. */
#ifndef CAROM_BODY_MATERIAL_H
#define CAROM_BODY_MATERIAL_H

#include "math/vec2.h"

/* On a ball or a wall, any value may be CAROM_INHERIT. */
typedef struct material_values {
    double restitution, friction, rolling_resistance;
} material_values;

/* Each is a carom_combine. */
typedef struct combine_rules {
    uint8_t restitution, friction;
} combine_rules;

typedef struct layering {
    uint32_t layers, collides_with;
} layering;

static inline bool layers_meet(layering a, layering b)
{
    return (a.layers & b.collides_with) != 0 && (b.layers & a.collides_with) != 0;
}

static inline bool material_is_inherited(material_values own)
{
    return own.restitution < 0 && own.friction < 0 && own.rolling_resistance < 0;
}

/* CAROM_INHERIT is negative, so the greater of two values is an own one if either is. */
static inline material_values mix_materials(material_values a, material_values b, material_values inherited)
{
    double restitution = a.restitution >= 0 && b.restitution >= 0 ? lesser(a.restitution, b.restitution)
                                                                  : greater(a.restitution, b.restitution);
    double friction = greater(a.friction, b.friction);
    double resistance = greater(a.rolling_resistance, b.rolling_resistance);
    return (material_values){restitution >= 0 ? restitution : inherited.restitution,
                             friction >= 0 ? friction : inherited.friction,
                             resistance >= 0 ? resistance : inherited.rolling_resistance};
}

/* The same by the rules of the two sides and of the world. */
material_values crm_combine_materials(material_values a, material_values b, material_values inherited,
                                      const combine_rules rules[3]);

#endif
