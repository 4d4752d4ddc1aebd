//! A board with its stones and winning placements, as SVG.

use super::Placements;
use super::layout::{Point, layout};
use crate::engine::Player;
use crate::families::distance::graph::Shape;
use crate::report::text::svg::{self, LEFT, TOP, text};
use crate::support::words::{printable, shortened};
use crate::support::{Refusal, invalid};

/// The pixels between neighbours.
const UNIT: f64 = 56.0;
const RADIUS: f64 = 16.0;
const COLOURS: [&str; 2] = ["#1769aa", "#c62828"];
const MAX_EDGES: usize = 20_000;
/// A longer label is written under its vertex.
const MAX_INSIDE: usize = 4;

impl Placements<'_> {
    pub fn draw(&self) -> Result<String, Refusal> {
        let graph = self.setting.graph();
        let points = layout(graph);
        let (left, top) = points.iter().fold((f64::MAX, f64::MAX), |least, point| {
            (least.0.min(point.0), least.1.min(point.1))
        });
        let placed =
            |&(x, y): &Point| (LEFT + 24.0 + UNIT * (x - left), TOP + 28.0 + UNIT * (y - top));
        let points = Vec::from_iter(points.iter().map(placed));
        let (right, bottom) = points
            .iter()
            .fold((LEFT, TOP), |most, point| (most.0.max(point.0), most.1.max(point.1)));

        let mut body = String::new();
        if let Shape::Queens { columns } = graph.shape {
            // A queen's lines would hide the board, so it is drawn as squares.
            for (vertex, (x, y)) in points.iter().enumerate() {
                let fill = ["#f3eee4", "#d9cfbb"][(vertex / columns + vertex % columns) % 2];
                body += &svg::rectangle(x - UNIT / 2.0, y - UNIT / 2.0, UNIT, UNIT, fill);
            }
        } else if graph.edges().nth(MAX_EDGES).is_some() {
            invalid!(OutOfRange, "the graph has too many edges to draw; the limit is {MAX_EDGES}");
        } else {
            let line = |(a, b): (usize, usize)| {
                format!(
                    "M{:.1} {:.1}L{:.1} {:.1}",
                    points[a].0, points[a].1, points[b].0, points[b].1
                )
            };
            body += &format!(
                "<path d=\"{}\" stroke=\"#888\"/>\n",
                String::from_iter(graph.edges().map(line))
            );
        }
        for (vertex, &(x, y)) in points.iter().enumerate() {
            let owner = self.setting.start.owners[vertex];
            let label = printable(&graph.label(vertex));
            body += &stone(x, y, RADIUS, owner);
            for (side, winning) in self.winning.into_iter().enumerate() {
                body.extend(winning.contains(&vertex).then(|| arc(x, y, RADIUS + 5.0, side)));
            }
            body += &match (label.chars().count() > MAX_INSIDE, owner) {
                (true, _) => text(
                    x,
                    y + RADIUS + 18.0,
                    "text-anchor=\"middle\" font-size=\"11\"",
                    &shortened(&label, 12),
                ),
                (false, Some(_)) => {
                    text(x, y + 4.5, "text-anchor=\"middle\" fill=\"white\"", &label)
                }
                (false, None) => text(x, y + 4.5, "text-anchor=\"middle\"", &label),
            };
        }

        let line = bottom + 60.0;
        for (side, player) in [Player::Left, Player::Right].into_iter().enumerate() {
            let (x, y) = (LEFT + 8.0, line + 24.0 * side as f64);
            body += &(stone(x, y, 8.0, Some(player))
                + &arc(x + 140.0 + 6.0 * (1.0 - side as f64), y, 9.0, side));
            body += &text(x + 16.0, y + 4.5, "", &format!("{player:?}'s stone"));
            body += &text(x + 160.0, y + 4.5, "", &format!("{player:?} wins by starting here"));
        }
        let value = self
            .shown_value()
            .filter(|value| value.len() <= 16)
            .map(|value| format!(" Value: {value}"));
        let title = self.verdict() + &value.unwrap_or_default();
        Ok(svg::document(
            (right + 56.0).max(640.0),
            line + 48.0,
            &title,
            &self.setting.game.bans_in_words(),
            &body,
        ))
    }
}

/// Right's stones are square, so that colour is not all that tells them apart.
fn stone(x: f64, y: f64, radius: f64, owner: Option<Player>) -> String {
    let paint = match owner {
        Some(Player::Right) => {
            return svg::rectangle(x - radius, y - radius, 2.0 * radius, 2.0 * radius, COLOURS[1]);
        }
        Some(Player::Left) => format!("fill=\"{}\"", COLOURS[0]),
        None => "fill=\"white\" stroke=\"#555\"".into(),
    };
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {paint}/>\n")
}

/// A bow on Left's side of a vertex, or on Right's.
fn arc(x: f64, y: f64, radius: f64, side: usize) -> String {
    let across = radius * [-0.28, 0.28][side];
    let down = radius * 0.96;
    format!(
        "<path d=\"M{:.1} {:.1}a{radius} {radius} 0 0 {side} 0 {:.1}\" fill=\"none\" stroke=\"{}\" stroke-width=\"4\"/>\n",
        x + across,
        y - down,
        2.0 * down,
        COLOURS[side]
    )
}
