//! Solves the built-in games, packs the answers, checks them and writes them as Rust.

extern crate alloc;

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// The library's own solver and packer, of which this script needs only a part.
#[allow(dead_code)]
#[path = "src"]
mod library {
    pub mod budget;
    pub mod game;
    pub mod moves;
    pub mod period;
    pub mod refusal;
    pub mod rules;
    pub mod set;
    pub mod solve {
        pub mod recurrence;
        pub mod tape;
    }
    pub mod table {
        pub mod format;
        pub mod pack;
    }
}

use library::table::format::{Entry, PADDING, Shelf};
use library::table::pack::{pack, row};
use library::{budget, game, moves, period, refusal, rules, set, solve};
use {budget::Budget, game::Game, moves::Moves, rules::Rules, solve::recurrence::States};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FULL_TABLES: bool = cfg!(feature = "full-tables");
const CONTEST_K: u32 = 10;
const CONTEST_PILES: usize = 9001;
const MAX_K: u32 = if FULL_TABLES { 32 } else { CONTEST_K };

fn main() -> Result<()> {
    // Cargo also reruns this script whenever a module that it includes changes.
    println!("cargo::rerun-if-changed=build.rs");
    choose_entry();

    let mut shelves = format!("pub(super) const MAX_K: u32 = {MAX_K};\n");
    let mut answers = BTreeSet::new();
    for &game in Game::ALL {
        let (entries, bytes) = solve_shelf(game, &mut answers)?;
        let name = game.name().to_uppercase().replace('-', "_");
        writeln!(shelves, "static {name}_ENTRIES: [Entry; {MAX_K}] = {entries:?};")?;
        writeln!(
            shelves,
            "static {name}_BYTES: [u8; {}] = *b\"{}\";",
            bytes.len(),
            bytes.escape_ascii()
        )?;
        writeln!(shelves, "pub(super) const {name}: Shelf = Shelf {{")?;
        writeln!(shelves, "    entries: &{name}_ENTRIES, bytes: &{name}_BYTES }};")?;
    }

    let out = env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?;
    fs::write(Path::new(&out).join("shelves.rs"), shelves)?;
    fs::write(Path::new(&out).join("keys.rs"), perfect_hashes(&answers)?)?;
    Ok(())
}

/// Packs one game for every k, and adds its distinct rows to `answers`.
fn solve_shelf(game: Game, answers: &mut BTreeSet<u64>) -> Result<(Vec<Entry>, Vec<u8>)> {
    let (mut entries, mut bytes) = (Vec::new(), Vec::new());
    for k in 1..=MAX_K {
        let rules = Rules::named(game, k.into())?;
        let mut tape = States::tape(&rules, Budget::default())?;
        let period = tape.period_of_moves(rules.takes())?;
        let folded = usize::try_from(period.end())?;
        let unfolded = FULL_TABLES && game == Game::Marbles && k <= CONTEST_K;
        let stored = if unfolded { folded.max(CONTEST_PILES) } else { folded };
        // Going well past the stored rows checks the fold too.
        let checked = CONTEST_PILES.max(3 * stored);
        tape.extend_to(checked).map_err(refusal::Refusal::from)?;

        entries.push(Entry {
            offset: bytes.len().try_into()?,
            stored: stored.try_into()?,
            start: period.start.try_into()?,
            period: period.length.try_into()?,
        });
        bytes.extend(pack(&tape, rules.takes(), stored));

        let padded = [&bytes[..], &[0; PADDING]].concat();
        let rows =
            Shelf { entries: &entries, bytes: &padded }.rows(k).ok_or("a table is missing")?;
        for pile in 0..checked {
            let answer = row(&tape, rules.takes(), pile);
            assert_eq!(
                rows.get(pile as u64),
                answer,
                "{game}:{k} reads back wrongly at pile {pile}"
            );
            answers.insert(answer);
        }
    }
    bytes.extend([0; PADDING]);
    Ok((entries, bytes))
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

/// Links the binary `marbles` without a C library, on the targets whose system calls it knows.
///
/// Link arguments reach every way of installing, which `.cargo/config.toml` does not.
fn choose_entry() {
    println!("cargo::rustc-check-cfg=cfg(freestanding)");
    let target = env::var("TARGET").unwrap_or_default();
    let known = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"].contains(&&*target);
    if !known || cfg!(feature = "std-main") {
        return;
    }
    println!("cargo::rustc-cfg=freestanding");
    // A C compiler adds start-up files unless it is told not to. A bare linker knows no such flags.
    let is_bare = env::var("RUSTC_LINKER").is_ok_and(|linker| linker.ends_with("ld"));
    let compiler_flags: &[&str] = if is_bare { &[] } else { &["-nostartfiles", "-nostdlib"] };
    // Not position-independent: nothing would apply the relocations.
    for flag in compiler_flags.iter().chain(&["-static", "-no-pie"]) {
        println!("cargo::rustc-link-arg-bin=marbles={flag}");
    }
}
