//! Fuzzes the reader of claims, their box and their SMT-LIB. `docs/dev/testing.md` says how to run it.
#![no_main]

use marbles_lab::claims::{Claim, Prover, Verdict};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let claim = match Claim::new("slow:1,2", 3, text) {
        Ok(claim) => claim,
        Err(refusal) => return assert!(!refusal.to_string().contains(char::is_control)),
    };
    let written = claim.to_string();
    assert_eq!(Claim::new("slow:1,2", 3, &written).unwrap().to_string(), written);
    if let Ok(script) = claim.smt() {
        let code = String::from_iter(script.lines().map(|line| line.split(';').next().unwrap()));
        assert_eq!(code.matches('(').count(), code.matches(')').count());
    }
    let mut prover = Prover::default();
    prover.solver = "no-such-solver".into();
    assert!(!prover.prove(&claim, Some(2)).is_ok_and(|proof| proof.verdict == Verdict::Proven));
});
