//! The known mistakes in solving the problem, and what a program that makes one would print.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::games::{Player, Ruleset, Search};
use crate::lookup::{Game, Outcome};
use crate::pile::{Pile, Rules, Solver};
use crate::search::Budget;

/// A mistake that amounts to playing another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Misreading {
    IgnoresBan,
    BlockedPlayerTakes,
    /// A take that does not fit counts as a win, as an entry that is not filled yet would make it.
    Overdraws,
}

impl Misreading {
    pub(super) const ALL: [Self; 3] = [Self::IgnoresBan, Self::BlockedPlayerTakes, Self::Overdraws];

    /// The takes that fit and seem to win each pile, as far as a small search can tell.
    pub(super) fn solver(self, game: Game, k: u64) -> impl FnMut(u64) -> Option<Vec<u64>> {
        let budget = Budget::default().with_steps(200_000_000).with_memory(64 << 20);
        let unbanned = if game.is_misere() { Game::MatchPicking } else { Game::Bachet };
        let mut plain = Rules::named(unbanned, k).map(|rules| Solver::new(rules, budget)).ok();
        let mut search = Search::new(Misread { mistake: self, game, k }, budget);
        move |pile| {
            if self == Self::IgnoresBan {
                return plain.as_mut()?.winning_takes(&Pile::fresh(pile)).ok();
            }
            let takes = search.winning_moves(&Some((pile, 0)), Player::Left).ok()?;
            Some(takes.into_iter().filter(|&take| take <= pile).collect())
        }
    }
}

struct Misread {
    mistake: Misreading,
    game: Game,
    k: u64,
}

impl Ruleset for Misread {
    /// The pile and the banned take, or nothing once the pile has been overdrawn.
    type Position = Option<(u64, u64)>;
    type Move = u64;

    fn moves(&self, position: &Self::Position, _: Player) -> impl Iterator<Item = u64> {
        let (pile, ban) = position.unwrap_or_default();
        let overdraws = self.mistake == Misreading::Overdraws && pile > 0;
        let most = if overdraws { self.k } else { self.k.min(pile) };
        let is_let_off = self.mistake == Misreading::BlockedPlayerTakes && most == 1;
        (1..=most).filter(move |&take| take != ban || is_let_off)
    }

    fn after(&self, position: &Self::Position, _: Player, &take: &u64) -> Self::Position {
        Some((
            position.as_ref()?.0.checked_sub(take)?,
            if self.game.is_no_repeat() { take } else { 0 },
        ))
    }

    fn ending(&self, position: &Self::Position, _: Player) -> Outcome {
        Outcome::win_if(self.game.is_misere() && position.is_some())
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

type Misled = dyn FnMut(u64) -> Option<Vec<u64>>;

/// Which of the known mistakes would give a wrong output, as far as it has been read.
pub(super) struct Evidence {
    k: u64,
    solvers: [Box<Misled>; 3],
    /// Whether each misreading fits.
    misreads: [bool; 3],
    omits_zero: bool,
    /// Whether the takes that fit their piles are right.
    only_adds_takes: bool,
    has_small_pile: bool,
    shares_row: bool,
    /// The takes that were printed for the small piles, and for one that every take fits.
    rows: BTreeMap<u64, Vec<u64>>,
    /// The first two right answers for piles that every take fits.
    large_answers: Vec<Vec<u64>>,
}

impl Evidence {
    pub(super) fn new(game: Game, k: u64) -> Self {
        Self {
            k,
            solvers: Misreading::ALL.map(|mistake| Box::new(mistake.solver(game, k)) as _),
            misreads: [true; 3],
            omits_zero: true,
            only_adds_takes: true,
            has_small_pile: false,
            shares_row: true,
            rows: BTreeMap::new(),
            large_answers: Vec::new(),
        }
    }

    /// Takes the next line, and says whether some mistake still fits.
    pub(super) fn weigh(&mut self, pile: u64, right: &[u64], line: &str) -> bool {
        let found = read(line);
        self.omits_zero &=
            if right.is_empty() { line.is_empty() } else { found.as_deref() == Some(right) };
        // Which takes that do not fit get printed depends on the size of the program's table.
        let found = found.filter(|takes| takes.iter().all(|&take| take <= self.k));
        let fitting = found.as_ref().map(|takes| up_to(takes, pile));
        for (index, fits) in self.misreads.iter_mut().enumerate() {
            let shown =
                if Misreading::ALL[index] == Misreading::Overdraws { &fitting } else { &found };
            *fits = *fits && shown.is_some() && self.solvers[index](pile) == *shown;
        }
        self.only_adds_takes &= fitting.as_deref() == Some(right);
        self.has_small_pile |= pile < self.k;
        self.shares_row = self.shares_row
            && found.is_some_and(|takes| {
                *self.rows.entry(pile.min(self.k)).or_insert(takes.clone()) == takes
            });
        if pile >= self.k
            && self.large_answers.len() < 2
            && !self.large_answers.iter().any(|seen| seen == right)
        {
            self.large_answers.push(right.into());
        }
        self.omits_zero || self.only_adds_takes || self.shares_row || self.misreads.contains(&true)
    }

    pub(super) fn mistakes(&self) -> Vec<&'static str> {
        let [ignores_ban, lets_off, overdraws] = self.misreads;
        // For an even k the two give the same takes, apart from those that do not fit.
        let overdraws =
            (overdraws || self.only_adds_takes) && !(ignores_ban && self.has_small_pile);
        let is_cut_short =
            |(&pile, takes): (&u64, &Vec<u64>)| *takes == up_to(&self.rows[&self.k], pile);
        let shares_row =
            self.shares_row && self.large_answers.len() == 2 && self.rows.iter().all(is_cut_short);
        let signs = [
            (self.omits_zero, "printing an empty line in place of 0"),
            (ignores_ban, "ignoring the ban"),
            (lets_off, "letting a blocked player take the banned amount"),
            (overdraws, "taking more than is left"),
            (shares_row, "one row shared by the whole table"),
        ];
        signs.into_iter().filter(|(fits, _)| *fits).map(|(_, words)| words).collect()
    }
}

fn up_to(takes: &[u64], pile: u64) -> Vec<u64> {
    takes.iter().copied().filter(|&take| take <= pile).collect()
}

/// The takes of a line that is laid out as an answer.
fn read(line: &str) -> Option<Vec<u64>> {
    let takes = Vec::from_iter(
        line.split(' ').map_while(|word| word.parse().ok()).filter(|&take| take > 0),
    );
    let spelt: String = crate::report::text::words::answer_line(&takes);
    (spelt == line).then_some(takes)
}
