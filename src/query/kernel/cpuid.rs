//! Asks an x86-64 processor what it can do. `is_x86_feature_detected!` would need std.
//!
//! In a virtual machine each `cpuid` traps. That took 1.8 µs on a virtual Zen 3, as long as answering
//! a thousand piles, and takes far longer in a nested one. So leaf 1 is not asked where Linux's own
//! data shows what it would say.

use core::arch::x86_64::{__cpuid_count, _xgetbv, CpuidResult};

/// An assumption about Linux, which promises only a size: its least signal stack is this large only
/// if it saves the registers of AVX, and it saves those only with XSAVE.
const SIGNAL_STACK_WITH_AVX: usize = 1776;

/// What both the processor and the system support.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    /// AVX2, BMI1, BMI2 and POPCNT.
    has_avx2: bool,
    /// Those, and AVX-512 F, BW, VBMI and VBMI2, with the FMA and F16C that they imply.
    has_avx512: bool,
}

impl Features {
    /// `signal_stack` comes from a `SignalStack`, and so is the true size or 0.
    pub(crate) fn detect(signal_stack: usize) -> Self {
        let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
        let fma = 12;
        let popcnt = 23;
        let osxsave = 27;
        let f16c = 29;
        // Without leaf 1, the other three are assumed too. Every processor that has AVX2 has them,
        // and a hypervisor that hides one does not stop it from running.
        let is_assumed = signal_stack >= SIGNAL_STACK_WITH_AVX;
        if !is_assumed && !has(cpuid(1).ecx, &[fma, popcnt, osxsave, f16c]) {
            return Self::default();
        }
        // SAFETY: the system has turned XSAVE on, and so `xgetbv`. Leaf 1 says so, or else it follows
        // from the assumption above.
        let saved = unsafe { _xgetbv(0) } as u32;
        // XSAVE is described by leaf 13, so leaf 7 exists.
        let CpuidResult { ebx, ecx, .. } = cpuid(7);
        let bmi1 = 3;
        let avx2 = 5;
        let bmi2 = 8;
        let f = 16;
        let bw = 30;
        let vbmi = 1;
        let vbmi2 = 6;
        let ymm_state = [1, 2];
        let zmm_state = [5, 6, 7];
        let has_avx2 = has(saved, &ymm_state) && has(ebx, &[bmi1, avx2, bmi2]);
        let has_avx512 =
            has_avx2 && has(saved, &zmm_state) && has(ebx, &[f, bw]) && has(ecx, &[vbmi, vbmi2]);
        Self { has_avx2, has_avx512 }
    }

    pub(crate) fn has_avx2(self) -> bool {
        self.has_avx2
    }

    #[cfg_attr(not(avx512), allow(dead_code))]
    pub(crate) fn has_avx512(self) -> bool {
        self.has_avx512
    }
}

// The function is safe only in compilers newer than the oldest that is supported.
#[allow(unused_unsafe)]
fn cpuid(leaf: u32) -> CpuidResult {
    // SAFETY: every x86-64 processor has the instruction.
    unsafe { __cpuid_count(leaf, 0) }
}
