//! `value`, `distance --temperature` and `genus`.

use serde_json::json;

use crate::common::process::run;
use crate::{assert_holds, command, json, lab};

#[test]
fn a_value_has_its_keys_and_its_picture() {
    let expected = json!({"value": "{3|{2*|1*}}", "class": "L", "mean": "9/4", "temperature": "3/4", "stops": ["3", "2"]});
    assert_eq!(json("value {3||2*|1*}"), expected);
    assert_eq!(
        [json("value -5/16")["temperature"].clone(), json("value -v")["value"].clone()],
        ["-1/16", "{0|*}"]
    );
    let svg = lab("value {8|4||-1} -o -").answers();
    assert!(
        svg == include_str!("../../../docs/thermograph.svg"),
        "docs/thermograph.svg is out of date"
    );
    assert_eq!(run(&mut command("value - --json"), "^\r\n+-1\n").answers().lines().count(), 2);
    run(&mut command("value -"), "{".repeat(50_000)).assert_fails(1, &["too deep"]);
    lab("value {1|2|3}").assert_fails(2, &["bars"]);
    lab("value 1+x").assert_fails(2, &["column 3", "'x'"]);
    lab("value 1 -o a.png").assert_fails(2, &[".svg"]);
}

#[test]
fn a_board_has_a_temperature_without_its_form() {
    let found = json("distance path:4 --game snort --temperature");
    assert_eq!(
        [&found["mean"], &found["temperature"], &found["stops"]],
        [&json!("0"), &json!("3/2"), &json!(["1", "-1"])]
    );
    assert!(found.get("value").is_none());
    assert_eq!(
        json("distance path:4 --game node-kayles --temperature --value")["temperature"],
        "-1"
    );
    assert_holds(
        &lab("distance path:4 --game snort --temperature -o -").answers(),
        &["Thermograph", "3/2"],
    );
    let short = lab("distance path:30 --game snort --temperature --json --max-steps 30M");
    assert_eq!(short.status, Some(3));
}

#[test]
fn a_genus_is_given_for_any_impartial_game() {
    let expected = json!({"pile": "5", "grundy": 4, "misere_grundy": 1, "exponents": [1, 4, 6]});
    assert_eq!(json("genus kayles 5"), expected);
    assert_eq!(run(&mut command("genus kayles/misere"), "5 9").answers(), "4^146\n4^046\n");
    assert_eq!(lab("genus circular:1 2,2 1,0").answers(), "0^02\n1^031\n");
    assert_eq!(lab("genus node-kayles path:9").answers(), lab("genus dawsons-chess 9").answers());
    lab("genus snort path:3").assert_fails(2, &["no genus"]);
    lab("genus kayles 500 --max-steps 10M").assert_fails(3, &["--max-steps"]);
    lab("grundy kayles/misere 5").assert_fails(2, &["'genus'"]);
}
