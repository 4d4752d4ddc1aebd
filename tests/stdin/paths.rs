//! Seeded properties of the vector, portable and checked paths.

use fastrand::Rng;
use marbles::Game;
use marbles::query::Kernel;

use crate::common::oracle::Oracle;
use crate::engine::{self, Transcript};

fn paths() -> [Kernel; 3] {
    [Kernel::CHECKED, Kernel::PORTABLE, Kernel::fastest()]
}

/// Piles and their lines: short, long or mixed, with LF, CRLF or both.
fn plain_lines(rng: &mut Rng, count: usize) -> (Vec<u64>, Vec<String>) {
    let (long_share, return_share) = (rng.choice([0, 0, 1, 30, 100]), rng.choice([0, 50, 100]));
    let short_limit = 10_u64.pow(rng.u32(1..=4));
    let line = |_| {
        let is_long = Some(rng.u8(..100)) < long_share;
        let pile = if is_long { rng.u64(..) >> rng.u32(..50) } else { rng.u64(..short_limit) };
        let width = if is_long && rng.u8(..20) == 0 { rng.usize(..40) } else { 0 };
        let end = if Some(rng.u8(..100)) < return_share { "\r\n" } else { "\n" };
        (pile, format!("{pile:0width$}{end}"))
    };
    (0..count).map(line).unzip()
}

fn in_random_pieces(rng: &mut Rng, path: Kernel, input: &[u8]) -> Transcript {
    let largest = rng.choice([7, 200, 5000, 1 << 16]).unwrap();
    engine::run(Game::Marbles, false, path, input, || rng.usize(1..=largest))
}

#[test]
fn plain_lines_are_answered_however_they_are_split() {
    let mut rng = Rng::with_seed(1);
    for k in 1..=32 {
        let oracle = Oracle::new(1..=k, true, false, 3000);
        let fold = oracle.folder();
        for _ in 0..8 {
            let count = rng.usize(..3000);
            let (piles, lines) = plain_lines(&mut rng, count);
            let input = format!("{k} {count}\n{}", lines.concat());
            let answers: String =
                piles.iter().map(|&pile| oracle.line(fold(pile), 0) + "\n").collect();
            let expected = Transcript { answers: answers.into(), fault: None };
            for path in paths() {
                assert!(
                    in_random_pieces(&mut rng, path, input.as_bytes()) == expected,
                    "{path:?}, k = {k}"
                );
            }
        }
    }
}

#[test]
fn a_stray_byte_in_any_pile_stops_exactly_there() {
    let mut rng = Rng::with_seed(2);
    let oracle = Oracle::new(1..=10, true, false, 3000);
    let fold = oracle.folder();
    let strays = (0..=255).filter(|byte| !b"0123456789+,; \t\n\x0B\x0C\r\x1A".contains(byte));
    for stray in strays {
        let (piles, lines) = plain_lines(&mut rng, 20_000);
        let faulty = rng.usize(..lines.len());
        let mut line = lines[faulty].clone().into_bytes();
        line.insert(rng.usize(..=lines[faulty].trim_end().len()), stray);
        let (before, after) = (lines[..faulty].concat(), lines[faulty + 1..].concat());
        let input = [b"10 20000\n", before.as_bytes(), &line, after.as_bytes()].concat();
        let answers: String =
            piles[..faulty].iter().map(|&pile| oracle.line(fold(pile), 0) + "\n").collect();
        for path in paths() {
            let actual = in_random_pieces(&mut rng, path, &input);
            assert!(actual.answers == answers.as_bytes(), "{path:?}, byte {stray}");
            assert!(actual.fault.unwrap().starts_with(&format!("line {}:", faulty + 2)));
        }
    }
}

/// The short, seeded form of the fuzzer.
#[test]
fn paths_agree_on_damaged_input() {
    let mut rng = Rng::with_seed(3);
    let damage = [
        "\n",
        "\r",
        "\r\n",
        " ",
        ",",
        ",000",
        "+",
        "\x1A",
        "\u{FEFF}",
        "９",
        "#",
        "99999",
        "18446744073709551616",
    ];
    for _ in 0..5000 {
        let count = rng.usize(..300);
        let mut data = plain_lines(&mut rng, count).1.concat().into_bytes();
        for _ in 0..rng.usize(..4) {
            let at = rng.usize(..=data.len());
            let cut = at..data.len().min(at + rng.usize(..3));
            let patch = if rng.u8(..4) == 0 {
                vec![rng.u8(..)]
            } else {
                rng.choice(damage).unwrap().into()
            };
            data.splice(cut, patch);
        }
        data.splice(..0, [rng.u8(..), rng.u8(..), rng.u8(..)]);
        engine::assert_paths_agree(&data);
    }
}
