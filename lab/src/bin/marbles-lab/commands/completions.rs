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
        if self.shell != Shell::Bash {
            clap_complete::generate(self.shell, &mut cli, "marbles-lab", &mut script);
            return Ok(out.write_all(&script)?);
        }
        // For bash the generator spells a hyphen in the name in two ways that never match. So the
        // script is made for a name without one, and then bound to the real name.
        clap_complete::generate(self.shell, &mut cli, "marbles_lab", &mut script);
        let script = String::from_utf8_lossy(&script).replace(" marbles_lab\n", " marbles-lab\n");
        Ok(out.write_all(script.as_bytes())?)
    }
}
