//! Cost follows the question: each job of `marbles-lab` at its usual size and at ten times that.

mod common;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use num_bigint::BigUint;

const LAB: &str = env!("CARGO_BIN_EXE_marbles-lab");

/// A command line, its input, and a part of the right output.
struct Job(String, String, String);

fn job(line: String, answer: impl ToString) -> Job {
    Job(line, String::new(), answer.to_string())
}

impl Job {
    fn run(&self, mut command: Command) -> Output {
        command.args(self.0.split(' '));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(self.1.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(&self.2), "{:.60}", self.0);
        output
    }

    /// From GNU time, if it is installed.
    fn peak_memory(&self) -> Option<String> {
        Command::new("/usr/bin/time")
            .arg("--version")
            .output()
            .ok()?
            .status
            .success()
            .then_some(())?;
        let mut command = Command::new("/usr/bin/time");
        command.args(["-f", "%M", LAB]);
        let report = String::from_utf8(self.run(command).stderr).ok()?;
        Some(format!("{:.1} MB", report.lines().last()?.parse::<f64>().ok()? * 1024e-6))
    }
}

fn compare(title: &str, size: usize, make: impl Fn(usize) -> Job) {
    let jobs = [size, 10 * size].map(|size| (size, make(size)));
    let names = jobs
        .each_ref()
        .map(|(size, job)| format!("N = {size}  {}", job.peak_memory().unwrap_or_default()));
    let [mut usual, mut large] =
        jobs.each_ref().map(|(_, job)| || drop(job.run(Command::new(LAB))));
    common::race(title, 3, 1, &mut [(&names[0], &mut usual), (&names[1], &mut large)]);
}

/// The compositions of `n` into ones and twos.
fn fibonacci(n: usize) -> BigUint {
    (0..n).fold((BigUint::ONE, BigUint::ONE), |(a, b), _| (b.clone(), a + b)).0
}

fn main() {
    if !common::is_wanted() {
        return;
    }
    compare("plot marbles:1000000 --to N", 10, |n| {
        job(format!("plot marbles:1000000 --to {n} -o -"), "</svg>")
    });
    compare("explain marbles:1000 N", 5, |n| {
        job(format!("explain marbles:1000 {n}"), format!("Taking {n} leaves 0"))
    });
    compare("compositions N --parts 1,2", 80_000, |n| {
        job(format!("compositions {n} --parts 1,2 --max-steps 100G"), fibonacci(n))
    });
    compare("compositions N --parts 1000000 --carlitz", 3_000_000, |n| {
        job(format!("compositions {n} --parts 1000000 --carlitz --json"), r#""count":"0""#)
    });
    compare("Fibonacci Nim, on a pile of N", 900, |n| {
        job(format!("moves 1-/if:(last==0&&t<n)||t<=2*last {n}"), common::fibonacci_nim(n))
    });
    let rival = common::compile("squares", &[]);
    compare("grundy squares N", 100_000, |n| {
        let answer = Command::new(&rival).arg(n.to_string()).output().unwrap().stdout;
        job(format!("grundy squares {n}"), String::from_utf8(answer).unwrap())
    });
    // A pile has 10^7 digits at most. This one ends in 11, so it is 3 mod 4.
    compare("moves 1-3, on a pile of N digits", 1_000_000, |n| {
        Job("moves 1-3".into(), "1".repeat(n), "3\n".into())
    });
    // A position has 10,000 stacks at most. Here the only move leaves no other.
    compare("slow N-1, on N stacks of 1", 1000, |n| {
        job(format!("slow {}{} --json", n - 1, " 1".repeat(n)), r#""outcome":"win""#)
    });
    // Dawson's chess has the period 34 from 52 on.
    compare("distance path:N --game node-kayles", 150, |n| {
        let short =
            job(format!("distance path:{} --game node-kayles --json", 68 + n % 34), "grundy");
        let answer = String::from_utf8(short.run(Command::new(LAB)).stdout).unwrap();
        job(
            format!("distance path:{n} --game node-kayles --json"),
            answer.split("left").next().unwrap(),
        )
    });
    default_budget();
}

/// The default budget should last about as long in every search.
fn default_budget() {
    let mut jobs = [
        "distance grid:9x9 --game col",
        "distance grid:9x9 --game node-kayles",
        "grundy marbles:1000 1e18",
        "compositions 99 --avoid-pattern 1-3-2-4",
        "compositions 100000 --carlitz",
        "plays 1-3 10000000",
    ]
    .map(|line| {
        (line, move || {
            let output = Command::new(LAB).args(line.split(' ')).output().unwrap();
            assert_eq!(output.status.code(), Some(3), "{line}");
        })
    });
    let mut contenders = jobs.each_mut().map(|(line, job)| (*line, job as &mut dyn FnMut()));
    common::race("Time until the default budget runs out", 1, 1, &mut contenders);
}
