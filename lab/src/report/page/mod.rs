//! The browser game as one HTML file.
//!
//! The library solves the games and packs the answers. The script looks them up, and words its hints from
//! them. A set of takes gets a **table** with a row for each pile of one period. Any other game gets a
//! **chart** of all that play can reach.

mod catalogue;
mod chart;
mod look;
mod pack;
mod plan;
mod reach;
mod tables;
mod wording;

use chart::{Chart, Length};
use plan::Plan;
use serde::Serialize;
use tables::{Listed, MAX_PILE, Tables};

use crate::ask::{FAMILIES, Terms};
use crate::emit::filled;
use crate::engine::{AnyGame, WrittenPosition};
use crate::families::game;
use crate::support::{Budget, Meter, Refusal, invalid};

/// Each module comes after those that it imports.
const MODULES: [&str; 26] = [
    include_str!("script/tables.js"),
    include_str!("script/charts.js"),
    include_str!("script/rules.js"),
    include_str!("script/library.js"),
    include_str!("script/game.js"),
    include_str!("script/names.js"),
    include_str!("script/picks.js"),
    include_str!("script/words.js"),
    include_str!("script/hints.js"),
    include_str!("script/dom.js"),
    include_str!("script/setup.js"),
    include_str!("script/state.js"),
    include_str!("script/form.js"),
    include_str!("script/board.js"),
    include_str!("script/lanes.js"),
    include_str!("script/pieces.js"),
    include_str!("script/figures.js"),
    include_str!("script/values.js"),
    include_str!("script/past.js"),
    include_str!("script/aims.js"),
    include_str!("script/controls.js"),
    include_str!("script/play.js"),
    include_str!("script/think.js"),
    include_str!("script/sheet.js"),
    include_str!("script/strategy.js"),
    include_str!("script/main.js"),
];

/// All that the script knows. `script/library.js` reads it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Library {
    max_pile: u64,
    /// The game on which the page opens, and its largest take if it has a table.
    first: (String, u64),
    /// The teacher's title and rules for that game.
    own_words: [Option<String>; 2],
    #[serde(flatten)]
    tables: Tables,
    charts: Vec<Chart>,
}

/// A page with the usual games, to which others can be added. It opens on the first of those.
pub struct Page {
    /// The whole page is one question.
    meter: Meter,
    first: Option<(String, u64)>,
    own_words: [Option<String>; 2],
    listed: Vec<Listed>,
    charts: Vec<Chart>,
}

impl Page {
    /// The steps that a few of the largest charts may need.
    pub const STEPS: u64 = 100_000_000_000;

    pub fn new(budget: Budget) -> Self {
        Self {
            meter: Meter::new(budget),
            first: None,
            own_words: [None, None],
            listed: Vec::new(),
            charts: Vec::new(),
        }
    }

    /// Gives the first game a title and rules in the teacher's own words.
    pub fn reword(&mut self, title: Option<String>, rules: Option<String>) {
        self.own_words = [title, rules];
    }

    /// Adds a GAME, with a start that suits it.
    pub fn add_game(&mut self, name: &str) -> Result<(), Refusal> {
        if catalogue::has(name) {
            self.first.get_or_insert((name.into(), 0));
            return Ok(());
        }
        let game = game(name, self.meter.budget)?;
        match self.listed(&*game, name) {
            Some(listed) => self.add_listed(listed),
            None => {
                let chart = plan::for_game(name, &mut self.meter)?;
                self.add_chart([name; 2], chart)?;
            }
        }
        Ok(())
    }

    /// Adds a SUM, which is a game with its start.
    pub fn add_sum(&mut self, words: &[String]) -> Result<(), Refusal> {
        let no_stdin =
            |_: &mut Terms| invalid!(Malformed, "the page cannot take positions from stdin");
        let name = words.join(" ");
        let terms = Terms::read(FAMILIES, words, self.meter.budget, no_stdin)?;
        if let [(_, given)] = &terms.parts[..]
            && let Some(pile @ 1..=MAX_PILE) = given.size().ok().and_then(|it| it.to_u64())
            && let Some(listed) = self.listed(&*terms.games[0], &words[0])
            && listed.rules.takes().iter().next() <= Some(pile)
        {
            self.add_listed(Listed { game: name, pile, ..listed });
        } else {
            let chart = plan::for_sum(terms, &mut self.meter)?;
            self.add_chart([&name; 2], chart)?;
        }
        Ok(())
    }

    /// Adds a game that has no name of its own.
    pub fn add_own(
        &mut self,
        game: Box<dyn AnyGame>,
        start: WrittenPosition,
        title: &str,
        rules: Option<&str>,
    ) -> Result<(), Refusal> {
        let mut chart = Plan::fixed(vec![game], vec![(0, start)]).chart(&mut self.meter)?;
        chart.wording.title = title.into();
        if let Some(rules) = rules {
            (chart.wording.rules, chart.looks[0].rule) = (rules.into(), rules.into());
        }
        self.add_chart(["own", title], chart)
    }

    fn listed(&mut self, game: &dyn AnyGame, name: &str) -> Option<Listed> {
        Listed::named(game.takes().ok()?, name, &mut self.meter)
    }

    fn add_listed(&mut self, listed: Listed) {
        self.first.get_or_insert((listed.game.clone(), listed.rules.largest_take()));
        self.listed.push(listed);
    }

    fn add_chart(&mut self, [game, name]: [&str; 2], chart: Chart) -> Result<(), Refusal> {
        if chart.length == Length::NoMove {
            invalid!(
                Inapplicable,
                "whoever begins has no move, so there is nothing to play; give a larger start"
            );
        }
        self.first.get_or_insert((game.into(), 0));
        self.charts.retain(|other| other.game != game);
        self.charts.push(Chart { game: game.into(), name: name.into(), ..chart });
        Ok(())
    }

    /// The caller brings the JSON writer: linked here, `serde_json` would break type inference in
    /// programs that use this crate.
    pub fn html(mut self, to_json: impl FnOnce(&Library) -> String) -> Result<String, Refusal> {
        let mut charts = catalogue::charts(&mut self.meter)?;
        charts.extend(self.charts);
        let first = self.first.unwrap_or(("match-picking".into(), 3));
        let tables = Tables::of(self.listed, &mut self.meter)?;
        let data = to_json(&Library {
            max_pile: MAX_PILE,
            first,
            own_words: self.own_words,
            tables,
            charts,
        });
        // No text may end the element that holds it, and a line for each game keeps diffs small.
        let data = data.replace('<', "\\u003c").replace("{\"game\"", "\n{\"game\"");
        let style = include_str!("page.css");
        let script = script();
        Ok(filled(
            include_str!("page.html"),
            &[("style", &style), ("script", &script), ("library", &data)],
        ))
    }
}

/// The modules as one, without their comments. A page that loads nothing cannot import, so they share a scope instead.
fn script() -> String {
    let is_comment = |line: &str| {
        line.starts_with("//")
            || line.starts_with('*')
            || line == "/**"
            || line.starts_with("/**") && line.ends_with("*/")
    };
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let lines = lines.filter(|line| !line.starts_with("import ") && !is_comment(line.trim_start()));
    Vec::from_iter(lines.map(|line| line.strip_prefix("export ").unwrap_or(line))).join("\n")
}
