/* The tensions of a rig's tethers, from a symmetric matrix with an entry for each two that share a ball. The links are
 * in the order in which they were reached, so that the entries lie near the diagonal, and only those are stored. */
#include "motion/rig.h"

double crm_lay_out_matrix(rig *parts)
{
    double work = 0;
    parts->matrix.count = 0;
    for (size_t i = 0; i < parts->links.count; i++) {
        rig_link *link = &parts->links.items[i];
        link->first = i;
        for (int end = 0; end < 2 && link->ends[end] < parts->balls.count; end++) {
            size_t *first = &parts->balls.items[link->ends[end]].first_link;
            *first = *first < i ? *first : i;
            link->first = *first < link->first ? *first : link->first;
        }
        link->row = parts->matrix.count;
        parts->matrix.count += i - link->first;
        work += (double)(i - link->first) * (double)(i - link->first) / 2;
    }
    return work;
}

static path end_of(const rig *parts, const path *stage, size_t index)
{
    return index < parts->balls.count ? stage[index] : (path){{0, 0}, {0, 0}, {0, 0}};
}

static path relative_of(const rig *parts, const path *stage, const rig_link *link)
{
    return path_relative(end_of(parts, stage, link->ends[1]), stage[link->ends[0]]);
}

/* How fast a unit of one link's tension shortens another. */
static double coupling_of(const rig *parts, const rig_link *a, const rig_link *b)
{
    double sum = 0;
    for (int end = 0; end < 2 && a->ends[end] < parts->balls.count; end++) {
        double sign = a->ends[end] == b->ends[end] ? 1 : a->ends[end] == b->ends[1 - end] ? -1 : 0;
        sum += sign * parts->balls.items[a->ends[end]].inverse_mass;
    }
    return sum * vec2_dot(a->normal, b->normal);
}

/* The entry of a link's row for an earlier link. */
static double *entry_of(const rig *parts, const rig_link *link, size_t column)
{
    return &parts->matrix.items[link->row + column - link->first];
}

/* Aims the links for a stage, and factors the matrix as L D L^T. A link that does not pull gets no inverse pivot. */
static void factor(rig *parts, const path *stage)
{
    rig_link *links = parts->links.items;
    for (size_t i = 0; i < parts->links.count; i++) {
        rig_link *link = &links[i];
        vec2 offset = vec2_add(link->offset, relative_of(parts, stage, link).position);
        link->distance = vec2_length(offset);
        link->normal = link->distance > 0 ? vec2_scale(offset, 1 / link->distance) : (vec2){0, 1};
        for (size_t j = link->first; j < i; j++) {
            double value = coupling_of(parts, link, &links[j]);
            for (size_t k = link->first > links[j].first ? link->first : links[j].first; k < j; k++) {
                value -= *entry_of(parts, link, k) * *entry_of(parts, &links[j], k);
            }
            *entry_of(parts, link, j) = value;
        }
        double own = coupling_of(parts, link, link);
        double pivot = own;
        for (size_t j = link->first; j < i; j++) {
            double *value = entry_of(parts, link, j);
            pivot -= *value * *value * links[j].inverse_pivot;
            *value *= links[j].inverse_pivot;
        }
        link->inverse_pivot = link->pulls && pivot > LEAST_PIVOT * own ? 1 / pivot : 0;
    }
}

/* Solves for the links' loads, and adds what they do to one vector of each path, at this offset in it. */
static void apply_loads(rig *parts, path *stage, size_t field)
{
    rig_link *links = parts->links.items;
    for (size_t i = 0; i < parts->links.count; i++) {
        for (size_t j = links[i].first; j < i; j++) {
            links[i].load -= *entry_of(parts, &links[i], j) * links[j].load;
        }
    }
    for (size_t i = 0; i < parts->links.count; i++) {
        links[i].load *= links[i].inverse_pivot;
    }
    for (size_t i = parts->links.count; i-- > 0;) {
        const rig_link *link = &links[i];
        for (size_t j = link->first; j < i; j++) {
            links[j].load -= *entry_of(parts, link, j) * link->load;
        }
        for (int end = 0; end < 2 && link->ends[end] < parts->balls.count; end++) {
            vec2 *value = (vec2 *)(void *)((char *)&stage[link->ends[end]] + field);
            double change = link->load * parts->balls.items[link->ends[end]].inverse_mass;
            *value = vec2_add_scaled(*value, link->normal, end == 0 ? change : -change);
        }
    }
}

void crm_fit_rig(rig *parts, path *stage)
{
    rig_link *end = parts->links.items + parts->links.count;
    for (int round = 0;; round++) {
        factor(parts, stage);
        double worst = 0;
        for (rig_link *link = parts->links.items; link < end; link++) {
            link->load = link->distance - link->tie->def.length;
            worst = greater(worst, fabs(link->load) / link->tie->def.length);
        }
        if (worst <= ROUNDINGS(64) || round == MOST_FITTING_ROUNDS) {
            break;
        }

        /* Nearly straight between two anchors, a small stretch could call for any move. */
        for (rig_link *link = parts->links.items; link < end; link++) {
            double own = coupling_of(parts, link, link);
            link->inverse_pivot = link->inverse_pivot * own * worst < 1 ? link->inverse_pivot : 0;
        }
        apply_loads(parts, stage, offsetof(path, position));
    }
    for (rig_link *link = parts->links.items; link < end; link++) {
        link->load = vec2_dot(relative_of(parts, stage, link).velocity, link->normal);
    }
    apply_loads(parts, stage, offsetof(path, velocity));
}

/* The second derivative of a link's length. */
static double stretching_of(const rig *parts, const path *stage, const rig_link *link)
{
    path relative = relative_of(parts, stage, link);
    double across = vec2_cross(link->normal, relative.velocity);
    return vec2_dot(relative.acceleration, link->normal) + across * across / link->tie->def.length;
}

void crm_accelerate_rig(void *context, path *stage)
{
    rig *parts = context;
    for (size_t i = 0; i < parts->balls.count; i++) {
        uint32_t slot = parts->balls.items[i].slot;
        vec2 position = vec2_add(parts->world->balls[slot].position, stage[i].position);
        stage[i].acceleration = free_acceleration(parts->world, slot, position, stage[i].velocity);
    }
    factor(parts, stage);
    for (size_t i = 0; i < parts->links.count; i++) {
        parts->links.items[i].load = stretching_of(parts, stage, &parts->links.items[i]);
    }
    apply_loads(parts, stage, offsetof(path, acceleration));
}

/* Ropes that would push are let go, and those that would stretch are taken up, until there are none of either. */
void crm_choose_ropes(rig *parts, path *stage)
{
    bool has_changed = true;
    for (int round = 0; has_changed; round++) {
        crm_accelerate_rig(parts, stage);
        has_changed = false;
        for (size_t i = 0; i < parts->links.count && round < MOST_SLACKENING_ROUNDS; i++) {
            rig_link *link = &parts->links.items[i];
            vec2 pull = conditions_of(parts->world, link->tie->ends[0])->pull;
            double rounding = TENSION_ROUNDING * (vec2_taxicab(pull) + vec2_taxicab(stage[link->ends[0]].acceleration));
            bool pulls = link->tie->def.rigid || (link->pulls ? link->load * coupling_of(parts, link, link) >= -rounding
                                                              : stretching_of(parts, stage, link) > rounding);
            has_changed |= pulls != link->pulls;
            link->pulls = pulls;
        }
    }
}
