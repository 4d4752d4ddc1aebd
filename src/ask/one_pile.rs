//! The families of one-pile games behind one face, so that a command need not tell them apart.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::{Question, Solution};
use crate::engine::{Player, Solve};
use crate::families::heaps::{Break, HeapRules, HeapSolver, MAX_LISTED_HEAP};
use crate::families::pile::{ExactPeriod, Pile, PileWithHistory, Rules, Sequence, Solver};
use crate::lookup::{Game, Outcome};
use crate::support::{Budget, Natural, Refusal, RefusalKind, invalid};

/// Equal heaps multiply the moves that the solver has found within its budget.
const MAX_SUM_MOVES: usize = 2_000_000;

/// Whatever RULES may stand for.
#[derive(Clone)]
pub enum AnyRules {
    Takes(Rules),
    Heaps(HeapRules),
}

impl FromStr for AnyRules {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if let Some(rules) = HeapRules::read(text) {
            return rules.map(Self::Heaps);
        }
        let head = text.split('/').next().unwrap_or(text);
        let is_word = head.starts_with(char::is_alphabetic) && head.parse::<Game>().is_err();
        let may_be_game = (is_word || head.contains('.')) && !text.contains("/if:");
        text.parse().map(Self::Takes).or_else(|refusal| match refusal.kind() {
            RefusalKind::Malformed if may_be_game && !head.contains(':') => {
                let games = Vec::from_iter(Game::ALL.iter().map(|game| format!("{game}:K, ")));
                let (games, heaps) = (games.concat(), HeapRules::names());
                invalid!(Malformed, "{refusal}; the games are {games}octal:CODE, {heaps}")
            }
            _ => Err(refusal),
        })
    }
}

impl fmt::Display for AnyRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Takes(rules) => rules.fmt(f),
            Self::Heaps(rules) => rules.fmt(f),
        }
    }
}

impl AnyRules {
    /// For a question that only a set of takes can answer.
    pub fn takes(&self) -> Result<Rules, Refusal> {
        match self {
            Self::Takes(rules) => Ok(rules.clone()),
            Self::Heaps(rules) => match rules.plain() {
                Some(plain) => Ok(plain),
                None => invalid!(
                    Inapplicable,
                    "this question needs a set of takes, and {rules} is a take-and-break game"
                ),
            },
        }
    }

    pub fn in_words(&self) -> String {
        match self {
            Self::Takes(rules) => rules.in_words().to_string(),
            Self::Heaps(rules) => rules.in_words(),
        }
    }

    pub fn has_grundy_values(&self) -> bool {
        match self {
            Self::Takes(rules) => rules.has_grundy_values(),
            Self::Heaps(rules) => !rules.is_misere,
        }
    }

    /// The sequences that may have a period.
    pub fn periodic(&self) -> Vec<Sequence> {
        let moves = self.takes().is_ok().then_some(Sequence::Moves);
        let grundy = self.has_grundy_values().then_some(Sequence::Grundy);
        [Sequence::Outcome].into_iter().chain(moves).chain(grundy).collect()
    }

    pub fn solver(&self, budget: Budget) -> AnySolver {
        match self {
            Self::Takes(rules) => AnySolver::Takes(Solver::new(rules.clone(), budget).into()),
            Self::Heaps(rules) => AnySolver::Heaps(HeapSolver::new(rules.clone(), budget).into()),
        }
    }
}

/// The winning moves of a pile.
#[derive(Clone)]
pub enum Winning {
    Takes(Vec<u64>),
    Breaks(Vec<Break>),
}

/// The answer for one pile.
pub struct PileSolution {
    pub outcome: Outcome,
    pub winning: Winning,
    /// Whether some winning splits of a large heap may be left out.
    pub is_partial: bool,
    pub grundy: Option<u64>,
    pub remoteness: Option<u64>,
}

impl PileSolution {
    pub fn new<M>(solution: Solution<M>, winning: fn(Vec<M>) -> Winning) -> Self {
        let Solution { outcome, moves, grundy, remoteness, .. } = solution;
        Self { outcome, winning: winning(moves), is_partial: false, grundy, remoteness }
    }
}

/// The answer for several piles.
pub struct SumSolution {
    pub outcome: Outcome,
    /// None under misère.
    pub grundy: Option<u64>,
    /// The index of a pile, a take from it, and in a take-and-break game the heaps that are left.
    pub moves: Vec<(usize, u64, Option<Vec<Natural>>)>,
    pub is_partial: bool,
}

pub enum AnySolver {
    Takes(Box<Solver>),
    Heaps(Box<HeapSolver>),
}

/// The heaps as a position.
fn heaps<'a>(piles: impl IntoIterator<Item = &'a Pile>) -> Result<Vec<Natural>, Refusal> {
    let size = |pile: &Pile| match pile.last {
        Some(_) => invalid!(Inapplicable, "in a take-and-break game the last take does not matter"),
        None => Ok(pile.size.clone()),
    };
    let mut heaps = piles.into_iter().map(size).collect::<Result<Vec<_>, _>>()?;
    heaps.sort();
    Ok(heaps)
}

fn is_partial(moves: &[Break]) -> bool {
    moves.iter().any(|made| made.leaves.len() == 2 && made.heap().is_at_least(MAX_LISTED_HEAP + 1))
}

impl AnySolver {
    pub fn solve(
        &mut self,
        at: &PileWithHistory,
        question: Question,
    ) -> Result<PileSolution, Refusal> {
        Ok(match self {
            Self::Takes(solver) => {
                PileSolution::new(question.put(&mut **solver, at, Player::Left)?, Winning::Takes)
            }
            Self::Heaps(solver) => {
                let solution = question.put(&mut **solver, &heaps([&at.pile])?, Player::Left)?;
                let is_partial = is_partial(&solution.moves);
                PileSolution { is_partial, ..PileSolution::new(solution, Winning::Breaks) }
            }
        })
    }

    /// A sequence's term as a number: 1 for a win, and for the moves their count.
    pub fn term(&mut self, at: &PileWithHistory, sequence: Sequence) -> Result<u64, Refusal> {
        let (solver, at) = match self {
            Self::Takes(solver) => return solver.ask(|it| it.term(at, sequence)),
            Self::Heaps(solver) => (solver, heaps([&at.pile])?),
        };
        solver.ask(|solver| {
            Ok(match sequence {
                Sequence::Outcome => solver.outcome(&at, Player::Left)?.0.is_win().into(),
                Sequence::Moves => match solver.winning_moves(&at, Player::Left)?.0 {
                    moves if is_partial(&moves) => {
                        invalid!(
                            OutOfRange,
                            "splits are counted only on heaps up to {MAX_LISTED_HEAP}"
                        )
                    }
                    moves => moves.len() as u64,
                },
                Sequence::Grundy => solver.grundy(&at)?.0,
                Sequence::Remoteness => solver.remoteness(&at, Player::Left)?.0,
            })
        })
    }

    pub fn period(&mut self, sequence: Sequence) -> Result<ExactPeriod, Refusal> {
        match self {
            Self::Takes(solver) => solver.exact_period(sequence),
            Self::Heaps(solver) => solver
                .period(sequence)
                .map(|period| ExactPeriod { start: period.start, length: period.length.into() }),
        }
    }

    /// Several piles, of which a turn changes one.
    pub fn sum(&mut self, piles: &[Pile]) -> Result<SumSolution, Refusal> {
        match self {
            Self::Takes(solver) => solver.sum(piles).map(|sum| SumSolution {
                outcome: sum.outcome,
                grundy: Some(sum.grundy),
                moves: sum.moves.iter().map(|made| (made.pile, made.take, None)).collect(),
                is_partial: false,
            }),
            Self::Heaps(solver) => {
                let question =
                    Question { grundy: !solver.rules().is_misere, ..Question::default() };
                let Solution { outcome, grundy, moves: all, .. } =
                    question.put(&mut **solver, &heaps(piles)?, Player::Left)?;
                let (sizes, mut moves) = (Vec::from_iter(all.iter().map(Break::heap)), Vec::new());
                // The moves come in ascending order of their heaps.
                for (index, pile) in piles.iter().enumerate() {
                    let own = sizes.partition_point(|size| *size < pile.size)
                        ..sizes.partition_point(|size| *size <= pile.size);
                    if moves.len() + own.len() > MAX_SUM_MOVES {
                        invalid!(
                            OutOfRange,
                            "this sum has over {MAX_SUM_MOVES} winning moves, too many to list"
                        );
                    }
                    moves.extend(
                        all[own].iter().map(|made| (index, made.take, Some(made.leaves.clone()))),
                    );
                }
                Ok(SumSolution { outcome, grundy, moves, is_partial: is_partial(&all) })
            }
        }
    }

    pub(crate) fn meter(&mut self) -> &mut crate::support::Meter {
        match self {
            Self::Takes(solver) => solver.meter(),
            Self::Heaps(solver) => solver.meter(),
        }
    }

    pub(crate) fn forget(&mut self) {
        match self {
            Self::Takes(solver) => solver.forget(),
            Self::Heaps(solver) => solver.forget(),
        }
    }
}
