//! Asks an x86-64 processor what it can do. `is_x86_feature_detected!` would need std.
//!
//! In a virtual machine each `cpuid` traps, and may take as long as answering thousands of piles.

use core::arch::x86_64::{__cpuid_count, _xgetbv, CpuidResult};

/// Linux's least signal stack holds the vector registers. It is this large only if the system
/// saves those of AVX, which it does with XSAVE.
const SIGNAL_STACK_WITH_AVX: usize = 1776;

/// What both the processor and the system support.
#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    /// AVX2, BMI1 and BMI2. POPCNT is older, and comes with them.
    has_avx2: bool,
    /// Those, and AVX-512 F, BW, VBMI and VBMI2.
    has_avx512: bool,
}

impl Features {
    /// `signal_stack` comes from a `SignalStack`, and so is the true size or 0.
    pub(super) fn detect(signal_stack: usize) -> Self {
        let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
        let osxsave = 27;
        if signal_stack < SIGNAL_STACK_WITH_AVX && !has(cpuid(1).ecx, &[osxsave]) {
            return Self::default();
        }
        // SAFETY: either test above shows that the system has turned XSAVE on, and so `xgetbv`.
        let saved = unsafe { _xgetbv(0) } as u32;
        // XSAVE is described by leaf 13, so leaf 7 exists.
        let CpuidResult { ebx, ecx, .. } = cpuid(7);
        let (bmi1, avx2, bmi2, f, bw, vbmi, vbmi2) = (3, 5, 8, 16, 30, 1, 6);
        let (ymm_state, zmm_state) = ([1, 2], [5, 6, 7]);
        let has_avx2 = has(saved, &ymm_state) && has(ebx, &[bmi1, avx2, bmi2]);
        let has_avx512 =
            has_avx2 && has(saved, &zmm_state) && has(ebx, &[f, bw]) && has(ecx, &[vbmi, vbmi2]);
        Self { has_avx2, has_avx512 }
    }

    pub(super) fn has_avx2(self) -> bool {
        self.has_avx2
    }

    #[cfg_attr(not(avx512), allow(dead_code))]
    pub(super) fn has_avx512(self) -> bool {
        self.has_avx512
    }
}

// The function is safe only in compilers newer than the oldest that is supported.
#[allow(unused_unsafe)]
fn cpuid(leaf: u32) -> CpuidResult {
    // SAFETY: every x86-64 processor has the instruction.
    unsafe { __cpuid_count(leaf, 0) }
}
