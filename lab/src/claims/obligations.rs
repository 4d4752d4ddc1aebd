//! What a solver must show for a claim to hold, written in SMT-LIB for a person to read.

use itertools::Itertools;

use super::Claim;
use super::game::Game;
use super::smt::{Writer, call, series};
use crate::automata::NEW;
use crate::expression::{Expr, Operator, unfolded};
use crate::families::stacks::Symmetry;
use crate::families::stacks::order::Order;
use crate::support::words::joined;
use crate::support::{Limit, Meter, Refusal};

const ARGUMENT: &str = "\
; By induction along that order, the claimed positions are then the lost ones exactly if the obligations below
; hold. Each asks for a counterexample, so the claim is proven if `z3 FILE` or `cvc5 -i FILE` answers unsat
; to all of them.
";

const PREAMBLE: &str = "\
(set-option :print-success false)
(set-option :global-declarations true)
(set-logic ALL)
";

const ADVICE_ON_REMAINDERS: &str = "\
; z3's usual method is slow on remainders. `z3 smt.arith.solver=2 FILE` chooses another.
";

/// The most moves that are written out, with each place counted.
const MAX_PLACED: usize = 5000;

/// What a counterexample to an obligation is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    /// A move that does not go down in the order. It refutes nothing.
    Rise,
    /// A position that the claim misjudges, or one of whose options it does.
    Position,
    /// A claimed position with a claimed option.
    Pair,
}

/// Assertions that nothing may meet.
struct Obligation {
    statement: &'static str,
    assertions: Vec<String>,
    fault: Fault,
}

pub(super) struct Obligations {
    definitions: String,
    pub(super) has_remainders: bool,
    all: Vec<Obligation>,
    stacks: Vec<String>,
    /// The stacks after a move.
    option: Vec<String>,
}

/// One move in one place.
struct Placed {
    /// What the player chooses.
    chosen: Vec<String>,
    is_legal: String,
    /// The stacks that it leaves.
    left: Vec<String>,
    /// Whether it is its move's first. On a circle that stands for all.
    is_first: bool,
}

fn parameters(names: &[String]) -> String {
    joined(names.iter().map(|name| format!("({name} Int)")), " ")
}

fn define(comment: &str, name: &str, names: &[String], body: &str) -> String {
    let comment = String::from_iter(comment.lines().map(|line| format!("; {line}\n")));
    format!("{comment}(define-fun {name} ({}) Bool\n  {body})\n", parameters(names))
}

/// `(head item item ...)`, with each item on its own line.
fn block(head: &str, items: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        all @ ([] | [_]) => series(head, all),
        all => format!("({head} {})", all.join(&format!("\n{:1$}", "", head.len() + 4))),
    }
}

impl Placed {
    /// That no choice meets a formula.
    fn never(&self, formula: &str) -> String {
        match &self.chosen[..] {
            [] => call("not", [formula]),
            chosen => format!("(forall ({}) (not {formula}))", parameters(chosen)),
        }
    }

    /// That it is legal, and leaves a claimed position.
    fn wins(&self) -> String {
        call("and", [&self.is_legal, &call("claimed", &self.left)])
    }

    /// That a formula holds, and that it leaves this option.
    fn leaves(&self, formula: String, option: &[String]) -> String {
        let equations = option.iter().zip(&self.left).map(|(to, left)| call("=", [to, left]));
        series("and", [formula].into_iter().chain(equations))
    }
}

/// Writes the functions of a file.
struct Definer<'a> {
    game: &'a Game,
    stacks: &'a [String],
    writer: Writer,
    text: String,
}

impl Definer<'_> {
    fn name(&mut self, names: impl IntoIterator<Item = (usize, String)>) {
        self.writer.names = names.into_iter().collect();
    }

    /// Defines `claim`, `position` and `claimed`.
    fn claim(&mut self, claim: &Claim) -> Result<(), String> {
        let Self { game, stacks, .. } = *self;
        self.name(stacks.iter().cloned().chain([series("+", stacks)]).enumerate());
        let body = self.writer.truth(&unfolded(&claim.expression.expr))?;
        self.text += &define(&format!("The claim: {claim}"), "claim", stacks, &body);

        let domain = game.rules.domain.iter().map(|it| self.writer.truth(&unfolded(&it.expr)));
        let natural = stacks.iter().map(|it| Ok(format!("(>= {it} 0)")));
        self.text += &match game.is_sorted() {
            true => define(
                "The stacks are in ascending order.",
                "position",
                stacks,
                &call("<= 0", stacks),
            ),
            false => define(
                "",
                "position",
                stacks,
                &series("and", natural.chain(domain).collect::<Result<Vec<_>, _>>()?),
            ),
        };

        let read = |order: &Vec<usize>| call("claim", order.iter().map(|&place| &stacks[place]));
        let readings = block("or", game.readings.iter().map(read));
        let (comment, body) = match game.rules.symmetry {
            Symmetry::None => ("", readings),
            Symmetry::Circle => {
                ("A position is claimed if some reading of the circle meets the claim.", readings)
            }
            Symmetry::AnyOrder if game.rules.moves(stacks.len()).all(|it| it.takes_one_each()) => (
                "Among equal stacks a move may as well lower the first, so that the order is kept.",
                call("and", [call("position", stacks), readings]),
            ),
            Symmetry::AnyOrder => {
                let exchange = |body: String, at: usize| {
                    let [x, y] = [&stacks[at], &stacks[at + 1]];
                    format!(
                        "(let (({x} (ite (< {x} {y}) {x} {y})) ({y} (ite (< {x} {y}) {y} {x})))\n  {body})"
                    )
                };
                let exchanges = (1..stacks.len()).flat_map(|end| (0..end).rev()).collect_vec();
                (
                    "The stacks are sorted first.",
                    exchanges.into_iter().rev().fold(readings, exchange),
                )
            }
        };
        self.text += &define(comment, "claimed", stacks, &body);
        Ok(())
    }

    /// Defines each move, and lays it on the stacks in every way.
    fn moves(&mut self) -> Result<Vec<Placed>, String> {
        let Self { game, stacks, .. } = *self;
        let mut all = Vec::new();
        for (number, mv) in (1..).zip(game.rules.moves(stacks.len())) {
            let stated = mv.expressions();
            let relation = stated.relation();
            let word = |&name: &usize| match name.checked_sub(NEW) {
                Some(slot) => format!("new-{}", stated.names[slot]),
                None => stated.names[name].into(),
            };
            let chosen = Vec::from_iter(relation.chosen.iter().map(word));
            let names =
                Vec::from_iter((0..mv.letters.len()).chain(relation.chosen.iter().copied()));
            self.name(names.iter().map(|name| (*name, word(name))));
            let natural = relation
                .chosen
                .iter()
                .map(|&it| Expr::binary(Operator::AtMost, Expr::Number(0), Expr::Name(it)));
            let tests = natural.chain(relation.tests.iter().map(unfolded)).unique();
            let body = self.writer.truth(&Expr::joined(Operator::And, tests))?;
            let head = format!("move-{number}");
            self.text += &define(
                &format!("That the move {mv} is legal."),
                &head,
                &names.iter().map(word).collect_vec(),
                &body,
            );

            for (index, places) in
                game.rules.symmetry.placements(&mv, &vec![u64::MAX; stacks.len()]).enumerate()
            {
                if all.len() == MAX_PLACED {
                    return Err(format!(
                        "the moves can be laid on the stacks in over {MAX_PLACED} ways"
                    ));
                }
                let arguments = Vec::from_iter(
                    places.iter().map(|&place| &stacks[place]).chain(&chosen).cloned(),
                );
                self.name(names.iter().copied().zip(arguments.iter().cloned()));
                let mut left = stacks.to_vec();
                for (&place, height) in places.iter().zip(&relation.heights) {
                    left[place] = self.writer.value(height)?;
                }
                all.push(Placed {
                    chosen: chosen.clone(),
                    is_legal: call(&head, arguments),
                    left,
                    is_first: index == 0,
                });
            }
        }
        Ok(all)
    }

    /// That the option is lower than the position.
    fn falls(&mut self, order: &Order, option: &[String]) -> Result<String, String> {
        let count = self.stacks.len();
        self.name(self.stacks.iter().chain(option).cloned().enumerate());
        self.writer.truth(&order.falls_to(&Vec::from_iter((count..2 * count).map(Expr::Name))))
    }
}

impl Obligations {
    /// It is unknown if the claim or a move is outside the solver's arithmetic.
    pub(super) fn of(claim: &Claim, meter: &mut Meter) -> Result<Self, Refusal> {
        let order = Order::fitted(&claim.game.rules, claim.game.count(), meter)?;
        Self::with_order(claim, &order).map_err(|why| Limit::Size.because(0, &why))
    }

    fn with_order(claim: &Claim, order: &Order) -> Result<Self, String> {
        let game = &claim.game;
        let rules = &game.rules;
        let stacks = Vec::from_iter(game.letters.iter().map(|&letter| String::from(letter)));
        let option = Vec::from_iter(stacks.iter().map(|letter| format!("to-{letter}")));
        let mut definer =
            Definer { game, stacks: &stacks, writer: Writer::default(), text: String::new() };
        definer.claim(claim)?;
        let moves = definer.moves()?;

        let mut all = Vec::new();
        let mut add = |statement, fault, rest: Vec<String>| {
            let assertions = [call("position", &stacks)].into_iter().chain(rest).collect();
            all.push(Obligation { statement, assertions, fault });
        };
        let is_circle = rules.symmetry == Symmetry::Circle;
        if !rules.plainly_ends() {
            let falls = definer.falls(order, &option)?;
            let moved = block("or", moves.iter().map(|it| it.leaves(it.is_legal.clone(), &option)));
            add(
                "Every move goes down in the order.",
                Fault::Rise,
                vec![moved, call("not", [falls])],
            );
        }
        let claimed = call("claimed", &stacks);
        let mut unclaimed = vec![call("not", [&claimed])];
        let mut statement = "Every other position has a move to a claimed one.";
        if rules.is_misere() {
            let has_none = block("and", moves.iter().map(|it| it.never(&it.is_legal)));
            add(
                "A position with no move is won, so is not claimed.",
                Fault::Position,
                vec![claimed.clone(), has_none.clone()],
            );
            statement = "Every other position that has a move has one to a claimed position.";
            unclaimed.push(call("not", [has_none]));
        }
        let turned = if is_circle {
            "; Turning the circle brings any move here, and does not change what is claimed.\n  "
        } else {
            ""
        };
        // z3 is far quicker on the claim about what each move leaves than on one claim about the option.
        let tried = moves.iter().filter(|it| it.is_first || !is_circle);
        let moved = [turned, &block("or", tried.map(|it| it.leaves(it.wins(), &option)))].concat();
        add("No move leads from a claimed position to another.", Fault::Pair, vec![claimed, moved]);

        // A solver needs much less time if it need not find the symmetry by itself.
        if is_circle {
            let least = stacks[1..].iter().map(|it| format!("(<= a {it})"));
            let mirrored = call("<=", [&stacks[1 % stacks.len()], &stacks[stacks.len() - 1]]);
            let symmetry = series("and", [mirrored].into_iter().chain(least));
            unclaimed
                .push(format!("; The circle may be turned and mirrored so that\n  {symmetry}"));
        }
        unclaimed.extend(moves.iter().map(|it| it.never(&it.wins())));
        add(statement, Fault::Position, unclaimed);

        let functions = definer.writer.definitions.concat() + &definer.text;
        let has_remainders = ["(mod ", "(div "].iter().any(|it| functions.contains(it));
        let advice = if has_remainders { ADVICE_ON_REMAINDERS } else { "" };
        let constants =
            stacks.iter().chain(&option).chain(moves.iter().flat_map(|it| &it.chosen).unique());
        let definitions = format!(
            "; The lost positions of {rules} on {} stacks, at any height.\n; {}\n;\n; {}\n\
             {ARGUMENT}{advice}{PREAMBLE}\n{functions}\n{}\n",
            stacks.len(),
            rules.in_words(),
            order.in_words(),
            joined(constants.map(|it| format!("(declare-const {it} Int)")), " "),
        );
        Ok(Self { definitions, has_remainders, all, stacks, option })
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn fault(&self, index: usize) -> Fault {
        self.all[index].fault
    }

    fn written(&self, index: usize) -> String {
        let Obligation { statement, assertions, .. } = &self.all[index];
        let assertions = assertions.iter().map(|it| format!("(assert {it})\n"));
        format!("\n; {}. {statement}\n{}", index + 1, String::from_iter(assertions))
    }

    pub(super) fn script(&self) -> String {
        let all = (0..self.count()).map(|index| self.written(index) + "(check-sat)\n");
        self.definitions.clone() + &joined(all, "(reset-assertions)\n")
    }

    /// Asks for the stacks that break one obligation, and then for those of their option if it has one.
    /// `most` bounds their total.
    pub(super) fn query(&self, index: usize, most: Option<u64>) -> String {
        let bound = most.map(|most| format!("(assert (<= {} {most}))", series("+", &self.stacks)));
        let option = if self.fault(index) == Fault::Pair { &self.option[..] } else { &[] };
        format!(
            "(set-option :produce-models true)\n{}{}{}(check-sat)\n(get-value ({}))\n",
            self.definitions,
            self.written(index),
            bound.unwrap_or_default(),
            joined(self.stacks.iter().chain(option), " ")
        )
    }
}
