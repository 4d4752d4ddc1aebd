//! The long jobs of `marbles-lab`, as whole processes.

mod common;

use std::process::Command;

use num_bigint::BigUint;

/// Runs a command, and checks its status and that its output holds `answer`.
fn job(program: &str, line: &str, status: i32, answer: &str) -> impl FnMut() {
    move || {
        let output = Command::new(program).args(line.split(' ')).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(answer), "{line}");
    }
}

fn lab(line: &str, answer: &str) -> impl FnMut() {
    job(env!("CARGO_BIN_EXE_marbles-lab"), line, 0, answer)
}

fn main() {
    if common::is_wanted() {
        against_ogsolve();
        against_a_plain_loop();
        long_jobs();
        many_small_answers();
        temperature_against_value();
        rules();
    }
}

/// `ogsolve` is copyleft, so it is only run, and only if it has been installed. It is told how far to look.
fn against_ogsolve() {
    let digit = |take| if [13, 24, 42, 53, 66].contains(&take) { '3' } else { '0' };
    let takes = format!("0.{} -n 8300000", String::from_iter((1..=66).map(digit)));
    for (line, answer, peer_line, peer_answer) in [
        ("period 13,24,42,53,66 --of grundy", "start 595, period 8265820", &*takes, "8265820"),
        ("grundy officers 1e6", "180", "0.6 -m rc2 -n 1000000", "180"),
        (
            "period octal:0.16 --of grundy",
            "start 105351, period 149459",
            "0.16 -m rc2 -n 600000",
            "149459",
        ),
        (
            "period octal:0.56 --of grundy",
            "start 326640, period 144",
            "0.56 -m rc2 -n 700000",
            "144",
        ),
    ] {
        let (mut ours, mut peer) = (lab(line, answer), job("ogsolve", peer_line, 0, peer_answer));
        let mut contenders: Vec<common::Contender> = vec![("marbles-lab", &mut ours)];
        if Command::new("ogsolve").arg("--help").output().is_ok() {
            contenders.push(("ogsolve", &mut peer));
        }
        common::race(line, 5, 1, &mut contenders);
    }
}

fn against_a_plain_loop() {
    for (rival, arguments, line) in [
        ("squares", "1000000", "grundy squares 1e6"),
        ("conditions", "third 15000", "grundy 1-/if:3*t<=n 15000"),
        ("conditions", "root 15000", "grundy 1-/if:t*t<=n||t==n//2 15000"),
        ("conditions", "fibonacci 15000", "moves 1-/if:(last==0&&t<n)||t<=2*last 15000"),
        ("conditions", "least 15000", "moves 1-/if:(last==0&&t<n)||t<=2*last 15000"),
        ("conditions", "values 15000", "grundy fibonacci-nim 15000"),
        ("conditions", "divisors 1048576", "grundy 1-/if:n%t==0&&t<n 1048576"),
    ] {
        let rival = common::compile(rival, &[]);
        let answer = Command::new(&rival).args(arguments.split(' ')).output().unwrap().stdout;
        let answer = String::from_utf8(answer).unwrap();
        let (mut ours, mut plain) =
            (lab(line, &answer), job(rival.to_str().unwrap(), arguments, 0, &answer));
        common::race(
            line,
            9,
            1,
            &mut [(&format!("plain C, {arguments}"), &mut plain), ("marbles-lab", &mut ours)],
        );
    }
}

fn many_small_answers() {
    let (input, answers) =
        common::Queries { count: 1_000_000, ..common::Queries::PLAIN }.with_answers();
    let file = format!("{}/piles", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, input.split_once('\n').unwrap().1).unwrap();
    let mut piles = || {
        let mut moves = Command::new(env!("CARGO_BIN_EXE_marbles-lab"));
        moves.args(["moves", "marbles:10"]).stdin(std::fs::File::open(&file).unwrap());
        assert!(moves.output().unwrap().stdout == answers.as_bytes());
    };
    let mut table = lab("table marbles:10 --to 1e6 --json", r#""999999","outcome":"loss""#);
    let mut sum = lab("sum match-picking:4 230 120 77 501", "Take 2 from pile 3");
    common::race(
        "Many small answers, and a misere sum",
        5,
        1,
        &mut [
            ("10^6 piles on stdin", &mut piles),
            ("10^6 rows of JSON", &mut table),
            ("four piles of Match Picking", &mut sum),
        ],
    );
}

fn temperature_against_value() {
    // The board looks the same to both players.
    let mut value = lab("distance path:18 --game snort --value", "Value: {");
    let mut heat = lab("distance path:18 --game snort --temperature", "Mean: 0.");
    common::race(
        "Snort on path:18",
        5,
        1,
        &mut [("value", &mut value), ("temperature", &mut heat)],
    );
}

/// It needs z3.
fn rules() {
    if Command::new("z3").arg("--version").output().is_ok() {
        let mut jobs = [
            "prove circular:4 --stacks 7",
            "prove circular:3 --stacks 8",
            "guess circular:3 --stacks 7",
            "guess circular:4 --stacks 7",
        ]
        .map(|line| (line, lab(line, "Proven")));
        let mut contenders = jobs.each_mut().map(|(line, job)| (*line, job as &mut dyn FnMut()));
        common::race("Rules and proofs", 1, 1, &mut contenders);
    }
}

/// The compositions of `n` into distinct parts: each partition into k of them has k! orders.
fn distinct(n: usize) -> BigUint {
    let (mut partitions, mut orders, mut total) =
        (vec![BigUint::ZERO; n + 1], BigUint::ONE, BigUint::ZERO);
    partitions[0] = BigUint::ONE;
    for k in 1..=n {
        // Taking 1 from each of k parts leaves k of them, or k − 1.
        let fewer = std::mem::replace(&mut partitions, vec![BigUint::ZERO; n + 1]);
        (k..=n).for_each(|sum| partitions[sum] = &partitions[sum - k] + &fewer[sum - k]);
        orders *= k;
        total += &partitions[n] * &orders;
    }
    total
}

/// The compositions of `n` that rise and fall in turn.
fn alternating(n: usize) -> BigUint {
    // By whether the last part is a peak, by sum, and by last part. A lone part is both.
    let mut counts = vec![vec![vec![BigUint::ZERO; n + 2]; n + 1]; 2];
    for sum in 0..n {
        let (mut valleys, mut peaks) = (BigUint::ZERO, counts[1][sum].iter().sum::<BigUint>());
        for part in 1..=n - sum {
            peaks -= &counts[1][sum][part];
            let lone = u8::from(sum == 0);
            (counts[0][sum + part][part], counts[1][sum + part][part]) =
                (&peaks + lone, &valleys + lone);
            valleys += &counts[0][sum][part];
        }
    }
    counts.iter().flat_map(|it| &it[n]).sum::<BigUint>() - 1_u8
}

/// The line of winning takes, by a sieve upwards from the lost piles.
fn winning_takes(takes: &[usize], pile: usize) -> String {
    let mut is_won = vec![false; pile + 1];
    for lost in 0..pile {
        if !is_won[lost] {
            let fitting = takes.iter().take_while(|&&take| lost + take <= pile);
            fitting.for_each(|take| is_won[lost + take] = true);
        }
    }
    let winning = takes.iter().filter(|&&take| take <= pile && !is_won[pile - take]);
    let line = Vec::from_iter(winning.map(usize::to_string)).join(" ");
    format!("{}\n", if line.is_empty() { "0" } else { &line })
}

/// The Carlitz compositions of `n` with parts up to `k`, and those of n − 1 that end in 1.
fn carlitz(n: usize, k: usize) -> (BigUint, BigUint) {
    // By sum, and then by last part with their total at 0.
    let mut counts = vec![vec![BigUint::ZERO; k + 1]; n + 1];
    counts[0][0] = BigUint::ONE;
    for sum in 1..=n {
        for part in 1..=k.min(sum) {
            counts[sum][part] = &counts[sum - part][0] - &counts[sum - part][part];
        }
        counts[sum][0] = counts[sum].iter().sum();
    }
    (counts[n][0].clone(), counts[n - 1][1].clone())
}

fn long_jobs() {
    let (emptied, stuck) = carlitz(9000, 10);
    let (carlitz, plays) = (carlitz(1000, 1000).0.to_string(), (emptied + stuck).to_string());
    let squares = winning_takes(&Vec::from_iter((1..4000).map(|root| root * root)), 10_000_000);
    let is_prime = |n: &usize| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
    let primes = winning_takes(&Vec::from_iter((2..1_000_000).filter(is_prime)), 1_000_000);
    let (distinct, alternating) = (distinct(1000).to_string(), alternating(1000).to_string());
    let jobs = [
        ("moves 1 1", 0, "1\n"),
        // 1000000 is 1 mod 1001, and the multiples of 1001 are lost.
        ("moves marbles:1000 1000000", 0, "1\n"),
        ("sweep --largest 18 --of grundy", 0, "131072"),
        ("period marbles:1000 --of moves", 0, "period 1496712016800"),
        ("period octal:0.376 --of grundy --max-steps 4G", 0, "start 2268248, period 4"),
        ("moves squares 1e7", 0, &squares),
        ("moves primes 1e6", 0, &primes),
        // A million has 12 prime factors.
        ("grundy 1-/if:t<n&&n%(n-t)==0 1e6", 0, "12\n"),
        ("compositions 1000 --carlitz", 0, &carlitz),
        ("compositions 1000 --avoid-pattern 1-1", 0, &distinct),
        ("compositions 1000 --carlitz --avoid-pattern 123 --avoid-pattern 321", 0, &alternating),
        // OEIS A102726.
        ("compositions 200 --avoid-pattern 1-2-3 --to", 0, "\n25 1811336\n"),
        ("compositions 40 --by rises,levels,drops", 0, "\n0 39 0 1\n"),
        ("plays marbles:10 9000", 0, &plays),
        ("star 4,9 --below 100000", 0, "after 5 steps.\n4-7,15-18,26-29"),
        // Dawson's chess has the period 34 from 52 on.
        ("distance path:60 --game node-kayles", 0, "Grundy value: 1."),
        ("distance grid:4x4 --game snort", 0, "Class P"),
        ("distance grid:3x17 --game node-kayles", 0, "Grundy value: 2."),
        // OEIS A344227.
        ("distance queens:1-10 --game node-kayles", 0, "grundy 1\nqueens:10  class P  grundy 0"),
        ("distance path:200 --game col --value", 0, "Value: 0\n"),
    ];
    let mut jobs = jobs.map(|(line, status, answer)| {
        (line, job(env!("CARGO_BIN_EXE_marbles-lab"), line, status, answer))
    });
    let mut contenders = jobs.each_mut().map(|(line, job)| (*line, job as &mut dyn FnMut()));
    common::race("Long jobs, beside one that does no work", 3, 1, &mut contenders);
}
