//! The comparisons of which a guess is made.

use std::array::from_fn;
use std::iter::successors;

use super::super::game::Game;
use crate::expression::{Expr, Linear, Operator};
use crate::families::stacks::{LETTERS, Symmetry};
use crate::support::{Limit, Meter};

/// The shortest so many sums are compared.
const MAX_LINEAR: usize = 40_000;
/// An atom, and its entry in each list that a guess keeps.
const ATOM_BYTES: u64 = 200;

/// How often each stack appears.
type Counts = [u8; LETTERS.len()];

/// Some stacks, joined into one number, plus a constant. A modulus of 0 is none.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Side {
    counts: Counts,
    aggregate: Operator,
    constant: u8,
    modulus: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Atom {
    pub(super) left: Side,
    pub(super) relation: Operator,
    pub(super) right: Side,
}

impl Side {
    const ZERO: Self =
        Self { counts: [0; LETTERS.len()], aggregate: Operator::Plus, constant: 0, modulus: 0 };

    fn of(aggregate: Operator, mask: u32) -> Self {
        let aggregate = if mask.count_ones() > 1 { aggregate } else { Operator::Plus };
        Self { counts: from_fn(|place| (mask >> place & 1) as u8), aggregate, ..Self::ZERO }
    }

    fn plus(self, constant: u8) -> Self {
        Self { constant, ..self }
    }

    fn terms(self) -> u32 {
        self.counts.iter().map(|&count| u32::from(count)).sum()
    }

    /// Short sides come first in a chain, and numbers last.
    pub(super) fn rank(self) -> impl Ord {
        (self.terms() == 0, self.terms(), std::cmp::Reverse(self))
    }

    fn is_total(self, count: usize) -> bool {
        count > 2
            && self.aggregate == Operator::Plus
            && self.counts[..count].iter().all(|&it| it == 1)
    }

    /// About how many words it has. A reader takes in a least or a greatest stack as one.
    fn length(self, count: usize) -> u32 {
        let is_one_word =
            self.is_total(count) || matches!(self.aggregate, Operator::Min | Operator::Max);
        let stacks = if is_one_word { 2 } else { self.terms() };
        (stacks + u32::from(self.constant > 0)).max(1) + u32::from(self.modulus.div_ceil(2).min(3))
    }

    /// The name after the stacks is their total.
    pub(super) fn expr(self, count: usize) -> Expr {
        let places = (0..count).filter(|&place| self.counts[place] > 0);
        let joined = match self.aggregate {
            _ if self.is_total(count) => Expr::Name(count),
            Operator::Plus => {
                let factors = places.map(|place| (place, self.counts[place].into())).collect();
                Linear { factors, constant: 0 }.to_expr()
            }
            aggregate => Expr::joined(aggregate, places.map(Expr::Name)),
        };
        let with = |operator, number: u8| {
            Expr::binary(operator, joined.clone(), Expr::Number(number.into()))
        };
        match self {
            _ if self.terms() == 0 => Expr::Number(self.constant.into()),
            Self { constant: constant @ 1.., .. } => with(Operator::Plus, constant),
            Self { modulus: modulus @ 1.., .. } => with(Operator::Remainder, modulus),
            _ => joined,
        }
    }
}

impl Atom {
    /// An equation has its earliest letter on the left.
    fn new(left: Side, relation: Operator, right: Side) -> Self {
        let is_turned = matches!(relation, Operator::Equal | Operator::Unequal) && left < right;
        let [left, right] = if is_turned { [right, left] } else { [left, right] };
        Self { left, relation, right }
    }

    /// What it says when the stacks are given their letters in another order.
    pub(super) fn read_as(self, order: &[usize]) -> Self {
        let side = |side: Side| Side {
            counts: from_fn(|at| order.get(at).map_or(0, |&it| side.counts[it])),
            ..side
        };
        Self::new(side(self.left), self.relation, side(self.right))
    }

    /// The same in comparisons of single stacks, which can then be chained with others.
    pub(super) fn parts(self) -> Vec<Self> {
        let Self { left, relation, right } = self;
        let each = |side: Side, part: &dyn Fn(Side) -> [Side; 2]| {
            let places = (0..LETTERS.len()).filter(|&place| side.counts[place] > 0);
            let sides = places.map(|place| part(Side::of(Operator::Plus, 1 << place)));
            sides.filter(|[a, b]| a != b).map(|[a, b]| Self::new(a, relation, b)).collect()
        };
        match (left.aggregate, relation, right.aggregate) {
            (Operator::Max, Operator::Equal, Operator::Min) => {
                each(left, &|it| [Side::of(Operator::Plus, 1), it])
            }
            (_, Operator::AtMost, Operator::Min) => each(right, &|it| [left, it]),
            (Operator::Plus, Operator::Equal, _)
                if right == Side::ZERO && left.modulus == 0 && left.terms() <= 3 =>
            {
                each(left, &|it| [it, right])
            }
            _ => vec![self],
        }
    }

    pub(super) fn length(self, count: usize) -> u32 {
        1 + self.left.length(count) + self.right.length(count)
    }

    pub(super) fn expr(self, count: usize) -> Expr {
        Expr::binary(self.relation, self.left.expr(count), self.right.expr(count))
    }
}

/// Every atom that is tried for a game, the shortest first. They have the game's symmetry.
pub(super) fn atoms(game: &Game, meter: &mut Meter) -> Result<Vec<Atom>, Limit> {
    let count = game.count();
    // Each pass puts each stack on the left, on the right or on neither.
    meter.spend(100 * 3_u64.pow(count as u32))?;
    let too_long = first_length_dropped(game);
    let each = |visit: &mut dyn FnMut(Atom)| {
        linear(game, &mut |atom| {
            if atom.length(count) < too_long {
                visit(atom);
            }
        });
        extremes(game).into_iter().for_each(&mut *visit);
        if has_remainders(game) {
            residues(count, visit);
        }
    };
    // They are counted first, so that they are paid for before they are stored.
    let mut total = 0;
    each(&mut |_| total += 1);
    meter.claim(ATOM_BYTES * total as u64)?;
    let mut atoms = Vec::with_capacity(total);
    let mut seen = hashbrown::HashSet::with_capacity(total);
    each(&mut |atom| atoms.extend(seen.insert(atom).then_some(atom)));
    atoms.sort_by_key(|atom| atom.length(count));
    Ok(atoms)
}

/// Where any amounts may be taken, the rules scale with the stacks and have no use for remainders.
fn has_remainders(game: &Game) -> bool {
    !game.rules.moves(game.count()).all(|it| it.lowers_any())
}

/// Whole lengths of linear atoms are kept or dropped, which keeps the symmetry.
fn first_length_dropped(game: &Game) -> u32 {
    let mut by_length = vec![0; 2 * game.count() + 8];
    linear(game, &mut |atom| by_length[atom.length(game.count()) as usize] += 1);
    let mut total = 0;
    let fits = |atoms: &usize| {
        total += atoms;
        total <= MAX_LINEAR
    };
    by_length.into_iter().take_while(fits).count() as u32
}

/// Compares two sums. An equation with as many terms on each side may have two stacks twice.
fn linear(game: &Game, visit: &mut dyn FnMut(Atom)) {
    use Operator::*;
    let count = game.count();
    // The ends of play shift a rule by a token or two.
    let offsets = if has_remainders(game) || game.rules.is_misere() { 0..=2 } else { 0..=0 };
    let mut add = |left, relation, right| visit(Atom::new(left, relation, right));
    for (these, those) in disjoint_pairs(count) {
        let [left, right] = [these, those].map(|mask| Side::of(Operator::Plus, mask));
        let is_small = these == 0 || those == 0 || (these | those).count_ones() <= 4;
        for offset in offsets.clone().filter(|&offset| offset == 0 || is_small) {
            // No stack is below 0.
            if these > 0 && (those > 0 || offset > 0) {
                add(left, AtMost, right.plus(offset));
            }
            if those > 0 {
                add(left.plus(offset), Less, right);
            }
        }
        for offset in offsets.clone().filter(|&offset| these > those || offset > 0) {
            add(left, Equal, right.plus(offset));
        }
        let used = Vec::from_iter((0..count).filter(|place| (these | those) >> place & 1 == 1));
        let is_near = these > those && left.terms().abs_diff(right.terms()) <= 2 && count <= 9;
        for (at, &first) in used.iter().enumerate().filter(|_| is_near) {
            for &second in &used[at..] {
                let [left, right] = [left, right].map(|side| {
                    let times = |place| if place == first || place == second { 2 } else { 1 };
                    Side { counts: from_fn(|place| side.counts[place] * times(place)), ..side }
                });
                if left.terms() == right.terms() {
                    add(left, Equal, right);
                }
            }
        }
    }
}

/// In ascending order.
fn disjoint_pairs(count: usize) -> impl Iterator<Item = (u32, u32)> {
    let all = (1_u32 << count) - 1;
    let pairs = (0..=all).flat_map(move |these| {
        let rest = all & !these;
        let next = move |&those: &u32| (those < rest).then(|| those.wrapping_sub(rest) & rest);
        successors(Some(0), next).map(move |those| (these, those))
    });
    pairs.skip(1)
}

/// Nim's rule. Unless the stacks are sorted, also that a stack is the least or the greatest, of all or of every second one.
fn extremes(game: &Game) -> Vec<Atom> {
    use Operator::*;
    let count = game.count();
    let all = (1 << game.count()) - 1;
    let mut atoms = vec![Atom::new(Side::of(Operator::Xor, all), Equal, Side::ZERO)];
    if game.is_sorted() {
        return atoms;
    }
    for place in 0..count {
        let own = Side::of(Operator::Plus, 1 << place);
        let alternate = all & 0x555 << (place % 2);
        for mask in if count.is_multiple_of(2) || game.rules.symmetry != Symmetry::Circle {
            vec![all, alternate]
        } else {
            vec![all]
        } {
            let others = mask & !(1 << place);
            atoms.push(Atom::new(Side::of(Operator::Xor, mask), Equal, Side::ZERO));
            atoms.push(Atom::new(own, AtMost, Side::of(Operator::Min, others)));
            atoms.push(Atom::new(Side::of(Operator::Max, others), AtMost, own));
        }
    }
    let greatest = Side::of(Operator::Max, all);
    let one = Side::ZERO.plus(1);
    atoms.push(Atom::new(Side::of(Operator::Min, all), Equal, greatest));
    atoms.extend([Atom::new(greatest, AtMost, one), Atom::new(one, Less, greatest)]);
    atoms
}

/// The remainders of sums of stacks. Those of the total, and of the lowest stacks, have larger moduli.
fn residues(count: usize, visit: &mut dyn FnMut(Atom)) {
    use Operator::*;
    let all = (1_u32 << count) - 1;
    let singles = Vec::from_iter((0..count).map(|place| 1 << place).chain([all]));
    for mask in 1..=all {
        let most = if (mask + 1).is_power_of_two() { 2 * count as u8 } else { 0 };
        for modulus in 2..=most.max(if count <= 8 { 4 } else { 2 }) {
            let side = |mask| Side { modulus, ..Side::of(Operator::Plus, mask) };
            let numbers = (0..modulus).map(|it| Side::ZERO.plus(it));
            let is_alone = singles.contains(&mask) && modulus <= 4;
            let others = singles.iter().filter(|&&other| is_alone && other > mask);
            for right in numbers.chain(others.map(|&other| side(other))) {
                visit(Atom::new(side(mask), Equal, right));
                if modulus > 2 {
                    visit(Atom::new(side(mask), Unequal, right));
                }
                if modulus > 3 && right.terms() == 0 {
                    visit(Atom::new(side(mask), Less, right));
                    visit(Atom::new(right, Less, side(mask)));
                }
            }
        }
    }
}
