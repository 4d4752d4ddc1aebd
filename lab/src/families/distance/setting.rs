//! A distance game with its boards, and its solver.
#![allow(missing_docs)]

use hashbrown::HashMap;

use super::{Analysis, Board, DistanceGame, Graph, Openings};
use crate::engine::values::SharedForm;
use crate::engine::{Basis, Found, Player, Ruleset, Search, Solve};
use crate::support::memo::remember;
use crate::support::{Budget, Meter, Refusal};

pub struct Setting {
    pub game: DistanceGame,
    boards: Vec<Board>,
    /// The empty position of each board that has a name, so that it is built once.
    pub(super) named: HashMap<String, Stones>,
    /// The position on the first board, if the solver was made for one.
    pub start: Stones,
}

/// A position that also knows its stones. The solver needs only what they leave open.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stones {
    board: usize,
    open: Openings,
    /// Whose stone lies on each vertex.
    pub owners: Vec<Option<Player>>,
}

impl Setting {
    /// The graph of the first board.
    pub fn graph(&self) -> &Graph {
        self.boards[0].graph()
    }

    pub(crate) fn board(&self, stones: &Stones) -> &Board {
        &self.boards[stones.board]
    }

    /// Adds a board, and gives its position with stones on the `blue` and the `red` vertices.
    pub(super) fn add(
        &mut self,
        graph: &Graph,
        [blue, red]: &[Vec<usize>; 2],
        meter: &mut Meter,
    ) -> Result<Stones, Refusal> {
        let board = Board::within(&self.game, graph, meter)?;
        let open = board.position(blue, red)?;
        let mut owners = vec![None; graph.vertices()];
        for (player, stones) in [(Player::Left, blue), (Player::Right, red)] {
            stones.iter().for_each(|&vertex| owners[vertex] = Some(player));
        }
        self.boards.push(board);
        Ok(Stones { board: self.boards.len() - 1, open, owners })
    }
}

impl Ruleset for Setting {
    type Position = Stones;
    type Move = usize;

    fn moves(&self, stones: &Stones, player: Player) -> impl Iterator<Item = usize> {
        self.board(stones).moves(&stones.open, player)
    }

    fn after(&self, stones: &Stones, player: Player, &vertex: &usize) -> Stones {
        let mut owners = stones.owners.clone();
        if let Some(owner) = owners.get_mut(vertex) {
            *owner = Some(player);
        }
        Stones { open: self.board(stones).after(&stones.open, player, &vertex), owners, ..*stones }
    }

    fn is_impartial(&self) -> bool {
        self.game.different == self.game.same
    }

    /// A search has no use for the owners.
    fn canonical(&self, stones: Stones) -> Stones {
        Stones { owners: Vec::new(), ..stones }
    }

    fn heap_bytes(&self, stones: &Stones) -> usize {
        self.board(stones).heap_bytes(&stones.open) + stones.owners.len()
    }
}

pub struct BoardSolver {
    search: Search<Setting>,
    /// Each with the canonical form, if that was asked for.
    known: HashMap<(usize, Openings), (Analysis, Option<SharedForm>)>,
}

impl BoardSolver {
    /// Starts from stones on the blue and the red vertices.
    pub fn new(
        game: &DistanceGame,
        graph: &Graph,
        stones: &[Vec<usize>; 2],
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let mut meter = Meter::new(budget);
        let mut solver = Self::without_board(game.clone(), false, budget);
        let setting = solver.search.parts().0;
        setting.start = setting.add(graph, stones, &mut meter)?;
        *solver.meter() = Meter::idle(meter.rest());
        Ok(solver)
    }

    pub(super) fn without_board(game: DistanceGame, is_misere: bool, budget: Budget) -> Self {
        let start = Stones { board: 0, open: Openings(Default::default()), owners: Vec::new() };
        let setting = Setting { game, boards: Vec::new(), named: HashMap::new(), start };
        Self { search: Search::new(setting, budget).with_misere(is_misere), known: HashMap::new() }
    }

    fn solved(
        &mut self,
        at: &Stones,
        wants_form: bool,
    ) -> Result<&(Analysis, Option<SharedForm>), Refusal> {
        let key = (at.board, at.open.clone());
        let (setting, meter) = self.search.parts();
        if self.known.get(&key).is_none_or(|(_, form)| wants_form && form.is_none()) {
            let board = setting.board(at);
            let (analysis, form) = if wants_form {
                // The class may be in reach where the form is not, so it keeps a share.
                let kept = if setting.is_impartial() { 0 } else { meter.steps_left() / 8 };
                let (analysis, form) =
                    meter.share(meter.steps_left() - kept, |it| board.evaluate(&at.open, it))?;
                (analysis, Some(form))
            } else {
                (board.analyse(&at.open, meter)?, None)
            };
            let bytes = setting.heap_bytes(at) as u64 + form.as_ref().map_or(0, SharedForm::bytes);
            remember(&mut self.known, key.clone(), (analysis, form), bytes, meter)?;
        }
        Ok(&self.known[&key])
    }
}

impl Solve for BoardSolver {
    type Game = Setting;

    fn rules(&self) -> &Setting {
        self.search.rules()
    }

    fn search(&mut self) -> &mut Search<Setting> {
        &mut self.search
    }

    fn forget(&mut self) {
        self.known = HashMap::new();
        self.search.forget();
    }

    fn winning_moves(&mut self, at: &Stones, player: Player) -> Found<Vec<usize>> {
        if self.search.is_misere() {
            return Solve::winning_moves(&mut self.search, at, player);
        }
        let (Analysis { left, right, .. }, _) = self.solved(at, false)?;
        Ok((if player == Player::Left { left } else { right }.clone(), Basis::Search))
    }

    fn grundy(&mut self, at: &Stones) -> Found<u64> {
        self.search.require_grundy_values()?;
        Ok((self.solved(at, false)?.0.grundy.unwrap_or(0).into(), Basis::Search))
    }

    fn value(&mut self, at: &Stones) -> Result<SharedForm, Refusal> {
        Ok(self.solved(at, true)?.1.clone().expect("the form was asked for"))
    }
}
