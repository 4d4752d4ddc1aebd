//! Ordinary Nim, to which several of the other games reduce.

/// The xor of the stacks. The player to move loses exactly when it is 0.
pub(crate) fn nim_sum(stacks: &[u64]) -> u64 {
    stacks.iter().fold(0, |sum, stack| sum ^ stack)
}

/// The stacks after each winning move.
#[cfg(feature = "alloc")]
pub(crate) fn nim_moves(stacks: &[u64]) -> impl Iterator<Item = alloc::vec::Vec<u64>> {
    let sum = nim_sum(stacks);
    (0..stacks.len()).filter(move |&place| stacks[place] ^ sum < stacks[place]).map(move |place| {
        let mut next = stacks.to_vec();
        next[place] ^= sum;
        next
    })
}
