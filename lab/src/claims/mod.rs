//! Finds the rule for the lost positions of a game on stacks, and proves it for all heights.
//!
//! A [`Claim`] says which positions are lost. A [`Prover`] compares it with a search of a box, and then
//! decides it by automata, or gives the proof's obligations to z3, which it runs as a program. The rule may
//! also be an [`Automaton`].
//!
//! ```
//! use marbles_lab::claims::{Claim, Prover, Verdict};
//!
//! let claim = Claim::new("circular:2", 4, "a == c")?;
//! let proof = Prover::default().prove(&claim, Some(3))?;
//! assert_eq!(proof.verdict, Verdict::Refuted);
//! assert_eq!(proof.counterexample, Some([0_u64, 0, 0, 1].map(Into::into).to_vec()));
//! # Ok::<(), marbles_lab::Refusal>(())
//! ```

mod automata;
mod boxes;
mod claim;
mod counterexample;
mod game;
mod guess;
mod obligations;
mod piles;
mod points;
mod process;
mod proof;
mod prover;
mod smt;
mod solver;

pub use claim::Claim;
pub use piles::LostPiles;
pub use proof::{Proof, Verdict};
pub use prover::{Method, Prover};

pub use crate::automata::Numeration;
pub use crate::families::stacks::Automaton;
