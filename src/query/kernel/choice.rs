//! Chooses a kernel at run time.

use core::fmt;

use super::arrays::Arrays;
use super::portable::PORTABLE;
use super::run::{Answer, Job, answer};
use super::scan::{Batch, Run};
use crate::query::lines::Lines;

/// Linux's `AT_MINSIGSTKSZ`. Knowing it saves a question to the processor.
#[derive(Clone, Copy)]
pub(crate) struct SignalStack(usize);

impl SignalStack {
    pub(crate) const UNKNOWN: Self = Self(0);

    /// # Safety
    /// `size` must be 0, or what the system gave this process.
    #[allow(dead_code, unsafe_code, reason = "only the process entry knows it")]
    pub(crate) unsafe fn new(size: usize) -> Self {
        Self(size)
    }
}

/// The code that answers plain piles. Every kernel gives the same result.
#[derive(Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    answer: Answer,
}

impl Kernel {
    /// Leaves everything to the checked reader.
    pub const NONE: Self = Self { name: "checked reader", answer: answer_nothing };
    /// Runs on any processor.
    pub const PORTABLE: Self = Self { name: "portable", answer: |job| answer(PORTABLE, job) };
    /// The logic of the AVX-512 kernel on plain arrays, so that any machine can test it.
    pub const AVX512_ON_ARRAYS: Self =
        Self { name: "AVX-512 on arrays", answer: |job| answer(Arrays::<16>, job) };

    /// The kernels that this processor can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::available_with(SignalStack::UNKNOWN)
    }

    pub(crate) fn available_with(
        SignalStack(signal_stack): SignalStack,
    ) -> impl Iterator<Item = Self> {
        let kernel = |(name, answer): (_, Option<_>)| Some(Self { name, answer: answer? });
        vector_kernels(signal_stack).into_iter().filter_map(kernel).chain([Self::PORTABLE])
    }

    /// Returns the length of the text that it has put in `output`.
    pub(in crate::query) fn answer(
        self,
        input: &[u8],
        run: &mut Run,
        wanted: u64,
        lines: &Lines,
        batch: &mut Batch,
        output: &mut [u8],
    ) -> usize {
        (self.answer)(Job { input, run, wanted, lines, batch, output })
    }
}

fn answer_nothing(_: Job) -> usize {
    0
}

#[allow(unreachable_code, unused_variables)]
fn vector_kernels(signal_stack: usize) -> [(&'static str, Option<Answer>); 2] {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        let features = super::cpuid::Features::detect(signal_stack);
        #[cfg(avx512)]
        let avx512 = super::avx512::kernel(features);
        #[cfg(not(avx512))]
        let avx512 = None;
        return [("AVX-512", avx512), ("AVX2", super::avx2::kernel(features))];
    }
    #[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
    return [("NEON", Some(super::neon::run)), ("", None)];
    [("", None); 2]
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
