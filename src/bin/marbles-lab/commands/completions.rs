use std::io::Write;

use clap::Args;
use clap_complete::Shell;

use crate::args::example;
use crate::exit::Result;
use crate::output::Output;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = example("completions bash"))]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut cli: clap::Command, out: &mut Output) -> Result {
        out.refuse_json("completions")?;
        // The script goes into memory first, because the generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "marbles-lab", &mut script);
        Ok(out.write_all(&script)?)
    }
}
