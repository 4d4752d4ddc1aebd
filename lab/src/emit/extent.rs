//! How much of a sequence a file must hold.

use crate::ask::PileTable;
use crate::engine::Sequence;
use crate::support::{Needs, Refusal, invalid};

/// At 25 bits each, the places of their values still fit 32 bits.
const MAX_PILES: u64 = 1 << 27;

/// The piles whose terms a file must hold, and a sentence that says so.
pub(super) struct Extent {
    pub(super) start: u64,
    /// It is 0 if the table ends at its start.
    pub(super) period: u64,
    pub(super) in_words: String,
}

impl Extent {
    /// Also ends the table there.
    pub(super) fn of(
        table: &mut PileTable,
        sequence: Sequence,
        last: Option<u64>,
    ) -> Result<Self, Refusal> {
        let (start, period) = match last {
            Some(last) => (last.saturating_add(1), 0),
            None => table
                .game
                .period(sequence)
                .map(|it| (it.start, it.length.to_u64().unwrap_or(u64::MAX)))?,
        };
        let stored = start.saturating_add(period);
        if stored > MAX_PILES {
            invalid!(OutOfRange, "a source file holds the answers for at most {MAX_PILES} piles");
        }
        table.game.meter().admit(Needs::at_least(20 * stored, 32 * stored))?;
        table.last = stored - 1;
        let in_words = match last {
            Some(last) => format!("The table ends at the pile {last}."),
            None => format!("They have the proven period {period} from the pile {start} on."),
        };
        Ok(Self { start, period, in_words })
    }
}
