//! Many questions in a row, of which some may be unknown.

use std::io::Write;

use marbles_lab::Prediction;
use serde_json::{Value, json};

use crate::exit::{Exit, Result};
use crate::output::Output;

/// The help for the flag.
pub const KEEP_GOING: &str =
    "Print 'unknown' for what the budget cannot reach, and answer the rest";

pub struct Batch {
    keeps_going: bool,
    /// The first unknown that was passed over.
    status: Result,
}

impl Batch {
    pub fn new(keeps_going: bool) -> Self {
        Self { keeps_going, status: Ok(()) }
    }

    /// Takes the result of one question. `place` gives the JSON keys that say which it was.
    pub fn settle(
        &mut self,
        result: Result,
        out: &mut Output,
        place: impl FnOnce() -> Value,
    ) -> Result {
        let Err(Exit::Unknown { what, predicted, .. }) = &result else { return result };
        if out.is_json() && (self.keeps_going || predicted.is_some()) {
            let mut line = place();
            line["unknown"] = json!(what);
            if let Some(Prediction { outcome, basis, .. }) = predicted {
                line["predicted"] = json!(outcome.to_string());
                line["basis"] = json!(basis.to_string());
            }
            out.json(&line)?;
        } else if self.keeps_going {
            writeln!(out, "unknown")?;
        }
        if !self.keeps_going {
            return result;
        }
        self.note(result);
        Ok(())
    }

    /// Keeps an unknown for the end.
    pub fn note(&mut self, result: Result) {
        if self.status.is_ok() {
            self.status = result;
        }
    }

    pub fn finish(self) -> Result {
        self.status
    }
}
