//! Times contenders against each other within one run.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// A name, and a job that checks its own answer.
pub type Contender<'a> = (&'a str, &'a mut dyn FnMut());

/// `cargo bench` passes `--bench`. Under `cargo test` the benchmarks have nothing to measure.
pub fn is_wanted() -> bool {
    std::env::args().any(|argument| argument == "--bench")
}

/// Builds a program from `benches/rivals`.
pub fn compile(rival: &str, flags: &[&str]) -> PathBuf {
    let source = format!("{}/benches/rivals/{rival}.c", env!("CARGO_MANIFEST_DIR"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(rival);
    let status = Command::new("cc").args(["-O2", &source, "-o"]).arg(&program).args(flags).status();
    assert!(status.expect("cc is needed").success());
    program
}

/// Each contender's median time in seconds. They take turns in a fresh order each round, so that
/// the machine's noise falls on all alike.
pub fn medians(rounds: usize, contenders: &mut [Contender]) -> Vec<f64> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut times = vec![Vec::new(); contenders.len()];
    let mut order: Vec<_> = (0..contenders.len()).collect();
    for _ in 0..rounds {
        rng.shuffle(&mut order);
        for &i in &order {
            let start = Instant::now();
            contenders[i].1();
            times[i].push(start.elapsed().as_secs_f64());
        }
    }
    times
        .iter_mut()
        .map(|times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1)
        .collect()
}

/// Prints each contender's median time for one of `items`, and its ratio to the first contender's.
/// Returns the medians.
pub fn race(title: &str, rounds: usize, items: usize, contenders: &mut [Contender]) -> Vec<f64> {
    let times = medians(rounds, contenders);
    println!("\n{title}");
    for ((name, _), time) in contenders.iter().zip(&times) {
        println!("  {name:<44} {:>10} {:>10.2}x", duration(time / items as f64), time / times[0]);
    }
    times
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    format!("{:.2} {unit}", seconds / scale)
}

/// Random queries for the main game.
#[derive(Clone, Copy)]
pub struct Queries {
    pub k: u32,
    pub count: usize,
    pub largest: u64,
    /// What follows each pile.
    pub gap: &'static str,
}

impl Queries {
    pub const PLAIN: Self = Self { k: 10, count: 9000, largest: 9000, gap: "\n" };

    /// The input, and the answers that the library's look-up gives.
    pub fn with_answers(self) -> (String, String) {
        let mut rng = fastrand::Rng::with_seed(7);
        let (mut input, mut answers) = (format!("{} {}\n", self.k, self.count), String::new());
        for pile in (0..self.count).map(|_| rng.u64(1..=self.largest)) {
            input.extend([&pile.to_string(), self.gap]);
            answers.extend([marbles::winning_moves(self.k, pile).unwrap().as_str(), "\n"]);
        }
        (input, answers)
    }
}
