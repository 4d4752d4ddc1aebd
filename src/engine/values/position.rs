//! The value of a position of any [`Ruleset`].

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Forms, Value};
use crate::engine::{Player, Ruleset};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Limit, Refusal};

impl Forms {
    /// The value of a position under normal play, from every move of both players.
    ///
    /// # Errors
    /// Also if the moves, in any order of the players, can lead back to a position.
    pub fn of<G: Ruleset>(&mut self, game: &G, position: &G::Position) -> Result<Value, Refusal> {
        // A position has no value while its options are on the stack above it.
        let mut known = HashMap::<G::Position, Option<Value>>::new();
        let mut stack = vec![(game.canonical(position.clone()), None::<[Vec<G::Position>; 2]>)];
        let mut value = Value::ZERO;
        while let Some((at, options)) = stack.pop() {
            let bytes = game.heap_bytes(&at) as u64;
            match (known.get(&at), options) {
                (_, Some(options)) => {
                    let values = options
                        .each_ref()
                        .map(|side| side.iter().filter_map(|next| known[next]).collect());
                    value = self.canonical(values)?;
                    self.meter.release(options.iter().flatten().map(|next| held(game, next)).sum());
                    remember(&mut known, at, Some(value), 0, &mut self.meter)?;
                }
                (Some(None), _) => return Err(Limit::Cycle.into()),
                (Some(Some(_)), _) => {}
                (None, _) => {
                    let options = [
                        self.options_of(game, &at, Player::Left)?,
                        self.options_of(game, &at, Player::Right)?,
                    ];
                    remember(&mut known, at.clone(), None, bytes, &mut self.meter)?;
                    let above =
                        Vec::from_iter(options.iter().flatten().map(|next| (next.clone(), None)));
                    stack.push((at, Some(options)));
                    stack.extend(above);
                }
            }
        }
        Ok(value)
    }

    fn options_of<G: Ruleset>(
        &mut self,
        game: &G,
        at: &G::Position,
        player: Player,
    ) -> Result<Vec<G::Position>, Refusal> {
        self.meter.spend(game.check(at, player)?)?;
        self.meter.claim(game.new_bytes())?;
        let option = |made| {
            let next = game.canonical(game.after(at, player, &made));
            self.meter.spend(2 * LOOK_UP_STEPS)?;
            self.meter.claim(held(game, &next))?;
            Ok(next)
        };
        game.moves(at, player).map(option).collect()
    }
}

/// An option is in its position's list and on the stack.
fn held<G: Ruleset>(game: &G, option: &G::Position) -> u64 {
    2 * (64 + size_of_val(option) + game.heap_bytes(option)) as u64
}
