//! A game on so many stacks, as automata.

use itertools::Itertools;

use crate::automata::{Dfa, NEW, Numeration, compile};
use crate::expression::Expr;
use crate::families::stacks::StackRules;
use crate::families::stacks::order::Order;
use crate::support::{Meter, Refusal};

pub(crate) struct Graph {
    pub(crate) numeration: Numeration,
    pub(crate) count: usize,
    /// It has a track for each stack, and accepts only the usual digits.
    pub(crate) positions: Dfa,
    /// Those that may be lost. Under misère they need a move.
    pub(super) open: Dfa,
    /// Each move in each place, as a relation.
    pub(super) moves: Vec<Dfa>,
    /// Every move should go down in it.
    pub(super) order: Order,
}

impl Graph {
    pub(crate) fn new(
        rules: &StackRules,
        count: usize,
        numeration: Numeration,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let mut moves = Vec::new();
        let everywhere = vec![u64::MAX; count];
        for mv in rules.moves(count) {
            let relation = mv.expressions().relation().automaton(numeration, meter)?;
            for places in rules.symmetry.placements(&mv, &everywhere) {
                moves.push(
                    relation.renamed(|track| track / NEW * NEW + places[track % NEW], meter)?,
                );
                meter.claim(relation.bytes())?;
            }
        }
        let moves = Vec::from_iter(moves.into_iter().unique());

        let domain = rules.domain.as_ref().map_or(&Expr::Number(1), |it| &it.expr);
        let positions =
            compile(domain, numeration, meter)?.and(&numeration.usual(count, meter)?, meter)?;
        let mut has_move = Dfa::constant(!rules.is_misere());
        for relation in moves.iter().filter(|_| rules.is_misere()) {
            has_move =
                relation.clone().exists(|track| track >= NEW, meter)?.or(&has_move, meter)?;
        }
        let open = positions.and(&has_move, meter)?;
        Ok(Self {
            numeration,
            count,
            positions,
            open,
            moves,
            order: Order::fitted(rules, count, meter)?,
        })
    }
}
