//! Runs each `console` block of the README and the docs, and compares what it prints.
#![cfg(unix)]

mod common;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

#[test]
fn every_console_example_is_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let marbles = common::marbles();
    let binaries = marbles.parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let folders = [".", "lab", "docs", "docs/dev"].map(|it| fs::read_dir(root.join(it)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let (folder, mut examples) = (tempfile::tempdir().unwrap(), 0);
    for page in files.filter(|page| page.extension().is_some_and(|end| end == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1) {
            let block = block.split_once("\n```").unwrap().0;
            let needs = [("Proven for all", "z3"), ("python3 ", "python3")];
            if needs.iter().any(|it| block.contains(it.0) && !common::process::has_or_skip(it.1)) {
                continue;
            }
            for example in block.split("\n$ ").skip(1) {
                // A command goes on after a line that ends with `&&`.
                let example = example.replace("&&\n", "&& ");
                let (command, expected) = example.split_once('\n').unwrap_or((&example, ""));
                let mut shell = Command::new("sh");
                shell.args(["-c", &format!("exec 2>&1; {command}")]);
                shell.env("PATH", &path).current_dir(&folder);
                let printed = common::process::run(&mut shell, "").stdout;
                assert_eq!(printed.trim_end(), expected.trim_end(), "{page:?}: {command}");
                examples += 1;
            }
        }
    }
    assert!(examples > 0);
}
