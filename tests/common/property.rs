//! Seeded property tests. A failing case is shrunk before it is shown.

use std::any::Any;
use std::fmt::Debug;

use proptest::strategy::{BoxedStrategy, Strategy};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// The size of a sweep. `.ci/run --all` takes the thorough one.
pub fn quick_or<T>(quick: T, thorough: T) -> T {
    if std::env::var_os("MARBLES_THOROUGH").is_some() { thorough } else { quick }
}

/// The first third of the cases, or else all.
pub fn share_of(cases: u32) -> u32 {
    quick_or(cases.div_ceil(3), cases)
}

/// A case of any type, so that the runner is compiled only once.
trait Case: Any + Debug {}

impl<T: Any + Debug> Case for T {}

#[track_caller]
pub fn for_all<S: Strategy + 'static>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let hidden = strategy.prop_map(|case| Box::new(case) as Box<dyn Case>).boxed();
    run(cases, hidden, &|case| test(*case.downcast().unwrap()));
}

#[track_caller]
fn run(cases: u32, strategy: BoxedStrategy<Box<dyn Case>>, test: &dyn Fn(Box<dyn Any>)) {
    let (cases, rng_seed) = (share_of(cases), RngSeed::Fixed(1));
    let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}
