//! Making a bundle of a solution in any language. If no bundle can be made, this module says why,
//! and what the user can do about it.

use super::OnlineJudge;
use super::crates::{CrateBundle, Variant};
use super::source::SourceBundle;
use super::toolchain::Toolchain;
use crate::build::lost_output::OutputCheck;
use crate::judge::Status;
use crate::settings::Reader;
use crate::support::console;
use crate::testing::prepare::Solution;
use crate::testing::setup::Setup;
use crate::workspace::cargo::dependencies::{Disk, Packages};
use crate::workspace::{Problem, ProgramSource};
use gridwalk_bundler::Sources;

/// A bundle that is still to be verified.
pub enum Candidate {
    Crate(Box<CrateBundle>),
    Source(Box<SourceBundle>),
}

/// Why a solution gets no bundle.
pub struct Refusal {
    pub status: Status,
    pub reason: String,
    pub remedies: Vec<String>,
}

pub struct Bundler<'a> {
    pub(super) setup: &'a Setup,
    pub(super) judge: &'a OnlineJudge,
    pub(super) toolchain: Option<Toolchain>,
    pub(super) solution: Solution,
    pub(super) packages: Packages<'a>,
    pub(super) sources: Sources,
    pub(super) output: OutputCheck<'a>,
}

impl Candidate {
    pub fn problem(&self) -> &Problem {
        match self {
            Self::Crate(bundle) => &bundle.problem,
            Self::Source(bundle) => &bundle.problem,
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Crate(bundle) => &bundle.bundle.text,
            Self::Source(bundle) => &bundle.text,
        }
    }
}

impl<'a> Bundler<'a> {
    pub fn new(setup: &'a Setup, judge: &'a OnlineJudge, solution: Solution) -> Self {
        let packages = Packages::new(&setup.workspace, &setup.pool.cancel);
        let output = OutputCheck::new(&setup.workspace, &setup.pool.cancel);
        let toolchain = Toolchain::of(judge, &setup.pool.cancel);
        Self { setup, judge, toolchain, solution, packages, output, sources: Sources::new(Disk) }
    }

    /// Makes a problem's bundle. `reader` and `prunes` apply only to a crate, and `reader` is `None`
    /// unless the user insists on one.
    pub fn bundle(
        &mut self,
        problem: &Problem,
        reader: Option<Reader>,
        prunes: bool,
    ) -> Result<Candidate, Refusal> {
        if let Some(source @ ProgramSource::Named(_)) = self.solution.source(problem)? {
            let bundle = self.source_bundle(problem, &source.main_file().unwrap_or_default())?;
            return Ok(Candidate::Source(bundle.into()));
        }
        let variant = Variant { reader: reader.unwrap_or(problem.settings.reader), prunes };
        Ok(Candidate::Crate(self.crate_bundle(problem, variant, reader.is_some())?.into()))
    }

    /// The other ways to bundle a solution whose bundle has failed, with the smallest bundle first.
    pub(super) fn fallbacks(&mut self, failed: &Candidate) -> Vec<Candidate> {
        match failed {
            Candidate::Crate(failed) => {
                let tuned = Variant { reader: Reader::Tuned, ..failed.variant };
                let variants = [
                    tuned,
                    Variant { prunes: false, ..failed.variant },
                    Variant { prunes: false, ..tuned },
                ];
                let bundles = variants
                    .into_iter()
                    .filter_map(|variant| self.other_variant(&failed.problem, variant));
                bundles.map(|bundle| Candidate::Crate(bundle.into())).collect()
            }
            Candidate::Source(failed) => Vec::from_iter(
                self.with_headers_present(failed).map(|bundle| Candidate::Source(bundle.into())),
            ),
        }
    }

    /// Warns of anything that is unwise in a bundle but does not stop it from being written.
    pub fn warn_about(&self, candidate: &Candidate) {
        match candidate {
            Candidate::Crate(bundle) => self.warn_of_debug_calls(bundle),
            Candidate::Source(bundle) => self.warn_of_plain_longs(bundle),
        }
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::new(Status::CouldNotJudge, format!("{error:#}"))
    }
}

impl Refusal {
    pub(super) fn new(status: Status, reason: String) -> Self {
        Self { status, reason, remedies: Vec::new() }
    }

    pub fn print(&self, problem: &Problem) {
        let remedies =
            self.remedies.iter().map(|remedy| format!("\n  - {remedy}")).collect::<String>();
        let heading = if remedies.is_empty() { "" } else { "\nWhat you can do:" };
        console::error(format!(
            "cannot bundle {}: {}{heading}{remedies}",
            problem.name, self.reason
        ));
    }
}
