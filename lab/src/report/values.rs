//! A value with its temperature, the picture of its thermograph, and a genus.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::answers::Subject;
use super::text::json::Quoted;
use super::text::svg::{self, BLUE, LEFT, TOP, text};
use crate::engine::Genus;
use crate::engine::values::{Class, Dyadic, Forms, Thermograph};
use crate::support::{Budget, Refusal};

/// The mean, the temperature and the stops, if they are known. The alternate form is for one line of many.
pub(super) struct Heat<'a>(pub(super) Option<&'a Thermograph>);

impl fmt::Display for Heat<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Thermograph { mean, temperature, stops: [left, right], .. }) = self.0 else {
            return f.write_str(if f.alternate() {
                "temperature unknown"
            } else {
                "Temperature: unknown."
            });
        };
        if f.alternate() {
            return write!(f, "mean {mean}  temperature {temperature}  stops {left} {right}");
        }
        write!(
            f,
            "Mean: {mean}. Temperature: {temperature}. Stops: {left} for Left, {right} for Right."
        )
    }
}

impl Serialize for Heat<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("mean", &self.0.map(|it| Quoted(it.mean)))?;
        object.serialize_entry("temperature", &self.0.map(|it| Quoted(it.temperature)))?;
        object.serialize_entry("stops", &self.0.map(|it| it.stops.map(Quoted)))?;
        object.end()
    }
}

/// What an expression comes to.
pub struct Evaluation {
    /// It may be too long to write, where the rest is known.
    pub value: Result<String, Refusal>,
    class: Class,
    pub thermograph: Thermograph,
}

impl Evaluation {
    pub fn of(expression: &str, budget: Budget) -> Result<Self, Refusal> {
        let mut forms = Forms::new(budget);
        let game = forms.parse(expression)?;
        Ok(Self {
            value: forms.text(game),
            class: forms.class(game)?,
            thermograph: forms.thermograph(game)?,
        })
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value.as_deref().unwrap_or("unknown");
        write!(f, "{value}\n{}\n{}", self.class.in_words(), Heat(Some(&self.thermograph)))
    }
}

impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            value: Option<&'a str>,
            class: Quoted<Class>,
            #[serde(flatten)]
            heat: Heat<'a>,
        }
        let value = self.value.as_deref().ok();
        let heat = Heat(Some(&self.thermograph));
        Keys { value, class: Quoted(self.class), heat }.serialize(serializer)
    }
}

/// As in the books, the temperature rises, and what is good for Left lies to the left.
pub fn draw(heat @ Thermograph { mean, temperature, stops, walls }: &Thermograph) -> String {
    const SIZE: [f64; 2] = [440.0, 280.0];
    let real = |it: Dyadic| it.numerator() as f64 / it.denominator() as f64;
    let (width, height) = (real(stops[0]) - real(stops[1]), real(*temperature).max(0.0));
    let floor = TOP + SIZE[1];
    let left = LEFT + 24.0;
    let place = |(tax, stop): (Dyadic, Dyadic)| {
        let across =
            if width > 0.0 { 0.1 + 0.8 * (real(stops[0]) - real(stop)) / width } else { 0.5 };
        let up = if height > 0.0 { 0.75 * real(tax) / height } else { 0.0 };
        (left + SIZE[0] * across, floor - SIZE[1] * up)
    };
    let path = |d: &str, style: &str| format!("<path d=\"{d}\" fill=\"none\" {style}/>\n");
    let (x, y) = place(walls[0][walls[0].len() - 1]);
    let mut body = path(&format!("M{left} {TOP}V{floor}h{}", SIZE[0]), "stroke=\"#333\"");
    body += &path(
        &format!("M{left} {y:.1}H{x:.1}V{floor}"),
        "stroke=\"#999\" stroke-dasharray=\"4 3\"",
    );
    for (wall, colour) in walls.iter().zip([BLUE, "#c62828"]) {
        let corners =
            Vec::from_iter(wall.iter().map(|&it| place(it)).map(|(x, y)| format!("{x:.1} {y:.1}")));
        body += &path(
            &format!("M{}", corners.join("L")),
            &format!("stroke=\"{colour}\" stroke-width=\"3\""),
        );
    }
    body +=
        &path(&format!("M{x:.1} {y:.1}V{TOP}m-5 9l5-9 5 9"), "stroke=\"#333\" stroke-width=\"3\"");
    for corner in walls.iter().map(|wall| wall[0]).take(1 + usize::from(width > 0.0)) {
        body +=
            &text(place(corner).0, floor + 20.0, "text-anchor=\"middle\"", &corner.1.to_string());
    }
    body += &text(x + 10.0, TOP + 24.0, "", &format!("mean {mean}"));
    body += &text(
        left - 8.0,
        y + 4.5,
        "text-anchor=\"end\"",
        &walls[0][walls[0].len() - 1].0.to_string(),
    );
    body += &text(
        left + SIZE[0] / 2.0,
        floor + 42.0,
        "text-anchor=\"middle\"",
        "stop, larger to the left",
    );
    body += &text(
        -floor + SIZE[1] / 3.0,
        24.0,
        "text-anchor=\"middle\" transform=\"rotate(-90)\"",
        "temperature",
    );
    svg::document(
        left + SIZE[0] + 72.0,
        floor + 60.0,
        "Thermograph",
        &Heat(Some(heat)).to_string(),
        &body,
    )
}

/// A position, and its genus.
pub struct GenusOf(pub Subject, pub Genus);

impl fmt::Display for GenusOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(f)
    }
}

impl Serialize for GenusOf {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            subject: &'a Subject,
            grundy: u32,
            misere_grundy: u32,
            exponents: &'a [u32],
        }
        let Self(subject, genus @ Genus { grundy, exponents }) = self;
        Keys { subject, grundy: *grundy, misere_grundy: genus.misere_grundy(), exponents }
            .serialize(serializer)
    }
}
