//! Short games as plain trees, with the textbook order and reductions. It shares no code with the crate.

use std::collections::HashMap;

/// A game is its index here.
#[derive(Default)]
pub struct Trees {
    options: Vec<[Vec<usize>; 2]>,
    known: HashMap<[Vec<usize>; 2], usize>,
    order: HashMap<(usize, usize), bool>,
}

impl Trees {
    pub fn game(&mut self, mut options: [Vec<usize>; 2]) -> usize {
        for side in &mut options {
            side.sort_unstable();
            side.dedup();
        }
        *self.known.entry(options.clone()).or_insert_with(|| {
            self.options.push(options);
            self.options.len() - 1
        })
    }

    pub fn is_at_most(&mut self, g: usize, h: usize) -> bool {
        if let Some(&holds) = self.order.get(&(g, h)) {
            return holds;
        }
        let (lefts, rights) = (self.options[g][0].clone(), self.options[h][1].clone());
        let holds = !lefts.iter().any(|&left| self.is_at_most(h, left))
            && !rights.iter().any(|&right| self.is_at_most(right, g));
        self.order.insert((g, h), holds);
        holds
    }

    pub fn are_equal(&mut self, g: usize, h: usize) -> bool {
        self.is_at_most(g, h) && self.is_at_most(h, g)
    }

    pub fn sum(&mut self, g: usize, h: usize) -> usize {
        let options = [0, 1].map(|side| {
            let (of_g, of_h) = (self.options[g][side].clone(), self.options[h][side].clone());
            let pairs = of_g
                .into_iter()
                .map(|option| (option, h))
                .chain(of_h.into_iter().map(|option| (g, option)));
            pairs.map(|(g, h)| self.sum(g, h)).collect()
        });
        self.game(options)
    }

    /// Whether no option, at any depth, is dominated or reversible.
    pub fn is_canonical(&mut self, game: usize) -> bool {
        (0..2).all(|side| {
            let options = self.options[game][side].clone();
            options.iter().all(|&option| {
                let replies = self.options[option][1 - side].clone();
                let mut is_worse =
                    |g, h| if side == 0 { self.is_at_most(g, h) } else { self.is_at_most(h, g) };
                !options.iter().any(|&other| other != option && is_worse(option, other))
                    && !replies.iter().any(|&reply| is_worse(reply, game))
                    && self.is_canonical(option)
            })
        })
    }

    /// `numerator / denominator + *nimber`.
    fn simple(&mut self, numerator: i64, denominator: i64, nimber: u32) -> usize {
        let options = match (numerator, denominator) {
            _ if nimber > 0 => [(); 2].map(|()| {
                (0..nimber).map(|less| self.simple(numerator, denominator, less)).collect()
            }),
            (0, _) => [vec![], vec![]],
            (1.., 1) => [vec![self.simple(numerator - 1, 1, 0)], vec![]],
            (_, 1) => [vec![], vec![self.simple(numerator + 1, 1, 0)]],
            _ if numerator % 2 == 0 => return self.simple(numerator / 2, denominator / 2, 0),
            _ => [-1, 1].map(|step| vec![self.simple(numerator + step, denominator, 0)]),
        };
        self.game(options)
    }

    pub fn parse(&mut self, text: &str) -> usize {
        let Some(inside) = text.strip_prefix('{') else {
            let (number, nimber) =
                text.split_once('*').map_or((text, 0), |(x, n)| (x, n.parse().unwrap_or(1)));
            let (numerator, denominator) = number.split_once('/').unwrap_or((number, "1"));
            return self.simple(
                numerator.parse().unwrap_or(0),
                denominator.parse().unwrap(),
                nimber,
            );
        };
        let (mut options, mut side, mut depth, mut start) = ([vec![], vec![]], 0, 0, 0);
        for (at, character) in inside.char_indices() {
            if depth == 0 && ",|}".contains(character) {
                options[side].push(self.parse(&inside[start..at]));
                (start, side) = (at + 1, side + usize::from(character == '|'));
            }
            depth += i32::from(character == '{') - i32::from(character == '}');
        }
        self.game(options)
    }
}
