//! Writes a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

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
            let path = quoted(&path);
            let own = endings[0];
            return Err(Exit::Usage(format!(
                "{path} promises a .{ending} file, but this writes .{own}; end the name with .{own}"
            )));
        }
        Ok(Self(path))
    }

    /// For a file that is written as well as the answer, which has stdout to itself.
    pub fn beside_answer(path: PathBuf, endings: &[&str]) -> Result<Self> {
        let file = Self::new(path, endings)?;
        if file.is_stdout() {
            return Err(Exit::Usage(
                "the answer goes to stdout, so name a file instead of -".into(),
            ));
        }
        Ok(file)
    }

    /// For a picture that goes with an answer, or on stdout takes its place.
    pub fn for_picture(path: Option<PathBuf>, out: &Output) -> Result<Option<Self>> {
        let picture = path.map(|path| Self::new(path, &["svg"])).transpose()?;
        if picture.as_ref().is_some_and(Self::is_stdout) {
            out.refuse_json("a picture")?;
        }
        Ok(picture)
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

/// Writes beside the file and then renames. Where that cannot stand in for the old file, it writes
/// into that, as the shell's `>` does.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let Some((mut new, target)) = stand_in(path) else { return fs::write(path, text) };
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    // A mounted file cannot be renamed over, nor another user's in a sticky folder.
    new.persist(target).map(drop).or_else(|_| fs::write(path, text))
}

/// An empty file with the owner and the permissions that `path` is to have, and where it must go.
fn stand_in(path: &Path) -> Option<(NamedTempFile, PathBuf)> {
    let target = final_name(path)?;
    let new = Builder::new().make_in(target.parent()?, |name| File::create_new(name)).ok()?;
    if let Ok(old) = fs::metadata(&target) {
        // A device cannot be replaced, and a rename would get past a file's write protection.
        if !old.is_file() || File::options().write(true).open(&target).is_err() {
            return None;
        }
        #[cfg(unix)]
        std::os::unix::fs::fchown(&new, Some(old.uid()), Some(old.gid())).ok()?;
        // Some file systems have no permissions to copy.
        drop(new.as_file().set_permissions(old.permissions()));
    }
    Some((new, target))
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
