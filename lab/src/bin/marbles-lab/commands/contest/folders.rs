//! Writes a test set or a package, whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};

use marbles::query::Limits;
use marbles_lab::contest::{cases, package};
use marbles_lab::{Budget, Game};

use crate::exit::{Exit, Result};
use crate::output::{Output, note, quoted};

fn unwritable(path: &Path, error: io::Error) -> Exit {
    Exit::Data(format!("cannot write {}: {error}", quoted(path)))
}

fn taken(path: &Path) -> Exit {
    Exit::Data(format!(
        "{} exists already, so nothing was written; name another folder",
        quoted(path)
    ))
}

pub fn write_cases(
    dir: &Path,
    game: Game,
    limits: Limits,
    seed: u64,
    budget: Budget,
    out: &mut Output,
) -> Result {
    let cases = cases(game, limits, seed, budget)?;
    let width = cases.len().to_string().len().max(2);
    let paths =
        |number: usize| ["in", "out"].map(|end| dir.join(format!("{number:0width$}.{end}")));
    if let Some(path) =
        (1..=cases.len()).flat_map(paths).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(taken(&path));
    }
    fs::create_dir_all(dir).map_err(|error| unwritable(dir, error))?;
    let mut mv = Vec::new();
    let written = (1..).zip(&cases).try_for_each(|(number, case)| {
        paths(number).into_iter().zip(case.files(budget)?).try_for_each(|(path, text)| {
            let file = File::create_new(&path).inspect(|_| mv.push(path.clone()));
            file.and_then(|mut file| file.write_all(text.as_bytes()))
                .map_err(|error| unwritable(&path, error))
        })
    });
    // Half a set could be taken for a whole one.
    written.inspect_err(|_| mv.iter().for_each(|path| drop(fs::remove_file(path))))?;
    Ok(writeln!(out, "Wrote {} tests to {}.", cases.len(), quoted(dir))?)
}

/// Builds the package beside its place, and then moves it there.
pub fn write_package(
    dir: &Path,
    game: Game,
    limits: Limits,
    seed: u64,
    budget: Budget,
    out: &mut Output,
) -> Result {
    if dir.symlink_metadata().is_ok() && !dir.read_dir().is_ok_and(|mut all| all.next().is_none()) {
        return Err(taken(dir));
    }
    let failed = |error| unwritable(dir, error);
    let target = path::absolute(dir).map_err(failed)?;
    let parent = target.parent().unwrap_or(&target);
    let scratch =
        fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent)).map_err(failed)?;
    // Only its owner may read the scratch folder itself.
    let draft = scratch.path().join("package");
    let notes = package(game, limits, seed, budget, |name, text| {
        let path = draft.join(name);
        let mv = fs::create_dir_all(path.parent().unwrap_or(&draft));
        mv.and_then(|()| fs::write(path, text)).map_err(failed)
    })?;
    fs::rename(draft, &target).map_err(failed)?;
    notes.into_iter().for_each(|text| note(Some(text)));
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    let is_short_name = name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    note((!is_short_name).then_some("Kattis wants a folder named with only a to z and digits"));
    Ok(writeln!(out, "Wrote the package {}.", quoted(dir))?)
}
