//! Deciding which cases a problem is judged on.

use crate::helpers::{Draw, Fault, Workshop};
use crate::interrupt::Interrupted;
use crate::judge::{Case, Failure, Verdict};
use crate::process::Program;
use crate::text::{one_line, short_path, suggestion};
use crate::workspace::build::Built;
use crate::workspace::settings::Role;
use crate::workspace::{Problem, Toolkit, cases};
use anyhow::{Result, ensure};
use cargo_metadata::{Package, Target};
use std::path::{Path, PathBuf};

pub struct Scope<'a> {
    /// Run the cases in this folder, and no generated ones.
    pub folder: Option<&'a Path>,
    pub only: Option<&'a str>,
    /// Whether to see that the cases catch the declared wrong solutions.
    pub proves_cases: bool,
    pub jobs: usize,
    /// The options for a command that repeats a case.
    pub words: Vec<String>,
}

pub enum Source {
    Stored(Case),
    Named(String),
    Random(Draw),
}

pub struct PlannedCase {
    pub name: String,
    pub source: Source,
}

pub struct Suspect {
    pub name: String,
    pub program: Program,
    pub verdict: Verdict,
}

pub struct Plan {
    pub solution: Program,
    pub toolkit: Toolkit,
    pub cases: Vec<PlannedCase>,
    pub suspects: Vec<Suspect>,
    /// Why there are no generated cases, though there is a generator.
    pub generator_fault: Option<Fault>,
    pub notes: Vec<String>,
}

/// What kept a problem from being judged at all, and the name that stands in for a case's.
pub type Obstacle = (&'static str, Failure);

impl Scope<'_> {
    fn cases_folder(&self, problem: &Problem) -> PathBuf {
        self.folder.map_or_else(|| problem.cases_folder(), Path::to_owned)
    }

    fn roles(&self) -> &'static [Role] {
        if self.folder.is_some() { &[Role::Checker, Role::Interactor] } else { &Role::ALL }
    }

    pub fn helper_targets<'a>(
        &self,
        problem: &'a Problem,
    ) -> Result<Vec<(&'a Package, &'a Target)>> {
        let mut targets = problem.helper_targets(self.roles());
        if self.proves_cases {
            targets.extend(problem.wrong_solutions()?.iter().map(|wrong| wrong.target));
        }
        Ok(targets.into_iter().map(|target| (problem.package, target)).collect())
    }

    pub fn plan(
        &self,
        problem: &Problem,
        solution: &Result<Program, Failure>,
        built: &Built,
    ) -> Result<Result<Plan, Obstacle>> {
        let mut plan = match self.programs(problem, solution, built)? {
            Ok(plan) => plan,
            Err(failure) => return Ok(Err(("build", failure))),
        };
        match self.add_cases(problem, &mut plan) {
            Ok(()) => Ok(Ok(plan)),
            Err(error) if error.is::<Interrupted>() => Err(error),
            Err(error) => {
                Ok(Err(("cases", Failure::new(Verdict::JudgeError, format!("{error:#}")))))
            }
        }
    }

    fn programs(
        &self,
        problem: &Problem,
        solution: &Result<Program, Failure>,
        built: &Built,
    ) -> Result<Result<Plan, Failure>> {
        let wrong = if self.proves_cases { problem.wrong_solutions()? } else { Vec::new() };
        let suspects = wrong.iter().map(|wrong| {
            let program = built.program(wrong.target).map_err(|failure| {
                Failure::of_helper(&format!("wrong solution `{}`", wrong.name), failure.message)
            })?;
            Ok(Suspect { name: wrong.name.into(), program, verdict: wrong.verdict })
        });
        Ok(solution.clone().and_then(|solution| {
            Ok(Plan {
                solution,
                toolkit: problem.toolkit(built, self.roles())?,
                suspects: suspects.collect::<Result<_, _>>()?,
                cases: Vec::new(),
                generator_fault: None,
                notes: Vec::new(),
            })
        }))
    }

    fn add_cases(&self, problem: &Problem, plan: &mut Plan) -> Result<()> {
        let folder = self.cases_folder(problem);
        if self.folder.is_some() || folder.exists() {
            let stored = cases::find(&folder)?.into_iter();
            plan.cases.extend(
                stored.map(|s| PlannedCase { name: s.name, source: Source::Stored(s.case) }),
            );
        }
        match Workshop::missing_from(&plan.toolkit) {
            Some(_) if plan.toolkit.generator.is_none() => {}
            Some(missing) => plan.notes.push(format!("no cases were generated: {missing}")),
            None => match Workshop::new(&plan.toolkit)?.greet() {
                Ok(names) => plan.cases.extend(generated_cases(names, problem)),
                Err(error) => plan.generator_fault = Some(error.downcast()?),
            },
        }
        if let Some(only) =
            self.only.filter(|_| !matches!(plan.generator_fault, Some(Fault::Broken(_))))
        {
            let hint = suggestion(only, plan.cases.iter().map(|case| case.name.as_str()));
            plan.cases.retain(|case| case.name == only);
            ensure!(!plan.cases.is_empty(), "there is no case `{}`{hint}", one_line(only));
        }
        Ok(())
    }

    pub fn no_cases(&self, problem: &Problem) -> Obstacle {
        let folder = short_path(&self.cases_folder(problem));
        let message = format!("there are no cases in {folder}; add NAME.in and NAME.ans");
        ("cases", Failure::new(Verdict::JudgeError, message))
    }
}

/// The slash keeps their names apart from those of stored cases.
fn generated_cases(names: Vec<String>, problem: &Problem) -> impl Iterator<Item = PlannedCase> {
    let named = names.into_iter().map(|name| (name.clone(), Source::Named(name)));
    let max_size = problem.settings.max_size;
    let random = (1..=problem.settings.random_cases).map(move |seed| {
        let size = max_size.min((1 + (seed - 1) % 20).pow(2));
        (format!("random-{seed}"), Source::Random(Draw { seed, size }))
    });
    named
        .chain(random)
        .map(|(name, source)| PlannedCase { name: format!("generated/{name}"), source })
}
