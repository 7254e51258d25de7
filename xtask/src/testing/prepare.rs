//! Building the programs of the problems that a command has selected.

use crate::build::lost_output::OutputCheck;
use crate::build::{self, BuildRequest, Built, Profile};
use crate::judge::{Case, Failure, Judge, Outcome, Rules, Verdict};
use crate::report::ProblemReport;
use crate::settings::{NamedProgram, Role};
use crate::support::console;
use crate::testing::helpers::JuryPrograms;
use crate::testing::setup::Setup;
use crate::workspace::{Problem, ProgramSource, WrongSolution, files_of};
use anyhow::{Result, anyhow};
use gridwalk_exec::Program;
use itertools::Itertools;
use std::sync::{Arc, Once, OnceLock};

/// What a command needs built for each problem.
pub struct Needs {
    pub solution: Solution,
    pub roles: &'static [Role],
    pub wrong_solutions: bool,
    pub profile: Profile,
    /// Whether the command goes on to the largest inputs, for which it builds the solution a second time.
    pub second_build: bool,
    /// Whether to accept a solution that would lose buffered output or print it out of order, which is otherwise
    /// CE. A solution that is being debugged often does that.
    pub allows_output_mistakes: bool,
}

impl Default for Needs {
    fn default() -> Self {
        let (solution, profile) = (Solution::Main, Profile::Release);
        Self {
            solution,
            roles: &Role::ALL,
            wrong_solutions: false,
            profile,
            second_build: false,
            allows_output_mistakes: false,
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Solution {
    Main,
    /// The solution of this name in `src/bin`.
    Alternative(String),
    Named(NamedProgram),
    /// No solution is built yet. The command builds one itself, and then calls [`Prepared::replace_solution`].
    Later,
}

/// A problem with its programs built.
#[derive(Clone)]
pub struct Prepared {
    pub problem: Problem,
    /// What the solution was built from. `None` if the command has supplied the solution itself.
    pub source: Option<ProgramSource>,
    /// The same as `source`, except for a bundle, where it is the solution that was bundled.
    pub made_from: Option<ProgramSource>,
    pub profile: Profile,
    pub solution: Result<Program, Failure>,
    /// The helper programs and the rules for judging. An `Err` if the checker or the interactor could not be
    /// built.
    pub jury: Result<JuryPrograms, Failure>,
    pub wrong_solutions: Vec<(WrongSolution, Result<Program, Failure>)>,
    pub built: Arc<Built>,
    /// A non-incremental build of the solution, which is made at the first slow run. `None` unless the solution
    /// was built incrementally.
    whole_build: Option<Arc<OnceLock<Result<Built>>>>,
}

impl Prepared {
    pub fn replace_solution(&mut self, solution: Result<Program, Failure>) {
        (self.source, self.solution, self.whole_build) = (None, solution, None);
    }

    pub fn empty_report(&self) -> ProblemReport {
        ProblemReport::new(&self.problem, self.made_from.as_ref())
    }

    /// Judges `solution`, which must be a build of this problem's solution. An incremental build can be slower
    /// than the online judge's build. So once a run is slow, a non-incremental build is made and used from then
    /// on.
    pub fn judge(
        &self,
        setup: &Setup,
        judge: &mut Judge,
        rules: &Rules,
        solution: &Program,
        case: &Case,
    ) -> Result<Outcome> {
        let Some((whole, source)) = self.whole_build.as_deref().zip(self.source.as_ref()) else {
            return judge.judge(rules, solution, case);
        };
        let whole_build = || {
            let built = whole.get_or_init(|| {
                let mut workspace = setup.workspace.clone();
                workspace.may_build_incrementally = false;
                let requests = [BuildRequest { source: source.clone(), limits: rules.limits }];
                build::build(&workspace, &requests, Profile::Release, &setup.pool)
            });
            let built = built.as_ref().map_err(|error| anyhow!("{error:#}"))?;
            Ok(built.program(source).unwrap_or_else(|_| solution.clone()))
        };
        match whole.get() {
            Some(_) => judge.judge(rules, &whole_build()?, case),
            None => judge.judge_incremental(rules, solution, Some(&whole_build), case),
        }
    }

    /// Whether the solution is the crate's `src/main.rs`, or was made from it.
    pub fn is_own_solution(&self) -> bool {
        self.source.is_none()
            || self.source == self.problem.solution().ok().map(ProgramSource::Target)
    }

    /// Returns the solution and the helper programs, or else the first build failure that prevents judging.
    pub fn programs(&self) -> Result<(&Program, &JuryPrograms), Failure> {
        let both = self.solution.as_ref().and_then(|solution| Ok((solution, self.jury.as_ref()?)));
        both.map_err(Failure::clone)
    }
}

impl Solution {
    /// Names a plain folder's problem after this solution's source file, since the problem has no name of its own.
    pub fn lend_name_to(&self, problem: &mut Problem) {
        if let (Some(_), Self::Named(program)) = (&problem.plain, self)
            && let Some(file) = files_of(program).iter().find(|path| path.exists())
            && let Some(name) = file.file_name()
        {
            problem.name = name.display().to_string();
        }
    }

    pub fn source(&self, problem: &Problem) -> Result<Option<ProgramSource>> {
        Ok(Some(match self {
            Self::Main => problem.main_source()?,
            // If the file is not found from the current directory, look for it in the problem's folder.
            Self::Named(NamedProgram::Text { text, folder })
                if !folder.join(text).exists() && problem.folder.join(text).is_file() =>
            {
                problem.source_at(&problem.folder.join(text))
            }
            Self::Alternative(name) => ProgramSource::Target(problem.alternative(name)?),
            Self::Named(name) => {
                build::require_to_exist(name)?;
                let source = ProgramSource::Named(name.clone());
                let target = source.main_file().and_then(|file| problem.target_at(&file));
                target.map_or(source, ProgramSource::Target)
            }
            Self::Later => return Ok(None),
        }))
    }
}

impl Setup {
    /// Runs `first_build`, which compiles `source` with `profile`, while another worker compiles it with the other
    /// profile. The search then finds that second build in the cache.
    ///
    /// A crate gains nothing by this, since Cargo locks its folder and uses every core itself.
    pub fn beside_second_build<T>(
        &self,
        problem: &Problem,
        source: &ProgramSource,
        profile: Profile,
        first_build: impl FnOnce() -> T,
    ) -> T {
        let is_built_twice = problem.tries_limits()
            && matches!(source, ProgramSource::Named(name) if build::has_checked_build(&self.workspace, name));
        if !is_built_twice || !self.pool.has_several_workers() {
            return first_build();
        }
        let requests = [BuildRequest { source: source.clone(), limits: problem.settings.limits() }];
        let other_profile = Profile::checked_if(profile != Profile::Checked);
        // The search meets any error again, and reports it.
        let (result, _) = self.pool.meanwhile(first_build, || self.build(&requests, other_profile));
        result
    }

    /// Builds all the problems' programs at once.
    pub fn prepare(&self, problems: Vec<Problem>, needs: &Needs) -> Result<Vec<Prepared>> {
        let parts: Vec<_> = problems.into_iter().map(|p| Parts::of(p, needs)).try_collect()?;
        let requests = parts.iter().flat_map(Parts::requests).collect_vec();
        let build = || self.build(&requests, needs.profile);
        let built = match &parts[..] {
            [Parts { problem, solution: Some(source), .. }] if needs.second_build => {
                self.beside_second_build(problem, source, needs.profile, build)
            }
            _ => build(),
        };
        let built = Arc::new(built?);
        static WARNED: Once = Once::new();
        if let Some(gap) =
            parts.iter().find_map(|p| gridwalk_exec::unenforced(&p.problem.settings.limits()))
        {
            WARNED.call_once(|| console::warn(gap));
        }
        let mut prepared =
            parts.into_iter().map(|parts| parts.into_prepared(&built, needs.profile)).collect_vec();
        if let [alone] = &mut prepared[..]
            && matches!(alone.source, Some(ProgramSource::Target(_)))
            && needs.profile == Profile::Release
            && self.workspace.may_build_incrementally
        {
            alone.whole_build = Some(Arc::default());
        }
        if !needs.allows_output_mistakes {
            self.refuse_output_mistakes(&mut prepared);
        }
        Ok(prepared)
    }

    /// Gives CE to each crate that is certain to lose output, or to print it out of order.
    fn refuse_output_mistakes(&self, problems: &mut [Prepared]) {
        let check = OutputCheck::new(&self.workspace, &self.pool.cancel);
        for prepared in problems.iter_mut().filter(|prepared| prepared.solution.is_ok()) {
            if let Some(ProgramSource::Target(target)) = &prepared.source
                && let Some(why) = check.mistake_in(&prepared.problem, &target.path)
            {
                let message = format!("is refused: {why}");
                prepared.solution = Err(Failure::new(Verdict::CompileError, message));
            }
        }
    }
}

/// What is to be built for one problem.
struct Parts {
    problem: Problem,
    solution: Option<ProgramSource>,
    helpers: Vec<(Role, ProgramSource)>,
    wrong_solutions: Vec<WrongSolution>,
}

impl Parts {
    fn of(mut problem: Problem, needs: &Needs) -> Result<Self> {
        needs.solution.lend_name_to(&mut problem);
        Ok(Self {
            solution: needs.solution.source(&problem)?,
            helpers: needs
                .roles
                .iter()
                .flat_map(|&role| problem.helpers(role).into_iter().map(move |one| (role, one)))
                .collect(),
            wrong_solutions: if needs.wrong_solutions {
                problem.wrong_solutions()?
            } else {
                Vec::new()
            },
            problem,
        })
    }

    fn requests(&self) -> impl Iterator<Item = BuildRequest> {
        let settings = &self.problem.settings;
        let request =
            |limits| move |source: &ProgramSource| BuildRequest { source: source.clone(), limits };
        let solutions =
            self.solution.iter().chain(self.wrong_solutions.iter().map(|wrong| &wrong.source));
        let helpers = self.helpers.iter().map(|(_, source)| source);
        solutions
            .map(request(settings.limits()))
            .chain(helpers.map(request(settings.helper_limits())))
    }

    fn into_prepared(self, built: &Arc<Built>, profile: Profile) -> Prepared {
        let settings = &self.problem.settings;
        // If a helper program does not build, that is JE and not CE, since it is not the solution's fault.
        let of_the_jury = |name: &str, source: &ProgramSource, limits| {
            built
                .program_under(source, &limits)
                .map_err(|failure| Failure::of_helper(name, failure.message))
        };
        let helper = |wanted: Role| {
            let sources = self.helpers.iter().filter(|(role, _)| *role == wanted);
            sources
                .map(|(_, one)| of_the_jury(wanted.name(), one, settings.helper_limits()))
                .collect()
        };
        let wrong_solution = |wrong: &WrongSolution| {
            let name = format!("wrong solution `{}`", wrong.name);
            (wrong.clone(), of_the_jury(&name, &wrong.source, settings.limits()))
        };
        let catches_panics = self.solution.as_ref().is_some_and(ProgramSource::may_catch_panics);
        let rules = Rules { catches_panics, ..settings.rules() };
        Prepared {
            solution: match &self.solution {
                Some(source) => built.program_under(source, &settings.limits()),
                None => Err(Failure::judge_error("no solution was built")),
            },
            jury: JuryPrograms::new(rules, helper),
            wrong_solutions: self.wrong_solutions.iter().map(wrong_solution).collect(),
            built: Arc::clone(built),
            whole_build: None,
            made_from: self.solution.clone(),
            source: self.solution,
            profile,
            problem: self.problem,
        }
    }
}
