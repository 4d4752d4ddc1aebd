//! Tells from a wrong output which of the known mistakes would give it.

use hashbrown::HashMap;
use marbles::Game;

use super::misreading::Misreading;
use super::mistakes::MISTAKES;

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
    rows: HashMap<u64, Vec<u64>>,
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
            rows: HashMap::new(),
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
        // No output proves the last mistake, a crash.
        let signs = [self.omits_zero, ignores_ban, lets_off, overdraws, shares_row];
        MISTAKES.iter().zip(signs).filter(|(_, fits)| *fits).map(|(it, _)| it.words).collect()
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
    let spelt: String = crate::support::words::answer_line(&takes);
    (spelt == line).then_some(takes)
}
