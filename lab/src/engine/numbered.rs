//! Numbers each component that play can reach. A position of a sum is then only the sorted numbers, so
//! equal parts are solved once.

use std::slice;

use hashbrown::HashMap;

use super::{AnyGame, AnyMove, AnyPosition, Player, Ruleset};
use crate::support::memo::{LOOK_UP_STEPS, remember};
use crate::support::{Limit, Meter, Refusal};

/// An option from this number on leaves no component or several. Any other is the one that it leaves.
const SPLIT: u32 = 1 << 31;

/// Gets a move, and the components that it leaves.
type Visit<'a, N> = &'a mut dyn FnMut(&mut N, &mut Meter, AnyMove, Vec<u32>) -> Result<(), Refusal>;

/// The sum of any components, as a game.
pub(crate) struct Numbered {
    /// For each component, Left's options and Right's. An impartial game has only Left's.
    options: Vec<[Vec<u32>; 2]>,
    splits: Vec<Vec<u32>>,
    is_impartial: bool,
}

impl Numbered {
    /// The components that each move leaves.
    pub(crate) fn options(&self, component: u32, player: Player) -> impl Iterator<Item = &[u32]> {
        self.own(component, player).iter().map(|option| self.left_by(option))
    }

    /// The players whose moves differ.
    pub(crate) fn players(&self) -> &'static [Player] {
        &[Player::Left, Player::Right][..2 - usize::from(self.is_impartial)]
    }

    fn own(&self, component: u32, player: Player) -> &[u32] {
        &self.options[component as usize]
            [usize::from(player == Player::Right && !self.is_impartial)]
    }

    fn left_by<'a>(&'a self, option: &'a u32) -> &'a [u32] {
        option.checked_sub(SPLIT).map_or(slice::from_ref(option), |it| &self.splits[it as usize])
    }
}

impl Ruleset for Numbered {
    type Position = Vec<u32>;
    /// The place of a component, and its option.
    type Move = (usize, u32);

    fn moves(&self, all: &Vec<u32>, player: Player) -> impl Iterator<Item = (usize, u32)> {
        let places = (0..all.len()).filter(|&at| at == 0 || all[at - 1] != all[at]);
        places.flat_map(move |at| self.own(all[at], player).iter().map(move |&it| (at, it)))
    }

    fn after(&self, all: &Vec<u32>, _: Player, (at, option): &(usize, u32)) -> Vec<u32> {
        [&all[..*at], self.left_by(option), &all[at + 1..]].concat()
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn canonical(&self, mut all: Vec<u32>) -> Vec<u32> {
        all.retain(|&component| self.options[component as usize].iter().any(|it| !it.is_empty()));
        all.sort_unstable();
        all
    }

    fn heap_bytes(&self, all: &Vec<u32>) -> usize {
        16 + size_of_val(&all[..])
    }
}

pub(crate) struct Numbering<'a> {
    games: Vec<&'a dyn AnyGame>,
    /// Whether components that only look different are merged.
    merges: bool,
    numbers: HashMap<(usize, AnyPosition), u32>,
    /// By number, each with the index of its game.
    pub(crate) components: Vec<(usize, AnyPosition)>,
    pub(crate) numbered: Numbered,
}

impl<'a> Numbering<'a> {
    pub(crate) fn new(games: Vec<&'a dyn AnyGame>, is_impartial: bool, merges: bool) -> Self {
        let numbered = Numbered { options: Vec::new(), splits: Vec::new(), is_impartial };
        Self { games, merges, numbers: HashMap::new(), components: Vec::new(), numbered }
    }

    /// The components of a position of one game.
    pub(crate) fn of(
        &mut self,
        game: usize,
        at: AnyPosition,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Refusal> {
        let mut numbers = Vec::new();
        for component in self.games[game].components(at, self.merges) {
            meter.spend(2 * LOOK_UP_STEPS)?;
            let key = (game, component);
            let next = self.components.len() as u32;
            numbers.push(self.numbers.get(&key).copied().unwrap_or(next));
            if numbers.last() == Some(&next) {
                let bytes = self.games[game].bytes(&key.1);
                meter.spend(bytes / 8)?;
                remember(&mut self.numbers, key.clone(), next, 2 * (128 + bytes), meter)?;
                self.components.push(key);
            }
        }
        Ok(numbers)
    }

    /// Visits each move from a position of one game, with the components that it leaves.
    pub(crate) fn visit_options(
        &mut self,
        (game, at): (usize, &AnyPosition),
        player: Player,
        meter: &mut Meter,
        visit: Visit<Self>,
    ) -> Result<(), Refusal> {
        let rules = self.games[game];
        meter.spend(rules.check(at, player)?)?;
        for mv in rules.moves(at, player) {
            meter.spend(mv.bytes() / 4)?;
            let left = self.of(game, rules.after(at, player, &mv), meter)?;
            visit(self, meter, mv, left)?;
        }
        Ok(())
    }

    /// Numbers all that play can reach. `admit` is told how many components have been found, how many of
    /// them are done, and how many moves those have. It may refuse.
    pub(crate) fn finish(
        &mut self,
        meter: &mut Meter,
        admit: &dyn Fn([u64; 3]) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut moves = 0;
        while let Some((game, at)) = self.components.get(self.numbered.options.len()).cloned() {
            let mut both = [Vec::new(), Vec::new()];
            for (&player, options) in self.numbered.players().iter().zip(&mut both) {
                self.visit_options((game, &at), player, meter, &mut |this, meter, _, left| {
                    let Numbered { options: done, splits, .. } = &mut this.numbered;
                    moves += 1;
                    admit([this.components.len() as u64, done.len() as u64, moves])?;
                    meter.claim(if left.len() == 1 { 8 } else { 80 + 4 * left.len() as u64 })?;
                    if splits.len().max(this.components.len()) >= SPLIT as usize {
                        return Err(Limit::Size.into());
                    }
                    options.push(if let [only] = left[..] {
                        only
                    } else {
                        SPLIT + splits.len() as u32
                    });
                    splits.extend((left.len() != 1).then_some(left));
                    Ok(())
                })?;
            }
            self.numbered.options.push(both);
        }
        Ok(())
    }
}
