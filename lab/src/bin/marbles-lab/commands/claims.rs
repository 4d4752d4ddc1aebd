use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use marbles_lab::ask::PlayedOn;
use marbles_lab::claims::{Automaton, Claim, LostPiles, Method, Proof, Prover, Verdict};
use marbles_lab::emit::automaton_certificate;
use marbles_lab::report::stacks::automaton_picture;
use marbles_lab::{Budget, Refusal};

use crate::args::{Game, count_of_stacks, example, number};
use crate::exit::{Exit, Result};
use crate::output::{Output, note, say};
use crate::save::Destination;

const ABOUT_CLAIMS: &str = "\
A CLAIM is a Python expression in the stacks a, b, c, ... and their total. A position on a circle is
claimed lost if some reading of the circle meets it, and one in any order if its stacks do in ascending order.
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

impl Attempt {
    fn prover(&self, budget: Budget) -> Prover {
        let mut prover = Prover::default();
        prover.solver = self.solver.clone();
        prover.time_limit = self.max_seconds;
        prover.budget = budget;
        prover
    }
}

fn report(proof: &Proof, out: &mut Output) -> Result {
    // A closed pipe is no failure, so it must not hide the verdict.
    let written = out.answer(proof);
    match proof.verdict {
        Verdict::Proven => written,
        Verdict::Refuted => Err(Exit::Data("the claim is false".into())),
        Verdict::Unproven => Err(Exit::unknown(proof.reason.clone().unwrap_or_default())),
    }
}

/// Prove which positions of a game on stacks are lost, for all heights, by automata or with z3
#[derive(Args)]
#[command(after_help = format!("{ABOUT_CLAIMS}\n\n{}", example("prove circular:1 --stacks 2 --claim a==b")))]
pub struct Prove {
    #[command(flatten)]
    game: Game,
    /// The number of stacks [default: as many as the game names, unless it has a symmetry]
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
        let game = &self.game.name();
        let stacks = count_of_stacks(&self.game.with(budget)?.stacks()?, self.stacks)?;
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
        report(&self.attempt.prover(budget).prove(&claim, self.attempt.height)?, out)
    }
}

/// Find the rule for a game's lost positions by search, and try to prove it
#[derive(Args)]
#[command(after_help = format!(
    "The status is 0 if the rule is proven, and otherwise 3. For one pile, the proof is a period or an automaton.\n\
     On stacks the default budget is {}G steps, which is a few minutes.\n\n{}",
    Prover::STEPS / 1_000_000_000,
    example("guess marbles:4 --to 60")
))]
pub struct Guess {
    #[command(flatten)]
    game: Game,
    /// The number of stacks [default: as many as the game names, unless it has a symmetry]
    #[arg(long, value_name = "N", value_parser = number(1, 12))]
    stacks: Option<u64>,
    /// The last pile of a one-pile game [default: about a second's worth]
    #[arg(long, value_name = "N", value_parser = number(0, u64::MAX), conflicts_with_all = ["stacks", "height"])]
    to: Option<u64>,
    /// Look only for this kind of rule [default: both]
    #[arg(long)]
    method: Option<Kind>,
    /// Also write a Python program that checks the automaton against the moves
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Also write the automaton: .svg draws it, and .txt is in Walnut's format
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    attempt: Attempt,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Claim,
    Automaton,
}

/// The files that an automaton goes to. Their names are checked before the search.
struct Files {
    certificate: Option<Destination>,
    output: Option<Destination>,
    is_picture: bool,
}

impl Files {
    fn new(certificate: Option<PathBuf>, output: Option<PathBuf>) -> Result<Self> {
        let ending = output.as_ref().and_then(|path| path.extension());
        Ok(Self {
            is_picture: ending.is_some_and(|it| it.eq_ignore_ascii_case("svg")),
            certificate: certificate
                .map(|path| Destination::beside_answer(path, &["py"]))
                .transpose()?,
            output: output
                .map(|path| Destination::beside_answer(path, &["svg", "txt"]))
                .transpose()?,
        })
    }

    fn are_wanted(&self) -> bool {
        self.certificate.is_some() || self.output.is_some()
    }

    fn save(&self, automaton: Option<&Automaton>, out: &mut Output) -> Result {
        let Some(automaton) = automaton else {
            let missing = || Exit::unknown("no automaton was proven, so no file is written".into());
            return if self.are_wanted() { Err(missing()) } else { Ok(()) };
        };
        self.certificate
            .iter()
            .try_for_each(|file| file.save(&automaton_certificate(automaton), out))?;
        self.output.iter().try_for_each(|file| {
            file.save(
                &if self.is_picture {
                    automaton_picture(automaton)?
                } else {
                    automaton.to_string()
                },
                out,
            )
        })
    }
}

impl Guess {
    pub fn run(self, budget: Budget, out: &mut Output) -> Result {
        let name = &self.game.name();
        let game = self.game.with(budget)?;
        let is_pile = game.about().played_on == PlayedOn::Pile;
        let files = Files::new(self.certificate, self.output)?;
        let usage = |message: &str| Err(Exit::Usage(message.into()));
        let method = match self.method {
            Some(Kind::Claim) if files.are_wanted() => {
                return usage("--certificate and -o need an automaton, not --method claim");
            }
            Some(Kind::Claim) => Method::Claim,
            None if !(is_pile && files.are_wanted()) => Method::Both,
            _ => Method::Automaton,
        };
        if !is_pile {
            let stacks = count_of_stacks(&game.stacks()?, self.stacks)?;
            if self.to.is_some() {
                return usage("on stacks, give --box in place of --to");
            }
            let mut prover = self.attempt.prover(budget);
            prover.method = method;
            let proof = prover.guess(name, stacks, self.attempt.height, &mut |line| say(&line))?;
            let saved = files.save(proof.automaton.as_ref(), out);
            return report(&proof, out).and(saved);
        }
        if self.attempt.height.is_some() {
            return usage("for one pile, give --to in place of --box");
        }
        if self.stacks.is_some() {
            return usage("a one-pile game has no use for --stacks");
        }
        let found = LostPiles::by(method, name, self.to, budget)?;
        let saved = files.save(found.automaton.as_ref(), out);
        let written = out.answer(&found);
        match (found.period, found.automaton) {
            (Err(unknown), None) => Err(Refusal::Unknown(unknown).into()),
            _ => written.and(saved),
        }
    }

    pub fn has_stacks(&self) -> bool {
        self.game
            .with(Budget::default())
            .is_ok_and(|game| game.about().played_on == PlayedOn::Stacks)
    }
}
