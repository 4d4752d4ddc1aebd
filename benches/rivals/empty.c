/* The least that a process can cost: it skips the C library's start-up, and exits. */
#include <unistd.h>

void _start(void) { _exit(0); }
