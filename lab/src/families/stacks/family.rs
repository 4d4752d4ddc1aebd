//! A game on stacks as the engine sees it, and how it looks.

use marbles::Outcome;
use num_bigint::BigInt;

use super::boxes::check_searched;
use super::position::{Heights, words};
use super::{StackPosition, StackRules, StackSolver, Symmetry, notation};
use crate::engine::{
    AnyGame, Family, Objection, PlayedOn, Player, Ruleset, Words, WrittenPosition,
};
use crate::expression::{Interval, bounds};
use crate::families::Entry;
use crate::input::read_any_stacks;
use crate::support::words::{joined, shortened};
use crate::support::{Budget, Meter, Natural, Refusal, invalid};

pub(in crate::families) const ENTRY: Entry = Entry {
    names: "moves on stacks such as 'a-=x; a-=x, b-=x', wythoff, circular:K, slow:A, building:T",
    read,
};

fn read(name: &str, is_misere: bool, budget: Budget) -> Option<Result<Box<dyn AnyGame>, Refusal>> {
    let solver = |rules: StackRules| {
        StackSolver::new(if is_misere { rules.misere() } else { rules }, budget)
    };
    notation::is_meant(name).then(|| name.parse().map(solver).map(<dyn AnyGame>::new))
}

impl StackRules {
    /// The position with these stacks.
    ///
    /// # Errors
    /// If the game cannot be played on so many stacks, or on those heights.
    pub fn start(&self, stacks: &[Natural]) -> Result<StackPosition, Refusal> {
        self.check_count(stacks.len())?;
        if let Some(position) = self.name.as_ref().and_then(|name| name.start(stacks).transpose()) {
            return position;
        }
        let position = StackPosition::of(stacks);
        let Some(domain) = &self.domain else { return Ok(position) };
        let is_allowed = match position.words() {
            Ok(stacks) => self.allows(stacks)?,
            Err(_) => {
                let stacks = Vec::from_iter(
                    stacks.iter().map(|it| Interval::point(BigInt::from(it.0.clone()))),
                );
                bounds(&domain.expr, &stacks).is_some_and(|it| it.truth() == Some(true))
            }
        };
        if !is_allowed {
            invalid!(
                Illegal,
                "the stacks {} do not meet /where:{domain}",
                shortened(&joined(stacks, " "), 80)
            );
        }
        Ok(position)
    }

    /// Whether stacks of the right number are a position.
    pub(crate) fn is_position(&self, stacks: &[u64]) -> Result<bool, Refusal> {
        let total = || stacks.iter().map(|&it| u128::from(it)).sum::<u128>();
        Ok(self.tokens().is_none_or(|tokens| total() <= tokens.into()) && self.allows(stacks)?)
    }
}

impl Ruleset for StackRules {
    type Position = StackPosition;
    /// The heights after the move.
    type Move = Vec<Natural>;

    fn moves(&self, at: &StackPosition, _: Player) -> impl Iterator<Item = Vec<Natural>> {
        self.options_at(at)
    }

    fn after(&self, at: &StackPosition, _: Player, next: &Vec<Natural>) -> StackPosition {
        match at.building().and_then(|at| Some(at.after(words(next)?))) {
            Some(next) => StackPosition(Heights::Building(next)),
            None => StackPosition::of(next),
        }
    }

    fn ending(&self, _: &StackPosition, _: Player) -> Outcome {
        Outcome::win_if(self.is_misere())
    }

    fn is_legal(&self, at: &StackPosition, _: Player, next: &Vec<Natural>) -> bool {
        match at.building() {
            Some(at) => words(next).is_some_and(|next| at.is_move(&next)),
            None => self.is_move(&at.stacks(), next),
        }
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn canonical(&self, mut at: StackPosition) -> StackPosition {
        match &mut at.0 {
            Heights::Words(stacks) => self.symmetry.make_least(stacks),
            Heights::Building(position) => position.stacks.sort_unstable(),
            Heights::Tall(_) => {}
        }
        at
    }

    fn heap_bytes(&self, at: &StackPosition) -> usize {
        let of_tall = |_| at.stacks().iter().map(|it| 48 + it.0.bits() as usize / 8).sum();
        16 + at.words().map_or_else(of_tall, size_of_val)
    }

    fn check(&self, at: &StackPosition, _: Player) -> Result<u64, Refusal> {
        at.words().map_or(Ok(()), |stacks| check_searched(stacks.len()))?;
        self.check_options(at)
    }
}

/// The tallest stack that is drawn, and the most stacks.
const MAX_DRAWN: u64 = 40;

impl Family for StackRules {
    const PLAYED_ON: PlayedOn = PlayedOn::Stacks;
    const WORDS: Words = Words::MOVE_TO;

    fn name(&self) -> String {
        self.to_string()
    }

    fn moves_in_words(&self) -> String {
        self.in_words()
    }

    /// The notation says itself how play ends.
    fn described(&self, is_misere: bool) -> [String; 2] {
        let result = if is_misere { "wins" } else { "loses" };
        [self.name(), format!("{} A player with no move {result}.", self.in_words())]
    }

    fn position(
        &mut self,
        given: &WrittenPosition,
        meter: &mut Meter,
    ) -> Result<StackPosition, Refusal> {
        let at = self.start(given.stacks()?)?;
        // A fault must not pass for the end of the game.
        if self.check_reach(&at, meter.budget.steps)? && self.may_fail(at.words()?) {
            self.check_options(&at)?;
        }
        Ok(at)
    }

    fn for_pupils(&self) -> [String; 2] {
        self.in_a_pupils_words()
    }

    fn drawing(&self, at: &StackPosition) -> String {
        let mut text = format!("Stacks: {}", self.summary(at));
        text.extend(at.building().map(|at| format!(" ({})", at.phase())));
        let stacks = at.words().unwrap_or_default();
        if stacks.iter().copied().chain([stacks.len() as u64]).all(|size| size <= MAX_DRAWN) {
            for &stack in stacks {
                text += format!("\n  {stack:>2} {}", "o".repeat(stack as usize)).trim_end();
            }
        }
        text
    }

    fn summary(&self, at: &StackPosition) -> String {
        joined(at.stacks(), " ")
    }

    fn pieces(&self, at: &StackPosition) -> Option<Vec<u64>> {
        at.words().ok().map(Vec::from)
    }

    fn is_on_circle(&self) -> bool {
        self.symmetry == Symmetry::Circle
    }

    fn move_name(&self, _: &StackPosition, next: &Vec<Natural>) -> String {
        joined(next, " ")
    }

    fn read_move(&self, at: &StackPosition, entry: &str) -> Result<Vec<Natural>, Objection> {
        let count = at.stacks().len();
        match read_any_stacks(entry) {
            Ok(next) if self.is_legal(at, Player::Left, &next) => Ok(next),
            Ok(next) if next.len() == count => {
                Err(Objection::Illegal(format!("No move leads there. {}", self.in_words())))
            }
            Ok(_) => Err(Objection::Illegal(format!(
                "Type all {count} stacks as your move leaves them."
            ))),
            Err(_) => Err(Objection::NoMove),
        }
    }
}
