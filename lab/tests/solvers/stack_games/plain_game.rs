//! Random stated games, and a plain search of them. Neither shares any code with the crate.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

/// The stacks that a move names, and its two amounts.
type Values = [i64; 5];

/// Its text, its new heights, and whether its condition holds.
type Move = (&'static str, fn(Values) -> ([i64; 3], bool));

/// These take a fixed vector and multiples of others.
const CONES: [Move; 16] = [
    ("a-=x", |[a, b, c, x, _]| ([a - x, b, c], true)),
    ("b-=x", |[a, b, c, x, _]| ([a, b - x, c], true)),
    ("c-=x", |[a, b, c, x, _]| ([a, b, c - x], true)),
    ("c-=1", |[a, b, c, ..]| ([a, b, c - 1], true)),
    ("b-=2", |[a, b, c, ..]| ([a, b - 2, c], true)),
    ("a-=1, b-=2", |[a, b, c, ..]| ([a - 1, b - 2, c], true)),
    ("a-=3, c-=1", |[a, b, c, ..]| ([a - 3, b, c - 1], true)),
    ("a-=x, b-=x", |[a, b, c, x, _]| ([a - x, b - x, c], true)),
    ("b-=x, c-=y", |[a, b, c, x, y]| ([a, b - x, c - y], true)),
    ("b-=2*x, c-=3*x+1", |[a, b, c, x, _]| ([a, b - 2 * x, c - 3 * x - 1], true)),
    ("a-=x+y, b-=y, c-=x", |[a, b, c, x, y]| ([a - x - y, b - y, c - x], true)),
    ("a-=1, c-=x", |[a, b, c, x, _]| ([a - 1, b, c - x], true)),
    ("c-=x if x % 3 == 2", |[a, b, c, x, _]| ([a, b, c - x], x % 3 == 2)),
    ("a-=x if x in {1, 4} or x > 6", |[a, b, c, x, _]| ([a - x, b, c], x == 1 || x == 4 || x > 6)),
    ("a-=x, b-=y if x <= 2 and y in odd", |[a, b, c, x, y]| {
        ([a - x, b - y, c], x <= 2 && y % 2 == 1)
    }),
    ("b=b-x+1 if x > 1", |[a, b, c, x, _]| ([a, b - x + 1, c], x > 1)),
];

/// Each lowers the total, or moves tokens to a stack that is then no higher.
const OTHERS: [Move; 10] = [
    ("a-=x if x <= b", |[a, b, c, x, _]| ([a - x, b, c], x <= b)),
    ("a=0", |[_, b, c, ..]| ([0, b, c], true)),
    ("b=b//2", |[a, b, c, ..]| ([a, b / 2, c], true)),
    ("a=x, b=a-1-x", |[a, _, c, x, _]| ([x, a - 1 - x, c], true)),
    ("b-=x+1, a+=x", |[a, b, c, x, _]| ([a + x, b - x - 1, c], true)),
    ("a-=x, b+=x if b + x <= a - x", |[a, b, c, x, _]| ([a - x, b + x, c], b + x <= a - x)),
    ("a-=x, b-=y if abs(x - y) < 2", |[a, b, c, x, y]| ([a - x, b - y, c], (x - y).abs() < 2)),
    ("b-=x, a=x if 0 < x <= 2*a", |[a, b, c, x, _]| ([x, b - x, c], 0 < x && x <= 2 * a)),
    ("c-=x if c % x == 0", |[a, b, c, x, _]| ([a, b, c - x], x > 0 && c % x == 0)),
    ("a-=x*x, c-=min(c, 1)", |[a, b, c, x, _]| ([a - x.saturating_mul(x), b, c - c.min(1)], true)),
];

type Domain = (&'static str, fn(&[u64]) -> bool);

const DOMAINS: [Domain; 4] = [
    ("", |_| true),
    ("/where:a <= b", |it| it[0] <= it[1]),
    ("/where:b <= 3", |it| it[1] <= 3),
    ("/where:(a + b) % 3 != 1", |it| (it[0] + it[1]) % 3 != 1),
];

pub struct Game {
    moves: Vec<Move>,
    pub symmetry: &'static str,
    pub is_misere: bool,
    domain: Domain,
    pub count: usize,
    known: HashMap<Vec<u64>, Solved>,
}

#[derive(Clone, Copy)]
pub struct Solved {
    pub wins: bool,
    /// Under normal play.
    pub grundy: u64,
    pub remoteness: u64,
}

impl Game {
    /// Its moves name two stacks or three, and it has at most `most`.
    pub fn random(seed: u64, most: usize) -> Self {
        let random = &mut Rng::with_seed(seed);
        let count = random.usize(2..=most);
        let others = OTHERS.iter().filter(|_| seed.is_multiple_of(2));
        let pool = Vec::from_iter(
            CONES.iter().chain(others).filter(|(text, _)| count > 2 || !text.contains('c')),
        );
        let moves = (0..random.usize(1..=3)).map(|_| **random.choice(&pool).unwrap()).collect();
        let symmetry = *random.choice(&["", "", "/circle", "/any-order"]).unwrap();
        let domain = DOMAINS
            [if symmetry.is_empty() && random.bool() { random.usize(..DOMAINS.len()) } else { 0 }];
        Self {
            moves,
            symmetry,
            is_misere: random.u32(..3) == 0,
            domain,
            count,
            known: HashMap::new(),
        }
    }

    pub fn text(&self) -> String {
        let moves = Vec::from_iter(self.moves.iter().map(|(text, _)| *text)).join("; ");
        [moves.as_str(), self.symmetry, if self.is_misere { "/misere" } else { "" }, self.domain.0]
            .concat()
    }

    pub fn is_position(&self, stacks: &[u64]) -> bool {
        self.domain.1(stacks)
    }

    /// The places of a, b and c. With two stacks, c lies past them.
    fn placements(&self) -> Vec<[usize; 3]> {
        let count = self.count;
        let all = (0..count.pow(3)).map(|it| [it % count, it / count % count, it / count / count]);
        let is_allowed = |&[a, b, c]: &[usize; 3]| match self.symmetry {
            "/any-order" => a != b && (count == 2 || a != c && b != c),
            "/circle" => {
                [1, count - 1].iter().any(|step| b == (a + step) % count && c == (b + step) % count)
            }
            _ => [a, b, c] == [0, 1, 2 % count],
        };
        all.filter(is_allowed).map(|[a, b, c]| [a, b, if count == 2 { 2 } else { c }]).collect()
    }

    /// What a move with these amounts leaves, if it is legal.
    fn after(
        &self,
        stacks: &[u64],
        mv: &Move,
        places: [usize; 3],
        [x, y]: [i64; 2],
    ) -> Option<Vec<u64>> {
        let [a, b, c] = places.map(|place| stacks.get(place).map_or(0, |&it| it as i64));
        let (heights, holds) = mv.1([a, b, c, x, y]);
        let mut next = [stacks, &[0]].concat();
        for (place, height) in places.into_iter().zip(heights) {
            next[place] = height.try_into().ok()?;
        }
        next.truncate(self.count);
        (holds && next != stacks && self.is_position(&next)).then_some(next)
    }

    pub fn options(&self, stacks: &[u64]) -> BTreeSet<Vec<u64>> {
        let most = 1 + *stacks.iter().max().unwrap() as i64;
        let mut options = BTreeSet::new();
        for (mv, places) in
            self.moves.iter().flat_map(|mv| self.placements().into_iter().map(move |it| (mv, it)))
        {
            let [xs, ys] = ["x", "y"].map(|name| if mv.0.contains(name) { most } else { 0 });
            let amounts = (0..=xs).flat_map(|x| (0..=ys).map(move |y| [x, y]));
            options.extend(amounts.filter_map(|amounts| self.after(stacks, mv, places, amounts)));
        }
        options
    }

    /// Whether one move leads there, at any height. The amounts are tried near what the stacks suggest.
    pub fn is_move(&self, stacks: &[u64], next: &[u64]) -> bool {
        let changes = stacks.iter().zip(next).flat_map(|(&old, &new)| [old.abs_diff(new), new]);
        let near = changes
            .flat_map(|it| [it, it / 2, it / 3])
            .flat_map(|it| it as i64 - 1..=it as i64 + 1);
        let amounts = BTreeSet::from_iter(near.filter(|&it| it >= 0));
        let pairs = || amounts.iter().flat_map(|&x| amounts.iter().map(move |&y| [x, y]));
        let leads = |mv, places| {
            pairs().any(|it| self.after(stacks, mv, places, it).as_deref() == Some(next))
        };
        self.moves.iter().any(|mv| self.placements().into_iter().any(|places| leads(mv, places)))
    }

    pub fn solved(&mut self, stacks: &[u64]) -> Solved {
        if let Some(&solved) = self.known.get(stacks) {
            return solved;
        }
        let options = Vec::from_iter(self.options(stacks).iter().map(|next| self.solved(next)));
        let lengths =
            |wins| options.iter().filter(move |it| it.wins == wins).map(|it| it.remoteness + 1);
        let solved = Solved {
            wins: options.iter().any(|it| !it.wins) || options.is_empty() && self.is_misere,
            grundy: (0..).find(|&value| options.iter().all(|it| it.grundy != value)).unwrap(),
            remoteness: lengths(false).min().or(lengths(true).max()).unwrap_or(0),
        };
        self.known.insert(stacks.into(), solved);
        solved
    }
}
