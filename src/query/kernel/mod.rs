//! The kernels answer plain piles: up to 20 digits each, with spaces, tabs, CRs and LFs between.
//!
//! One algorithm serves every processor. It works on a batch of a few hundred piles at a time:
//!
//! 1. `scan` validates each 64 bytes by bit masks, and gathers the bytes before each pile's end.
//! 2. `fold` turns those digits into rows of the folded table, a vector of piles at once.
//! 3. The ready-made line of each row is copied to the output.
//!
//! With AVX-512, `weigh` has a shorter way for the contest's own input.
//!
//! Each instruction set has a file that supplies the few operations of [`Vector`](vector::Vector).

mod arrays;
mod choice;
mod fold;
mod piles;
mod run;
mod scan;
mod vector;
mod weigh;
mod weights;
mod wide;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", avx512))]
#[allow(unsafe_code, clippy::incompatible_msrv)]
mod avx512;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod cpuid;
#[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
#[allow(unsafe_code)]
mod neon;
mod portable;
#[allow(dead_code, reason = "not every processor can shuffle bytes")]
mod shuffle;

pub use choice::Kernel;
#[allow(unused_imports)]
pub(crate) use choice::SignalStack;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unused_imports, reason = "only the library uses it")]
pub(crate) use cpuid::Features;
pub(super) use scan::{Batch, Run, is_blank};
pub(super) use vector::Word;
pub(super) use weights::Weights;
