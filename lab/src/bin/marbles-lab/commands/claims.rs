use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use marbles_lab::ask::PlayedOn;
use marbles_lab::claims::{Claim, LostPiles, Proof, Prover, Verdict};
use marbles_lab::{Budget, Refusal};

use crate::args::{Name, example, number};
use crate::exit::{Exit, Result};
use crate::output::{Output, note, say};
use crate::save::Destination;

const ABOUT_CLAIMS: &str = "\
A CLAIM is a Python expression in the stacks a, b, c, ... and their total. A position of circular:K is
claimed lost if some reading of the circle meets it, and one of slow:A if its stacks do in ascending order.
The status is 0 if the claim is proven, 1 if it is refuted, and 3 if it stays unproven.";

#[derive(Args)]
struct Attempt {
    /// Search the stacks up to H [default: about a second's worth]
    #[arg(long = "box", value_name = "H", value_parser = number(0, u64::MAX))]
    height: Option<u64>,
    /// The SMT solver, which is given the name of a file
    #[arg(long, value_name = "PROGRAM", default_value = "z3")]
    solver: PathBuf,
    /// The solver's time limit
    #[arg(long, value_name = "S", default_value = "120", value_parser = seconds)]
    max_seconds: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("expected a number of seconds, such as 600 or 0.5")
}

/// The game is judged first, so that nobody is asked for stacks that could not help.
fn count_of_stacks(game: &str, given: Option<u64>) -> Result<usize> {
    Claim::check_game(game)?;
    let missing = || Exit::Usage("give the number of stacks with --stacks N".into());
    given.map(|count| count as usize).ok_or_else(missing)
}

impl Attempt {
    fn run(
        self,
        budget: Budget,
        out: &mut Output,
        attempt: impl FnOnce(Prover, Option<u64>) -> Result<Proof, Refusal>,
    ) -> Result {
        let mut prover = Prover::default();
        prover.solver = self.solver;
        prover.time_limit = self.max_seconds;
        prover.budget = budget;
        let proof = attempt(prover, self.height)?;
        // A closed pipe is no failure, so it must not hide the verdict.
        let written = out.answer(&proof);
        match proof.verdict {
            Verdict::Proven => written,
            Verdict::Refuted => Err(Exit::Data("the claim is false".into())),
            Verdict::Unproven => Err(Exit::unknown(proof.reason.unwrap_or_default())),
        }
    }
}

/// Prove which positions of Circular or Slow Nim are lost, for all heights, with z3
#[derive(Args)]
#[command(after_help = format!("{ABOUT_CLAIMS}\n\n{}", example("prove circular:1 --stacks 2 --claim a==b")))]
pub struct Prove {
    /// circular:K or slow:A, either of which may end in /misere
    game: Name,
    /// The number of stacks, which must be given
    #[arg(long, value_name = "N", value_parser = number(1, 12))]
    stacks: Option<u64>,
    /// Which positions are lost [default: the formula that the lab answers by]
    #[arg(long, allow_hyphen_values = true)]
    claim: Option<String>,
    /// Also write the proof's obligations in SMT-LIB
    #[arg(long, value_name = "FILE")]
    smt: Option<PathBuf>,
    #[command(flatten)]
    attempt: Attempt,
}

impl Prove {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let game = &self.game.0;
        let stacks = count_of_stacks(game, self.stacks)?;
        let claim = match &self.claim {
            Some(text) => Claim::new(game, stacks, text)?,
            None => Claim::of_formula(game, stacks)?,
        };
        if let Some(path) = self.smt {
            let file = Destination::beside_answer(path, &["smt2"])?;
            match claim.smt() {
                Ok(script) => file.save(&script, out)?,
                Err(_) => note(Some("--smt writes nothing, since SMT-LIB cannot state this claim")),
            }
        }
        self.attempt.run(budget, out, |prover, height| prover.prove(&claim, height))
    }
}

/// Find the rule for a game's lost positions by search, and try to prove it
#[derive(Args)]
#[command(after_help = format!(
    "The status is 0 if the rule is proven, and otherwise 3. For one pile, the proof is a period.\n\
     With --stacks the default budget is {}G steps, which is a few minutes.\n\n{}",
    Prover::STEPS / 1_000_000_000,
    example("guess marbles:4 --to 60")
))]
pub struct Guess {
    /// circular:K or slow:A, either of which may end in /misere, or a one-pile game
    game: Name,
    /// The number of stacks
    #[arg(long, value_name = "N", value_parser = number(1, 12))]
    stacks: Option<u64>,
    /// The last pile of a one-pile game [default: about a second's worth]
    #[arg(long, value_name = "N", value_parser = number(0, u64::MAX), conflicts_with_all = ["stacks", "height"])]
    to: Option<u64>,
    #[command(flatten)]
    attempt: Attempt,
}

impl Guess {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let game = &self.game.0;
        let progress = &mut |line: &str| say(&line);
        match (self.stacks, self.game.game(budget)?.about().played_on) {
            (None, PlayedOn::Pile) if self.attempt.height.is_some() => {
                Err(Exit::Usage("for one pile, give --to in place of --box".into()))
            }
            (None, PlayedOn::Pile) => {
                let found = LostPiles::of(game, self.to, budget)?;
                let written = out.answer(&found);
                found.period.map_err(Refusal::Unknown)?;
                written
            }
            (Some(_), PlayedOn::Pile) => {
                Err(Exit::Usage("a one-pile game has no use for --stacks".into()))
            }
            (stacks, _) => {
                let stacks = count_of_stacks(game, stacks)?;
                self.attempt
                    .run(budget, out, |prover, height| prover.guess(game, stacks, height, progress))
            }
        }
    }

    pub fn has_stacks(&self) -> bool {
        self.stacks.is_some()
    }
}
