//! The rules of a game that Python functions describe. The Python half numbers the positions.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use marbles_lab::ask::{Family, Meter, PlayedOn, WrittenPosition};
use marbles_lab::games::{Player, Ruleset};
use marbles_lab::{Limit, Outcome, Refusal, RefusalKind};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::search::raise;

type Turn = (u32, Player);

/// About what a small tuple and its number take in Python. Each position is held once.
const POSITION_BYTES: u64 = 128;

/// The way to the Python half.
pub struct Source {
    /// It has the methods `options`, `parts`, `label` and `pieces`.
    numbering: Py<PyAny>,
    is_impartial: bool,
    /// The highest number of a position so far.
    numbered: Cell<u32>,
    /// What the search has not yet paid for.
    new_bytes: Cell<u64>,
}

impl Source {
    pub fn new(numbering: &Py<PyAny>, is_impartial: bool) -> Self {
        let numbering = Python::attach(|py| numbering.clone_ref(py));
        Self { numbering, is_impartial, numbered: Cell::new(0), new_bytes: Cell::new(0) }
    }

    /// An exception cancels the search, and is raised when that has stopped.
    fn call<T: for<'py> FromPyObjectOwned<'py>>(
        &self,
        method: &str,
        arguments: impl for<'py> PyCallArgs<'py>,
    ) -> Result<T, Refusal> {
        let result = Python::attach(|py| {
            self.numbering.bind(py).call_method1(method, arguments)?.extract().map_err(Into::into)
        });
        result.map_err(|error| {
            raise(error);
            Limit::Cancelled.into()
        })
    }

    fn note(&self, numbers: impl Iterator<Item = u32>, bytes: usize) {
        let most = numbers.fold(self.numbered.get(), u32::max);
        let more = u64::from(most - self.numbered.replace(most)) * POSITION_BYTES;
        self.new_bytes.update(|it| it + more + bytes as u64);
    }
}

fn numbered(given: &WrittenPosition) -> Result<u32, Refusal> {
    let WrittenPosition::Numbered(at) = *given else {
        return Err(Refusal::invalid(RefusalKind::OutOfRange, "expected a position"));
    };
    Ok(at)
}

/// Each option is one position.
pub struct Described {
    source: Source,
    ending: Outcome,
    /// The last call, and what it returned.
    latest: RefCell<Option<(Turn, Vec<u32>)>>,
}

impl Described {
    pub fn new(source: Source, ending: Outcome) -> Self {
        Self { source, ending, latest: RefCell::default() }
    }

    fn options(&self, at: u32, player: Player) -> Result<Vec<u32>, Refusal> {
        let options = match self.latest.take() {
            Some((call, options)) if call == (at, player) => options,
            _ => self.source.call("options", (at, player == Player::Left))?,
        };
        self.source.note(options.iter().copied(), 0);
        self.latest.replace(Some(((at, player), options.clone())));
        Ok(options)
    }
}

impl Ruleset for Described {
    type Position = u32;
    /// The position that it reaches.
    type Move = usize;

    fn moves(&self, &at: &u32, player: Player) -> impl Iterator<Item = usize> {
        self.options(at, player).into_iter().flatten().map(|next| next as usize)
    }

    fn after(&self, _: &u32, _: Player, &next: &usize) -> u32 {
        next as u32
    }

    fn ending(&self, _: &u32, _: Player) -> Outcome {
        self.ending
    }

    fn is_impartial(&self) -> bool {
        self.source.is_impartial
    }

    fn new_bytes(&self) -> u64 {
        self.source.new_bytes.take()
    }

    fn check(&self, &at: &u32, player: Player) -> Result<u64, Refusal> {
        self.options(at, player).map(|_| 0)
    }
}

impl Family for Described {
    const PLAYED_ON: PlayedOn = PlayedOn::Unwritten;

    fn name(&self) -> String {
        "a Game".into()
    }

    fn moves_in_words(&self) -> String {
        "A function gives the moves.".into()
    }

    fn position(&mut self, given: &WrittenPosition, _: &mut Meter) -> Result<u32, Refusal> {
        numbered(given)
    }

    fn summary(&self, &at: &u32) -> String {
        self.source.call("label", (at,)).unwrap_or_default()
    }

    fn pieces(&self, &at: &u32) -> Option<Vec<u64>> {
        self.source.call("pieces", (at,)).ok()?
    }
}

/// Each run of equal parts in an option, and its length.
type Parts = Vec<(u32, usize)>;

/// Each option is a list of parts, and so is a position.
pub struct Splitting {
    source: Source,
    /// Whether equal parts are left out in pairs, which changes no Grundy value. One pair stays, so that
    /// a cycle through it is met.
    cancels: bool,
    known: RefCell<HashMap<Turn, Arc<[Parts]>>>,
}

impl Splitting {
    pub fn new(source: Source, cancels: bool) -> Self {
        Self { source, cancels, known: RefCell::default() }
    }

    fn options(&self, at: u32, player: Player) -> Result<Arc<[Parts]>, Refusal> {
        let player = if self.source.is_impartial { Player::Left } else { player };
        if let Some(options) = self.known.borrow().get(&(at, player)) {
            return Ok(options.clone());
        }
        let options: Vec<Parts> = self.source.call("parts", (at, player == Player::Left))?;
        // Python keeps them too.
        let bytes = options.iter().map(|parts| 112 + 80 * parts.len()).sum();
        self.source.note(options.iter().flatten().map(|part| part.0), bytes);
        Ok(self.known.borrow_mut().entry((at, player)).or_insert(options.into()).clone())
    }
}

impl Ruleset for Splitting {
    type Position = Vec<u32>;
    /// The place of a part times 2^32, plus the index of its option.
    type Move = u64;

    fn moves(&self, parts: &Vec<u32>, player: Player) -> impl Iterator<Item = u64> {
        let places = (0..parts.len()).filter(|&at| at == 0 || parts[at - 1] != parts[at]);
        places.flat_map(move |at| {
            let count = self.options(parts[at], player).map_or(0, |it| it.len() as u64);
            (0..count).map(move |option| (at as u64) << 32 | option)
        })
    }

    fn after(&self, parts: &Vec<u32>, player: Player, &mv: &u64) -> Vec<u32> {
        let mut next = parts.clone();
        let at = (mv >> 32) as usize;
        let options = self.options(next.remove(at), player).unwrap_or_default();
        for &(part, count) in options.get(mv as u32 as usize).into_iter().flatten() {
            next.extend(std::iter::repeat_n(
                part,
                if self.cancels { 2 - count % 2 } else { count },
            ));
        }
        next
    }

    fn is_impartial(&self) -> bool {
        self.source.is_impartial
    }

    fn canonical(&self, mut parts: Vec<u32>) -> Vec<u32> {
        parts.sort_unstable();
        parts
    }

    fn components(&self, parts: Vec<u32>) -> Vec<Vec<u32>> {
        parts.into_iter().map(|part| vec![part]).collect()
    }

    fn heap_bytes(&self, parts: &Vec<u32>) -> usize {
        16 + size_of_val(&parts[..])
    }

    fn new_bytes(&self) -> u64 {
        self.source.new_bytes.take()
    }

    fn check(&self, parts: &Vec<u32>, player: Player) -> Result<u64, Refusal> {
        let each = parts.chunk_by(u32::eq).map(|equal| self.options(equal[0], player).map(|_| 16));
        each.sum()
    }
}

impl Family for Splitting {
    const PLAYED_ON: PlayedOn = PlayedOn::Unwritten;

    fn name(&self) -> String {
        "a Game".into()
    }

    fn moves_in_words(&self) -> String {
        "A function gives the moves.".into()
    }

    fn position(&mut self, given: &WrittenPosition, _: &mut Meter) -> Result<Vec<u32>, Refusal> {
        Ok(vec![numbered(given)?])
    }

    fn summary(&self, parts: &Vec<u32>) -> String {
        let label = |&at: &u32| self.source.call::<String>("label", (at,)).unwrap_or_default();
        Vec::from_iter(parts.iter().map(label)).join(" + ")
    }

    fn pieces(&self, parts: &Vec<u32>) -> Option<Vec<u64>> {
        self.source.call("pieces", (*parts.first()?,)).ok()?
    }
}
