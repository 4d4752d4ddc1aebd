//! Searches a misère sum, whose parts have no values to add.

use super::parts::{Parts, in_part};
use crate::engine::numbered::Numbering;
use crate::engine::{Made, Opaque, Player, Search, Solve};
use crate::support::{Meter, Refusal};

fn bytes_of(components: &[u32]) -> u64 {
    32 + size_of_val(components) as u64
}

pub(super) fn winning_moves(
    parts: &Parts,
    at: &[Opaque],
    meter: &mut Meter,
) -> Result<Vec<Made>, Refusal> {
    let mut numbering = Numbering::new(parts.games.iter().map(|it| &**it).collect(), true, true);
    let (mut whole, mut first) = (Vec::new(), Vec::new());
    for (part, (&game, at)) in parts.of.iter().zip(at).enumerate() {
        let components = numbering.of(game, at.clone(), meter)?;
        meter.claim(2 * size_of::<Vec<u32>>() as u64 + bytes_of(&components))?;
        whole.push(components);
        numbering.visit_options((game, at), Player::Left, meter, &mut |_, meter, made, left| {
            meter.claim(
                2 * size_of::<(usize, Made, Vec<u32>)>() as u64 + made.bytes() + bytes_of(&left),
            )?;
            first.push((part, made, left));
            Ok(())
        })?;
    }
    numbering.finish(meter, &|_| Ok(()))?;
    Search::new(numbering.numbered, meter.budget).with_misere(true).borrowing(meter, |search| {
        let mut winning = Vec::new();
        for (part, made, left) in first {
            let next = [whole[..part].concat(), left, whole[part + 1..].concat()].concat();
            search.meter().spend(next.len() as u64)?;
            let made = in_part(part)(made);
            if !search.outcome(&next, Player::Left)?.is_win() && !winning.contains(&made) {
                winning.push(made);
            }
        }
        Ok(winning)
    })
}
