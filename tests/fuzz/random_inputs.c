/* Stands in for libFuzzer where any bytes make a good input: PROGRAM COUNT [FIRST_SEED] runs seeded random ones. */
#include "harness.h"
#include "math/random.h"

#include <stdlib.h>

int main(int count, char **arguments)
{
    REQUIRE(count == 2 || count == 3);
    unsigned long first = count == 3 ? strtoul(arguments[2], NULL, 10) : 0;
    for (unsigned long seed = first; seed < first + strtoul(arguments[1], NULL, 10); seed++) {
        uint8_t data[2048];
        random_state state = random_seeded(seed);
        for (size_t i = 0; i < sizeof data; i++) {
            data[i] = (uint8_t)random_bits(&state);
        }
        fprintf(stderr, "\rseed %lu ", seed);
        LLVMFuzzerTestOneInput(data, sizeof data);
    }
    return 0;
}
