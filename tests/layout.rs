//! Imports run one way, as `docs/design.md` says.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder, and the others that it may import.
const LAYERS: [(&str, &[&str]); 9] = [
    ("lookup", &[]),
    ("query", &["lookup"]),
    ("bin/marbles", &["lookup", "query", "system", "options", "exit", "program", "threads"]),
    ("search", &["lookup"]),
    ("pile/proof", &["lookup"]),
    ("pile", &["lookup", "search"]),
    ("games", &["lookup", "search", "pile"]),
    ("count", &["lookup", "search", "pile"]),
    ("report", &["lookup", "query", "search", "pile", "games", "count"]),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_folder_imports_only_those_below_it() {
    for (folder, allowed) in LAYERS {
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)) {
            let text = fs::read_to_string(&file).unwrap();
            for import in text.lines().filter_map(|line| line.strip_prefix("use crate::")) {
                let target = import.split([':', ';']).next().unwrap();
                assert!(target == folder || allowed.contains(&target), "{file:?} imports {import}");
            }
        }
    }
}
