//! Why play ends: no move raises the total, and those that keep it lower the position in a fixed order.

use fastrand::Rng;
use itertools::Itertools;

use super::moves::{AUTOMATON_STEPS, Move};
use super::options::Options;
use super::{LETTERS, StackRules};
use crate::automata::{NEW, Numeration, compile};
use crate::expression::Expr;
use crate::expression::Operator::*;
use crate::support::{Budget, Meter, Natural, Refusal, RefusalKind};

pub(crate) const NO_ORDER: &str =
    "no order was found in which every move goes down, so play may not end";

/// How many small values of its names a move is tried on.
const TRIES: u64 = 4096;

/// How many positions an order is fitted to, and how many options of each move from them.
const SAMPLE: [usize; 2] = [300, 16];

/// Refuses a move that raises the total, or has an amount with no bound.
///
/// Where automata cannot state the move, a rise on high stacks is refused only when a search meets it.
pub(super) fn check(mv: &Move) -> Result<(), Refusal> {
    if mv.takes.is_some() {
        return Ok(());
    }
    let stated = mv.expressions();
    if !mv.only_takes() {
        let count = stated.names.len();
        let most = (1..)
            .take_while(|most: &u64| (most + 1).pow(count as u32) <= TRIES)
            .last()
            .unwrap_or(0);
        let mut left = vec![0; mv.letters.len()];
        for values in (0..count).map(|_| 0..=most as i64).multi_cartesian_product() {
            let is_position =
                stated.domain.iter().all(|it| it.value(&values).is_ok_and(|it| it != 0));
            // A fault may lie where play never goes.
            if let Some(Err(rise)) = is_position.then(|| stated.is_legal(&values, &mut left))
                && rise.kind() == RefusalKind::Illegal
            {
                return Err(rise);
            }
        }
        if let Some(heights) = rise_by_automata(mv) {
            return stated.refuse(None, &heights);
        }
    }
    stated.ranges(8).map(drop)
}

/// Heights of the slots from which the move raises the total.
fn rise_by_automata(mv: &Move) -> Option<Vec<Natural>> {
    let stated = mv.expressions();
    let meter = &mut Meter::new(Budget::default().with_steps(AUTOMATON_STEPS));
    let total = |first| Expr::joined(Plus, stated.changed().map(|slot| Expr::Name(first + slot)));
    let rises = Expr::joined(
        And,
        stated.domain.iter().cloned().chain([Expr::binary(Less, total(0), total(NEW))]),
    );
    let rises =
        compile(&rises, Numeration::Binary, meter).ok()?.and(&mv.automaton()?.0, meter).ok()?;
    let slots = Vec::from_iter(0..mv.letters.len());
    Some(Numeration::Binary.numbers(&rises.example(&slots)?, slots.len()))
}

/// Measures of a position. The first that differs between two positions says which is lower.
///
/// The first is the total. Only finitely many positions have at most some total, so play ends if each move
/// leads to a lower one.
#[derive(Clone, Debug)]
pub(crate) struct Order(pub(crate) Vec<Expr>);

impl Order {
    /// One that a sample of the moves on so many stacks goes down in. It is a guess, for a proof to check.
    pub(crate) fn fitted(
        rules: &StackRules,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let stacks = || (0..count).map(Expr::Name);
        let gap = |(a, b): (Expr, Expr)| {
            Expr::binary(Max, Expr::binary(Minus, a.clone(), b.clone()), Expr::binary(Minus, b, a))
        };
        // Moves between any two stacks level them, or heap them up.
        let spread = Expr::joined(
            Plus,
            (0..count).tuple_combinations().map(|(a, b)| gap((Expr::Name(a), Expr::Name(b)))),
        );
        let either_way = |it: Expr| [it.clone(), Expr::binary(Minus, Expr::Number(0), it)];
        let measures = Vec::from_iter(stacks().rev().chain([spread]).flat_map(either_way));

        let mut order = vec![Expr::joined(Plus, stacks())];
        let mut level =
            if rules.plainly_ends() { Vec::new() } else { sample(rules, count, meter)? };
        let change = |measure: &Expr, [old, new]: &[Vec<i64>; 2]| {
            measure.value(new).ok().cmp(&measure.value(old).ok())
        };
        loop {
            level.retain(|step| change(&order[order.len() - 1], step).is_eq());
            let falls = |measure: &&Expr| {
                let changes = || level.iter().map(|step| change(measure, step));
                changes().all(|it| it.is_le()) && changes().any(|it| it.is_lt())
            };
            match measures.iter().find(falls) {
                Some(measure) => order.push(measure.clone()),
                None => return Ok(Self(order)),
            }
        }
    }

    /// Says that these new stacks are lower than the old ones, which are the names from 0 up.
    pub(crate) fn falls_to(&self, new: &[Expr]) -> Expr {
        let within = |rest: Option<Expr>, measure: &Expr| {
            let compared = |relation| {
                Expr::binary(relation, measure.substituted(&|it| new[it].clone()), measure.clone())
            };
            let is_level = rest.map(|rest| Expr::binary(And, compared(Equal), rest));
            Some(Expr::joined(Or, [compared(Less)].into_iter().chain(is_level)))
        };
        self.0.iter().rev().fold(None, within).unwrap_or(Expr::Number(0))
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        self.0.iter().map(|measure| measure.text(&LETTERS)).collect()
    }

    /// Why play ends, as a sentence.
    pub(crate) fn in_words(&self) -> String {
        let further =
            self.texts().into_iter().skip(1).map(|it| format!(", or keeps that and lowers {it}"));
        format!(
            "Play ends, since every move goes down in an order: it lowers the total{}.",
            String::from_iter(further)
        )
    }
}

/// Positions of all sizes, each with an option.
fn sample(
    rules: &StackRules,
    count: usize,
    meter: &mut Meter,
) -> Result<Vec<[Vec<i64>; 2]>, Refusal> {
    let random = &mut Rng::with_seed(0);
    let signed = |stacks: &[u64]| Vec::from_iter(stacks.iter().map(|&it| it as i64));
    let mut found = Vec::new();
    for round in 0..SAMPLE[0] {
        let most_bits = 1 + 11 * round / SAMPLE[0];
        let stacks = Vec::from_iter(
            (0..count).map(|_| random.u64(..) >> 1 >> (63 - random.usize(..=most_bits))),
        );
        if !rules.allows(&stacks)? {
            continue;
        }
        for placed in
            rules.placed(stacks.clone()).filter(|(mv, _)| !mv.only_takes()).take(SAMPLE[0])
        {
            let mut options = Options::new(&stacks, [placed].into_iter());
            for _ in 0..SAMPLE[1] {
                match meter.share(20_000, |meter| options.advance(meter).map(|it| it.map(signed))) {
                    Ok(Some(next)) => found.push([signed(&stacks), next]),
                    Err(refusal) if !refusal.is_spent() => return Err(refusal),
                    _ => break,
                }
            }
        }
    }
    Ok(found)
}
