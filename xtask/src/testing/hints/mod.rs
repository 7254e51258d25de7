//! Saying what is probably wrong with a solution that has failed.

mod crash;
mod rerun;
mod source;

pub use rerun::with_backtraces;

use crate::judge::{Evidence, Excerpt, Failure, Verdict};
use crate::report::{CaseResult, Origin};
use crate::settings::Role;
use crate::support::text::{option, shell_command, short_path};
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use anyhow::Result;

/// For a checker or an interactor that is still the unedited template, advice on how to do without it.
const ADVICE_WITHOUT_HELPER: [(Role, &str); 2] = [
    (Role::Checker, "set `compare = \"none\"` to take any output"),
    (Role::Interactor, "go without: `run` lets you play the judge, and `bundle` works"),
];

/// Adds hints to the failures among these results. To find the hints, at most one failed case is run again.
pub fn add_hints(setup: &Setup, prepared: &Prepared, results: &mut [CaseResult]) -> Result<()> {
    if let Some(result) = results.iter_mut().find(|result| is_worth_a_rerun(result)) {
        let hints = rerun::hints(setup, prepared, result);
        // Hints are optional, so an error in finding them is ignored, unless the user has cancelled the command.
        setup.pool.cancel.check()?;
        add(result, hints.unwrap_or_default());
    }
    if let Some(result) = results.iter_mut().find(|result| mistake_in(result).is_some()) {
        add(result, source::hints(prepared, &result.outcome));
    }
    Ok(())
}

/// Tells the user what to do next about the first failure. If no hint explains it, it gets a `run` command for
/// debugging. A wrong answer on a stored case may also get a reminder that the problem could have several right
/// answers. `solution_args` are the arguments that make `run` choose this solution.
pub fn add_next_steps(
    setup: &Setup,
    prepared: &Prepared,
    results: &mut [CaseResult],
    solution_args: &[String],
) {
    let (Ok(jury), problem) = (&prepared.jury, &prepared.problem) else { return };
    let Some(first) = results.iter_mut().find(|result| result.outcome.failure.is_some()) else {
        return;
    };
    if first.outcome.verdict() == Verdict::JudgeError {
        let unwritten =
            ADVICE_WITHOUT_HELPER.into_iter().filter(|&(role, _)| problem.has_unwritten(role));
        let hint = |(role, way): (Role, _)| {
            let file =
                problem.helper(role).and_then(|source| source.main_file()).unwrap_or_default();
            format!("fill in examples/{}, or {way}", file.file_name().unwrap_or_default().display())
        };
        return add(first, unwritten.map(hint).collect());
    }
    let is_unexplained = mistake_in(first).is_some_and(|failure| failure.hints.is_empty());
    if !is_unexplained || jury.rules.interactor.is_some() {
        return;
    }
    let (xtask, name) = (setup.workspace.command(), Vec::from_iter(problem.name_to_type()));
    let command = |words: &[&str]| {
        let words = words.iter().map(|&word| word.into()).collect();
        [xtask.clone(), words, name.clone()].concat()
    };
    first.debug = first.input_file.as_deref().map(|input| {
        [command(&["run"]), solution_args.into(), option("input", short_path(input))].concat()
    });
    let is_wrong = first.outcome.verdict() == Verdict::WrongAnswer;
    let has_other_judge = jury.rules.checker.is_some() || problem.helper(Role::Brute).is_some();
    if is_wrong
        && !has_other_judge
        && first.origin == Origin::Stored
        && may_be_right_too(&first.outcome.evidence)
    {
        let hint = match problem.name_to_type() {
            Some(_) => format!(
                "if several answers are right, write a checker with `{}`, or set `compare = \"none\"`",
                shell_command(&command(&["add", "checker"]))
            ),
            None => "if several answers are right, give a `--checker`, or `--compare none`".into(),
        };
        add(first, vec![hint]);
    }
}

/// Whether an output that differs from the answer might be right as well. That is plausible if the answer is
/// something constructed, such as a list or a word. Where each line is one number, or a yes or a no, there is
/// seldom more than one right answer.
fn may_be_right_too(evidence: &Evidence) -> bool {
    let Excerpt::Window(answer) = &evidence.expected else { return false };
    let is_plain = |line: &str| {
        let verdicts = ["", "yes", "no", "possible", "impossible"];
        line.parse::<f64>().is_ok() || verdicts.contains(&line.to_lowercase().as_str())
    };
    evidence.has_output && !answer.lines.iter().all(|line| is_plain(line.to_string().trim()))
}

/// Puts `hints` before the failure's existing hints. They are the most useful, since they name a line of the
/// solution, or else the failure has no other hints.
fn add(result: &mut CaseResult, hints: Vec<String>) {
    if let Some(failure) = &mut result.outcome.failure {
        failure.hints.splice(..0, hints);
    }
}

/// Returns the result's failure if it is a WA or an RE that happened on an input, and not during set-up.
fn mistake_in(result: &CaseResult) -> Option<&Failure> {
    let failure = result.outcome.failure.as_ref()?;
    let has_input = result.origin != Origin::Setup;
    let is_mistake = matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    (has_input && is_mistake).then_some(failure)
}

fn is_worth_a_rerun(result: &CaseResult) -> bool {
    let site = result.outcome.failure.as_ref().and_then(|failure| failure.crash_site.as_ref());
    let is_unexplained = match mistake_in(result) {
        // The panic is reported at a line of the standard library, as for an overflow in `sum`. Only a rerun with
        // a backtrace shows the solution's line.
        _ if site.is_some_and(|site| crash::is_in_toolchain(site)) => true,
        // A failure from a search may have hints already, but they only say where the input came from.
        Some(failure) if failure.verdict == Verdict::WrongAnswer => {
            failure.hints.is_empty() || result.stage.is_some()
        }
        // A panic in the build with overflow checks already names its line, so a rerun would add nothing.
        Some(failure) => !(result.is_from_checked_build && failure.has_panicked()),
        None => false,
    };
    is_unexplained && result.input_file.as_ref().is_some_and(|input| input.is_file())
}
