//! A game of any type, with its solver. The faces see only this.
//!
//! Hot loops stay typed inside each method, so a question costs one virtual call.
#![allow(missing_docs)]

use marbles::Outcome;

use super::solve::as_one_question;
use super::{
    ExactPeriod, Family, Form, Given, MAX_LISTED_HEAP, Made, Move, Objection, Opaque, Player,
    Question, Ruleset, Sequence, Shaped, Solution, Solve, Words,
};
use crate::input::Digits;
use crate::support::{Meter, Natural, Refusal, invalid};

type Asked<T> = Result<T, Refusal>;

/// What holds for every position of a game.
#[derive(Clone)]
pub struct About {
    pub name: String,
    pub in_words: String,
    /// What to type for a move.
    pub instruction: String,
    pub form: Form,
    pub words: Words,
    pub is_misere: bool,
    pub is_impartial: bool,
    pub is_on_circle: bool,
    /// Whether a move is only the amount that is taken.
    pub lists_takes: bool,
    /// The same game in the notation of a set of takes, if it is one.
    pub takes: Option<String>,
}

impl About {
    pub fn has_grundy_values(&self) -> bool {
        self.is_impartial && !self.is_misere
    }

    pub fn require_grundy_values(&self) -> Asked<()> {
        let name = &self.name;
        match (self.is_misere, self.is_impartial, self.form) {
            (true, ..) => invalid!(
                Inapplicable,
                "{name} is a misere game, and Grundy values hold only under normal play; 'genus' gives the misere Grundy value, and 'moves' and 'sum' say who wins"
            ),
            (_, false, Form::Pile) => invalid!(
                Inapplicable,
                "{name} has no Grundy values, since the players' takes differ; 'moves' says who wins"
            ),
            (_, false, _) => invalid!(
                Inapplicable,
                "{name} is partisan, and has no Grundy values; 'sum' and 'distance --value' give its value"
            ),
            _ => Ok(()),
        }
    }

    pub fn require_genus(&self) -> Asked<()> {
        if !self.is_impartial {
            invalid!(
                Inapplicable,
                "in {} the players' moves differ, so it has no genus",
                self.name
            );
        }
        Ok(())
    }

    /// Refuses a question about the piles 0, 1, 2, ... of a game that has none.
    pub fn require_piles(&self) -> Asked<()> {
        let Self { name, form, .. } = self;
        if *form != Form::Pile {
            invalid!(
                Inapplicable,
                "{name} is played on {form}, and this question needs one pile; 'moves', 'grundy', 'remoteness', 'sum' and 'play' serve it"
            );
        }
        Ok(())
    }
}

/// Each method does what its namesake in [`Ruleset`], [`Family`] or [`Solve`] does. A move must be legal.
pub trait AnyGame: Send {
    fn about(&self) -> &About;
    /// Changes the name in answers and messages.
    fn rename(&mut self, name: &str);
    fn meter(&mut self) -> &mut Meter;
    fn forget(&mut self);

    fn position(&mut self, given: &Given) -> Asked<Opaque>;
    fn moves<'a>(&'a self, at: &'a Opaque, player: Player) -> Box<dyn Iterator<Item = Made> + 'a>;
    fn after(&self, at: &Opaque, player: Player, made: &Made) -> Opaque;
    fn ending(&mut self, at: &Opaque, player: Player) -> Option<Outcome>;
    fn check(&self, at: &Opaque, player: Player) -> Asked<u64>;
    /// The memory of a position that is new to the caller.
    fn bytes(&self, at: &Opaque) -> u64;
    fn components(&self, at: Opaque, are_canonical: bool) -> Vec<Opaque>;
    fn nim_heaps(&self, at: &Opaque) -> Option<Vec<u64>>;
    fn nim_move(&self, at: &Opaque, heap: usize, left: u64) -> Option<Made>;

    fn solve(&mut self, at: &Opaque, player: Player, question: Question) -> Asked<Solution<Made>>;
    /// A sequence's term as a number: 1 for a win, and for the moves their count.
    fn term(&mut self, at: &Opaque, player: Player, sequence: Sequence) -> Asked<u64>;
    fn best_move(&mut self, at: &Opaque, player: Player) -> Asked<Option<Made>>;
    fn moves_to(&mut self, at: &Opaque, value: u64) -> Asked<Vec<Made>>;
    fn value(&mut self, at: &Opaque) -> Asked<String>;
    fn period(&mut self, sequence: Sequence) -> Asked<ExactPeriod>;
    fn equivalent_pile(&mut self, size: &Digits, sequence: Sequence) -> Asked<Natural>;
    fn steps_per_row(&mut self, last: u64) -> Asked<u64>;

    fn summary(&self, at: &Opaque) -> String;
    fn drawing(&self, at: &Opaque) -> String;
    fn pieces(&self, at: &Opaque) -> Option<Vec<u64>>;
    fn move_name(&self, at: &Opaque, made: &Made) -> String;
    fn read_move(&self, at: &Opaque, entry: &str) -> Result<Made, Objection>;
    fn last_deed(&self, at: &Opaque) -> Option<String>;
    fn reason(&mut self, at: &Opaque) -> Asked<Option<String>>;
    fn what_is_left(&mut self, at: &Opaque, made: &Made) -> Asked<Option<String>>;
}

impl dyn AnyGame {
    /// Hides the type of a solver.
    pub fn new<S: Solve<Game: Family> + Send + 'static>(mut solver: S) -> Box<Self> {
        let is_misere = solver.search().is_misere();
        let rules = solver.rules();
        let [name, in_words] = rules.described(is_misere);
        let about = About {
            name,
            in_words,
            instruction: rules.instruction(),
            form: S::Game::FORM,
            words: S::Game::WORDS,
            is_misere,
            is_impartial: rules.is_impartial(),
            is_on_circle: rules.is_on_circle(),
            lists_takes: Move::<S>::IS_TAKE,
            takes: rules.as_takes(is_misere),
        };
        Box::new(Engine { solver, about })
    }

    /// Lets this game work on another's question, as [`Solve::borrowing`] does.
    pub(crate) fn borrowing<T>(
        &mut self,
        meter: &mut Meter,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        std::mem::swap(self.meter(), meter);
        let result = work(self);
        std::mem::swap(self.meter(), meter);
        result
    }

    /// Makes one question of several calls, as [`Solve::ask`] does.
    pub fn ask<T>(&mut self, question: impl FnMut(&mut Self) -> Asked<T>) -> Asked<T> {
        as_one_question(self, Self::meter, Self::forget, question)
    }
}

struct Engine<S> {
    solver: S,
    about: About,
}

fn own<M: Shaped>(made: &Made) -> M {
    M::of(made).expect("a move is given to the game that made it")
}

fn all_made<M: Shaped>(moves: Vec<M>) -> Vec<Made> {
    moves.into_iter().map(M::made).collect()
}

impl<S: Solve<Game: Family> + Send> AnyGame for Engine<S> {
    fn about(&self) -> &About {
        &self.about
    }

    fn rename(&mut self, name: &str) {
        self.about.name = name.into();
    }

    fn meter(&mut self) -> &mut Meter {
        self.solver.meter()
    }

    fn forget(&mut self) {
        self.solver.forget();
    }

    fn position(&mut self, given: &Given) -> Asked<Opaque> {
        let position = self.solver.ask(|solver| {
            let (rules, meter) = solver.search().parts();
            rules.position(given, meter)
        });
        position.map(Opaque::new)
    }

    fn moves<'a>(&'a self, at: &'a Opaque, player: Player) -> Box<dyn Iterator<Item = Made> + 'a> {
        Box::new(self.solver.rules().moves(at.get(), player).map(Shaped::made))
    }

    fn after(&self, at: &Opaque, player: Player, made: &Made) -> Opaque {
        Opaque::new(self.solver.rules().after(at.get(), player, &own(made)))
    }

    fn ending(&mut self, at: &Opaque, player: Player) -> Option<Outcome> {
        self.solver.search().ending(at.get(), player)
    }

    fn check(&self, at: &Opaque, player: Player) -> Asked<u64> {
        self.solver.rules().check(at.get(), player)
    }

    fn bytes(&self, at: &Opaque) -> u64 {
        self.solver.rules().heap_bytes(at.get()) as u64 + self.solver.rules().new_bytes()
    }

    fn components(&self, at: Opaque, are_canonical: bool) -> Vec<Opaque> {
        let rules = self.solver.rules();
        let parts = rules.components(at.into_inner()).into_iter();
        parts.map(|it| Opaque::new(if are_canonical { rules.canonical(it) } else { it })).collect()
    }

    fn nim_heaps(&self, at: &Opaque) -> Option<Vec<u64>> {
        self.solver.rules().nim_heaps(at.get())
    }

    fn nim_move(&self, at: &Opaque, heap: usize, left: u64) -> Option<Made> {
        self.solver.rules().nim_move(at.get(), heap, left).map(Shaped::made)
    }

    fn solve(&mut self, at: &Opaque, player: Player, question: Question) -> Asked<Solution<Made>> {
        if question.grundy {
            self.about.require_grundy_values()?;
        }
        let Solution { outcome, moves, basis, grundy, remoteness } =
            question.put(&mut self.solver, at.get(), player)?;
        Ok(Solution { outcome, moves: all_made(moves), basis, grundy, remoteness })
    }

    fn term(&mut self, at: &Opaque, player: Player, sequence: Sequence) -> Asked<u64> {
        match sequence {
            Sequence::Outcome => {
                Ok(self.solver.ask(|it| it.outcome(at.get(), player))?.0.is_win().into())
            }
            Sequence::Moves => match self.solve(at, player, Question::default())?.moves {
                moves if moves.iter().any(Made::is_sample) => {
                    invalid!(OutOfRange, "splits are counted only on heaps up to {MAX_LISTED_HEAP}")
                }
                moves => Ok(moves.len() as u64),
            },
            Sequence::Grundy => {
                self.about.require_grundy_values()?;
                Ok(self.solver.ask(|it| it.grundy(at.get()))?.0)
            }
            Sequence::Remoteness => Ok(self.solver.ask(|it| it.remoteness(at.get(), player))?.0),
        }
    }

    fn best_move(&mut self, at: &Opaque, player: Player) -> Asked<Option<Made>> {
        Ok(self.solver.ask(|it| it.best_move(at.get(), player))?.map(Shaped::made))
    }

    fn moves_to(&mut self, at: &Opaque, value: u64) -> Asked<Vec<Made>> {
        self.solver.ask(|it| it.moves_to(at.get(), value)).map(all_made)
    }

    fn value(&mut self, at: &Opaque) -> Asked<String> {
        self.solver.ask(|it| it.value(at.get()))
    }

    fn period(&mut self, sequence: Sequence) -> Asked<ExactPeriod> {
        self.about.require_piles()?;
        if sequence == Sequence::Grundy {
            self.about.require_grundy_values()?;
        }
        self.solver.ask(|it| it.proven_period(sequence))
    }

    fn equivalent_pile(&mut self, size: &Digits, sequence: Sequence) -> Asked<Natural> {
        size.natural_or(|| self.solver.ask(|it| it.equivalent_pile(size, sequence)))
    }

    fn steps_per_row(&mut self, last: u64) -> Asked<u64> {
        self.solver.ask(|it| it.steps_per_row(last))
    }

    fn summary(&self, at: &Opaque) -> String {
        self.solver.rules().summary(at.get())
    }

    fn drawing(&self, at: &Opaque) -> String {
        self.solver.rules().drawing(at.get())
    }

    fn pieces(&self, at: &Opaque) -> Option<Vec<u64>> {
        self.solver.rules().pieces(at.get())
    }

    fn move_name(&self, at: &Opaque, made: &Made) -> String {
        self.solver.rules().move_name(at.get(), &own(made))
    }

    fn read_move(&self, at: &Opaque, entry: &str) -> Result<Made, Objection> {
        self.solver.rules().read_move(at.get(), entry).map(Shaped::made)
    }

    fn last_deed(&self, at: &Opaque) -> Option<String> {
        self.solver.rules().last_deed(at.get())
    }

    fn reason(&mut self, at: &Opaque) -> Asked<Option<String>> {
        self.solver.ask(|it| it.reason(at.get()))
    }

    fn what_is_left(&mut self, at: &Opaque, made: &Made) -> Asked<Option<String>> {
        self.solver.ask(|it| it.what_is_left(at.get(), &own(made)))
    }
}
