//! A game of any type, as people see and type it.

use super::{Asked, Opaque, Typed, own};
use crate::engine::{Family, Made, Objection, Shaped, Solve};

/// What a game's [`Family`] says in words and pictures.
pub trait AnyWording {
    /// Changes the name in answers and messages.
    fn rename(&mut self, name: &str);

    /// A position in a few words.
    fn summary(&self, at: &Opaque) -> String;

    /// A position as a terminal shows it.
    fn drawing(&self, at: &Opaque) -> String;

    /// What the page draws of a position.
    fn pieces(&self, at: &Opaque) -> Option<Vec<u64>>;

    /// A move as it is typed.
    fn move_name(&self, at: &Opaque, made: &Made) -> String;

    /// The legal move of Left that an entry stands for, or why there is none.
    fn read_move(&self, at: &Opaque, entry: &str) -> Result<Made, Objection>;

    /// What the last mover has done, if that tells why the game is over.
    fn last_deed(&self, at: &Opaque) -> Option<String>;

    /// Why a position is won or lost, if the game has a short reason.
    fn reason(&mut self, at: &Opaque) -> Asked<Option<String>>;

    /// What a winning move leaves, and why that is lost.
    fn what_is_left(&mut self, at: &Opaque, made: &Made) -> Asked<Option<String>>;
}

impl<S: Solve<Game: Family> + Send> AnyWording for Typed<S> {
    fn rename(&mut self, name: &str) {
        self.about.name = name.into();
    }

    fn summary(&self, at: &Opaque) -> String {
        self.solver.rules().summary(at.get())
    }

    fn drawing(&self, at: &Opaque) -> String {
        self.solver.rules().drawing(at.get())
    }

    fn pieces(&self, at: &Opaque) -> Option<Vec<u64>> {
        self.solver.rules().pieces(at.get())
    }

    fn move_name(&self, at: &Opaque, made: &Made) -> String {
        self.solver.rules().move_name(at.get(), &own(made))
    }

    fn read_move(&self, at: &Opaque, entry: &str) -> Result<Made, Objection> {
        self.solver.rules().read_move(at.get(), entry).map(Shaped::made)
    }

    fn last_deed(&self, at: &Opaque) -> Option<String> {
        self.solver.rules().last_deed(at.get())
    }

    fn reason(&mut self, at: &Opaque) -> Asked<Option<String>> {
        self.solver.ask(|it| it.reason(at.get()))
    }

    fn what_is_left(&mut self, at: &Opaque, made: &Made) -> Asked<Option<String>> {
        self.solver.ask(|it| it.what_is_left(at.get(), &own(made)))
    }
}
