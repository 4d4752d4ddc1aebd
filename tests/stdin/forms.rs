//! Input as people save it: each form gives the clean file's answers or names its fault.

use std::iter::{once, repeat};

use crate::common::process::{Run, run, run_on};
use crate::engine::Engine;
use crate::marbles;

/// Runs the binary on the whole input, and checks that single bytes and each kernel give the same.
#[track_caller]
fn outcome(is_strict: bool, input: &[u8]) -> Run {
    let whole = run(marbles().args(is_strict.then_some("--strict")), input);
    let checked = Engine { is_strict, ..Engine::CHECKED };
    let (bytes, _) = checked.run(input, &[1]);
    for engine in checked.with_each_kernel() {
        assert_eq!(engine.run(input, &[5, usize::MAX]).0, bytes, "{engine:?}");
    }
    assert_eq!(whole.stdout.as_bytes(), bytes.answers);
    assert_eq!(whole.status, Some(bytes.error.is_some().into()));
    assert!(whole.stderr.ends_with(&bytes.error.map_or(String::new(), |error| error + "\n")));
    whole
}

#[track_caller]
fn accepts(input: impl AsRef<[u8]>) {
    let run = outcome(false, input.as_ref());
    assert_eq!((run.stderr.clone(), run.answers()), (String::new(), "1 3\n2 4\n".into()));
}

#[track_caller]
fn refuses(input: impl AsRef<[u8]>, answers: &str, words: &[&str]) {
    let run = outcome(false, input.as_ref());
    run.assert_fails(1, words);
    assert_eq!(run.stdout, answers);
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    once(0xFEFF).chain(text.encode_utf16()).flat_map(bytes).collect()
}

#[test]
fn any_line_end_is_accepted_and_counted_once() {
    for end in ["\n", "\r\n", "\r", "\r\r\n", "\u{85}", "\u{2028}"] {
        accepts(["4 2", "6", "9", ""].join(end));
        accepts(["4 2", "6", "9"].join(end));
        refuses(["4 2", "6", "", "x"].join(end), "1 3\n", &["line 4:"]);
    }
}

#[test]
fn any_layout_is_accepted() {
    accepts("\n\n  4\t2 \n\n\t6\n \n9\n\n\n");
    accepts("4 2 6 9");
    accepts("4\n2\n6\n9\n");
    accepts("4,2,\n6,,\n9;\n;;\n");
    accepts("4;2\n6, 9\n");
    accepts("4,2,6,9");
    accepts("4\u{A0}2\n\u{A0}6\u{202F}9\u{A0}\n");
}

#[test]
fn any_spelling_of_a_number_is_accepted() {
    accepts("04 +2\n0006\n+09\n");
    accepts(format!("4 2\n{}6\n9\n", "0".repeat(1000)));
    accepts("４\u{3000}２\n６，＋９\n");
    accepts("4 2\n\u{202D}6\u{202C}\n\u{2066}9\u{2069}\n");
    accepts("4 2\n\u{200B}6\n9\u{200E}\n");
}

#[test]
fn byte_order_marks_choose_the_encoding() {
    accepts("\u{FEFF}4 2\n6\n9\n");
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        accepts(utf16("4 2\r\n6\r\n９\r\n", bytes));
        assert_eq!(outcome(false, &utf16("𠮷 title\n4 1\n6", bytes)).answers(), "1 3\n");
        refuses(&utf16("4 2\n6\n99", bytes)[..17], "1 3\n", &["line 3:"]);
        refuses(&utf16("4 2\n6\n9\n", bytes)[2..], "", &["line 1:", "byte order mark"]);
    }
}

#[test]
fn ctrl_z_ends_the_input_but_does_not_cut_a_number() {
    accepts("4 2\n6\n9\n\x1A\r\n");
    accepts("4 2\n6\n9\x1A");
    accepts("4 2\n6\n9\n\x1Aleft over\0\0");
    refuses("4 2\n6\n9\x1A5\n", "1 3\n", &["line 3:"]);
}

#[test]
fn titles_are_skipped_with_a_note() {
    let ten = "# note\n".repeat(10);
    for title in [
        "Example 1\n".as_bytes(),
        "пример\n\n".as_bytes(),
        "  例\n".as_bytes(),
        b"Donn\xE9es\n",
        ten.as_bytes(),
    ] {
        let run = outcome(false, &[title, b"4,2,\n6\n9\n"].concat());
        assert!(
            run.stderr.contains("skipped line 1 ") && run.stderr.lines().count() == 1,
            "{run:?}"
        );
        assert_eq!(run.answers(), "1 3\n2 4\n");
    }
    refuses(ten + "more\n4 1\n6\n", "", &["line 11:", "'more'", "10 title"]);
    refuses("4 1\n# late\n6\n", "", &["line 2:", "'#'"]);
}

#[test]
fn the_line_after_a_title_must_be_the_header() {
    refuses("k=4 q=5\n2\n3\n5\n6\n9\n", "", &["line 2:", "'2'", "exactly k and q"]);
    refuses("k=4 q=2\n50\n60\n", "", &["line 2:", "exactly k and q"]);
    refuses("k=4 q=3\n2 1 5\n", "", &["line 2:", "'2 1 5'"]);
}

#[test]
fn what_is_no_pile_is_named() {
    for (text, word) in [
        ("nine", "not a number"),
        ("9x", "not a number"),
        ("1e3", "not a number"),
        ("+", "not a number"),
        ("9+1", "not a number"),
        ("\"9\"", "not a number"),
        ("-9", "minus"),
        ("−9", "minus"),
        ("9.5", "decimal point"),
        ("9.000", "decimal point"),
        ("18446744073709551616", "18446744073709551615"),
    ] {
        refuses(format!("4 3\n6\n{text}\n9\n"), "1 3\n", &["line 3:", &format!("'{text}'"), word]);
        refuses(format!("4 2\n6\n{text}"), "1 3\n", &["line 3:", word]);
    }
}

#[test]
fn k_out_of_range_points_to_the_lab() {
    for k in ["0", "33", "4294967300", "99999999999999999999999"] {
        refuses(format!("{k} 1\n5\n"), "", &["line 1:", k, "1 to 32", "marbles-lab"]);
    }
}

#[test]
fn what_may_be_thousands_is_refused() {
    for mark in [",", "，", "\u{A0}", "\u{2006}", "\u{2009}", "\u{202F}"] {
        for rest in ["", "\n", ",000\n", ".5\n", " 7\n"] {
            refuses(format!("4 3\n6\n9{mark}000{rest}"), "1 3\n", &["line 3:", "thousands"]);
        }
        accepts(format!("4 2\n6{mark}09\n"));
        accepts(format!("4 2\n6{mark}0009\n"));
        accepts(format!("4{mark}002\n6{mark} 009\n"));
    }
    refuses("4 9,000\n6\n", "", &["line 1:", "'9,000'"]);
    refuses("4 1\n9 000\n", "2 4\n", &["expected 1 pile", "found 2"]);
}

#[test]
fn the_count_of_piles_must_be_q() {
    assert_eq!(outcome(false, b"4 0\n").answers(), "");
    refuses("4 3\n6\n9\n", "1 3\n2 4\n", &["expected 3", "after 2"]);
    refuses("4 1\n6\n9\n5\n7\n", "1 3\n", &["line 3:", "expected 1", "found 4", "'9'"]);
    refuses("4 1\n6\n9\nend\n", "1 3\n", &["line 3:", "at least 2"]);
    refuses("4", "", &["'k q'"]);
    refuses("", "", &["'k q'"]);
}

#[test]
fn quotes_are_short_and_escaped() {
    refuses("4 1\n\x1B[2J\n", "", &[r"'\u{1b}'"]);
    refuses(b"4 1\n5\xE2\x80\n", "", &["line 2:", r"'5\xe2'"]);
    refuses("4 1\na\u{202E}b\n", "", &[r"'a\u{202e}b'"]);
    refuses(format!("4 1\n{}\n", "é".repeat(500)), "", &[&format!("'{}...'", "é".repeat(15))]);
}

#[test]
fn endless_input_is_refused() {
    for (start, rest, word) in [
        ("", "\0", "not text"),
        ("", "y\n", "title"),
        ("", "y", "too long"),
        ("4 1\n", "0", "too long"),
        ("4 1\n", "9", "too large"),
        ("4 1\n", "x", "not a number"),
        ("4 1\n", "5\n", "at least"),
    ] {
        let rest = rest.repeat(4096);
        run_on(&mut marbles(), once(start).chain(repeat(&*rest))).assert_fails(1, &[word]);
    }
}

#[test]
fn strict_accepts_only_the_contest() {
    assert_eq!(outcome(true, b"10 2\n1\n8998\n").answers(), "1\n0\n");
    let longest = format!("1 9000\n{}", "9000\n".repeat(9000));
    assert_eq!(outcome(true, longest.as_bytes()).answers().len(), 18_000);
    for (input, line, answers) in [
        ("11 1\n5\n", 1, 0),
        ("0 1\n5\n", 1, 0),
        ("4 0\n", 1, 0),
        ("4 9001\n", 1, 0),
        ("4  1\n5\n", 1, 0),
        ("4\t1\n5\n", 1, 0),
        ("4\n1\n5\n", 1, 0),
        ("4 1 5\n", 1, 0),
        ("4 1\r\n5\r\n", 1, 0),
        ("\u{FEFF}4 1\n5\n", 1, 0),
        ("title\n4 1\n5\n", 1, 0),
        ("4 2\n5\n0\n", 3, 1),
        ("4 2\n5\n9001\n", 3, 1),
        ("4 2\n5\n99999999999999999999\n", 3, 1),
        ("4 2\n5\n06\n", 3, 1),
        ("4 2\n5\n+6\n", 3, 1),
        ("4 2\n5\n６\n", 3, 1),
        ("4 2\n5\n 6\n", 3, 1),
        ("4 2\n5\n6 \n", 3, 1),
        ("4 2\n5\n6", 3, 1),
        ("4 2\n5\n\n6\n", 3, 1),
        ("4 1\n5\n\n", 3, 1),
        ("4 1\n5\n\x1A", 3, 1),
    ] {
        let run = outcome(true, input.as_bytes());
        run.assert_fails(1, &[&format!("line {line}:"), "--strict"]);
        assert_eq!(run.stdout.lines().count(), answers, "{input:?}");
    }
}
