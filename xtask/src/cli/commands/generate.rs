//! `generate`: write inputs to files, and show the format as it was understood.

use crate::cli::options::SolutionOptions;
use crate::judge::Status;
use crate::report::terminal;
use crate::settings::{Overrides, Role};
use crate::support::text::{count, numbered, short_path};
use crate::support::{console, files};
use crate::testing::failures;
use crate::testing::pipeline::{self, Exported, NoFormat, Pipeline, Purpose, Request};
use crate::testing::prepare::{Needs, Solution};
use crate::testing::setup::{Loose, Setup};
use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use gridwalk_exec::CancelToken;
use gridwalk_format::Measures;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Options {
    /// A problem's name, or the path to its solution
    problem: Option<String>,
    /// Write the inputs into this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many random inputs to write
    #[arg(long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The seed of the first
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(..1 << 63))]
    seed: u64,
    /// Write the largest inputs, in place of random ones
    #[arg(long, conflicts_with_all = ["count", "seed"])]
    largest: bool,
    /// Take the cases in this folder or zip for the samples
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    let mut names = Vec::from_iter(options.problem.clone());
    let which = SolutionOptions::named_in(&mut names)?;
    let (program, cases) = (which.program.as_deref(), options.cases.as_deref());
    let loose = Loose { program, cases, overrides: &options.overrides };
    let (setup, problem) = Setup::for_one_problem("`generate`", &names, loose, cancel)?;
    let needs = Needs { solution: Solution::Later, roles: &Role::ALL, ..Needs::default() };
    let prepared = setup.prepare(vec![problem], &needs)?.remove(0);
    let stored = prepared.problem.cases(options.cases.as_deref())?;
    let request = Request { stored: &stored, purpose: Purpose::Largest, other_build: None };
    let pipeline =
        Pipeline::new(&setup, &prepared, request)?.map_err(|failure| anyhow!(failure.message))?;
    show_format(&pipeline, options)?;

    let seeds = (!options.largest).then(|| options.seed..options.seed + u64::from(options.count));
    let written = pipeline::export(&pipeline, seeds, |exported| {
        write_case(&options.out, &exported)?;
        Ok((exported.answer.is_some(), exported.replaces, exported.measures))
    })?;
    let replaced = Vec::from_iter(written.iter().filter_map(|(_, replaces, _)| replaces.as_ref()));
    if let Some(why) = replaced.first().filter(|_| options.largest) {
        console::status(format!(
            "note: {} took the place of a rejected one, and may be smaller than the largest: {why}",
            count(replaced.len(), "input")
        ));
    }
    if let (Some(format), true) = (pipeline.plan.sources.format_of_largest(), options.largest) {
        let mut all = Measures::default();
        written.iter().flat_map(|(.., measures)| measures).for_each(|measures| all.add(measures));
        terminal::print_reach_table(&format.reach(&all));
    }
    let answers = match written.iter().filter(|(has_answer, ..)| *has_answer).count() {
        0 => String::new(),
        answers => format!(" and {}", count(answers, "answer")),
    };
    let (inputs, folder) = (count(written.len(), "input"), short_path(&options.out));
    console::status(format!("Wrote {inputs}{answers} to {folder}"));
    Ok(Status::Passed)
}

/// Prints the input format as the runner understood it, if the inputs will be made from the format
/// and not by a generator.
fn show_format(pipeline: &Pipeline, options: &Options) -> Result<()> {
    let sources = &pipeline.plan.sources;
    let needs_format =
        sources.generator.is_none() || options.largest && !sources.has_kit_generator();
    match (&pipeline.gaps.no_format, &sources.format) {
        (Some(why @ NoFormat::Unread(_, so_far)), _) if needs_format => {
            console::say(so_far.to_string().trim_end());
            bail!("{why}");
        }
        (Some(why), _) if needs_format || matches!(why, NoFormat::SyntaxError(_)) => bail!("{why}"),
        (_, Some(source)) if needs_format => {
            console::say(source.format.to_string().trim_end());
            for note in source.broken_samples.iter().chain(&source.format.assumptions()) {
                console::status(format!("note: {note}"));
            }
        }
        _ => {}
    }
    Ok(())
}

fn write_case(folder: &Path, case: &Exported) -> Result<()> {
    let stem = match case.name.strip_prefix("generated/") {
        Some(name) => failures::safe_name(name),
        None => failures::file_stem(&case.name),
    };
    let name = free_name(folder, stem);
    write(&folder.join(format!("{name}.in")), &case.input)?;
    case.answer.iter().try_for_each(|answer| write(&folder.join(format!("{name}.ans")), answer))
}

/// Chooses a file name for a new input. A name is skipped if it has an answer file but no input,
/// because that old answer would be taken for the new input's answer.
fn free_name(folder: &Path, name: String) -> String {
    let has = |name: &str, extension| folder.join(format!("{name}.{extension}")).exists();
    let is_free = |name: &String| has(name, "in") || !has(name, "ans") && !has(name, "out");
    numbered(name).find(is_free).unwrap_or_default()
}

/// Writes a new file. An existing file is never changed, and it is an error if that file has other
/// contents.
fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let is_there = files::write_new(path, contents)?
        || std::fs::read(path).is_ok_and(|found| found == contents);
    ensure!(
        is_there,
        "{} holds something else; move it, or choose another --out",
        short_path(path)
    );
    Ok(())
}
