//! The command line.

use crate::process::Program;
use crate::text::short_path;
use crate::workspace::build::Profile;
use anyhow::Result;
use clap::{Args, Parser};
use serde::Serialize;
use serde_json::Value;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

/// Judge, stress-test, bundle and time online-judge solutions
#[derive(Parser)]
#[command(
    version,
    bin_name = "cargo xtask",
    after_help = "With no PROBLEM: the one whose folder you stand in, otherwise all.\n\
                  Exit status: 0 all passed, 1 a solution failed, 2 the tool could not do its job."
)]
pub enum Command {
    /// Judge solutions on their stored and generated cases
    Check(Check),
    /// Search for a failing input, and shrink it
    Stress(Stress),
    /// Write each solution as one file to submit
    Bundle(Bundle),
    /// Make a problem
    New(New),
    /// Make a problem for each click of Competitive Companion
    Listen(Listen),
    /// Time solutions on large inputs
    Bench(Bench),
}

#[derive(Args)]
pub struct Check {
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Run just the cases in this folder
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Run just the case of this name
    #[arg(long, value_name = "CASE")]
    pub only: Option<String>,
    /// Run just the problems that changes since this git revision can affect
    #[arg(long, value_name = "REV")]
    pub since: Option<String>,
    /// Run the I-th of N shares of the problems, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<Shard>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub struct Stress {
    pub problem: Option<String>,
    /// Repeat an earlier search [default: a new seed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    pub runs: Option<NonZeroU64>,
    /// Stop after this long [default: 10, unless --runs is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "N", value_parser = seconds, default_value = "30")]
    pub shrink_seconds: Duration,
    /// Add the shrunk failure to the problem's cases
    #[arg(long)]
    pub save: bool,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub struct Bundle {
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Apply this online judge's edition, size limit and crates
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// Write to this folder [default: target/submissions]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print the one file instead of writing it
    #[arg(long, conflicts_with = "out")]
    pub stdout: bool,
    /// Do not compile and judge the file first
    #[arg(long)]
    pub no_proof: bool,
}

#[derive(Args)]
pub struct New {
    pub name: String,
    /// A Competitive Companion payload, a folder of cases or an ICPC package
    #[arg(long, value_name = "PATH")]
    pub from: Option<PathBuf>,
}

#[derive(Args)]
pub struct Listen {
    /// The port, or 0 for any [default: a free one of those that the extension sends to]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
}

#[derive(Args)]
pub struct Bench {
    /// With --io, these are workloads
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Time this program too, and give the ratio; may be repeated
    #[arg(long, value_name = "PATH")]
    pub against: Vec<PathBuf>,
    /// Use this input in place of a generated one
    #[arg(long, value_name = "FILE", conflicts_with = "io")]
    pub input: Option<PathBuf>,
    /// How often to run each program
    #[arg(long, value_name = "N", default_value = "7")]
    pub runs: NonZeroUsize,
    /// Time shared-io beside other readers, not the solutions
    #[arg(long)]
    pub io: bool,
}

/// What `check` and `stress` have in common.
#[derive(Args, Default)]
pub struct Judging {
    /// Judge this executable in place of the crate's binary
    #[arg(long, value_name = "PATH")]
    pub program: Option<PathBuf>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    pub checked: bool,
    /// How many programs to run at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Write the results as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Args, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
#[command(next_help_heading = "Overriding the problem's settings")]
struct Overrides {
    #[arg(long, value_name = "N")]
    time_limit_ms: Option<u64>,
    #[arg(long, value_name = "N")]
    memory_limit_mib: Option<u64>,
    #[arg(long, value_name = "N")]
    output_limit_mib: Option<u64>,
    #[arg(long, value_name = "lines|tokens|exact")]
    compare: Option<String>,
    #[arg(long, num_args = 0, default_missing_value = "true")]
    ignore_case: Option<bool>,
    #[arg(long, value_name = "X", value_parser = finite)]
    absolute_tolerance: Option<f64>,
    #[arg(long, value_name = "X", value_parser = finite)]
    relative_tolerance: Option<f64>,
    #[arg(long, value_name = "PATH")]
    generator: Option<String>,
    #[arg(long, value_name = "PATH")]
    brute: Option<String>,
    #[arg(long, value_name = "PATH")]
    checker: Option<String>,
    #[arg(long, value_name = "PATH")]
    interactor: Option<String>,
    #[arg(long, value_name = "testlib|icpc")]
    protocol: Option<String>,
    #[arg(long, value_name = "N")]
    max_size: Option<u64>,
}

impl Judging {
    pub fn profile(&self) -> Profile {
        if self.checked { Profile::Checked } else { Profile::Release }
    }

    pub fn program(&self) -> Result<Option<Program>> {
        self.program.as_deref().map(Program::at).transpose()
    }

    /// The settings given on the command line, as a table like a manifest's.
    pub fn overrides(&self) -> Value {
        let mut table = serde_json::json!(self.overrides);
        table
            .as_object_mut()
            .into_iter()
            .for_each(|table| table.retain(|_, value| !value.is_null()));
        table
    }

    /// The options that decide a verdict, for a command that repeats it.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.program.iter().flat_map(|path| option("program", short_path(path))));
        words.extend(self.checked.then(|| "--checked".into()));
        for (key, value) in self.overrides().as_object().into_iter().flatten() {
            words.extend(match value {
                Value::Bool(_) => vec![format!("--{key}")],
                Value::String(text) => option(key, text),
                number => option(key, number),
            });
        }
        words
    }
}

/// An option and its value, joined if the value could be taken for another option.
pub fn option(name: &str, value: impl ToString) -> Vec<String> {
    match value.to_string() {
        value if value.starts_with('-') => vec![format!("--{name}={value}")],
        value => vec![format!("--{name}"), value],
    }
}

#[derive(Clone, Copy)]
pub struct Shard {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
    match numbers {
        Some((number @ 1.., count)) if number <= count => Ok(Shard { index: number - 1, count }),
        _ => Err("expected I/N with I from 1 to N, such as 2/4"),
    }
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("expected a number")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = Some(finite(text)?).filter(|&number| number > 0.0 && number <= 1e9);
    number.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0")
}
