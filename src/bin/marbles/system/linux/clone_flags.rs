//! What a new thread shares, which is the same on every processor.

/// CLONE_VM, FS, FILES, SIGHAND, THREAD and SYSVSEM, as for any thread, and CHILD_CLEARTID.
pub const CLONE_FLAGS: usize = 0x0025_0F00;
