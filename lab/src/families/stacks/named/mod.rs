//! The games that have names, and the formulas and searches that come with them.

mod building;
mod circular;
mod slow;
mod wythoff;

use std::fmt;
use std::sync::Arc;

pub use building::starts::Starts;
pub use building::{Building, BuildingPosition};
pub use circular::Circular;
use marbles::Outcome;
pub use slow::Slow;

use super::boxes::{Measure, Table, Visit, is_cube};
use super::position::{Heights, naturals};
use super::{StackGame, StackPosition, StackRules, Statement, Symmetry};
use crate::automata::Dfa;
use crate::engine::{Basis, Found, Listing, Player, Ruleset};
use crate::support::notation::number;
use crate::support::{Meter, Natural, Refusal, invalid};

#[derive(Clone)]
pub(super) enum Name {
    Circular(Circular),
    Slow(Slow),
    /// Its moves cannot be stated, since the stacks do not show its phase.
    Building(Building),
    Wythoff,
}

impl Name {
    pub(super) const WORDS: [&str; 4] = ["circular", "slow", "building", "wythoff"];

    /// It is none if the text does not begin with a name.
    pub(super) fn read(text: &str) -> Option<Result<Self, Refusal>> {
        let (word, parameter) = text.split_once(':').unwrap_or((text, ""));
        let window = |window: u64| Circular { window: window.try_into().unwrap_or(usize::MAX) };
        let name = match word {
            "circular" => number(parameter, 1).map(window).map(Self::Circular),
            "slow" => parameter.parse().map(|sizes| Self::Slow(Slow { sizes })),
            "building" => number(parameter, 0).map(|tokens| Self::Building(Building { tokens })),
            "wythoff" if text == word => return Some(Ok(Self::Wythoff)),
            _ => return None,
        };
        let missing =
            || invalid!(Malformed, "the number after the name is missing, as in {word}:2");
        Some(if parameter.is_empty() { missing() } else { name })
    }

    pub(super) fn rules(self) -> StackRules {
        let (stated, symmetry) = match self {
            Self::Circular(_) => (Arc::default(), Symmetry::Circle),
            Self::Slow(_) | Self::Building(_) => (Arc::default(), Symmetry::AnyOrder),
            Self::Wythoff => (
                wythoff::MOVES.parse::<StackRules>().expect("they are well written").stated,
                Symmetry::None,
            ),
        };
        StackRules { name: Some(self), stated, symmetry, domain: None, is_misere: false }
    }

    pub(super) fn check_count(&self, count: usize) -> Result<(), Refusal> {
        match self {
            Self::Circular(Circular { window }) if !(1..=count).contains(window) => {
                invalid!(
                    OutOfRange,
                    "the window is {window}; it must be from 1 to the number of stacks, {count}"
                )
            }
            Self::Slow(Slow { sizes }) if !(1..=count as u64).contains(&sizes.largest()) => {
                invalid!(
                    OutOfRange,
                    "the sizes are '{sizes}'; they must be from 1 to the number of stacks, {count}"
                )
            }
            Self::Wythoff if count != 2 => {
                invalid!(OutOfRange, "wythoff is played on two stacks, written like 7,10")
            }
            _ => Ok(()),
        }
    }

    /// The position, in a game whose stacks are below 2^64.
    pub(super) fn start(&self, stacks: &[Natural]) -> Result<Option<StackPosition>, Refusal> {
        let words = || stacks.iter().map(Natural::to_stack).collect::<Result<Vec<_>, _>>();
        Ok(match self {
            Self::Wythoff => None,
            Self::Building(game) => {
                Some(StackPosition(Heights::Building(game.position(&words()?)?)))
            }
            _ => Some(StackPosition(Heights::Words(words()?))),
        })
    }

    pub(super) fn in_words(&self) -> String {
        match self {
            Self::Circular(Circular { window }) => {
                format!(
                    "Circular Nim: lower any of the stacks in a window of {window} on the circle."
                )
            }
            Self::Slow(Slow { sizes }) => {
                format!(
                    "Slow SetNim: take one token from each of j stacks, for any j in {{{sizes}}}."
                )
            }
            Self::Building(Building { tokens }) => {
                format!(
                    "Building Nim: add one token a turn until the stacks hold {tokens}, then play Nim."
                )
            }
            Self::Wythoff => {
                "Take any amount from one of two stacks, or the same amount from both.".into()
            }
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Circular(game) => write!(f, "circular:{}", game.window),
            Self::Slow(game) => write!(f, "slow:{}", game.sizes),
            Self::Building(game) => write!(f, "building:{}", game.tokens),
            Self::Wythoff => f.write_str("wythoff"),
        }
    }
}

impl StackRules {
    /// The name, unless play is misère. Most formulas hold only then.
    fn under_normal_play(&self) -> Option<&Name> {
        self.name.as_ref().filter(|_| !self.is_misere)
    }

    /// The tokens, if it is Building Nim.
    pub fn tokens(&self) -> Option<u64> {
        if let Some(Name::Building(game)) = self.name { Some(game.tokens) } else { None }
    }

    /// Whether the game is Nim from this position on.
    pub(super) fn is_nim(&self, at: &StackPosition) -> bool {
        matches!(self.name, Some(Name::Circular(Circular { window: 1 })))
            || at.building().is_some_and(|at| at.unplaced == 0)
    }

    pub(crate) fn outcome_by_formula(&self, stacks: &[u64]) -> Option<(Outcome, Basis)> {
        self.check_count(stacks.len()).ok()?;
        match (self.name.as_ref()?, self.is_misere) {
            (Name::Wythoff, is_misere) => {
                Some((wythoff::outcome(stacks, is_misere), Basis::Formula))
            }
            (Name::Circular(game), true) => game.misere_outcome(stacks),
            (Name::Circular(game), false) => game.known_outcome(stacks),
            (Name::Slow(game), false) => game.known_outcome(stacks),
            (Name::Building(game), false) => game.known_outcome(stacks),
            _ => None,
        }
    }

    pub(super) fn statement_of_formula(&self, count: usize) -> Option<Statement> {
        match (self.name.as_ref()?, self.is_misere) {
            (Name::Wythoff, is_misere) => Some(wythoff::statement(is_misere)),
            (Name::Circular(game), true) => game.misere_statement(count),
            (Name::Circular(game), false) => game.stated_rule(count),
            (Name::Slow(game), false) => game.stated_rule(count),
            (Name::Building(game), false) => Some(game.stated_rule(count)),
            _ => None,
        }
    }

    /// The formula's automaton in Zeckendorf's system, where its claim is not linear.
    pub(crate) fn automaton_of_formula(&self, meter: &mut Meter) -> Option<Result<Dfa, Refusal>> {
        matches!(self.name, Some(Name::Wythoff)).then(|| wythoff::automaton(self.is_misere, meter))
    }

    /// The family of a lost position, in a game whose formula has families.
    pub fn family(&self, stacks: &[u64]) -> Option<u8> {
        if let Name::Circular(game) = self.under_normal_play()? {
            game.family(stacks)
        } else {
            None
        }
    }

    /// The position on which the formulas are stated, in a game that has such a thing.
    pub fn reduced(&self, stacks: &[u64]) -> Option<Vec<u64>> {
        let Some(Name::Slow(game)) = &self.name else { return None };
        self.check_count(stacks.len()).ok().map(|()| game.cut(stacks))
    }

    /// How many positions of a box the formula covers and how many it calls lost, if that is quick to say.
    pub(crate) fn count_by_formula(&self, top: &[u64]) -> Option<[u64; 2]> {
        match &self.name {
            None => Some([0, 0]),
            Some(Name::Circular(game)) if !self.is_misere => game.count_by_formula(top),
            _ => None,
        }
    }

    /// The winning moves, if the game has a way of its own for this position.
    pub(super) fn moves_by_name(
        &self,
        at: &StackPosition,
        listing: Listing,
        meter: &mut Meter,
    ) -> Option<Found<Vec<Vec<Natural>>>> {
        let has_formulas = !meter.budget.is_search_only;
        let found = match (self.name.as_ref()?, self.is_misere) {
            (Name::Wythoff, _) if has_formulas => {
                return Some(
                    wythoff::winning_moves(self, &at.stacks(), meter)
                        .map(|it| (it, Basis::Formula)),
                );
            }
            (Name::Circular(game), false) if has_formulas => {
                game.moves_by_formula(at.words().ok()?, listing, meter)?
            }
            (Name::Slow(game), false) => game.moves_from(at.words().ok()?, listing, meter),
            (Name::Building(_), false) => at.building()?.winning_placements(listing, meter)?,
            _ => return None,
        };
        Some(found.map(|(moves, basis)| (moves.iter().map(|it| naturals(it)).collect(), basis)))
    }

    /// Whether it has searches of its own, which go through the positions in ascending order.
    pub(crate) fn has_own_table(&self) -> bool {
        matches!(self.name, Some(Name::Slow(_) | Name::Building(_)))
    }

    /// Building Nim has no table.
    pub(super) fn own_table(
        &self,
        top: &[u64],
        measure: Measure,
        meter: &mut Meter,
    ) -> Option<Result<Option<Table>, Refusal>> {
        match self.name.as_ref()? {
            Name::Slow(game) => Some(game.table(top, measure, self.is_misere, meter).map(Some)),
            Name::Building(_) => Some(Ok(None)),
            _ => None,
        }
    }

    /// Visits the positions of a box that are in ascending order, if it has a search for that box.
    pub(super) fn own_census(
        &self,
        top: &[u64],
        meter: &mut Meter,
        visit: Visit,
    ) -> Option<Result<(), Refusal>> {
        match self.name.as_ref().filter(|_| is_cube(top))? {
            Name::Slow(game) => Some(game.visit_cube(top, self.is_misere, meter, visit)),
            Name::Building(game) if !self.is_misere => Some(game.visit_cube(top, meter, visit)),
            _ => None,
        }
    }
}

impl StackGame for Building {
    fn rules(&self) -> StackRules {
        Name::Building(*self).rules()
    }
}

/// Makes a name a [`StackGame`], and a [`Ruleset`] on bare stacks.
macro_rules! game_of_name {
    ($game:ident) => {
        impl StackGame for $game {
            fn rules(&self) -> StackRules {
                Name::$game(self.clone()).rules()
            }
        }

        impl Ruleset for $game {
            /// The heights of the stacks.
            type Position = Vec<u64>;
            /// The heights after the move.
            type Move = Vec<u64>;

            fn moves(&self, stacks: &Vec<u64>, _: Player) -> impl Iterator<Item = Vec<u64>> {
                self.options(stacks)
            }

            fn after(&self, _: &Vec<u64>, _: Player, next: &Vec<u64>) -> Vec<u64> {
                next.clone()
            }

            fn is_legal(&self, stacks: &Vec<u64>, _: Player, next: &Vec<u64>) -> bool {
                let rules = self.rules();
                rules.check_count(stacks.len()).is_ok()
                    && rules.is_move(&naturals(stacks), &naturals(next))
            }

            fn is_impartial(&self) -> bool {
                true
            }

            fn canonical(&self, mut stacks: Vec<u64>) -> Vec<u64> {
                self.rules().symmetry.make_least(&mut stacks);
                stacks
            }

            fn heap_bytes(&self, stacks: &Vec<u64>) -> usize {
                16 + size_of_val(&stacks[..])
            }

            fn check(&self, stacks: &Vec<u64>, _: Player) -> Result<u64, Refusal> {
                super::boxes::check_searched(stacks.len())?;
                self.rules().check_count(stacks.len()).map(|()| 0)
            }
        }
    };
}

game_of_name!(Circular);
game_of_name!(Slow);
