//! Solves the built-in games, packs the answers, checks them and writes them as Rust.
//!
//! It includes two folders of the library: `lookup` for the games and the packed format, and
//! `proof` for the solver.

#[allow(dead_code, unexpected_cfgs, unused_imports)]
#[path = "src/lookup/mod.rs"]
mod lookup;
#[path = "src/proof/mod.rs"]
mod proof;

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use bitvec::{field::BitField, order::Lsb0, vec::BitVec};
use lookup::format::{Entry, PADDING, Shelf, first_bit};
use lookup::{Game, MAX_K, Moves};
use proof::recurrence::{State, States, row};
use proof::repeat::find_period;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The programming contest asks for k up to 10 and piles from 0 to 9000.
const CONTEST_K: u32 = 10;
const CONTEST_PILES: usize = 9001;
/// The piles that are solved. They go well past the stored rows, so that the fold is checked too.
const SOLVED_PILES: usize = 3 * CONTEST_PILES;

fn main() -> Result<()> {
    // Cargo also reruns this script whenever a file that it includes changes.
    println!("cargo::rerun-if-changed=build.rs");
    println!(
        "cargo::rustc-check-cfg=cfg(tables_are_built, could_be_freestanding, freestanding, avx512)"
    );
    println!("cargo::rustc-cfg=tables_are_built");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    if knows_avx512() {
        println!("cargo::rustc-cfg=avx512");
    }
    if can_do_without_libc() {
        link_without_libc(&out)?;
    }

    let mut shelves = String::new();
    let mut answers = BTreeSet::new();
    let mut most_rows = 0;
    for &game in Game::ALL {
        let (entries, bytes) = solve_shelf(game, &mut answers)?;
        most_rows = entries.iter().map(|it| it.start + it.length).fold(most_rows, u16::max);
        let name = game.name().to_uppercase().replace('-', "_");
        let size = bytes.len();
        let bytes = bytes.escape_ascii();
        writeln!(shelves, "static {name}_ENTRIES: [Entry; {MAX_K}] = {entries:?};")?;
        writeln!(shelves, "static {name}_BYTES: [u8; {size}] = *b\"{bytes}\";")?;
        writeln!(shelves, "pub(super) const {name}: Shelf = Shelf {{")?;
        writeln!(shelves, "    entries: &{name}_ENTRIES, bytes: &{name}_BYTES }};")?;
    }
    // The compiler would take seconds to find these. A line counts with its LF.
    let longest = answers.iter().map(|&row| Moves(row).to_string().len() + 1).fold(0, usize::max);
    writeln!(shelves, "pub(crate) const LONGEST_LINE: usize = {longest};")?;
    writeln!(shelves, "pub(crate) const MOST_FOLDED_ROWS: usize = {most_rows};")?;

    fs::write(out.join("shelves.rs"), shelves)?;
    fs::write(out.join("keys.rs"), perfect_hashes(&answers)?)?;
    Ok(())
}

/// Packs one game for every k, and adds its distinct rows to `answers`.
fn solve_shelf(game: Game, answers: &mut BTreeSet<u64>) -> Result<(Vec<Entry>, Vec<u8>)> {
    let mut entries = Vec::new();
    let mut bytes = Vec::new();
    for k in 1..=MAX_K {
        let takes = Vec::from_iter(1..=u64::from(k));
        // The solver leaves it to its caller to allocate, since the lab does that within a budget.
        let ring = vec![0; States::ring_length(k.into()) as usize];
        let mut solver = States::new(&[(1, k.into())], game.is_no_repeat(), game.is_misere(), ring);
        let mut states = Vec::new();
        solver.solve(&mut states, SOLVED_PILES);
        let depth = takes.len();
        let cells_per_pile = 1;
        let period =
            find_period(&states, depth, cells_per_pile).ok_or("a game has no proven period")?;
        let period = solver.period_of_moves(&states, period);

        let is_unfolded = cfg!(feature = "full-tables") && game == Game::Marbles && k <= CONTEST_K;
        let stored = (period.end() as usize).max(if is_unfolded { CONTEST_PILES } else { 0 });
        entries.push(Entry {
            offset: bytes.len().try_into()?,
            stored: stored.try_into()?,
            start: period.start.try_into()?,
            length: period.length.try_into()?,
        });
        bytes.extend(pack(&states, &takes, stored));

        let padded = [&bytes[..], &[0; PADDING]].concat();
        let rows =
            Shelf { entries: &entries, bytes: &padded }.rows(k).ok_or("a table is missing")?;
        for pile in 0..CONTEST_PILES.max(3 * stored) {
            let answer = row(&states, &takes, pile);
            assert_eq!(rows.get(pile as u64), answer, "{game}:{k} reads back wrongly at {pile}");
            answers.insert(answer);
        }
    }
    bytes.extend([0; PADDING]);
    Ok((entries, bytes))
}

/// The rows of the first `piles` piles, in the format that `lookup::format` reads.
fn pack(states: &[State], takes: &[u64], piles: usize) -> Vec<u8> {
    let width = takes.len() as u32;
    // Bytes, `Lsb0` and `store_le` are the one choice that reads the same on every target.
    let mut bits = BitVec::<u8, Lsb0>::repeat(false, first_bit(piles, width));
    for pile in 0..piles {
        bits[first_bit(pile, width)..first_bit(pile + 1, width)].store_le(row(states, takes, pile));
    }
    bits.into_vec()
}

/// The maps from a game's name to the game, and from a set of winning takes to its line.
fn perfect_hashes(answers: &BTreeSet<u64>) -> Result<String> {
    let mut games = phf_codegen::Map::new();
    for game in Game::ALL {
        games.entry(game.name(), format!("Game::{game:?}"));
    }
    let replies = |&row| (0..=MAX_K).map(move |last| Moves(row).without(last).bits());
    let mut lines = phf_codegen::Map::new();
    for mask in answers.iter().flat_map(replies).collect::<BTreeSet<_>>() {
        lines.entry(u32::try_from(mask)?, format!("\"{}\"", Moves(mask)));
    }
    Ok(format!(
        "static GAMES: phf::Map<&str, Game> = {};\nstatic LINES: phf::Map<u32, &str> = {};\n",
        games.build(),
        lines.build()
    ))
}

/// Whether the compiler has AVX-512, which came with Rust 1.89.
fn knows_avx512() -> bool {
    let version = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).arg("-V").output();
    version.is_ok_and(|version| !version.stdout.starts_with(b"rustc 1.88."))
}

/// Whether the program `marbles` can start by itself, with neither std nor a C library, if panics abort.
fn can_do_without_libc() -> bool {
    let targets = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"];
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    let needs_runtime = ["instrument-", "profile-generate", "sanitizer", "sancov", "panic=unwind"];
    cfg!(all(feature = "full-tables", not(feature = "std-main")))
        && targets.contains(&&*setting("TARGET"))
        && !needs_runtime.iter().any(|flag| flags.contains(flag))
        && !is_in_another_workspace()
}

/// Whether a panic aborts. Cargo does not say, but of this package's profiles only `release` does so.
fn aborts() -> bool {
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let name = if is_release { "CARGO_PROFILE_RELEASE_PANIC" } else { "CARGO_PROFILE_DEV_PANIC" };
    match &*setting(name) {
        "" => is_release,
        panic => panic == "abort",
    }
}

/// Whether the package is a member of another workspace. Cargo then ignores its profiles, which make
/// panics abort, and does not tell a build script what the workspace's own profiles do.
fn is_in_another_workspace() -> bool {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let root = cargo.args(["locate-project", "--workspace", "--message-format=plain"]).output();
    let root = root.ok().and_then(|root| String::from_utf8(root.stdout).ok());
    let root = root.and_then(|root| fs::canonicalize(root.trim_end()).ok());
    root.is_some() && root != fs::canonicalize("Cargo.toml").ok()
}

/// Link arguments reach every way of installing, which a `.cargo/config.toml` does not.
fn link_without_libc(out: &Path) -> Result<()> {
    // C compilers and bare linkers both know these flags, so a change of linker needs no rerun.
    // The program is not position-independent, since nothing would apply its relocations.
    let mut flags = Vec::from(["-nostdlib", "-static", "-no-pie"].map(String::from));
    // GNU ld and LLD read the script. A linker that the user has chosen, such as mold, may not.
    let chosen = setting("CARGO_ENCODED_RUSTFLAGS") + &setting("RUSTC_LINKER");
    let is_other = ["use-ld", "ld-path", "mold"].iter().any(|word| chosen.contains(word));
    if !is_other && setting("MOLD_PATH").is_empty() {
        // The copy stays valid when the checkout moves.
        let script = out.join("layout.ld");
        fs::write(&script, include_str!("src/bin/marbles/entry/layout.ld"))?;
        flags.extend([format!("-T{}", script.display()), "-znorelro".into()]);
    }
    if aborts() {
        println!("cargo::rustc-cfg=freestanding");
        flags.iter().for_each(|flag| println!("cargo::rustc-link-arg-bin=marbles={flag}"));
    } else {
        // Tests unwind, so they build that program for themselves.
        println!("cargo::rustc-cfg=could_be_freestanding");
        println!("cargo::rustc-env=FREESTANDING_LINK_ARGS={}", flags.join("\t"));
        println!("cargo::rustc-env=RUSTC={}", env::var("RUSTC")?);
    }
    Ok(())
}

/// An environment variable on which the build depends.
fn setting(name: &str) -> String {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).unwrap_or_default()
}
