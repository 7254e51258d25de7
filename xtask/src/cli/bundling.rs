//! The options and the steps that `bundle` and `submit` share.

use super::options::SolutionOptions;
use crate::bundle::{self, Bundler, OnlineJudge, Refusal};
use crate::settings::{Overrides, Reader};
use crate::support::text::{count, option, short_path};
use crate::testing::setup::{Loose, Selection, Setup};
use crate::workspace::Problem;
use anyhow::{Result, ensure};
use clap::Args;
use gridwalk_exec::CancelToken;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct BundleOptions {
    /// A problem's name, or the path to a source
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Apply this online judge's size limit and stack, and its Rust version, edition and crates
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    #[command(flatten)]
    pub which: SolutionOptions,
    /// Verify on the cases in this folder or zip
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Which shared-io goes in: the short one or the fastest [default: the setting `reader`]
    #[arg(long, value_parser = ["lean", "tuned"])]
    reader: Option<String>,
    /// Keep the parts of the Rust libraries that the solution does not use
    #[arg(long)]
    no_prune: bool,
    /// Do not compile and judge the file first
    #[arg(long)]
    no_verify: bool,
    #[command(flatten)]
    overrides: Overrides,
}

/// A bundle that has passed its checks, and is ready to be written.
pub struct Finished {
    pub text: String,
    /// The bundle's size and judge, and how far it was verified, as in "9197 bytes for atcoder, passed 3 cases".
    pub summary: String,
}

impl BundleOptions {
    /// Sets up the workspace, and selects the problems. `only_one` names the option or the command,
    /// if any, that makes sense for only one problem.
    pub fn select(
        &mut self,
        only_one: Option<&str>,
        cancel: &CancelToken,
    ) -> Result<(Setup, Vec<Problem>)> {
        let named = self.problems.clone();
        self.which.take_source_from(&mut self.problems)?;
        let Self { which, overrides, .. } = &*self;
        let loose =
            Loose { program: which.program.as_deref(), cases: self.cases.as_deref(), overrides };
        if self.problems.is_empty() && loose.program.is_some() && loose.needs_no_problem() {
            let (setup, mut problems) = Setup::for_loose_cases(loose, None, cancel)?;
            problems.iter_mut().for_each(|problem| which.solution().lend_name_to(problem));
            return Ok((setup, problems));
        }
        let setup = Setup::find(&self.problems, None, cancel)?;
        let only_one = only_one.or(which.given()).or(self.cases.as_ref().map(|_| "--cases"));
        let selection = Selection { names: &self.problems, only_one, ..Selection::default() };
        let problems = setup.select_started(&selection, overrides)?;
        for (name, problem) in itertools::iproduct!(&named, &problems) {
            self.ensure_named_file_is_bundled(name.as_ref(), problem)?;
        }
        Ok((setup, problems))
    }

    /// Returns an error if `named` is a program's file that would not be the one that is bundled.
    /// Any path in a problem's folder selects that problem. So a user who names `notes.go` would
    /// otherwise get a bundle of `src/main.rs` without noticing.
    fn ensure_named_file_is_bundled(&self, named: &Path, problem: &Problem) -> Result<()> {
        let (Ok(file), Ok(folder)) = (named.canonicalize(), problem.folder.canonicalize()) else {
            return Ok(());
        };
        if !file.is_file() {
            return Ok(());
        }
        let Ok(inner) = file.strip_prefix(folder) else {
            return Ok(());
        };
        let (shown, extension) = (short_path(named), inner.extension().unwrap_or_default());
        if inner.starts_with("cases") || extension == "toml" || extension == "md" {
            return Ok(());
        }
        ensure!(problem.languages.of(inner).is_some(), "{shown} is in no known language");
        let is_rust = extension == "rs";
        ensure!(
            !is_rust || !inner.starts_with("examples"),
            "{shown} is no part of the solution; move it to src/bin"
        );
        let bundled = self
            .which
            .solution()
            .source(problem)?
            .and_then(|source| source.main_file())
            .unwrap_or_default();
        let is_a_module = is_rust
            && problem.target_at(&file).is_none()
            && problem.target_at(&bundled).is_some()
            && inner.starts_with("src");
        ensure!(
            is_a_module || bundled.canonicalize().is_ok_and(|bundled| bundled == file),
            "{shown} is named, but {} would be bundled; name only one of them",
            short_path(&bundled)
        );
        Ok(())
    }

    /// Makes and verifies the bundle of each problem, and returns the outcomes in the same order.
    pub fn bundle(
        &self,
        setup: &Setup,
        judge: &OnlineJudge,
        problems: &[Problem],
    ) -> Result<Vec<Result<Finished, Refusal>>> {
        let mut bundler = Bundler::new(setup, judge, self.which.solution());
        let reader = self
            .reader
            .as_deref()
            .map(|name| if name == "lean" { Reader::Lean } else { Reader::Tuned });
        let (mut candidates, mut refusals) = (Vec::new(), Vec::new());
        for (index, problem) in problems.iter().enumerate() {
            let made = bundler.bundle(problem, reader, !self.no_prune);
            setup.pool.cancel.check()?;
            match made {
                Ok(candidate) => candidates.push(candidate),
                Err(refusal) => refusals.push((index, refusal)),
            }
        }
        let remarks = if candidates.is_empty() {
            Vec::new()
        } else if self.no_verify {
            bundle::check_without_judging(&bundler, &candidates)?
        } else {
            bundle::verify(
                &mut bundler,
                &mut candidates,
                self.cases.as_deref(),
                self.replay_args(judge),
            )?
        };
        let for_judge = judge.name.as_ref().map(|name| format!(" for {name}")).unwrap_or_default();
        let mut outcomes = Vec::new();
        for (candidate, remark) in candidates.iter().zip(remarks) {
            bundler.warn_about(candidate);
            let text = candidate.text();
            outcomes.push(remark.map(|remark| Finished {
                summary: format!("{}{for_judge}, {remark}", count(text.len(), "byte")),
                text: text.into(),
            }));
        }
        for (index, refusal) in refusals {
            outcomes.insert(index, Err(refusal));
        }
        Ok(outcomes)
    }

    /// The options that can affect a verdict. They go into the command that is printed for repeating
    /// a failure.
    fn replay_args(&self, judge: &OnlineJudge) -> Vec<String> {
        let judge = judge.name.iter().flat_map(|name| option("judge", name));
        let reader = self.reader.iter().flat_map(|name| option("reader", name));
        let no_prune = self.no_prune.then(|| "--no-prune".to_owned());
        judge
            .chain(self.which.replay_args())
            .chain(reader)
            .chain(no_prune)
            .chain(self.overrides.replay_args())
            .collect()
    }
}
