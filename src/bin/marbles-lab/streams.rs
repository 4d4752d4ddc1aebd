//! Standard input.

use std::io::{self, BufReader, Stdin};

use crate::exit::Exit;
use crate::patient::Patient;

pub type Input = BufReader<Patient<Stdin>>;

pub fn stdin() -> Input {
    BufReader::new(Patient(io::stdin()))
}

pub fn unreadable(error: io::Error) -> Exit {
    Exit::Data(format!("cannot read standard input: {error}"))
}
