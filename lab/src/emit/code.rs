//! Writes a condition as an expression of C or Rust, on 64-bit integers.

use super::{Language, array};
use crate::expression::{Expr, Members, Operator};
use crate::support::{Meter, Named, Refusal};

pub(super) struct Code<'a> {
    pub(super) language: Language,
    /// The most that each name can be.
    pub(super) most: [i64; 5],
    pub(super) meter: &'a mut Meter,
    /// The declarations of the sets that the expression names.
    pub(super) sets: Vec<String>,
}

impl Code<'_> {
    /// Each operator is a function of the template, so that neither language's own rules matter.
    pub(super) fn write(&mut self, expr: &Expr) -> Result<String, Refusal> {
        let prefix = if self.language == Language::C { "@name@_" } else { "" };
        Ok(match expr {
            Expr::Number(number) => number.to_string(),
            Expr::Name(name) => format!("facts[{name}]"),
            Expr::Binary(operator, operands) => {
                let [a, b] = [self.write(&operands[0])?, self.write(&operands[1])?];
                let operator = match operator {
                    Operator::AtMost => "at_most".into(),
                    other => format!("{other:?}").to_lowercase(),
                };
                format!("{prefix}{operator}({a}, {b})")
            }
            Expr::In(item, Members::Named(set @ (Named::Odd | Named::Even))) => {
                format!(
                    "{prefix}equal({prefix}remainder({}, 2), {})",
                    self.write(item)?,
                    u8::from(*set == Named::Odd)
                )
            }
            Expr::In(item, members) => {
                let mut all = members.up_to(item.size(&self.most).unwrap_or(0), self.meter)?;
                // This ends each search, and no array is then empty.
                all.push(i64::MAX);
                let item = self.write(item)?;
                let index = self.sets.len();
                let count = all.len();
                let all = array(all.iter());
                if self.language == Language::C {
                    self.sets
                        .push(format!("static const int64_t @name@_set{index}[] = {{{all}}};\n"));
                    format!("@name@_among({item}, @name@_set{index}, {count})")
                } else {
                    self.sets.push(format!(
                        "#[rustfmt::skip]\nstatic SET{index}: [i64; {count}] = [{all}];\n"
                    ));
                    format!("among({item}, &SET{index})")
                }
            }
        })
    }
}
