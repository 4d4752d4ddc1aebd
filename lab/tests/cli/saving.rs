//! What `-o` does to the file that is already there.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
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

/// Only root can give a file away, or run as another user.
#[test]
fn a_file_keeps_its_owner_and_is_written_where_a_rename_fails() {
    const NOBODY: u32 = 65534;
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (folder.path().join("plot.svg"), folder.path().join("lab"));
    fs::write(&file, "old").unwrap();
    let is_root = chown(&file, Some(NOBODY), None).is_ok();
    let owner = fs::metadata(&file).unwrap().uid();
    lab(&format!("{PLOT} {}", file.display())).answers();
    assert_eq!(fs::metadata(&file).unwrap().uid(), owner);
    if is_root {
        fs::write(&file, "old").unwrap();
        chown(&file, Some(0), None).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o666)).unwrap();
        fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o1777)).unwrap();
        run(Command::new("cp").arg(env!("CARGO_BIN_EXE_marbles-lab")).arg(&program), "").answers();
        run(Command::new(program).args(PLOT.split(' ')).arg(&file).uid(NOBODY), "").answers();
    }
    assert!(fs::read_to_string(&file).unwrap().starts_with("<svg"));
}
