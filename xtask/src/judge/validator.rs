//! Asking a problem's validators whether an input obeys the problem's statement.
//!
//! testlib's validators accept with the exit status 0, and reject with 3. The ICPC's validators accept with 42,
//! and reject with anything else: most of them just let an assertion fail. So a failed assertion or an uncaught
//! exception counts as a rejection, unless its message shows that the validator itself is broken.

use super::excerpt::Excerpt;
use super::panic::Panic;
use super::verdict::{Failure, Verdict, abnormal_end};
use super::{Judge, Rules, jury, rewound, saved};
use crate::support::files;
use crate::support::text::one_line;
use anyhow::Result;
use gridwalk_choices::protocol::UNWRITTEN;
use gridwalk_exec::{Exit, Limits, Program, Run};
use std::path::Path;

/// Stands in for the reason of a validator that rejects an input without a word.
pub const NO_REASON: &str = "it gives no reason";
const LONGEST_COMPLAINT: usize = 200;
/// Errors of Python and Java that mean that the validator itself is broken, whatever its input was.
const FAULTS: [&str; 8] = [
    "SyntaxError",
    "IndentationError",
    "ImportError",
    "ModuleNotFoundError",
    "NameError",
    "RecursionError",
    "NoClassDefFoundError",
    "StackOverflowError",
];
/// What C and C++ print as they abort: for a failed `assert`, and for an exception that nothing
/// catches, in GCC's library and in Clang's.
const ABORT_MESSAGES: [&str; 3] =
    ["Assertion", "terminate called after throwing", "uncaught exception"];

/// Which exit statuses accept an input.
#[derive(Clone, Copy, PartialEq)]
pub enum ValidatorProtocol {
    /// Both 0, which is testlib's status, and 42, which is the ICPC's.
    Any,
    /// Only the ICPC's 42 accepts. Exiting with 0 is a rejection.
    Icpc,
}

/// The validator programs, which must all accept an input. An `Err` is a program that did not build. That failure
/// is reported only when the program is needed for an input.
#[derive(Clone)]
pub struct Validator(pub Vec<Result<Program, Failure>>);

#[derive(Clone, Debug, PartialEq)]
pub enum Validity {
    Valid,
    /// The input was rejected. The string is the validator's reason, in one line.
    Invalid(String),
    /// The validator ran out of time.
    TooSlow(Failure),
    /// The validator did not build, crashed or broke another limit. Always JE.
    Broken(Failure),
}

impl Judge {
    /// Runs each validator on the input. With no validator, every input is valid. The solution's last output and
    /// stderr are not overwritten.
    pub fn validate(&self, rules: &Rules, input: &Path) -> Result<Validity> {
        let programs = rules.validator.iter().flat_map(|validator| &validator.0);
        for (index, program) in programs.enumerate() {
            let (program, stdin) = match (program, files::open(input)) {
                (Ok(program), Ok(stdin)) => (program, stdin),
                (Err(failure), _) => return Ok(Validity::Broken(failure.clone())),
                (_, Err(fault)) => return Ok(Validity::Broken(Failure::judge_error(fault))),
            };
            let lists = &rules.validator_arguments;
            let arguments = lists.get(index).or(lists.first()).into_iter().flatten();
            let (stdout, stderr) = (&self.unused_stdout, &self.jury_stderr);
            let streams = || Ok([rewound(&stdin)?, stdout.emptied()?, stderr.emptied()?]);
            let (command, limits) = (program.with_arguments(arguments), rules.helper_limits);
            let run = self.validator_starter.run(
                &command,
                limits,
                &self.scratch,
                jury::FOLDER,
                &streams,
            )?;
            let said = Excerpt::of_stderr(if stderr.is_empty()? { stdout } else { stderr })?;
            // The tool checktestdata accepts with the status 0, even in an ICPC package, where other validators
            // use 42.
            let protocol = if runs_checktestdata(program) {
                ValidatorProtocol::Any
            } else {
                rules.validator_protocol
            };
            match validity(&run, &limits, protocol, &said.to_string()) {
                Validity::Valid => {}
                Validity::Invalid(complaint) => {
                    return Ok(Validity::Invalid(complaint + saved::remark_for_validator(input)?));
                }
                broken => return Ok(broken),
            }
        }
        Ok(Validity::Valid)
    }
}

fn runs_checktestdata(program: &Program) -> bool {
    let mut extensions = program.arguments.iter().filter_map(|word| Path::new(word).extension());
    extensions.any(|extension| extension.eq_ignore_ascii_case("ctd"))
}

fn validity(run: &Run, limits: &Limits, protocol: ValidatorProtocol, said: &str) -> Validity {
    let complaint = complaint(said);
    let broken = |what: String| {
        let said = complaint.as_ref().map_or(String::new(), |line| format!(": {line}"));
        Validity::Broken(Failure::of_helper("validator", what + &said))
    };
    let is_at_fault = FAULTS.iter().any(|fault| said.contains(fault));
    let has_aborted = ABORT_MESSAGES.iter().any(|message| said.contains(message));
    match (&run.exit, abnormal_end(run, limits, said)) {
        (Exit::Crashed(_), Some(end)) if has_aborted && end.verdict == Verdict::RuntimeError => {
            Validity::Invalid(complaint.unwrap_or_default())
        }
        (_, Some(failure)) if failure.verdict == Verdict::TimeLimit => {
            Validity::TooSlow(Failure::of_helper("validator", failure.message))
        }
        // An assertion that fails in a thread ends only that thread, so the validator still exits with 0. It has
        // rejected the input all the same.
        (Exit::Status(0), Some(failure))
            if !is_at_fault && failure.verdict == Verdict::RuntimeError =>
        {
            Validity::Invalid(complaint.unwrap_or_default())
        }
        (_, Some(failure)) => broken(failure.message),
        (Exit::Status(0), None) if protocol == ValidatorProtocol::Icpc => Validity::Invalid(
            "it exited with 0, and under `validator-protocol = \"icpc\"` only 42 accepts".into(),
        ),
        (Exit::Status(0 | 42), None) => Validity::Valid,
        // A shell gives 126 and 127 for a command that it cannot start.
        (&Exit::Status(status), None) if is_at_fault || matches!(status, UNWRITTEN | 126 | 127) => {
            broken(format!("failed with status {status}"))
        }
        (_, None) => Validity::Invalid(complaint.unwrap_or_else(|| NO_REASON.into())),
    }
}

/// Picks the most informative line of what a validator printed: a panic's message, or the first line that starts
/// an error report, or else the last line.
fn complaint(said: &str) -> Option<String> {
    if let Some(panic) = Panic::find(said) {
        return Some(panic.message);
    }
    let lines = || said.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric));
    let is_start =
        |line: &&str| ["ERROR", "Exception in thread"].iter().any(|s| line.starts_with(s));
    let line = match lines().find(is_start).or_else(|| lines().next_back())? {
        // A bare "AssertionError" says nothing, but Python's traceback quotes the failed `assert` above it.
        bare @ "AssertionError" => lines().rfind(|line| line.contains("assert")).unwrap_or(bare),
        line => line,
    };
    Some(one_line(line).chars().take(LONGEST_COMPLAINT).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridwalk_exec::Usage;
    use std::time::Duration;

    #[test]
    fn an_early_end_is_a_rejection_unless_the_validator_is_at_fault() {
        let traceback = "Traceback (most recent call last):\n  File \"v.py\", line 2\n";
        let (status, signal) = (Exit::Status, |name: &str| Exit::Crashed(name.into()));
        for (exit, said, expected) in [
            (status(0), "", "valid"),
            (status(42), "debug", "valid"),
            (
                status(3),
                "FAIL Expected EOLN (stdin, line 1)\n",
                "FAIL Expected EOLN (stdin, line 1)",
            ),
            (status(43), "", "it gives no reason"),
            (
                status(1),
                &format!("{traceback}    assert n < 9\n    ^^^\nAssertionError\n"),
                "assert n < 9",
            ),
            (status(1), &format!("{traceback}ValueError: 'x'\n"), "ValueError: 'x'"),
            (
                status(1),
                "Exception in thread \"main\" E: n\n\tat V.main\n",
                "Exception in thread \"main\" E: n",
            ),
            (status(101), "thread 'main' panicked at v.rs:1:1:\nn is 0\nnote: run", "n is 0"),
            (
                signal("SIGABRT"),
                "v: v.c:3: Assertion `n' failed.\n",
                "v: v.c:3: Assertion `n' failed.",
            ),
            (
                signal("SIGABRT"),
                "terminate called after throwing 'E'\n  what():  n\n",
                "what():  n",
            ),
            (signal("SIGABRT"), "terminate called after throwing 'std::bad_alloc'", "broken"),
            (status(1), &format!("{traceback}NameError: xrange\n"), "broken"),
            (status(UNWRITTEN), "this program is not written yet", "broken"),
            (status(127), "sh: tool: not found", "broken"),
            (signal("SIGSEGV"), "", "broken"),
            (Exit::Stopped, "", "too slow"),
        ] {
            let run = Run { exit, usage: Usage::default() };
            let limits = Limits::new(Duration::from_secs(1), 1, 1);
            let found = match validity(&run, &limits, ValidatorProtocol::Any, said) {
                Validity::Valid => "valid".into(),
                Validity::Invalid(complaint) => complaint,
                Validity::Broken(_) => "broken".into(),
                Validity::TooSlow(_) => "too slow".into(),
            };
            assert_eq!(found, expected, "{said}");
        }
    }
}
