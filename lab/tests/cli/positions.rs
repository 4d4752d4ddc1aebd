//! Every command reads the positions on stdin in one way.

use crate::common::process::{Run, run};
use crate::{assert_holds, command, lab};

const PILE_READERS: [&str; 2] = ["grundy nim", "sum nim - --json"];
const STACK_READERS: [&str; 3] = ["moves circular:2", "circular 2 -", "sum circular:2 - --json"];

fn fed(line: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(line), input.as_ref())
}

fn assert_same(readers: &[&str], clean: &str, saved: &[&str]) {
    for line in readers {
        let expected = fed(line, clean).answers();
        for text in saved {
            let run = fed(line, text);
            assert_eq!(
                (run.status, &run.stdout),
                (Some(0), &expected),
                "{line}: {text:?}: {run:?}"
            );
        }
    }
}

fn assert_refused(readers: &[&str], cases: &[(&str, &str)]) {
    for line in readers {
        for (text, phrase) in cases {
            let run = fed(line, text);
            assert_eq!(run.status, Some(1), "{line}: {text:?}: {run:?}");
            assert_holds(run.stderr.lines().last().unwrap(), &[phrase]);
        }
    }
}

#[test]
fn piles_may_be_saved_in_many_ways() {
    assert_eq!(fed("grundy nim", "7\n1200\n4\n").answers(), "7\n1200\n4\n");
    let saved = [
        "7 1200 4",
        "7,1200,4\r\n",
        "7, 1200 4;\r",
        "[7, 1.2e3, 4]\n",
        "\"pile\"\n\"7\"\n\"1200\"\n\"4\"\n",
        "Week 1,,\n\nsize\n7.0\n,,\n1_200 # the largest\n+004\n\u{1A}",
        "pile,outcome,takes\n7,win,7\n1200,win,1200\n4,win,4\n",
        "id;Pile\n1;7,0\n2;1200,00\n3;4,0\n",
        ",size\n0,7\n1,1200\n2,4\n",
        "a,b,c\n7,1200,4\n",
        "Week 1\n7 1200\n4\n",
        "Test piles\n7 1200\n4\n",
        "name,pile\n#1,7\n#2,1200\nx,4\n",
        "\"x\"\n\"1\" 7\n\"2\" 1200\n\"3\" 4\n",
        "\u{FEFF}size\n7\n\u{FEFF}size\n1200\n4\n",
        "７，１２００\u{2028}\u{200E}4",
        "7.000000000000000000e+00\n1.200000000000000000e+03\n4.000000000000000000e+00\n",
    ];
    assert_same(&PILE_READERS, "7\n1200\n4\n", &saved);
}

#[test]
fn stacks_may_be_saved_in_many_ways() {
    assert_eq!(fed("moves circular:2", "3 5 4 2").answers(), "3,2,3,2\n");
    let saved = [
        "a,b,c,d\n3,5,4,2\n1,200,1,0\n",
        "north\teast\tsouth\twest\n3\t5\t4\t2\n1\t200\t1\t0\n",
        "Circular Nim,,,\nHeap 1,Heap 2,Heap 3,Heap 4\n3,5,4,2\n,,,\n1,200,1,0\n",
        "Unnamed: 0,a,b,c,d\n0,3,5,4,2\n1,1,200,1,0\n",
        ",0,1,2,3\n0,3,5,4,2\n1,1,200,1,0\n",
        "# stacks\n3 5 4 2\n\t1 200 1 0 # lost?\n",
        "3.0,5.0,4.0,2.0\n1.0,200.0,1.0,0.0\n",
        "\"3\", \"5\", \"4\", \"2\"\n(1, 200, 1, 0)\n",
        "stack2,stack1,note,stack3,stack4\n5,3,\"a, b\",4,2\n200,1,,1,0\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",3,5,4,2\n\"2\",1,200,1,0\n",
    ];
    assert_same(&STACK_READERS, "3 5 4 2\n1 200 1 0\n", &saved);
    assert_same(
        &["sum wythoff - --json"],
        "3,5\n4,8\n",
        &["3,5 4,8\n", "3,5 \t4,8 \n", "3 5\n4 8\n"],
    );
}

#[test]
fn boards_may_have_a_heading() {
    let saved = [
        "Boards to try\n\"path:3\"\npath:4\n",
        "board,size\npath:3,3\npath:4,4\n",
        "path:3 path:4",
    ];
    assert_same(&["moves node-kayles", "sum col - --json"], "path:3\npath:4\n", &saved);
}

#[test]
fn the_lab_reads_its_own_csv() {
    let list = lab("slow 2 --stacks 3 --box 3 --list --format csv").answers();
    assert_eq!(fed("moves slow:2", &list).answers(), "0\n".repeat(list.lines().count() - 1));
    let table = lab("table 1-3 --to 5 --format csv").answers();
    assert_eq!(fed("grundy 1-3", table).answers(), "0\n1\n2\n3\n0\n1\n");
}

#[test]
fn piles_with_two_readings_are_refused() {
    let cases = [
        ("1,200\n", "'1,200'"),
        ("1\u{A0}200\n7\n", "thousands"),
        ("1 000 000\n", "'1 000 000'"),
        ("7\n12 345\n", "'12 345'"),
        ("pile\n\"1,200\"\n", "'1,200'"),
        ("pile\n1,200\n", "'1,200'"),
        ("1.000\n", "'1.000'"),
        ("1.23457E+11\n", "rounded"),
        ("3,,4\n", "cell 2 is empty"),
        ("4\n15 22 19 10\n", "'4' may be a count"),
        ("3\n5\n6\n9\n", "'3' may be a count"),
        ("Input\n4 3\n5\n6\n9\n", "'4 3'"),
        ("id,size\n1,5\n", "'id, size'"),
        ("id,size,note\n1,15,\n", "'id, size, note'"),
        ("pile\n3,0\n5,0\n", "the heading has 1"),
        ("name,pile\nAl,3\nBo,3\nTotal,6\n", "'Total'"),
        ("Alice,15\n7\n", "'Alice'"),
        ("NaN\n7\n", "'NaN'"),
        ("2\n4\n6\n", "'2' may be a count"),
        ("k n\n4 7\n", "'k, n'"),
        ("n=5\n7\n", "'n=5'"),
        ("#N/A\n7\n", "#N/A"),
        ("7\n8\nTotal,15\n", "'Total'"),
        ("3.5\n", "'3.5'"),
        ("piles\n", "no position"),
        (&"words\n".repeat(11), "at most 10 titles"),
    ];
    assert_refused(&PILE_READERS, &cases);
}

#[test]
fn stacks_with_two_readings_are_refused() {
    let cases = [
        ("\"1,200\",7,30,41\n", "'1,200'"),
        ("1,200, 7, 30, 41\n", "'1,200'"),
        ("1,000,7,30,41\n", "'1,000'"),
        ("1 200;7;30;41\n", "'1 200'"),
        ("1\u{A0}200\t7\t30\t41\n", "thousands"),
        ("a,b,c,d\n1,200,7,30,41\n", "the heading has 4"),
        ("3\t\t4\t2\n", "cell 2 is empty"),
        ("a,b,c,d\n3,5,4,\n", "cell 4 is empty"),
        ("id,a,b,c\n1,3,5,4\n", "'id, a, b, c'"),
        ("#,a,b,c\n1,3,5,4\n", "'#, a, b, c'"),
        ("3;5;#NV;4\n", "#NV"),
        ("3,#####,5,4\n", "#####"),
        ("NA,5,4,2\n3,5,4,2\n", "'NA'"),
        ("north,east,south,west\n3,5,4,\n", "cell 4 is empty"),
        ("round,north,east,south\n1,3,5,4\n", "'round, north"),
        ("0,1,2,3\n3,5,4,2\n", "number the columns"),
        ("O,5,4,2\n3,5,4,2\n", "'O'"),
        ("4 2\n3 5 4 2\n1 2 1 3\n", "'4 2'"),
    ];
    assert_refused(&STACK_READERS, &cases);
    assert_refused(&["circular 1 -"], &[("2\n3 5 4\n1 2 1\n", "'2' may be a count")]);
}

#[test]
fn the_spellings_that_a_refusal_names_settle_it() {
    assert_eq!(fed("grundy nim", "1, 200").answers(), "1\n200\n");
    assert_eq!(fed("grundy nim", "pile\n2\n5\n9\n").answers(), "2\n5\n9\n");
    assert_eq!(fed("grundy nim", "2\n3\n4\n").answers(), "2\n3\n4\n");
    assert_eq!(fed("moves wythoff", "1 2\n3 5\n4 7\n").answers(), "0\n0\n0\n");
}

#[test]
fn every_reader_decodes_alike() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for line in PILE_READERS.iter().chain(&STACK_READERS) {
        let clean = fed(line, "3 5 4 2\n").answers();
        assert_eq!(fed(line, utf16("\u{FEFF}Größe\r\n3 5 4 2\r\n")).answers(), clean);
        assert_eq!(fed(line, b"Gr\xF6\xDFe\r\n3 5 4 2\r\n").answers(), clean);
        fed(line, b"1\xA0200 5 4 2\n").assert_fails(1, &["line 1", "Windows-1252"]);
    }
}
