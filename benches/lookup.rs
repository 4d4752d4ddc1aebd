//! In process: the look-up beside the run-time DP, and each way to store the table.

mod common;

use std::hint::black_box;

use bitvec::{field::BitField, order::Lsb0, vec::BitVec};
use marbles::{Game, Table};

const K: u32 = 10;
const PILES: usize = 9001;

/// The run-time DP: the mask of winning takes for each pile.
fn solve(k: u32, piles: usize) -> Vec<u16> {
    let mut masks = vec![0_u16; piles];
    for n in 1..piles {
        for take in 1..=n.min(k as usize) {
            let bit = 1 << (take - 1);
            masks[n] |= if masks[n - take] & !bit == 0 { bit } else { 0 };
        }
    }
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
        ways_to_store();
    }
}

fn against_the_dp() {
    let masks = solve(K, PILES);
    for (count, repeats, rounds) in [(1, 1000, 21), (9000, 10, 101), (10_000_000, 1, 21)] {
        let piles = random_piles(count);
        let expected = sum(&piles, |n| masks[n as usize].into());
        let check = |job: &dyn Fn() -> u64| (0..repeats).for_each(|_| assert_eq!(job(), expected));
        let look_up = || {
            let table = Table::new(Game::Marbles, black_box(K)).unwrap();
            sum(&piles, |n| table.winning_moves(n).bits())
        };
        let solve_then_answer = || {
            let masks = solve(black_box(K), *piles.iter().max().unwrap() as usize + 1);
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

fn ways_to_store() {
    let k = black_box(K);
    let piles = random_piles(9000);
    let all: Vec<_> = (1..=K).map(|k| solve(k, PILES)).collect();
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
