//! Learns from ever higher boxes in each numeration, until a guess is proven.

use super::check::{Checked, check, require_end};
use super::learn::Learner;
use super::{Automaton, Graph};
use crate::automata::Numeration;
use crate::families::stacks::{LETTERS, StackRules};
use crate::support::{Limit, Meter, Refusal};

/// The steps that the automata of the moves may always take. Beyond that they wait until the boxes have cost more.
const GRAPH_STEPS: u64 = 4_000_000;

/// The search in one numeration.
struct Attempt {
    numeration: Numeration,
    /// Of the next box.
    digits: usize,
    graph: Option<Graph>,
    /// For each box so far, its number of heights and the states that it showed.
    history: Vec<(u64, usize)>,
}

/// What stays the same from box to box.
struct Task<'a> {
    rules: &'a StackRules,
    count: usize,
    /// Of the meter, when the task began.
    spent: u64,
    steps: u64,
}

impl Automaton {
    /// Finds and proves the automaton of a game, from boxes up to some height. `progress` gets a line for each.
    ///
    /// If it is unknown, `solved` is the height of the highest box that was searched.
    pub(crate) fn find(
        rules: &StackRules,
        count: usize,
        most_height: u64,
        meter: &mut Meter,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Self, Refusal> {
        if count > LETTERS.len() || rules.tokens().is_some() {
            return Err(Limit::Size.because(0, "automata need stated moves on at most 12 stacks"));
        }
        let task = Task { rules, count, spent: meter.spent(), steps: meter.steps_left() };
        let held = meter.held();
        let begin =
            |numeration| Attempt { numeration, digits: 1, graph: None, history: Vec::new() };
        let mut attempts = Vec::from(Numeration::ALL.map(begin));
        // No box can help with moves that automata cannot state, or with play that may not end.
        attempts[0].graph(&task, meter).map_err(unproven(0))?;
        let mut searched = 0;
        let mut failures = Vec::new();
        while let Some(index) = (0..attempts.len()).min_by_key(|&index| attempts[index].side()) {
            let attempt = &mut attempts[index];
            let tried = match attempt.side() {
                Some(side) if side - 1 <= most_height => attempt.try_box(&task, meter, progress),
                _ => Err(Limit::Size.because(0, "the boxes are too low")),
            };
            searched = attempt.history.last().map_or(0, |(side, _)| side - 1).max(searched);
            match tried {
                Ok(None) => {}
                Ok(Some(automaton)) => {
                    meter.release_to(held);
                    return Ok(meter.claim(automaton.bytes()).map(|()| automaton)?);
                }
                Err(Refusal::Unknown(unknown)) if unknown.limit != Limit::Cancelled => {
                    failures.push((attempts.remove(index).numeration, unknown));
                }
                Err(refusal) => {
                    meter.release_to(held);
                    return Err(refusal);
                }
            }
        }
        meter.release_to(held);
        let (_, why) = failures
            .into_iter()
            .min_by_key(|(numeration, _)| *numeration as u8)
            .expect("each has failed");
        Err(unproven(searched)(Refusal::Unknown(why)))
    }

    /// The same for a solver, to which it is only a way of answering.
    pub(crate) fn find_quietly(
        rules: &StackRules,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Refusal> {
        match Self::find(rules, count, u64::MAX, meter, &mut |_| {}) {
            Err(refusal) if refusal.is_spent() => Ok(None),
            found => found.map(Some),
        }
    }
}

fn unproven(searched: u64) -> impl FnOnce(Refusal) -> Refusal {
    move |refusal| match refusal {
        Refusal::Unknown(why) => {
            why.limit.because(searched, &format!("no automaton was proven: {}", why.reason))
        }
        other => other,
    }
}

impl Attempt {
    /// The number of heights in the next box.
    fn side(&self) -> Option<u64> {
        self.numeration.weights().get(self.digits).copied().filter(|&side| side < 1 << 60)
    }

    /// It fails if no further box is worth trying.
    fn try_box(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Option<Automaton>, Refusal> {
        let Task { rules, count, .. } = *task;
        let Self { numeration, digits, .. } = *self;
        let side = self.side().ok_or(Limit::Size)?;
        let before = meter.spent();
        let (states, guess) = meter.share(meter.steps_left() / 4 * 3, |meter| {
            meter.temporary(|meter| {
                let lost = &rules.lost_table(&vec![side - 1; count], meter)?;
                Ok::<_, Refusal>(Learner { lost, numeration, digits, count }.guess(meter)?)
            })
        })?;
        self.history.push((side, states));
        self.digits += 1;
        // The small boxes go by in no time.
        if meter.spent() - task.spent > GRAPH_STEPS {
            progress(&format!(
                "the stacks up to {} show {states} states in {numeration}",
                side - 1
            ));
        }
        if let Some(guess) = guess
            && let Some(graph) = self.graph(task, meter)?
        {
            let checked = meter.share(meter.steps_left() / 4 * 3, |meter| {
                meter.temporary(|meter| {
                    let lost = guess.and(&graph.open, meter)?;
                    check(graph, &lost, meter).map(|checked| (lost, checked))
                })
            });
            if let (lost, Checked::Right(moves)) = checked? {
                let order = graph.order.clone();
                return Ok(Some(Automaton {
                    rules: rules.clone(),
                    numeration,
                    lost,
                    moves,
                    order,
                    height: side - 1,
                }));
            }
        }
        let growth =
            self.side().map_or(f64::MAX, |next| (next as f64 / side as f64).powi(count as i32));
        if self.keeps_growing()
            && (meter.spent() - before) as f64 * growth > task.steps as f64 / 16.0
        {
            let why =
                format!("the states keep growing, to {states} with the stacks up to {}", side - 1);
            return Err(Limit::Size.because(0, &why));
        }
        Ok(None)
    }

    /// The game's automata, once it is known that play ends. It is none if they would cost too much as yet.
    fn graph(&mut self, task: &Task, meter: &mut Meter) -> Result<Option<&Graph>, Refusal> {
        if self.graph.is_none() {
            let steps = GRAPH_STEPS + 2 * (meter.spent() - task.spent);
            let held = meter.held();
            let graph = meter.share(steps, |meter| {
                let graph = Graph::new(task.rules, task.count, self.numeration, meter)?;
                require_end(&graph, meter).map(|()| graph)
            });
            self.graph = match graph.inspect_err(|_| meter.release_to(held)) {
                Err(Refusal::Unknown(unknown)) if unknown.limit == Limit::Steps => None,
                graph => Some(graph?),
            };
        }
        Ok(self.graph.as_ref())
    }

    /// Whether the states have doubled both times that the heights last did.
    fn keeps_growing(&self) -> bool {
        let halved =
            |&(side, _): &(u64, usize)| self.history.iter().rfind(|it| it.0 <= side / 2).copied();
        let counts =
            Vec::from_iter(std::iter::successors(self.history.last().copied(), halved).take(3));
        counts.len() == 3 && counts.windows(2).all(|pair| pair[0].1 >= 2 * pair[1].1)
    }
}
