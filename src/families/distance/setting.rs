//! A board with its rules and the stones that lie on it, and its solver. Unstable: public only for the programs.
#![allow(missing_docs)]

use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Analysis, Board, DistanceGame, Graph, Openings};
use crate::engine::{Basis, Found, Player, Ruleset, Search, Solve};
use crate::support::{Budget, Meter, Refusal};

pub struct Setting {
    pub game: DistanceGame,
    pub board: Board,
    pub start: Stones,
}

/// A position that also knows its stones. The solver needs only what they leave open.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stones {
    pub open: Openings,
    /// Whose stone lies on each vertex.
    pub owners: Vec<Option<Player>>,
}

impl Ruleset for Setting {
    type Position = Stones;
    type Move = usize;

    fn moves(&self, stones: &Stones, player: Player) -> impl Iterator<Item = usize> {
        self.board.moves(&stones.open, player)
    }

    fn after(&self, stones: &Stones, player: Player, &vertex: &usize) -> Stones {
        let mut owners = stones.owners.clone();
        if let Some(owner) = owners.get_mut(vertex) {
            *owner = Some(player);
        }
        Stones { open: self.board.after(&stones.open, player, &vertex), owners }
    }

    fn is_impartial(&self) -> bool {
        self.board.is_impartial
    }

    /// A search has no use for the owners.
    fn canonical(&self, stones: Stones) -> Stones {
        Stones { owners: Vec::new(), ..stones }
    }

    fn heap_bytes(&self, stones: &Stones) -> usize {
        self.board.heap_bytes(&stones.open)
    }
}

pub struct BoardSolver {
    search: Search<Setting>,
    analyses: HashMap<Openings, Analysis>,
}

impl BoardSolver {
    /// Starts from stones on the `blue` and the `red` vertices.
    pub fn new(
        game: &DistanceGame,
        graph: &Graph,
        [blue, red]: &[Vec<usize>; 2],
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let mut meter = Meter::new(budget);
        let board = Board::within(game, graph, &mut meter)?;
        let mut start =
            Stones { open: board.position(blue, red)?, owners: vec![None; graph.vertices()] };
        for (player, stones) in [(Player::Left, blue), (Player::Right, red)] {
            stones.iter().for_each(|&vertex| start.owners[vertex] = Some(player));
        }
        let search = Search::new(Setting { game: game.clone(), board, start }, meter.rest());
        Ok(Self { search, analyses: HashMap::new() })
    }

    /// The canonical form.
    pub fn value(&mut self, at: &Stones) -> Result<String, Refusal> {
        let (setting, meter) = self.search.parts();
        // The class may be in reach where the form is not, so it keeps a share.
        let share =
            meter.steps_left() - if setting.is_impartial() { 0 } else { meter.steps_left() / 8 };
        let (analysis, value) =
            meter.share(share, |meter| setting.board.evaluate_within(&at.open, meter))?;
        self.analyses.insert(at.open.clone(), analysis);
        Ok(value)
    }

    fn analysis(&mut self, at: &Stones) -> Result<&Analysis, Refusal> {
        if !self.analyses.contains_key(&at.open) {
            let (setting, meter) = self.search.parts();
            let analysis = setting.board.analyse_within(&at.open, meter)?;
            self.analyses.insert(at.open.clone(), analysis);
        }
        Ok(&self.analyses[&at.open])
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

    fn winning_moves(&mut self, at: &Stones, player: Player) -> Found<Vec<usize>> {
        let Analysis { left, right, .. } = self.analysis(at)?;
        Ok((if player == Player::Left { left } else { right }.clone(), Basis::Search))
    }

    fn grundy(&mut self, at: &Stones) -> Found<u64> {
        match self.analysis(at)?.grundy {
            Some(value) => Ok((value.into(), Basis::Search)),
            None => Solve::grundy(&mut self.search, at),
        }
    }
}
