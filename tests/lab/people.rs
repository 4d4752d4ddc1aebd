//! Explaining, playing and drawing.

use crate::common::oracle::Oracle;
use crate::common::process::{run, run_on};
use crate::{assert_holds, command, lab};

#[test]
fn explain_gives_the_pattern_its_exceptions_and_the_ban() {
    let phrases = [
        "0 or 7 mod 13",
        "  4 after a take of 4",
        "5 mod 13 after a take of 5",
        "8 mod 13 from 21 on, after a take of 1",
        "go first and take 4",
    ];
    assert_holds(&lab("explain 30-40").answers(), &["0 to 29 mod 70"]);
    assert_holds(&lab("explain marbles:5 37").answers(), &phrases);
    assert_holds(
        &lab("explain marbles:4 6").answers(),
        &["the only winning take, 3, is then banned"],
    );
    assert_holds(
        &lab("explain 2,4,7 9").answers(),
        &["0 mod 3", "the pile 1 is lost", "the pile 3 is won", "go second"],
    );
    assert_holds(
        &lab("explain misere-marbles:3 0").answers(),
        &["1 after a take of 1", "and so you win"],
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
        &["2 mod 10001", "1 after a take of 1"],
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
        run_on(&mut command("play 1-3 9"), std::iter::repeat(endless)).assert_fails(1, &["stdin"]);
    }
}

#[test]
fn plot_draws_each_winning_take() {
    let oracle = Oracle::new(1..=5, true, false, 61);
    let svg = lab("plot marbles:5 --to 60 -o -").answers();
    let takes: usize = (0..=60).map(|size| oracle.moves(size, 0).len()).sum();
    assert_eq!(svg.matches("<circle").count(), takes + 1, "the legend has one more");
    assert_holds(&svg, &["pile size", "lost pile", "period of the moves: 13, from pile 10"]);
    assert!(svg == include_str!("../../docs/plot.svg"), "docs/plot.svg is out of date");
    lab("plot 1 --to 1 -o /no/such/folder.svg").assert_fails(1, &["'/no/such/folder.svg'"]);
}
