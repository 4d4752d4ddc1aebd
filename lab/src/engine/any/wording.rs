//! A game of any type, as people see and type it.

use super::{AnyPosition, Asked, Typed, own};
use crate::engine::{AnyMove, Family, Objection, Solve, TypedMove};

/// What a game's [`Family`] says in words and pictures.
pub trait AnyWording {
    /// Changes the name in answers and messages.
    fn rename(&mut self, name: &str);

    /// A title, and the moves in words that a pupil knows.
    fn for_pupils(&self) -> [String; 2];

    /// A position in a few words.
    fn summary(&self, at: &AnyPosition) -> String;

    /// A position as a terminal shows it.
    fn drawing(&self, at: &AnyPosition) -> String;

    /// What the page draws of a position.
    fn pieces(&self, at: &AnyPosition) -> Option<Vec<u64>>;

    /// A move as it is typed.
    fn move_name(&self, at: &AnyPosition, mv: &AnyMove) -> String;

    /// The legal move of Left that an entry stands for, or why there is none.
    fn read_move(&self, at: &AnyPosition, entry: &str) -> Result<AnyMove, Objection>;

    /// What the last mover has done, if that tells why the game is over.
    fn last_deed(&self, at: &AnyPosition) -> Option<String>;

    /// Why a position is won or lost, if the game has a short reason.
    fn reason(&mut self, at: &AnyPosition) -> Asked<Option<String>>;

    /// What a winning move leaves, and why that is lost.
    fn what_is_left(&mut self, at: &AnyPosition, mv: &AnyMove) -> Asked<Option<String>>;
}

impl<S: Solve<Game: Family> + Send> AnyWording for Typed<S> {
    fn rename(&mut self, name: &str) {
        self.about.name = name.into();
    }

    fn for_pupils(&self) -> [String; 2] {
        self.solver.rules().for_pupils()
    }

    fn summary(&self, at: &AnyPosition) -> String {
        self.solver.rules().summary(at.get())
    }

    fn drawing(&self, at: &AnyPosition) -> String {
        self.solver.rules().drawing(at.get())
    }

    fn pieces(&self, at: &AnyPosition) -> Option<Vec<u64>> {
        self.solver.rules().pieces(at.get())
    }

    fn move_name(&self, at: &AnyPosition, mv: &AnyMove) -> String {
        self.solver.rules().move_name(at.get(), &own(mv))
    }

    fn read_move(&self, at: &AnyPosition, entry: &str) -> Result<AnyMove, Objection> {
        self.solver.rules().read_move(at.get(), entry).map(TypedMove::into_any)
    }

    fn last_deed(&self, at: &AnyPosition) -> Option<String> {
        self.solver.rules().last_deed(at.get())
    }

    fn reason(&mut self, at: &AnyPosition) -> Asked<Option<String>> {
        self.solver.ask(|it| it.reason(at.get()))
    }

    fn what_is_left(&mut self, at: &AnyPosition, mv: &AnyMove) -> Asked<Option<String>> {
        self.solver.ask(|it| it.what_is_left(at.get(), &own(mv)))
    }
}
