/// Hashes the 90,000 contest answers and those for `huge`, in order.
fn checksum(huge: &[u64], answer: impl Fn(u32, u64) -> u64) -> u64 {
    let mut sum = 0_u64;
    for k in 1..=10 {
        for n in (1..=9000).chain(huge.iter().copied()) {
            sum = (sum ^ answer(k, n)).wrapping_mul(0x0100_0000_01B3).rotate_left(5);
        }
    }
    sum
}
