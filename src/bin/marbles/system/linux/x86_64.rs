//! The entry point and system calls of x86-64 Linux.

use core::arch::{asm, naked_asm};

pub const READ: usize = 0;
pub const WRITE: usize = 1;
pub const RT_SIGACTION: usize = 13;
pub const IOCTL: usize = 16;
pub const EXIT_GROUP: usize = 231;
pub const OPENAT: usize = 257;
pub const PPOLL: usize = 271;

// SAFETY: the kernel enters with the stack aligned for a call, and `start` never returns.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn _start() -> ! {
    naked_asm!("xor ebp, ebp", "mov rdi, rsp", "call {}", sym super::start)
}

/// Returns the result, or an `errno` negated.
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
            in("rdi") a, in("rsi") b, in("rdx") c, in("r10") d,
            lateout("rcx") _, lateout("r11") _,
            options(nostack),
        );
    }
    result
}
