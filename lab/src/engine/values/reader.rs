//! Reads values as the books and CGSuite write them.

use super::dyadic::Dyadic;
use super::forms::{Forms, MAX_DEPTH, Value};
use super::notation::MAX_TEXT;
use crate::support::notation::{grouped, may_group};
use crate::support::{Refusal, invalid};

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
    /// | `^<2>`, `v[3]` | up-second, which is `{0\|v*}`; the negative of `^ + ^<2> + ^<3>` |
    /// | `6^*`, `73/16v9*8` | the sum of a number, ups or downs, and a nimber |
    /// | `{3\|\|2\|1}` | `{3\|{2\|1}}`: the longest run of bars divides first |
    /// | `+-G`, `+-(G,H)` or `+-{G,H}` | `{G\|-G}`, `{G,H\|-G,-H}` |
    /// | `Tiny(G)`, `Miny(G)` | `{0\|{0\|-G}}`, and its negative |
    ///
    /// # Errors
    /// If the text is no game, is longer than 2 MiB, or has a nimber above `*100` or over 100 levels.
    pub fn parse(&mut self, text: &str) -> Result<Value, Refusal> {
        if text.len() > 2 * MAX_TEXT {
            invalid!(OutOfRange, "the value is too long; the limit is 2 MiB");
        }
        let text = SIGNS.iter().fold(text.into(), |text: String, (a, b)| text.replace(a, b));
        Reader { forms: self, text: &text, rest: &text, depth: 0 }.whole()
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
        let (run, rest) =
            rest.split_at(rest.find(|it| !characters.contains(it)).unwrap_or(rest.len()));
        self.rest = if run.is_empty() { self.rest } else { rest };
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
        let mut lists = vec![self.list()?];
        let mut bars = Vec::new();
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
        let left = side(&lists[..=at], &bars[..at])?;
        let right = side(&lists[at + 1..], &bars[at + 1..])?;
        self.forms.form(&left, &right)
    }

    fn list(&mut self) -> Read<Vec<Value>> {
        if matches!(self.rest.trim_start().chars().next(), None | Some('|' | '}')) {
            return Ok(Vec::new());
        }
        let mut game = self.sum()?;
        let mut games = vec![game];
        loop {
            let before = &self.text[..self.text.len() - self.rest.len()];
            if !self.accept(",") {
                return Ok(games);
            }
            let after = self.rest;
            let next = self.sum()?;
            // Canonical forms have `100,100*`. In `1,500` one of two options would be dominated.
            let are_close =
                game != next && self.forms.get(game).stops == self.forms.get(next).stops;
            if may_group(before, after) && !are_close {
                return Err(grouped(before, after));
            }
            game = next;
            games.push(game);
        }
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
                } else if it.accept("{") {
                    let (mut lists, bars) = it.groups()?;
                    it.expect("}")?;
                    if bars.is_empty() { lists.remove(0) } else { vec![it.divided(&lists, &bars)?] }
                } else {
                    vec![it.term()?]
                };
                let right =
                    left.iter().map(|&game| it.forms.negative(game)).collect::<Read<Vec<_>>>()?;
                return it.forms.form(&left, &right);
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

    /// The number right after a sign, which is 1 if there is none. So `2 * 3` is not read as `2*3`.
    fn count(&mut self, noun: &str, most: u8) -> Read<u8> {
        if self.rest.starts_with(char::is_whitespace) {
            return Ok(1);
        }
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
        let (arrows, sign) = match self.run_of("^") {
            "" => (self.run_of("v"), -1),
            ups => (ups, 1),
        };
        let ups = self.ups(arrows.len()).and_then(|ups| self.forms.multiple(ups, sign))?;
        if !self.accept("*") {
            return Ok((!arrows.is_empty()).then_some(ups));
        }
        let nimber = self.count("nimbers", MAX_DEPTH)?;
        let nimber = self.forms.simple(Dyadic::ZERO, nimber)?;
        self.forms.sum(ups, nimber).map(Some)
    }

    /// What so many ups stand for, with the count or the order that may follow a single one.
    fn ups(&mut self, arrows: usize) -> Read {
        let count = match arrows {
            0 => return Ok(Value::ZERO),
            1 if self.accept("[") => return self.order("]").and_then(|it| self.uptimal(it)),
            1 if self.accept("<") => {
                let lower = self.order(">").and_then(|it| self.uptimal(it - 1))?;
                let star = self.forms.simple(Dyadic::ZERO, 1)?;
                let right = self.forms.negative(lower).and_then(|it| self.forms.sum(it, star))?;
                return self.forms.form(&[Value::ZERO], &[right]);
            }
            1 => self.count("ups and downs", MAX_UPS)?.into(),
            _ if arrows <= MAX_UPS.into() => arrows,
            _ => invalid!(Malformed, "a value holds ups and downs up to {MAX_UPS}"),
        };
        let up = self.uptimal(1)?;
        (0..count).try_fold(Value::ZERO, |sum, _| self.forms.sum(sum, up))
    }

    /// The n of `^<n>` or `^[n]`, and its closing bracket.
    fn order(&mut self, bracket: &str) -> Read<u8> {
        match self.run_of(DIGITS).parse() {
            Ok(order @ 1..=MAX_UPS) => self.expect(bracket).map(|()| order),
            _ => invalid!(Malformed, "the n of ^<n> and ^[n] must be from 1 to {MAX_UPS}"),
        }
    }

    /// `^[n]`, the sum of `^<1>` to `^<n>`, is `{^[n-1]|*}`.
    fn uptimal(&mut self, order: u8) -> Read {
        let star = self.forms.simple(Dyadic::ZERO, 1)?;
        (0..order).try_fold(Value::ZERO, |lower, _| self.forms.form(&[lower], &[star]))
    }
}
