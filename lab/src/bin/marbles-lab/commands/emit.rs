use std::path::PathBuf;

use clap::{Args, ValueEnum};
use marbles_lab::Budget;
use marbles_lab::ask::PlayedOn;
use marbles_lab::emit::{Language, Request};
use marbles_lab::solve::Sequence;

use crate::args::{Game, count_of_stacks, example, number, one_of, shell_word};
use crate::exit::{Exit, Result};
use crate::output::{Output, with_progress};
use crate::save::Destination;

/// Write the table and its look-up as one file of C, Rust or Python
#[derive(Args)]
#[command(after_help = example("emit 1,3,4 --lang c --name tiny"))]
pub struct Emit {
    #[command(flatten)]
    game: Game,
    /// A C99 header, a no_std Rust module, or a Python module
    #[arg(long, value_name = "LANGUAGE")]
    lang: Lang,
    /// Add a function for Grundy values
    #[arg(long, value_name = "SEQUENCE", value_parser = one_of(&[Sequence::Grundy]))]
    of: Option<Sequence>,
    /// End the table at the pile N, and seek no period
    #[arg(long, value_name = "N", value_parser = number(0, u64::MAX))]
    to: Option<u64>,
    /// The number of stacks, for a game that is played on any number
    #[arg(long, value_name = "N", value_parser = number(1, 12), conflicts_with_all = ["of", "to"])]
    stacks: Option<u64>,
    /// The start of each name in C
    #[arg(long, value_name = "PREFIX", default_value = "marbles")]
    name: String,
    /// The file, or - for stdout
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
}

impl Emit {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        out.refuse_json("emit")?;
        let Self { game, lang, of, to, stacks, name, output } = self;
        let (language, endings, flags): (_, &[_], _) = match lang {
            Lang::C => (Language::C, &["h", "hpp", "c", "cpp"], format!("--lang c --name {name}")),
            Lang::Rust => (Language::Rust, &["rs"], "--lang rust".into()),
            Lang::Python => (Language::Python, &["py"], "--lang python".into()),
        };
        let mut game = game.with(budget)?;
        let rules = shell_word(&game.about().name);
        if stacks.is_some()
            || game.about().played_on == PlayedOn::Stacks && of.is_none() && to.is_none()
        {
            let stacked = game.stacks()?;
            let count = count_of_stacks(&stacked, stacks)?;
            let origin =
                &format!("marbles-lab emit {rules} --stacks {count} {flags}{}", raised(budget));
            let file = Destination::new(output, endings)?;
            let request = Request { origin, last: None, language, name: &name, has_grundy: false };
            return file.save(
                &with_progress(budget, |budget| request.of_stacks(&stacked, count, budget))?,
                out,
            );
        }
        let flags = flags + if of.is_some() { " --of grundy" } else { "" };
        let end = to.map_or(String::new(), |last| format!(" --to {last}"));
        let command = format!("marbles-lab emit {rules} {flags}{end}{}", raised(budget));
        let file = Destination::new(output, endings)?;
        let tip =
            if to.is_some() { "a smaller --to needs less" } else { "--to N ends the table at N" };
        let source =
            Request { origin: &command, last: to, language, name: &name, has_grundy: of.is_some() }
                .of(&mut *game);
        file.save(&source.map_err(|refusal| Exit::from(refusal).with_tip(tip))?, out)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    C,
    Rust,
    Python,
}

/// The flags that a larger budget than the default needs.
fn raised(budget: Budget) -> String {
    let default = Budget::default();
    let limits =
        [("steps", budget.steps, default.steps), ("memory", budget.memory, default.memory)];
    let raised = limits.iter().filter(|(_, given, default)| given > default);
    raised.map(|(name, given, _)| format!(" --max-{name} {given}")).collect()
}
