//! The command line. It is parsed by hand because the crates for that need std.

use core::fmt;

use crate::lookup::{Error, Game};
use crate::query::Escaped;
use crate::system::{Argument, bytes};

const VERSION: &str = concat!("marbles ", env!("CARGO_PKG_VERSION"), "\n");
const HELP: &str = r"Lists every winning first take when two players take 1 to k marbles from a pile
of n, and nobody may take the amount that the opponent has just taken.

Usage: marbles [--game NAME] [--strict] [--threads N] [FILE]

Input, from FILE or standard input:
  k q    the largest take (1 to 32) and the number of piles
  n      q piles (0 to 2^64 - 1), one a line

Output: for each pile its winning takes in ascending order, or 0 if there is none.

Options:
      --game NAME  marbles          the game above; no legal take loses (default)
                   misere-marbles   the same, but no legal take wins
                   bachet           no ban; whoever takes the last one wins
                   match-picking    no ban; whoever takes the last one loses
      --strict     Validate a programming contest's test file: exact layout,
                   1 <= k <= 10, 1 <= q <= 9000, 1 <= n <= 9000
      --threads N  Use at most N threads on a large input; 1 starts none
                   (default: one for each core, up to 3)
  -h, --help       Print this help
  -V, --version    Print the version

Example:
  $ printf '4 3\n5\n6\n9\n' | marbles
  0
  1 3
  2 4

Exit status: 0 answered, 1 bad input or a failed read or write, 2 bad command line.
For other rules, larger numbers and explanations, see marbles-lab.
";

pub enum Request<'a> {
    Answer(Options<'a>),
    Print(&'static str),
}

pub struct Options<'a> {
    pub game: Game,
    pub is_strict: bool,
    pub threads: Option<usize>,
    /// None stands for standard input.
    pub file: Option<&'a Argument>,
}

impl Options<'_> {
    pub const DEFAULT: Self =
        Self { game: Game::Marbles, is_strict: false, threads: None, file: None };
}

pub enum Usage<'a> {
    UnknownOption(&'a [u8]),
    UnknownGame(&'a [u8]),
    MissingGame,
    BadThreads(&'a [u8]),
    SecondFile(&'a [u8]),
}

impl<'a> Request<'a> {
    #[inline(never)]
    pub fn parse(mut arguments: impl Iterator<Item = &'a Argument>) -> Result<Self, Usage<'a>> {
        let mut options = Options::DEFAULT;
        let mut takes_options = true;
        while let Some(argument) = arguments.next() {
            let word = bytes(argument);
            if !(takes_options && matches!(word, [b'-', _, ..])) {
                if options.file.replace(argument).is_some() {
                    return Err(Usage::SecondFile(word));
                }
                continue;
            }
            let mut halves = word.splitn(2, |&byte| byte == b'=');
            let name = halves.next().unwrap_or(word);
            let attached = halves.next();
            let mut value = || attached.or_else(|| arguments.next().map(bytes));
            match (name, attached) {
                (b"--", None) => takes_options = false,
                (b"-h" | b"--help", None) => return Ok(Self::Print(HELP)),
                (b"-V" | b"--version", None) => return Ok(Self::Print(VERSION)),
                (b"--strict", None) => options.is_strict = true,
                (b"--game", _) => options.game = parse_game(value().ok_or(Usage::MissingGame)?)?,
                (b"--threads", _) => options.threads = Some(parse_threads(value().unwrap_or(b""))?),
                _ => return Err(Usage::UnknownOption(word)),
            }
        }
        options.file = options.file.filter(|file| bytes(file) != b"-");
        Ok(Self::Answer(options))
    }
}

fn parse_threads(word: &[u8]) -> Result<usize, Usage<'_>> {
    let count = word.iter().try_fold(0_usize, |count, &byte| {
        Some(count.saturating_mul(10).saturating_add(char::from(byte).to_digit(10)? as usize))
    });
    count.filter(|&count| count > 0).ok_or(Usage::BadThreads(word))
}

fn parse_game(name: &[u8]) -> Result<Game, Usage<'_>> {
    let game = Game::ALL.iter().find(|game| game.name().as_bytes() == name);
    game.copied().ok_or(Usage::UnknownGame(name))
}

impl fmt::Display for Usage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnknownOption(word) => write!(
                f,
                "unknown option '{}'; the options are --game NAME, --strict, --threads N, \
                 --help and --version",
                Escaped(word)
            ),
            Self::UnknownGame(name) => {
                write!(f, "--game is '{}'; {}", Escaped(name), Error::UnknownGame)
            }
            Self::MissingGame => write!(f, "--game needs a name; {}", Error::UnknownGame),
            Self::BadThreads(word) => {
                write!(f, "--threads is '{}', but must be a whole number from 1 up", Escaped(word))
            }
            Self::SecondFile(word) => {
                write!(
                    f,
                    "'{}' is a second FILE; k, q and the piles come from one file or stdin",
                    Escaped(word)
                )
            }
        }
    }
}
