//! Winning takes, or the Grundy values of a take-and-break game, against pile size, as SVG.

use crate::ask::{AnyGame, PileTable, Question};
use crate::engine::{ExactPeriod, Sequence, TypedMove};
use crate::report::text::svg::{Axis, Chart, Mark};
use crate::support::{Refusal, invalid};

pub const MAX_PILE: u64 = 100_000;
/// The most dots. Past this a viewer cannot open the file.
const MAX_DOTS: usize = 500_000;
/// The most period lines. Past this they would hide the dots.
const MAX_RULES: usize = 40;

/// Draws the piles from 0 to `last`, which is at most [`MAX_PILE`].
pub fn plot(game: &mut dyn AnyGame, last: u64) -> Result<String, Refusal> {
    let about = game.about().clone();
    let mut table = PileTable::new(game, last)?;
    let mut lost = Vec::new();
    let mut dots = Vec::new();
    let (label, sequence, first, top) = if about.lists_takes {
        for (size, solution) in (0..).zip(table.solutions(Question::default())?) {
            let solution = solution?;
            lost.extend((!solution.outcome.is_win()).then_some(size));
            dots.extend(solution.moves.iter().filter_map(u64::of).map(|take| (size, take)));
            if dots.len() > MAX_DOTS {
                invalid!(
                    OutOfRange,
                    "a plot to {last} needs over {MAX_DOTS} dots; the last pile that fits is {}",
                    size - 1
                );
            }
        }
        (
            "winning take",
            Sequence::Moves,
            1,
            table.game.takes().map_or(last, |rules| rules.largest_take().min(last)),
        )
    } else {
        let values = table.terms(Sequence::Grundy)?.collect::<Result<Vec<_>, _>>()?;
        dots.extend((0..).zip(values));
        lost.extend(dots.iter().filter(|(_, value)| *value == 0).map(|(size, _)| size));
        ("Grundy value", Sequence::Grundy, 0, dots.iter().fold(0, |top, dot| dot.1.max(top)))
    };
    let mut chart = Chart::new(
        Axis { label: "pile size", first: 0, last, pixels: 820.0 },
        Axis { label, first, last: top.max(1), pixels: (top as f64 * 26.0).clamp(104.0, 480.0) },
    );
    lost.into_iter().for_each(|size| chart.band(size));
    dots.into_iter().for_each(|(size, height)| chart.dot(size, height));

    table.game.meter().spend_little();
    let period = match table.game.period(sequence) {
        Ok(ExactPeriod { start, length: exact }) => {
            let length = exact.to_u64().unwrap_or(u64::MAX).min(last + 1);
            let starts = (0..MAX_RULES as u64).map(|index| start + index * length);
            let is_crowded = last / length > MAX_RULES as u64;
            starts
                .take(if is_crowded { 2 } else { MAX_RULES })
                .filter(|&size| size <= last)
                .for_each(|size| chart.rule(size));
            let subject = if sequence == Sequence::Moves { "moves" } else { "values" };
            format!("period of the {subject}: {exact}, from pile {start}")
        }
        Err(_) => "period not found by a short search".into(),
    };
    let legend = [(Mark::Dot, label), (Mark::Band, "lost pile"), (Mark::Rule, &period)];
    Ok(chart.finish(&about.name, &about.in_words, &legend))
}
