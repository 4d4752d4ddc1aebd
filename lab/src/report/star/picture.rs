//! Iterates as SVG: a row for each in one dimension, and a panel for each in two.

use super::{Members, Request, Star};
use crate::report::text::svg::{self, Axis, Chart, LEFT, Mark, TOP};
use crate::support::{Refusal, invalid};

/// The largest box that is drawn: about one position for each pixel.
const MAX_DRAWN: u64 = 700;
/// The most marks. Past this a viewer cannot open the file.
const MAX_MARKS: usize = 500_000;
const PANEL: f64 = 240.0;
const PANELS_ACROSS: usize = 3;

impl Request {
    /// Call this before [`Star::draw`], and best before the search.
    pub fn check_drawable(&self) -> Result<(), Refusal> {
        if self.moves.dimensions() > 2 || self.below > MAX_DRAWN {
            invalid!(
                Inapplicable,
                "a picture needs moves of one or two coordinates, and a box of at most {MAX_DRAWN}"
            );
        }
        Ok(())
    }
}

impl Star {
    pub fn draw(&self) -> Result<String, Refusal> {
        let first = self.steps[0].number;
        let games = Vec::from_iter(
            self.steps.iter().flat_map(|step| [&step.members].into_iter().chain(&step.partner)),
        );
        if games.iter().flat_map(|game| game.runs()).nth(MAX_MARKS).is_some() {
            invalid!(
                OutOfRange,
                "the picture would need over {MAX_MARKS} marks; draw fewer steps or a smaller box"
            );
        }
        let title = format!("The star operator on {}", self.start);
        let legend = [(Mark::Cell, "move")];
        if self.dimensions == 1 {
            let rows = games.len() as u64;
            let steps = Axis {
                label: "step",
                first,
                last: first + (rows - 1),
                pixels: (30.0 * rows as f64).clamp(48.0, 600.0),
            };
            let mut chart = Chart::new(self.axis("amount", 820.0), steps);
            for (row, game) in (0..).zip(games) {
                game.runs()
                    .for_each(|(from, to)| chart.cells(from[0]..=to, first + row..=first + row));
            }
            return Ok(chart.finish(&title, &self.heading, &legend));
        }
        if let [game] = games[..] {
            return Ok(self.plane(game, 560.0).finish(&title, &self.heading, &legend));
        }
        let width = PANEL + LEFT;
        let height = PANEL + 90.0;
        let mut body = String::new();
        for (index, game) in games.iter().enumerate() {
            let (x, y) = (
                (index % PANELS_ACROSS) as f64 * width,
                (index / PANELS_ACROSS) as f64 * height + 20.0,
            );
            let name = svg::text(
                LEFT,
                TOP - 8.0,
                "font-weight=\"bold\"",
                &format!("Moves at step {}", first + index as u64),
            );
            body += &format!(
                "<g transform=\"translate({x} {y})\">\n{name}{}</g>\n",
                self.plane(game, PANEL).with_axes(&[])
            );
        }
        let (columns, rows) = (games.len().min(PANELS_ACROSS), games.len().div_ceil(PANELS_ACROSS));
        Ok(svg::document(
            columns as f64 * width + 24.0,
            TOP + rows as f64 * height,
            &title,
            &self.heading,
            &body,
        ))
    }

    fn axis(&self, label: &'static str, pixels: f64) -> Axis {
        Axis { label, first: 0, last: self.below - 1, pixels }
    }

    fn plane(&self, game: &Members, pixels: f64) -> Chart {
        let mut chart = Chart::new(
            self.axis("first coordinate", pixels),
            self.axis("second coordinate", pixels),
        );
        game.runs().for_each(|(from, to)| chart.cells(from[0]..=from[0], from[1]..=to));
        chart
    }
}
