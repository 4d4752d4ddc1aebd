//! SVG: a document, and a chart on a grid of whole numbers with axes and a legend.

use std::ops::RangeInclusive;

use crate::support::words::{escaped_markup, shortened};

pub const LEFT: f64 = 64.0;
pub const TOP: f64 = 72.0;
/// Room for the x axis and the legend.
const BOTTOM: f64 = 84.0;
const RIGHT: f64 = 24.0;
const INK: &str = "#333";
pub const BLUE: &str = "#1769aa";

pub struct Axis {
    pub label: &'static str,
    pub first: u64,
    pub last: u64,
    pub pixels: f64,
}

impl Axis {
    /// The size of one whole number, in pixels.
    fn cell(&self) -> f64 {
        self.pixels / ((self.last - self.first) as f64 + 1.0)
    }

    /// Where the cell of a whole number begins.
    fn edge(&self, value: u64) -> f64 {
        (value - self.first) as f64 * self.cell()
    }

    fn offset(&self, value: f64) -> f64 {
        (value - self.first as f64 + 0.5) * self.cell()
    }

    /// Round values that lie at least `gap` pixels apart.
    fn ticks(&self, gap: f64) -> impl Iterator<Item = u64> {
        let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.find(|&step| step as f64 * self.cell() >= gap).unwrap_or(1);
        (self.first.div_ceil(step)..=self.last / step).map(move |multiple| multiple * step)
    }
}

/// How something is drawn, in the chart and in its legend.
#[derive(Clone, Copy)]
pub enum Mark {
    Dot,
    Cell,
    Band,
    Rule,
}

pub struct Chart {
    x: Axis,
    y: Axis,
    blocks: String,
    body: String,
}

impl Chart {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, blocks: String::new(), body: String::new() }
    }

    fn place(&self, x: f64, y: f64) -> (f64, f64) {
        (LEFT + self.x.offset(x), TOP + self.y.pixels - self.y.offset(y))
    }

    pub fn dot(&mut self, x: u64, y: u64) {
        let (x, y) = self.place(x as f64, y as f64);
        self.body += &dot(x, y, (0.42 * self.x.cell().min(self.y.cell())).clamp(0.7, 6.0));
    }

    /// Fills a block of cells.
    pub fn cells(&mut self, x: RangeInclusive<u64>, y: RangeInclusive<u64>) {
        let left = LEFT + self.x.edge(*x.start());
        let top = TOP + self.y.pixels - self.y.edge(*y.end()) - self.y.cell();
        let size = |range: RangeInclusive<u64>, axis: &Axis| {
            (range.end() - range.start() + 1) as f64 * axis.cell()
        };
        // Rows that are not square keep a gap, so that each can be followed.
        let gap = if self.x.cell() == self.y.cell() { 0.0 } else { 0.15 * self.y.cell() };
        self.blocks +=
            &rectangle(left, top + gap, size(x, &self.x), size(y, &self.y) - 2.0 * gap, BLUE);
    }

    /// Shades the column of `x`.
    pub fn band(&mut self, x: u64) {
        self.body += &band(self.place(x as f64 - 0.5, 0.0).0, TOP, self.x.cell(), self.y.pixels);
    }

    /// Draws a line before the column of `x`.
    pub fn rule(&mut self, x: u64) {
        self.body += &rule(self.place(x as f64 - 0.5, 0.0).0, TOP - 6.0, self.y.pixels + 6.0);
    }

    pub fn finish(self, title: &str, subtitle: &str, legend: &[(Mark, &str)]) -> String {
        let (width, height) = (LEFT + self.x.pixels + RIGHT, TOP + self.y.pixels + BOTTOM);
        document(width, height, title, subtitle, &self.with_axes(legend))
    }

    /// The chart as a part of a document.
    pub fn with_axes(self, legend: &[(Mark, &str)]) -> String {
        let (x, y) = (&self.x, &self.y);
        let mut svg = String::new();
        let floor = TOP + y.pixels;
        let mut grid = String::new();
        for tick in x.ticks(56.0) {
            let at = self.place(tick as f64, 0.0).0;
            grid += &format!("M{at:.1} {floor:.1}v5");
            svg += &text(at, floor + 20.0, "text-anchor=\"middle\"", &tick.to_string());
        }
        for tick in y.ticks(22.0) {
            let at = self.place(0.0, tick as f64).1;
            grid += &format!("M{LEFT} {at:.1}h-5");
            svg += &text(LEFT - 9.0, at + 4.5, "text-anchor=\"end\"", &tick.to_string());
        }
        // Blocks that touch would otherwise show a seam.
        svg += &format!("<g shape-rendering=\"crispEdges\">\n{}</g>\n{}", self.blocks, self.body);
        svg += &format!(
            "<path d=\"M{LEFT} {TOP}V{floor:.1}h{:.1}{grid}\" fill=\"none\" stroke=\"{INK}\"/>\n",
            x.pixels
        );
        svg += &text(LEFT + x.pixels / 2.0, floor + 42.0, "text-anchor=\"middle\"", x.label);
        svg += &text(
            -(TOP + y.pixels / 2.0),
            18.0,
            "text-anchor=\"middle\" transform=\"rotate(-90)\"",
            y.label,
        );

        let mut at = LEFT;
        let line = floor + 64.0;
        for (mark, label) in legend {
            svg += &match mark {
                Mark::Dot => dot(at + 6.0, line, 5.0),
                Mark::Cell => rectangle(at, line - 6.0, 12.0, 12.0, BLUE),
                Mark::Band => band(at, line - 8.0, 12.0, 16.0),
                Mark::Rule => rule(at + 6.0, line - 8.0, 16.0),
            };
            svg += &text(at + 20.0, line + 4.5, "", label);
            at += 48.0 + 7.0 * label.len() as f64;
        }
        svg
    }
}

/// A whole file. The title and the subtitle stand above [`TOP`].
pub fn document(width: f64, height: f64, title: &str, subtitle: &str, body: &str) -> String {
    let title = shortened(title, width as usize / 11);
    let subtitle = shortened(subtitle, width as usize / 7);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" \
         height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
         font-family=\"sans-serif\" font-size=\"13\" \
         fill=\"{INK}\">\n<title>{}</title>\n<rect width=\"100%\" height=\"100%\" \
         fill=\"white\"/>\n{}{}{body}</svg>\n",
        escaped_markup(&title),
        text(LEFT, 28.0, "font-size=\"17\" font-weight=\"bold\"", &title),
        text(LEFT, 50.0, "", &subtitle)
    )
}

/// Every label passes through here, so none can become markup.
pub fn text(x: f64, y: f64, attributes: &str, text: &str) -> String {
    let text = escaped_markup(text);
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{text}</text>\n")
}

fn dot(x: f64, y: f64, radius: f64) -> String {
    format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.1}\" fill=\"{BLUE}\"/>\n")
}

fn band(x: f64, y: f64, width: f64, height: f64) -> String {
    rectangle(x, y, width, height, "#fbd5b5")
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64, fill: &str) -> String {
    format!(
        "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.3}\" height=\"{height:.2}\" fill=\"{fill}\"/>\n"
    )
}

fn rule(x: f64, y: f64, height: f64) -> String {
    format!("<path d=\"M{x:.2} {y:.1}v{height:.1}\" stroke=\"{INK}\" stroke-dasharray=\"4 3\"/>\n")
}
