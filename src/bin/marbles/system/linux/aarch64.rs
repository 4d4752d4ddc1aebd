//! The entry point and system calls of AArch64 Linux.

use core::arch::{asm, naked_asm};

pub const IOCTL: usize = 29;
pub const OPENAT: usize = 56;
pub const READ: usize = 63;
pub const WRITE: usize = 64;
pub const PPOLL: usize = 73;
pub const EXIT_GROUP: usize = 94;
pub const RT_SIGACTION: usize = 134;

// SAFETY: the kernel enters with the stack aligned for a call, and `start` never returns.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn _start() -> ! {
    naked_asm!("mov x29, xzr", "mov x0, sp", "bl {}", sym super::start)
}

/// Returns the result, or an `errno` negated.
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
            in("x1") b, in("x2") c, in("x3") d,
            options(nostack),
        );
    }
    result
}
