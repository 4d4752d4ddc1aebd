//! Works out a value for a position from those of all its options, with a stack on the heap.

use hashbrown::HashMap;

use super::{Player, Ruleset};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Limit, Meter, Refusal};

/// A quantity of a game whose values are more than a number, or that needs every option.
pub(crate) trait Recursion<G: Ruleset> {
    type Value: Clone;

    fn meter(&mut self) -> &mut Meter;
    /// The positions that the value depends on, in groups. Each has been paid for with [`hold`].
    fn groups(&mut self, game: &G, at: &G::Position) -> Result<Vec<Vec<G::Position>>, Refusal>;
    /// It gets the values of those groups.
    fn value(&mut self, groups: Vec<Vec<Self::Value>>) -> Result<Self::Value, Refusal>;
}

/// A position is in its group and on the stack.
fn held<G: Ruleset>(game: &G, at: &G::Position) -> u64 {
    2 * (64 + size_of_val(at) + game.heap_bytes(at)) as u64
}

/// The canonical form of a position, paid for.
pub(crate) fn hold<G: Ruleset>(
    game: &G,
    at: G::Position,
    meter: &mut Meter,
) -> Result<G::Position, Limit> {
    let at = game.canonical(at);
    meter.spend(2 * LOOK_UP_STEPS + game.heap_bytes(&at) as u64 / 8)?;
    meter.claim(held(game, &at)).map(|()| at)
}

/// What each move of a player leaves.
pub(crate) fn each_option<G: Ruleset, T>(
    game: &G,
    at: &G::Position,
    player: Player,
    meter: &mut Meter,
    mut take: impl FnMut(G::Position, &mut Meter) -> Result<T, Limit>,
) -> Result<Vec<T>, Refusal> {
    meter.spend(game.check(at, player)?)?;
    meter.claim(game.new_bytes())?;
    game.moves(at, player).map(|mv| Ok(take(game.after(at, player, &mv), meter)?)).collect()
}

/// The value of a canonical position. `known` keeps what has been finished, even after a refusal.
pub(crate) fn evaluate<G: Ruleset, F: Recursion<G>>(
    recursion: &mut F,
    game: &G,
    start: G::Position,
    known: &mut Known<G, F::Value>,
) -> Result<F::Value, Refusal> {
    let mut stack = vec![(start.clone(), None)];
    let result = descend(recursion, game, &mut stack, known);
    for (at, groups) in stack.into_iter().filter_map(|(at, groups)| Some((at, groups?))) {
        known.remove(&at);
        release(game, &groups, recursion.meter());
    }
    result.map(|()| known[&start].clone().expect("the start is finished last"))
}

/// A position has no value while its options are on the stack above it.
pub(crate) type Known<G, V> = HashMap<<G as Ruleset>::Position, Option<V>>;
type Groups<G> = Vec<Vec<<G as Ruleset>::Position>>;

fn release<G: Ruleset>(game: &G, groups: &Groups<G>, meter: &mut Meter) {
    meter.release(groups.iter().flatten().map(|at| held(game, at)).sum());
}

fn descend<G: Ruleset, F: Recursion<G>>(
    recursion: &mut F,
    game: &G,
    stack: &mut Vec<(G::Position, Option<Groups<G>>)>,
    known: &mut Known<G, F::Value>,
) -> Result<(), Refusal> {
    while let Some((at, groups)) = stack.last_mut() {
        match (known.get(at), &*groups) {
            (_, Some(groups)) => {
                let values =
                    |group: &Vec<_>| group.iter().filter_map(|it| known[it].clone()).collect();
                let value = recursion.value(groups.iter().map(values).collect())?;
                release(game, groups, recursion.meter());
                known.get_mut(at).expect("it was entered with its groups").replace(value);
            }
            (Some(None), _) => return Err(Limit::Cycle.into()),
            (Some(Some(_)), _) => {}
            (None, _) => {
                let own = recursion.groups(game, at)?;
                remember(known, at.clone(), None, game.heap_bytes(at) as u64, recursion.meter())?;
                let above = Vec::from_iter(own.iter().flatten().map(|it| (it.clone(), None)));
                *groups = Some(own);
                stack.extend(above);
                continue;
            }
        }
        stack.pop();
    }
    Ok(())
}
