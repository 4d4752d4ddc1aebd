//! What the benchmarks share. Each of them uses only a part.
#![allow(dead_code)]

#[path = "../../../benches/common/mod.rs"]
mod timing;

pub use timing::*;

/// The line of winning first takes in Fibonacci Nim. By Whinihan's theorem, each is the end of the
/// pile's Zeckendorf sum, and less than half of the term before it.
pub fn fibonacci_nim(pile: usize) -> String {
    let numbers = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b)));
    let (mut rest, mut takes) = (pile, Vec::new());
    while let Some((term, _)) = numbers.clone().take_while(|&(term, _)| term <= rest).last() {
        rest -= term;
        takes.extend((rest > 0 && 2 * rest < term).then(|| rest.to_string()));
    }
    takes.reverse();
    takes.join(" ") + "\n"
}
