//! The input and the outputs.
//!
//! A judge may allow only a few system calls. `fstat` is always among them, since every C program
//! makes it. So it decides here whether any other call is needed.

use core::ffi::CStr;
use core::ops::Range;

use super::arch::{self, syscall};
use super::errno::{EAGAIN, EINTR, ENOSPC, Error, check};

const POLLIN: i16 = 1;
const POLLOUT: i16 = 4;

/// Repeats a call that was interrupted, or that found `descriptor` not ready for `event`.
fn retry(descriptor: usize, event: i16, mut call: impl FnMut() -> isize) -> Result<usize, Error> {
    #[repr(C)]
    struct Poll(i32, i16, i16);

    loop {
        match check(call()) {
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Pipe,
    Device,
    File { size: u64 },
    Other,
}

struct Descriptor {
    number: usize,
    kind: Kind,
}

impl Descriptor {
    fn new(number: usize) -> Self {
        let mut stat = [0_u64; 18];
        // SAFETY: `struct stat` has at most 144 bytes on both processors.
        unsafe { syscall(arch::FSTAT, [number, stat.as_mut_ptr() as usize, 0, 0]) };
        let kind = match stat[arch::STAT_MODE] & 0o170_000 {
            0o010_000 => Kind::Pipe,
            0o020_000 => Kind::Device,
            0o100_000 => Kind::File { size: stat[6] },
            _ => Kind::Other,
        };
        Self { number, kind }
    }

    /// A larger pipe lets the programs at its ends work for longer without waking each other.
    fn enlarge_pipe(&self) {
        let set_size = 1031;
        let get_size = 1032;
        let size = 1 << 20;
        // SAFETY: neither call takes memory. If one is refused, the pipe stays as it is.
        let fcntl = |command| unsafe { syscall(arch::FCNTL, [self.number, command, size, 0]) };
        if self.kind == Kind::Pipe && fcntl(get_size) < size as isize {
            fcntl(set_size);
        }
    }

    fn seek(&self, offset: u64, whence: usize) -> Result<u64, Error> {
        // SAFETY: the call takes no memory.
        let result = unsafe { syscall(arch::LSEEK, [self.number, offset as usize, whence, 0]) };
        check(result).map(|offset| offset as u64)
    }
}

pub struct Input(Descriptor);

impl Input {
    pub fn open(file: Option<&CStr>) -> Result<Self, Error> {
        let Some(path) = file else { return Ok(Self(Descriptor::new(0))) };
        let working_directory = -100_isize as usize;
        let read_only = 0;
        // SAFETY: the path ends with a NUL, and is only read.
        let open = || unsafe {
            syscall(arch::OPENAT, [working_directory, path.as_ptr() as usize, read_only, 0])
        };
        retry(0, POLLIN, open).map(Descriptor::new).map(Self)
    }

    pub fn is_terminal(&self) -> bool {
        let tcgets = 0x5401;
        let mut settings = [0_u32; 16];
        let call = [self.0.number, tcgets, settings.as_mut_ptr() as usize, 0];
        // SAFETY: the kernel's `struct termios` is smaller than `settings`.
        matches!(self.0.kind, Kind::Device | Kind::Other)
            && unsafe { syscall(arch::IOCTL, call) } == 0
    }

    pub fn read(&self, buffer: &mut [u8]) -> Result<usize, Error> {
        self.read_from(buffer, None)
    }

    pub fn is_pipe(&self) -> bool {
        self.0.kind == Kind::Pipe
    }

    /// Whether a read would surely not block.
    pub fn is_ready(&self) -> bool {
        let fionread = 0x541B;
        let mut waiting = 0_i32;
        // SAFETY: the kernel writes one `int` there.
        unsafe { syscall(arch::IOCTL, [self.0.number, fionread, &raw mut waiting as usize, 0]) };
        waiting > 0
    }

    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> Result<usize, Error> {
        self.read_from(buffer, Some(offset))
    }

    fn read_from(&self, buffer: &mut [u8], offset: Option<u64>) -> Result<usize, Error> {
        let (call, offset) = offset.map_or((arch::READ, 0), |offset| (arch::PREAD, offset));
        let arguments =
            [self.0.number, buffer.as_mut_ptr() as usize, buffer.len(), offset as usize];
        // SAFETY: either read writes at most `len` bytes there.
        retry(self.0.number, POLLIN, || unsafe { syscall(call, arguments) })
    }

    /// The offsets that have not been read yet, if this is a regular file.
    pub fn rest_of_file(&self) -> Option<Range<u64>> {
        let (Kind::File { size }, from_here) = (self.0.kind, 1) else { return None };
        Some(self.0.seek(0, from_here).ok()?..size)
    }

    pub fn seek(&mut self, offset: u64) -> Result<(), Error> {
        let from_start = 0;
        self.0.seek(offset, from_start).map(drop)
    }

    pub fn enlarge_pipe(&self) {
        self.0.enlarge_pipe();
    }
}

pub struct Output(Descriptor);

impl Output {
    pub fn stdout() -> Self {
        Self::new(1)
    }

    pub fn stderr() -> Self {
        Self::new(2)
    }

    fn new(number: usize) -> Self {
        let descriptor = Descriptor::new(number);
        // A closed pipe or socket is then an error to handle, and not a death by signal.
        if matches!(descriptor.kind, Kind::Pipe | Kind::Other) {
            let sigpipe = 13;
            let sig_ign = 1;
            let mask_size = 8;
            let action: [usize; 4] = [sig_ign, 0, 0, 0];
            // SAFETY: `action` has the layout of the kernel's `struct sigaction`, and is only read.
            unsafe {
                syscall(arch::RT_SIGACTION, [sigpipe, action.as_ptr() as usize, 0, mask_size])
            };
        }
        Self(descriptor)
    }

    pub fn write_all(&self, mut bytes: &[u8]) -> Result<(), Error> {
        while !bytes.is_empty() {
            let arguments = [self.0.number, bytes.as_ptr() as usize, bytes.len(), 0];
            // SAFETY: the kernel reads at most `len` bytes from the slice.
            match retry(self.0.number, POLLOUT, || unsafe { syscall(arch::WRITE, arguments) })? {
                0 => return Err(ENOSPC),
                written => bytes = &bytes[written..],
            }
        }
        Ok(())
    }

    pub fn enlarge_pipe(&self) {
        self.0.enlarge_pipe();
    }
}
