//! The fast paths. They read plain lines: a pile of up to 24 digits, then LF or CRLF.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod avx2;
mod portable;

use super::answers::Answers;

/// The code that reads plain lines. Every path gives the same result.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Checked,
    Portable,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Vector(avx2::Avx2),
}

impl Kernel {
    /// The checked reader alone.
    pub const CHECKED: Self = Self(Kind::Checked);
    /// A word at a time, on any processor.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// The fastest path that this processor can run.
    pub fn fastest() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self(Kind::Vector(avx2));
        }
        Self::PORTABLE
    }

    /// Answers at most `wanted` plain lines from `at`, which follows an LF, and counts them.
    #[inline]
    pub(super) fn answer_lines(
        self,
        input: &[u8],
        at: &mut usize,
        wanted: u64,
        answers: &mut Answers,
    ) -> u64 {
        let done = match self.0 {
            Kind::Checked => return 0,
            Kind::Portable => 0,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Kind::Vector(avx2) => {
                // The checked reader goes on until there are enough bytes to look back at.
                if *at < avx2::LOOK_BACK {
                    return 0;
                }
                avx2.answer_lines(input, at, wanted, answers)
            }
        };
        done + portable::answer_lines(input, at, wanted - done, answers)
    }
}
