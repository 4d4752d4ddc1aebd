//! How values are written.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::dyadic::Dyadic;
use super::forms::{Forms, MAX_DEPTH, Shape, Value};
use crate::support::{Limit, Refusal, invalid};

/// The store shares options that the text must repeat, so the text can be far larger.
const MAX_TEXT: usize = 1 << 20;

impl Forms {
    /// The canonical form, written like `0`, `-1`, `7/8`, `*`, `*2`, `1/2*` or `{1,{2|0}|-1}`.
    ///
    /// # Errors
    /// If the text would pass 1 MiB.
    pub fn text(&self, game: Value) -> Result<String, Refusal> {
        let too_long =
            || Limit::Size.because(0, "the form is too long to write; the limit is 1 MiB");
        self.written(game, MAX_TEXT).ok_or_else(too_long)
    }

    /// Reads a game as [`text`](Self::text) writes it. It need not be in canonical form.
    ///
    /// # Errors
    /// If the text is no game, has a nimber above `*100`, or has over 100 levels of braces.
    pub fn parse(&mut self, text: &str) -> Result<Value, Refusal> {
        let text = String::from_iter(text.split_whitespace());
        let mut rest = &*text;
        match self.read(&mut rest, 0)? {
            Some(game) if rest.is_empty() => Ok(game),
            _ => invalid!(
                Malformed,
                "expected a game such as -1, 7/8, *2 or {{1|0,*}}, with numbers below 2^21 in size, denominators that divide 2^40, nimbers up to *100, and at most 100 levels of braces"
            ),
        }
    }

    fn read(&mut self, rest: &mut &str, depth: usize) -> Result<Option<Value>, Limit> {
        let accept = |mark: char, rest: &mut &str| {
            rest.strip_prefix(mark).map(|after| *rest = after).is_some()
        };
        if depth > MAX_DEPTH.into() || !accept('{', rest) {
            let word;
            (word, *rest) = rest.split_at(rest.find([',', '|', '}']).unwrap_or(rest.len()));
            let (number, nimber) = word.split_once('*').unwrap_or((word, "0"));
            let number = Dyadic::parse(if word.starts_with('*') { "0" } else { number });
            let nimber = if nimber.is_empty() { Some(1) } else { nimber.parse().ok() };
            let nimber = nimber.filter(|&nimber| nimber <= MAX_DEPTH);
            return number
                .zip(nimber)
                .map(|(number, nimber)| self.simple(number, nimber))
                .transpose();
        }
        let mut options = [Vec::new(), Vec::new()];
        for (side, end) in options.iter_mut().zip(['|', '}']) {
            while !accept(end, rest) {
                let is_apart = side.is_empty() || accept(',', rest);
                let (Some(option), true) = (self.read(rest, depth + 1)?, is_apart) else {
                    return Ok(None);
                };
                side.push(option);
            }
        }
        self.canonical(options).map(Some)
    }

    fn written(&self, game: Value, mut room: usize) -> Option<String> {
        let [left, right] = match &self.get(game).shape {
            &Shape::Simple(number, 0) => return Some(number.to_string()),
            &Shape::Simple(number, nimber) => {
                let number = number.to_string();
                let number = if number == "0" { "" } else { &number };
                return Some(format!("{number}{}", Self::nimber_text(nimber.into())));
            }
            Shape::Braces(options) => options,
        };
        let mut side = |options: &[Value]| {
            let mut texts = Vec::new();
            for &option in options {
                let text = self.written(option, room)?;
                room = room.checked_sub(text.len() + 2)?;
                // The order must not depend on when the options were stored.
                texts.push((text.starts_with('{'), self.get(option).stops, text));
            }
            texts.sort_unstable();
            Some(Vec::from_iter(texts.into_iter().map(|(.., text)| text)).join(","))
        };
        Some(format!("{{{}|{}}}", side(left)?, side(right)?))
    }

    pub(crate) fn admit_nimber(&self, nimber: u64) -> Result<(), Refusal> {
        let why = || format!("a form holds nimbers up to *{MAX_DEPTH}, and this needs *{nimber}");
        if nimber > MAX_DEPTH.into() { Err(Limit::Size.because(0, &why())) } else { Ok(()) }
    }

    pub(crate) fn nimber_text(nimber: u64) -> String {
        match nimber {
            0 => "0".into(),
            1 => "*".into(),
            _ => format!("*{nimber}"),
        }
    }
}
