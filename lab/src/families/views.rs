//! A family's own types, from a game of any type. They serve the questions that only one family has.

use super::distance::{Graph, Setting};
use super::heaps::{Code, HeapRules};
use super::pile::Rules;
use super::stacks::StackRules;
use crate::engine::{About, AnyGame, AnyPosition, PlayedOn};
use crate::support::{Refusal, invalid};

impl dyn AnyGame + '_ {
    /// The game as a set of takes. An octal code of only 0s and 3s is one too.
    pub fn takes(&self) -> Result<Rules, Refusal> {
        let about = self.about();
        about.require_piles()?;
        let of_code = || self.definition().downcast_ref::<HeapRules>()?.plain(about.is_misere);
        let Some(rules) = self.definition().downcast_ref().cloned().or_else(of_code) else {
            invalid!(
                Inapplicable,
                "this question needs a set of takes, which {} is not; 'moves', 'table' and 'play' serve it",
                about.name
            )
        };
        Ok(rules)
    }

    /// The rules of a game on stacks.
    pub fn stacks(&self) -> Result<StackRules, Refusal> {
        let About { name, played_on, .. } = self.about();
        let Some(rules) = self.definition().downcast_ref::<StackRules>() else {
            let tip = if *played_on == PlayedOn::Pile {
                "; for one pile, 'table', 'period' and 'guess' serve"
            } else {
                ""
            };
            invalid!(
                Inapplicable,
                "{name} is played on {played_on}, and this question needs a game on stacks{tip}"
            )
        };
        Ok(rules.clone())
    }

    /// The code of a take-and-break game.
    pub(crate) fn code(&self) -> Option<&Code> {
        self.definition().downcast_ref::<HeapRules>().map(|rules| &rules.code)
    }

    /// The board of a position of a distance game.
    pub(crate) fn graph(&self, at: &AnyPosition) -> Option<&Graph> {
        self.definition().downcast_ref::<Setting>().map(|setting| setting.board(at.get()).graph())
    }
}
