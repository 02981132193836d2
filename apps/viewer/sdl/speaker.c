#include "viewer/sdl/speaker.h"

#define SAMPLE_RATE 48000

static void fill_buffer(void *mix, Uint8 *stream, int bytes)
{
    mixer_render(mix, (float *)(void *)stream, (size_t)bytes / (2 * sizeof(float)), SAMPLE_RATE);
}

static void open_device(speaker *sound)
{
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = 512,
                            .callback = fill_buffer,
                            .userdata = &sound->mix};
    /* Opening a device that is not there makes ALSA print a page of complaints. */
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0) {
        sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    }
    if (sound->device) {
        SDL_PauseAudioDevice(sound->device, 0);
    }
}

void speaker_play(speaker *sound, const clicks *heard)
{
    if (heard->count > 0 && !sound->tried) {
        sound->tried = true;
        open_device(sound);
    }
    if (heard->count > 0 && sound->device) {
        SDL_LockAudioDevice(sound->device);
        for (size_t i = 0; i < heard->count; i++) {
            mixer_play(&sound->mix, heard->all[i]);
        }
        SDL_UnlockAudioDevice(sound->device);
    }
}

void speaker_close(speaker *sound)
{
    if (sound->device) {
        SDL_CloseAudioDevice(sound->device);
    }
}
