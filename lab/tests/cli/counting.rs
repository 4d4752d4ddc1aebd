//! The forms in which counts and generating functions are printed.

use serde_json::json as value;

use crate::{json, lab};

#[test]
fn joint_tables_triangles_and_lists() {
    assert_eq!(lab("compositions 3 --by parts,drops").answers(), "1 0 1\n2 0 1\n2 1 1\n3 0 1\n");
    assert_eq!(lab("compositions 2 --by levels --to").answers(), "0 0 1\n1 0 1\n2 0 1\n2 1 1\n");
    assert_eq!(json("compositions 1 --by parts,rises"), value!({"values": [1, 0], "count": "1"}));
    assert_eq!(lab("compositions 11 --parts 1,10 --carlitz --list").answers(), "1,10\n10,1\n");
    assert_eq!(lab("compositions 1001 --parts even --list").answers(), "");
    lab("compositions 99 --list --max-steps 1M").assert_fails(3, &["--max-steps"]);
    lab("compositions 5 --by parts,parts").assert_fails(2, &["once"]);
    lab("compositions 5 --by parts,size").assert_fails(2, &["'size'"]);
}

#[test]
fn generating_functions() {
    assert_eq!(
        json("compositions --gf"),
        value!({"numerator": ["1", "-1"], "denominator": ["1", "-2"]})
    );
    assert_eq!(json("compositions --gf --parts 2")["denominator"], value!(["1", "0", "-1"]));
    assert_eq!(
        json("compositions --gf --parts 2 --by parts")["denominator"][1],
        value!({"coefficient": "-1", "powers": [2, 1]})
    );
    assert_eq!(
        json("plays 2 --gf --by-winner")["first_wins"]["numerator"],
        value!(["0", "0", "1"])
    );
    lab("compositions --gf --carlitz").assert_fails(3, &["no rational", "--to"]);
    lab("compositions --gf --avoid 10^18").assert_fails(3, &["too large"]);
    lab("plays 1-10^15 --gf").assert_fails(3, &["too large"]);
    lab("compositions 5 --gf").assert_fails(2, &["--gf"]);
    lab("compositions --by parts").assert_fails(2, &["N"]);
}
