//! Winning takes against pile size, as SVG.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::ask::{PileTable, Question, Solution};
use crate::pile::{ExactPeriod, Rules, Sequence};
use crate::report::text::svg::{Axis, Chart, Mark};
use crate::search::{Budget, Refusal, invalid};

pub const MAX_PILE: u64 = 100_000;
/// The most dots. Past this a viewer cannot open the file.
const MAX_DOTS: usize = 500_000;
/// The most period lines. Past this they would hide the dots.
const MAX_RULES: usize = 40;

/// Draws the piles from 0 to `last`, which is at most [`MAX_PILE`].
pub fn plot(rules: &Rules, last: u64, budget: Budget) -> Result<String, Refusal> {
    let mut table = PileTable::new(rules, last, 1, budget);
    let top = rules.largest_take().min(last).max(1);
    let mut chart = Chart::new(
        Axis { label: "pile size", first: 0, last, pixels: 820.0 },
        Axis {
            label: "winning take",
            first: 1,
            last: top,
            pixels: (top as f64 * 26.0).clamp(104.0, 480.0),
        },
    );

    let mut dots = Vec::new();
    for (size, solution) in (0..).zip(table.solutions(Question::default())?) {
        let Solution { outcome, moves: takes, .. } = solution?;
        if !outcome.is_win() {
            chart.band(size);
        }
        dots.extend(takes.into_iter().map(|take| (size, take)));
        if dots.len() > MAX_DOTS {
            invalid!(
                OutOfRange,
                "a plot to {last} needs over {MAX_DOTS} dots; the last pile that fits is {}",
                size - 1
            );
        }
    }
    dots.into_iter().for_each(|(size, take)| chart.dot(size, take));

    table.solver.spend_little();
    let period = match table.solver.exact_period(Sequence::Moves) {
        Ok(ExactPeriod { start, length: exact }) => {
            let length = exact.to_u64().unwrap_or(u64::MAX).min(last + 1);
            let starts = (0..MAX_RULES as u64).map(|index| start + index * length);
            let is_crowded = last / length > MAX_RULES as u64;
            starts
                .take(if is_crowded { 2 } else { MAX_RULES })
                .filter(|&size| size <= last)
                .for_each(|size| chart.rule(size));
            format!("period of the moves: {exact}, from pile {start}")
        }
        Err(_) => "period not found by a short search".into(),
    };
    let legend = [(Mark::Dot, "winning take"), (Mark::Band, "lost pile"), (Mark::Rule, &period)];
    Ok(chart.finish(&rules.to_string(), &rules.in_words().to_string(), &legend))
}
