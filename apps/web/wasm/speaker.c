/* The sounds of one frame, as samples for the page to play. */
#include "host.h"
#include "shell.h"
#include "viewer/mixer.h"

enum {
    SAMPLE_RATE = 24000,
    CHUNK = SAMPLE_RATE / 50,
    MOST_FRAMES = 3 * SAMPLE_RATE,
};

#define INAUDIBLE 1e-3F

FROM_HOST(page, play) void page_play(const float *samples, size_t frames, double sample_rate);

static bool is_audible(const float *samples)
{
    bool audible = false;
    for (size_t i = 0; i < 2 * CHUNK; i++) {
        audible |= fabsf(samples[i]) > INAUDIBLE;
    }
    return audible;
}

FOR_PAGE(play_sounds, void, (void))
{
    static float samples[2 * MOST_FRAMES];
    mixer mix = {0};
    double last_start = 0;
    for (size_t i = 0; i < on_page.heard.count; i++) {
        mixer_play(&mix, on_page.heard.all[i]);
        last_start = fmax(last_start, on_page.heard.all[i].delay);
    }
    size_t frames = 0;
    for (bool goes_on = on_page.heard.count > 0; goes_on && frames < MOST_FRAMES; frames += CHUNK) {
        mixer_render(&mix, samples + 2 * frames, CHUNK, SAMPLE_RATE);
        goes_on = (double)frames <= last_start * SAMPLE_RATE || is_audible(samples + 2 * frames);
    }
    if (frames > 0) {
        page_play(samples, frames, SAMPLE_RATE);
    }
    on_page.heard.count = 0;
}
