#include "viewer/high_scores.h"

int high_score_count(const viewer *self)
{
    int count = 0;
    while (count < MOST_HIGH_SCORES && self->high_scores[count] > 0) {
        count++;
    }
    return count;
}

int high_score_place(const viewer *self, double score)
{
    int place = high_score_count(self) - 1;
    while (place >= 0 && self->high_scores[place] != score) {
        place--;
    }
    return place;
}

void enter_high_score(viewer *self, double score, double replaced)
{
    double *list = self->high_scores;
    for (int place = high_score_place(self, replaced); place >= 0 && place < MOST_HIGH_SCORES; place++) {
        list[place] = place + 1 < MOST_HIGH_SCORES ? list[place + 1] : 0;
    }
    for (int place = 0; place < MOST_HIGH_SCORES && isfinite(score); place++) {
        double lower = fmin(score, list[place]);
        list[place] = fmax(score, list[place]);
        score = lower;
    }
}
