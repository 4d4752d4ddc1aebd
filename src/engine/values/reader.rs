//! Reads values as the books and CGSuite write them.

use alloc::string::String;
use alloc::vec::Vec;

use super::dyadic::Dyadic;
use super::forms::{Forms, MAX_DEPTH, Value};
use super::notation::MAX_TEXT;
use crate::support::{Limit, Refusal, invalid};

type Read<T = Value> = Result<T, Refusal>;

const DIGITS: &str = "0123456789";
/// Each adds a level to the form, and their sum needs a few more.
const MAX_UPS: u8 = MAX_DEPTH - 5;

/// Signs from print, and how they are typed.
const SIGNS: [(&str, &str); 8] = [
    ("↑", "^"),
    ("↓", "v"),
    ("⇑", "^^"),
    ("⇓", "vv"),
    ("±", "+-"),
    ("∗", "*"),
    ("−", "-"),
    ("‖", "||"),
];

impl Forms {
    /// Reads a sum or difference of games, which need not be in canonical form.
    ///
    /// | Text | Is |
    /// |---|---|
    /// | `-1`, `7/8`, `*`, `*2`, `{1,*\|0}` | as [`text`](Self::text) writes them |
    /// | `^`, `v`, `^^`, `v9` | up, down, two ups, nine downs |
    /// | `6^*`, `73/16v9*8` | the sum of a number, ups or downs, and a nimber |
    /// | `{3\|\|2\|1}` | `{3\|{2\|1}}`: the longest run of bars divides first |
    /// | `+-G`, `+-(G,H)` | `{G\|-G}`, `{G,H\|-G,-H}` |
    /// | `Tiny(G)`, `Miny(G)` | `{0\|{0\|-G}}`, and its negative |
    ///
    /// # Errors
    /// If the text is no game, is longer than 2 MiB, or has a nimber above `*100` or over 100 levels.
    pub fn parse(&mut self, text: &str) -> Result<Value, Refusal> {
        if text.len() > 2 * MAX_TEXT {
            invalid!(OutOfRange, "the value is too long; the limit is 2 MiB");
        }
        let text = SIGNS.iter().fold(text.into(), |text: String, (a, b)| text.replace(a, b));
        let mut reader = Reader { forms: self, text: &text, rest: &text, depth: 0 };
        reader.whole().map_err(|refusal| match refusal {
            Refusal::Unknown(unknown) if unknown.limit == Limit::Size => Limit::Size.because(
                0,
                "a value holds 100 levels, nimbers up to *100, and numbers below 2^21 whose denominators divide 2^40",
            ),
            other => other,
        })
    }
}

struct Reader<'a> {
    forms: &'a mut Forms,
    text: &'a str,
    rest: &'a str,
    depth: u8,
}

impl<'a> Reader<'a> {
    /// The outermost braces may be left out.
    fn whole(&mut self) -> Read {
        let game = match self.groups()? {
            (lists, bars) if bars.is_empty() && lists[0].len() == 1 => lists[0][0],
            (_, bars) if bars.is_empty() => return self.expected("one game"),
            (lists, bars) => self.divided(&lists, &bars)?,
        };
        if self.rest.trim().is_empty() { Ok(game) } else { self.expected("+ or -") }
    }

    fn expected<T>(&self, what: &str) -> Read<T> {
        let rest = self.rest.trim_start();
        let column = self.text[..self.text.len() - rest.len()].chars().count() + 1;
        let found =
            rest.chars().next().map_or("the end".into(), |it| format!("'{}'", it.escape_debug()));
        invalid!(Malformed, "at column {column} of the value, found {found} but expected {what}")
    }

    fn accept(&mut self, word: &str) -> bool {
        let rest = self.rest.trim_start();
        let is_there = rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        self.rest = if is_there { &rest[word.len()..] } else { self.rest };
        is_there
    }

    fn expect(&mut self, word: &str) -> Read<()> {
        if self.accept(word) { Ok(()) } else { self.expected(&format!("'{word}'")) }
    }

    /// The next characters, as long as they are among these.
    fn run_of(&mut self, characters: &str) -> &'a str {
        let rest = self.rest.trim_start();
        let run;
        (run, self.rest) =
            rest.split_at(rest.find(|it| !characters.contains(it)).unwrap_or(rest.len()));
        run
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.depth > MAX_DEPTH {
            invalid!(Malformed, "the value is too deep; the limit is {MAX_DEPTH} levels");
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Lists of games, and the length of each run of bars between two lists.
    fn groups(&mut self) -> Read<(Vec<Vec<Value>>, Vec<usize>)> {
        let (mut lists, mut bars) = (vec![self.list()?], Vec::new());
        while let count @ 1.. = self.run_of("|").len() {
            bars.push(count);
            lists.push(self.list()?);
        }
        Ok((lists, bars))
    }

    fn divided(&mut self, lists: &[Vec<Value>], bars: &[usize]) -> Read {
        let most = bars.iter().max();
        let longest = Vec::from_iter((0..bars.len()).filter(|&at| Some(&bars[at]) == most));
        let [at] = longest[..] else {
            invalid!(
                Malformed,
                "it is not clear which bars divide first; make one run the longest, as in {{3||2|1}}"
            )
        };
        let mut side = |lists: &[Vec<Value>], bars: &[usize]| match lists {
            [only] => Ok(only.clone()),
            _ => self.nested(|it| Ok(vec![it.divided(lists, bars)?])),
        };
        let sides = [side(&lists[..=at], &bars[..at])?, side(&lists[at + 1..], &bars[at + 1..])?];
        Ok(self.forms.canonical(sides)?)
    }

    fn list(&mut self) -> Read<Vec<Value>> {
        if matches!(self.rest.trim_start().chars().next(), None | Some('|' | '}')) {
            return Ok(Vec::new());
        }
        let mut games = vec![self.sum()?];
        while self.accept(",") {
            games.push(self.sum()?);
        }
        Ok(games)
    }

    fn sum(&mut self) -> Read {
        let mut sum = self.term()?;
        loop {
            // In `1+-1` the switch is added, and in `1 + -1` the number.
            let term = if self.rest.trim_start().starts_with("+-") || self.accept("+") {
                self.term()?
            } else if self.accept("-") {
                self.term().and_then(|it| self.forms.negative(it))?
            } else {
                return Ok(sum);
            };
            sum = self.forms.sum(sum, term)?;
        }
    }

    fn term(&mut self) -> Read {
        self.forms.meter.spend(16)?;
        self.nested(|it| {
            if it.accept("+-") {
                let left = if it.accept("(") {
                    it.list().and_then(|all| it.expect(")").map(|()| all))?
                } else {
                    vec![it.term()?]
                };
                let right =
                    left.iter().map(|&game| it.forms.negate(game)).collect::<Result<_, _>>()?;
                return Ok(it.forms.canonical([left, right])?);
            }
            let is_negative = !it.accept("+") && it.accept("-");
            // In `-1^` the sign is the number's alone.
            if it.rest.trim_start().starts_with(|next: char| next.is_ascii_digit()) {
                let number = it.number()?;
                let number = it.forms.simple(if is_negative { -number } else { number }, 0)?;
                let small = it.small()?.unwrap_or(Value::ZERO);
                return it.forms.sum(number, small);
            }
            let game = it.bracketed()?;
            if is_negative { it.forms.negative(game) } else { Ok(game) }
        })
    }

    fn bracketed(&mut self) -> Read {
        if self.accept("(") {
            return self.sum().and_then(|game| self.expect(")").map(|()| game));
        }
        if !self.accept("{") {
            return self.small()?.map_or_else(
                || self.expected("a game, such as -1, 7/8, *2, ^, +-1 or {1|0,*}"),
                Ok,
            );
        }
        let (lists, bars) = self.groups()?;
        if bars.is_empty() {
            return self.expected("'|'");
        }
        self.expect("}")?;
        self.divided(&lists, &bars)
    }

    fn number(&mut self) -> Read<Dyadic> {
        let above = self.run_of(DIGITS);
        let below = if self.accept("/") { self.run_of(DIGITS) } else { "1" };
        match Dyadic::parse(&format!("{above}/{below}")) {
            Some(number) => Ok(number),
            None => invalid!(
                Malformed,
                "a number in a value must be below 2^21 in size, and its denominator must divide 2^40"
            ),
        }
    }

    /// The number after a sign, which is 1 if there is none.
    fn count(&mut self, noun: &str, most: u8) -> Read<u8> {
        match self.run_of(DIGITS) {
            "" => Ok(1),
            digits => match digits.parse() {
                Ok(count) if count <= most => Ok(count),
                _ => invalid!(Malformed, "a value holds {noun} up to {most}"),
            },
        }
    }

    /// An infinitesimal, if one comes next: ups or downs and a nimber, or a tiny.
    fn small(&mut self) -> Read<Option<Value>> {
        for (word, sign) in [("tiny", 1), ("miny", -1)] {
            if self.accept(word) {
                let threat = self.term().and_then(|it| self.forms.negative(it))?;
                let threat = self.forms.form(&[Value::ZERO], &[threat])?;
                let tiny = self.forms.form(&[Value::ZERO], &[threat])?;
                return self.forms.multiple(tiny, sign).map(Some);
            }
        }
        let (ups, sign) = match self.run_of("^") {
            "" => (self.run_of("v"), -1),
            ups => (ups, 1),
        };
        let count =
            if ups.len() == 1 { self.count("ups and downs", MAX_UPS)?.into() } else { ups.len() };
        if count > MAX_UPS.into() {
            invalid!(Malformed, "a value holds ups and downs up to {MAX_UPS}");
        }
        let has_star = self.accept("*");
        if ups.is_empty() && !has_star {
            return Ok(None);
        }
        let nimber = if has_star { self.count("nimbers", MAX_DEPTH)? } else { 0 };
        let mut game = self.forms.simple(Dyadic::ZERO, nimber)?;
        for _ in 0..count {
            let star = self.forms.simple(Dyadic::ZERO, 1)?;
            let up = self.forms.form(&[Value::ZERO], &[star])?;
            game = self.forms.multiple(up, sign).and_then(|it| self.forms.sum(game, it))?;
        }
        Ok(Some(game))
    }
}
