//! An automaton as SVG. Its states stand on a circle.

use std::f64::consts::TAU;

use itertools::Itertools;

use crate::claims::{Automaton, Numeration};
use crate::report::text::svg::{BLUE, LEFT, TOP, document, text};
use crate::support::words::joined;
use crate::support::{Refusal, invalid};

/// More cannot be told apart.
const MAX_STATES: usize = 100;

/// The most letters that an edge's label spells out.
const MAX_LETTERS: usize = 4;

/// Of a state, and of the room for loops and labels round the circle.
const RADIUS: f64 = 17.0;
const MARGIN: f64 = 96.0;

type Point = [f64; 2];

/// The point at some distance from another, in the direction of an angle.
fn towards([x, y]: Point, angle: f64, distance: f64) -> Point {
    [x + distance * angle.cos(), y + distance * angle.sin()]
}

fn angle([x, y]: Point, [to_x, to_y]: Point) -> f64 {
    (to_y - y).atan2(to_x - x)
}

/// A Bézier curve through three or four control points, with an arrow at its end.
fn arrow(points: &[Point]) -> String {
    let points = Vec::from_iter(points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")));
    let kind = ["L", "Q", "C"][points.len() - 2];
    format!(
        "<path d=\"M{}{kind}{}\" fill=\"none\" stroke=\"#666\" marker-end=\"url(#tip)\"/>\n",
        points[0],
        points[1..].join(" ")
    )
}

fn label([x, y]: Point, words: &str, colour: &str) -> String {
    let halo = if colour == "white" {
        ""
    } else {
        "stroke=\"white\" stroke-width=\"4\" paint-order=\"stroke\" "
    };
    text(x, y + 4.5, &format!("{halo}text-anchor=\"middle\" fill=\"{colour}\""), words)
}

/// The dead state is left out, with the edges that lead to it.
pub fn automaton_picture(automaton: &Automaton) -> Result<String, Refusal> {
    let states = automaton.live_states();
    if states.len() > MAX_STATES {
        invalid!(
            OutOfRange,
            "a picture holds {MAX_STATES} states, and this automaton has {}; write it as .txt",
            automaton.states()
        );
    }
    let radius = (22.0 * states.len() as f64).max(120.0);
    let width = (2.0 * (radius + MARGIN + LEFT)).max(720.0);
    let centre = [width / 2.0, TOP + 16.0 + MARGIN + radius];
    // The start is on the left.
    let outwards = |state: usize| TAU * (0.5 + state as f64 / states.len() as f64);
    let place = |state: usize| towards(centre, outwards(state), radius);

    let mut body = String::from(
        "<marker id=\"tip\" markerWidth=\"10\" markerHeight=\"8\" refX=\"9\" refY=\"4\" orient=\"auto\">\
         <path d=\"M0 0L10 4L0 8z\" fill=\"#666\"/></marker>\n",
    );
    body += &arrow(&[3.0, 1.0].map(|it| towards(place(0), TAU * 0.31, it * RADIUS)));
    let mut labels = String::new();
    for (from, &state) in states.iter().enumerate() {
        let edges = automaton
            .live_edges(state)
            .map(|(digits, to)| (to as usize, joined(digits, "")))
            .into_group_map();
        for (to, letters) in edges.into_iter().sorted() {
            let [start, end] = [from, to].map(place);
            let middle = if from == to {
                let at = |turn: f64, distance: f64| {
                    towards(start, outwards(from) + turn, distance * RADIUS)
                };
                body += &arrow(&[at(-0.45, 1.0), at(-0.55, 3.8), at(0.55, 3.8), at(0.45, 1.0)]);
                at(0.0, 3.7)
            } else {
                // Each edge bends to its left, so that two opposite ones stay apart.
                let direction = angle(start, end);
                let length = (end[0] - start[0]).hypot(end[1] - start[1]);
                let beside = |along: f64, off: f64| {
                    towards(towards(start, direction, along * length), direction - TAU / 4.0, off)
                };
                let bend = beside(0.5, 36.0);
                body += &arrow(&[
                    towards(start, angle(start, bend), RADIUS),
                    bend,
                    towards(end, angle(end, bend), RADIUS),
                ]);
                beside(0.4, 18.0)
            };
            let more = if letters.len() > MAX_LETTERS { " ..." } else { "" };
            labels +=
                &label(middle, &(joined(letters.iter().take(MAX_LETTERS), " ") + more), "#333");
        }
        let [x, y] = place(from);
        let [fill, ink] =
            if automaton.lost.is_accepting(state) { [BLUE, "white"] } else { ["white", "#333"] };
        body += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{RADIUS}\" fill=\"{fill}\" stroke=\"{BLUE}\"/>\n"
        );
        body += &label([x, y], &from.to_string(), ink);
    }
    let digits = if automaton.numeration() == Numeration::Binary { "binary" } else { "Zeckendorf" };
    body += &labels;
    body += &text(
        LEFT,
        TOP - 2.0,
        "",
        "A position is lost if that ends in a blue state. A missing edge means that it is won.",
    );
    let title = format!("Lost positions of {}", automaton.rules);
    let subtitle = format!(
        "From state 0, read one {digits} digit of each stack at a time, the highest first."
    );
    Ok(document(width, centre[1] + radius + MARGIN, &title, &subtitle, &body))
}
