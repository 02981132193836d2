/* Changing bytes at random seldom leaves good JSON, so most changes put another number in the place of one. */
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static const char *const numbers[] = {"0",   "-0.0", "1",    "-1",   "2",    "3",     "0.5",   "0.25",   "0.1",
                                      "0.9", "0.01", "0.03", "1e-4", "1e-9", "1e-17", "1e-30", "5e-324", "90",
                                      "180", "360",  "1000", "1e9",  "-1e9", "1e17",  "1e30",  "-1e30"};

static int is_in_number(uint8_t byte)
{
    return byte != 0 && strchr("0123456789.-+e", byte);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    const uint64_t draw = seed * 0x9e3779b97f4a7c15U;
    const char *number = numbers[(draw >> 20) % (sizeof numbers / sizeof *numbers)];
    const size_t length = strlen(number);
    size_t start = size > 0 ? (draw >> 32) % size : 0;
    while (start < size && (data[start] < '0' || data[start] > '9')) {
        start++;
    }
    if (start == size || size + length > capacity || seed % 4 == 0) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    size_t end = start;
    while (start > 0 && is_in_number(data[start - 1])) {
        start--;
    }
    while (end < size && is_in_number(data[end])) {
        end++;
    }
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++) {
        data[start + i] = (uint8_t)number[i];
    }
    return start + length + size - end;
}
