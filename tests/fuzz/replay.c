/* Stands in for libFuzzer, so that any compiler can run a fuzzer on the files that are named. */
#include "harness.h"

#include <stdlib.h>

int main(int count, char **paths)
{
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
        size_t size = (size_t)ftell(file);
        uint8_t *data = malloc(size);
        REQUIRE(data && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, size, file) == size && fclose(file) == 0);
        fprintf(stderr, "%s\n", paths[i]);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return 0;
}
