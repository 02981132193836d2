#include "detect/wall_gap.h"

#include "detect/images.h"

#include <stdlib.h>

enum {
    MOST_SORTED_BY_INSERTION = 64
};

wall_gap crm_gap_to_piece(const carom_world *world, uint32_t piece_index, vec2 center)
{
    wall_gap best = gap_to_piece_at(world, piece_index, center, world->clock.now);
    if (world->derived.periodic) {
        box bounds = crm_piece_sweep(wall_of(world, piece_index), &world->pieces.items[piece_index]);
        image_list images = images_about(world, center, bounds);
        for (int i = 0; i < images.count; i++) {
            wall_gap gap = gap_to_piece_at(world, piece_index, image_at(world, &images, i), world->clock.now);
            best = gap.at.distance < best.at.distance ? gap : best;
        }
    }
    return best;
}

wall_gap crm_gap_to_part(const carom_world *world, uint32_t piece_index, piece_part part, vec2 center, double time)
{
    if (part == NEAREST_PART) {
        return gap_to_piece_at(world, piece_index, center, time);
    }
    const wall *owner = wall_of(world, piece_index);
    const wall_piece *arc = &world->pieces.items[piece_index];
    wall_piece end = {.shape = PIECE_DISC, .center = part == FIRST_END ? arc->from : arc->to, .padding = arc->padding};
    wall_gap found = {piece_index, center, crm_nearest_on_wall(owner, &end, center, time)};
    found.at.at_end = true;
    found.at.on_left = crm_nearest_on_wall(owner, arc, center, time).on_left;
    return found;
}

vec2 crm_belt_velocity(const carom_world *world, const wall_gap *gap, double time)
{
    const wall *owner = wall_of(world, gap->piece);
    vec2 turn;
    vec2 point = crm_path_on_wall(owner, (path){.position = gap->center}, time, &turn).position;
    double speed = crm_belt_speed(owner, &world->pieces.items[gap->piece], vec2_unrotate(gap->at.normal, turn), point);
    return vec2_scale(vec2_perp(gap->at.normal), speed);
}

bool crm_piece_is_hidden(const carom_world *world, const wall_gap *gap, const wall_gap *by, double radius, double time)
{
    if (vec2_dot(gap->at.normal, by->at.normal) < (gap->at.at_end ? SAME_END_COSINE : SAME_FACE_COSINE)) {
        return false;
    }
    /* Within rounding a face goes before an end, and then the earlier piece. */
    double lead = gap->at.distance - by->at.distance + FACE_PREFERENCE * radius * (gap->at.at_end - by->at.at_end);
    bool is_nearer = fabs(lead) > NEAREST_TIE * radius ? lead > 0 : by < gap;
    vec2 point = vec2_add_scaled(by->center, gap->at.normal, gap->at.distance);
    return is_nearer && gap_to_piece_at(world, by->piece, point, time).at.distance < SAME_POINT_GAP * radius;
}

static bool image_before(piece_image a, piece_image b)
{
    if (a.piece != b.piece) {
        return a.piece < b.piece;
    }
    return a.shift.x < b.shift.x || (a.shift.x == b.shift.x && a.shift.y < b.shift.y);
}

static int compare_images(const void *a, const void *b)
{
    const piece_image *first = a, *second = b;
    return image_before(*second, *first) - image_before(*first, *second);
}

void crm_sort_nearby_pieces(carom_world *world)
{
    piece_image *images = world->scratch.pieces.items;
    if (UNLIKELY(world->scratch.pieces.count > MOST_SORTED_BY_INSERTION)) {
        qsort(images, world->scratch.pieces.count, sizeof *images, compare_images);
        return;
    }
    for (size_t i = 1; i < world->scratch.pieces.count; i++) {
        piece_image image = images[i];
        size_t place = i;
        for (; place > 0 && image_before(image, images[place - 1]); place--) {
            images[place] = images[place - 1];
        }
        images[place] = image;
    }
}
