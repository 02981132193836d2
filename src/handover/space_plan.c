/* Plans one step of a ball in space: the forces of what it leans on, and for how long they hold. */
#include "handover/space_step.h"
#include "motion/forces.h"

typedef struct step_plan {
    space_ball *subject;
    int count;
    const surface *held[MOST_SURFACES]; /* those that it leans on */
    const surface *ends[MOST_SURFACES]; /* the same, as they are at the end of the step */
    sphere_contact contacts[MOST_SURFACES];
    space_path motion;
    sphere_motion last; /* at the end */
    double duration;    /* that these were found for */
    double pace;        /* the inverse of the time in which the forces on it change */
    surface_list ahead;
} step_plan;

static bool leans_on(const space_ball *subject, const surface *item)
{
    return item->gap < SPACE_SKIN * subject->near.radius &&
           fabs(vec3_dot(subject->motion.velocity, item->normal)) < subject->least;
}

/* What a ball gains in a step from all that it does not touch, by the midpoint rule. */
static vec3 free_gain(step_plan *plan, double duration)
{
    const carom_world *world = plan->subject->world;
    uint32_t slot = plan->subject->slot;
    vec3 middle = place_after(&plan->motion, 0.5 * duration);
    vec2 velocity = vec3_plan(vec3_add_scaled(plan->motion.velocity, plan->motion.acceleration, 0.5 * duration));
    field_pull field = crm_pull_of_fields(world, slot, middle);
    const ball_conditions *under = conditions_of(world, slot);
    plan->pace =
        field.pace + (conditions_vary(under) ? crm_pace_of_forces(world, slot, vec3_plan(middle), velocity) : 0);
    double drag = lesser(field.drag + drag_rate(under, velocity), 1 / duration);
    vec2 pull = vec2_add_scaled(vec2_add(pull_at(world, slot, vec3_plan(middle)), field.pull), velocity, -drag);
    return vec3_scale(vec3_over(pull, -world->motion.bed.gravity), duration);
}

/* Finds the forces with which the ball ends the step outside its surfaces, as they are seen from `seen_from`. */
static void solve_step(step_plan *plan, double duration, vec3 seen_from)
{
    const space_ball *subject = plan->subject;
    vec3 velocity = subject->motion.velocity;
    for (int i = 0; i < plan->count; i++) {
        const surface *first = plan->held[i];
        const surface *last = plan->ends[i];
        sphere_contact *contact = &plan->contacts[i];
        *contact = crm_contact_with(subject, first);
        vec3 middle = vec3_add_scaled(first->normal, last->normal, 1);
        contact->normal = vec3_scale(middle, 1 / vec3_length(middle));
        contact->final_normal = last->normal;
        /* It comes out of an overlap slowly, since that adds energy. */
        double kept = lesser(first->gap + OVERLAP_RECOVERY * subject->least * duration, 0);
        double way = kept - last->gap + vec3_dot(last->normal, vec3_sub(seen_from, plan->motion.position));
        contact->parting = 2 * way / duration - vec3_dot(velocity, last->normal);
    }
    plan->last = (sphere_motion){vec3_add_scaled(velocity, free_gain(plan, duration), 1), subject->motion.rim};
    if (!crm_support_sphere(&plan->last, subject->agility, plan->contacts, plan->count)) {
        plan->last = (sphere_motion){{0, 0, 0}, {0, 0, 0}};
    }
    plan->duration = duration;
    plan->motion.acceleration = vec3_scale(vec3_sub(plan->last.velocity, velocity), 1 / duration);
}

/* How much of a slip or a roll friction ends or turns within the step. The parabola spreads that over all of it. */
static double speed_cut_short(const step_plan *plan)
{
    const sphere_motion *first = &plan->subject->motion;
    double most = 0;
    for (int i = 0; i < plan->count; i++) {
        const sphere_contact *contact = &plan->contacts[i];
        vec3 before = slip_of_sphere(first, contact->normal);
        bool turns = 2 * vec3_dot(slip_of_sphere(&plan->last, contact->normal), before) < vec3_dot(before, before);
        most = turns ? greater(most, vec3_length(before)) : most;
        bool stops =
            contact->rolling > 0 && 2 * vec3_dot(plan->last.rim, first->rim) < vec3_dot(first->rim, first->rim);
        most = stops ? greater(most, vec3_length(first->velocity)) : most;
    }
    return most;
}

static bool is_same(const surface *a, const surface *b)
{
    return a->piece == b->piece && a->region == b->region;
}

/* A surface in another list: itself, or else one that goes straight on from it. NULL if there is none. */
static const surface *find_again(const surface_list *list, const surface *wanted)
{
    const surface *found = NULL;
    for (const surface *item = list->items; item < list->items + list->count; item++) {
        if (is_same(item, wanted)) {
            return item;
        }
        bool goes_on = vec3_length(vec3_sub(item->normal, wanted->normal)) < SPACE_TOUCH &&
                       fabs(item->gap - wanted->gap) < SPACE_SKIN * list->radius;
        found = goes_on ? item : found;
    }
    return found;
}

/* Looks at the ball's surfaces after a time. False if by then one has ended, or it has run into another. */
static bool holds_until(step_plan *plan, double time)
{
    const space_ball *subject = plan->subject;
    surface_list *ahead = &plan->ahead;
    crm_find_surfaces(ahead, place_after(&plan->motion, time));
    for (int i = 0; i < plan->count; i++) {
        plan->ends[i] = find_again(ahead, plan->held[i]);
        if (plan->ends[i] == NULL) {
            return false;
        }
    }
    for (const surface *item = ahead->items; item < ahead->items + ahead->count; item++) {
        const surface *before = item->gap < -SPACE_TOUCH * ahead->radius ? find_again(&subject->near, item) : item;
        if (before != item && (before == NULL || (!leans_on(subject, before) && item->gap < before->gap))) {
            return false;
        }
    }
    return true;
}

static double time_to_other_surface(const step_plan *plan)
{
    const surface_list *near = &plan->subject->near;
    double first = INFINITY;
    for (const surface *item = near->items; item < near->items + near->count; item++) {
        first = leans_on(plan->subject, item) ? first : lesser(first, time_to_surface(item, &plan->motion));
    }
    return first;
}

/* The longest step over which the surfaces may be taken as flat. */
static double plan_as_flat(step_plan *plan, double shortest)
{
    const space_ball *subject = plan->subject;
    const carom_world *world = subject->world;
    double radius = subject->near.radius;
    double way = greater(SPACE_STRIDE * radius, plan->motion.position.z - world->walls.highest - 4 * radius);
    for (int side = 0; world->derived.boxed && side < SIDE_COUNT; side++) { /* which have no tops */
        double gap =
            crm_nearest_on_piece(&world->pieces.items[side], vec3_plan(plan->motion.position)).distance - radius;
        way = lesser(way, greater(SPACE_STRIDE * radius, gap));
    }
    space_path falling = {plan->motion.position, plan->motion.velocity,
                          vec3_scale(free_gain(plan, shortest), 1 / shortest)};
    double duration = lesser(time_to_travel(&falling, way), plan->pace > 0 ? SPACE_TURN / plan->pace : INFINITY);
    for (;; duration *= 0.5) {
        solve_step(plan, greater(duration, shortest), plan->motion.position);
        if (duration <= shortest || speed_cut_short(plan) * duration <= SPACE_SLIP_ERROR * radius) {
            return lesser(plan->duration, greater(time_to_travel(&plan->motion, way), shortest));
        }
    }
}

static double greatest_turn(const step_plan *plan)
{
    double most = 0;
    for (int i = 0; i < plan->count; i++) {
        most = greater(most, vec3_length(vec3_sub(plan->ends[i]->normal, plan->held[i]->normal)));
    }
    return most;
}

/* Shortens a step to where something changes, and bends it along curved surfaces. Returns its duration. */
static double fit_to_surfaces(step_plan *plan, double duration, double shortest)
{
    double radius = plan->subject->near.radius;
    double sure = duration = lesser(duration, time_to_other_surface(plan));
    if (!holds_until(plan, duration)) {
        double fine = time_to_travel(&plan->motion, SPACE_CUT * radius);
        sure = 0;
        for (int i = 0; i < LEVEL_HALVINGS && duration - sure > fine; i++) {
            double middle = 0.5 * (sure + duration);
            *(holds_until(plan, middle) ? &sure : &duration) = middle;
        }
        if (sure == 0 || !holds_until(plan, sure)) {
            return duration;
        }
    }
    double turn = greatest_turn(plan);
    while (turn > SPACE_TURN && sure > shortest) {
        duration = sure = greater(sure * lesser(SPACE_TURN / turn, 0.9), shortest);
        if (!holds_until(plan, sure)) {
            return duration;
        }
        turn = greatest_turn(plan);
    }
    if ((turn > SPACE_TOUCH || plan->pace > 0) && turn < 1 && sure > 0) {
        solve_step(plan, sure, plan->ahead.center);
        /* The flat path ended off the curve, where the normals are a little wrong. */
        if (turn > SPACE_TURN * SPACE_TURN && holds_until(plan, sure)) {
            solve_step(plan, sure, plan->ahead.center);
        }
        duration = lesser(duration, time_to_other_surface(plan));
    }
    return duration;
}

void crm_plan_in_space(space_ball *subject)
{
    carom_world *world = subject->world;
    const surface_list *near = &subject->near;
    step_plan plan;
    plan.subject = subject;
    plan.count = 0;
    plan.motion = (space_path){near->center, subject->motion.velocity, {0, 0, 0}};
    plan.ahead = *near;
    for (const surface *item = near->items; item < near->items + near->count; item++) {
        plan.held[plan.count] = plan.ends[plan.count] = item;
        plan.count += leans_on(subject, item);
    }
    double speed = vec3_length(subject->motion.velocity);
    double shortest = greater(SPACE_SHORTEST * near->radius / (speed + subject->least), 2 * shortest_wait(world));
    double duration = fit_to_surfaces(&plan, plan_as_flat(&plan, shortest), shortest);

    vec3 spin_rate = vec3_scale(vec3_sub(plan.last.rim, subject->motion.rim), 1 / (plan.duration * near->radius));
    double stir = speed + vec3_length(plan.last.velocity) + vec3_length(spin_rate) * plan.duration * near->radius;
    ball_course *course = &world->courses[subject->slot];
    ball_ride *ride = &world->rides[subject->slot];
    double stillness = SPACE_STANDING * world->motion.bed.gravity * plan.duration;
    if (plan.count > 0 && stir < stillness) {
        world->balls[subject->slot].velocity = (vec2){0, 0};
        course->vertical_speed = 0;
        if (vec3_length(subject->motion.rim) < 2 * stillness) {
            course->tumble = (vec2){0, 0};
            set_spin(world, subject->slot, 0);
        }
        course->segment = (motion_segment){.end = INFINITY, .kind = SEGMENT_STANDING};
        return;
    }
    duration = greater(duration, time_to_travel(&plan.motion, REGION_SLIVER * near->radius));
    course->segment =
        (motion_segment){vec3_plan(plan.motion.acceleration), time_after(world, lesser(duration, 2 * plan.duration)),
                         vec3_plan(spin_rate), .kind = SEGMENT_GLIDING};
    ride->spin_rate = spin_rate.z;
    ride->climb = plan.motion.acceleration.z;
}
