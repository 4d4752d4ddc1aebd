//! The games that claims are about.

use marbles::Outcome;

use crate::engine::{About, Listing, Player, Question, Solve};
use crate::families::stacks::game::LETTERS;
use crate::families::stacks::{Circular, OnStacks, Slow, StackGame, StackSolver};
use crate::support::{Budget, Meter, Refusal, invalid};

#[derive(Clone)]
pub(super) enum Rules {
    Circular(Circular),
    Slow(Slow),
}

/// A game on a fixed number of stacks.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) rules: Rules,
    pub(super) about: About,
    pub(super) letters: &'static [&'static str],
    /// The orders in which a claim may meet the stacks. The first is their own.
    pub(super) readings: Vec<Vec<usize>>,
}

impl Rules {
    pub(super) fn named(name: &str) -> Result<(Self, About), Refusal> {
        let about = crate::families::game(name, Budget::default())?.about().clone();
        let rules = match about.name.trim_end_matches("/misere").split_once(':') {
            Some(("circular", window)) => {
                Self::Circular(Circular { window: window.parse().unwrap_or(usize::MAX) })
            }
            Some(("slow", sizes)) => Self::Slow(Slow { sizes: sizes.parse()? }),
            _ => invalid!(
                Inapplicable,
                "claims are about circular:K and slow:A, which {} is not; for one pile, 'period' gives proofs",
                about.name
            ),
        };
        Ok((rules, about))
    }
}

impl Game {
    pub(super) fn new(name: &str, count: usize) -> Result<Self, Refusal> {
        let (rules, about) = Rules::named(name)?;
        let Some(letters) = LETTERS.get(..count).filter(|it| !it.is_empty()) else {
            invalid!(
                OutOfRange,
                "there are {count} stacks; a claim is about 1 to {}",
                LETTERS.len()
            )
        };
        let reading =
            |step, start| Vec::from_iter((0..count).map(|at| (start + at * step) % count));
        let readings = match &rules {
            Rules::Circular(game) => {
                game.start(&vec![0; count])?;
                let steps = if count > 2 { &[1, count - 1][..] } else { &[1] };
                steps.iter().flat_map(|&step| (0..count).map(move |it| reading(step, it))).collect()
            }
            Rules::Slow(game) => game.start(&vec![0; count]).map(|_| vec![reading(1, 0)])?,
        };
        Ok(Self { rules, about, letters, readings })
    }

    pub(super) fn count(&self) -> usize {
        self.letters.len()
    }

    /// Whether a position is taken with its stacks in ascending order.
    pub(super) fn is_sorted(&self) -> bool {
        matches!(self.rules, Rules::Slow(_))
    }

    /// The formula that the solver uses, as a claim.
    pub(super) fn formula(&self) -> Result<Option<String>, Refusal> {
        let statement = match &self.rules {
            _ if self.about.is_misere => None,
            Rules::Circular(game) => game.statement(self.count())?,
            Rules::Slow(game) => game.statement(self.count())?,
        };
        Ok(statement.and_then(|it| it.claim))
    }

    /// The number of positions in the box of this height, or 2^64 − 1 if there are more.
    pub(super) fn positions(&self, height: u64) -> u64 {
        let count = self.count() as u64;
        let positions = if self.is_sorted() {
            (1..=count).try_fold(1_u64, |ways, i| Some(ways.checked_mul(height + i)? / i))
        } else {
            (height + 1).checked_pow(count as u32)
        };
        positions.unwrap_or(u64::MAX)
    }

    /// About how many steps a search takes for 16 positions.
    pub(super) fn search_cost(&self) -> u64 {
        if self.is_sorted() { 16 * (8 + (1 << self.count())) } else { 1 }
    }

    /// Searches a box, and visits its lost positions.
    pub(super) fn visit_lost(
        &self,
        height: u64,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&[u64]),
    ) -> Result<(), Refusal> {
        let top = vec![height; self.count()];
        let is_misere = self.about.is_misere;
        let visit = &mut |stacks: &[u64], outcome: Outcome| {
            if !outcome.is_win() {
                visit(stacks);
            }
        };
        let searched = meter.temporary(|meter| match &self.rules {
            Rules::Circular(game) => game.visit_box(&top, is_misere, false, meter, visit),
            Rules::Slow(game) => game.visit_box(&top, is_misere, false, meter, visit),
        });
        searched.expect("both games search a box of equal heights")
    }

    /// The outcome of a position, and a lost option if it has one.
    pub(super) fn solve(
        &self,
        stacks: &[u64],
        meter: &mut Meter,
    ) -> Result<(Outcome, Option<Vec<u64>>), Refusal> {
        fn solve<G: StackGame>(
            game: &G,
            is_misere: bool,
            stacks: &[u64],
            meter: &mut Meter,
        ) -> Result<(Outcome, Option<Vec<u64>>), Refusal> {
            let mut solver = StackSolver::new(game.clone(), is_misere, meter.budget);
            let at = game.start(stacks)?;
            let listing = Listing::OneMove;
            let question = Question { listing, ..Question::default() };
            let mut found = solver.borrowing(meter, |it| question.put(it, &at, Player::Left))?;
            Ok((found.outcome, found.moves.pop()))
        }
        let (outcome, mut option) = meter.temporary(|meter| match &self.rules {
            Rules::Circular(game) => solve(game, self.about.is_misere, stacks, meter),
            Rules::Slow(game) => solve(game, self.about.is_misere, stacks, meter),
        })?;
        option.iter_mut().filter(|_| self.is_sorted()).for_each(|it| it.sort_unstable());
        Ok((outcome, option))
    }
}
