//! Proves the main game for every k to 20,000 and for a sample to 10^6, normal and misère.

mod common;

use std::process::Command;
use std::time::Instant;

use marbles_lab::solve::{Pile, Solver};
use marbles_lab::{Budget, Game, Rules};

const PILE: u64 = 1_000_000_000_000_000_001;

/// Solves a huge pile, which needs the proof, and checks some takes against the definition.
fn prove(game: Game, k: u64) {
    let rules = Rules::named(game, k).unwrap();
    let mut solver = Solver::new(rules.clone(), Budget::default());
    let pile = Pile::fresh(PILE);
    let winning =
        solver.winning_takes(&pile).unwrap_or_else(|refusal| panic!("{rules}: {refusal}"));
    for take in winning.iter().copied().chain((1..=k).step_by(k as usize / 20 + 1)) {
        let left = solver.outcome(&pile.play(take, &rules).unwrap()).unwrap();
        assert_eq!(left.is_win(), !winning.contains(&take), "{rules}, take {take}");
    }
}

/// Answers 100,000 piles near 10^18 through the program, and compares them with the library.
fn contest_answer(k: u64) {
    let piles = Vec::from_iter((0..100_000).map(|index| PILE - index * 999_999_937));
    let input = format!("{}/piles", env!("CARGO_TARGET_TMPDIR"));
    let lines: String = piles.iter().map(|pile| format!("{pile}\n")).collect();
    std::fs::write(&input, format!("{k} {}\n{lines}", piles.len())).unwrap();
    let mut solver = Solver::new(Rules::named(Game::Marbles, k).unwrap(), Budget::default());
    let takes = piles.iter().map(|&pile| solver.winning_takes(&Pile::fresh(pile)).unwrap());
    let expected: String =
        takes.map(|takes| marbles_lab::report::text::words::answer_line(&takes) + "\n").collect();
    let mut job = || {
        // The limit on address space bounds the memory.
        let line = r#"ulimit -v 262144; exec "$0" contest answer "$1""#;
        let run = Command::new("sh")
            .args(["-c", line, env!("CARGO_BIN_EXE_marbles-lab"), &input])
            .output();
        assert!(run.unwrap().stdout == expected.as_bytes());
    };
    common::race(
        "100,000 piles near 10^18, within 256 MiB",
        3,
        1,
        &mut [(&format!("k = {k}"), &mut job)],
    );
}

fn main() {
    if !common::is_wanted() {
        return;
    }
    [1_000_000, 999_959].into_iter().for_each(contest_answer);
    println!();
    let mut rng = fastrand::Rng::with_seed(1);
    let sample = (0..200).map(|_| rng.u64(20_001..1_000_000)).chain(999_901..=1_000_000);
    for (name, ks) in
        [("every k to 20,000", Vec::from_iter(1..=20_000)), ("300 k to 10^6", sample.collect())]
    {
        for game in [Game::Marbles, Game::MisereMarbles] {
            let time = |&k: &u64| {
                let start = Instant::now();
                prove(game, k);
                (start.elapsed(), k)
            };
            let times = Vec::from_iter(ks.iter().map(time));
            let (total, (longest, k)) = (
                times.iter().map(|time| time.0).sum::<std::time::Duration>(),
                times.iter().max().unwrap(),
            );
            println!(
                "{game}, {name}: proven in {total:.1?}; the slowest is k = {k}, in {longest:.1?}"
            );
        }
    }
}
