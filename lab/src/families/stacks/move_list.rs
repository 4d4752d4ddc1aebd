//! Collects winning moves, of which there may be more than any budget holds.

use crate::support::{Limit, Meter, Refusal};

pub(super) struct MoveList<T = u64> {
    moves: Vec<Vec<T>>,
    /// The bytes that it may still take.
    room: u64,
}

impl MoveList {
    /// The options that pass a test which takes a few steps for each stack.
    pub(super) fn filtered(
        mut options: impl Iterator<Item = Vec<u64>>,
        meter: &mut Meter,
        is_lost: impl Fn(&[u64]) -> bool,
    ) -> Result<Vec<Vec<u64>>, Refusal> {
        let mut list = Self::new(meter);
        let listed = options.try_for_each(|option| {
            meter.spend(32 + 8 * option.len() as u64)?;
            if is_lost(&option) { list.push(option) } else { Ok(()) }
        });
        list.finish(listed)
    }
}

impl<T: Ord> MoveList<T> {
    pub(super) fn new(meter: &Meter) -> Self {
        Self { moves: Vec::new(), room: meter.room_for::<u8>() as u64 }
    }

    pub(super) fn push(&mut self, next: Vec<T>) -> Result<(), Limit> {
        // The list doubles as it grows, and an answer holds a copy in numbers of any size.
        let bytes = 128 + size_of_val(&next[..]) + 32 * next.len();
        self.room = self.room.checked_sub(bytes as u64).ok_or(Limit::Memory)?;
        self.moves.push(next);
        Ok(())
    }

    pub(super) fn finish(self, listed: Result<(), Limit>) -> Result<Vec<Vec<T>>, Refusal> {
        let moves = Self::sorted(self.moves);
        listed.map_err(|limit| limit.after(moves.len() as u64, "winning moves"))?;
        Ok(moves)
    }

    /// In ascending order, and each once.
    pub(super) fn sorted(mut moves: Vec<Vec<T>>) -> Vec<Vec<T>> {
        moves.sort_unstable();
        moves.dedup();
        moves
    }
}
