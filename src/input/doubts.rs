//! Notices when a list of piles was probably meant as something else.

use alloc::string::String;

use super::Digits;
use crate::query::{Numeral, Token};

/// Watches the piles go by, in constant memory.
#[derive(Default)]
pub struct Doubts {
    count: u64,
    /// The second number, while the first line holds just two and the first is not 0.
    promised: Option<u64>,
    first_line: u64,
    line: u64,
    /// How many groups this line has, while it looks like one number in groups of three digits. Else 0.
    groups: u64,
    grouped_line: Option<u64>,
}

impl Doubts {
    pub fn see(&mut self, pile: &Token<Digits>) {
        self.count += 1;
        let is_header = self.first_line == pile.line();
        match self.count {
            1 if pile.value.to_u64() != Some(0) => self.first_line = pile.line(),
            2 if is_header => self.promised = pile.value.to_u64().filter(|&count| count > 0),
            _ if is_header => self.promised = None,
            _ => {}
        }
        if pile.line() == self.line {
            self.groups = if self.groups > 0 && pile.digits() == 3 { self.groups + 1 } else { 0 };
        } else {
            self.end_line();
            let digits = pile.value.as_str();
            let can_lead = pile.digits() <= 3 && digits.len() == pile.digits() && digits != "0";
            (self.line, self.groups) = (pile.line(), can_lead.into());
        }
    }

    fn end_line(&mut self) {
        if self.groups > 1 {
            self.grouped_line.get_or_insert(self.line);
        }
    }

    /// Whether the input has the contest's shape: `k q`, and then exactly q piles.
    pub fn has_header(&self) -> bool {
        self.promised.is_some_and(|count| Some(count) == self.count.checked_sub(2))
    }

    /// A note on the first line that looks like one number with spaces in it.
    pub fn grouped_digits(mut self) -> Option<String> {
        self.end_line();
        let line = self.grouped_line?;
        Some(format!(
            "line {line} looks like one number with spaces in it, but was read as several piles"
        ))
    }
}
