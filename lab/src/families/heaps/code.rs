//! The code that says what a move may leave, and how it is written.

use std::fmt;

use crate::support::{Numbers, Refusal, Set, invalid};

const MAX_DIGITS: usize = 1000;
const GRUNDYS_GAME: &str = "grundys-game";
const NAMES: [(&str, &str); 4] = [
    ("kayles", "0.77"),
    ("dawsons-kayles", "0.07"),
    ("dawsons-chess", "0.137"),
    ("officers", "0.6"),
];

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Code {
    /// For each take from 0, the sum of what it may leave. The last is not 0.
    pub(crate) digits: Vec<u8>,
    /// Whether the two heaps of a split must differ, as in Grundy's game.
    pub(super) is_unequal: bool,
}

impl Code {
    pub(crate) const NONE: u8 = 1;
    pub(crate) const ONE: u8 = 2;
    pub(crate) const TWO: u8 = 4;

    /// The takes that may leave one of these numbers of heaps.
    pub(crate) fn takes(&self, leaves: u8) -> impl Iterator<Item = u64> {
        (0..).zip(&self.digits).filter(move |(_, digit)| *digit & leaves != 0).map(|(take, _)| take)
    }

    /// None if the text is not meant as a code.
    pub(crate) fn read(text: &str) -> Option<Result<Self, Refusal>> {
        if text == GRUNDYS_GAME {
            return Some(Ok(Self { digits: vec![Self::TWO], is_unequal: true }));
        }
        let named = NAMES.iter().find(|(name, _)| *name == text).map(|(_, code)| *code);
        // Takes may have points too, as in `1..3` and `2.5e6`.
        let is_bare = text.split_once('.').is_some_and(|(first, rest)| {
            first.bytes().all(|byte| byte.is_ascii_digit())
                && !rest.is_empty()
                && !rest.starts_with('.')
                && !rest.contains([',', '-'])
                && text.parse::<Numbers>().is_err()
        });
        named.or(text.strip_prefix("octal:")).or(is_bare.then_some(text)).map(Self::octal)
    }

    fn octal(text: &str) -> Result<Self, Refusal> {
        let (first, rest) = text.split_once('.').unwrap_or((text, ""));
        let rest = rest.trim_end_matches('0');
        if !["", "0", "4"].contains(&first) || !rest.bytes().all(|it| (b'0'..=b'7').contains(&it)) {
            invalid!(
                Malformed,
                "an octal code is 0 or 4, a point, and digits up to 7, as in octal:0.77; the lab reads no hexadecimal code, and no digits that repeat for ever"
            );
        }
        if rest.len() > MAX_DIGITS {
            invalid!(OutOfRange, "an octal code has at most {MAX_DIGITS} digits after its point");
        }
        if rest.is_empty() && first != "4" {
            invalid!(OutOfRange, "this octal code allows no move");
        }
        let first = if first == "4" { Self::TWO } else { 0 };
        let digits = [first].into_iter().chain(rest.bytes().map(|digit| digit - b'0')).collect();
        Ok(Self { digits, is_unequal: false })
    }

    pub(super) fn in_words(&self) -> String {
        const LEAVES: [&str; 7] = [
            "nothing",
            "one heap",
            "at most one heap",
            "two heaps",
            "nothing or two heaps",
            "one or two heaps",
            "at most two heaps",
        ];
        let unequal = if self.is_unequal { " unequal ones" } else { "" };
        let split = (self.digits[0] > 0).then(|| format!("split a heap in two{unequal}"));
        let takes = (1..).zip(LEAVES).filter_map(|(digit, leaves)| {
            let takes = (1..).zip(&self.digits[1..]).filter(|(_, it)| **it == digit);
            let takes = Set::from_iter(takes.map(|(take, _)| take));
            (!takes.is_empty())
                .then(|| format!("take {:#} from a heap and leave {leaves}", Numbers::from(takes)))
        });
        format!("A move is to {}.", Vec::from_iter(split.into_iter().chain(takes)).join("; or "))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = String::from_iter(self.digits[1..].iter().map(u8::to_string));
        let code = format!("{}.{}", self.digits[0], if rest.is_empty() { "0" } else { &rest });
        match NAMES.iter().find(|(_, named)| *named == code) {
            _ if self.is_unequal => f.write_str(GRUNDYS_GAME),
            Some((name, _)) => f.write_str(name),
            None => write!(f, "octal:{code}"),
        }
    }
}
