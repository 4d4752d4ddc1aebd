//! One suite for every kernel that this machine can run. It starts no process, so it runs in QEMU too.

use std::cell::Cell;

use marbles::Game;
use marbles::query::{Kernel, MAX_INPUT};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::oracle::{GAMES, Oracle, huge_piles};
use crate::common::property::for_all;
use crate::engine::{Engine, Spared, Transcript, assert_kernels_agree, kernels};

/// More than fit a block.
const MANY_RETURNS: &str = match str::from_utf8(&[b'\r'; 70]) {
    Ok(text) => text,
    Err(_) => "",
};

const LAYOUTS: [&[&str]; 7] = [
    &["\n"],
    &["\r\n"],
    &[" "],
    &[" \n"],
    &["\r"],
    &["\n", "\r\n", " ", "\t"],
    &["\n", "\r", "\r\r\n", "\n\r", " \r\n\t", "\r\r", "\n\n\n", "\r \n", MANY_RETURNS],
];

/// Piles with the text of each and the blanks after it: short, long or mixed, some with zeros first.
fn plain_piles(most: usize) -> impl Strategy<Value = Vec<(u64, String)>> {
    let longest = select(&[1, 2, 4, 4, 5, 9, 12, 13, 20_u32][..]);
    let shape = (longest, select(&[1, 2, 300_u16][..]), select(&LAYOUTS[..]));
    (shape, vec(any::<(u64, u16, u8, u8)>(), ..most)).prop_map(
        |((longest, rarity, gaps), piles)| {
            let pile = |(random, luck, digits, gap): (u64, u16, u8, u8)| {
                let digits = 1 + u32::from(digits)
                    % if luck % rarity == 0 { longest } else { longest.min(4) };
                let pile = 10_u64.checked_pow(digits).map_or(random, |limit| random % limit);
                let (pile, width) =
                    if luck % 16 == 0 { (pile % 12, digits as usize) } else { (pile, 0) };
                (pile, format!("{pile:0width$}{}", gaps[usize::from(gap) % gaps.len()]))
            };
            piles.into_iter().map(pile).collect()
        },
    )
}

fn piece_sizes() -> impl Strategy<Value = Vec<usize>> {
    select(&[70, 200, 5000, MAX_INPUT][..]).prop_flat_map(|largest| vec(1..=largest, 1..5))
}

fn text(piles: &[(u64, String)]) -> String {
    piles.iter().map(|(_, text)| &**text).collect()
}

#[test]
fn the_kernels_are_those_that_std_detects() {
    let names = Vec::from_iter(kernels().iter().map(|kernel| format!("{kernel:?}")));
    let has = |name: &str| names.iter().any(|known| known == name);
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(has("AVX2"), is_x86_feature_detected!("avx2"));
        assert_eq!(has("AVX-512"), cfg!(avx512) && is_x86_feature_detected!("avx512vbmi2"));
    }
    assert_eq!(has("NEON"), cfg!(all(target_arch = "aarch64", target_endian = "little")));
    assert!(has("portable"));
}

#[test]
fn every_table_equals_the_slow_solver_with_no_pile_left_to_the_reader() {
    for ((name, no_repeat, misere), k) in
        GAMES.into_iter().flat_map(|game| (1..=32).map(move |k| (game, k)))
    {
        let oracle = Oracle::new(1..=k, no_repeat, misere, 3000);
        let fold = oracle.folder();
        let nines = (1..20).map(|digits| 10_u64.pow(digits)).flat_map(|power| [power - 1, power]);
        let piles = (0..1400).chain(9000..10_600).chain(nines).chain(huge_piles(k as u64, 300));
        let piles = Vec::from_iter(piles);
        let lines: String = piles.iter().map(|pile| format!("{pile}\n")).collect();
        let answers: String = piles.iter().map(|&pile| oracle.line(fold(pile), 0) + "\n").collect();
        let input = format!("{k} {}\n{lines}", piles.len());
        let expected = Transcript { answers: answers.into(), error: None };
        for kernel in kernels() {
            let engine = Engine { game: name.parse().unwrap(), kernel, ..Engine::CHECKED };
            let (actual, spared) = engine.run(input.as_bytes(), &[MAX_INPUT]);
            assert!(actual == expected, "{engine:?}, k = {k}");
            assert_eq!(spared.by_kernel, piles.len() as u64);
        }
    }
}

fn weighs(kernel: Kernel) -> bool {
    format!("{kernel:?}").starts_with("AVX-512")
}

#[test]
fn every_short_pile_of_the_contest_is_weighed_rightly() {
    for k in 1..=10 {
        let oracle = Oracle::new(1..=k, true, false, 10_000);
        let gaps = LAYOUTS[k % LAYOUTS.len()];
        // Each pile comes with every amount of zero padding. The first are below the period's start.
        let padded = |pile: u64| (pile.to_string().len()..=4).map(move |width| (pile, width));
        let piles = Vec::from_iter((0..10_000).flat_map(padded));
        let (mut input, mut answers) = (format!("{k} {}\n", piles.len()), String::new());
        for (&(pile, width), gap) in piles.iter().zip(gaps.iter().cycle()) {
            input += &format!("{pile:0width$}{gap}");
            answers += &(oracle.line(pile as usize, 0) + "\n");
        }
        for kernel in kernels().into_iter().filter(|&kernel| weighs(kernel)) {
            let (actual, spared) =
                Engine { kernel, ..Engine::CHECKED }.run(input.as_bytes(), &[MAX_INPUT]);
            assert!(actual.answers == answers.as_bytes() && actual.error.is_none(), "k = {k}");
            // Only a block's worth at the end is left to the general passes.
            assert!(spared.by_weights + 64 >= piles.len() as u64, "{kernel:?}, k = {k}");
        }
    }
}

#[test]
fn weighing_stops_for_a_long_pile_and_then_goes_on() {
    for (before, long) in
        (100..170).flat_map(|at| [(at, "10000"), (at, "00007"), (at, "18446744073709551615")])
    {
        let input = format!(
            "10 {}\n{}{long}\n{}",
            before + 3001,
            "7\n".repeat(before),
            "9000\n".repeat(3000)
        );
        let (expected, _) = Engine::CHECKED.run(input.as_bytes(), &[MAX_INPUT]);
        for kernel in kernels().into_iter().filter(|&kernel| weighs(kernel)) {
            let (actual, spared) =
                Engine { kernel, ..Engine::CHECKED }.run(input.as_bytes(), &[MAX_INPUT]);
            assert!(actual == expected && spared.by_weights > 2000, "{kernel:?}, {before}, {long}");
        }
    }
}

#[test]
fn any_layout_goes_to_the_kernels_however_it_is_split() {
    let table = prop_oneof![(select(Game::ALL), 1..=32), (Just(Game::Marbles), 1..=10)];
    let weighed = Cell::new(0);
    for_all(200, (table, plain_piles(1500), piece_sizes()), |((game, k), piles, sizes)| {
        // One pile is missing, so that the error shows the number of the last line.
        let input = format!("{k} {} {}", piles.len() + 1, text(&piles));
        let checked = Engine { game, ..Engine::CHECKED };
        let (expected, _) = checked.run(input.as_bytes(), &[MAX_INPUT]);
        let pieces = input.len().div_ceil(sizes.iter().sum()) * sizes.len();
        for engine in checked.with_each_kernel() {
            let (actual, Spared { by_kernel, by_weights }) = engine.run(input.as_bytes(), &sizes);
            weighed.set(weighed.get() + by_weights);
            assert!(actual == expected, "{engine:?}: {:?} for {:?}", actual.error, expected.error);
            // The reader gets only a pile that a piece cuts, or that ends with the piece's last digit.
            assert!(by_kernel as usize + pieces > piles.len(), "{engine:?}");
        }
    });
    assert!(weighed.get() > 10_000);
}

#[test]
fn any_stray_byte_stops_exactly_there() {
    let oracle = Oracle::new(1..=10, true, false, 3000);
    let fold = oracle.folder();
    for stray in (0..=255).filter(|byte| !b"0123456789+,; \t\n\x0B\x0C\r\x1A".contains(byte)) {
        // The place goes through every byte of a block, and through the borders of the pieces.
        let piles = Vec::from_iter((0..u64::from(stray) + 500).map(|index| index * 7919 % 9001));
        let before: String = piles.iter().map(|pile| format!("{pile}\n")).collect();
        let input = [b"10 900\n", before.as_bytes(), b"12", &[stray], &b"3\n".repeat(99)].concat();
        let answers: String = piles.iter().map(|&pile| oracle.line(fold(pile), 0) + "\n").collect();
        for engine in Engine::CHECKED.with_each_kernel() {
            let (actual, _) = engine.run(&input, &[before.len() + 7 + usize::from(stray) % 4]);
            assert!(actual.answers == answers.as_bytes(), "{engine:?}, byte {stray}");
            assert!(actual.error.unwrap().starts_with(&format!("line {}:", piles.len() + 2)));
        }
    }
}

#[test]
fn a_fault_is_the_same_at_every_place_around_a_border() {
    let good = "9\r\n1234 56\r\r\n123456789\t".repeat(12);
    for fault in ["x", ",000", "18446744073709551616", "\x1A", "000000000000000000000"] {
        for (at, extra) in (0..good.len()).flat_map(|at| [(at, 48), (at, at / 6)]) {
            let input = format!("7 {extra}\n{}{fault}{}", &good[..at], &good[at..]);
            let (expected, _) = Engine::CHECKED.run(input.as_bytes(), &[MAX_INPUT]);
            for engine in Engine::CHECKED.with_each_kernel() {
                assert_eq!(
                    engine.run(input.as_bytes(), &[9, 140]).0,
                    expected,
                    "{engine:?} {input:?}"
                );
            }
        }
    }
}

#[test]
fn the_largest_pile_is_told_from_its_neighbours_in_every_word() {
    for step in (0..20).map(|power| 10_u128.pow(power)) {
        for pile in [u128::from(u64::MAX) - step, u128::from(u64::MAX) + step] {
            let input = format!("9 3\n5\n{pile}\n6\n");
            let (expected, _) = Engine::CHECKED.run(input.as_bytes(), &[MAX_INPUT]);
            assert_eq!(expected.error.is_some(), pile > u64::MAX.into());
            for kernel in kernels() {
                let (actual, Spared { by_kernel, .. }) =
                    Engine { kernel, ..Engine::CHECKED }.run(input.as_bytes(), &[MAX_INPUT]);
                assert!(
                    actual == expected && (by_kernel == 3 || actual.error.is_some()),
                    "{kernel:?} {pile}"
                );
            }
        }
    }
}

/// The short, seeded form of the fuzzer.
#[test]
fn kernels_agree_on_damaged_input() {
    let words = [
        "\n",
        "\r",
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
    let patch =
        prop_oneof![1 => vec(any::<u8>(), 1), 3 => select(words.to_vec()).prop_map(Vec::from)];
    let damage = vec((any::<Index>(), 0..3_usize, patch), ..4);
    let weighed = Cell::new(0);
    for_all(1500, (any::<[u8; 3]>(), plain_piles(200), damage), |(choices, piles, damage)| {
        let mut data = text(&piles).into_bytes();
        for (place, cut, patch) in damage {
            let at = place.index(data.len() + 1);
            data.splice(at..data.len().min(at + cut), patch);
        }
        weighed.set(weighed.get() + assert_kernels_agree(&[&choices, &data[..]].concat()));
    });
    assert!(weighed.get() > 10_000);
}
