//! What a solver must show for a claim to hold, written in SMT-LIB for a person to read.

use super::Claim;
use super::game::{Game, Rules};
use super::smt::{Writer, call, series};
use crate::expression::unfolded;
use crate::support::words::joined;

const ARGUMENT: &str = "\
; Every move lowers the total, so play ends. By induction on the total, the claimed positions are then the
; lost ones exactly if the obligations below hold. Each asks for a counterexample, so the claim is proven
; if `z3 FILE` or `cvc5 -i FILE` answers unsat to all of them.
";

const PREAMBLE: &str = "\
(set-option :print-success false)
(set-option :global-declarations true)
(set-logic ALL)
";

const ADVICE_ON_REMAINDERS: &str = "\
; z3's usual method is slow on remainders. `z3 smt.arith.solver=2 FILE` chooses another.
";

/// Assertions that nothing may meet.
struct Obligation {
    statement: &'static str,
    assertions: Vec<String>,
    /// Whether a counterexample is a claimed position with a claimed option.
    has_option: bool,
}

pub(super) struct Obligations {
    definitions: String,
    pub(super) has_remainders: bool,
    all: Vec<Obligation>,
    stacks: Vec<String>,
    /// The stacks after a move.
    option: Vec<String>,
}

/// The parts that differ between the games.
struct Moves {
    /// Those of `position`, `claimed` and `to-claimed`.
    definitions: String,
    /// The heights that a move chooses. The other stacks stay.
    new: Vec<String>,
    has_none: String,
    /// That no option is claimed.
    none_claimed: Vec<String>,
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
        [only] => only.clone(),
        all => format!("({head} {})", all.join(&format!("\n{:1$}", "", head.len() + 4))),
    }
}

fn heights(count: usize) -> Vec<String> {
    (1..=count).map(|it| format!("x{it}")).collect()
}

fn circular(game: &Game, stacks: &[String], window: usize) -> Moves {
    let new = heights(window);
    let read = |order: &[usize]| Vec::from_iter(order.iter().map(|&place| stacks[place].clone()));
    let readings = game.readings.iter().map(|order| call("claim", read(order)));
    // Written as (<= 0 x1 a), this makes z3 many times slower.
    let lowered = new.iter().zip(stacks).map(|(new, old)| format!("(>= {new} 0) (<= {new} {old})"));
    let moved = [
        joined(lowered, " "),
        call("<", [series("+", &new), series("+", &stacks[..window])]),
        call("claimed", new.iter().chain(&stacks[window..])),
    ];
    let definitions = [
        define(
            "",
            "position",
            stacks,
            &series("and", stacks.iter().map(|it| format!("(>= {it} 0)"))),
        ),
        define(
            "A position is claimed if some reading of the circle meets the claim.",
            "claimed",
            stacks,
            &block("or", readings),
        ),
        define(
            "Lowering the first window to x1, x2, ... is a move, and leaves a claimed position.\n\
             Turning the circle brings any other window there, and does not change what is claimed.",
            "to-claimed",
            &[stacks, &new].concat(),
            &block("and", moved),
        ),
    ];
    // A solver needs much less time if it need not find the symmetry by itself.
    let least = stacks[1..].iter().map(|it| format!("(<= a {it})"));
    let mirrored = call("<=", [&stacks[1 % stacks.len()], &stacks[stacks.len() - 1]]);
    let windows = game.readings[..stacks.len()].iter().map(|order| {
        let moved = call("to-claimed", read(order).iter().chain(&new));
        format!("(forall ({}) (not {moved}))", parameters(&new))
    });
    let symmetry = series("and", [mirrored].into_iter().chain(least));
    let symmetry = format!("; The circle may be turned and mirrored so that\n  {symmetry}");
    let none_claimed = [symmetry].into_iter().chain(windows).collect();
    let has_none = format!("(= {} 0)", series("+", stacks));
    Moves { definitions: definitions.concat(), new, has_none, none_claimed }
}

fn slow(stacks: &[String], sizes: &[u64]) -> Moves {
    let count = stacks.len();
    let new = heights(stacks.len());
    let lowered = new.iter().zip(stacks).map(|(new, old)| format!("(<= (- {old} 1) {new} {old})"));
    let taken = series("or", sizes.iter().map(|size| format!("(= taken {size})")));
    let moved = [
        joined(lowered, " "),
        format!("(let ((taken (- {} {}))) {taken})", series("+", stacks), new.join(" ")),
        call("position", &new),
        call("claimed", &new),
    ];
    let mut definitions = [
        define("The stacks are in ascending order.", "position", stacks, &call("<= 0", stacks)),
        define("", "claimed", stacks, &call("claim", stacks)),
        define(
            "Lowering the stacks to x1, x2, ... is a move, and leaves a claimed position.\n\
             Among equal stacks a move may as well lower the first, so that the order is kept.",
            "to-claimed",
            &[stacks, &new].concat(),
            &block("and", moved),
        ),
    ]
    .concat();
    definitions +=
        "; The same for some choice of the heights from xN on, each the old one or 1 less.\n";
    let mut next = "to-claimed".to_string();
    for (place, old) in stacks.iter().enumerate().rev() {
        let name = format!("choose-{}", new[place]);
        let given = [stacks, &new[..place]].concat();
        let choices =
            [old, &format!("(- {old} 1)")].map(|it| call(&next, given.iter().chain([it])));
        definitions += &define("", &name, &given, &call("or", choices));
        next = name;
    }
    let has_none = format!("(= {} 0)", stacks[count - sizes[0] as usize]);
    Moves { definitions, new, has_none, none_claimed: vec![call("not", [call(&next, stacks)])] }
}

impl Obligations {
    /// Fails with the reason if the claim is outside the solver's arithmetic.
    pub(super) fn of(claim: &Claim) -> Result<Self, String> {
        let game = &claim.game;
        let about = &claim.game.about;
        let stacks = Vec::from_iter(game.letters.iter().map(|&letter| String::from(letter)));
        let total = series("+", &stacks);
        let mut writer = Writer::new([game.letters, &[&total]].concat());
        let body = writer.truth(&unfolded(&claim.expression.expr))?;
        let Moves { definitions, new, has_none, mut none_claimed } = match &game.rules {
            Rules::Circular(rules) => circular(game, &stacks, rules.window),
            Rules::Slow(rules) => slow(&stacks, &Vec::from_iter(rules.sizes.iter())),
        };
        let has_remainders = ["(mod ", "(div "].iter().any(|it| body.contains(it));
        let advice = if has_remainders { ADVICE_ON_REMAINDERS } else { "" };
        let constants = stacks.iter().chain(&new).map(|it| format!("(declare-const {it} Int)"));
        let definitions = format!(
            "; The lost positions of {} on {} stacks, at any height.\n; {}\n;\n{ARGUMENT}{advice}{PREAMBLE}\n{}{}{definitions}\n{}\n",
            about.name,
            stacks.len(),
            about.in_words,
            writer.definitions.concat(),
            define(&format!("The claim: {claim}"), "claim", &stacks, &body),
            joined(constants, " "),
        );

        let claimed = call("claimed", &stacks);
        let mut all = Vec::new();
        let mut add = |statement, has_option, rest: Vec<String>| {
            let assertions = [call("position", &stacks)].into_iter().chain(rest).collect();
            all.push(Obligation { statement, assertions, has_option });
        };
        let mut statement = "Every other position has a move to a claimed one.";
        if about.is_misere {
            add(
                "A position with no move is won, so is not claimed.",
                false,
                vec![claimed.clone(), has_none.clone()],
            );
            statement = "Every other position that has a move has one to a claimed position.";
            none_claimed.insert(0, call("not", [has_none]));
        }
        let moved = call("to-claimed", stacks.iter().chain(&new));
        add(
            "No move leads from a claimed position to another.",
            true,
            vec![claimed.clone(), moved],
        );
        none_claimed.insert(0, call("not", [claimed]));
        add(statement, false, none_claimed);
        let option = [&new, &stacks[new.len()..]].concat();
        Ok(Self { definitions, has_remainders, all, stacks, option })
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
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
        let option = if self.all[index].has_option { &self.option[..] } else { &[] };
        format!(
            "(set-option :produce-models true)\n{}{}{}(check-sat)\n(get-value ({}))\n",
            self.definitions,
            self.written(index),
            bound.unwrap_or_default(),
            joined(self.stacks.iter().chain(option), " ")
        )
    }
}
