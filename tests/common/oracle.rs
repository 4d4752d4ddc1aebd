//! The slow, obvious solver: every pile, every ban, every take. It shares no code with the crate.

/// The four named games: the name, whether a repeat is banned, and whether play is misère.
pub const GAMES: [(&str, bool, bool); 4] = [
    ("marbles", true, false),
    ("misere-marbles", true, true),
    ("bachet", false, false),
    ("match-picking", false, true),
];

pub struct Oracle {
    pub takes: Vec<usize>,
    no_repeat: bool,
    /// By pile and then by the opponent's last take, which is 0 on a fresh pile.
    wins: Vec<Vec<bool>>,
}

impl Oracle {
    pub fn new(
        takes: impl IntoIterator<Item = usize>,
        no_repeat: bool,
        misere: bool,
        piles: usize,
    ) -> Self {
        let mut oracle = Self { takes: takes.into_iter().collect(), no_repeat, wins: Vec::new() };
        for pile in 0..piles {
            let wins = |last| {
                let mut legal = oracle.legal(pile, last).peekable();
                if legal.peek().is_none() {
                    misere
                } else {
                    legal.any(|take| !oracle.wins(pile - take, take))
                }
            };
            let row = (0..=oracle.largest()).map(wins).collect();
            oracle.wins.push(row);
        }
        oracle
    }

    fn largest(&self) -> usize {
        self.takes.iter().copied().max().unwrap()
    }

    pub fn legal(&self, pile: usize, last: usize) -> impl Iterator<Item = usize> {
        self.takes
            .iter()
            .copied()
            .filter(move |&take| take <= pile && !(self.no_repeat && take == last))
    }

    pub fn wins(&self, pile: usize, last: usize) -> bool {
        self.wins[pile][last]
    }

    pub fn moves(&self, pile: usize, last: usize) -> Vec<usize> {
        self.legal(pile, last).filter(|&take| !self.wins(pile - take, take)).collect()
    }

    /// The answer line, without its LF.
    pub fn line(&self, pile: usize, last: usize) -> String {
        let words: Vec<_> = self.moves(pile, last).iter().map(usize::to_string).collect();
        if words.is_empty() { "0".into() } else { words.join(" ") }
    }

    /// Grundy values under normal play, by pile and then by the opponent's last take.
    pub fn grundy_values(&self) -> Vec<Vec<usize>> {
        let mut values: Vec<Vec<usize>> = Vec::new();
        for pile in 0..self.wins.len() {
            let mex = |last| {
                let options: Vec<_> =
                    self.legal(pile, last).map(|take| values[pile - take][take]).collect();
                (0..).find(|value| !options.contains(value)).unwrap()
            };
            values.push((0..=self.largest()).map(mex).collect());
        }
        values
    }

    /// Maps any pile to a solved one with the same future, found by a repeat of the last rows.
    pub fn folder(&self) -> impl Fn(u64) -> usize + use<> {
        let (end, depth) = (self.wins.len(), self.largest());
        let window = |end: usize| &self.wins[end - depth..end];
        let period = (1..end - 2 * depth).find(|period| window(end - period) == window(end));
        let period = period.expect("the oracle has too few piles to repeat");
        let base = end - period;
        move |pile| match pile.checked_sub(base as u64) {
            Some(past) => base + (past % period as u64) as usize,
            None => pile as usize,
        }
    }
}

/// The least start and period of a sequence that repeats well within its second half.
pub fn least_period<T: PartialEq>(values: &[T]) -> (u64, u64) {
    let half = values.len() / 2;
    let repeats = |period: usize| (half..values.len()).all(|i| values[i] == values[i - period]);
    let period = (1..half / 2).find(|&period| repeats(period)).expect("too few values");
    let start = (0..half).rev().find(|&i| values[i] != values[i + period]).map_or(0, |i| i + 1);
    (start as u64, period as u64)
}

/// Piles of every length, with the ends of the range.
pub fn huge_piles(seed: u64, count: usize) -> Vec<u64> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let edges =
        [u64::MAX, u64::MAX - 1, 1 << 63, 1 << 32, (1 << 32) - 1, 65_536, 10_000, 9_999, 9_001];
    edges.into_iter().chain((0..count).map(|_| rng.u64(..) >> rng.u32(..64))).collect()
}
