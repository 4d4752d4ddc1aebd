//! A strategy in a pupil's words, for the terminal and the page. All of them come from its targets.

use std::fmt;

use crate::ask::{Strategy, Target};
use crate::families::pile::{Pile, Rules};
use crate::support::words::joined;

/// How many piles, or runs of them, the first sentence lists.
const LEAD: usize = 10;
/// The most items of any list. The JSON has them all.
const MAX_ITEMS: usize = 500;
/// The most replies in the example.
const MAX_REPLIES: usize = 6;

pub(crate) struct Lesson {
    /// Which piles to leave.
    pub(crate) aim: Vec<String>,
    /// The piles that need a certain take, and that take.
    pub(crate) cases: Vec<[String; 2]>,
    pub(crate) reason: Vec<String>,
    is_whole: bool,
}

impl Lesson {
    pub(crate) fn of(strategy: &Strategy) -> Self {
        let Strategy { rules, targets, last, gap } = strategy;
        let plain = Vec::from_iter(targets.iter().copied().filter(|it| it.take.is_none()));
        let (mut aim, is_listed) = aim(&plain, *last);
        let blocking = plain.iter().filter_map(|it| Some((spelt(it), it.not_take?)));
        aim.extend(blocking.map(|(piles, take)| {
            format!(
                "But never leave {piles} by taking {take}: your opponent is then blocked, and wins."
            )
        }));
        let case = |it: &Target| Some([spelt(it), it.take?.to_string()]);
        let mut cases = Vec::from_iter(targets.iter().filter_map(case).take(MAX_ITEMS + 1));
        cases.iter_mut().skip(MAX_ITEMS).for_each(|more| *more = ["...".into(), "...".into()]);
        if !cases.is_empty() {
            aim.push(
                "If you can leave none of those, leave one of these, which the ban makes lost:"
                    .into(),
            );
        }
        let reason = match gap {
            Some(gap) => vec![format!("The ban may stop you, and what to leave then is {gap}.")],
            None => reason(rules, targets),
        };
        let is_whole = cases.len() <= MAX_ITEMS && is_listed;
        Self { aim, cases, reason, is_whole }
    }

    /// Whether the words hold every target.
    pub(crate) fn is_whole(&self) -> bool {
        self.is_whole
    }
}

/// The first piles to leave, and then how they go on. Also whether no list was cut short.
fn aim(plain: &[Target], last: Option<u64>) -> (Vec<String>, bool) {
    if plain.is_empty() {
        return (vec!["Strategy: let your opponent start, if any take fits.".into()], true);
    }
    let endless = Vec::from_iter(plain.iter().filter(|target| target.last.is_none()));
    let holds_from =
        |it: &Target| it.last.map_or((it.first + 1).saturating_sub(it.step), |last| last + 1);
    let from = plain.iter().map(holds_from).max().unwrap_or(0);
    // Every pile before the pattern, and enough of the pattern to fill the first sentence.
    let piles = plain.iter().flat_map(|target| {
        let early = target.piles().take_while(|&pile| pile < from).count();
        target.piles().take(early + LEAD)
    });
    let mut runs = runs(&ascending(piles.collect()));
    runs.truncate(LEAD.max(runs.partition_point(|&(first, _)| first < from)));
    let (lead, rest) = runs.split_at(LEAD.min(runs.len()));
    let more = if rest.is_empty() && endless.is_empty() { "." } else { ", ..." };
    let which = if matches!(lead, [(first, last)] if first == last) {
        "the pile"
    } else {
        "one of the piles"
    };
    let mut aim = vec![format!("Strategy: leave {which} {}{more}", listed(lead))];
    aim.extend((!rest.is_empty()).then(|| format!("The list goes on with {}.", listed(rest))));

    let residues = ascending(endless.iter().map(|it| it.first % it.step).collect());
    let start = if from > 0 { format!("From {from} on, these are") } else { "These are".into() };
    aim.push(match (endless.first().map(|target| target.step), &residues[..]) {
        (None, _) => match last {
            Some(last) => format!("That covers the piles up to {last}."),
            None => "No larger pile is lost, so go first there.".into(),
        },
        (Some(1), _) => format!("{start} all the piles."),
        (Some(step), [0]) => format!("{start} the multiples of {step}: 0 mod {step}."),
        (Some(step), [1]) => format!("{start} one more than a multiple of {step}: 1 mod {step}."),
        (Some(step), _) => {
            let residues = listed(&self::runs(&residues));
            let residues = residues.rsplit_once(", ").map_or(residues.clone(), |(most, last)| format!("{most} or {last}"));
            format!("{start} the piles that are {residues} mod {step}, which is what remains when you divide by {step}.")
        }
    });
    (aim, rest.len().max(self::runs(&residues).len()) <= MAX_ITEMS)
}

fn ascending(mut numbers: Vec<u64>) -> Vec<u64> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// The first and last of each run of four or more numbers, and each other number twice.
fn runs(numbers: &[u64]) -> Vec<(u64, u64)> {
    let ends = |run: &[u64]| match run {
        [first, _, _, .., last] => vec![(*first, *last)],
        _ => run.iter().map(|&number| (number, number)).collect(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).flat_map(ends).collect()
}

fn listed(runs: &[(u64, u64)]) -> String {
    let words = |&(first, last): &(u64, u64)| {
        if first == last { first.to_string() } else { format!("{first} to {last}") }
    };
    let more = if runs.len() > MAX_ITEMS { ", and more" } else { "" };
    joined(runs.iter().take(MAX_ITEMS).map(words), ", ") + more
}

fn spelt(target: &Target) -> String {
    let first = joined(target.piles().take(3), ", ");
    let step = target.step;
    match target.last {
        None => format!("{first}, ... (every {step})"),
        Some(last) if target.piles().nth(3).is_some() => format!("{first}, ... up to {last}"),
        Some(_) => first,
    }
}

fn reason(rules: &Rules, targets: &[Target]) -> Vec<String> {
    let round = rules.takes().largest().saturating_add(1);
    let why =
        "Why: whatever your opponent takes, you can leave such a pile again, until you have won.";
    let classes =
        Vec::from_iter(targets.iter().filter(|it| it.take.is_none() && it.last.is_none()));
    let mut reason = vec![
        if targets.is_empty() { "Why: you are then blocked, and so you win." } else { why }.into(),
    ];
    if let ([class], Some(_)) = (&classes[..], rules.game())
        && class.step == round
    {
        reason.push(format!(
            "From a pile that is {} mod {round}, answer a take of t with {round} - t: the two add up to {round}.", class.first % round
        ));
        if !rules.is_no_repeat() || round % 2 == 1 {
            return reason;
        }
        reason[1] +=
            &format!(" After a take of {} the ban stops that, and you need the table.", round / 2);
    }
    let plain = targets.iter().filter(|target| target.take.is_none());
    let Some(lost) = plain.filter_map(|it| it.piles().find(|&pile| pile / 2 >= round)).min() else {
        return reason;
    };
    let answer = |reply: u64| {
        let at = Pile::fresh(lost).after(reply);
        let left = lost - reply;
        // A range may hold 10^15 takes, but the piles of a target are few.
        let least_take = |target: &Target| {
            let takes = target.piles().map_while(|pile| left.checked_sub(pile));
            takes.filter(|&take| target.holds(left - take, take) && at.is_legal(take, rules)).last()
        };
        let take = targets.iter().find_map(least_take)?;
        Some(format!("{reply} with {take}"))
    };
    let answers = joined(rules.takes().iter().take(MAX_REPLIES).filter_map(answer), ", ");
    let more = if rules.takes().len() > MAX_REPLIES as u64 { ", and so on" } else { "" };
    if !answers.is_empty() {
        reason.push(format!("An example, for the pile {lost} only: answer {answers}{more}."));
    }
    reason
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.cases.iter().map(|[piles, _]| piles.len()).max().unwrap_or(0);
        let cases = self
            .cases
            .iter()
            .map(|[piles, take]| format!("  {piles:width$}  only by taking {take}"));
        let lines = self.aim.iter().cloned().chain(cases).chain(self.reason.iter().cloned());
        f.write_str(&joined(lines, "\n"))
    }
}
