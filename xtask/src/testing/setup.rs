//! The set-up that every command shares: finding the workspace, selecting its problems and reading their settings.
//!
//! `--shard I/N` takes every N-th problem by name, before `--since` applies.

use crate::build::{self, BuildRequest, Built, Profile};
use crate::settings::{INPUT_FORMAT, Overrides};
use crate::support::console;
use crate::support::pool::Pool;
use crate::support::text::short_path;
use crate::workspace::{PlainFolder, Problem, Workspace, WorkspaceManifest};
use anyhow::{Result, bail};
use gridwalk_exec::CancelToken;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

pub struct Setup {
    pub workspace: Workspace,
    pub pool: Pool,
}

#[derive(Default)]
pub struct Selection<'a> {
    pub names: &'a [String],
    /// If an option was given that makes sense for only one problem, its name, such as "--program".
    pub only_one: Option<&'a str>,
    pub shard: Option<Shard>,
    pub since: Option<&'a str>,
    /// The files and folders that the command's options name. With `since`, a change to any of them selects every
    /// problem.
    pub named_paths: &'a [PathBuf],
}

/// What a command line gives in place of a problem's name.
#[derive(Clone, Copy)]
pub struct Loose<'a> {
    pub program: Option<&'a Path>,
    pub cases: Option<&'a Path>,
    pub overrides: &'a Overrides,
}

impl Loose<'_> {
    /// Whether there is something to judge on without a problem of the workspace: cases or a format file that an
    /// option names, or a plain folder.
    pub fn needs_no_problem(&self) -> bool {
        self.cases.is_some() || self.overrides.has(&INPUT_FORMAT) || self.is_in_a_plain_folder()
    }

    fn is_in_a_plain_folder(&self) -> bool {
        let has_own_samples = |program| {
            WorkspaceManifest::find()
                .is_ok_and(|workspace| workspace.has_plain_folder_around(program))
        };
        WorkspaceManifest::is_plain_folder() || self.program.is_some_and(has_own_samples)
    }
}

#[derive(Clone, Copy)]
pub struct Shard {
    /// Which of the `count` shards this is, counted from 0.
    pub index: usize,
    pub count: usize,
}

impl Setup {
    /// Finds the workspace for a command that will select the problems in `names`. Other problems may be left
    /// unloaded.
    pub fn find(
        names: &[String],
        jobs: Option<NonZeroUsize>,
        cancel: &CancelToken,
    ) -> Result<Self> {
        Ok(Self { workspace: Workspace::find_for(names, cancel)?, pool: Pool::new(jobs, cancel) })
    }

    /// Sets up for judging a program on a folder of cases when no problem is named. If the current directory
    /// selects exactly one problem, that problem is used. Otherwise the cases are judged on their own, and no
    /// workspace is needed.
    pub fn for_loose_cases(
        loose: Loose,
        jobs: Option<NonZeroUsize>,
        cancel: &CancelToken,
    ) -> Result<(Self, Vec<Problem>)> {
        let Loose { program, cases, overrides } = loose;
        let (pool, is_plain) = (Pool::new(jobs, cancel), loose.is_in_a_plain_folder());
        let loaded = match program {
            Some(program) if is_plain => Workspace::of_binary(program, cancel)?,
            None if is_plain => None,
            _ => Workspace::find_for_current_folder(cancel).ok(),
        };
        let workspace = loaded.map_or_else(Workspace::without_members, Ok)?;
        let problems = match workspace.select(&[]).as_deref() {
            Ok(one @ [_]) if !is_plain => workspace.problems(one, overrides)?,
            _ => {
                let plain = PlainFolder::find(program, cases, &workspace.languages()?)?;
                vec![workspace.problem_of_plain_folder(plain, overrides)?]
            }
        };
        Ok((Self { workspace, pool }, problems))
    }

    /// Sets up for a `command` that works on one problem, which `names` selects. With no name, that may be the
    /// problem of a plain folder.
    pub fn for_one_problem(
        command: &str,
        names: &[String],
        loose: Loose,
        cancel: &CancelToken,
    ) -> Result<(Self, Problem)> {
        // A mistyped source would otherwise select the problem of the current folder.
        if let Some(source) = loose.program.filter(|source| !source.exists()) {
            bail!("there is no source at {}", short_path(source));
        }
        if names.is_empty() && loose.needs_no_problem() {
            let (setup, mut problems) = Self::for_loose_cases(loose, None, cancel)?;
            return Ok((setup, problems.remove(0)));
        }
        let setup = Self::find(names, None, cancel)?;
        let selection = Selection { names, only_one: Some(command), ..Selection::default() };
        let problem = setup.select(&selection, loose.overrides)?.remove(0);
        Ok((setup, problem))
    }

    pub fn select(&self, selection: &Selection, overrides: &Overrides) -> Result<Vec<Problem>> {
        let mut packages = self.workspace.select(selection.names)?;
        if let Some(what) = selection.only_one.filter(|_| packages.len() != 1) {
            bail!("with {what}, name one problem");
        }
        if let Some(shard) = selection.shard {
            packages = packages.into_iter().skip(shard.index).step_by(shard.count).collect();
        }
        if let Some(revision) = selection.since {
            packages = self.workspace.affected_since(
                revision,
                packages,
                selection.named_paths,
                &self.pool.cancel,
            )?;
        }
        self.workspace.problems(&packages, overrides)
    }

    /// Like [`Setup::select`], but when several problems are selected, it leaves out those whose solution is
    /// still the unedited template, and prints their names.
    pub fn select_started(
        &self,
        selection: &Selection,
        overrides: &Overrides,
    ) -> Result<Vec<Problem>> {
        let mut problems = self.select(selection, overrides)?;
        if selection.only_one.is_none() {
            let skipped = self.workspace.remove_not_started(selection.names, &mut problems);
            if !skipped.is_empty() {
                console::status(format!("not started: {}", skipped.join(", ")));
            }
        }
        Ok(problems)
    }

    pub fn build(&self, requests: &[BuildRequest], profile: Profile) -> Result<Built> {
        build::build(&self.workspace, requests, profile, &self.pool)
    }
}
