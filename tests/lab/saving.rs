//! What `-o` does to the file that is already there.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::process::run;
use crate::lab;

const PLOT: &str = "plot marbles:5 --to 300 -o";

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    drop(fs::remove_dir_all(&folder));
    fs::create_dir(&folder).unwrap();
    folder
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = empty_folder("failed-write");
    fs::write(folder.join("old.svg"), "old").unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {PLOT} old.svg");
    let mut limited = Command::new("sh");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_marbles-lab")]).current_dir(&folder);
    run(&mut limited, "").assert_fails(1, &["cannot write", "old.svg"]);
    assert_eq!(fs::read_to_string(folder.join("old.svg")).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn links_and_devices_are_written_through() {
    let (folder, plot) = (empty_folder("links"), lab(&format!("{PLOT} -")).answers());
    symlink("real.svg", folder.join("link.svg")).unwrap();
    // The link leads to nothing the first time.
    for _ in 0..2 {
        lab(&format!("{PLOT} links/link.svg")).answers();
        assert!(folder.join("link.svg").is_symlink());
        assert_eq!(fs::read_to_string(folder.join("real.svg")).unwrap(), plot);
    }
    assert_eq!(lab(&format!("{PLOT} /dev/stdout")).answers(), plot);
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = empty_folder("endings");
    lab(&format!("{PLOT} endings/plot.PNG")).assert_fails(2, &[".png", ".svg"]);
    lab("emit marbles:5 --lang c -o endings/table.rs").assert_fails(2, &[".rs"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
