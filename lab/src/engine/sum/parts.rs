//! The rules and the words of a sum.

use crate::engine::{
    AnyGame, AnyMove, AnyPosition, Family, Objection, PlayedOn, Player, Ruleset, Words,
    WrittenPosition,
};
use crate::support::words::joined;
use crate::support::{Meter, Refusal, invalid};

pub struct Parts {
    pub(super) games: Vec<Box<dyn AnyGame>>,
    /// The index of each part's game.
    pub(super) of: Vec<usize>,
}

impl Parts {
    pub(super) fn game(&self, part: usize) -> &dyn AnyGame {
        &*self.games[self.of[part]]
    }

    /// Asks a part's game, on the meter of the sum's question.
    pub(super) fn ask<T>(
        &mut self,
        part: usize,
        meter: &mut Meter,
        question: impl FnOnce(&mut dyn AnyGame) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let answer = self.games[self.of[part]].borrowing(meter, |game| question(game));
        // What holds for a part, such as its outcome or the budget that it needs, says little of the sum.
        answer.map_err(|refusal| {
            refusal.about(format_args!("part {}", part + 1)).predicting(None).into_lower_bound()
        })
    }
}

pub(super) fn in_part(part: usize) -> impl Fn(AnyMove) -> AnyMove {
    move |mv| AnyMove::InPart(part, mv.into())
}

fn split(mv: &AnyMove) -> (usize, &AnyMove) {
    let AnyMove::InPart(part, mv) = mv else { unreachable!("each move of a sum names its part") };
    (*part, mv)
}

impl Ruleset for Parts {
    type Position = Vec<AnyPosition>;
    type Move = AnyMove;

    fn moves(&self, parts: &Vec<AnyPosition>, player: Player) -> impl Iterator<Item = AnyMove> {
        // A boxed iterator cannot leave this function, and a part may have too many moves to list. So they
        // come in batches that double.
        let moves = move |(part, at)| {
            let batch = move |size: usize| {
                self.game(part).moves(at, player).skip(size - 1).take(size).collect::<Vec<_>>()
            };
            let batches = (0..usize::BITS).map(move |bit| batch(1 << bit));
            batches.take_while(|batch| !batch.is_empty()).flatten().map(in_part(part))
        };
        parts.iter().enumerate().flat_map(moves)
    }

    fn after(&self, parts: &Vec<AnyPosition>, player: Player, mv: &AnyMove) -> Vec<AnyPosition> {
        let (part, mv) = split(mv);
        let mut next = parts.clone();
        next[part] = self.game(part).after(&parts[part], player, mv);
        next
    }

    fn is_impartial(&self) -> bool {
        self.games.iter().all(|game| game.about().is_impartial)
    }

    fn heap_bytes(&self, parts: &Vec<AnyPosition>) -> usize {
        128 * parts.len()
    }

    fn check(&self, parts: &Vec<AnyPosition>, player: Player) -> Result<u64, Refusal> {
        parts.iter().enumerate().map(|(part, at)| self.game(part).check(at, player)).sum()
    }
}

impl Family for Parts {
    const PLAYED_ON: PlayedOn = PlayedOn::Unwritten;
    const WORDS: Words = Words { is_short: false, ..Words::PLAY };

    fn name(&self) -> String {
        joined(self.games.iter().map(|game| &game.about().name), " + ")
    }

    fn moves_in_words(&self) -> String {
        let rules = self
            .games
            .iter()
            .map(|game| format!("{}: {}", game.about().name, game.about().in_words));
        format!("{}\nEach turn is a move in one part.", joined(rules, "\n"))
    }

    fn position(
        &mut self,
        _: &WrittenPosition,
        _: &mut Meter,
    ) -> Result<Vec<AnyPosition>, Refusal> {
        invalid!(Inapplicable, "a sum has only the position that it was made with")
    }

    fn summary(&self, parts: &Vec<AnyPosition>) -> String {
        joined(parts.iter().enumerate().map(|(part, at)| self.game(part).summary(at)), " + ")
    }

    fn instruction(&self) -> String {
        "Type the number of a part and then your move there, as in '2 1' or '1 in part 2'.".into()
    }

    fn drawing(&self, parts: &Vec<AnyPosition>) -> String {
        let drawing = |(part, at): (usize, _)| {
            let game = self.game(part);
            format!(
                "Part {}, {}\n  {}",
                part + 1,
                game.about().name,
                game.drawing(at).replace('\n', "\n  ")
            )
        };
        joined(parts.iter().enumerate().map(drawing), "\n")
    }

    fn move_name(&self, parts: &Vec<AnyPosition>, mv: &AnyMove) -> String {
        let (part, mv) = split(mv);
        format!("{} in part {}", self.game(part).move_name(&parts[part], mv), part + 1)
    }

    fn read_move(&self, parts: &Vec<AnyPosition>, entry: &str) -> Result<AnyMove, Objection> {
        let named =
            entry.rsplit_once(" in ").map(|(mv, part)| (part.trim_start_matches("part"), mv));
        let (part, mv) =
            named.or(entry.split_once(char::is_whitespace)).ok_or(Objection::NoMove)?;
        let number: usize = part.trim().parse().map_err(|_| Objection::NoMove)?;
        if !(1..=parts.len()).contains(&number) {
            return Err(Objection::Illegal(format!("The parts are 1 to {}.", parts.len())));
        }
        let part = number - 1;
        let game = self.game(number - 1);
        game.read_move(&parts[part], mv.trim()).map(in_part(part)).map_err(|objection| {
            match objection {
                Objection::NoMove => {
                    Objection::Illegal(format!("Part {number}: {}", game.about().instruction))
                }
                illegal => illegal,
            }
        })
    }
}
