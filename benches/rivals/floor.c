/* The least that any program must do: read the input, and write as much as the answers take. */
#include <sys/syscall.h>
#include <unistd.h>

/* No start-up code has run, so this uses nothing of the C library but the bare system call. */
void _start(void) {
    static char block[1 << 16];
    for (;;) {
        long length = syscall(SYS_read, 0, block, sizeof block);
        if (length <= 0) syscall(SYS_exit, 0);
        syscall(SYS_write, 1, block, length * 5 / 8);
    }
}
