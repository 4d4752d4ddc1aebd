//! Writes a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::exit::{Exit, Result};
use crate::output::{Output, quoted};

/// The endings of names that promise a format.
const FORMATS: [&str; 31] = [
    "svg", "svgz", "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "avif", "ico", "pdf",
    "eps", "ps", "tex", "csv", "json", "xlsx", "docx", "gz", "zip", "c", "h", "cpp", "hpp", "rs",
    "py", "java", "js", "wasm",
];

/// Where `-o` sends a result.
pub struct Destination(PathBuf);

impl Destination {
    /// Refuses a name that promises a format other than those with the `endings`.
    pub fn new(path: PathBuf, endings: &[&str]) -> Result<Self> {
        let ending = path
            .extension()
            .map(|ending| ending.to_string_lossy().to_lowercase())
            .unwrap_or_default();
        if FORMATS.contains(&&*ending) && !endings.contains(&&*ending) {
            let (path, own) = (quoted(&path), endings[0]);
            return Err(Exit::Usage(format!(
                "{path} promises a .{ending} file, but this writes .{own}; end the name with .{own}"
            )));
        }
        Ok(Self(path))
    }

    pub fn is_stdout(&self) -> bool {
        self.0 == Path::new("-")
    }

    pub fn save(&self, text: &str, out: &mut Output) -> Result {
        if self.is_stdout() {
            return Ok(out.write_all(text.as_bytes())?);
        }
        replace(&self.0, text)
            .map_err(|error| Exit::Data(format!("cannot write {}: {error}", quoted(&self.0))))
    }
}

/// Writes beside the file and then renames.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let Some(target) = final_name(path).filter(|_| old.as_ref().is_none_or(fs::Metadata::is_file))
    else {
        // A device, a pipe or an open descriptor cannot be replaced.
        return fs::write(path, text);
    };
    if old.is_some() {
        // A rename would get past a file's own write protection.
        File::options().write(true).open(&target)?;
    }
    let beside =
        |attempt| target.with_file_name(format!(".marbles-{}-{attempt}.tmp", std::process::id()));
    let attempts = (0..100).map(beside).map(|name| Ok((File::create_new(&name)?, name)));
    let is_taken = |made: &io::Result<_>| {
        made.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
    };
    let (mut file, name) = match attempts.into_iter().find(|made| !is_taken(made)) {
        // A file may be writable in a folder that is not.
        Some(Err(error)) if error.kind() == ErrorKind::PermissionDenied => {
            return fs::write(path, text);
        }
        made => made.ok_or(ErrorKind::AlreadyExists)??,
    };
    // Some file systems have no permissions to copy.
    old.map(|old| file.set_permissions(old.permissions()));
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&name, &target)).inspect_err(|_| drop(fs::remove_file(&name)))
}

/// Where symbolic links lead, even if nothing is there yet. None for an open descriptor or a loop.
fn final_name(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = path.parent()?.join(next),
            Err(_) => return Some(path),
        }
    }
    None
}
