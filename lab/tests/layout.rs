//! Imports run one way, as `docs/dev/design.md` says.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder, and the others that it may import.
type Layers = &'static [(&'static str, &'static str)];

const CORE: Layers = &[
    ("lookup", ""),
    ("proof", "lookup"),
    ("query", "lookup"),
    ("bulk", "lookup query"),
    ("bin/marbles", "lookup query chunks exit options program system threads"),
];

const LAB: Layers = &[
    ("support", ""),
    ("input", "support"),
    ("expression", "support"),
    ("automata", "support expression"),
    ("engine", "support input"),
    ("families", "support input expression automata engine"),
    ("count", "support families"),
    ("claims", "support expression automata engine families count"),
    ("ask", "support input engine families"),
    ("emit", "support expression automata engine families ask"),
    ("report", "support input automata engine families count claims emit ask"),
    ("contest", "support input engine families emit ask report"),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The top modules that some code names, in a module that is `depth` below the root.
fn named_modules(code: &str, depth: usize) -> Vec<String> {
    let code = Vec::from_iter(code.lines().map(|line| line.split("//").next().unwrap())).join(" ");
    let code = code.replace(&"super::".repeat(depth), "crate::").replace("in crate::", "");
    let heads = |path: &str| {
        let Some(group) = path.strip_prefix('{') else { return vec![first_word(path)] };
        let (mut heads, mut nesting) = (vec![first_word(group)], 0);
        for (at, character) in group.char_indices() {
            match character {
                '{' => nesting += 1,
                '}' if nesting == 0 => break,
                '}' => nesting -= 1,
                ',' if nesting == 0 => heads.push(first_word(&group[at + 1..])),
                _ => {}
            }
        }
        heads
    };
    code.split("crate::").skip(1).flat_map(heads).filter(|head| !head.is_empty()).collect()
}

fn first_word(text: &str) -> String {
    text.trim_start().chars().take_while(|&next| next.is_alphanumeric() || next == '_').collect()
}

#[test]
fn every_way_to_name_a_module_is_seen() {
    let code = "pub use crate::a::X;\n  use crate::{b::{Y, Z}, c};\nfn f() { super::super::d::g(super::h()) } // crate::e";
    assert_eq!(named_modules(code, 2), ["a", "b", "c", "d"]);
}

#[test]
fn each_folder_imports_only_those_below_it() {
    check("../src", CORE);
    check("src", LAB);
}

fn check(root: &str, layers: Layers) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
    for entry in fs::read_dir(&root).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        assert!(
            name.ends_with(".rs")
                || name == "bin"
                || layers.iter().any(|(folder, _)| folder.starts_with(&name)),
            "{name}"
        );
    }
    for (folder, allowed) in layers.iter().copied() {
        for file in sources(&root.join(folder)) {
            let (path, text) =
                (file.strip_prefix(&root).unwrap(), fs::read_to_string(&file).unwrap());
            let depth = path.iter().filter(|name| *name != "mod.rs").count();
            // A unit test's module is one deeper, and may use anything.
            for name in named_modules(text.split("#[cfg(test)]").next().unwrap(), depth) {
                let is_allowed = name == folder || allowed.split(' ').any(|other| other == name);
                assert!(is_allowed || path.ends_with("keys.rs"), "{path:?} imports {name}");
            }
        }
    }
}
