//! Graph files, as other programs save them.

use serde_json::{Value, json};

use crate::common::process::{Run, run};
use crate::{assert_holds, command};

fn kayles(flags: &str, file: impl AsRef<[u8]> + Send) -> Run {
    run(&mut command(format!("distance - --game node-kayles --json {flags}").trim()), file)
}

fn answers(run: Run) -> Vec<Value> {
    run.answers().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Node-Kayles on a path of three vertices is won only by taking the middle one.
#[test]
fn a_path_is_read_without_doubt_in_every_format() {
    for (file, middle) in [
        ("node1,node2\nx,y\ny,z\n", json!("y")),
        ("first,second\n4,5\n5,6\n", json!(5)),
        ("TARGET;SOURCE\nx;y\n;\ny;z\n", json!("y")),
        ("4 5 0.25\n5 6 1.5\n", json!(5)),
        ("4 5 {'weight': 7, 'kind': 'road'}\n5 6 {}\n", json!(5)),
        ("# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n4\t5\n5\t6\n", json!(5)),
        (",source,target,weight\n0,x,y,3\n1,y,z,4\n", json!("y")),
        ("\"\",\"from\",\"to\"\n\"1\",\"x\",\"y\"\n\"2\",\"y\",\"z\"\n", json!("y")),
        ("Id,Type,Source,Target\n7,Undirected,x,y\n8,Undirected,y,z\n", json!("y")),
        ("sep=;\nSource;Target\nx;Le Mans\nLe Mans;z\n", json!("Le Mans")),
        ("from,to\nx,\"a \"\"b\"\", c\"\n\"a \"\"b\"\", c\",z\n", json!("a \"b\", c")),
        ("source\ttarget\n北京\tΑθήνα\nΑθήνα\tКиїв\n", json!("Αθήνα")),
        ("from to\nF# C#\nC# n#1 # a comment\n", json!("C#")),
        ("from,to\nx,y\ny,x\ny,y\ny,z\n", json!("y")),
        ("weight,a,b\n9,1,2\n9,2,3\n", json!(2)),
        ("Gewicht;Von;Nach\n7,5;1;2\n7,5;2;3\n", json!(2)),
        (",Unnamed: 0,u,v\n0,0,4,5\n1,1,5,6\n", json!(5)),
        ("year,city1,city2,km\n2020,1,2,8\n2020,2,3,8\n", json!(2)),
        ("# weight,source,target\n9,1,2\n9,2,3\n", json!(2)),
        ("3\n2\n0 1\n1 2\n", json!(1)),
        ("(0, 0) (0, 1) {}\n(0, 1) (0, 2) {}\n", json!("(0, 1)")),
        ("(0, 0) (0, 1)\n(0, 1) (0, 2)\n(0, 2)\n", json!("(0, 1)")),
        ("0 1 0\n1 0 1\n0 1 0\n", json!(1)),
        (",x,y,z\nx,0.0,1.0,0.0\ny,1.0,0.0,1.0\nz,0.0,1.0,0.0\n", json!("y")),
        ("3 2 1\n2 5\n1 5 3 7\n2 7\n", json!(2)),
        ("x|y\ny|z\n", json!("y")),
        ("x|y|{}\ny|z|{}\n", json!("y")),
        ("a,b,c\nb\nc\n", json!("a")),
        ("a|b|c\nb\nc\n", json!("a")),
        ("Old Town;b;c\nb\nc\n", json!("Old Town")),
        ("# GMT now\n(0, 1)\t(0, 0)\t(0, 2)\n(0, 0)\n(0, 2)\n", json!("(0, 1)")),
        ("# GMT now\n0 1\n1 0 2\n2 1\n", json!(1)),
        ("f(a,b),f(c,d)\nf(c,d),f(e,f)\n", json!("f(c,d)")),
        ("x: y\ny: z\n", json!("y")),
        ("c a comment\np edge 3 2\ne 1 2\ne 2 3\n", json!(2)),
        ("p tw 3 2\n1 2\n2 3\n", json!(2)),
        ("%%MatrixMarket matrix coordinate real general\n%\n3 3 2\n1 2 0.5\n2 3 1\n", json!(2)),
        ("home,away,km\nAyr,Rye,5\nRye,Ely,7\n", json!("Rye")),
        ("home,away,won1,won2\nAyr,Rye,1,2\nRye,Ely,2,0\n", json!("Rye")),
        ("parent,child\nAyr,Rye\nRye,Ely\n", json!("Rye")),
        (",home,away\n0,Ayr,Rye\n1,Rye,Ely\n", json!("Rye")),
        ("0,1\nAyr,Rye\nRye,Ely\n", json!("Rye")),
        ("Ayr,Rye\nRye,Ely\n", json!("Rye")),
        ("Ayr,Rye,road\nRye,Ely,road\nRye,Ayr,rail\n", json!("Rye")),
        ("source\ttarget\nAyr\tRye, Kent\nRye, Kent\tEly\n", json!("Rye, Kent")),
        ("\tsource\ttarget\n0\t4\t5\n1\t5\t6\n", json!(5)),
        ("v1 v2\nv2 v3\n", json!("v2")),
        ("0 1 5\n1 2 1\n", json!(1)),
        ("4 5 0,5\n5 6 1,5\n", json!(5)),
        ("1 2 3\n2 1\n3 1\n", json!(1)),
        ("Bg\n", json!(1)),
        (":Bd\n", json!(1)),
        ("from,to\n1,9007199254740993\n9007199254740993,2\n", json!("9007199254740993")),
    ] {
        let run = kayles("", file);
        assert_eq!(run.stderr, "", "{file:?}");
        let expected = json!({"class": "N", "grundy": 2, "left": [middle], "right": [middle]});
        assert_eq!(answers(run), [expected], "{file:?}");
    }
}

#[test]
fn lone_vertices_are_kept() {
    // A path of three has the value 2, an edge 1, and a lone vertex 1.
    for (file, grundy) in [
        ("p edge 4 2\ne 1 2\ne 2 3\n", 3),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n4 4 2\n2 1\n3 2\n", 3),
        ("x: y\ny: z\nw:\n", 3),
        ("0 1\n2 2\n", 0),
        ("a,b\nz\nb,a\n", 0),
        ("source,target\n0,1.0\n2,\n", 0),
        ("3\n0 1\n", 0),
        ("# GMT now\n3\n0 1\n1 0\n", 0),
    ] {
        assert_eq!(answers(kayles("", file))[0]["grundy"], grundy, "{file:?}");
    }
}

#[test]
fn what_is_skipped_gets_a_note() {
    for (file, skipped) in [
        ("Road network,\nSource,Target\nx,y\ny,z\n", "'Road network"),
        ("Road network,\nx,y\ny,z\n", "'Road network"),
        ("Road network\nx\ty\ny\tz\n", "'Road network"),
        ("Roads;;\n;;\nSource;Target;Km\nx;y;1\ny;z;2\n", "'Roads"),
        ("Roads\nSaved,2020-01-31,\nSource,Target,Km\nx,y,1\ny,z,2\n", "'Saved,2020-01-31"),
        ("Roads\nx: y\ny: z\n", "'Roads"),
        ("Source,Target,Km\nx,y,1\ny,z,2\nTotal,,3\n", "totals"),
        ("Source,Target,Km\nx,y,1\n,Subtotal:,1\ny,z,2\n,,3\n", "totals"),
        ("x,y,1\ny,z,2\nGrand total,,3\n", "totals"),
        ("from,to\nx,y\nfrom,to\ny,z\n", "copy of the heading"),
    ] {
        let run = kayles("", file);
        assert_holds(&run.stderr, &["note:", skipped]);
        let expected = json!({"class": "N", "grundy": 2, "left": ["y"], "right": ["y"]});
        assert_eq!(answers(run), [expected], "{file:?}");
    }
}

#[test]
fn two_likely_readings_are_refused_and_a_flag_chooses() {
    for (file, flags) in [
        ("Island,Bridge\nx,y\n", [("--header", 1), ("--no-header", 0)]),
        ("home,away\nAyr,Rye\nRye,Ely\n", [("--header", 2), ("--no-header", 3)]),
        ("Road network,\nhome,away\nAyr,Rye\nRye,Ely\n", [("--header", 2), ("--no-header", 3)]),
        ("Room,Next\nRoom1,Room2\n", [("--header", 1), ("--no-header", 0)]),
        ("u v\na b\n", [("--header", 1), ("--no-header", 0)]),
        ("source target\ntarget c\n", [("--header", 1), ("--no-header", 2)]),
        ("Roads\nAyr,Rye\nRye,Ely\n", [("--header", 2), ("--no-header", 3)]),
        ("4 3\n1 2\n1 3\n1 4\n", [("--header", 1), ("--no-header", 2)]),
        ("3 1\n1 2\n", [("--header", 0), ("--no-header", 2)]),
        ("0,1\n5,6\n", [("--header", 1), ("--no-header", 0)]),
        ("0,1,2\n1,2,0.5\n2,3,0.5\n", [("--header", 2), ("--no-header", 0)]),
        ("start end\nx y\ny z\n", [("--header", 2), ("--no-header", 3)]),
        ("5 7\n7 8 3\n", [("--from edges", 2), ("--from adjacency", 1)]),
        ("b a c\n", [("--from edges", 1), ("--from adjacency", 2)]),
    ] {
        kayles("", file).assert_fails(1, &["could be", flags[0].0, flags[1].0]);
        for (flag, grundy) in flags {
            assert_eq!(answers(kayles(flag, file))[0]["grundy"], grundy, "{file:?} {flag}");
        }
    }
}

#[test]
fn a_doubt_is_refused_until_the_format_is_named() {
    for (file, doubt, format, grundy) in [
        ("\"from\",\"to\"\n\"x\",NA\n", "missing value", "edges", 1),
        ("% bip unweighted\n1 1\n1 2\n", "bipartite", "edges", 1),
        ("# Nodes: 6 Edges: 2\n1 2\n2 3\n", "more vertices", "edges", 2),
        ("% sym unweighted\n% 2 6 6\n1 2\n2 3\n", "more vertices", "edges", 2),
        ("0-1,1-2\n", "'0-1'", "edges", 1),
        ("0 1, 1 2\n", "one edge a line", "edges", 1),
        ("(0,1),(1,2)\n", "looks like an edge", "edges", 1),
        ("from,to\nOld Town,a\nOld\u{A0}Town,b\n", "look alike", "edges", 0),
        ("from,to\nP\u{430}ris,a\nParis,b\n", "look alike", "edges", 0),
        ("from,to\n#rust,go\ngo,c\n", "comment", "edges", 1),
        ("from,to\na,b\nSaved today,\n", "one end", "edges", 0),
        ("from,to,km\na,b,5\nSuma,,5\n", "one end", "edges", 0),
        ("from,to\na,b\nb,c\nRows,2\n", "footer", "edges", 3),
        ("from,to,km\na,b,5\nTotal,all,5\n", "totals", "edges", 0),
        ("from,to\nRye, Kent,Ayr\n", "more cells", "edges", 1),
        ("from,to\n0,1\n1,2\nRows,2\n", "has a name", "edges", 0),
        (",1\n1,2\n", "one end", "edges", 1),
        ("from,to\na,Rye\nRye.,b\n", "look alike", "edges", 0),
        ("0 1\n1 O\n", "has a name", "edges", 2),
        ("a\tpp\tb\na\tpp\td\n", "columns", "edges", 1),
        ("p,q,r\n9,1,2\n9,2,3\n", "columns", "edges", 2),
        ("0,0,1\n1,1,2\n", "columns", "edges", 0),
        ("3 1\n0 2\n3 1\n0 1\n", "another graph", "edges", 0),
        ("a b c\nb\nc\nEnd\n", "footer", "adjacency", 3),
        ("0 1 0\n0 0 1\n0 0 0\n", "not symmetric", "matrix", 2),
        ("p edge 3 5\ne 1 2\n", "number of edges", "dimacs", 0),
        ("%%MatrixMarket\n3 3 2\n1 2 1\n2 3 0\n", "weight 0", "matrix-market", 0),
    ] {
        let flag = format!("--from {format}");
        kayles("", file).assert_fails(1, &[doubt, &flag]);
        assert_eq!(answers(kayles(&flag, file))[0]["grundy"], grundy, "{file:?}");
    }
}

#[test]
fn a_doubt_that_no_flag_settles_names_the_edit_that_does() {
    kayles("--from edges", "1 07\n7 2\n").assert_fails(1, &["'7' and '07'", "rename"]);
    kayles("", "4\n0 1\n1 2\n2 0\n1 0\n").assert_fails(1, &["vertices or the edges", "'n m'"]);
    kayles("--header", "Roads\nhome,away\nAyr,Rye\n").assert_fails(1, &["line 2", "put a #"]);
    kayles("", b"from,to\nK\xF6ln,Bonn\n").assert_fails(1, &["Windows-1252"]);
}

#[test]
fn each_graph_of_a_list_gets_an_answer() {
    let answers = answers(kayles("", "Bw\nBg\n\n:Bd\n"));
    let found = Vec::from_iter(answers.iter().map(|one| json!([one["line"], one["grundy"]])));
    assert_eq!(found, [json!([1, 1]), json!([2, 2]), json!([4, 2])]);
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (file, name) in [
        ("graph G {\n  a -- b;\n}\n", "DOT"),
        ("graph [\n  node [ id 0 ]\n]\n", "GML"),
        ("<?xml version=\"1.0\"?>\n<graphml>\n</graphml>\n", "GraphML"),
    ] {
        kayles("", file).assert_fails(1, &[name, "not read"]);
    }
}

#[test]
fn a_file_that_fits_no_format_is_refused_at_its_line() {
    for (file, line) in [
        ("1: 2\n2: 1\n\nAcyclic: Yes\n", "line 4"),
        ("a: b\nb: a\n\nAcyclic: Yes\n", "line 4"),
        ("1: 2\n2: 1\n\n1: 2\n2: 1 3\n3: 2\n", "line 4"),
        ("3 2\n0 2  1 2\n3 3\n0 1  0 2  1 2\n", "line 1"),
        ("7 2\n3 4  5 6\n", "line 1"),
        ("3 3 1\n0 1  0 2  1 2\n", "line 1"),
        ("\nGraph 1, order 2.\n  0 : 1;\n  1 : 0;\n", "line 2"),
        ("0 1\n1 {}\n1 0\n", "line 2"),
        ("a b\nb (c\n", "line 2"),
        ("0 2 5\n2 0 1\n5 1 0\n", "line 1"),
    ] {
        kayles("", file).assert_fails(1, &[line]);
    }
}

#[test]
fn a_label_that_holds_a_delimiter_needs_quotes() {
    for flags in ["", "--from edges", "--from adjacency"] {
        kayles(flags, "a,b;c\nd,e;f\n").assert_fails(1, &["only in quotes"]);
    }
    assert_eq!(answers(kayles("--from adjacency", "a,b,c\nb\nc\n"))[0]["grundy"], 2);
    assert_eq!(answers(kayles("--no-header", "\"a,b\";c\nd;\"e|f\"\n"))[0]["grundy"], 0);
}

#[test]
fn a_refusal_names_the_format_that_would_read_the_file() {
    kayles("", "a\n1\nb\n").assert_fails(1, &["--from adjacency"]);
    kayles("--from metis", "x y\ny z\n").assert_fails(1, &["--from edges or --from adjacency"]);
}

#[test]
fn file_flags_on_a_built_in_board_are_refused() {
    crate::lab("distance path:3 --game col --header").assert_fails(2, &["--header", "files"]);
}

#[test]
fn any_label_makes_well_formed_svg() {
    let svg = run(&mut command("distance - --game col -o -"), "from,to\n\"a\u{B}b\",c\u{FFFF}\n")
        .answers();
    assert!(!svg.contains(['\u{B}', '\u{FFFF}']), "{svg}");
}

#[test]
fn a_vertex_named_none_is_not_mistaken_for_no_move() {
    let text = run(&mut command("distance - --game node-kayles"), "x none\nnone z\n").answers();
    assert_holds(&text, &["(blue): \"none\"\n"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_prompt() {
    if crate::common::process::has_or_skip("script") {
        let mut terminal = std::process::Command::new("script");
        terminal.args(["-qec", "\"$LAB\" distance - --game col", "/dev/null"]);
        terminal.env("LAB", command("").get_program());
        let shown = run(&mut terminal, "0 1\n\x04").answers();
        assert_holds(&shown, &["type one edge a line", "Class P"]);
    }
}

#[test]
fn rows_that_look_like_a_heading_or_a_comment_change_no_graph_unseen() {
    for second in ["Source,Target", "\"source\",\"target\"", "from,to"] {
        let joined = format!("source,target\na,b\nb,c\n{second}\nc,d\n");
        kayles("", &joined).assert_fails(1, &["line 4", "second heading"]);
    }
    kayles("", "source,target\n#1,#2\n#2,a\na,b\n").assert_fails(1, &["#1,#2"]);
}
