//! A position with all that a condition may ask about it.

use super::condition::{Facts, Name};
use super::{Pile, Rules};
use crate::engine::{History, Player, Ruleset};
use crate::support::{Limit, Natural, Refusal, invalid};

/// The takes of a position are tried before the budget is charged, so they need a bound of their own.
const MAX_TRIED: u64 = 1 << 20;

/// A pile, and what the player to move has done before. Unstable: public only for the programs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PileWithHistory {
    /// The pile, and the opponent's last take.
    pub pile: Pile,
    /// The mover's own last take.
    pub own: Option<u64>,
    /// Whether the mover began the game.
    pub is_first: bool,
}

impl From<Pile> for PileWithHistory {
    fn from(pile: Pile) -> Self {
        Self { pile, own: None, is_first: true }
    }
}

impl PileWithHistory {
    /// The pile after that history.
    pub fn new(size: Natural, History { last, own, is_second }: History) -> Self {
        Self { pile: Pile { size, last }, own, is_first: !is_second }
    }

    /// What a take leaves, which must fit.
    pub(crate) fn after(&self, take: u64) -> Self {
        Self { pile: self.pile.after(take), own: self.pile.last, is_first: !self.is_first }
    }

    /// The values of the condition's names. If it does not read `n`, `pile` may be any with the same answers.
    pub(super) fn facts(&self, pile: u64, take: u64, rules: &Rules) -> Result<Facts, Refusal> {
        let facts =
            [pile, take, self.pile.last.unwrap_or(0), self.own.unwrap_or(0), self.is_first.into()];
        for name in [Name::Pile, Name::Take, Name::Last, Name::Own] {
            if facts[name as usize] > i64::MAX as u64 && rules.reads(name) {
                invalid!(
                    OutOfRange,
                    "the rules read a pile or a take of 2^63 or more, an overflow"
                );
            }
        }
        Ok(facts.map(|fact| fact.min(i64::MAX as u64) as i64))
    }

    /// Whether one of the takes that fit is legal.
    pub(crate) fn allows(&self, take: u64, rules: &Rules) -> Result<bool, Refusal> {
        rules.allows(&self.facts(self.pile.size.to_u64().unwrap_or(u64::MAX), take, rules)?)
    }

    /// The steps to put the condition to every take that fits. It fails where the condition does.
    pub(super) fn cost(&self, rules: &Rules) -> Result<u64, Refusal> {
        if !rules.has_condition() {
            return Ok(0);
        }
        let mut count = 0;
        for take in self.fitting(rules) {
            self.allows(take, rules)?;
            count += 1;
            if count > MAX_TRIED {
                return Err(Limit::Size.because(0, "a search tries at most 2^20 takes on a pile"));
            }
        }
        Ok(count * (8 + 2 * rules.cost()))
    }

    fn fitting<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = u64> + use<'a> {
        let most = self.pile.size.to_u64().unwrap_or(u64::MAX).min(rules.largest_take());
        rules.numbers().iter().take_while(move |&take| take <= most)
    }

    /// The legal takes in ascending order. One on which the condition fails is left out.
    pub(crate) fn legal_takes<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = u64> + use<'a> {
        let at = self.clone();
        self.fitting(rules).filter(move |&take| at.allows(take, rules) == Ok(true))
    }

    pub(crate) fn is_legal(&self, take: u64, rules: &Rules) -> bool {
        rules.numbers().contains(take)
            && self.pile.size.is_at_least(take)
            && self.allows(take, rules) == Ok(true)
    }

    /// Fails if an earlier take is none of the rules'.
    pub(super) fn check_takes(&self, rules: &Rules) -> Result<(), Refusal> {
        for (whose, take) in
            [("the last take", self.pile.last), ("the mover's own last take", self.own)]
        {
            if let Some(take) = take.filter(|&take| !rules.numbers().contains(take)) {
                invalid!(Illegal, "{whose} is {take}, but the takes are {}", rules.numbers());
            }
        }
        Ok(())
    }
}

/// Rules as a game whose positions hold all that they read. Their search knows if play is misère.
/// Unstable: public only for the programs.
pub struct RulesWithHistory(pub Rules);

impl RulesWithHistory {
    /// What the rules do not read would only make equal positions look different.
    pub(super) fn forgetting(
        &self,
        PileWithHistory { pile, own, is_first }: PileWithHistory,
    ) -> PileWithHistory {
        let [reads_last, reads_own] = [Name::Last, Name::Own].map(|name| self.0.reads(name));
        PileWithHistory {
            pile: Pile { last: if reads_last || reads_own { pile.last } else { None }, ..pile },
            own: if reads_own { own } else { None },
            is_first: is_first || !self.0.reads(Name::First),
        }
    }
}

impl Ruleset for RulesWithHistory {
    type Position = PileWithHistory;
    type Move = u64;

    fn moves(&self, at: &PileWithHistory, _: Player) -> impl Iterator<Item = u64> {
        at.legal_takes(&self.0)
    }

    fn after(&self, at: &PileWithHistory, _: Player, &take: &u64) -> PileWithHistory {
        self.forgetting(at.after(take))
    }

    fn is_legal(&self, at: &PileWithHistory, _: Player, &take: &u64) -> bool {
        at.is_legal(take, &self.0)
    }

    fn is_impartial(&self) -> bool {
        !self.0.reads(Name::Own) && !self.0.reads(Name::First)
    }

    fn components(&self, at: PileWithHistory) -> Vec<PileWithHistory> {
        vec![self.forgetting(at)]
    }

    fn heap_bytes(&self, at: &PileWithHistory) -> usize {
        at.pile.size.0.bits() as usize / 8
    }

    fn check(&self, at: &PileWithHistory, _: Player) -> Result<u64, Refusal> {
        at.cost(&self.0)
    }
}
