//! Fuzzes the reader of values. `docs/dev/testing.md` says how to run it.
#![no_main]

use marbles_lab::Budget;
use marbles_lab::games::values::Forms;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut forms = Forms::new(Budget::default().with_steps(200_000).with_memory(1 << 22));
    let game = match forms.parse(text) {
        Ok(game) => game,
        Err(refusal) => return assert!(!refusal.to_string().contains(char::is_control)),
    };
    if let Ok(heat) = forms.thermograph(game) {
        assert!(heat.stops[1] <= heat.mean && heat.mean <= heat.stops[0]);
    }
    match forms.text(game).and_then(|written| forms.parse(&written)) {
        Ok(again) => assert_eq!(again, game),
        Err(refusal) => assert!(refusal.is_spent(), "{refusal}"),
    }
});
