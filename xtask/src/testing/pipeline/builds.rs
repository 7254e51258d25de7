//! The executables behind a plan: the solution in its builds, and the problem's helpers.

use crate::build::{self, Built, Order, Profile};
use crate::settings::Role;
use crate::testing::helpers::JuryPrograms;
use crate::testing::prepare::{Prepared, Setup};
use crate::workspace::ProgramSource;
use anyhow::Result;
use gridwalk_exec::Program;
use std::sync::OnceLock;

pub struct Builds<'a> {
    pub setup: &'a Setup,
    pub prepared: &'a Prepared,
    pub jury: &'a JuryPrograms,
    /// `None` where inputs are only made.
    pub plain: Option<Program>,
    pub checked: Option<Program>,
    /// The solution whose reads give the format, if it has rules that only it can check.
    pub own_rules: Option<(Built, Program)>,
    /// It is built at the first wrong answer that could be the brute force's own overflow.
    checked_brute: OnceLock<Option<Built>>,
}

impl<'a> Builds<'a> {
    /// `other` is from [`build_other_profile`], and must last as long as the result.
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
            let orders = [Order { source: source.clone(), limits: self.jury.rules.helper_limits }];
            let can_check = has_checked_build(self.setup, &source);
            can_check.then(|| self.setup.build(&orders, Profile::Checked).ok())?
        });
        built.as_ref()?.program(&source).ok()
    }
}

/// Builds the solutions with checks, or without if they were prepared with. One call builds them all at once.
pub fn build_other_profile(setup: &Setup, problems: &[&Prepared]) -> Result<Built> {
    let order = |prepared: &&Prepared| {
        let limits = prepared.problem.settings.limits();
        Some(Order { source: checkable_solution(setup, prepared)?, limits })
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
