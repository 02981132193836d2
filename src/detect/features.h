/* A piece, grown by a ball's reach, is bounded by lines and circles: its features. */
#ifndef CAROM_DETECT_FEATURES_H
#define CAROM_DETECT_FEATURES_H

#include "body/wall.h"

typedef enum feature_kind {
    FACE,
    ROUND_FACE,
    END,
    DISC
} feature_kind;

typedef struct feature {
    feature_kind kind;
    vec2 point;
    vec2 direction; /* a face's outward normal; for an end, the way out of the piece */
    double radius;  /* or the distance of a face from `point` */
    double side;    /* 1: the gap is measured outwards; -1: inwards */
    double growth;  /* of the radius */
} feature;

enum {
    MOST_FEATURES = 4
};

/* Faces come before ends. Returns their number. */
static inline size_t list_features(const wall *owner, const wall_piece *piece, double reach, double end_reach,
                                   feature *features)
{
    reach += piece->padding;
    end_reach += piece->padding;
    bool both_sides = !owner->def.one_way || piece->role != ROLE_SOLID;
    vec2 left = vec2_perp(piece->along);
    size_t count = 0;
    if (piece->shape == PIECE_DISC) {
        features[count++] = (feature){DISC, piece->center, left, reach, 1, 0};
    } else if (piece->shape == PIECE_SIDE || piece->shape == PIECE_STRAIGHT) {
        features[count++] = (feature){FACE, piece->from, left, reach, 1, 0};
        if (piece->shape == PIECE_STRAIGHT && both_sides) {
            features[count++] = (feature){FACE, piece->from, vec2_negate(left), reach, 1, 0};
        }
    } else {
        if (piece->radius > reach) {
            features[count++] = (feature){ROUND_FACE, piece->center, left, piece->radius - reach, -1, 0};
        }
        if (both_sides) {
            features[count++] = (feature){ROUND_FACE, piece->center, left, piece->radius + reach, 1, 0};
        }
    }
    if (piece->shape == PIECE_STRAIGHT) {
        features[count++] = (feature){END, piece->from, vec2_negate(piece->along), end_reach, 1, 0};
        features[count++] = (feature){END, piece->to, piece->along, end_reach, 1, 0};
    } else if (piece->shape == PIECE_ARC) {
        vec2 first = vec2_scale(vec2_perp(vec2_sub(piece->from, piece->center)), -1 / piece->radius);
        vec2 last = vec2_scale(vec2_perp(vec2_sub(piece->to, piece->center)), 1 / piece->radius);
        features[count++] = (feature){END, piece->from, first, end_reach, 1, 0};
        features[count++] = (feature){END, piece->to, last, end_reach, 1, 0};
    }
    return count;
}

#endif
