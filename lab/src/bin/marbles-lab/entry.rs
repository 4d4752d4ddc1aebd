//! Whether the process began without a stdout. By the time of `main`, std has opened /dev/null there.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

pub fn is_stdout_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

// SAFETY: the section holds functions that the C library calls before `main`. This one needs nothing
// that std sets up there.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
#[unsafe(link_section = ".init_array")]
#[used]
static LOOK: extern "C" fn() = {
    extern "C" fn look() {
        const BAD_DESCRIPTOR: i32 = 9;
        let copy = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned();
        let is_closed = copy.is_err_and(|error| error.raw_os_error() == Some(BAD_DESCRIPTOR));
        IS_CLOSED.store(is_closed, Ordering::Relaxed);
    }
    look
};
