//! Searches a misère sum, whose parts have no values to add.

use super::parts::{Parts, in_part};
use crate::engine::numbered::Numbering;
use crate::engine::{AnyMove, AnyPosition, Player, Search, Solve};
use crate::support::{Meter, Refusal};

fn bytes_of(components: &[u32]) -> u64 {
    32 + size_of_val(components) as u64
}

pub(super) fn winning_moves(
    parts: &Parts,
    at: &[AnyPosition],
    meter: &mut Meter,
) -> Result<Vec<AnyMove>, Refusal> {
    let mut numbering = Numbering::new(parts.games.iter().map(|it| &**it).collect(), true, true);
    let mut whole = Vec::new();
    let mut first = Vec::new();
    for (part, (&game, at)) in parts.of.iter().zip(at).enumerate() {
        let components = numbering.of(game, at.clone(), meter)?;
        meter.claim(2 * size_of::<Vec<u32>>() as u64 + bytes_of(&components))?;
        whole.push(components);
        numbering.visit_options((game, at), Player::Left, meter, &mut |_, meter, mv, left| {
            meter.claim(
                2 * size_of::<(usize, AnyMove, Vec<u32>)>() as u64 + mv.bytes() + bytes_of(&left),
            )?;
            first.push((part, mv, left));
            Ok(())
        })?;
    }
    numbering.finish(meter, &|_| Ok(()))?;
    Search::new(numbering.numbered, meter.budget).with_misere(true).borrowing(meter, |search| {
        let mut winning = Vec::new();
        for (part, mv, left) in first {
            let next = [whole[..part].concat(), left, whole[part + 1..].concat()].concat();
            search.meter().spend(next.len() as u64)?;
            let mv = in_part(part)(mv);
            if !search.outcome(&next, Player::Left)?.is_win() && !winning.contains(&mv) {
                winning.push(mv);
            }
        }
        Ok(winning)
    })
}
