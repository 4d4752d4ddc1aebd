//! Formulas, lists, values, pictures and play, for the related games.

use serde_json::{Value, json as value};

use crate::common::process::{run, run_on};
use crate::{assert_holds, command, json, lab};

fn lines(line: &str) -> Vec<Value> {
    lab(&format!("{line} --json"))
        .answers()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn one_position_gives_all_that_is_asked() {
    let answer = json("circular 2 3 1 4 1 5 --all");
    assert_eq!(
        answer["moves"],
        value!([["1", "1", "4", "1", "4"], ["2", "1", "4", "1", "3"], ["3", "1", "4", "1", "2"]])
    );
    assert_eq!(json("circular 1 3 5 --grundy")["grundy"], 6);
    assert_eq!(
        json("slow 2 0 1 --misere"),
        value!({"outcome": "win", "move": null, "basis": "search", "reduced": ["0", "0"]})
    );
    assert_eq!(json("circular 4 1 1 3 2 2 2 3")["family"], 3);
    for line in [
        "circular 2 --stacks 4 --formula --check",
        "building 4 --stacks 3 --grid --list",
        "circular 2 1 2 3 --all --second",
        "circular 2 --stacks 3 --box 1 --second",
        "circular 2 1 2 3 --all --list",
        "distance path:3 --same= --value --second",
    ] {
        lab(line).assert_fails(2, &["cannot be used"]);
    }
    lab("slow 2 1 1 --misere --grundy").assert_fails(2, &["Grundy", "misere"]);
    lab("circular 2 10^3 10^3 10^3 --grundy").assert_fails(3, &["--max-steps"]);
}

/// Evaluates one side of a printed condition on a reading.
fn side(text: &str, reading: &[u64]) -> u64 {
    let letter =
        |name: &str| if name == "0" { 0 } else { reading[usize::from(name.as_bytes()[0] - b'a')] };
    match text.strip_prefix("min(") {
        Some(list) => list.split(';').map(letter).min().unwrap(),
        None if text.contains("xor") => text.split(" xor ").fold(0, |xor, name| xor ^ letter(name)),
        None => text.split(" + ").map(letter).sum(),
    }
}

fn holds(line: &str, reading: &[u64]) -> bool {
    let mut line = line.rsplit(": ").next().unwrap().trim().to_owned();
    let lists = Vec::from_iter(
        line.split('(').skip(1).map(|rest| rest.split(')').next().unwrap().to_owned()),
    );
    lists.iter().for_each(|list| line = line.replace(list, &list.replace(", ", ";")));
    line.split(", ").all(|condition| {
        let sign =
            [" <= ", " < ", " = "].into_iter().find(|sign| condition.contains(sign)).unwrap();
        let sides = Vec::from_iter(condition.split(sign).map(|text| side(text, reading)));
        sides.windows(2).all(|pair| {
            if pair[0] == pair[1] { sign != " < " } else { pair[0] < pair[1] && sign != " = " }
        })
    })
}

#[test]
fn a_printed_formula_gives_the_lost_positions() {
    for (count, window, height) in [
        (4, 2, 4),
        (5, 2, 4),
        (5, 3, 4),
        (6, 3, 3),
        (6, 4, 3),
        (7, 3, 2),
        (7, 4, 2),
        (8, 3, 1),
        (8, 6, 1),
    ] {
        let formula = json(&format!("circular {window} --formula --stacks {count}"));
        let conditions = Vec::from_iter(
            formula["formula"].as_str().unwrap().lines().filter(|line| line.starts_with("  ")),
        );
        let (shared, cases) = conditions.split_first().unwrap();
        let side = height + 1_u64;
        let positions = (0..side.pow(count)).map(|code| {
            Vec::from_iter((0..count).rev().map(|place| code / side.pow(place) % side))
        });
        let is_lost = |stacks: &Vec<u64>| {
            let mut reading = stacks.clone();
            (0..2 * count).any(|turn| {
                if turn == count {
                    reading.reverse()
                } else {
                    reading.rotate_left(1)
                }
                holds(shared, &reading)
                    && (cases.is_empty() || cases.iter().any(|case| holds(case, &reading)))
            })
        };
        let listed =
            lab(&format!("circular {window} --stacks {count} --box {height} --list --format csv"))
                .answers();
        let rows = listed.lines().skip(1).map(|row| {
            Vec::from_iter(
                row.split(',').take(count as usize).map(|cell| cell.parse::<u64>().unwrap()),
            )
        });
        assert!(positions.filter(is_lost).eq(rows), "CN({count},{window})");
    }
    lab("circular 2 --formula --stacks 6").assert_fails(3, &["no formula", "--box"]);
    assert_eq!(json("slow 4-7 --formula --stacks 7")["basis"], "fitted");
    assert_eq!(json("building 20 --formula --stacks 7")["basis"], "conjecture");
}

#[test]
fn a_list_is_clean_csv_that_can_be_read_back() {
    let totals = json("circular 2 --stacks 6 --box 4 --up-to-symmetry");
    assert_eq!([&totals["lost"], &totals["classes"]], ["515", "82"]);
    assert_eq!(
        lab("circular 2 --stacks 6 --box 4 --up-to-symmetry --list --format csv")
            .answers()
            .lines()
            .count(),
        83
    );
    for game in ["circular 4", "circular 4 --misere", "slow 2,5", "building 6 --misere"] {
        let csv = lab(&format!("{game} --stacks 7 --box 2 --list --format csv")).answers();
        assert_eq!(csv.lines().next().unwrap().ends_with("stack7,family"), game == "circular 4");
        let answers = run(&mut command(&format!("{game} -")), &csv).answers();
        assert!(answers.lines().all(|line| line.starts_with("loss")), "{answers}");
        assert_eq!(answers.lines().count(), csv.lines().count() - 1);
    }
    assert!(!lab("circular 4 --stacks 7 --box 1 --list").answers().contains("family"));
    lab("circular 2 --stacks 9 --box 99 --list --format csv").assert_fails(3, &[]);
}

#[test]
fn positions_come_from_stdin_as_people_write_them() {
    let ask = |text: &str| run(&mut command("circular 2 -"), text);
    let text = "\u{FEFF}3 5 4 2\r\n\r\n# lost\r(3, 5, 3, 5)\n\"3\";\"5\";\"3\";\"5\";\n3\t5\t3\t5";
    assert_eq!(
        ask(text).answers(),
        "win by 3 2 3 2; formula\n".to_owned() + &"loss; formula\n".repeat(3)
    );
    ask("1 1\r\n1 x\r\n").assert_fails(1, &["line 2", "'x'"]);
    assert_eq!(ask("note,stack2,stack1,\n,,,\na b,1,0,\n").answers(), "win by 0 0; formula\n");
    ask("#N/A,1\n1,1\n").assert_fails(1, &["line 1", "'#N/A'"]);
    ask("1\n").assert_fails(1, &["line 1", "window"]);
    ask("1,000 2\n").assert_fails(1, &["thousands separator"]);
    ask("\n").assert_fails(1, &["no position"]);
    run_on(&mut command("circular 2 -"), std::iter::repeat(&"1 ".repeat(4096)))
        .assert_fails(1, &["line of over"]);
}

#[test]
fn the_grid_of_building_nim_falls_back_on_the_formulas() {
    let (searched, mixed) = (
        lines("building 24 --stacks 9 --grid"),
        lines("building 24 --stacks 9 --grid --max-steps 90K"),
    );
    assert!(searched.len() == 24 * 9 && searched.iter().all(|cell| cell["basis"] == "search"));
    assert!(
        searched.iter().map(|cell| &cell["outcome"]).eq(mixed.iter().map(|cell| &cell["outcome"]))
    );
    assert!(
        ["search", "formula", "conjecture"]
            .iter()
            .all(|&basis| mixed.iter().any(|cell| cell["basis"] == basis))
    );
    assert_holds(&lab("building 24 --stacks 7 --grid --max-steps 70K").answers(), &["2nd*  1st?"]);
}

#[test]
fn each_game_can_be_played_to_both_ends() {
    for (line, won, lost, slip) in [
        ("circular 2 1 1 0 1", "0 1 0 1\n0 0 0 0", "1 1 0 0", "you moved to 1 1 0 0, but 0 1 0 1"),
        ("circular 1 2 0 --misere", "1 0", "0 0", "but 1 0 would have won"),
        ("slow 1,2 1 1", "0 0", "2 1\n0 1", "at 1 1"),
        ("building 2 0", "1\n0", "1\n1", "at 2: you moved to 1, but 0"),
        ("distance path:3 --game snort", "1", "1 1\n0", "you placed on 0, but 1"),
    ] {
        let play = |moves: &str| {
            run(&mut command(&format!("{line} --play")), format!("why\nhelp\n{moves}\n")).answers()
        };
        assert_holds(&play(won), &["You win!"]);
        assert_holds(&play(lost), &["I win.", slip]);
    }
    assert_holds(
        &lab("distance path:1 --game col --play --second").answers(),
        &["I place on 0.", "I win."],
    );
    let huge =
        run(&mut command("circular 2 10^18 1 10^18 2 --play"), "10^18 1 10^18 1\nwhy\nquit\n")
            .answers();
    assert_holds(&huge, &["I move to 999999999999999999 1 1000000000000000000 1"]);
    lab("distance - --same= --play").assert_fails(2, &["stdin"]);
    lab("distance path:1-3 --same= --play").assert_fails(2, &["single board"]);
}

#[test]
fn a_range_gives_a_sequence() {
    let boards = lines("distance grid:1-2x2-3 --game snort --value");
    assert!(
        boards.iter().map(|board| &board["board"]).eq([
            "grid:1x2", "grid:1x3", "grid:2x2", "grid:2x3"
        ]
        .map(|name| value!(name))
        .iter())
    );
    assert_eq!(boards[1]["value"], "{2|-2}");
    assert_eq!(json("distance path:5 --game node-kayles --value")["value"], "*3");
    lab("distance path:2049-10^18 --same=").assert_fails(3, &["path:2049"]);
    lab("distance path:3-1 --same=").assert_fails(2, &["'path:3-1'"]);
}

#[test]
fn the_class_is_given_where_the_value_is_out_of_reach() {
    let run = lab("distance grid:4x4 --game snort --value --json --max-steps 1M");
    assert_eq!(run.status, Some(3));
    assert_holds(&run.stdout, &[r#""class":"P""#, r#""value":null"#]);
    assert_holds(&run.stderr, &["the value is unknown"]);
}

#[test]
fn a_board_is_drawn_with_its_stones_and_winning_placements() {
    for board in ["path:20", "cycle:9", "grid:3x4", "queens:4", "star:5", "complete:5"] {
        let line = format!("distance {board} --game snort --blue 1");
        let (answer, svg) = (json(&line), lab(&format!("{line} -o -")).answers());
        let placements =
            answer["left"].as_array().unwrap().len() + answer["right"].as_array().unwrap().len();
        assert_eq!(
            svg.matches("stroke-width=\"4\"").count(),
            placements + 2,
            "the legend has two more"
        );
        assert!(!svg.contains("NaN"));
    }
    let svg = run(&mut command("distance - --same= --no-header -o -"), "<a> b&c\nx y\n").answers();
    assert_holds(&svg, &["&lt;a&gt;", "b&amp;c"]);
    assert_holds(&lab("distance path:0 --same= -o -").answers(), &["Class P"]);
}

#[test]
fn all_steps_are_the_single_iterates() {
    for start in ["4,9 --below 64", "1,3 --below 20 --normal", "4x0,0x3 --below 24"] {
        let steps = lines(&format!("star {start} --all-steps"));
        for (number, step) in steps.iter().enumerate() {
            assert_eq!(*step, json(&format!("star {start} --steps {number}")));
        }
        assert_eq!(
            steps.len(),
            json(&format!("star {start}"))["steps"].as_u64().unwrap() as usize
                + 1
                + usize::from(start.contains("normal"))
        );
        let title = format!("The star operator on {}", start.split(' ').next().unwrap());
        assert_holds(&lab(&format!("star {start} --all-steps -o -")).answers(), &[&title]);
    }
    assert_eq!(lines("star 4,9 --below 64 --all-steps --steps 2").len(), 3);
}

#[test]
fn the_pictures_in_the_docs_are_current() {
    for (line, picture) in [
        (
            "distance grid:3x5 --game snort --blue 0 --red 9",
            include_str!("../../../docs/board.svg"),
        ),
        ("star 4,9 --below 64 --all-steps", include_str!("../../../docs/star.svg")),
    ] {
        assert!(lab(&format!("{line} -o -")).answers() == picture, "{line} has changed");
    }
}

#[test]
fn a_position_is_answered_before_the_next_one_comes() {
    use std::io::{BufRead, BufReader, Write};

    for text in ["3 5 3 5\n", "3 5 3 5\r\n", "3 5 3 5\n1 2"] {
        let mut child = crate::common::process::spawn(&mut command("circular 2 -"));
        child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        let (stdout, (sender, receiver)) =
            (child.stdout.take().unwrap(), std::sync::mpsc::channel());
        std::thread::spawn(move || sender.send(BufReader::new(stdout).lines().next()));
        let answer = receiver.recv_timeout(std::time::Duration::from_secs(60));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(answer.unwrap().unwrap().unwrap(), "loss; formula", "{text:?}");
    }
}
