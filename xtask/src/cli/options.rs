//! Options that several commands have.

use crate::build::Profile;
use crate::report::Destinations;
use crate::settings::{NamedProgram, Overrides};
use crate::support::text::{option, short_path};
use crate::testing::prepare::Solution;
use crate::workspace::{Workspace, WorkspaceManifest, choose_solution};
use anyhow::{Result, ensure};
use clap::Args;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// Which solution to take.
#[derive(Args, Default)]
pub struct SolutionOptions {
    /// Take this source file, executable or command in place of the crate's binary
    #[arg(long, value_name = "PROGRAM")]
    pub program: Option<PathBuf>,
    /// Take the alternative solution in src/bin/NAME.rs
    #[arg(long, value_name = "NAME", conflicts_with = "program")]
    pub bin: Option<String>,
}

impl SolutionOptions {
    /// Like [`Self::take_source_from`], for a command that runs no solution. A named source selects its problem,
    /// but if `names` is empty, no source is looked for.
    pub fn named_in(names: &mut Vec<String>) -> Result<Self> {
        let mut which = Self::default();
        if !names.is_empty() {
            which.take_source_from(names)?;
        }
        Ok(which)
    }

    /// Makes a path to a source among `names` stand for `--program`. In a plain folder, the solution
    /// is also found by its stem, by its folder, or as the only source. Afterwards `names` holds
    /// only what selects problems.
    pub fn take_source_from(&mut self, names: &mut Vec<String>) -> Result<()> {
        // A manifest that cannot be read is reported later, when the workspace is loaded.
        let Ok(manifest) = WorkspaceManifest::search() else { return Ok(()) };
        let is_plain = WorkspaceManifest::is_plain_folder();
        if self.given().is_some() || !is_plain && !names.iter().any(|name| name.contains('.')) {
            return Ok(());
        }
        let languages = Workspace::without_members().and_then(|workspace| workspace.languages());
        let languages = languages.unwrap_or_default();
        let within_a_problem = |path: &Path| manifest.as_ref()?.path_in_a_problem(path);
        let is_program = |name: &&String| {
            let path = Path::new(name);
            // `src/main.rs` and its modules only select their problem, as any other of its files does.
            let is_part_of_main = within_a_problem(path)
                .is_some_and(|inner| inner.starts_with("src") && !inner.starts_with("src/bin"));
            languages.of(path).is_some() && !path.is_dir() && !is_part_of_main
        };
        ensure!(!is_plain || names.len() <= 1, "outside a workspace, name one source");
        let sources = Vec::from_iter(names.iter().filter(is_program).cloned());
        match &sources[..] {
            [source] => {
                // A source in a problem's folder also selects that problem, if no other is named.
                if names.len() > 1 || within_a_problem(source.as_ref()).is_none() {
                    names.retain(|name| name != source);
                }
                self.program = Some(source.into());
            }
            [] if is_plain => {
                self.program = choose_solution(names.first().map(String::as_str), &languages)?;
                if self.program.is_some() {
                    names.clear();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Like [`Self::take_source_from`], for a command that takes at most one problem.
    pub fn take_source_from_one(&mut self, names: &mut Vec<String>) -> Result<()> {
        self.take_source_from(names)?;
        ensure!(names.len() <= 1, "name one problem, one source, or one of each");
        Ok(())
    }

    pub fn solution(&self) -> Solution {
        match (&self.program, &self.bin) {
            (Some(program), _) => Solution::Named(NamedProgram::here(program)),
            (_, Some(name)) => Solution::Alternative(name.clone()),
            _ => Solution::Main,
        }
    }

    /// Which of `--program` and `--bin` was given, if either was. Callers need to know, because
    /// both options make sense for only one problem.
    pub fn given(&self) -> Option<&'static str> {
        self.program.as_ref().map(|_| "--program").or(self.bin.as_ref().map(|_| "--bin"))
    }

    pub fn replay_args(&self) -> Vec<String> {
        let program = self.program.iter().flat_map(|path| option("program", short_path(path)));
        program.chain(self.bin.iter().flat_map(|name| option("bin", name))).collect()
    }
}

/// What `check` and `stress` have in common.
#[derive(Args)]
pub struct JudgeOptions {
    #[command(flatten)]
    pub which: SolutionOptions,
    /// Build with overflow checks and debug assertions, or with sanitizers
    #[arg(long)]
    pub checked: bool,
    /// How many programs to run at once [default: one a core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Write the results as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the results as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
}

impl JudgeOptions {
    pub fn profile(&self) -> Profile {
        Profile::checked_if(self.checked)
    }

    pub fn destinations(&self) -> Destinations<'_> {
        Destinations { json: self.json.as_deref(), html: self.html.as_deref(), junit: None }
    }

    /// The given options that can affect a verdict. They go into the command that is printed for
    /// repeating a failure.
    pub fn replay_args(&self) -> Vec<String> {
        let checked = self.checked.then(|| "--checked".to_owned());
        [self.which.replay_args(), checked.into_iter().collect(), self.overrides.replay_args()]
            .concat()
    }
}
