//! In process: the look-up beside the run-time DP, and each way to store the table.

mod common;

use std::hint::black_box;

use bitvec::{field::BitField, order::Lsb0, vec::BitVec};
use marbles::{Game, Lanes, PileSize, Table};

const K: u32 = 10;
const PILES: usize = 9001;

/// The mask of winning takes for each pile, by the rules.
fn by_the_rules(k: u32, piles: usize) -> Vec<u16> {
    let mut masks = vec![0_u16; piles];
    for n in 1..piles {
        for take in 1..=n.min(k as usize) {
            let bit = 1 << (take - 1);
            masks[n] |= if masks[n - take] & !bit == 0 { bit } else { 0 };
        }
    }
    masks
}

/// The run-time DP, in a few operations a pile. A pile with no winning take makes every take to it win. One with a
/// single winning take makes just that take to it win.
fn solve(k: u32, piles: usize) -> Vec<u16> {
    let mut masks = vec![0_u16; piles + k as usize];
    let mut to_lost = 0;
    for n in 0..piles {
        let mask = masks[n] | to_lost;
        masks[n] = mask;
        to_lost = (to_lost << 1 | u16::from(mask == 0)) & ((1 << k) - 1);
        if mask.is_power_of_two() {
            masks[n + 1 + mask.trailing_zeros() as usize] |= mask;
        }
    }
    masks.truncate(piles);
    masks
}

fn random_piles(count: usize) -> Vec<u64> {
    let mut rng = fastrand::Rng::with_seed(7);
    (0..count).map(|_| rng.u64(1..PILES as u64)).collect()
}

/// Sums the answers, so that none can be skipped and a wrong one shows.
fn sum(piles: &[u64], look_up: impl Fn(u64) -> u64) -> u64 {
    black_box(piles).iter().map(|&n| look_up(n)).sum()
}

fn main() {
    if common::is_wanted() {
        against_the_dp();
        in_bulk::<u16>();
        in_bulk::<u32>();
        in_bulk::<u64>();
        ways_to_store();
    }
}

fn against_the_dp() {
    let masks = by_the_rules(K, PILES);
    for (count, repeats, rounds) in [(1, 1000, 21), (9000, 10, 101), (10_000_000, 1, 21)] {
        let piles = random_piles(count);
        let expected = sum(&piles, |n| masks[n as usize].into());
        let check = |job: &dyn Fn() -> u64| (0..repeats).for_each(|_| assert_eq!(job(), expected));
        let look_up = || {
            let table = Table::new(Game::Marbles, black_box(K)).unwrap();
            sum(&piles, |n| table.winning_moves(n).bits())
        };
        let largest = *piles.iter().max().unwrap() as usize;
        let solve_then_answer = || {
            let masks = solve(black_box(K), black_box(largest) + 1);
            sum(&piles, |n| masks[n as usize].into())
        };
        common::race(
            &format!("Time for a batch of {count}, k = {K}"),
            rounds,
            repeats,
            &mut [
                ("look-up", &mut || check(&look_up)),
                ("run-time DP", &mut || check(&solve_then_answer)),
            ],
        );
    }
}

/// Many piles to as many masks, beside a DP's array that has been solved already.
fn in_bulk<P: PileSize + TryFrom<u64, Error: std::fmt::Debug>>() {
    let plain = Vec::from_iter(solve(K, PILES).into_iter().map(u32::from));
    let table = Table::new(Game::Marbles, black_box(K)).unwrap();
    for (count, repeats, rounds) in [(9000, 20, 301), (10_000_000, 1, 31)] {
        let piles =
            Vec::from_iter(random_piles(count).into_iter().map(|it| P::try_from(it).unwrap()));
        let by_array = |masks: &mut [u32]| {
            masks
                .iter_mut()
                .zip(black_box(&piles))
                .for_each(|(mask, &n)| *mask = plain[n.into() as usize]);
        };
        let all = Vec::from_iter([None].into_iter().chain(Lanes::available().map(Some)));
        let names = all.iter().map(|it| it.map_or("plain array".into(), |it| format!("{it:?}")));
        let (names, mut answers) = (Vec::from_iter(names), vec![vec![u32::MAX; count]; all.len()]);
        let mut jobs = Vec::from_iter(all.iter().zip(&mut answers).map(|(lanes, masks)| {
            let (piles, by_array) = (&piles, &by_array);
            move || {
                for _ in 0..repeats {
                    match lanes {
                        None => by_array(black_box(masks)),
                        Some(lanes) => _ = lanes.fill(&table, black_box(piles), black_box(masks)),
                    }
                }
            }
        }));
        let contenders =
            names.iter().zip(&mut jobs).map(|(name, job)| (&**name, job as &mut dyn FnMut()));
        let title =
            format!("Time for one of {count} piles of {}, k = {K}", std::any::type_name::<P>());
        common::race(&title, rounds, repeats * count, &mut Vec::from_iter(contenders));
        assert!(answers.iter().all(|masks| *masks == answers[0]));
    }
}

fn ways_to_store() {
    let k = black_box(K);
    let piles = random_piles(9000);
    let all: Vec<_> = (1..=K).map(|k| by_the_rules(k, PILES)).collect();
    let plain = &all[k as usize - 1];
    let table = Table::new(Game::Marbles, k).unwrap();

    // A pile past the stored rows takes the road that every pile takes in a folded table.
    let past_the_rows = table.period().length * PILES as u64;
    let packed_bytes = |rows: &dyn Fn(u32) -> u64| {
        (1..=K).map(|k| (rows(k) * u64::from(k)).div_ceil(8)).sum::<u64>()
    };
    let folded_rows = |k| {
        Table::new(Game::Marbles, k)
            .map(|table| table.period())
            .map(|p| p.start + p.length)
            .unwrap()
    };

    let width = k as usize;
    let mut bits = BitVec::<u8, Lsb0>::repeat(false, PILES * width);
    bits.chunks_mut(width).zip(plain).for_each(|(row, &mask)| row.store_le(mask));

    let key = |k: u32, n: u64| k << 16 | n as u32;
    let keys: Vec<_> = (1..=K).flat_map(|k| (0..PILES as u64).map(move |n| key(k, n))).collect();
    let hash = phf_generator::generate_hash(&keys);
    let entries: Vec<_> = hash.map.iter().map(|&i| (keys[i], all[i / PILES][i % PILES])).collect();
    let map = phf::Map { key: hash.key, disps: hash.disps.leak(), entries: entries.leak() };

    let expected = sum(&piles, |n| plain[n as usize].into());
    let check = |actual| assert_eq!(actual, expected);
    common::race(
        &format!("Time for one random look-up, k = {K}, with the bytes for all k up to {K}"),
        2001,
        piles.len(),
        &mut [
            (&format!("plain u16 array, {} bytes", 2 * keys.len()), &mut || {
                check(sum(&piles, |n| plain[n as usize].into()));
            }),
            (&format!("packed (Table), {} bytes", packed_bytes(&|_| PILES as u64)), &mut || {
                check(sum(&piles, |n| table.winning_moves(n).bits()));
            }),
            (&format!("folded (Table), {} bytes", packed_bytes(&folded_rows)), &mut || {
                check(sum(&piles, |n| table.winning_moves(n + past_the_rows).bits()));
            }),
            ("packed, read through bitvec", &mut || {
                check(sum(&piles, |n| bits[n as usize * width..][..width].load_le::<u16>().into()));
            }),
            (
                &format!(
                    "phf on (k, n), {} bytes",
                    size_of_val(map.entries) + size_of_val(map.disps)
                ),
                &mut || {
                    check(sum(&piles, |n| map[&key(k, n)].into()));
                },
            ),
        ],
    );
}
