//! One pile as a game on stacks, so that an automaton can answer where no search reaches.
//!
//! The stacks are the last take and then the pile, or the pile alone if the last take plays no part.

use super::condition::Name;
use super::{Pile, Rules};
use crate::engine::Listing;
use crate::expression::Expr;
use crate::families::stacks::{Automaton, StackRules};
use crate::support::words::joined;
use crate::support::{Meter, Natural, Refusal};

impl Rules {
    /// The same game, and its number of stacks. It is none if the players' takes differ.
    pub(crate) fn on_stacks(&self) -> Option<(StackRules, usize)> {
        if self.reads(Name::Own) || self.reads(Name::First) {
            return None;
        }
        let has_last = self.reads(Name::Last);
        let range = |&(first, last): &(u64, u64)| match last {
            u64::MAX => format!("{first} <= x"),
            _ => format!("{first} <= x <= {last}"),
        };
        let named = self.numbers().named.iter().map(|set| format!("0 < x and x in {set}"));
        let mut tests = vec![joined(self.takes().runs().iter().map(range).chain(named), " or ")];
        tests.extend(self.is_no_repeat().then(|| "x != a".into()));
        let text = |it: &Expr| it.text(&[if has_last { "b" } else { "a" }, "x", "a"]);
        tests.extend(self.condition().map(|it| text(&it.expr)));
        let most = self.numbers().largest();
        let text = format!(
            "{} if ({}){}{}",
            if has_last { "b-=x, a=x" } else { "a-=x" },
            tests.join(") and ("),
            if self.is_misere() { "/misere" } else { "" },
            if has_last && most < u64::MAX { format!("/where:a <= {most}") } else { String::new() },
        );
        Some((text.parse().ok()?, 1 + usize::from(has_last)))
    }

    /// Whether a pile is so large that a search may not reach it, and no period will.
    pub(super) fn is_far(&self, pile: &Pile) -> bool {
        pile.size.is_at_least(if self.is_set() { 1 << 26 } else { 1 << 20 })
            && self.require_period().is_err()
    }

    /// The legal takes from such a pile, in any order, if automata can find them.
    pub(super) fn far_takes(&self, pile: &Pile) -> Option<impl Iterator<Item = u64> + use<>> {
        let (rules, count) =
            (self.has_condition() && self.is_far(pile)).then(|| self.on_stacks())??;
        let size = pile.size.clone();
        let options = rules.options_by_automata(pile.as_stacks(count))?;
        Some(options.filter_map(move |left| take_to(&size, &left).to_u64()))
    }
}

fn take_to(size: &Natural, left: &[Natural]) -> Natural {
    Natural(&size.0 - &left[left.len() - 1].0)
}

impl Pile {
    pub(super) fn as_stacks(&self, count: usize) -> Vec<Natural> {
        [self.last.unwrap_or(0).into(), self.size.clone()][2 - count..].into()
    }

    /// In ascending order, by the automaton of its game.
    pub(super) fn winning_takes(
        &self,
        automaton: &Automaton,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Refusal> {
        let moves =
            automaton.moves_from(&self.as_stacks(automaton.stacks()), Listing::AllMoves, meter)?;
        let takes = moves.iter().map(|left| take_to(&self.size, left).to_stack());
        let mut takes = takes.collect::<Result<Vec<_>, _>>()?;
        takes.sort_unstable();
        Ok(takes)
    }
}
