//! `generate`: write inputs to files, and show the format as it was understood.

use crate::inputs::{NoFormat, Written};
use crate::judge::{Answer, Judge, Status};
use crate::prepare::{Needs, Selection, Setup, Solution};
use crate::project::cases;
use crate::report::Stage;
use crate::search::{self, Completed, Depth, Supply, Trial};
use crate::settings::{Overrides, Role};
use crate::text::{count, numbered, short_path};
use crate::{console, failures, files};
use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use gridwalk_exec::CancelToken;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Options {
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
    let loose = options
        .problem
        .is_none()
        .then(|| Setup::loose_cases(options.cases.as_deref(), &options.overrides));
    let (setup, problems) = match loose.flatten() {
        Some(cases) => Setup::for_loose_cases(cases, &options.overrides, None, cancel)?,
        None => {
            let setup = Setup::find(options.problem.as_slice(), None, cancel)?;
            let selection = Selection {
                names: options.problem.as_slice(),
                only_one: Some("generate"),
                ..Selection::default()
            };
            let problems = setup.select(&selection, &options.overrides)?;
            (setup, problems)
        }
    };
    let needs = Needs { solution: Solution::Later, roles: &Role::ALL, ..Needs::default() };
    let prepared = setup.prepare(problems, &needs)?.remove(0);
    let stored = cases::of(&prepared.problem, options.cases.as_deref())?;
    let mut supply = Supply::new(&setup, &prepared).map_err(|failure| anyhow!(failure.message))?;
    supply.meet_generator()?.map_err(|failure| anyhow!(failure.message))?;
    supply.settle_answers()?;
    if supply.generator.is_none() || options.largest && !supply.has_kit_generator() {
        if let Err(why) = supply.read_format(&stored, None) {
            if let NoFormat::Unread(_, so_far) = &why {
                console::say(so_far.to_string().trim_end());
            }
            bail!("{why}");
        }
        supply.build_for_validating()?;
    }
    if let Some(format) = supply.largest_format() {
        console::say(format.to_string().trim_end());
        format
            .assumptions()
            .iter()
            .for_each(|assumption| console::status(format!("note: {assumption}")));
    }

    let (written, answered) = write_inputs(options, &supply)?;
    let answers =
        if answered > 0 { format!(" and {}", count(answered, "answer")) } else { String::new() };
    console::status(format!(
        "Wrote {}{answers} to {}",
        count(written, "input"),
        short_path(&options.out)
    ));
    Ok(Status::Passed)
}

/// Returns how many inputs and answers were written.
fn write_inputs(options: &Options, supply: &Supply) -> Result<(usize, usize)> {
    let trials = match options.largest {
        true => search::large_inputs(supply, Stage::Largest, search::Brute::MayFail),
        false => {
            search::random_cases(supply, options.seed..options.seed + u64::from(options.count))
        }
    };
    let new_worker = || Ok((supply.desk()?, Judge::new(&supply.setup.pool)?));
    let written = supply.setup.pool.map_with(&trials, new_worker, |(desk, judge), trial| {
        let (name, mut last) =
            (failures::file_stem(trial.name().trim_start_matches("generated/")), None);
        for trial in std::iter::successors(Some(trial.clone()), Trial::replacement)
            .take(search::MOST_REPLACEMENTS)
        {
            let completed = match trial.inputs.write(&trial.recipe, false, desk)? {
                Written::Input(input) => supply.complete(
                    &input,
                    Depth { is_validated: true, brute: trial.brute, checks: false },
                    desk,
                    judge,
                )?,
                Written::Rejected(rejection) => Completed::Rejected(rejection),
                Written::Failed(failure) => Completed::Failed(failure),
            };
            match completed {
                Completed::Case(answer) => {
                    let name = free_name(&options.out, name);
                    write(&options.out.join(format!("{name}.in")), &desk.input.contents()?)?;
                    if let Answer::File(_) = answer {
                        write(&options.out.join(format!("{name}.ans")), &desk.answer.contents()?)?;
                    }
                    return Ok((answer.file().is_some(), last));
                }
                Completed::Rejected(rejection) if rejection.is_final => {
                    supply.setup.pool.cancel.check()?;
                    bail!("{}: {}", rejection.by, rejection.why)
                }
                Completed::Rejected(rejection) => {
                    last = Some(format!("{}: {}", rejection.by, rejection.why))
                }
                Completed::Failed(failure) => bail!(failure.message),
            }
        }
        bail!("no valid input was found for {name}: {}", last.unwrap_or_default())
    })?;
    let rejections = Vec::from_iter(written.iter().filter_map(|(_, last)| last.as_ref()));
    if let Some(why) = rejections.first().filter(|_| options.largest) {
        console::status(format!(
            "note: {} took the place of a rejected one, and may be smaller than the largest: {why}",
            count(rejections.len(), "input")
        ));
    }
    Ok((written.len(), written.iter().filter(|(has_answer, _)| *has_answer).count()))
}

/// A new input would take an answer that is already there for its own, so it avoids that name.
fn free_name(folder: &Path, name: String) -> String {
    let has = |name: &str, extension| folder.join(format!("{name}.{extension}")).exists();
    let is_free = |name: &String| has(name, "in") || !has(name, "ans") && !has(name, "out");
    numbered(name).find(is_free).unwrap_or_default()
}

/// A file that is there already is left as it is.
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
