//! Solves a sum by the xor of Grundy values, by adding canonical forms, or under misère as a tame game or by search.

use std::collections::BTreeMap;

use marbles::Outcome;

use super::misere;
use super::parts::{Parts, in_part};
use crate::engine::values::{Class, Forms, SharedForm, Value};
use crate::engine::{
    About, AnyGame, AnyMove, AnyPosition, Basis, Found, PlayedOn, Player, Question, Ruleset,
    Search, Sequence, Solution, Solve, WrittenPosition, nim,
};
use crate::support::memo::LOOK_UP_STEPS;
use crate::support::words::list;
use crate::support::{Budget, Needs, Refusal, invalid};

/// What a question keeps for each part: the index of its game, and its value.
const PART_BYTES: u64 = 32;

pub struct Sum {
    search: Search<Parts>,
    pub start: Vec<AnyPosition>,
}

/// The answer for a sum.
pub enum Verdict {
    /// Under misère it has no Grundy value.
    Impartial(Solution<AnyMove>),
    /// The class, and the canonical form.
    Partisan(Class, String),
}

impl Sum {
    /// Each part is the index of its game, and a position.
    pub fn new(
        games: Vec<Box<dyn AnyGame>>,
        given: &[(usize, WrittenPosition)],
        budget: Budget,
    ) -> Result<Self, Refusal> {
        let Some(first) =
            games.first().map(|game| game.about().clone()).filter(|_| !given.is_empty())
        else {
            invalid!(Malformed, "a sum needs at least one part")
        };
        Self::check(&games)?;
        let parts = Parts { games, of: given.iter().map(|(game, _)| *game).collect() };
        let mut sum = Self {
            search: Search::new(parts, budget).with_misere(first.is_misere),
            start: Vec::new(),
        };
        sum.start = sum.ask(|sum| {
            let (parts, meter) = sum.search.parts();
            let position = |(part, (_, given)): (usize, &(usize, WrittenPosition))| {
                let at = parts.ask(part, meter, |game| game.position(given));
                let at =
                    at.map_err(|it| it.within(format_args!("part {}, at {given}", part + 1)))?;
                meter
                    .claim(given.bytes() + at.bytes() + parts.game(part).bytes(&at) + PART_BYTES)?;
                Ok(at)
            };
            given.iter().enumerate().map(position).collect()
        })?;
        sum.meter().keep_held();
        Ok(sum)
    }

    /// Refuses games that cannot be played side by side.
    pub(crate) fn check(games: &[Box<dyn AnyGame>]) -> Result<(), Refusal> {
        let Some(first) = games.first().map(|game| game.about()) else { return Ok(()) };
        for About { name, is_misere, is_impartial, played_on, .. } in
            games.iter().map(|game| game.about())
        {
            if *is_misere != first.is_misere {
                invalid!(
                    Inapplicable,
                    "every part is misere or none is, but {} and {name} differ",
                    first.name
                );
            }
            if !is_impartial && *played_on == PlayedOn::Pile {
                invalid!(
                    Inapplicable,
                    "{name} cannot be part of a sum, since its takes depend on who moved there before; 'moves' serves it"
                );
            }
            if !is_impartial && *is_misere {
                invalid!(Inapplicable, "{name} is partisan, and so cannot be part of a misere sum");
            }
        }
        Ok(())
    }

    pub fn games(&self) -> impl Iterator<Item = &dyn AnyGame> {
        self.rules().games.iter().map(|game| &**game as _)
    }

    /// The answer for the start.
    pub fn verdict(&mut self) -> Result<Verdict, Refusal> {
        // A copy would double the memory of a large sum.
        let start = std::mem::take(&mut self.start);
        let verdict = if self.rules().is_impartial() {
            let question = Question { grundy: !self.search.is_misere(), ..Question::default() };
            question.put(self, &start, Player::Left).map(Verdict::Impartial)
        } else {
            let added = self.ask(|sum| sum.added(&start, true));
            added.map(|(class, value)| Verdict::Partisan(class, value))
        };
        self.start = start;
        verdict
    }

    fn each<T>(
        &mut self,
        at: &[AnyPosition],
        mut question: impl FnMut(&mut dyn AnyGame, &AnyPosition) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        let (parts, meter) = self.search.parts();
        meter.spend(LOOK_UP_STEPS * at.len() as u64)?;
        at.iter()
            .enumerate()
            .map(|(part, at)| parts.ask(part, meter, |game| question(game, at)))
            .collect()
    }

    fn grundy_values(&mut self, at: &[AnyPosition]) -> Result<Vec<u64>, Refusal> {
        self.each(at, |game, at| game.term(at, Player::Left, Sequence::Grundy))
    }

    /// The class, and if it is wanted the canonical form.
    fn added(&mut self, at: &[AnyPosition], wants_form: bool) -> Result<(Class, String), Refusal> {
        // Nimbers are added first, since a form holds only small ones.
        let mut nimber = 0;
        // Equal values are kept once, each with the number of its parts.
        let mut counts = BTreeMap::<SharedForm, usize>::new();
        self.each(at, |game, at| {
            if game.about().is_impartial {
                nimber ^= game.term(at, Player::Left, Sequence::Grundy)?;
            } else {
                *counts.entry(game.value(at)?).or_default() += 1;
            }
            Ok(())
        })?;
        *counts.entry(SharedForm::nimber(nimber)).or_default() += 1;
        Forms::lent(self.meter(), |forms| {
            let mut sum = Value::ZERO;
            for (form, &count) in &counts {
                let value = forms.adopt(form)?;
                sum = (0..count).try_fold(sum, |sum, _| forms.sum(sum, value))?;
            }
            Ok((forms.class(sum)?, if wants_form { forms.text(sum)? } else { String::new() }))
        })
    }

    /// The moves that each part gives in its turn, as long as the budget holds them.
    fn collect(
        &mut self,
        mut moves: impl FnMut(&mut Self, usize) -> Result<Vec<AnyMove>, Refusal>,
    ) -> Result<Vec<AnyMove>, Refusal> {
        let mut all = Vec::new();
        let mut bytes = 0;
        for part in 0..self.rules().of.len() {
            for mv in moves(self, part)?.into_iter().map(in_part(part)) {
                // The list doubles as it grows.
                bytes += mv.bytes() + size_of::<AnyMove>() as u64;
                all.push(mv);
            }
            self.meter().admit(Needs::at_least(0, bytes))?;
        }
        Ok(all)
    }

    /// The winning moves under misère, if every part is tame.
    fn if_tame(&mut self, at: &[AnyPosition]) -> Result<Option<Vec<AnyMove>>, Refusal> {
        let mut values = Vec::new();
        let mut firsts = vec![0];
        for (part, at) in at.iter().enumerate() {
            let (parts, meter) = self.search.parts();
            meter.spend(LOOK_UP_STEPS)?;
            let Some(own) = parts.ask(part, meter, |game| game.tame_values(at))? else {
                return Ok(None);
            };
            values.extend(own);
            firsts.push(values.len());
        }
        let targets = Vec::from_iter(nim::misere_targets(&values));
        let moves = self.collect(|sum, part| {
            let (parts, meter) = sum.search.parts();
            let mut moves = Vec::new();
            let mut bytes = 0;
            for heap in
                (firsts[part]..firsts[part + 1]).filter(|&heap| targets[heap] != values[heap])
            {
                let own = parts.ask(part, meter, |game| {
                    game.tame_moves(&at[part], heap - firsts[part], targets[heap])
                })?;
                bytes += own.iter().map(AnyMove::bytes).sum::<u64>();
                meter.admit(Needs::at_least(0, bytes))?;
                moves.extend(own);
            }
            Ok(moves)
        });
        moves.map(Some)
    }

    fn by_forms(&mut self, at: &Vec<AnyPosition>, player: Player) -> Result<Vec<AnyMove>, Refusal> {
        let mut moves = Vec::new();
        let (parts, meter) = self.search.parts();
        for mv in parts.moves(at, player) {
            meter.spend(LOOK_UP_STEPS)?;
            meter.admit(Needs::at_least(0, mv.bytes() * moves.len() as u64))?;
            moves.push(mv);
        }
        let mut winning = Vec::new();
        for mv in moves {
            let next = self.rules().after(at, player, &mv);
            if !self.outcome(&next, player.opponent())?.0.is_win() && !winning.contains(&mv) {
                winning.push(mv);
            }
        }
        Ok(winning)
    }

    /// Like "1, 2 and 3, whose xor is 0".
    fn xor_in_words(&mut self, at: &[AnyPosition]) -> Result<Option<String>, Refusal> {
        if self.search.require_grundy_values().is_err() {
            return Ok(None);
        }
        let values = self.grundy_values(at)?;
        Ok(Some(format!(
            "the Grundy values {}, whose xor is {}",
            list(&values, "and"),
            nim::nim_sum(&values)
        )))
    }
}

impl Solve for Sum {
    type Game = Parts;

    fn rules(&self) -> &Parts {
        self.search.rules()
    }

    fn search(&mut self) -> &mut Search<Parts> {
        &mut self.search
    }

    fn forget(&mut self) {
        self.search.parts().0.games.iter_mut().for_each(|game| game.forget());
        self.search.forget();
    }

    fn winning_moves(&mut self, at: &Vec<AnyPosition>, player: Player) -> Found<Vec<AnyMove>> {
        let moves = match (self.rules().is_impartial(), self.search.is_misere()) {
            (false, _) => self.by_forms(at, player)?,
            (_, false) => self.moves_to(at, 0)?,
            _ if at.len() == 1 => {
                let Solution { moves, basis, .. } = self
                    .each(at, |game, at| game.solve(at, player, Question::default()))?
                    .remove(0);
                return Ok((moves.into_iter().map(in_part(0)).collect(), basis));
            }
            _ => {
                if let Some(moves) = self.if_tame(at)? {
                    return Ok((moves, Basis::Formula));
                }
                let (parts, meter) = self.search.parts();
                meter.temporary(|meter| misere::winning_moves(parts, at, meter))?
            }
        };
        Ok((moves, Basis::Search))
    }

    fn outcome(&mut self, at: &Vec<AnyPosition>, player: Player) -> Found<Outcome> {
        let is_won = match (self.rules().is_impartial(), self.search.is_misere()) {
            (false, _) => match self.added(at, false)?.0 {
                Class::Left => player == Player::Left,
                Class::Right => player == Player::Right,
                class => class == Class::Next,
            },
            (_, false) => self.grundy(at)?.0 != 0,
            _ => {
                self.search.ending(at, player).is_some()
                    || !self.winning_moves(at, player)?.0.is_empty()
            }
        };
        Ok((Outcome::win_if(is_won), Basis::Search))
    }

    fn grundy(&mut self, at: &Vec<AnyPosition>) -> Found<u64> {
        Ok((nim::nim_sum(&self.grundy_values(at)?), Basis::Search))
    }

    fn moves_to(&mut self, at: &Vec<AnyPosition>, value: u64) -> Result<Vec<AnyMove>, Refusal> {
        let values = self.grundy_values(at)?;
        let change = nim::nim_sum(&values) ^ value;
        if change == 0 {
            return Ok(Vec::new());
        }
        self.collect(|sum, part| {
            let (parts, meter) = sum.search.parts();
            parts.ask(part, meter, |game| game.moves_to(&at[part], values[part] ^ change))
        })
    }

    fn reason(&mut self, at: &Vec<AnyPosition>) -> Result<Option<String>, Refusal> {
        Ok(self
            .xor_in_words(at)?
            .map(|it| format!("The parts have {it}. A move wins exactly if it leaves the xor 0.")))
    }

    fn what_is_left(
        &mut self,
        at: &Vec<AnyPosition>,
        mv: &AnyMove,
    ) -> Result<Option<String>, Refusal> {
        let next = self.rules().after(at, Player::Left, mv);
        self.xor_in_words(&next)
    }
}
