//! Deciding which cases a problem is judged on.

use crate::judge::{Case, Rules};
use crate::project::Problem;
use crate::project::cases::CaseSet;
use crate::search::{self, Supply, Trial};
use anyhow::Result;

pub enum Source<'a> {
    /// With the case's own rules, if they differ from the problem's.
    Stored(Case, Option<Box<Rules>>),
    Generated(Trial<'a>),
}

pub struct PlannedCase<'a> {
    pub name: String,
    pub source: Source<'a>,
}

pub fn stored(
    problem: &Problem,
    set: &CaseSet,
    rules: &Rules,
) -> Result<Vec<PlannedCase<'static>>> {
    let mut planned = Vec::new();
    for stored in &set.cases {
        let mut own_rules = None;
        if !stored.settings.is_null() {
            let settings =
                problem.settings_with(&stored.settings, &format!("case {}", stored.name))?;
            let (checker, interactor) = (rules.checker.clone(), rules.interactor.clone());
            let (validator, catches_panics) = (rules.validator.clone(), rules.catches_panics);
            own_rules = Some(Box::new(Rules {
                checker,
                interactor,
                validator,
                catches_panics,
                ..settings.rules()
            }));
        }
        let source = Source::Stored(stored.case.clone(), own_rules);
        planned.push(PlannedCase { name: stored.name.clone(), source });
    }
    Ok(planned)
}

/// The generator's named cases, and then the random ones.
pub fn generated<'a>(supply: &'a Supply) -> Vec<PlannedCase<'a>> {
    let random = search::random_cases(supply, 1..1 + supply.problem().settings.random_cases);
    let plan =
        |trial: Trial<'a>| PlannedCase { name: trial.name(), source: Source::Generated(trial) };
    search::named_cases(supply).into_iter().chain(random).map(plan).collect()
}
