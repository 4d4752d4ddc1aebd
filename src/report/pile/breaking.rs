//! The words of a take-and-break game.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::engine::{Player, Ruleset, Solve};
use crate::families::heaps::{Break, HeapSolver};
use crate::report::play::{Narrator, Objection, Verb};
use crate::support::Natural;
use crate::support::words::answer_line;

/// The most tokens that are drawn.
const MAX_DRAWN: u64 = 60;

impl Narrator for HeapSolver {
    const MOVE: &str = "move";
    const VERB: Verb = Verb { present: "play", past: "played", gerund: "Playing" };

    fn introduction(&self) -> String {
        self.rules().in_words()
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

    fn name(&self, made: &Break) -> String {
        made.to_string()
    }

    fn read_move(&self, heaps: &Vec<Natural>, entry: &str) -> Result<Break, Objection> {
        let made: Break = entry.parse().map_err(|_| Objection::NoMove)?;
        Err(Objection::Illegal(match made.heap() {
            _ if self.rules().is_legal(heaps, Player::Left, &made) => return Ok(made),
            heap if heaps.contains(&heap) => {
                format!("That is not allowed. {}", self.introduction())
            }
            heap => format!("That needs a heap of {heap}, and there is none."),
        }))
    }
}
