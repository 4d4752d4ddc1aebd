//! How a take-and-break game is named, and how it looks.

use super::code::Code;
use super::{HeapRules, HeapSolver};
use crate::engine::{
    AnyGame, Break, Family, Objection, PlayedOn, Player, Ruleset, WrittenPosition,
};
use crate::families::Entry;
use crate::support::words::{answer_line, titled};
use crate::support::{Budget, Meter, Natural, Refusal, invalid};

pub(in crate::families) const ENTRY: Entry = Entry {
    names: "an octal code such as 0.77, kayles, dawsons-kayles, dawsons-chess, officers, grundys-game",
    read,
};

fn read(name: &str, is_misere: bool, budget: Budget) -> Option<Result<Box<dyn AnyGame>, Refusal>> {
    let (code, option) = name.split_once('/').map_or((name, None), |(a, b)| (a, Some(b)));
    Some(Code::read(code)?.and_then(|code| match option {
        None => Ok(<dyn AnyGame>::new(HeapSolver::new(HeapRules { code }, is_misere, budget))),
        Some(_) => invalid!(Malformed, "the only option of {code} is /misere"),
    }))
}

/// The most tokens that are drawn.
const MAX_DRAWN: u64 = 60;

impl Family for HeapRules {
    const PLAYED_ON: PlayedOn = PlayedOn::Pile;

    fn name(&self) -> String {
        self.code.to_string()
    }

    fn moves_in_words(&self) -> String {
        self.code.in_words()
    }

    fn position(
        &mut self,
        given: &WrittenPosition,
        _: &mut Meter,
    ) -> Result<Vec<Natural>, Refusal> {
        Ok(vec![given.size()?.clone()])
    }

    fn for_pupils(&self) -> [String; 2] {
        let name = self.name().replace("dawsons", "dawson's").replace("grundys", "grundy's");
        let title =
            if name.contains(char::is_numeric) { "Take and Break".into() } else { titled(&name) };
        [title, self.moves_in_words().replace("heap", "row")]
    }

    fn instruction(&self) -> String {
        "Type what you take from a heap and what is left of it, as in 1:2+3, 1:5 or 1:0.".into()
    }

    fn drawing(&self, heaps: &Vec<Natural>) -> String {
        let sizes = heaps.iter().map(|heap| heap.to_u64().unwrap_or(u64::MAX));
        let mut text = format!("Heaps: {}\n", answer_line(heaps));
        if sizes.clone().fold(0, u64::saturating_add) <= MAX_DRAWN {
            text.extend(sizes.map(|size| format!("  {}", "o".repeat(size as usize))));
        }
        text.trim_end().into()
    }

    fn summary(&self, heaps: &Vec<Natural>) -> String {
        format!("the heaps {}", answer_line(heaps))
    }

    fn pieces(&self, heaps: &Vec<Natural>) -> Option<Vec<u64>> {
        heaps.iter().map(Natural::to_u64).collect()
    }

    fn read_move(&self, heaps: &Vec<Natural>, entry: &str) -> Result<Break, Objection> {
        let mv: Break = entry.parse().map_err(|_| Objection::NoMove)?;
        Err(Objection::Illegal(match mv.heap() {
            _ if self.is_legal(heaps, Player::Left, &mv) => return Ok(mv),
            heap if heaps.contains(&heap) => {
                format!("That is not allowed. {}", self.moves_in_words())
            }
            heap => format!("That needs a heap of {heap}, and there is none."),
        }))
    }
}
