//! What a new game gets for nothing, and that `--check` finds the faults of a wrong formula.

use marbles_lab::ask::{Finding, Survey};
use marbles_lab::games::{Basis, StackGame};
use marbles_lab::{Budget, Outcome};

use super::toy::Toy;
use crate::common::plain::positions;

fn is_lost(stacks: &[u64]) -> bool {
    stacks.iter().fold(0, |sum, stack| sum ^ stack) == 0
}

#[test]
fn a_check_finds_each_counterexample_in_both_directions() {
    let [won, lost] = [(vec![1, 2, 2], Outcome::Win), (vec![1, 2, 3], Outcome::Loss)];
    type Claim = fn(&[u64]) -> bool;
    let claims: [(Claim, _); 4] = [
        (is_lost, vec![]),
        (|stacks| is_lost(stacks) || stacks == [1, 2, 2], vec![won.clone()]),
        (|stacks| is_lost(stacks) && stacks != [1, 2, 3], vec![lost.clone()]),
        // This one calls just as many positions lost as there are.
        (|stacks| is_lost(stacks) != matches!(stacks, [1, 2, 2 | 3]), vec![won, lost]),
    ];
    for (claim, expected) in claims {
        for (counts, top) in [(false, [3, 3, 3]), (true, [3, 3, 3]), (true, [1, 2, 3])] {
            let mut found = Vec::new();
            let survey = Survey { top: top.into(), checks: true, ..Survey::default() };
            let game = Toy::<false> { claim: Some(claim), counts };
            let totals = survey.run(&game, false, Budget::default(), |finding| {
                if let Finding::Counterexample { stacks, outcome } = finding {
                    found.push((stacks.to_vec(), outcome));
                }
            });
            found.sort_by(|a, b| a.0.cmp(&b.0));
            assert_eq!(found, expected, "{counts} {top:?}");
            let sizes = [positions(&top).len(), expected.len()].map(|size| size as u64);
            assert_eq!(totals.unwrap().check, Some(sizes));
        }
    }
}

#[test]
fn the_defaults_solve_a_game_that_gives_only_its_options() {
    fn check<G: StackGame>(game: G) {
        let budget = Budget::default();
        let answer = game.solve(&[3, 2, 3], budget).unwrap();
        assert_eq!((answer.winning_move, answer.basis), (Some(vec![1, 2, 3]), Basis::Search));
        let moves = game.winning_moves(&[3, 2, 3], budget).unwrap().0;
        assert_eq!(moves, [[1, 2, 3], [3, 0, 3], [3, 2, 1]]);
        assert_eq!(game.statement(3), Ok(None));
        assert!(game.statement(0).is_err());

        let mut expected = positions(&[3; 3]);
        expected.retain(|stacks| !G::IS_SYMMETRIC || stacks.is_sorted());
        let mut visited = Vec::new();
        let visit = |stacks: &[u64], outcome: Outcome| {
            assert_eq!(outcome.is_win(), !is_lost(stacks), "{stacks:?}");
            visited.push(stacks.to_vec());
        };
        game.search_box(3, 3, budget, visit).unwrap();
        assert_eq!(visited, expected);
        let census = game.census(3, 3, budget, |_, _| {}).unwrap();
        assert_eq!(census.positions, expected.len() as u64);
        assert_eq!(census.lost_in_any_order.to_u64(), Some(16));
    }
    check(Toy::<false>::PLAIN);
    check(Toy::<true>::PLAIN);
}
