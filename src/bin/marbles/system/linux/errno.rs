//! Why a system call failed.

use core::fmt;

pub const EINTR: Error = Error(4);
pub const EAGAIN: Error = Error(11);
pub const ENOSPC: Error = Error(28);
pub const EPIPE: Error = Error(32);

/// An `errno`.
#[derive(PartialEq, Eq)]
pub struct Error(usize);

pub fn is_closed_pipe(error: &Error) -> bool {
    *error == EPIPE
}

/// A system call returns its result, or an `errno` negated.
pub fn check(result: isize) -> Result<usize, Error> {
    usize::try_from(result).map_err(|_| Error(result.unsigned_abs()))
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
