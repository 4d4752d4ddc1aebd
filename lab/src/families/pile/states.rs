//! The recurrence for outcomes and winning takes, on a tape that keeps to a budget.

use marbles::Period;
use marbles::internals::proof::recurrence::{State, States};

use super::Rules;
use super::tape::{Recurrence, Tape};
use crate::support::{Meter, Refusal};

/// An empty tape of states.
pub(crate) fn tape(rules: &Rules, meter: &mut Meter) -> Result<Tape<States>, Refusal> {
    let ring = meter.filled(0, States::ring_length(rules.takes().largest()))?;
    let states = States::new(rules.takes().runs(), rules.is_no_repeat(), rules.is_misere(), ring);
    Ok(Tape::new(states))
}

/// The least period of the winning takes on fresh piles.
pub(crate) fn period_of_moves(
    tape: &mut Tape<States>,
    meter: &mut Meter,
) -> Result<Period, Refusal> {
    let period = tape.prove(meter)?;
    Ok(tape.recurrence().period_of_moves(tape.cells(), period))
}

impl Recurrence for States {
    type Cell = State;

    fn depth(&self) -> usize {
        self.largest_take() as usize
    }

    fn row_cost(&self) -> usize {
        1 + self.runs.len()
    }

    fn extend(&mut self, cells: &mut Vec<State>, rows: usize) -> u64 {
        self.solve(cells, rows)
    }
}
