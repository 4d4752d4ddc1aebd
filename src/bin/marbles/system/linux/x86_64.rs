//! The system calls of x86-64 Linux.

use core::arch::asm;
use core::sync::atomic::AtomicU32;

use super::clone_flags::CLONE_FLAGS;

pub const READ: usize = 0;
pub const WRITE: usize = 1;
pub const FSTAT: usize = 5;
pub const LSEEK: usize = 8;
pub const MMAP: usize = 9;
pub const MPROTECT: usize = 10;
pub const RT_SIGACTION: usize = 13;
pub const IOCTL: usize = 16;
pub const PREAD: usize = 17;
const CLONE: usize = 56;
const EXIT: usize = 60;
pub const FCNTL: usize = 72;
pub const FUTEX: usize = 202;
pub const SCHED_GETAFFINITY: usize = 204;
pub const EXIT_GROUP: usize = 231;
pub const OPENAT: usize = 257;
pub const PPOLL: usize = 271;

/// Which 64-bit word of `struct stat` has the mode in its low half.
pub const STAT_MODE: usize = 3;

/// Returns the result, or an `errno` negated. Any further arguments are 0.
///
/// # Safety
/// The arguments must be valid for the call.
pub unsafe fn syscall(number: usize, [a, b, c, d]: [usize; 4]) -> isize {
    let result;
    // SAFETY: the caller vouches for the arguments. The kernel changes only these registers.
    unsafe {
        asm!(
            "syscall",
            inlateout("rax") number => result,
            in("rdi") a, in("rsi") b, in("rdx") c, in("r10") d, in("r8") 0_usize, in("r9") 0_usize,
            lateout("rcx") _, lateout("r11") _,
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
            "syscall",
            "test eax, eax",
            "jnz 2f",
            "mov rdi, r12",
            "call r13",
            "mov eax, {exit}",
            "xor edi, edi",
            "syscall",
            "2:",
            inlateout("rax") CLONE => result,
            in("rdi") CLONE_FLAGS, in("rsi") stack, in("r10") is_running.as_ptr(),
            in("r12") task, in("r13") start,
            lateout("rcx") _, lateout("r11") _,
            exit = const EXIT,
            options(nostack),
        );
    }
    result
}
