//! How values are written.

use super::forms::{Forms, MAX_DEPTH, Shape, Value};
use crate::support::{Limit, Refusal};

/// The store shares options that the text must repeat, so the text can be far larger.
pub(super) const MAX_TEXT: usize = 1 << 20;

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
