//! Seeded property tests. A failing case is shrunk before it is shown.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// `.ci/run --all` runs all the cases. Otherwise the first third do.
pub fn share_of(cases: u32) -> u32 {
    if std::env::var_os("MARBLES_THOROUGH").is_some() { cases } else { cases.div_ceil(3) }
}

#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let (cases, rng_seed) = (share_of(cases), RngSeed::Fixed(1));
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
