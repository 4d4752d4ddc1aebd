//! Drives the engine in memory. The fuzzer and the seeded tests both use this.

use std::sync::{Mutex, PoisonError};

use marbles::Game;
use marbles::query::{Ahead, InputError, Kernel, MAX_INPUT, Session, Workspace};

#[derive(Debug, PartialEq)]
pub struct Transcript {
    pub answers: Vec<u8>,
    pub error: Option<String>,
}

/// How many piles the checked reader was spared, and how many of those were weighed.
#[derive(Clone, Copy)]
pub struct Spared {
    pub by_kernel: u64,
    pub by_weights: u64,
}

/// Every kernel that this machine can run.
pub fn kernels() -> Vec<Kernel> {
    Kernel::available().chain([Kernel::AVX512_ON_ARRAYS]).collect()
}

#[derive(Clone, Copy, Debug)]
pub struct Engine {
    pub game: Game,
    pub is_strict: bool,
    pub kernel: Kernel,
    /// Whether each piece is answered ahead, as a thread does it.
    pub works_ahead: bool,
}

impl Engine {
    pub const CHECKED: Self =
        Self { game: Game::Marbles, is_strict: false, kernel: Kernel::NONE, works_ahead: false };

    /// This engine with each kernel, working ahead and not.
    pub fn with_each_kernel(self) -> impl Iterator<Item = Self> {
        let both =
            move |kernel| [false, true].map(|works_ahead| Self { kernel, works_ahead, ..self });
        kernels().into_iter().flat_map(both)
    }

    /// Feeds `input` in pieces, whose sizes go round `sizes`. Also counts the kernel's piles.
    pub fn run(self, mut input: &[u8], sizes: &[usize]) -> (Transcript, Spared) {
        // These are too large for a test thread's stack.
        static MEMORY: Mutex<[Workspace; 2]> = Mutex::new([Workspace::EMPTY; 2]);
        let [own, spare] = &mut *MEMORY.lock().unwrap_or_else(PoisonError::into_inner);
        let mut session = Session::new(self.game, self.is_strict, own);
        let (mut answers, mut result) = (Vec::new(), Ok::<_, InputError>(()));
        for &size in sizes.iter().cycle() {
            let piece = input.split_off(..size.min(MAX_INPUT).min(input.len())).unwrap();
            // In an allocation of its own, so that a memory checker sees a load past either end.
            let piece = Box::<[u8]>::from(piece);
            result = match session.table().filter(|_| self.works_ahead) {
                _ if piece.is_empty() => session.finish(),
                None => session.feed(&piece, self.kernel),
                Some(table) => {
                    let mut ahead = Ahead::new(table, self.kernel, spare);
                    ahead.prepare(&piece);
                    session.catch_up(&piece, &mut ahead, |text| {
                        answers.extend(text);
                        Ok(())
                    })
                }
            };
            answers.extend(session.take_answers());
            if piece.is_empty() || result.is_err() {
                break;
            }
        }
        let error = result.err().map(|error| error.to_string());
        let (by_kernel, by_weights) = (session.piles_by_kernel(), session.piles_by_weights());
        (Transcript { answers, error }, Spared { by_kernel, by_weights })
    }
}

/// Asserts that every kernel, on the whole and on pieces, does what the checked reader does.
///
/// The first three bytes choose the game, the size of a piece and whether to supply a header, without
/// which few random inputs would reach the kernels. Returns the number of piles that were weighed.
pub fn assert_kernels_agree(data: &[u8]) -> u64 {
    let Some((&[mode, k, size], body)) = data.split_first_chunk() else { return 0 };
    let piles = body.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
    // Half of all inputs are the contest's own, which has a path to itself.
    let (game, k) = match k {
        ..128 => (Game::ALL[usize::from(mode) % 4], k % 32 + 1),
        _ => (Game::Marbles, k % 10 + 1),
    };
    let header = match mode >> 2 & 3 {
        0 => String::new(),
        1 => format!("{k} {}\n", u16::from(size) * 2),
        _ => format!("{k} {piles}\n"),
    };
    let input = [header.as_bytes(), body].concat();
    let (is_strict, mut weighed) = (mode >> 5 == 7, 0);
    let checked = Engine { game, is_strict, ..Engine::CHECKED };
    let (expected, _) = checked.run(&input, &[MAX_INPUT]);
    assert!(!expected.error.iter().any(|error| error.contains(char::is_control)));
    for engine in checked.with_each_kernel().chain([checked]) {
        for size in [MAX_INPUT, usize::from(size) * 3 + 1] {
            let (actual, spared) = engine.run(&input, &[size]);
            weighed += spared.by_weights;
            assert_eq!(
                actual,
                expected,
                "{engine:?} in pieces of {size} on {}",
                data.escape_ascii()
            );
        }
    }
    weighed
}
