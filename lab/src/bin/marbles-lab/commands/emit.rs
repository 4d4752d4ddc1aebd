use std::path::PathBuf;

use clap::{Args, ValueEnum};
use marbles_lab::Budget;
use marbles_lab::emit::{Language, Request};
use marbles_lab::solve::Sequence;

use crate::args::{Name, RULES, example, number, one_of};
use crate::exit::{Exit, Result};
use crate::output::Output;
use crate::save::Destination;

/// Write the table and its look-up as one file of C, Rust or Python
#[derive(Args)]
#[command(after_help = example("emit 1,3,4 --lang c --name tiny"))]
pub struct Emit {
    #[arg(help = RULES)]
    rules: Name,
    /// A C99 header, a no_std Rust module, or a Python module
    #[arg(long, value_name = "LANGUAGE")]
    lang: Lang,
    /// Add a function for Grundy values
    #[arg(long, value_name = "SEQUENCE", value_parser = one_of(&[Sequence::Grundy]))]
    of: Option<Sequence>,
    /// End the table at the pile N, and seek no period
    #[arg(long, value_name = "N", value_parser = number(0, u64::MAX))]
    to: Option<u64>,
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
        let Self { rules, lang, of, to, name, output } = self;
        let (language, endings, flags): (_, &[_], _) = match lang {
            Lang::C => (Language::C, &["h", "hpp", "c", "cpp"], format!("--lang c --name {name}")),
            Lang::Rust => (Language::Rust, &["rs"], "--lang rust".into()),
            Lang::Python => (Language::Python, &["py"], "--lang python".into()),
        };
        let mut game = rules.game(budget)?;
        let rules = &game.about().name;
        let quote = if rules.contains("/if:") { "'" } else { "" };
        let flags = flags + if of.is_some() { " --of grundy" } else { "" };
        let end = to.map_or(String::new(), |last| format!(" --to {last}"));
        let command =
            format!("marbles-lab emit {quote}{rules}{quote} {flags}{end}{}", raised(budget));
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
