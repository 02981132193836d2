/* The record by which Windows gives each thread its _Thread_local variables. Microsoft's start-up code has one, and
 * Wine's has none. The linker finds it by its name, and sorts the variables between the two sections here. */

__attribute__((section(".tls"))) static char first;
__attribute__((section(".tls$ZZZ"))) static char last;

unsigned long _tls_index;

const struct {
    const void *start, *end, *index, *callbacks;
    unsigned long zeros, flags;
} _tls_used = {&first, &last, &_tls_index, 0, 0, 0};
