//! What programs may rely on: the released library API, outputs and exit codes.
//!
//! A change that needs an edit here, other than an addition, breaks a promise.
#![allow(deprecated)]

#[cfg(feature = "alloc")]
mod conditions;
#[cfg(feature = "alloc")]
mod counting;
#[cfg(feature = "alloc")]
mod games;
mod lookup;
mod mid_game;
#[cfg(feature = "alloc")]
mod notation;
#[cfg(feature = "alloc")]
mod refusals;
#[cfg(feature = "alloc")]
mod rulesets;
#[cfg(feature = "alloc")]
mod solvers;
#[cfg(feature = "alloc")]
mod values;

/// Fails to compile unless each type has the traits, and all those that the compiler derives.
macro_rules! assert_traits {
    ($($type:ty),+: $($bound:tt)+) => {{
        fn check<T: $($bound)+ + std::fmt::Debug + Send + Sync + Unpin>() {}
        $(check::<$type>();)+
    }};
}
use assert_traits;

/// Each release has a file. In them, `[..]` and `...` stand for prose and for what may vary. A new key
/// or column may be added there.
#[cfg(all(unix, feature = "full-tables", feature = "cli"))]
#[test]
fn outputs_and_exit_codes() {
    trycmd::TestCases::new()
        .register_bin("sh", trycmd::schema::Bin::Path("/bin/sh".into()))
        .env("MARBLES", env!("CARGO_BIN_EXE_marbles"))
        .env("LAB", env!("CARGO_BIN_EXE_marbles-lab"))
        .case("tests/released/*.trycmd");
}
