//! Nim, to which several of the other games reduce, by Bouton's rules.

use itertools::Either;

/// The xor of the heaps. Under normal play the player to move loses exactly when it is 0.
pub(crate) fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

/// Each heap that a move can lower to make the xor `target`, and what is then left of it.
pub(crate) fn moves_to(heaps: &[u64], target: u64) -> impl Iterator<Item = (usize, u64)> {
    let change = nim_sum(heaps) ^ target;
    heaps.iter().map(move |heap| heap ^ change).enumerate().filter(|&(at, left)| left < heaps[at])
}

/// For each heap, the value that a move there must leave in order to win under misère.
///
/// That holds for any **tame** heaps with these Grundy values. They are lost if their xor is 0 and one is above 1,
/// or if their xor is 1 and none is.
pub(crate) fn misere_targets(values: &[u64]) -> impl Iterator<Item = u64> {
    let sum = nim_sum(values);
    let large = values.iter().filter(|&&value| value > 1).count();
    values.iter().map(move |&value| sum ^ value ^ u64::from(large == usize::from(value > 1)))
}

/// Each heap that a winning move lowers, and what is then left of it.
pub(crate) fn winning_moves(heaps: &[u64], is_misere: bool) -> impl Iterator<Item = (usize, u64)> {
    match is_misere {
        true => {
            Either::Left(misere_targets(heaps).enumerate().filter(|&(at, left)| left < heaps[at]))
        }
        false => Either::Right(moves_to(heaps, 0)),
    }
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
