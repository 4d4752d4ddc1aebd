//! Searches a misère sum, whose parts have no values to add.

use alloc::vec::Vec;

use super::parts::{Parts, in_part};
use crate::engine::numbered::Numbering;
use crate::engine::{Made, Opaque, Player, Search, Solve};
use crate::support::{Meter, Refusal};

pub(super) fn winning_moves(
    parts: &Parts,
    at: &[Opaque],
    meter: &mut Meter,
) -> Result<Vec<Made>, Refusal> {
    let mut numbering = Numbering::new(parts.games.iter().map(|it| &**it).collect(), true, true);
    let (mut whole, mut first) = (Vec::new(), Vec::new());
    for (part, (&game, at)) in parts.of.iter().zip(at).enumerate() {
        whole.push(numbering.of(game, at.clone(), meter)?);
        numbering.visit_options((game, at), Player::Left, meter, &mut |_, meter, made, left| {
            meter.claim(made.bytes() + size_of_val(&left[..]) as u64)?;
            first.push((part, made, left));
            Ok(())
        })?;
    }
    numbering.finish(meter, &|_| Ok(()))?;
    Search::reversed_if(true, numbering.numbered, meter.budget).borrowing(meter, |search| {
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
