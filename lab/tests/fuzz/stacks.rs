//! Fuzzes the parser of stated moves, and the solvers on what it accepts. `docs/dev/testing.md` says how to run it.
#![no_main]

use marbles_lab::Budget;
use marbles_lab::games::{Player, Search, StackGame, StackRules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules: StackRules = match text.parse() {
        Ok(rules) => rules,
        Err(refusal) => return assert!(!refusal.to_string().contains(char::is_control)),
    };
    let written = rules.to_string();
    assert_eq!(written.parse::<StackRules>().unwrap().to_string(), written);
    let stacks = vec![3; rules.least_stacks().min(12)];
    let budget = Budget::default().with_steps(200_000);
    if let Ok(answer) = rules.solve(&stacks, budget) {
        let start = rules.start(&Vec::from_iter(stacks.iter().map(|&it| it.into()))).unwrap();
        let searched = Search::new(rules, budget).outcome(&start, Player::Left);
        assert!(searched.ok().is_none_or(|outcome| outcome == answer.outcome));
    }
});
