//! Nim, to which several of the other games reduce, by Bouton's rules.

/// The xor of the heaps. Under normal play the player to move loses exactly when it is 0.
pub(crate) fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

/// Each heap that a move can lower to make the xor `target`, and what is then left of it.
pub(crate) fn moves_to(heaps: &[u64], target: u64) -> impl Iterator<Item = (usize, u64)> {
    let change = nim_sum(heaps) ^ target;
    heaps.iter().map(move |heap| heap ^ change).enumerate().filter(|&(at, left)| left < heaps[at])
}

/// The same for the winning moves. Misère play differs only where a move can leave no heap above 1.
pub(crate) fn winning_moves(heaps: &[u64], is_misere: bool) -> impl Iterator<Item = (usize, u64)> {
    let is_ending = is_misere && heaps.iter().filter(|&&heap| heap > 1).count() < 2;
    moves_to(heaps, is_ending.into())
}

/// The stacks that such a move leaves.
pub(crate) fn lowered(heaps: &[u64], (at, left): (usize, u64)) -> Vec<u64> {
    let mut next = heaps.to_vec();
    next[at] = left;
    next
}

/// The stacks after each winning move under normal play.
pub(crate) fn nim_moves(heaps: &[u64]) -> impl Iterator<Item = Vec<u64>> {
    winning_moves(heaps, false).map(|mv| lowered(heaps, mv))
}
