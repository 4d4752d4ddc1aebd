//! The lost positions of a box, as SVG.

use crate::ask::Slices;
use crate::families::stacks::StackRules;
use crate::report::text::svg::{BLUE, LEFT, TOP, document, rectangle, text};
use crate::support::words::joined;

const GAP: f64 = 12.0;

/// Each slice is a panel, whose two stacks count from 0 at its lower left.
pub fn picture(game: &StackRules, slices: &Slices) -> String {
    let Slices { top, inner, outer, lost } = slices;
    let sides = inner.map(|place| (top[place] + 1) as f64);
    let counts = outer.map(|(_, count)| count as f64);
    let cell =
        f64::floor(900.0 / (sides[0] * counts[0]).max(sides[1] * counts[1])).clamp(1.0, 24.0);
    let [width, height] = sides.map(|side| side * cell);
    let corner = |across: u64, down: u64| {
        (LEFT + across as f64 * (width + GAP), TOP + 44.0 + down as f64 * (height + GAP))
    };

    let mut body = String::from("<g shape-rendering=\"crispEdges\">\n");
    for (across, down) in
        (0..outer[0].1).flat_map(|across| (0..outer[1].1).map(move |down| (across, down)))
    {
        let (x, y) = corner(across, down);
        body += &rectangle(x, y, width, height, "#e9e9e9");
    }
    for &[across, down, right, up] in lost {
        let (x, y) = corner(across, down);
        body += &rectangle(
            x + right as f64 * cell,
            y + height - (up + 1) as f64 * cell,
            cell,
            cell,
            BLUE,
        );
    }
    body += "</g>\n";
    for across in 0..outer[0].0.map_or(0, |_| outer[0].1) {
        let (x, y) = corner(across, 0);
        body += &text(x + width / 2.0, y - 6.0, "text-anchor=\"middle\"", &format!("u={across}"));
    }
    for down in 0..outer[1].0.map_or(0, |_| outer[1].1) {
        let (x, y) = corner(0, down);
        body += &text(x - 8.0, y + height / 2.0 + 4.0, "text-anchor=\"end\"", &format!("v={down}"));
    }

    let letters =
        [(Some(inner[0]), "x"), (Some(inner[1]), "y"), (outer[0].0, "u"), (outer[1].0, "v")];
    let name = |place| {
        letters
            .iter()
            .find(|it| it.0 == Some(place))
            .map_or(top[place].to_string(), |it| it.1.into())
    };
    let axes = format!(
        "In each panel, x runs right from 0 to {}, and y runs up from 0 to {}.",
        top[inner[0]], top[inner[1]]
    );
    body += &text(LEFT, TOP - 2.0, "", &axes);
    let title = format!(
        "Lost positions ({}){}",
        joined((0..top.len()).map(name), ", "),
        if game.is_misere() { ", misere" } else { "" }
    );
    let (right, bottom) = corner(outer[0].1, outer[1].1);
    document((right + GAP).max(680.0), bottom + GAP, &title, &game.in_words(), &body)
}
