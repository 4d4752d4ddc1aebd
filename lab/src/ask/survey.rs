//! The lost positions of a box.

use marbles::Outcome;

use crate::families::stacks::boxes::is_cube;
use crate::families::stacks::{Census, StackRules, StackSolver, Wanted};
use crate::support::{Budget, Refusal, invalid};

/// A search of all positions whose stacks are at most those of `top`.
#[derive(Clone, Default)]
pub struct Survey {
    pub top: Vec<u64>,
    /// Whether each lost position is a finding.
    pub lists: bool,
    /// Whether each position on which formula and search disagree is a finding.
    pub checks: bool,
    /// Whether only the least position of each class under the game's symmetries is listed.
    pub up_to_symmetry: bool,
}

pub enum Finding<'a> {
    Lost { stacks: &'a [u64], family: Option<u8> },
    Counterexample { stacks: &'a [u64], outcome: Outcome },
}

pub struct Totals {
    pub census: Census,
    /// Whether only the positions in ascending order were visited.
    pub is_sorted: bool,
    /// The positions that a formula covers, and the counterexamples among them.
    pub check: Option<[u64; 2]>,
    pub classes: Option<u64>,
}

impl Survey {
    /// The findings are handed over one by one, since a list may be far larger than the search.
    pub fn run(
        &self,
        rules: &StackRules,
        budget: Budget,
        mut found: impl FnMut(Finding),
    ) -> Result<Totals, Refusal> {
        let formula = |stacks: &[u64]| rules.outcome_by_formula(stacks).map(|(outcome, _)| outcome);
        self.against(&formula, &|top| rules.count_by_formula(top), rules, budget, &mut found)
    }

    fn against(
        &self,
        formula: &dyn Fn(&[u64]) -> Option<Outcome>,
        count: &dyn Fn(&[u64]) -> Option<[u64; 2]>,
        rules: &StackRules,
        budget: Budget,
        found: &mut dyn FnMut(Finding),
    ) -> Result<Totals, Refusal> {
        let Self { ref top, lists, checks, up_to_symmetry } = *self;
        if up_to_symmetry && !is_cube(top) {
            invalid!(Inapplicable, "classes up to symmetry need a box of equal heights");
        }
        let mut solver = StackSolver::new(rules.clone(), budget);
        let is_least = |stacks: &[u64]| {
            let mut least = stacks.to_vec();
            rules.symmetry.make_least(&mut least);
            least == stacks
        };
        let mut check = [0, 0];
        let compare = |stacks: &[u64],
                       outcome,
                       [checked, wrong]: &mut [u64; 2],
                       found: &mut dyn FnMut(Finding)| {
            if let Some(claimed) = formula(stacks) {
                *checked += 1;
                if claimed != outcome {
                    *wrong += 1;
                    found(Finding::Counterexample { stacks, outcome });
                }
            }
        };
        // Where the formula's lost positions can be counted, the won ones need no visit.
        let is_counted = is_cube(top) && count(&vec![0; top.len()]).is_some();
        let wanted = match (checks && !is_counted, checks || lists || up_to_symmetry) {
            (true, _) => Wanted::All,
            (_, true) => Wanted::Lost,
            _ => Wanted::Counts,
        };
        let mut classes = 0;
        let census = solver.census(top, wanted, &mut |stacks, outcome| {
            if !outcome.is_win() && (!up_to_symmetry || is_least(stacks)) {
                classes += 1;
                if lists {
                    found(Finding::Lost { stacks, family: rules.family(stacks) });
                }
            }
            if checks && !(is_counted && outcome.is_win()) {
                compare(stacks, outcome, &mut check, found);
            }
        })?;
        if checks
            && is_counted
            && let Some([covered, lost]) = count(top)
        {
            // The formula calls some won position lost, so those must be visited after all.
            if lost != check[0] - check[1] {
                solver.census(top, Wanted::All, &mut |stacks, outcome| {
                    if outcome.is_win() {
                        compare(stacks, outcome, &mut check, found);
                    }
                })?;
            }
            check[0] = covered;
        }
        let check = checks.then_some(check);
        Ok(Totals {
            census,
            is_sorted: rules.is_sorted(top),
            check,
            classes: up_to_symmetry.then_some(classes),
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn is_lost(stacks: &[u64]) -> bool {
        stacks.iter().fold(0, |sum, stack| sum ^ stack) == 0
    }

    #[test]
    fn a_check_finds_each_counterexample_in_both_directions() {
        let nim = "a-=x; b-=x; c-=x".parse().unwrap();
        let [won, lost] = [(vec![1, 2, 2], Outcome::Win), (vec![1, 2, 3], Outcome::Loss)];
        type Claim = fn(&[u64]) -> bool;
        let claims: [(Claim, _); 4] = [
            (is_lost, vec![]),
            (|stacks| is_lost(stacks) || stacks == [1, 2, 2], vec![won.clone()]),
            (|stacks| is_lost(stacks) && stacks != [1, 2, 3], vec![lost.clone()]),
            // This one calls just as many positions lost as there are.
            (|stacks| is_lost(stacks) != matches!(stacks, [1, 2, 2 | 3]), vec![won, lost]),
        ];
        let all =
            |top: &[u64]| top.iter().map(|&it| 0..=it).multi_cartesian_product().collect_vec();
        for (claim, expected) in claims {
            for (counts, top) in [(false, [3, 3, 3]), (true, [3, 3, 3]), (true, [1, 2, 3])] {
                let count = |top: &[u64]| {
                    counts.then(|| {
                        [all(top).len(), all(top).iter().filter(|it| claim(it)).count()]
                            .map(|it| it as u64)
                    })
                };
                let formula = |stacks: &[u64]| Some(Outcome::win_if(!claim(stacks)));
                let mut found = Vec::new();
                let survey = Survey { top: top.into(), checks: true, ..Survey::default() };
                let totals =
                    survey.against(&formula, &count, &nim, Budget::default(), &mut |finding| {
                        if let Finding::Counterexample { stacks, outcome } = finding {
                            found.push((stacks.to_vec(), outcome));
                        }
                    });
                found.sort_by(|a, b| a.0.cmp(&b.0));
                assert_eq!(found, expected, "{counts} {top:?}");
                assert_eq!(
                    totals.unwrap().check,
                    Some([all(&top).len(), expected.len()].map(|it| it as u64))
                );
            }
        }
    }
}
