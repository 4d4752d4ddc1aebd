//! All the methods of one question share its budget.

use crate::common::process::run;
use crate::{command, lab};

#[test]
fn no_command_spends_more_than_its_budget() {
    let mut spent_most = 0;
    for line in [
        "moves 1-/if:t!=own 10000",
        "moves 1-/if:t<n 3000",
        "moves 1-1000000/if:t%3 1e9",
        "moves kayles/misere 90",
        "moves marbles:999999 1e18",
        "grundy 1-/if:t<=2*last+1 3000",
        "remoteness 13,24,42,53,66/no-repeat 1e9",
        "sum squares 20000 30000 40000 50000",
        "sum kayles/misere 30 31 32",
        "sum kayles/misere 20 + nim/misere 30 + wythoff/misere 9,9",
        "sum officers 3000 + circular:2 5,5,5,5,5 + wythoff 90,90",
        "sum col grid:4x4 + snort grid:4x4",
        "grundy wythoff 1000,1000",
        "remoteness node-kayles grid:6x6",
        "emit 13,24,42,53,66 --of grundy --lang python",
        "period 13,24,42,53,66",
        "period 1-30/if:t!=own",
        "explain 1-/if:t!=own 10000",
        "explain 13,24,42,53,66/no-repeat 1000000",
        "explain marbles:300",
        "table 1-/if:t!=own --to 60",
        "table squares --to 5000 --of remoteness",
        "table officers --to 1400",
        "plot 1-/if:t!=own --to 200 -o -",
        "plot 13,24,42,53,66 --to 100000 -o -",
        "emit 1-/if:t!=own --to 40 --lang c",
        "emit 1-60/if:t%7 --lang c",
        "emit officers --lang c",
        "circular 2 7 7 7 7 7 7 --all --grundy --remoteness",
        "circular 2 --box 6 --stacks 6 --grundy",
        "circular 4 --box 7 --stacks 7 --check",
        "slow 2 9 9 9 9 9 9 9 --all --grundy --remoteness",
        "building 30 1 0 0 0 0 --all --grundy --remoteness",
        "building 24 --box 24 --stacks 5 --misere",
        "building 200 --stacks 7 --grid",
        "distance grid:9x9 --game col",
        "distance grid:5x5 --game snort --value --remoteness",
        "star 4,9 --below 10000000",
        "compositions 300 --avoid-pattern 1-2-3",
        "compositions 99 --palindromic --avoid 1,2",
        "compositions --gf --parts 1-40 --by rises,levels,drops",
        "plays 1-100000/if:t%2 100000",
        "plays marbles:30 --gf --by-winner",
        "page --play nim 59999 -o -",
        "page --play kayles 150 + nim 90 --play wythoff 40,40 -o -",
        "page 13,24,42,53,66/no-repeat 1-/if:t!=own -o -",
    ] {
        let run = run(&mut command(&format!("{line} --max-steps 2M --count-steps")), "");
        assert!(matches!(run.status, Some(0 | 3)), "{line}: {run:?}");
        let note = run.stderr.lines().find_map(|it| it.strip_suffix(" steps were spent")).unwrap();
        let steps: u64 = note.rsplit(' ').next().unwrap().parse().unwrap();
        assert!(steps <= 2_000_000, "{line}: {steps}");
        spent_most += u32::from(steps > 1_000_000);
    }
    assert!(spent_most >= 20, "only {spent_most} of the questions came near their budget");
}

#[test]
fn each_part_of_a_sum_is_charged() {
    for (game, position) in
        [("col", "path:3"), ("wythoff", "3,5"), ("nim/misere", "2"), ("kayles/misere", "0")]
    {
        let sum = |parts| {
            let line = format!("sum {game} - --json --max-memory 1M");
            run(&mut command(&line), format!("{position}\n").repeat(parts))
        };
        sum(100).answers();
        sum(10_000).assert_fails(3, &["--max-memory"]);
    }
    let tall = format!("{0},{0}\n", "7".repeat(20_000)).repeat(100);
    run(&mut command("sum wythoff - --max-memory 1M"), tall).assert_fails(3, &["--max-memory"]);
}

#[test]
fn a_budget_that_a_refusal_names_is_enough() {
    let mut named = 0;
    for line in [
        "circular 3 9 8 7 6 5 4 3 2 1",
        "circular 2 4 4 4 4 4 4 --all --grundy --remoteness",
        "circular 2 4 4 4 4 4 4 --misere",
        "circular 2 --stacks 6 --box 9",
        "circular 2 --stacks 5 --box 5 --misere",
        "circular 2 --stacks 5 --box 4 --grundy",
        "circular 2 --stacks 5 --box 5 --check",
        "circular 2 --stacks 4 --box 5 -o -",
        "slow 3 20 21 22 23 24",
        "slow 3 20 21 22 23 24 --all",
        "slow 2 --stacks 5 --box 5 --misere",
        "building 20 3 2 1 1",
        "building 20 3 2 1 1 --all --remoteness",
        "building 12 --stacks 5 --box 5 --misere",
        "sum circular:2 4,4,4,4,4,4 5,5,5,5,5,5",
        "grundy kayles 60",
        "moves 1-/if:t!=last 300",
        "table 1-3 --to 5000",
        "sweep --largest 8",
    ] {
        for (steps, memory) in [("200", "1G"), ("1G", "200"), ("200", "200")] {
            let limits = format!("--max-steps {steps} --max-memory {memory}");
            let refusal = lab(&format!("{line} {limits}")).stderr;
            let Some((advice, amounts)) = refusal.split_once(" --max-") else { continue };
            if !advice.ends_with("enough:") {
                assert!(!amounts.contains(char::is_numeric), "{line}: {refusal}");
                continue;
            }
            let kept = [("steps", steps), ("memory", memory)].map(|(flag, amount)| {
                if amounts.contains(flag) {
                    String::new()
                } else {
                    format!(" --max-{flag} {amount}")
                }
            });
            let again = lab(&format!("{line}{} --max-{}", kept.concat(), amounts.trim()));
            assert_eq!(again.status, Some(0), "{line} {limits}: {refusal}{}", again.stderr);
            named += 1;
        }
    }
    assert!(named >= 12, "only {named} refusals named a budget");
}
