//! The length of best play: the winner hurries, and the loser delays.

use alloc::vec::Vec;

use super::Rules;
use super::tape::Recurrence;
use crate::games::quantity::Prospect;
use crate::lookup::Outcome;

/// A row holds the fresh pile's prospect. Under no-repeat it also holds the take that gives it, and
/// the prospect when that take is banned.
pub(super) struct Prospects(pub(super) Rules);

impl Prospects {
    pub(super) fn read(row: &[u32], ban: Option<u64>) -> Prospect {
        match *row {
            [_, best, without] if ban == Some(best.into()) => Prospect(without),
            _ => Prospect(row[0]),
        }
    }
}

impl Recurrence for Prospects {
    type Cell = u32;

    fn depth(&self) -> usize {
        self.0.takes().largest() as usize
    }

    fn width(&self) -> usize {
        if self.0.is_no_repeat() { 3 } else { 1 }
    }

    fn row_cost(&self) -> usize {
        self.0.takes().len() as usize
    }

    fn extend(&mut self, cells: &mut Vec<u32>, rows: usize) -> u64 {
        let (width, mut steps) = (self.width(), 0);
        let ended = Prospect::ended(Outcome::win_if(self.0.is_misere()));
        for pile in cells.len() / width..rows {
            let (mut best, mut best_take, mut second) = (None, 0, None);
            for take in self.0.takes().iter().take_while(|&take| take <= pile as u64) {
                let left = &cells[(pile - take as usize) * width..][..width];
                let prospect = Some(Self::read(left, Some(take)).before());
                second = second.max(prospect.min(best));
                if prospect > best {
                    (best, best_take) = (prospect, take as u32);
                }
                steps += 1;
            }
            cells.extend(&[best.unwrap_or(ended).0, best_take, second.unwrap_or(ended).0][..width]);
            steps += 1;
        }
        steps
    }
}
