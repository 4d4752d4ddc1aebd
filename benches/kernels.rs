//! Each kernel that this machine has, in process, on each form of input.

mod common;

use common::Queries;
use marbles::Game;
use marbles::query::{Kernel, MAX_INPUT, Session, Workspace};

/// Times whose ratio is below this count as equal.
const NOISE: f64 = 1.03;

/// Answers the input, and hands over each piece of the output.
fn answer(kernel: Kernel, input: &str, mut write: impl FnMut(&[u8])) {
    static MEMORY: std::sync::Mutex<Workspace> = std::sync::Mutex::new(Workspace::EMPTY);
    let mut workspace = MEMORY.lock().unwrap();
    let mut session = Session::new(Game::Marbles, false, &mut workspace);
    for piece in input.as_bytes().chunks(MAX_INPUT) {
        session.feed(piece, kernel).unwrap();
        write(session.take_answers());
    }
    session.finish().unwrap();
}

fn main() {
    if !common::is_wanted() {
        return;
    }
    let plain = Queries { count: 500_000, ..Queries::PLAIN };
    let forms = [
        ("one a line", plain),
        ("CRLF", Queries { gap: "\r\n", ..plain }),
        ("one line, with spaces", Queries { gap: " ", ..plain }),
        ("a space before each LF", Queries { gap: " \n", ..plain }),
        ("k = 31", Queries { k: 31, ..plain }),
        ("9 digits", Queries { largest: 1_000_000_000, ..plain }),
        ("20 digits", Queries { largest: u64::MAX, ..plain }),
    ];
    // The first is the one that `marbles` chooses.
    let kernels = Vec::from_iter(Kernel::available().chain([Kernel::NONE]));
    let names = Vec::from_iter(kernels.iter().map(|kernel| format!("{kernel:?}")));
    let mut is_beaten = false;
    for (form, queries) in forms {
        let (input, answers) = &queries.with_answers();
        let mut jobs = Vec::new();
        for &kernel in &kernels {
            let mut output = Vec::new();
            answer(kernel, input, |text| output.extend_from_slice(text));
            assert!(output == answers.as_bytes(), "{kernel:?} is wrong on {form}");
            jobs.push(move || answer(kernel, input, |text| _ = std::hint::black_box(text)));
        }
        let jobs = jobs.iter_mut().map(|job| job as &mut dyn FnMut());
        let mut contenders = Vec::from_iter(names.iter().map(String::as_str).zip(jobs));
        let times = common::race(&format!("One pile: {form}"), 21, plain.count, &mut contenders);
        for (name, time) in names.iter().zip(&times).filter(|&(_, time)| time * NOISE < times[0]) {
            let percent = 100.0 * (times[0] / time - 1.0);
            println!(
                "  SLOWER: {} would be chosen, but takes {percent:.0}% longer than {name}",
                names[0]
            );
            is_beaten = true;
        }
    }
    if !is_beaten {
        println!("\n{} would be chosen, and no other kernel is faster.", names[0]);
    }
}
