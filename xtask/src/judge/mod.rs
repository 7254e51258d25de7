//! Judging one program on one case. Every command's verdicts come from here.

mod conversation;
mod excerpt;
mod interaction;
mod jury;
mod machine;
mod near_miss;
mod outcome;
mod panic;
mod rules;
mod saved;
mod score;
mod solution_files;
mod starter;
mod thread_crash;
mod time_outs;
mod validator;
mod verdict;
mod window;

pub use conversation::{Speaker, Transcript};
pub use excerpt::Excerpt;
pub use jury::Protocol;
pub use outcome::{Evidence, Outcome};
pub use panic::Panic;
pub use rules::{Answer, Case, Rules};
pub use solution_files::SolutionFiles;
pub use starter::Starter;
pub use thread_crash::crash_report;
pub use validator::{NO_REASON, Validator, ValidatorProtocol, Validity};
pub use verdict::{Failure, Status, Verdict, failed_run};
pub use window::{Line, Window};

use crate::support::files;
use crate::support::pool::Pool;
use crate::support::text::short_path;
use anyhow::Result;
use gridwalk_exec::{Exit, Limits, Program, Run, Scratch, ScratchFile, Stream};
use jury::{CheckerFiles, JuryProgram};
use std::fs::File;
use std::io::{Read, Seek, Take};

/// Runs programs and judges their outputs. Each worker thread has its own `Judge`, with its own temporary files.
pub struct Judge {
    /// What the last program printed or wrote to its output file, or what its interactor logged.
    pub output: ScratchFile,
    pub stderr: ScratchFile,
    /// Takes stdout where that is not the output to judge: from a checker, a validator, or a solution that writes
    /// its output to a named file.
    unused_stdout: ScratchFile,
    jury_stderr: ScratchFile,
    clean_answer: ScratchFile,
    scratch: Scratch,
    pool: Pool,
    /// Starts the solution and the checker. Validators have a starter of their own, since they may run in forks
    /// even where the solution's time is to be measured.
    pub starter: Starter,
    pub validator_starter: Starter,
    speed_history: time_outs::SpeedHistory,
}

impl Judge {
    pub fn new(pool: &Pool) -> Result<Self> {
        let scratch = Scratch::new()?;
        Ok(Self {
            output: scratch.file("output")?,
            stderr: scratch.file("stderr")?,
            unused_stdout: scratch.file("unused-stdout")?,
            jury_stderr: scratch.file("jury-stderr")?,
            clean_answer: scratch.file("answer")?,
            scratch,
            pool: pool.clone(),
            starter: Starter::new(&pool.cancel),
            validator_starter: Starter::new(&pool.cancel),
            speed_history: time_outs::SpeedHistory::default(),
        })
    }

    /// Runs the solution once, and judges its output. `limits` are used in place of `rules.limits`.
    fn attempt(
        &self,
        rules: &Rules,
        limits: Limits,
        solution: &Program,
        case: &Case,
    ) -> Result<Outcome> {
        let answer = case.answer.file().map(saved::open_answer).transpose();
        let (input, answer) = match (files::open(&case.input), answer) {
            (Ok(input), Ok(answer)) => (input, answer),
            (Err(fault), _) | (_, Err(fault)) => return Ok(Failure::judge_error(fault).into()),
        };
        let mut evidence = Evidence::default();
        let (run, mut failure) = if let Some(interactor) = &rules.interactor {
            self.output.emptied()?;
            let interactor = self.jury_program("interactor", interactor, rules);
            let files = self.checker_files(case)?;
            let interaction = self.interact(solution, limits, interactor, &files)?;
            evidence.conversation = Excerpt::Conversation(interaction.ending);
            (interaction.run, interaction.failure)
        } else if rules.files() == SolutionFiles::default() {
            self.run_on_file(solution, limits, &input)?
        } else {
            self.run_with_files(solution, limits, &rules.files(), input.into())?
        };
        if rules.catches_panics && run.exit == Exit::Status(0) {
            // A caught panic prints the same message as a panic that ends a thread. This solution may catch
            // panics, and it exited with 0, so the message is not taken for a crash.
            failure.take_if(|failure| failure.has_panicked());
        }
        if case.answer == Answer::Missing && rules.need_an_answer() {
            let input = short_path(&case.input);
            failure =
                Some(Failure::judge_error(format!("{input} has no .ans or .out file beside it")));
        } else if failure.is_none() && case.answer != Answer::Unknown {
            failure = self.rule_on_output(rules, case, answer, &mut evidence)?;
        }
        let is_uncompared = rules.take_any_output();
        self.with_texts(Outcome { failure, is_uncompared, usage: run.usage, evidence }, case)
    }

    /// Judges what is in `output`, without running a solution.
    pub fn judge_last_output(&self, rules: &Rules, case: &Case) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        outcome.failure = match case.answer.file().map(saved::open_answer).transpose() {
            Ok(answer) => self.rule_on_output(rules, case, answer, &mut outcome.evidence)?,
            Err(fault) => Some(Failure::judge_error(fault)),
        };
        self.with_texts(outcome, case)
    }

    fn rule_on_output(
        &self,
        rules: &Rules,
        case: &Case,
        answer: Option<Take<File>>,
        evidence: &mut Evidence,
    ) -> Result<Option<Failure>> {
        match (&rules.checker, answer) {
            (Some(checker), _) => self.run_checker(checker, rules, case, evidence),
            (None, Some(answer)) if rules.interactor.is_none() => {
                self.compare(rules, case, answer, evidence)
            }
            (None, Some(answer)) => self.compare_log(rules, case, answer, evidence),
            (None, None) => Ok(None),
        }
    }

    /// If the outcome is a failure, adds the excerpts of input, output and stderr that a report shows with it.
    fn with_texts(&self, mut outcome: Outcome, case: &Case) -> Result<Outcome> {
        if let Some(failure) = &mut outcome.failure {
            self.scratch.require_room()?;
            match saved::remark_on_input(&case.input) {
                Ok(remark) => failure.message += remark,
                Err(fault) => *failure = Failure::judge_error(fault),
            }
            self.add_texts(case, &mut outcome.evidence)?;
        }
        Ok(outcome)
    }

    /// Adds excerpts of the last run's input, output and stderr to `evidence`. The outcome of a failed run has
    /// them already, so callers need this only for a run that passed.
    pub fn add_texts(&self, case: &Case, evidence: &mut Evidence) -> Result<()> {
        evidence.input = Excerpt::of_file(&case.input).unwrap_or_default();
        evidence.stderr = Excerpt::of_stderr(&self.stderr)?;
        evidence.has_output = !self.output.is_empty()?;
        if evidence.output.is_empty() {
            evidence.output = Excerpt::of_file(&self.output.path)?;
        }
        Ok(())
    }

    /// Runs a program without judging its output, which is left in `self.output`.
    pub fn run(
        &self,
        program: &Program,
        limits: Limits,
        stdin: Stream,
    ) -> Result<(Run, Option<Failure>)> {
        let streams = [stdin, self.output.emptied()?, self.stderr.emptied()?];
        let running = program.start(limits, &self.scratch.folder("work")?, streams)?;
        let run = running.wait(&self.pool.cancel)?;
        let failure = self.failure_of(&run, &limits)?;
        Ok((run, failure))
    }

    /// Like [`Judge::run`], but stdin is a file. This allows a fork server to do the run, because the file can be
    /// read again if the run has to be repeated in a fresh process.
    pub fn run_on_file(
        &self,
        program: &Program,
        limits: Limits,
        stdin: &File,
    ) -> Result<(Run, Option<Failure>)> {
        let streams = || Ok([rewound(stdin)?, self.output.emptied()?, self.stderr.emptied()?]);
        let run = self.starter.run(program, limits, &self.scratch, "work", &streams)?;
        let failure = self.failure_of(&run, &limits)?;
        Ok((run, failure))
    }

    /// Returns the failure if the last run crashed, broke a limit or exited with an error. Its output is not
    /// looked at.
    fn failure_of(&self, run: &Run, limits: &Limits) -> Result<Option<Failure>> {
        if run.exit != Exit::Status(0) {
            self.scratch.require_room()?;
        }
        Ok(failed_run(run, limits, &crash_report(run, &self.stderr)?))
    }

    fn compare(
        &self,
        rules: &Rules,
        case: &Case,
        answer: Take<File>,
        evidence: &mut Evidence,
    ) -> Result<Option<Failure>> {
        let Some(comparison) = rules.comparison else { return Ok(None) };
        let output = || anyhow::Ok(self.output.rewound()?.take(self.output.len()?));
        let difference = comparison.first_difference([answer, output()?])?;
        let (Some([in_answer, in_output]), Some(answer)) = (difference, case.answer.file()) else {
            return Ok(None);
        };
        let expected = Window::around(in_answer, &mut saved::open_answer(answer)?)?;
        let got = Window::around(in_output, &mut output()?)?;
        let quoted =
            |window: &Window| window.focus().map_or("the end".into(), |line| format!("\"{line}\""));
        let (line, wanted, found) = (in_output.line + 1, quoted(&expected), quoted(&got));
        let spacing = if wanted == found { " (the line endings differ)" } else { "" };
        (evidence.expected, evidence.output) = (Excerpt::Window(expected), Excerpt::Window(got));
        let message = format!("line {line}: expected {wanted}, got {found}{spacing}");
        let hint = near_miss::hint(comparison, &|| Ok([saved::open_answer(answer)?, output()?]))?;
        Ok(Some(Failure {
            hints: hint.into_iter().collect(),
            ..Failure::new(Verdict::WrongAnswer, message)
        }))
    }

    /// Compares the interactor's log with the answer. Some interactors accept any final reply from the solution,
    /// and only write it to their log for this comparison.
    fn compare_log(
        &self,
        rules: &Rules,
        case: &Case,
        answer: Take<File>,
        evidence: &mut Evidence,
    ) -> Result<Option<Failure>> {
        // An empty answer file is only a placeholder in a case that needs no answer, so it is not compared.
        if answer.limit() == 0 || self.output.is_empty()? || rules.protocol == Protocol::Hydro {
            return Ok(None);
        }
        let mut failure = self.compare(rules, case, answer, evidence)?;
        if let Some(failure) = &mut failure {
            failure.message.insert_str(0, "in the interactor's log, ");
        }
        Ok(failure)
    }

    fn run_checker(
        &self,
        checker: &Program,
        rules: &Rules,
        case: &Case,
        evidence: &mut Evidence,
    ) -> Result<Option<Failure>> {
        let (checker, files) =
            (self.jury_program("checker", checker, rules), self.checker_files(case)?);
        let streams = || {
            Ok([
                self.output.rewound()?.into(),
                self.unused_stdout.emptied()?,
                self.jury_stderr.emptied()?,
            ])
        };
        let run = self.starter.run(
            &checker.command(&files),
            checker.limits,
            &self.scratch,
            jury::FOLDER,
            &streams,
        )?;
        let ruling = checker.ruling(&run)?;
        if ruling.is_some() {
            evidence.expected = Excerpt::of_file(files.answer)?;
        }
        Ok(ruling)
    }

    fn jury_program<'a>(
        &'a self,
        role: &'static str,
        program: &'a Program,
        rules: &'a Rules,
    ) -> JuryProgram<'a> {
        JuryProgram {
            role,
            program,
            arguments: &rules.checker_arguments,
            protocol: rules.protocol,
            full_score: rules.full_score,
            limits: rules.helper_limits,
            scratch: &self.scratch,
            stderr: &self.jury_stderr,
        }
    }

    /// Returns the files to give a checker or an interactor. If the answer has a byte-order mark or a DOS
    /// end-of-file mark, they get a copy without it. If the case has no answer, they get an empty file.
    fn checker_files<'a>(&'a self, case: &'a Case) -> Result<CheckerFiles<'a>> {
        let mut answer = self.clean_answer.path.as_path();
        self.clean_answer.emptied()?;
        if let Some(path) = case.answer.file() {
            let mut text = saved::open_answer(path)?;
            if text.limit() == text.get_ref().metadata()?.len() {
                answer = path;
            } else {
                self.clean_answer.fill(&mut text)?;
            }
        }
        Ok(CheckerFiles { input: &case.input, answer, output: &self.output.path })
    }
}

/// Returns a handle that reads `file` from its start. A failure to rewind is ignored: a stored input may be a
/// pipe, which cannot be rewound, but which is only ever read once.
fn rewound(mut file: &File) -> Result<Stream> {
    let _ = file.rewind();
    Ok(file.try_clone()?.into())
}
