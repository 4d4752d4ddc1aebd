//! How a game on stacks is written.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use super::moves::Move;
use super::named::Name;
use super::{StackRules, Symmetry, order};
use crate::expression::{Expr, Expression, Language, Operator};
use crate::support::words::joined;
use crate::support::{Refusal, invalid};

/// What the stacks are called.
pub(crate) const LETTERS: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];
/// What the amounts are called. Among the names of a move they follow the letters.
pub(super) const AMOUNTS: [&str; 6] = ["u", "v", "w", "x", "y", "z"];

const MAX_MOVES: usize = 200;
const MAX_TOKENS: usize = 2500;
const MAX_BYTES: usize = 100_000;

/// Reads what is said of so many stacks. The names are their letters, and then `total`.
pub(crate) fn parse_claim(count: usize, text: &str) -> Result<Expression, Refusal> {
    let names = &[&LETTERS[..count], &["total"]].concat();
    Language { noun: "claim", names, max_tokens: MAX_TOKENS, slash_hint: "" }.parse(text)
}

/// Whether some text is meant as a game on stacks, rightly written or not.
pub(super) fn is_meant(text: &str) -> bool {
    let head = text.split([':', '/']).next().unwrap_or_default();
    head.contains('=') || Name::WORDS.contains(&head)
}

impl FromStr for StackRules {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if text.len() > MAX_BYTES {
            invalid!(OutOfRange, "the game is too long; the limit is {MAX_BYTES} bytes");
        }
        let source = Source(text);
        let head = text.find("/where:").unwrap_or(text.len());
        // A lone slash begins a setting, and two divide.
        let end = text[..head].replace("//", "  ").find('/').unwrap_or(head);
        let mut symmetry = Symmetry::None;
        let mut is_misere = false;
        for setting in text[end..head].split('/').skip(1).map(str::trim) {
            match (setting, symmetry) {
                ("misere" | "misère", _) => is_misere = true,
                ("circle", Symmetry::None) => symmetry = Symmetry::Circle,
                ("any-order", Symmetry::None) => symmetry = Symmetry::AnyOrder,
                ("circle" | "any-order", _) => {
                    invalid!(Malformed, "give one of /circle and /any-order")
                }
                _ => invalid!(
                    Malformed,
                    "'/{}' is not /circle, /any-order, /misere or /where:CONDITION; write // to divide",
                    setting.escape_debug()
                ),
            }
        }
        let has_domain = head < text.len();
        let rules = match Name::read(&text[..end]) {
            Some(_) if has_domain || symmetry != Symmetry::None => {
                invalid!(Malformed, "only /misere may follow the name of a game")
            }
            Some(name) => name?.rules(),
            None if has_domain && symmetry != Symmetry::None => {
                invalid!(Malformed, "/where: does not go with {}", symmetry.setting())
            }
            None => {
                let place = head + "/where:".len()..text.len();
                let domain = has_domain.then(|| source.expression(place, &LETTERS)).transpose()?;
                let stated = source.moves(0..end, domain.as_ref().map(|it| &it.expr))?;
                Self { name: None, stated, symmetry, domain: domain.map(Arc::new), is_misere }
            }
        };
        Ok(Self { is_misere, ..rules })
    }
}

/// The text of a game. Its parts are ranges of bytes, so that a message can point at the place.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    /// The column of the first character from here on that is no space.
    fn column(self, start: usize) -> usize {
        1 + self.0[..self.0.len() - self.0[start..].trim_start().len()].chars().count()
    }

    /// The parts between the separators that stand outside all brackets.
    fn split(self, place: Range<usize>, separator: char) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut start = place.start;
        let mut depth = 0_i32;
        for (at, character) in self.0[place.clone()].char_indices() {
            depth += i32::from("({".contains(character)) - i32::from(")}".contains(character));
            if character == separator && depth <= 0 {
                parts.push(start..place.start + at);
                start = place.start + at + 1;
            }
        }
        parts.push(start..place.end);
        parts
    }

    fn expression(self, place: Range<usize>, names: &[&str]) -> Result<Expression, Refusal> {
        let slash_hint = ", and put /misere before /where:";
        let language = Language { noun: "game", names, max_tokens: MAX_TOKENS, slash_hint };
        // Spaces in front keep the columns.
        language.parse(&(" ".repeat(self.0[..place.start].chars().count()) + &self.0[place]))
    }

    fn moves(
        self,
        place: Range<usize>,
        domain: Option<&Expr>,
    ) -> Result<Arc<[Arc<Move>]>, Refusal> {
        let mut parts = self.split(place, ';');
        if parts.len() > 1 {
            parts.pop_if(|last| self.0[last.clone()].trim().is_empty());
        }
        if parts.len() > MAX_MOVES {
            invalid!(OutOfRange, "the game has {} moves; the limit is {MAX_MOVES}", parts.len());
        }
        let checked = |place: Range<usize>| {
            let column = self.column(place.start);
            let mv = self.one_move(place, domain)?;
            let place = format!("at column {column} of the game");
            order::check(&mv).map_err(|refusal| refusal.within(place))?;
            Ok(Arc::new(mv))
        };
        parts.into_iter().map(checked).collect()
    }

    fn one_move(self, place: Range<usize>, domain: Option<&Expr>) -> Result<Move, Refusal> {
        let names = &[&LETTERS[..], &AMOUNTS].concat();
        let is_apart = |&at: &usize| {
            !self.0[..at].ends_with(char::is_alphanumeric)
                && !self.0[at + "if".len()..].starts_with(char::is_alphanumeric)
        };
        let word = self.0[place.clone()]
            .match_indices("if")
            .map(|(at, _)| place.start + at)
            .find(is_apart);
        let mut changes: Vec<(usize, Expr)> = Vec::new();
        let mut texts = Vec::new();
        for part in self.split(place.start..word.unwrap_or(place.end), ',') {
            let column = self.column(part.start);
            let (letter, sign, start) = self.head_of_change(part.clone())?;
            if changes.iter().any(|(changed, _)| *changed == letter) {
                invalid!(
                    Malformed,
                    "at column {column} of the game, {} is changed twice in one move",
                    LETTERS[letter]
                );
            }
            let value = self.expression(start..part.end, names)?;
            texts.push(format!("{}{sign}={value}", LETTERS[letter]));
            changes.push((
                letter,
                match sign {
                    "-" => Expr::binary(Operator::Minus, Expr::Name(letter), value.expr),
                    "+" => Expr::binary(Operator::Plus, Expr::Name(letter), value.expr),
                    _ => value.expr,
                },
            ));
        }
        let condition =
            word.map(|at| self.expression(at + "if".len()..place.end, names)).transpose()?;
        let text = joined(texts, ", ")
            + &String::from_iter(condition.iter().map(|it| format!(" if {it}")));
        Ok(Move::stated(text, &changes, condition.as_ref().map(|it| &it.expr), domain))
    }

    /// The stack that a change is about, the sign before its `=`, and where its expression begins.
    fn head_of_change(self, place: Range<usize>) -> Result<(usize, &'static str, usize), Refusal> {
        let text = &self.0[place.clone()];
        let column = self.column(place.start);
        let head =
            text.split_once('=').filter(|(_, rest)| !rest.starts_with('=')).map(|(head, _)| head);
        let sign = ["-", "+"]
            .into_iter()
            .find(|sign| head.is_some_and(|it| it.ends_with(sign)))
            .unwrap_or("");
        let name = head.map(|head| head[..head.len() - sign.len()].trim());
        match (LETTERS.iter().position(|&letter| Some(letter) == name), head, name) {
            (Some(letter), Some(head), _) => Ok((letter, sign, place.start + head.len() + 1)),
            (.., Some(name)) if !name.is_empty() && name.chars().all(char::is_alphanumeric) => {
                invalid!(
                    Malformed,
                    "at column {column} of the game, '{}' is no stack; the stacks are a to l",
                    name.escape_debug()
                )
            }
            _ => invalid!(
                Malformed,
                "at column {column} of the game, found '{}' but expected a change such as a-=x, a+=1 or a=0",
                text.trim().escape_debug()
            ),
        }
    }
}
