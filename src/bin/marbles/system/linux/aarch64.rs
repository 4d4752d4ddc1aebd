//! The system calls of AArch64 Linux.

use core::arch::asm;
use core::sync::atomic::AtomicU32;

use super::clone_flags::CLONE_FLAGS;

pub const FCNTL: usize = 25;
pub const IOCTL: usize = 29;
pub const OPENAT: usize = 56;
pub const LSEEK: usize = 62;
pub const READ: usize = 63;
pub const WRITE: usize = 64;
pub const PREAD: usize = 67;
pub const PPOLL: usize = 73;
pub const FSTAT: usize = 80;
const EXIT: usize = 93;
pub const EXIT_GROUP: usize = 94;
pub const FUTEX: usize = 98;
pub const SCHED_GETAFFINITY: usize = 123;
pub const RT_SIGACTION: usize = 134;
const CLONE: usize = 220;
pub const MMAP: usize = 222;
pub const MPROTECT: usize = 226;

/// Which 64-bit word of `struct stat` has the mode in its low half.
pub const STAT_MODE: usize = 2;

/// Returns the result, or an `errno` negated. Any further arguments are 0.
///
/// # Safety
/// The arguments must be valid for the call.
pub unsafe fn syscall(number: usize, [a, b, c, d]: [usize; 4]) -> isize {
    let result;
    // SAFETY: the caller vouches for the arguments. The kernel changes only x0.
    unsafe {
        asm!(
            "svc 0",
            in("x8") number,
            inlateout("x0") a => result,
            in("x1") b, in("x2") c, in("x3") d, in("x4") 0_usize, in("x5") 0_usize,
            options(nostack),
        );
    }
    result
}

/// Starts a thread that runs `start(task)` on the stack that ends at `stack`. The kernel clears
/// `is_running` when it has ended. Returns its id, or an `errno` negated.
///
/// # Safety
/// The stack must be aligned to 16 bytes. It, the task and the flag must be the thread's to use
/// until it has ended.
pub unsafe fn spawn<T>(
    start: extern "C" fn(&mut T),
    task: *mut T,
    stack: *mut u8,
    is_running: &AtomicU32,
) -> isize {
    let result;
    // SAFETY: the caller vouches for the memory. The new thread never leaves these lines, and in
    // this one the kernel changes only the registers that are named.
    unsafe {
        asm!(
            "svc 0",
            "cbnz x0, 2f",
            "mov x0, x9",
            "blr x10",
            "mov x8, {exit}",
            "mov x0, xzr",
            "svc 0",
            "2:",
            in("x8") CLONE,
            inlateout("x0") CLONE_FLAGS => result,
            in("x1") stack, in("x4") is_running.as_ptr(),
            in("x9") task, in("x10") start,
            exit = const EXIT,
            options(nostack),
        );
    }
    result
}
