use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches};
use marbles_lab::report::page::Page as Html;
use marbles_lab::{Budget, ask};

use crate::args::{example, whole};
use crate::exit::{Exit, Result};
use crate::output::Output;
use crate::save::Destination;

/// Write the browser game as one HTML file that works offline
#[derive(Args)]
#[command(after_help = example("page 1,3,4 --play kayles 9 + nim 4 -o game.html"))]
pub struct Page {
    /// Games beside the usual ones, such as 1,3,4 or slow:2; the page opens on the first
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    #[command(flatten)]
    sums: Sums,
    /// The title of the first game, in your own words
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    title: Option<String>,
    /// Its rules, in your own words
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    rules: Option<String>,
    /// The HTML file, or - for stdout
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

/// The words after each `--play`. The derived parser would run them together.
struct Sums(Vec<Vec<String>>);

impl Args for Sums {
    fn augment_args(command: clap::Command) -> clap::Command {
        let play = Arg::new("play").long("play").value_name("SUM").num_args(1..);
        command.arg(
            play.action(ArgAction::Append)
                .help("A game with its start, as for 'sum'; may be repeated"),
        )
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Sums {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let all = matches.get_occurrences::<String>("play").into_iter().flatten();
        Ok(Self(all.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

/// The words of a SUM that came in one piece. A condition or a stated move keeps its spaces.
fn words_of(text: &str) -> Vec<String> {
    let mut rest = &Vec::from_iter(text.split_whitespace())[..];
    let mut words = Vec::new();
    while let Some(first) = rest.first() {
        let is_game = |&end: &usize| ask::game(&rest[..end].join(" "), Budget::default()).is_ok();
        let end = (2..rest.len())
            .filter(|_| {
                first.contains(['=', '/']) || rest.get(1).is_some_and(|it| it.contains('='))
            })
            .rfind(is_game)
            .unwrap_or(1);
        words.push(rest[..end].join(" "));
        rest = &rest[end..];
    }
    words
}

impl Page {
    /// Each number would be a game of its own, which is seldom what was meant.
    fn refuse_bare_numbers(&self) -> Result {
        let [first, rest @ ..] = &self.games[..] else { return Ok(()) };
        let Some(number) = rest.iter().find(|it| whole(it).is_some()) else { return Ok(()) };
        let meant = match whole(first) {
            Some(_) => format!("for one game with those takes, write {}", self.games.join(",")),
            None => format!("for a start, write --play {}", self.games.join(" ")),
        };
        Err(Exit::Usage(format!(
            "{number} would be a game of its own; {meant}, and for that game '{{{number}}}'"
        )))
    }

    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        out.refuse_json("page")?;
        self.refuse_bare_numbers()?;
        let file = Destination::new(self.output, &["html", "htm"])?;
        let mut page = Html::new(budget);
        page.reword(self.title, self.rules);
        let at = |name: &str| {
            let place = format!("'{}'", marbles::query::Escaped(name.as_bytes()));
            move |refusal| Exit::from(refusal).at(place)
        };
        for name in &self.games {
            page.add_game(name).map_err(at(name))?;
        }
        for words in self.sums.0 {
            let words = if let [text] = &words[..] { words_of(text) } else { words };
            page.add_sum(&words).map_err(at(&words.join(" ")))?;
        }
        let to_json = |library: &_| serde_json::to_string(library).expect("it is plain data");
        file.save(&page.html(to_json)?, out)
    }
}
