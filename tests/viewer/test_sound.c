#include "player.h"

#include "viewer/mixer.h"

#define RATE 48000
#define FRAMES 9600

/* A slow ball hits the left wall at 1 s, and a fast one the right at 2 s. */
#define SCENE                                                      \
    "{'bounds': {'min': [0, 0], 'max': [100, 80]}, 'balls': ["     \
    "{'position': [12.1, 20], 'velocity': [-10, 0], 'radius': 2}," \
    "{'position': [17.5, 60], 'velocity': [40, 0], 'radius': 2}]}"

static size_t listen_for(viewer *self, int frames, click *heard)
{
    size_t count = 0;
    for (int frame = 0; frame < frames; frame++) {
        run_frames(self, 1);
        for (size_t i = 0; i < self->heard.count; i++) {
            heard[count++] = self->heard.all[i];
        }
    }
    return count;
}

TEST(clicks_follow_the_impulse_the_place_and_the_time)
{
    viewer *self = open_viewer(SCENE);
    click heard[8] = {0};
    assert_int_equal(listen_for(self, 150, heard), 2);
    assert_true(heard[1].loudness > 2 * heard[0].loudness);
    assert_true(heard[0].pan < -0.4 && heard[1].pan > 0.4);
    assert_within(heard[0].delay, 0.01, 1e-9);

    tap(self, "r");
    assert_int_equal(self->heard.count, 0);
    tap(self, "m");
    assert_int_equal(listen_for(self, 150, heard), 0);
    close_viewer(self);
}

static double peak(const float *samples, size_t first, size_t last, size_t side)
{
    double largest = 0;
    for (size_t i = first; i < last; i++) {
        largest = fmax(largest, fabsf(samples[2 * i + side]));
    }
    return largest;
}

TEST(a_click_starts_on_time_dies_away_and_never_clips)
{
    static float samples[2 * FRAMES];
    mixer mix = {0};
    mixer_play(&mix, (click){.delay = 0.01, .loudness = 0.5, .pitch = 600, .pan = -0.5});
    mixer_render(&mix, samples, FRAMES, RATE);
    assert_exactly(peak(samples, 0, 479, 0), 0);
    assert_between(peak(samples, 480, 960, 0), 0.15, 0.5);
    assert_true(peak(samples, 480, 960, 0) > 2 * peak(samples, 480, 960, 1));
    assert_between(peak(samples, 4500, FRAMES, 0), 0, 0.002);

    for (int i = 0; i < 100; i++) {
        mixer_play(&mix, (click){.loudness = 1, .pitch = 2000});
    }
    mixer_render(&mix, samples, FRAMES, RATE);
    assert_between(peak(samples, 0, FRAMES, 0), 0.9, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_follow_the_impulse_the_place_and_the_time),
        cmocka_unit_test(a_click_starts_on_time_dies_away_and_never_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
