//! The tables of the games that are a set of takes. `script/tables.js` reads them.

use base64::prelude::{BASE64_STANDARD, Engine};
use hashbrown::HashMap;
use marbles::{Game, Period};
use serde::Serialize;

use crate::ask::Strategy;
use crate::emit::pack::pack_rows;
use crate::engine::{Sequence, Solve};
use crate::families::pile::{Pile, Rules, Solver};
use crate::report::pile::lesson::Lesson;
use crate::support::{Meter, Refusal, Set};

pub(super) const MAX_PILE: u64 = 9000;
/// A strategy that is too long to show is given at least for the piles up to this.
const CLASSROOM: u64 = 250;
/// The page holds each named game for every largest take up to this.
const MAX_NAMED: u64 = 32;
/// It holds every set of takes up to this.
const MAX_TICKED: u64 = 8;
/// A row must fit a `u64`, and each take has a button.
const MAX_TAKES: u64 = 64;

/// A game that is to get a table.
pub(super) struct Listed {
    /// Its name in an address, which the games of a family share.
    pub(super) game: String,
    pub(super) title: String,
    pub(super) rules: Rules,
    /// The start, or 0 if the script is to choose it.
    pub(super) pile: u64,
}

impl Listed {
    fn new(rules: Rules) -> Self {
        let game = rules.game().map_or(rules.to_string(), |game| game.to_string());
        Self { game, title: rules.title(), rules, pile: 0 }
    }

    /// It is none if the rules do not fit a table.
    pub(super) fn named(rules: Rules, name: &str, meter: &mut Meter) -> Option<Self> {
        let rules = attempt(&mut Solver::new(rules, meter.budget), meter, Solver::simple_rules)?;
        let listed = Self::new(rules.clone());
        let title = match name.split_once(':') {
            Some((family, _)) if family == listed.game => listed.title.clone(),
            _ => rules.title_of_takes(),
        };
        let fits = rules.takes().len() <= MAX_TAKES && rules.takes().largest() <= MAX_PILE;
        fits.then_some(Self { title, ..listed })
    }
}

#[derive(Default, Serialize)]
pub(super) struct Tables {
    /// Many tables share each of these, and name it by its index.
    phrases: Vec<String>,
    #[serde(skip)]
    indices: HashMap<String, usize>,
    families: Vec<Family>,
}

#[derive(Serialize)]
struct Family {
    game: String,
    /// What the list of games calls it.
    name: String,
    tables: Vec<Packed>,
}

/// There are hundreds, so they go without keys.
#[derive(Serialize)]
struct Packed(
    /// The phrases for the title, one piece and several.
    [usize; 3],
    /// The first and last take of each run.
    Vec<(u64, u64)>,
    /// No-repeat and misère as 0 or 1, the start of the period, its length, and the start of play.
    [u64; 5],
    /// The packed rows of winning takes, in base 64.
    String,
    /// The phrases of the rules, and of the lesson's aim, cases and reason.
    [Vec<usize>; 4],
);

/// Asks what the page can do without, on a small part of its steps.
fn attempt<T>(
    solver: &mut Solver,
    meter: &mut Meter,
    question: impl FnOnce(&mut Solver) -> Result<T, Refusal>,
) -> Option<T> {
    meter.share(meter.steps_left() / 8, |meter| solver.borrowing(meter, question)).ok()
}

impl Tables {
    /// A further game takes the place of one with the same address.
    pub(super) fn of(further: Vec<Listed>, meter: &mut Meter) -> Result<Self, Refusal> {
        let mut all = Vec::new();
        for game in [Game::MatchPicking, Game::Bachet, Game::Marbles, Game::MisereMarbles] {
            for k in 1..=MAX_NAMED {
                let listed = Listed::new(Rules::named(game, k)?);
                all.push((listed.title.clone(), listed));
            }
        }
        for (game, name) in
            [("takes", "Your own takes"), ("misere-takes", "Your own takes, misère")]
        {
            for ticks in 1..1_u64 << MAX_TICKED {
                let takes =
                    Set::from_iter((1..=MAX_TICKED).filter(|it| ticks >> (it - 1) & 1 == 1));
                let rules = Rules::new(takes)?;
                let rules = if game == "takes" { rules } else { rules.misere() };
                all.push((
                    name.into(),
                    Listed { game: game.into(), title: rules.title_of_takes(), rules, pile: 0 },
                ));
            }
        }
        for listed in further {
            match all
                .iter_mut()
                .find(|it| (&it.1.game, &it.1.rules) == (&listed.game, &listed.rules))
            {
                Some(same) => same.1 = listed,
                None if listed.pile > 0 => all.push((listed.game.clone(), listed)),
                None => all.push((listed.title.clone(), listed)),
            }
        }
        let mut tables = Self::default();
        for (name, listed) in all {
            let packed = meter.temporary(|meter| tables.packed(&listed, meter))?;
            match tables.families.iter_mut().find(|it| it.game == listed.game) {
                Some(family) => family.tables.push(packed),
                None => {
                    tables.families.push(Family { game: listed.game, name, tables: vec![packed] })
                }
            }
        }
        Ok(tables)
    }

    fn phrase(&mut self, text: &str) -> usize {
        *self.indices.entry_ref(text).or_insert_with(|| {
            self.phrases.push(text.into());
            self.phrases.len() - 1
        })
    }

    fn packed(
        &mut self,
        Listed { title, rules, pile, .. }: &Listed,
        meter: &mut Meter,
    ) -> Result<Packed, Refusal> {
        let takes = rules.takes();
        let mut solver = Solver::new(rules.clone(), meter.budget);
        // Without a short period, every pile of the page has a row of its own.
        let period = attempt(&mut solver, meter, |solver| solver.period(Sequence::Moves));
        let period = period.filter(|period| period.end() <= MAX_PILE);
        let period = period.unwrap_or(Period { start: MAX_PILE, length: 1 });
        let row = |pile| {
            let winning =
                solver.borrowing(meter, |solver| solver.winning_takes(&Pile::fresh(pile)))?;
            Ok(takes
                .iter()
                .rev()
                .fold(0, |row, take| row << 1 | u64::from(winning.contains(&take))))
        };
        let rows = (0..period.end()).map(row).collect::<Result<Vec<_>, Refusal>>()?;
        let is_short = |it: &Strategy| it.gap.is_none() && Lesson::of(it).is_whole();
        let whole =
            attempt(&mut solver, meter, |solver| Strategy::of(solver, None)).filter(is_short);
        // The script starts within three rounds.
        let last = (3 * takes.largest() + 6).max(*pile).clamp(CLASSROOM, MAX_PILE);
        let up_to_last = || solver.borrowing(meter, |solver| Strategy::of(solver, Some(last)));
        let Lesson { aim, cases, reason, .. } = Lesson::of(&whole.map_or_else(up_to_last, Ok)?);
        let sentences =
            rules.in_words().to_string().split_inclusive(". ").map(String::from).collect();
        let [one, several] = rules.piece();
        Ok(Packed(
            [title, one, several].map(|it| self.phrase(it)),
            takes.runs().to_vec(),
            [
                rules.is_no_repeat().into(),
                rules.is_misere().into(),
                period.start,
                period.length,
                *pile,
            ],
            BASE64_STANDARD.encode(pack_rows(rows.into_iter(), takes.len() as u32)),
            [sentences, aim, cases.concat(), reason]
                .map(|all| all.iter().map(|it| self.phrase(it)).collect()),
        ))
    }
}
