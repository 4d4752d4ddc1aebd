//! The arguments that several commands share.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use marbles_lab::ask::{self, AnyGame, History, PlayedOn};
use marbles_lab::games::{Player, StackRules};
use marbles_lab::solve::Sequence;
use marbles_lab::{Budget, Natural, Refusal, Rules};

use crate::exit::Exit;
use crate::output::{note, watch_output};

/// The help for any game, for one that has a pile, and for a set of takes.
const GAME: &str =
    "Takes such as 1-3,7, moves such as 'a-=x; b-=1', or a name; 'marbles-lab --help' lists them";
pub const RULES: &str = "A one-pile game, such as 1-3,7 or kayles; 'marbles-lab --help' lists them";
pub const TAKES: &str =
    "A set of takes, such as 1-3,7 or marbles:4; 'marbles-lab --help' lists them";

/// The name of a game, which is known to be right.
#[derive(Clone)]
pub struct Name(String);

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        ask::game(text, Budget::default()).map(|_| Self(text.into()))
    }
}

#[derive(Args)]
pub struct Game {
    #[arg(help = GAME)]
    game: Name,
    #[command(flatten)]
    ending: Ending,
}

impl Game {
    pub fn name(&self) -> String {
        self.ending.applied_to(&self.game.0)
    }

    pub fn with(&self, budget: Budget) -> Result<Box<dyn AnyGame>, Refusal> {
        ask::game(&self.name(), budget)
    }
}

#[derive(Args)]
pub struct Ending {
    /// The player with no move wins, as with /misere
    #[arg(long, alias = "misère")]
    misere: bool,
}

impl Ending {
    pub fn applied_to(&self, game: &str) -> String {
        let is_needed = self.misere && !game.ends_with("/misere") && !game.ends_with("/misère");
        [game, if is_needed { "/misere" } else { "" }].concat()
    }

    /// The words of a sum, each of whose games begins a term.
    pub fn applied_to_sum(&self, words: &[String]) -> Vec<String> {
        let is_game = |at: usize| at == 0 || words[at - 1] == "+";
        (0..words.len())
            .map(|at| if is_game(at) { self.applied_to(&words[at]) } else { words[at].clone() })
            .collect()
    }
}

/// The number of stacks that was given, or else that which a game with no symmetry names.
pub fn count_of_stacks(rules: &StackRules, given: Option<u64>) -> crate::exit::Result<usize> {
    let own = (!rules.has_symmetry()).then(|| rules.least_stacks());
    let missing = || Exit::Usage("give the number of stacks, as in --stacks 6".into());
    given.map(|count| count as usize).or(own).ok_or_else(missing)
}

/// A game as a shell must be given it.
pub fn shell_word(game: &str) -> String {
    let is_plain = game.chars().all(|it| it.is_alphanumeric() || "-:,./".contains(it));
    if is_plain { game.into() } else { format!("'{game}'") }
}

/// Refuses a game on stacks for a command about one pile, and names the one that does its job.
pub fn refuse_stacks(game: &dyn AnyGame, height: u64, flags: &str) -> crate::exit::Result {
    let Ok(rules) = game.stacks() else { return Ok(()) };
    let count = rules.least_stacks().max(if rules.has_symmetry() { 3 } else { 1 });
    let game = shell_word(&rules.to_string());
    Err(Exit::Usage(format!(
        "this game is played on stacks; run: marbles-lab stacks {game} --stacks {count} --box {height} {flags}"
    )))
}

/// Parses RULES for a command that serves only sets of takes.
pub fn takes(text: &str) -> Result<Rules, Refusal> {
    ask::game(text, Budget::default())?.takes()
}

/// What has happened before the pile that is asked about.
#[derive(Args)]
pub struct Before {
    /// The opponent has just taken T
    #[arg(long, value_name = "T", value_parser = number(0, u64::MAX))]
    last: Option<u64>,
    /// The player to move took T on their last turn, for a condition with `own`
    #[arg(long, value_name = "T", value_parser = number(0, u64::MAX))]
    own: Option<u64>,
    /// The player to move did not begin the game, for a condition with `first`. In a partisan game, Right moves
    #[arg(long)]
    second: bool,
}

impl Before {
    /// A flag that the game cannot read is refused, or gets a note. Without `rules` it is no set of takes.
    pub fn history(&self, rules: Option<&Rules>) -> crate::exit::Result<History> {
        let Self { last, own, second } = *self;
        let takes = rules.filter(|rules| rules.has_condition());
        for (flag, is_given, is_read) in [
            ("--own", own.is_some(), takes.map(Rules::reads_own)),
            ("--second", second, takes.map(Rules::reads_first)),
        ] {
            match is_read {
                None if is_given => {
                    return Err(Exit::Usage(format!("{flag} needs rules with /if:")));
                }
                Some(false) if is_given => {
                    note(Some(format!("the condition has no use for {flag}")))
                }
                _ => {}
            }
        }
        let [last, own] = [last, own].map(|take| take.filter(|&take| take > 0));
        Ok(History { last, own, is_second: second })
    }

    /// The same for any game, and the player to move. In a partisan game the second player is Right.
    pub fn turn(&self, game: &dyn AnyGame) -> crate::exit::Result<(History, Player)> {
        let about = game.about();
        if about.played_on == PlayedOn::Pile {
            return Ok((self.history(game.takes().ok().as_ref())?, Player::Left));
        }
        if self.last.or(self.own).is_some() || self.second && about.is_impartial {
            return Err(Exit::Usage(format!("in {} the earlier moves do not matter", about.name)));
        }
        Ok((History::default(), if self.second { Player::Right } else { Player::Left }))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Print one JSON object for each answer (not where the output is a file or a game)
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(long, global = true, value_name = "COUNT", value_parser = |text: &str| scaled(text, 1000))]
    #[arg(help = format!("Steps for a question, such as 50G [default: {}G]", Budget::default().steps / 1_000_000_000))]
    max_steps: Option<u64>,
    #[arg(long, global = true, value_name = "BYTES", value_parser = |text: &str| scaled(text, 1024))]
    #[arg(help = format!("Memory for a question, such as 4G [default: {}M]", Budget::default().memory >> 20))]
    max_memory: Option<u64>,
    /// Use no formula
    #[arg(long, global = true)]
    search_only: bool,
    /// Say on stderr how many steps were spent in all
    #[arg(long, global = true)]
    pub count_steps: bool,
}

/// The steps of every question so far.
pub static STEPS: AtomicU64 = AtomicU64::new(0);

impl Common {
    pub fn budget(&self, default_steps: u64) -> Budget {
        let default = Budget::default();
        let count = |steps| _ = STEPS.fetch_add(steps, Ordering::Relaxed);
        if self.count_steps { default.with_tally(count) } else { default }
            .with_steps(self.max_steps.unwrap_or(default_steps))
            .with_memory(self.max_memory.unwrap_or(default.memory))
            .with_search_only(self.search_only)
            .with_watcher(&watch_output)
    }
}

/// Parses a number with an optional K, M, G or T, each `unit` times the last.
fn scaled(text: &str, unit: u64) -> Result<u64, &'static str> {
    let (digits, suffix) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let suffix = suffix.to_ascii_uppercase();
    let suffix = suffix.strip_suffix("IB").or(suffix.strip_suffix('B')).unwrap_or(&suffix);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == suffix);
    let value =
        whole(digits).zip(power).and_then(|(n, power)| n.checked_mul(unit.pow(power as u32)));
    value.ok_or("expected a whole number below 2^64, which may end in K, M, G or T")
}

pub fn whole(text: &str) -> Option<u64> {
    text.parse::<Natural>().ok()?.to_u64()
}

/// Parses a whole number within limits, and names them if it cannot.
pub fn number(least: u64, most: u64) -> impl TypedValueParser<Value = u64> {
    move |text: &str| {
        let most_in_words = if most == u64::MAX { "2^64 - 1".into() } else { most.to_string() };
        let number = whole(text).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a whole number from {least} to {most_in_words}, written like 1000, 1_000, 1e3 or 10^3"))
    }
}

/// Parses one of some values, by the names that they print with.
pub fn one_of<T: Copy + Display + Send + Sync>(
    values: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let find =
        |name: String| values.iter().copied().find(|value| value.to_string() == name).ok_or(name);
    PossibleValuesParser::new(values.iter().map(T::to_string)).try_map(find)
}

/// The sequences that have a period.
pub fn periodic() -> impl TypedValueParser<Value = Sequence> {
    one_of(&Sequence::ALL[..3])
}

/// The end of a command's help.
pub fn example(line: &str) -> String {
    format!("Example:\n  marbles-lab {line}")
}
