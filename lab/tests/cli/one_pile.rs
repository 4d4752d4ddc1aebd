//! The one-pile commands whose output scripts read.

use serde_json::json;

use crate::common::process::run;
use crate::{assert_holds, command, json, lab};

#[test]
fn moves_and_grundy_print_bare_values() {
    assert_eq!(lab("moves marbles:4 2 3 5 6 9").answers(), "1 2\n3\n0\n1 3\n2 4\n");
    assert_eq!(lab("moves marbles:4 6 --last 1").answers(), "3\n");
    assert_eq!(lab("grundy 2,3,5 0 2 4 6").answers(), "0\n1\n2\n3\n");
    assert_eq!(json("moves marbles:4 6"), json!({"pile": "6", "outcome": "win", "takes": [1, 3]}));
    assert_eq!(
        json("moves match-picking:4 0"),
        json!({"pile": "0", "outcome": "win", "takes": []})
    );
}

#[test]
fn piles_from_stdin_are_read_tolerantly() {
    let moves = |input: &str| run(&mut command("moves marbles:4"), input);
    assert_eq!(
        moves(&format!("\u{FEFF}pile\r\n+6, ９\r\n1{}", "0".repeat(5000))).answers(),
        "1 3\n2 4\n0\n"
    );
    let faulty = moves("6\n9,000\n");
    faulty.assert_fails(1, &["line 2", "thousands"]);
    assert_eq!(faulty.stdout, "1 3\n");
    moves("9,000\n").assert_fails(1, &["line 1", "thousands"]);
    moves("n=5\n6\n").assert_fails(1, &["line 1", "'n=5'"]);
    assert_eq!(moves("Example 1\n6\n").answers(), "1 3\n");
    moves("nine\n").assert_fails(1, &["no position", "'nine'"]);
}

#[test]
fn sum_counts_piles_from_1() {
    assert_eq!(
        json("sum 1-3 4 1"),
        json!({"outcome": "win", "grundy": 1, "moves": [{"index": 1, "take": 3}, {"index": 2, "take": 1}]})
    );
    assert_eq!(json("sum marbles:4 1@1")["outcome"], "loss");
}

#[test]
fn misere_has_no_grundy_values() {
    for line in ["grundy 1,3/misere 5", "period misere-marbles:3 --of grundy"] {
        lab(line).assert_fails(2, &["normal play"]);
    }
    assert_eq!(
        json("period match-picking:3"),
        json!({"outcome": {"start": 0, "period": 4}, "moves": {"start": 1, "period": 4}})
    );
}

#[test]
fn period_gives_what_it_has_proven() {
    assert_eq!(json("period 2,4,7 --of grundy"), json!({"grundy": {"start": 8, "period": 3}}));
    let run = lab("period marbles:10000 --json --max-memory 8M");
    run.assert_fails(3, &["piles", "--max-memory"]);
    let periods: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(periods["outcome"], json!({"start": 0, "period": 10001}));
    assert_eq!(periods["moves"]["period"], "463448882754195442944840");
    assert!(periods["grundy"]["unknown_up_to"].as_u64() > Some(100));
    lab("moves 1-998,1000/no-repeat 99999999999999999999999 --max-steps 1M")
        .assert_fails(3, &["--max-steps"]);
}

#[test]
fn table_has_four_formats() {
    lab("table 1 --to 1 --format csv --json").assert_fails(2, &["conflicts"]);
    lab("table 2-1000000/no-repeat --to 1000000").assert_fails(3, &["--max-steps"]);
    assert_eq!(
        lab("table marbles:4 --to 2 --format csv").answers(),
        "pile,outcome,takes,grundy\n0,loss,0,0\n1,win,1,1\n2,win,1 2,1\n"
    );
    assert_eq!(lab("table 2,3,5 --to 2 --format bfile").answers(), "0 0\n1 0\n2 1\n");
    assert_eq!(lab("table match-picking:2 --to 2 --format bfile").answers(), "0 1\n1 0\n2 1\n");
    assert_eq!(
        lab("table 1/misere --to 0 --format json").answers(),
        "{\"pile\":\"0\",\"outcome\":\"win\",\"takes\":[]}\n"
    );
    assert!(
        lab("table 1/misere --to 1").answers().ends_with("   0      win  0\n   1     loss  0\n")
    );
}

#[test]
fn a_table_past_the_budget_is_not_begun() {
    // The last pile is a multiple of 1001, which needs no search.
    for format in ["csv", "bfile --of outcome"] {
        let run =
            lab(&format!("table marbles:1000 --to 1001000 --max-memory 1K --format {format}"));
        run.assert_fails(3, &["--max-memory"]);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn the_longest_periods_are_those_of_the_oeis() {
    let a389689 = [2, 4, 6, 8, 10, 12, 22, 25, 28, 45, 54, 61, 76];
    let a389690 = [2, 4, 6, 8, 10, 12, 22, 25, 28, 58, 54, 87, 114];
    for (sequence, periods) in [("outcome", a389689), ("grundy", a389690)] {
        for (largest, period) in (1..).zip(periods) {
            assert_eq!(
                json(&format!("sweep --largest {largest} --of {sequence}"))["period"],
                period
            );
        }
    }
    assert_eq!(json("sweep --largest 7 --of outcome")["takes"], json!([2, 5, 7]));
}

#[test]
fn a_sweep_is_the_same_on_any_threads_and_shards() {
    for line in ["sweep --largest 6", "sweep --game marbles --to 40"] {
        let on = |threads| run(command(line).env("RAYON_NUM_THREADS", threads), "").answers();
        assert_eq!(on("1"), on("5"));
    }
    let shards = [1, 2, 3].map(|index| json(&format!("sweep --largest 11 --shard {index}/3")));
    assert_eq!(
        shards
            .iter()
            .map(|shard| shard["sets"].as_str().unwrap().parse::<u64>().unwrap())
            .sum::<u64>(),
        1024
    );
    assert_eq!(shards.iter().map(|shard| shard["period"].as_u64()).max(), Some(Some(54)));
    assert_eq!(json("sweep --largest 11 --shard 0/3"), shards[2]);
    assert_eq!(json("sweep --game marbles --to 5 --shard 4/4")["moves"]["period"], 10);
    lab("sweep --largest 60").assert_fails(3, &["--shard", "--max-steps"]);
}

#[test]
fn a_long_pile_gets_the_answers_of_the_solver() {
    use marbles_lab::solve::{Pile, Solver};
    let digits: String =
        (0..1501).map(|index| char::from(b'1' + (index * index % 9) as u8)).collect();
    let mut values = 0;
    for (rules, last) in [
        ("marbles:10", 4),
        ("marbles:10000", 7),
        ("2,4,7", 2),
        ("1,8,22/no-repeat", 8),
        ("bachet:99", 1),
    ] {
        let mut solver = Solver::new(
            rules.parse().unwrap(),
            marbles_lab::Budget::default().with_memory(1 << 22),
        );
        let pile = Pile {
            last: Some(last),
            ..Pile::fresh(digits.parse::<marbles_lab::Natural>().unwrap())
        };
        let answer = json(&format!("moves {rules} {digits} --last {last}"));
        assert_eq!(
            [&answer["pile"], &answer["takes"]],
            [&json!(digits), &json!(solver.winning_takes(&pile).unwrap())]
        );
        if let Ok(grundy) = solver.grundy(&pile) {
            assert_eq!(json(&format!("grundy {rules} {digits} --last {last}"))["grundy"], grundy);
            values += 1;
        }
    }
    // The Grundy values of `marbles:10000` are out of reach.
    assert_eq!(values, 4);
}

#[test]
fn every_one_pile_command_serves_take_and_break_games() {
    let moves = serde_json::json!([{"take": 1, "leaves": ["2", "2"]}]);
    assert_eq!(json("moves kayles 5")["moves"], moves);
    assert_eq!(lab("moves octal:0.77 0 1 4").answers(), "0\n1:0\n2:1+1\n");
    assert_eq!(
        json("sum kayles 1 2")["moves"],
        serde_json::json!([{"index": 2, "take": 1, "leaves": ["1"]}])
    );
    assert_eq!(json("sum kayles/misere 1 1")["outcome"], "win");
    assert_eq!(json("period kayles")["grundy"], serde_json::json!({"start": 71, "period": 12}));
    assert_eq!(
        lab("table kayles --to 1 --format csv").answers(),
        "pile,outcome,moves,grundy\n0,loss,0,0\n1,win,1:0,1\n"
    );
    assert_holds(
        &lab("plot kayles --to 120 -o -").answers(),
        &["Grundy value", "12, from pile 71"],
    );
    let game = run(&mut command("play kayles 3"), "3:0\n1:5\n1:1+1\n1:0\n").answers();
    assert_holds(&game, &["not allowed", "a heap of 6", "I play 1:0", "You win"]);

    assert_eq!(json("moves kayles 1e18")["partial"], true);
    assert_holds(&lab("moves kayles 1e18").stderr, &["only the first winning split"]);
    assert_eq!(lab("grundy kayles 1e5000").answers(), lab("grundy kayles 100").answers());
    lab("grundy kayles/misere 5").assert_fails(2, &["normal play"]);
    lab("moves kayles 5 --last 1").assert_fails(2, &["last take"]);
    lab("explain kayles").assert_fails(2, &["set of takes"]);
    lab("moves kails 5").assert_fails(2, &["kayles"]);
    lab("table kayles --to 1e9").assert_fails(3, &["--max-steps"]);
}

#[test]
fn a_condition_may_read_the_movers_own_past() {
    assert_eq!(lab("moves 1-3/if:t!=own 2 --own 2").answers(), "0\n");
    assert_eq!(lab("moves 1-3/if:t<3-first 2 --second").answers(), "2\n");
    lab("moves 1-3 2 --own 2").assert_fails(2, &["--own", "/if:"]);
}

#[test]
fn a_long_range_is_explained_at_once() {
    let text = lab("explain 3-1e12 50").answers();
    assert_holds(&text, &["answer 3 with 1000000000000, 4 with 999999999999"]);
}

#[test]
fn a_slip_gets_its_way_out() {
    lab("moves matchpicking 5").assert_fails(2, &["match-picking:K"]);
    lab("circular 2 --formula").assert_fails(2, &["--stacks"]);
    lab("building 14 --grid").assert_fails(2, &["--stacks"]);
    lab("circular 2 --box 3 3 5").assert_fails(2, &["--box 3,3,5"]);
    assert_holds(&lab("period squares").stdout, &["no proof"]);
}

#[test]
fn a_code_that_is_not_octal_is_told_which_are_read() {
    for code in ["0.3F", "0.[3]", "0.(3)", "4.3...", ".3f", "0.8", "octal:0.3F", "0.3F/misere"] {
        lab(&format!("moves {code} 5"))
            .assert_fails(2, &["digits up to 7", "hexadecimal", "repeat"]);
    }
    for takes in ["0.5e1", "5..6", "5..", "0.5e1..0.6e1"] {
        assert_eq!(lab(&format!("moves {takes} 5")).answers(), "5\n");
    }
}
