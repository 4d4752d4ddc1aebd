//! Drives the engine in memory. The fuzzer and the seeded tests both use this.

use std::cell::RefCell;

use marbles::Game;
use marbles::query::{Kernel, MAX_INPUT, Session, Workspace};

#[derive(Debug, PartialEq)]
pub struct Transcript {
    pub answers: Vec<u8>,
    pub fault: Option<String>,
}

/// Feeds `input` in pieces of the sizes that `piece` gives.
pub fn run(
    game: Game,
    is_strict: bool,
    path: Kernel,
    mut input: &[u8],
    mut piece: impl FnMut() -> usize,
) -> Transcript {
    thread_local!(static WORKSPACE: RefCell<Workspace> = const { RefCell::new(Workspace::EMPTY) });
    WORKSPACE.with_borrow_mut(|workspace| {
        let mut session = Session::new(game, is_strict, path, workspace);
        let mut answers = Vec::new();
        loop {
            let (read, rest) = input.split_at(piece().min(MAX_INPUT).min(input.len()));
            // In an allocation of its own, so that a memory checker sees a load past either end.
            let read = Box::<[u8]>::from(read);
            let result = if read.is_empty() { session.finish() } else { session.feed(&read) };
            answers.extend(session.take_answers());
            if read.is_empty() || result.is_err() {
                return Transcript { answers, fault: result.err().map(|fault| fault.to_string()) };
            }
            input = rest;
        }
    })
}

/// Asserts that every path, whole and in pieces, does what the checked reader does.
///
/// The first three bytes choose the game, the piece size and whether to supply a header, without
/// which few random inputs would reach the fast paths.
pub fn assert_paths_agree(data: &[u8]) {
    let Some((&[mode, k, size], body)) = data.split_first_chunk() else { return };
    let game = Game::ALL[usize::from(mode) % 4];
    let is_strict = mode >> 5 == 7;
    let header = match mode >> 2 & 3 {
        0 => String::new(),
        1 => format!("{} {}\n", k % 32 + 1, u16::from(size) * 2),
        _ => format!("{} {}\n", k % 32 + 1, body.iter().filter(|&&byte| byte == b'\n').count()),
    };
    let input = [header.as_bytes(), body].concat();
    let expected = run(game, is_strict, Kernel::CHECKED, &input, || MAX_INPUT);
    assert!(!expected.fault.iter().any(|fault| fault.contains(char::is_control)));
    for path in [Kernel::CHECKED, Kernel::PORTABLE, Kernel::fastest()] {
        for piece in [MAX_INPUT, usize::from(size) * 3 + 1] {
            let actual = run(game, is_strict, path, &input, || piece);
            assert_eq!(
                actual,
                expected,
                "{path:?} in pieces of {piece} on {}",
                data.escape_ascii()
            );
        }
    }
}
