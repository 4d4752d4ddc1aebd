//! Streams and threads on bare Linux system calls.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod arch;
mod clone_flags;
mod errno;
mod streams;
mod threads;

pub use core::ffi::CStr as Argument;

pub use errno::{Error, is_closed_pipe};
pub use streams::{Input, Output};
pub use threads::{Relay, cores, in_parallel};

pub fn bytes(argument: &Argument) -> &[u8] {
    argument.to_bytes()
}

pub fn exit(status: u8) -> ! {
    loop {
        // SAFETY: the call takes no memory.
        unsafe { arch::syscall(arch::EXIT_GROUP, [status.into(), 0, 0, 0]) };
    }
}
