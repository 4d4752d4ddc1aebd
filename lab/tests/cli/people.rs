//! Explaining, playing and drawing.

use crate::common::oracle::{GAMES, Oracle};
use crate::common::process::{run, run_on};
use crate::{assert_holds, command, lab};

#[test]
fn explain_gives_the_pattern_its_exceptions_and_the_ban() {
    let phrases = [
        "piles 0, 7, 13, 20",
        "0 or 7 mod 13",
        "5, 18, 31, ... (every 13)  only by taking 5",
        "go first and take 4",
    ];
    let target =
        serde_json::json!({"first": "5", "step": 13, "last": null, "take": 5, "not_take": null});
    assert_eq!(crate::json("explain marbles:5")["targets"][3], target);
    assert_holds(&lab("explain 30-40").answers(), &["0 to 29 mod 70"]);
    assert_holds(&lab("explain marbles:5 37").answers(), &phrases);
    assert_holds(
        &lab("explain marbles:4 6").answers(),
        &["the only winning take, 3, is then banned"],
    );
    assert_holds(
        &lab("explain 2,4,7 9").answers(),
        &["0, 1, 6, 9", "From 4 on", "0 mod 3", "go second"],
    );
    assert_holds(
        &lab("explain misere-marbles:3 0").answers(),
        &["never leave 1 by taking 1", "and so you win"],
    );
    assert_holds(
        &lab("explain match-picking:4 23").answers(),
        &["one more than a multiple of 5", "add up to 5", "take 2"],
    );
}

#[test]
fn explain_answers_a_pile_even_when_the_pattern_is_unknown() {
    assert_holds(
        &lab("explain 26,104,313,417 30 --max-steps 9K").answers(),
        &["unknown", "take 26"],
    );
    lab("explain marbles:1000 --max-steps 900").assert_fails(3, &["--max-steps"]);
    lab("explain 26,104,313,417 --max-steps 9K").assert_fails(3, &["--max-steps"]);
}

#[test]
fn explain_reaches_any_pile_of_the_main_game() {
    assert_holds(
        &lab("explain marbles:1000 1000000000000000000").answers(),
        &["0 mod 1001", "go first and take 1"],
    );
    assert_holds(
        &lab("explain misere-marbles:10000").answers(),
        &["2 mod 10001", "never leave 1 by taking 1"],
    );
}

#[test]
fn play_explains_illegal_takes_and_shows_the_slip() {
    let game = run(&mut command("play marbles:4 6"), "undo\n9\nx\n\nhint\n2\nundo\n1\n1\n3\n3\n")
        .answers();
    assert_holds(
        &game,
        &["ooooo o", "nothing to undo", "9 is not allowed", "'x' is no take", "Taking 1 or 3 wins"],
    );
    let game = run(&mut command("play marbles:4 9"), "3\n3\n4\n1\n").answers();
    assert_holds(
        &game,
        &["(banned: 3)", "I win.", "pile of 9: you took 3, but 2 or 4 would have won"],
    );
}

#[test]
fn the_program_never_misses_a_win() {
    for (rules, misere) in [("marbles:3", false), ("misere-marbles:3", true)] {
        let oracle = Oracle::new(1..=3, true, misere, 25);
        for size in 0..25 {
            let mut rng = fastrand::Rng::with_seed(size as u64);
            let takes = std::iter::repeat_with(move || format!("{}\n", rng.u8(1..=3)));
            let game =
                run_on(&mut command(&format!("play {rules} {size} --second")), takes).answers();
            assert!(game.contains("I win.") || !oracle.wins(size, 0), "{game}");
        }
    }
}

#[test]
fn play_ends_when_its_input_does_or_never_will() {
    assert_holds(&run(&mut command("play 1-3 9"), "quit\n").answers(), &["abandoned"]);
    lab("play 1-3 9").assert_fails(1, &["before the game was over"]);
    for endless in ["7\n", "\n", "7"] {
        run_on(&mut command("play 1-3 9"), std::iter::repeat(endless))
            .assert_fails(1, &["standard input"]);
    }
}

#[test]
fn plot_draws_each_winning_take() {
    let oracle = Oracle::new(1..=5, true, false, 61);
    let svg = lab("plot marbles:5 --to 60 -o -").answers();
    let takes: usize = (0..=60).map(|size| oracle.moves(size, 0).len()).sum();
    assert_eq!(svg.matches("<circle").count(), takes + 1, "the legend has one more");
    assert_holds(&svg, &["pile size", "lost pile", "period of the moves: 13, from pile 10"]);
    assert!(svg == include_str!("../../../docs/plot.svg"), "docs/plot.svg is out of date");
    lab("plot 1 --to 1 -o /no/such/folder.svg").assert_fails(1, &["'/no/such/folder.svg'"]);
}

#[test]
fn each_answer_that_explain_gives_as_a_reason_wins() {
    let mut checked = 0;
    for (game, no_repeat, misere) in GAMES {
        for k in 1..=16 {
            let oracle = Oracle::new(1..=k, no_repeat, misere, 400);
            let text = lab(&format!("explain {game}:{k}")).answers();
            assert!(text.split("\n\n").nth(1).unwrap().contains("\nWhy: "), "{text}");
            let Some((_, example)) = text.split_once("An example, for the pile ") else { continue };
            let words = example.lines().next().unwrap().split([' ', ',', '.']);
            let numbers: Vec<usize> = words.filter_map(|word| word.parse().ok()).collect();
            assert!(!oracle.wins(numbers[0], 0), "{text}");
            for pair in numbers[1..].chunks(2) {
                assert!(oracle.moves(numbers[0] - pair[0], pair[0]).contains(&pair[1]), "{text}");
                checked += 1;
            }
        }
    }
    assert!(checked > 30);
}

#[test]
fn explain_advises_in_mid_game() {
    assert_holds(&lab("explain marbles:4 6 --last 3").answers(), &["after a take of 3, take 1."]);
    assert_holds(&lab("explain marbles:4 3 --last 3").answers(), &["you lose against best play"]);
    lab("explain marbles:4 6 --last 9").assert_fails(2, &["9", "1-4"]);
}

#[test]
fn play_gives_reasons_and_help_in_the_words_of_the_game() {
    let game = run(&mut command("play match-picking:3 6"), "help why 2 why 1").answers();
    let phrases = [
        "Whoever takes the last match loses.",
        "Type how many matches",
        "Taking 1 wins. It leaves 5, a lost pile.\n  If I take 1, you take 3.",
        "If you take 1, I have won.",
        "You took the last match. I win.",
    ];
    assert_holds(&game, &phrases);
}

#[test]
fn the_grid_of_bans_equals_the_oracle() {
    let sets = [("1-5", vec![1, 2, 3, 4, 5]), ("1", vec![1]), ("2,3,7", vec![2, 3, 7])];
    for ((set, takes), (_, no_repeat, misere)) in
        sets.iter().flat_map(|set| GAMES.map(|game| (set, game)))
    {
        let oracle = Oracle::new(takes.iter().copied(), no_repeat, misere, 61);
        let (ban, end) = (["", "/no-repeat"][no_repeat as usize], ["", "/misere"][misere as usize]);
        let bans = if no_repeat { &takes[..] } else { &[] };
        let mut expected =
            bans.iter().fold("pile,none".into(), |line, ban| format!("{line},{ban}"));
        for pile in 0..=60 {
            expected += &format!("\n{pile}");
            for &last in [0].iter().chain(bans) {
                expected += if oracle.wins(pile, last) { ",win" } else { ",loss" };
            }
        }
        let grid = lab(&format!("table {set}{ban}{end} --to 60 --by-ban --format csv")).answers();
        assert_eq!(grid, expected + "\n");
    }
    lab("table 1 --to 1 --by-ban --format bfile").assert_fails(2, &["--by-ban"]);
}

#[test]
fn the_page_is_current_and_keeps_its_limits() {
    let page = lab("page -o -").answers();
    assert!(page == include_str!("../../../docs/play.html"), "docs/play.html is out of date");
    assert!(page.len() <= 600_000);
    lab("page --play wythoff 1e9,2e9 -o -")
        .assert_fails(2, &["60000 positions", "'wythoff ", "would fit"]);
    lab("page --play snort grid:6x6 -o -").assert_fails(2, &["'snort grid:3x3' would fit"]);
    lab("page --play nim 3 + nim/misere 3 -o -").assert_fails(2, &["misere"]);
    lab("page --play nim -o -").assert_fails(2, &["POSITION"]);
    lab("page nonsense -o -").assert_fails(2, &["'nonsense'", "no game"]);
    lab("page 1 3 4 -o -").assert_fails(2, &["1,3,4"]);
    let mut long = command("page 1-65/misere {9001} -o - --play");
    let long = run(long.arg("1-3/if:t < 3 or n < 5 50000 + nim 1"), "");
    assert_holds(&long.answers(), &["\"name\":\"1-65/misere\"", "\"name\":\"{9001}\""]);
    lab("page -o game.pdf").assert_fails(2, &[".html"]);
}
