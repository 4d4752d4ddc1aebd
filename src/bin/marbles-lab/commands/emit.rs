use std::path::PathBuf;

use clap::{Args, ValueEnum};
use marbles::Budget;
use marbles::ask::AnyRules;
use marbles::emit::{Language, source_made_by, values_made_by};

use crate::args::{ANY_RULES, example, number};
use crate::exit::{Exit, Result};
use crate::output::Output;
use crate::save::Destination;

/// Write the table and its look-up as one C or Rust file
#[derive(Args)]
#[command(after_help = example("emit 1,3,4 --lang c --name tiny"))]
pub struct Emit {
    #[arg(help = ANY_RULES)]
    rules: AnyRules,
    /// A C99 header, or a no_std Rust module
    #[arg(long, value_name = "LANGUAGE")]
    lang: Lang,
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
        let Self { rules, lang, to, name, output } = self;
        let (language, endings, flags): (_, &[_], _) = match lang {
            Lang::C => (Language::C, &["h", "hpp", "c", "cpp"], format!("--lang c --name {name}")),
            Lang::Rust => (Language::Rust, &["rs"], "--lang rust".into()),
        };
        let quote = if rules.takes().is_ok_and(|rules| rules.has_condition()) { "'" } else { "" };
        let end = to.map_or(String::new(), |last| format!(" --to {last}"));
        let command =
            format!("marbles-lab emit {quote}{rules}{quote} {flags}{end}{}", raised(budget));
        let file = Destination::new(output, endings)?;
        let tip =
            if to.is_some() { "a smaller --to needs less" } else { "--to N ends the table at N" };
        let source = match &rules {
            AnyRules::Takes(rules) => source_made_by(&command, rules, to, language, &name, budget),
            AnyRules::Heaps(rules) => values_made_by(&command, rules, to, language, &name, budget),
        };
        file.save(&source.map_err(|refusal| Exit::from(refusal).with_tip(tip))?, out)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    C,
    Rust,
}

/// The flags that a larger budget than the default needs.
fn raised(budget: Budget) -> String {
    let default = Budget::default();
    let limits =
        [("steps", budget.steps, default.steps), ("memory", budget.memory, default.memory)];
    let raised = limits.iter().filter(|(_, given, default)| given > default);
    raised.map(|(name, given, _)| format!(" --max-{name} {given}")).collect()
}
