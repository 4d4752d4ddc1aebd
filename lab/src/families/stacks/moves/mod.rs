//! One move, on the stacks that it names. Its **slots** are those stacks, in the order of their letters.

mod amounts;
mod cones;
mod relation;
mod stated;
mod takes;

use std::fmt;
use std::sync::OnceLock;

pub(super) use amounts::{Amounts, narrowed};
pub(super) use cones::Cone;
use itertools::Itertools;
pub(crate) use stated::Stated;
pub(super) use takes::{Take, Takes};

use super::LETTERS;
use super::notation::AMOUNTS;
use crate::automata::{Dfa, Numeration, Transducer};
use crate::expression::{Expr, Operator};
use crate::support::{Budget, Meter};

/// The steps for the automaton of one move, where no question pays for it.
pub(super) const AUTOMATON_STEPS: u64 = 20_000_000;

pub(crate) struct Move {
    /// In ascending order, from 0 for `a`.
    pub(crate) letters: Vec<usize>,
    /// What it takes from each slot, if it is that simple.
    pub(super) takes: Option<Takes>,
    /// A move that is given by its takes is stated only if a proof needs that.
    stated: OnceLock<Stated>,
    automaton: OnceLock<Option<(Dfa, Transducer)>>,
}

impl Move {
    /// The names in the expressions are the [`LETTERS`], and then the [`AMOUNTS`].
    pub(super) fn stated(
        text: String,
        changes: &[(usize, Expr)],
        condition: Option<&Expr>,
        domain: Option<&Expr>,
    ) -> Self {
        let read = changes.iter().map(|(_, height)| height).chain(condition).chain(domain);
        let changed = changes.iter().map(|(letter, _)| *letter);
        let names = Vec::from_iter(read.flat_map(Expr::names).chain(changed).sorted().dedup());
        let letters = &names[..names.partition_point(|&name| name < LETTERS.len())];
        let own = |expr: &Expr| expr.renamed(|name| names.partition_point(|&it| it < name));
        let height = |&letter: &usize| match changes.iter().find(|(changed, _)| *changed == letter)
        {
            Some((_, height)) => own(height),
            None => own(&Expr::Name(letter)),
        };
        let conditions = condition.iter().flat_map(|it| it.run_of(Operator::And)).map(own);
        let stated = Stated::new(
            text,
            letters.iter().map(height).collect(),
            conditions.collect(),
            domain.map(own),
            names.iter().map(|&name| [&LETTERS[..], &AMOUNTS].concat()[name]).collect(),
        );
        let takes = Takes::of(&stated);
        Self { letters: letters.into(), takes, stated: stated.into(), automaton: OnceLock::new() }
    }

    /// Lowers any of the first stacks.
    pub(super) fn window(size: usize) -> Self {
        Self::taking((0..size).map(|amount| Take { fixed: 0, step: 1, amount }).collect())
    }

    /// Takes one token from each of the first stacks.
    pub(super) fn one_each(size: usize) -> Self {
        Self::taking(vec![Take { fixed: 1, step: 0, amount: 0 }; size])
    }

    fn taking(takes: Vec<Take>) -> Self {
        let (stated, automaton) = Default::default();
        Self {
            letters: (0..takes.len()).collect(),
            takes: Some(Takes::new(takes)),
            stated,
            automaton,
        }
    }

    pub(crate) fn expressions(&self) -> &Stated {
        self.stated.get_or_init(|| self.takes.as_ref().expect("a move has one form").stated())
    }

    /// Whether its form shows that it adds to no stack.
    pub(crate) fn only_takes(&self) -> bool {
        self.takes.is_some() || self.expressions().only_takes
    }

    /// Whether it takes one token from each of its stacks.
    pub(crate) fn takes_one_each(&self) -> bool {
        self.takes
            .as_ref()
            .is_some_and(|takes| takes.all.iter().all(|it| (it.fixed, it.step) == (1, 0)))
    }

    /// Whether it may lower any of its stacks by any amount.
    pub(crate) fn lowers_any(&self) -> bool {
        self.takes.as_ref().is_some_and(Takes::lowers_any)
    }

    /// The same, of stacks that are neighbours.
    pub(super) fn is_window(&self) -> bool {
        self.letters[self.letters.len() - 1] - self.letters[0] < self.letters.len()
            && self.lowers_any()
    }

    pub(super) fn least_take(&self, slot: usize) -> u64 {
        self.takes.as_ref().map_or(0, |takes| takes.all[slot].fixed)
    }

    /// Its slots, in groups whose order plays no part.
    pub(super) fn alike_slots(&self) -> Vec<Vec<usize>> {
        let slots = Vec::from_iter(0..self.letters.len());
        let are_alike =
            |&a: &usize, &b: &usize| self.takes.as_ref().is_some_and(|it| it.are_alike(a, b));
        slots.chunk_by(are_alike).map(Vec::from).collect()
    }

    /// The move in binary, if automata can state it. It serves at heights where no amounts can be tried.
    pub(super) fn automaton(&self) -> Option<&(Dfa, Transducer)> {
        let build = || {
            let meter = &mut Meter::new(Budget::default().with_steps(AUTOMATON_STEPS));
            let relation =
                self.expressions().relation().automaton(Numeration::Binary, meter).ok()?;
            let any = Numeration::Binary.usual(self.letters.len(), meter).ok()?;
            let options = Transducer::new(std::slice::from_ref(&relation), &any, meter).ok()?;
            Some((relation, options))
        };
        self.automaton.get_or_init(build).as_ref()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.expressions().text)
    }
}
