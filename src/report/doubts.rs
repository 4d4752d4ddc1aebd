//! Notices when a list of piles was probably meant as something else.

use alloc::format;
use alloc::string::String;

use crate::query::Numeral;
use crate::query::Token;
use crate::report::digits::Digits;

/// Watches the piles go by, in constant memory.
#[derive(Default)]
pub struct Doubts {
    count: u64,
    /// The second number, while the first line holds just two and the first is not 0.
    promised: Option<u64>,
    first_line: u64,
    line: u64,
    /// How many groups this line has, while it looks like one number in groups of three digits.
    groups: Option<u64>,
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
            self.groups = self.groups.filter(|_| pile.digits() == 3).map(|groups| groups + 1);
        } else {
            self.end_line();
            let can_lead = pile.digits() <= 3 && pile.value.as_str().len() == pile.digits();
            (self.line, self.groups) =
                (pile.line(), Some(1).filter(|_| can_lead && pile.value.as_str() != "0"));
        }
    }

    fn end_line(&mut self) {
        self.grouped_line = self.grouped_line.or(Some(self.line).filter(|_| self.groups > Some(1)));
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
