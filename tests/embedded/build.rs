//! Works out on the host, with the slow solver, the checksum that the target must reach.

#[allow(dead_code)]
#[path = "../common/oracle.rs"]
mod oracle;

include!("src/checksum.rs");

fn main() {
    let huge = oracle::huge_piles(1, 100);
    let solve = |k| oracle::Oracle::new(1..=k, true, false, 9001);
    let oracles: Vec<_> = (1..=10).map(solve).map(|oracle| (oracle.folder(), oracle)).collect();
    let expected = checksum(&huge, |k, n| {
        let (fold, oracle) = &oracles[k as usize - 1];
        oracle.moves(fold(n), 0).iter().map(|take| 1 << (take - 1)).sum()
    });
    let source = format!("const HUGE: &[u64] = &{huge:?}; const EXPECTED: u64 = {expected};");
    std::fs::write(std::env::var("OUT_DIR").unwrap() + "/expected.rs", source).unwrap();
}
