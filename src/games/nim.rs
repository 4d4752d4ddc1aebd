//! Ordinary Nim, to which several of the other games reduce.

/// The xor of the stacks. The player to move loses exactly when it is 0.
pub(super) fn nim_sum(stacks: &[u64]) -> u64 {
    stacks.iter().fold(0, |sum, stack| sum ^ stack)
}

/// The stacks after a winning move.
#[cfg(feature = "alloc")]
pub(super) fn nim_move(stacks: &[u64]) -> Option<alloc::vec::Vec<u64>> {
    let sum = nim_sum(stacks);
    let index = stacks.iter().position(|&stack| stack ^ sum < stack)?;
    let mut next = stacks.to_vec();
    next[index] ^= sum;
    Some(next)
}
