//! The executables that the pipeline runs: the solution, built with and without checks, and the problem's helper
//! programs.

use crate::build::{self, BuildRequest, Built, Profile};
use crate::settings::Role;
use crate::testing::helpers::JuryPrograms;
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use crate::workspace::ProgramSource;
use anyhow::Result;
use gridwalk_exec::Program;
use std::sync::OnceLock;

pub struct Builds<'a> {
    pub setup: &'a Setup,
    pub prepared: &'a Prepared,
    pub jury: &'a JuryPrograms,
    /// The solution, built without checks. `None` if inputs are only being made, as by `generate`.
    pub plain: Option<Program>,
    pub checked: Option<Program>,
    /// A build of the solution that the input format was read from. It is set if that solution has rules on its
    /// input which the format cannot evaluate, so that only running the solution can check them.
    pub own_rules: Option<(Built, Program)>,
    /// The brute force, built with checks. It is built only when needed: at the first wrong answer that could be
    /// due to an overflow in the brute force itself.
    checked_brute: OnceLock<Option<Built>>,
}

impl<'a> Builds<'a> {
    /// `other` is the result of [`build_other_profile`]. It owns its executables, so it must outlive the returned
    /// value.
    pub fn new(
        setup: &'a Setup,
        prepared: &'a Prepared,
        jury: &'a JuryPrograms,
        other: Option<&'a Built>,
    ) -> Self {
        let own = prepared.solution.clone().ok();
        let source = checkable_solution(setup, prepared);
        let other = other.zip(source).and_then(|(built, source)| built.program(&source).ok());
        let (plain, checked) = match other {
            Some(release) if prepared.profile == Profile::Checked => (Some(release), own),
            checked => (own, checked),
        };
        Self {
            setup,
            prepared,
            jury,
            plain,
            checked,
            own_rules: None,
            checked_brute: OnceLock::new(),
        }
    }

    pub fn checked_brute(&self) -> Option<Program> {
        let source = self.prepared.problem.helper(Role::Brute)?;
        let built = self.checked_brute.get_or_init(|| {
            if !has_checked_build(self.setup, &source) {
                return None;
            }
            let requests =
                [BuildRequest { source: source.clone(), limits: self.jury.rules.helper_limits }];
            self.setup.build(&requests, Profile::Checked).ok()
        });
        built.as_ref()?.program(&source).ok()
    }
}

/// Makes a second build of each problem's solution: with overflow checks or sanitizers, or without them if the
/// first build has them. All the solutions are built in one go.
pub fn build_other_profile(setup: &Setup, problems: &[&Prepared]) -> Result<Built> {
    let order = |prepared: &&Prepared| {
        let limits = prepared.problem.settings.limits();
        Some(BuildRequest { source: checkable_solution(setup, prepared)?, limits })
    };
    let are_checked = problems.iter().any(|prepared| prepared.profile == Profile::Checked);
    setup.build(
        &Vec::from_iter(problems.iter().filter_map(order)),
        Profile::checked_if(!are_checked),
    )
}

/// The solution's source, if its language has a build with checks.
pub fn checkable_solution(setup: &Setup, prepared: &Prepared) -> Option<ProgramSource> {
    prepared.made_from.clone().filter(|source| has_checked_build(setup, source))
}

fn has_checked_build(setup: &Setup, source: &ProgramSource) -> bool {
    match source {
        ProgramSource::Target(_) => true,
        ProgramSource::Named(name) => build::has_checked_build(&setup.workspace, name),
    }
}
