//! A family that the crate does not know gets every face from one entry in a list.

use marbles_lab::Budget;
use marbles_lab::ask::{self, Question};
use marbles_lab::games::Player::Left;
use marbles_lab::report::answers::{Answer, Subject};
use marbles_lab::report::play::{Dialogue, State};
use marbles_lab::report::sum::SumAnswer;
use serde_json::{json, to_value};

use crate::conformance::{families, terms};

#[test]
fn the_toy_answers_in_text_and_json() {
    let mut game = ask::game_among(&families(), "halve", Budget::default()).unwrap();
    let given = ask::position(&*game, "6").unwrap();
    let at = game.position(&given).unwrap();
    let solution = game.solve(&at, Left, Question::default()).unwrap();
    let answer = Answer { subject: Subject::WrittenPosition(given), solution, lists_takes: true };
    // The lost piles are 0, 2, 5, 7, 9, ...
    assert_eq!(answer.to_string(), "1");
    assert_eq!(to_value(&answer).unwrap()["takes"], json!([1]));
}

#[test]
fn the_toy_is_part_of_a_sum() {
    let budget = Budget::default();
    let (mut sum, parts) = terms("halve\t5\t+\tnim\t2", budget).sum(budget).unwrap();
    let verdict = sum.verdict().unwrap();
    let answer = SumAnswer { games: sum.games().collect(), parts: &parts, verdict };
    let text = answer.to_string();
    assert!(
        text.starts_with("halve: Take 1, or half")
            && text.ends_with("Take 2 from pile 2 (of size 2)."),
        "{text}"
    );
    let moves = json!([{"index": 1, "take": 1}, {"index": 2, "take": 2}]);
    assert_eq!(to_value(&answer).unwrap(), json!({"outcome": "win", "grundy": 2, "moves": moves}));
}

#[test]
fn the_toy_is_played() {
    let (game, start) = terms("halve\t4", Budget::default()).game(Budget::default()).unwrap();
    let (mut dialogue, ..) = Dialogue::begin(game, start, true).unwrap();
    assert_eq!(dialogue.hear("hint").unwrap().0, "Playing 2 wins.");
    assert!(dialogue.hear("3").unwrap().0.starts_with("That is not allowed."));
    assert_eq!(dialogue.hear("2").unwrap().1, State::Moved);
    let (lines, state) = dialogue.hear("1").unwrap();
    assert!(state == State::Over && lines.ends_with("You win!"), "{lines}");
}
