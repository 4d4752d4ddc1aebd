//! What compiled Rust expects std and the C library to supply.
//!
//! The loops use volatile access, or the optimiser would turn each into a call to itself. None of
//! them is used for more than a few bytes of each read.

use core::mem::MaybeUninit;

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    crate::exit::say(&format_args!("internal error: {}", info.message()));
    crate::system::exit(101)
}

/// Named by the precompiled `core` in builds without LTO, and never called.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

/// Named by a constructor of the atomics on AArch64, which is never run.
#[cfg(target_arch = "aarch64")]
#[unsafe(no_mangle)]
extern "C" fn getauxval(_: usize) -> usize {
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut u8, byte: i32, len: usize) -> *mut u8 {
    for i in 0..len {
        // SAFETY: the caller gives `len` writable bytes.
        unsafe { to.add(i).write_volatile(byte as u8) };
    }
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, len: usize) -> *mut u8 {
    // SAFETY: `memmove` asks less of its caller.
    unsafe { memmove(to, from, len) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, len: usize) -> *mut u8 {
    let mut done = 0;
    while done < len {
        let i = if to.cast_const() < from { done } else { len - 1 - done };
        // SAFETY: the caller gives `len` bytes at each place. Some may be padding, which this type
        // can hold. The order suits any overlap.
        unsafe {
            to.add(i)
                .cast::<MaybeUninit<u8>>()
                .write_volatile(from.add(i).cast::<MaybeUninit<u8>>().read())
        };
        done += 1;
    }
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, len: usize) -> i32 {
    // SAFETY: the caller gives `len` readable bytes at each place.
    let byte = |bytes: *const u8, i| i32::from(unsafe { bytes.add(i).read_volatile() });
    (0..len).map(|i| byte(left, i) - byte(right, i)).find(|&order| order != 0).unwrap_or(0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bcmp(left: *const u8, right: *const u8, len: usize) -> i32 {
    // SAFETY: the two have the same contract.
    unsafe { memcmp(left, right, len) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strlen(text: *const u8) -> usize {
    let mut len = 0;
    // SAFETY: the caller gives readable bytes up to a NUL.
    while unsafe { text.add(len).read_volatile() } != 0 {
        len += 1;
    }
    len
}
