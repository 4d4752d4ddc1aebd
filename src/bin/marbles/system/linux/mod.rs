//! The process entry and its streams on bare Linux system calls.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod arch;
#[cfg(not(test))]
mod runtime;

use core::ffi::c_char;
use core::fmt;

use crate::Memory;
use arch::syscall;

pub use core::ffi::CStr as Argument;

const EINTR: Error = Error(4);
const EAGAIN: Error = Error(11);
const ENOSPC: Error = Error(28);
const EPIPE: Error = Error(32);
const POLLIN: i16 = 1;
const POLLOUT: i16 = 4;

/// Runs the program from the stack that the kernel built: a count, then that many arguments.
///
/// # Safety
/// Only `_start` may call this, once, with the initial stack pointer.
unsafe extern "C" fn start(stack: *const usize) -> ! {
    static mut MEMORY: Memory = Memory::EMPTY;
    // `cargo test --all-targets` links its harness with this entry too. There are no tests in it.
    if cfg!(test) {
        exit(0);
    }
    ignore_sigpipe();
    // SAFETY: the kernel put the count and as many pointers there, for the life of the process.
    let pointers: &[*const c_char] =
        unsafe { core::slice::from_raw_parts(stack.add(1).cast(), *stack) };
    // SAFETY: the kernel ends each argument with a NUL.
    let arguments = pointers.iter().skip(1).map(|&pointer| unsafe { Argument::from_ptr(pointer) });
    let memory = &raw mut MEMORY;
    // SAFETY: this runs once, and nothing else can name the static.
    exit(crate::run(arguments, unsafe { &mut *memory }))
}

fn exit(status: u8) -> ! {
    loop {
        // SAFETY: the call takes no memory.
        unsafe { syscall(arch::EXIT_GROUP, [status.into(), 0, 0, 0]) };
    }
}

/// Makes a closed pipe an error to handle rather than a death by signal, as std does.
fn ignore_sigpipe() {
    let (sigpipe, sig_ign, mask_size) = (13, 1, 8);
    let action: [usize; 4] = [sig_ign, 0, 0, 0];
    // SAFETY: `action` has the layout of the kernel's `struct sigaction`, and is only read.
    unsafe { syscall(arch::RT_SIGACTION, [sigpipe, action.as_ptr() as usize, 0, mask_size]) };
}

pub fn bytes(argument: &Argument) -> &[u8] {
    argument.to_bytes()
}

/// An `errno`.
#[derive(PartialEq, Eq)]
pub struct Error(usize);

pub fn is_closed_pipe(error: &Error) -> bool {
    *error == EPIPE
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match self.0 {
            1 => "Operation not permitted",
            2 => "No such file or directory",
            5 => "Input/output error",
            6 => "No such device or address",
            9 => "Bad file descriptor",
            12 => "Cannot allocate memory",
            13 => "Permission denied",
            20 => "Not a directory",
            21 => "Is a directory",
            22 => "Invalid argument",
            23 | 24 => "Too many open files",
            27 => "File too large",
            28 => "No space left on device",
            36 => "File name too long",
            40 => "Too many levels of symbolic links",
            104 => "Connection reset by peer",
            116 => "Stale file handle",
            122 => "Disk quota exceeded",
            _ => "System call failed",
        };
        write!(f, "{words} (os error {})", self.0)
    }
}

/// Repeats a call that was interrupted, or that found `descriptor` not ready for `event`.
fn retry(descriptor: usize, event: i16, mut call: impl FnMut() -> isize) -> Result<usize, Error> {
    #[repr(C)]
    struct Poll(i32, i16, i16);

    loop {
        let result = call();
        match usize::try_from(result).map_err(|_| Error(result.unsigned_abs())) {
            Err(EINTR) => {}
            Err(EAGAIN) => {
                let mut poll = Poll(descriptor as i32, event, 0);
                // SAFETY: `poll` is one `struct pollfd`, with no time limit and no signal mask.
                unsafe { syscall(arch::PPOLL, [&raw mut poll as usize, 1, 0, 0]) };
            }
            result => return result,
        }
    }
}

/// A file descriptor.
pub struct Input(usize);

impl Input {
    pub fn open(file: Option<&Argument>) -> Result<Self, Error> {
        let Some(path) = file else { return Ok(Self(0)) };
        let (working_directory, read_only) = (-100_isize as usize, 0);
        // SAFETY: the path ends with a NUL, and is only read.
        let open = || unsafe {
            syscall(arch::OPENAT, [working_directory, path.as_ptr() as usize, read_only, 0])
        };
        retry(0, POLLIN, open).map(Self)
    }

    pub fn is_terminal(&self) -> bool {
        let tcgets = 0x5401;
        let mut settings = [0_u32; 16];
        // SAFETY: the kernel's `struct termios` is smaller than `settings`.
        unsafe { syscall(arch::IOCTL, [self.0, tcgets, settings.as_mut_ptr() as usize, 0]) == 0 }
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        // SAFETY: the kernel writes at most `len` bytes to the buffer.
        let read = || unsafe {
            syscall(arch::READ, [self.0, buffer.as_mut_ptr() as usize, buffer.len(), 0])
        };
        retry(self.0, POLLIN, read)
    }
}

pub enum Stream {
    Stdout = 1,
    Stderr = 2,
}

pub fn write_all(stream: Stream, mut bytes: &[u8]) -> Result<(), Error> {
    let descriptor = stream as usize;
    while !bytes.is_empty() {
        // SAFETY: the kernel reads at most `len` bytes from the slice.
        let write = || unsafe {
            syscall(arch::WRITE, [descriptor, bytes.as_ptr() as usize, bytes.len(), 0])
        };
        match retry(descriptor, POLLOUT, write)? {
            0 => return Err(ENOSPC),
            written => bytes = &bytes[written..],
        }
    }
    Ok(())
}
