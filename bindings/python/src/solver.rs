//! Any game that has a name, and sums of games.

use marbles_lab::ask::{
    self, AnyGame, AnyMove, Explanation, History, PlayedOn, Question, Solution, Solve, Sum,
    Verdict, WrittenPosition,
};
use marbles_lab::count::{plays, plays_function};
use marbles_lab::games::Player;
use marbles_lab::report::pile::plot::{MAX_PILE, plot};
use marbles_lab::solve::Sequence;
use marbles_lab::{Budget, Refusal, Rules};
use pyo3::prelude::*;

use crate::game::Game;
use crate::numbers::{Whole, Written, written};
use crate::search::{Kept, Limits, bad, exception, run};

pub fn sequence(name: &str) -> PyResult<Sequence> {
    let known = Sequence::ALL.into_iter().find(|sequence| sequence.to_string() == name);
    known.ok_or_else(|| bad(format!("{name:?} is not 'outcome', 'moves' or 'grundy'")))
}

pub fn player(is_left: bool) -> Player {
    if is_left { Player::Left } else { Player::Right }
}

/// The Grundy value, the exponents, and the text.
pub type Genus = (u32, Vec<u32>, String);

pub fn genus(
    game: &mut (dyn AnyGame + 'static),
    given: &WrittenPosition,
) -> Result<Genus, Refusal> {
    let genus = game.position(given).and_then(|at| game.genus(&at))?;
    Ok((genus.grundy, genus.exponents.clone(), genus.to_string()))
}

/// A pile, the opponent's last take, the mover's own, and whether the mover is the second player.
type Pile = (Whole, Option<u64>, Option<u64>, bool);

/// Stacks come in a dict, since they could be taken for a pile and its history.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Stacks {
    stacks: Vec<Whole>,
}

#[derive(FromPyObject)]
pub enum At {
    Board(String),
    Numbered(u32),
    Pile(Pile),
    Stacks(Stacks),
}

impl From<At> for WrittenPosition {
    fn from(at: At) -> Self {
        match at {
            At::Board(name) => Self::Board(name),
            At::Numbered(number) => Self::Numbered(number),
            At::Stacks(Stacks { stacks }) => {
                Self::Stacks(stacks.into_iter().map(|it| it.0).collect())
            }
            At::Pile((size, last, own, is_second)) => {
                Self::Pile(size.0, History { last, own, is_second })
            }
        }
    }
}

#[derive(IntoPyObject)]
pub enum Move {
    Number(u64),
    Break((u64, Vec<Whole>)),
    Stacks(Vec<Whole>),
}

/// Whether the position is won, the basis, and each winning move with the index of its part.
type Solved = (bool, String, Vec<(usize, Move)>);

fn solved(Solution { outcome, basis, moves, .. }: Solution<AnyMove>) -> Solved {
    fn indexed(mv: AnyMove) -> (usize, Move) {
        let all = |numbers: Vec<_>| numbers.into_iter().map(Whole).collect();
        match mv {
            AnyMove::Take(take) => (0, Move::Number(take)),
            AnyMove::Vertex(vertex) => (0, Move::Number(vertex as u64)),
            AnyMove::Break(mv) => (0, Move::Break((mv.take, all(mv.leaves)))),
            AnyMove::Stacks(stacks) => (0, Move::Stacks(all(stacks))),
            AnyMove::InPart(index, mv) => (index, indexed(*mv).1),
        }
    }
    (outcome.is_win(), basis.to_string(), moves.into_iter().map(indexed).collect())
}

#[pyclass(frozen, module = "marbles_lab._native")]
pub struct Solver {
    about: ask::About,
    kept: Kept<Box<dyn AnyGame>>,
}

impl Solver {
    fn ask<T: Send>(
        &self,
        py: Python,
        limits: Limits,
        mut question: impl FnMut(&mut dyn AnyGame) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let new = |budget| ask::game(&self.about.name, budget);
        self.kept.ask(py, limits, new, |game| game.ask(|game| question(game)))
    }

    fn takes(&self) -> Result<Rules, Refusal> {
        ask::game(&self.about.name, Budget::default())?.takes()
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        let about = ask::game(name, Budget::default()).map_err(exception)?.about().clone();
        Ok(Self { about, kept: Kept::none() })
    }

    fn name(&self) -> &str {
        &self.about.name
    }

    /// How a position is given: "pile", "stacks" or "board".
    fn form(&self) -> &'static str {
        match self.about.played_on {
            PlayedOn::Pile => "pile",
            PlayedOn::Stacks => "stacks",
            PlayedOn::Board | PlayedOn::Unwritten => "board",
        }
    }

    fn solve(
        &self,
        py: Python,
        at: At,
        is_left: bool,
        lists_all: bool,
        limits: Limits,
    ) -> PyResult<Solved> {
        let listing = if lists_all { ask::Listing::AllMoves } else { ask::Listing::OneMove };
        let given = at.into();
        let question = Question { listing, ..Question::default() };
        self.ask(py, limits, |game| {
            game.position(&given).and_then(|at| game.solve(&at, player(is_left), question))
        })
        .map(solved)
    }

    /// The term of a sequence, in which a win is 1.
    fn term(&self, py: Python, of: &str, at: At, is_left: bool, limits: Limits) -> PyResult<u64> {
        let given = at.into();
        let sequence = sequence(of)?;
        self.ask(py, limits, |game| {
            game.position(&given).and_then(|at| game.term(&at, player(is_left), sequence))
        })
    }

    fn genus(&self, py: Python, at: At, limits: Limits) -> PyResult<Genus> {
        run(py, limits, |budget| genus(&mut *ask::game(&self.about.name, budget)?, &at.into()))
    }

    fn period(&self, py: Python, of: &str, limits: Limits) -> PyResult<(u64, Whole)> {
        let sequence = sequence(of)?;
        self.ask(py, limits, |game| game.period(sequence).map(|it| (it.start, Whole(it.length))))
    }

    fn explain(&self, py: Python, at: Option<Pile>, limits: Limits) -> PyResult<String> {
        let at = at.map(|(size, last, own, is_second)| (size.0, History { last, own, is_second }));
        run(py, limits, |budget| {
            let explanation = Explanation::of(&self.takes()?, at, budget);
            explanation.status().map(|()| explanation.to_string())
        })
    }

    fn plot(&self, py: Python, to: u64, limits: Limits) -> PyResult<String> {
        if to > MAX_PILE {
            return Err(bad(format!("a plot to {to} is too long; the limit is {MAX_PILE}")));
        }
        run(py, limits, |budget| plot(&mut *ask::game(&self.about.name, budget)?, to))
    }

    fn plays(&self, py: Python, n: u64, limits: Limits) -> PyResult<(Whole, Whole, Whole)> {
        let plays = run(py, limits, |budget| plays(&self.takes()?, n, budget))?;
        Ok((Whole(plays.total), Whole(plays.first_wins), Whole(plays.second_wins)))
    }

    fn plays_function(&self, py: Python, limits: Limits) -> PyResult<Written> {
        run(py, limits, |budget| Ok(written(plays_function(&self.takes()?, None, budget)?, &[])))
    }
}

#[derive(FromPyObject)]
pub enum Summand {
    Named(String),
    Described(Py<Game>),
}

/// The solution with Left to move, the Grundy value, and the class and the value of a partisan sum.
type Added = (Solved, Option<u64>, Option<(String, String)>);

#[pyfunction]
pub fn solve_sum(
    py: Python,
    games: Vec<Summand>,
    parts: Vec<(usize, At)>,
    limits: Limits,
) -> PyResult<Added> {
    let parts = Vec::from_iter(parts.into_iter().map(|(game, at)| (game, at.into())));
    run(py, limits, |budget| {
        let game = |game: &Summand| match game {
            Summand::Named(name) => ask::game(name, budget),
            Summand::Described(game) => Ok(game.get().as_any(true, budget)),
        };
        let mut sum = Sum::new(games.iter().map(game).collect::<Result<_, _>>()?, &parts, budget)?;
        sum.ask(|sum| match sum.verdict()? {
            Verdict::Impartial(solution) => Ok((solved(solution.clone()), solution.grundy, None)),
            Verdict::Partisan(class, value) => {
                let solution = Question::default().put(sum, &sum.start.clone(), Player::Left)?;
                Ok((solved(solution), None, Some((class.to_string(), value))))
            }
        })
    })
}
