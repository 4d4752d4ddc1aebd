//! Fuzzes the parser of rules, and the solvers on what it accepts. `docs/dev/testing.md` says how to run it.
#![no_main]

use marbles_lab::games::{Player, Search};
use marbles_lab::solve::{Pile, Solver};
use marbles_lab::{Budget, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in [text.into(), format!("1-4/if:{text}")] {
        let rules = match text.parse::<Rules>() {
            Ok(rules) => rules,
            Err(refusal) => {
                assert!(!refusal.to_string().contains(char::is_control), "{refusal:?}");
                continue;
            }
        };
        assert_eq!(rules.to_string().parse().as_ref(), Ok(&rules));
        let (budget, pile) =
            (Budget::default().with_steps(20_000).with_memory(1 << 20), Pile::fresh(6));
        let own = Solver::new(rules.clone(), budget).winning_takes(&pile);
        if let (Ok(own), Ok(plain)) =
            (own, Search::new(rules, budget).winning_moves(&pile, Player::Left))
        {
            assert_eq!(own, plain);
        }
    }
});
