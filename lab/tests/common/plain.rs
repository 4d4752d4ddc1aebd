//! The slow, obvious solver of any game, and the rules of the lab's games written out again. It shares
//! no code with the crate.

use std::collections::{BTreeSet, HashMap};

/// A position or a move, as numbers.
pub type Numbers = Vec<u64>;
/// Each move of a player, who is Left if the flag is set, with the position that it leaves.
pub type Rules = Box<dyn Fn(&[u64], bool) -> Vec<(Numbers, Numbers)>>;

/// All that there is to know about a turn.
#[derive(Clone, Debug)]
pub struct Truth {
    pub wins: bool,
    pub winning: BTreeSet<Numbers>,
    pub remoteness: u64,
    /// It means something only in an impartial game.
    pub grundy: u64,
}

pub struct Plain {
    pub rules: Rules,
    pub is_misere: bool,
    known: HashMap<(Numbers, bool), Truth>,
}

impl Plain {
    pub fn new(rules: Rules, is_misere: bool) -> Self {
        Self { rules, is_misere, known: HashMap::new() }
    }

    pub fn solve(&mut self, at: &[u64], is_left: bool) -> Truth {
        if let Some(truth) = self.known.get(&(at.to_vec(), is_left)) {
            return truth.clone();
        }
        let (moves, options): (Vec<_>, Vec<_>) = (self.rules)(at, is_left)
            .into_iter()
            .map(|(mv, next)| (mv, self.solve(&next, !is_left)))
            .unzip();
        let lost = || moves.iter().zip(&options).filter(|(_, option)| !option.wins);
        let quickest_win = lost().map(|(_, option)| option.remoteness).min();
        let slowest_loss = options.iter().map(|option| option.remoteness).max();
        let truth = Truth {
            wins: if options.is_empty() { self.is_misere } else { quickest_win.is_some() },
            winning: lost().map(|(mv, _)| mv.clone()).collect(),
            remoteness: quickest_win.or(slowest_loss).map_or(0, |moves| moves + 1),
            grundy: (0..).find(|&value| options.iter().all(|it| it.grundy != value)).unwrap(),
        };
        self.known.insert((at.to_vec(), is_left), truth.clone());
        truth
    }
}

/// A position is `[n, last, own, first]`, and a move is its take. `allows` sees `[n, t, last, own, first]`.
pub fn one_pile(allows: impl Fn([u64; 5]) -> bool + 'static) -> Rules {
    Box::new(move |at, _| {
        let [n, last, own, first] = at.try_into().unwrap();
        let legal = (1..=n).filter(|&t| allows([n, t, last, own, first]));
        legal.map(|t| (vec![t], vec![n - t, t, last, 1 - first])).collect()
    })
}

/// A position is the heaps, and a move is its take and the heaps that it leaves.
pub fn take_and_break(digits: Vec<u64>, is_unequal: bool) -> Rules {
    Box::new(move |heaps, _| {
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            for (take, digit) in (0..=heap).zip(&digits) {
                let rest = heap - take;
                for part in (0..=rest / 2).filter(|&part| !is_unequal || 2 * part != rest) {
                    let leaves = Vec::from_iter([part, rest - part].into_iter().filter(|&h| h > 0));
                    if digit >> leaves.len() & 1 == 1 {
                        let mut next = [&heaps[..index], &leaves, &heaps[index + 1..]].concat();
                        next.sort_unstable();
                        moves.push(([&[take], &leaves[..]].concat(), next));
                    }
                }
            }
        }
        moves
    })
}

/// Every position whose stacks are at most those of `top`, in lexicographic order.
pub fn positions(top: &[u64]) -> Vec<Numbers> {
    top.iter().fold(vec![vec![]], |shorter, &height| {
        shorter.iter().flat_map(|it| (0..=height).map(move |h| [it, &[h][..]].concat())).collect()
    })
}

/// A position is the stacks, and so is a move. `is_move` sees what is taken from each stack.
fn lowering(is_move: impl Fn(&[u64]) -> bool + 'static) -> Rules {
    Box::new(move |stacks, _| {
        let legal = positions(stacks).into_iter().skip(1).filter(|taken| is_move(taken));
        let left = |taken: Numbers| Vec::from_iter(stacks.iter().zip(taken).map(|(a, b)| a - b));
        legal.map(left).map(|next| (next.clone(), next)).collect()
    })
}

pub fn circular(window: usize) -> Rules {
    lowering(move |taken| {
        let count = taken.len();
        (0..count).any(|start| (window..count).all(|at| taken[(start + at) % count] == 0))
    })
}

pub fn slow(sizes: Vec<u64>) -> Rules {
    lowering(move |taken| taken.iter().all(|&it| it < 2) && sizes.contains(&taken.iter().sum()))
}

/// A position is the tokens that are not placed yet, and then the stacks. A move is the new stacks.
pub fn building() -> Rules {
    Box::new(|at, _| {
        let (unplaced, mut moves) = (at[0], Vec::new());
        for (place, &stack) in at.iter().enumerate().skip(1) {
            for height in if unplaced > 0 { stack + 1..stack + 2 } else { 0..stack } {
                let mut next = at.to_vec();
                (next[0], next[place]) = (unplaced.saturating_sub(1), height);
                moves.push((next[1..].to_vec(), next));
            }
        }
        moves
    })
}

/// A position is the squares of a grid, with 1 for a stone of Left and 2 for one of Right. A move is a square.
pub fn distance(columns: usize, different: Vec<u64>, same: Vec<u64>) -> Rules {
    Box::new(move |squares, is_left| {
        let (colour, mut moves) = (if is_left { 1 } else { 2 }, Vec::new());
        for at in (0..squares.len()).filter(|&at| squares[at] == 0) {
            let bars = |(other, &stone): (usize, &u64)| {
                let rows = (at / columns).abs_diff(other / columns);
                let apart = (rows + (at % columns).abs_diff(other % columns)) as u64;
                stone > 0 && if stone == colour { &same } else { &different }.contains(&apart)
            };
            if !squares.iter().enumerate().any(bars) {
                let mut next = squares.to_vec();
                next[at] = colour;
                moves.push((vec![at as u64], next));
            }
        }
        moves
    })
}

pub fn wythoff() -> Rules {
    lowering(|taken| taken[0] == 0 || taken[1] == 0 || taken[0] == taken[1])
}

/// A position is that of each part, after its length. A move is the index of a part, and its move there.
pub fn sum(parts: Vec<Rules>) -> Rules {
    Box::new(move |at, is_left| {
        let (mut moves, mut start) = (Vec::new(), 0);
        for (index, rules) in parts.iter().enumerate() {
            let end = start + 1 + at[start] as usize;
            for (mv, next) in rules(&at[start + 1..end], is_left) {
                let next = [&at[..start], &[next.len() as u64], &next, &at[end..]].concat();
                moves.push(([&[index as u64], &mv[..]].concat(), next));
            }
            start = end;
        }
        moves
    })
}
