//! The process entry, where there is no C library to supply one.

#[cfg(not(test))]
mod runtime;

use core::arch::naked_asm;
use core::ffi::{CStr, c_char};

use crate::program::{Memory, run};
use crate::query::SignalStack;
use crate::system::exit;

/// The key of the least signal stack in the auxiliary vector.
const AT_MINSIGSTKSZ: usize = 51;

// SAFETY: the kernel enters with the stack aligned for a call, and `start` never returns.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn _start() -> ! {
    #[cfg(target_arch = "x86_64")]
    naked_asm!("xor ebp, ebp", "mov rdi, rsp", "call {}", sym start);
    #[cfg(target_arch = "aarch64")]
    naked_asm!("mov x29, xzr", "mov x0, sp", "bl {}", sym start);
}

/// Runs the program from the stack that the kernel built. That holds a count and as many arguments,
/// a 0, the environment, a 0, and then the auxiliary vector: pairs of a key and a value, up to key 0.
///
/// # Safety
/// Only `_start` may call this, once, with the initial stack pointer.
unsafe extern "C" fn start(stack: *const usize) -> ! {
    static mut MEMORY: Memory = Memory::EMPTY;
    // `cargo test --all-targets` links its harness with this entry too. There are no tests in it.
    if cfg!(test) {
        exit(0);
    }
    // SAFETY: the stack is laid out as said above, and each walk stops at the count or the 0 that
    // ends its part. An argument ends with a NUL, and lives as long as the process.
    let (arguments, signal_stack) = unsafe {
        let pointers = core::slice::from_raw_parts(stack.add(1).cast::<*const c_char>(), *stack);
        let mut word = stack.add(*stack + 2);
        while *word != 0 {
            word = word.add(1);
        }
        word = word.add(1);
        while *word != 0 && *word != AT_MINSIGSTKSZ {
            word = word.add(2);
        }
        let arguments = pointers.iter().skip(1).map(|&pointer| CStr::from_ptr(pointer));
        (arguments, SignalStack::new(if *word == 0 { 0 } else { *word.add(1) }))
    };

    let memory = &raw mut MEMORY;
    // SAFETY: this runs once, and nothing else can name the static.
    exit(run(arguments, signal_stack, unsafe { &mut *memory }))
}
