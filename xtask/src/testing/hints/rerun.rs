//! Running a failed case once more, in a build with overflow checks or sanitizers and with line numbers, to find
//! the line at fault.

use super::crash::{self, Backtrace};
use crate::build::{self, BuildRequest, Profile};
use crate::judge::{Answer, Case, Judge, Panic, Rules, Verdict};
use crate::report::CaseResult;
use crate::support::text::printable;
use crate::testing::prepare::Prepared;
use crate::testing::setup::Setup;
use crate::workspace::{ProgramSource, without_mirrors};
use anyhow::Result;
use gridwalk_exec::{Limits, Program};
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

const BACKTRACE_VARIABLE: &str = "RUST_BACKTRACE";
/// How many bytes at the end of stderr are searched for a panic or a sanitizer's report.
const REPORT_BYTES: u64 = 256 << 10;

pub fn hints(setup: &Setup, prepared: &Prepared, result: &CaseResult) -> Result<Vec<String>> {
    let (Ok((solution, jury)), Some(failure), Some(input)) =
        (prepared.programs(), &result.outcome.failure, &result.input_file)
    else {
        return Ok(Vec::new());
    };
    let rules = Rules { limits: with_room_for_checks(jury.rules.limits), ..jury.rules.clone() };
    // After a panic or a checked build's crash, the same build is worth running again. The failure keeps only the
    // last lines of stderr, which may miss the start of the report.
    let has_a_report = failure.has_panicked()
        || prepared.profile == Profile::Checked && failure.verdict == Verdict::RuntimeError;
    let rerun = |source: &ProgramSource, profile| {
        // Wait for the other workers. One of them may be making this same build, to run it on the largest inputs.
        setup.pool.alone(|| ());
        let built = setup
            .build(&[BuildRequest { source: source.clone(), limits: rules.limits }], profile)?;
        built.program(source).map_or(Ok(String::new()), |p| stderr_of(setup, p, &rules, input))
    };
    let mut stderr = match checkable_source(setup, prepared) {
        Some(source) => rerun(source, Profile::Checked)?,
        None if has_a_report => stderr_of(setup, solution.clone(), &rules, input)?,
        None => return Ok(Vec::new()),
    };
    // The optimiser may merge the panics of two places into one, which then has the line number of neither. So if
    // no line of the solution shows up, try an unoptimised build.
    let folder = &prepared.problem.folder;
    let crate_folder =
        matches!(prepared.source, Some(ProgramSource::Target(_)) | None).then_some(&**folder);
    if let Some(source @ ProgramSource::Target(_)) = &prepared.source
        && Panic::find(&stderr)
            .is_some_and(|panic| !setup.workspace.root.join(panic.place).starts_with(folder))
        && Backtrace::find(&stderr).last_line(crate_folder).is_none()
    {
        let unoptimised = rerun(source, Profile::Unoptimised)?;
        if Panic::find(&unoptimised).is_some() {
            stderr = unoptimised;
        }
    }

    let Some(panic) = Panic::find(&stderr) else {
        let report =
            crash::sanitizer_report(&stderr, &|file| setup.workspace.root.join(file).is_file());
        return Ok(report.map(|report| format!("with sanitizers: {report}")).into_iter().collect());
    };
    let backtrace = Backtrace::find(&stderr);
    let caller = backtrace.caller_of(&panic, crate_folder);
    let is_known = failure.crash_site == Some(panic.site());
    let mut hints = Vec::from_iter(match (is_known, caller) {
        (true, None) => None,
        (true, Some(caller)) => Some(format!("the code that panicked was called from {caller}")),
        (false, None) => Some(format!("with overflow checks, it {panic}")),
        (false, Some(caller)) => Some(format!(
            "with overflow checks, it panicked in a call at {caller}: {}",
            panic.message
        )),
    });
    if std::env::var_os(BACKTRACE_VARIABLE).is_some_and(|value| value != "0") {
        hints.extend(backtrace.listing());
    }
    Ok(hints)
}

/// Returns the program with its environment set to print a backtrace when it crashes. `rust_style` is the value
/// for `RUST_BACKTRACE`.
pub fn with_backtraces(program: &Program, rust_style: OsString) -> Program {
    let mut program = program.clone().with_variable(BACKTRACE_VARIABLE, rust_style);
    for (name, options) in &mut program.environment {
        // A failed assertion in the C++ library only names a line of the library, and calls `abort`. These
        // options make the sanitizers print a stack trace, which has the user's line.
        match name.as_str() {
            "ASAN_OPTIONS" => options.push(":handle_abort=1"),
            "UBSAN_OPTIONS" => options.push(":print_stacktrace=1"),
            _ => {}
        }
    }
    program
}

/// Returns the solution's source if it can be rebuilt with more checks than the build that failed had.
fn checkable_source<'a>(setup: &Setup, prepared: &'a Prepared) -> Option<&'a ProgramSource> {
    let source = prepared.source.as_ref().filter(|_| prepared.profile == Profile::Release)?;
    match source {
        ProgramSource::Target(_) => Some(source),
        ProgramSource::Named(name) => {
            build::has_checked_build(&setup.workspace, name).then_some(source)
        }
    }
}

/// Raises the limits for the rerun, because checks slow a program down, and printing a backtrace takes time and
/// memory.
fn with_room_for_checks(limits: Limits) -> Limits {
    let memory_bytes = 2 * limits.memory_bytes + (512 << 20);
    Limits { memory_bytes, ..limits.with_time(3 * limits.cpu + Duration::from_secs(2)) }
}

fn stderr_of(setup: &Setup, program: Program, rules: &Rules, input: &Path) -> Result<String> {
    // Only stderr matters here, so the output is not compared. But an interactor may need the answer file in
    // order to run.
    let beside = ["ans", "out"].map(|extension| input.with_extension(extension));
    let answer = beside.into_iter().find(|path| rules.interactor.is_some() && path.is_file());
    let case = Case {
        input: std::path::absolute(input)?,
        answer: answer.map(std::path::absolute).transpose()?.map_or(Answer::Unknown, Answer::File),
    };
    let mut judge = Judge::new(&setup.pool)?;
    judge.judge(rules, &with_backtraces(&program, "1".into()), &case)?;
    Ok(without_mirrors(&printable(judge.stderr.tail(REPORT_BYTES)?)))
}
