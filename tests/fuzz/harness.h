/* What the fuzzers share. Any input may be refused; none may crash, hang, leak, or give a world that is not sound. */
#ifndef CAROM_TESTS_FUZZ_HARNESS_H
#define CAROM_TESTS_FUZZ_HARNESS_H

#include <carom/carom.h>
#include <carom/scene.h>

enum {
    MOST_WORK = 3000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts with the promise and the last error, unless it holds. */
#define REQUIRE(promise) ((promise) ? (void)0 : break_promise(#promise))
_Noreturn void break_promise(const char *promise);

typedef struct image {
    void *bytes;
    size_t size;
} image;

/* A snapshot, whose bytes the caller frees. */
image take_image(const carom_world *world);

/* Gives worlds little memory, so that a scene of a million balls is refused at once. */
carom_load_def small_load(void);

/* Saves the world and loads it again, before and after a short run, and destroys it. A world from a scene must load. */
void exercise(carom_world *world, bool is_from_scene);

#endif
