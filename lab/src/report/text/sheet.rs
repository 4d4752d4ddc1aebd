//! Any table, as aligned text, CSV or an OEIS b-file. In JSON each row is an object.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Csv,
    Json,
    BFile,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["text", "csv", "json", "bfile"][*self as usize])
    }
}

pub trait Row: Serialize {
    /// One for each column. None may need quotes in CSV.
    fn cells(&self) -> Vec<String>;
}

#[derive(Default)]
pub struct Sheet {
    /// It stands above the text.
    caption: String,
    /// Each name, and the width in text. A column without a width is shown last.
    columns: Vec<(String, Option<usize>)>,
}

impl Sheet {
    pub fn new(caption: impl ToString) -> Self {
        Self { caption: caption.to_string(), columns: Vec::new() }
    }

    /// Adds a column that is wide enough for `widest`, or else ragged.
    pub fn column(&mut self, name: impl ToString, widest: Option<&dyn ToString>) {
        let name = name.to_string();
        let width = widest.map(|widest| widest.to_string().len().max(name.len()));
        self.columns.push((name, width));
    }

    pub fn heading(&self, format: Format) -> Option<String> {
        let names = self.line(format, self.columns.iter().map(|(name, _)| name.clone()).collect());
        match format {
            Format::Text => Some(format!("{}\n{names}", self.caption)),
            Format::Csv => Some(names),
            Format::Json | Format::BFile => None,
        }
    }

    pub fn line(&self, format: Format, cells: Vec<String>) -> String {
        if format != Format::Text {
            return cells.join(if format == Format::Csv { "," } else { " " });
        }
        let mut line = String::with_capacity(80);
        for is_fixed in [true, false] {
            let columns = cells.iter().zip(&self.columns);
            for (cell, (_, width)) in columns.filter(|(_, (_, width))| width.is_some() == is_fixed)
            {
                let padding = width.unwrap_or(0).saturating_sub(cell.chars().count());
                line.extend(std::iter::repeat_n(' ', padding));
                line.push_str(cell);
                line.push_str("  ");
            }
        }
        line.truncate(line.trim_end().len());
        line
    }
}
