//! The known mistakes in solving the problem.

use marbles::Game;

use super::solution::Language;

/// Python stops a recursion at this depth.
pub(super) const DEEP: u64 = 1000;

/// A pile, and its winning takes.
pub(super) type Solved = (u64, Vec<u64>);

pub(super) struct Mistake {
    pub(super) words: &'static str,
    /// Its submission in a package, in the folder of the verdict.
    pub(super) file: &'static str,
    /// A program in Python, and the changes to it that make the mistake.
    template: &'static str,
    edits: &'static [(&'static str, &'static str)],
    /// Whether a test of this game and k, with these piles, is sure to fail it. Only tokens count.
    pub(super) is_caught: fn(Game, u64, &[Solved]) -> bool,
}

pub(super) const MISTAKES: [Mistake; 6] = [
    Mistake {
        words: "printing an empty line in place of 0",
        file: "wrong_answer/empty_line.py",
        template: Language::PYTHON.dp,
        edits: &[(" or \"0\"", "")],
        is_caught: |_, _, piles| piles.iter().any(|(_, takes)| takes.is_empty()),
    },
    Mistake {
        words: "ignoring the ban",
        file: "wrong_answer/ignores_ban.py",
        template: Language::PYTHON.dp,
        edits: &[("last if NO_REPEAT else 0", "0")],
        is_caught: blocks_a_player,
    },
    Mistake {
        words: "letting a blocked player take the banned amount",
        file: "wrong_answer/blocked_player_takes.py",
        template: Language::PYTHON.dp,
        edits: &[("if NO_REPEAT else", "if NO_REPEAT and len(takes(n)) > 1 else")],
        is_caught: blocks_a_player,
    },
    Mistake {
        words: "taking more than is left",
        file: "wrong_answer/overdraws.py",
        template: Language::PYTHON.dp,
        // A negative pile reads from the table's end, which is not filled.
        edits: &[("min(k, n)", "(k if n else 0)"), ("(largest + 1)]", "(largest + k + 1)]")],
        is_caught: |_, k, piles| piles.iter().any(|&(pile, _)| pile < k),
    },
    Mistake {
        words: "one row shared by the whole table",
        file: "wrong_answer/shared_row.py",
        template: Language::PYTHON.dp,
        edits: &[(" for _ in range(largest + 1)]", "] * (largest + 1)")],
        is_caught: |_, k, piles| {
            let mut large = piles.iter().filter(|(pile, _)| *pile >= k).map(|(_, takes)| takes);
            large.next().is_some_and(|first| large.any(|takes| takes != first))
        },
    },
    Mistake {
        words: "a recursion thousands deep",
        file: "run_time_error/recursion.py",
        template: include_str!("templates/package/recursion.py.in"),
        edits: &[],
        // For k = 1 the ban ends every game at once. PyPy goes some times deeper than CPython.
        is_caught: |game, k, piles| {
            k == 1 + u64::from(game.is_no_repeat()) && piles[0].0 >= 5 * DEEP
        },
    },
];

/// For k = 1, the first take from a pile of 2 leaves only the banned one.
fn blocks_a_player(game: Game, k: u64, piles: &[Solved]) -> bool {
    game.is_no_repeat() && k == 1 && piles.iter().any(|&(pile, _)| pile == 2)
}

impl Mistake {
    /// The template of a program that makes this mistake and no other.
    pub(super) fn submission(&self) -> String {
        let program = self.template.trim_start_matches("@header@\n");
        let program = format!("# Wrong on purpose. The mistake: {}.\n{program}", self.words);
        self.edits.iter().fold(program, |program, (right, wrong)| program.replace(right, wrong))
    }
}
