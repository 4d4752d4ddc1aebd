//! The positions and moves of a game of any type.

use std::any::Any;

use marbles::Outcome;

use super::{About, AnyPosition, Asked, Typed, own};
use crate::engine::{AnyMove, Family, Player, Ruleset, Solve, TypedMove, WrittenPosition};

/// What a game's `Ruleset` says. A move that is passed in must be legal.
pub trait AnyRules {
    /// What holds for every position.
    fn about(&self) -> &About;

    /// The family's own rules, for a question that only that family can answer.
    fn definition(&self) -> &dyn Any;

    /// The position that was written, if the game has it.
    fn position(&mut self, given: &WrittenPosition) -> Asked<AnyPosition>;

    /// The legal moves of `player`.
    fn moves<'a>(
        &'a self,
        at: &'a AnyPosition,
        player: Player,
    ) -> Box<dyn Iterator<Item = AnyMove> + 'a>;

    /// The position that a move leaves.
    fn after(&self, at: &AnyPosition, player: Player, mv: &AnyMove) -> AnyPosition;

    /// The result for `player`, if that player has no move.
    fn ending(&mut self, at: &AnyPosition, player: Player) -> Option<Outcome>;

    /// Refuses a position whose moves cannot be found, and otherwise gives the steps that finding them takes.
    fn check(&self, at: &AnyPosition, player: Player) -> Asked<u64>;

    /// The memory of a position that is new to the caller.
    fn bytes(&self, at: &AnyPosition) -> u64;

    /// The parts that no move can join again, each in its canonical form if that is wanted.
    fn components(&self, at: AnyPosition, are_canonical: bool) -> Vec<AnyPosition>;
}

impl<S: Solve<Game: Family> + Send> AnyRules for Typed<S> {
    fn about(&self) -> &About {
        &self.about
    }

    fn definition(&self) -> &dyn Any {
        self.solver.rules()
    }

    fn position(&mut self, given: &WrittenPosition) -> Asked<AnyPosition> {
        let position = self.solver.ask(|solver| {
            let (rules, meter) = solver.search().parts();
            rules.position(given, meter)
        });
        position.map(AnyPosition::new)
    }

    fn moves<'a>(
        &'a self,
        at: &'a AnyPosition,
        player: Player,
    ) -> Box<dyn Iterator<Item = AnyMove> + 'a> {
        Box::new(self.solver.rules().moves(at.get(), player).map(TypedMove::into_any))
    }

    fn after(&self, at: &AnyPosition, player: Player, mv: &AnyMove) -> AnyPosition {
        AnyPosition::new(self.solver.rules().after(at.get(), player, &own(mv)))
    }

    fn ending(&mut self, at: &AnyPosition, player: Player) -> Option<Outcome> {
        self.solver.search().ending(at.get(), player)
    }

    fn check(&self, at: &AnyPosition, player: Player) -> Asked<u64> {
        self.solver.rules().check(at.get(), player)
    }

    fn bytes(&self, at: &AnyPosition) -> u64 {
        self.solver.rules().heap_bytes(at.get()) as u64 + self.solver.rules().new_bytes()
    }

    fn components(&self, at: AnyPosition, are_canonical: bool) -> Vec<AnyPosition> {
        let rules = self.solver.rules();
        let parts = rules.components(at.into_inner()).into_iter();
        parts
            .map(|it| AnyPosition::new(if are_canonical { rules.canonical(it) } else { it }))
            .collect()
    }
}
