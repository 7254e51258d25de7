//! Judging one program on one case. Every command's verdicts come from here.

mod compare;
mod conversation;
pub mod excerpt;
mod interaction;
mod outcome;
mod referee;
mod saved;
mod verdict;

pub use compare::{Comparison, Mode};
pub use outcome::Outcome;
pub use referee::Protocol;
pub use verdict::{Failure, Status, Verdict, failed_run};

use crate::interrupt::Interrupted;
use crate::process::{Exit, Limits, Program, Run, Scratch, ScratchFile, Stream};
use crate::text::short_path;
use crate::{files, workers};
use anyhow::{Result, ensure};
use outcome::Evidence;
use referee::{Papers, Referee};
use std::io::Read;
use std::path::{Path, PathBuf};

/// How a problem is judged.
#[derive(Clone)]
pub struct Rules {
    pub limits: Limits,
    pub helper_limits: Limits,
    pub comparison: Comparison,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub protocol: Protocol,
}

impl Rules {
    pub fn need_an_answer(&self) -> bool {
        self.interactor.is_none()
    }
}

/// Absolute paths, since programs run in a folder of their own.
#[derive(Clone, Debug)]
pub struct Case {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    pub fn require_answer(&self) -> Result<()> {
        ensure!(
            self.answer.is_some(),
            "{} has no .ans or .out file beside it",
            short_path(&self.input)
        );
        Ok(())
    }
}

/// One worker's means of judging.
pub struct Judge {
    /// What the last program printed, or what its interactor logged.
    pub output: ScratchFile,
    stderr: ScratchFile,
    referee_stdout: ScratchFile,
    referee_stderr: ScratchFile,
    clean_answer: ScratchFile,
    scratch: Scratch,
    has_just_timed_out: bool,
}

impl Judge {
    pub fn new() -> Result<Self> {
        let scratch = Scratch::new()?;
        Ok(Self {
            output: scratch.file("output")?,
            stderr: scratch.file("stderr")?,
            referee_stdout: scratch.file("referee-stdout")?,
            referee_stderr: scratch.file("referee-stderr")?,
            clean_answer: scratch.file("answer")?,
            scratch,
            has_just_timed_out: false,
        })
    }

    /// Whatever keeps the case from being judged is a JE. The only error is an interruption.
    pub fn judge(&mut self, rules: &Rules, solution: &Program, case: &Case) -> Result<Outcome> {
        let attempt = || match self.attempt(rules, solution, case) {
            Err(error) if error.is::<Interrupted>() => Err(error),
            Err(error) => Ok(Failure::new(Verdict::JudgeError, format!("{error:#}")).into()),
            outcome => outcome,
        };
        // Programs that share caches and cores slow each other, so a time-out only counts alone.
        let timed_out = |outcome: &Outcome| outcome.verdict() == Verdict::TimeLimit;
        let first = (!self.has_just_timed_out).then(|| workers::in_company(attempt)).transpose()?;
        let outcome = match first {
            Some(outcome) if !(timed_out(&outcome) && workers::are_several()) => outcome,
            _ => workers::alone(attempt)?,
        };
        self.has_just_timed_out = timed_out(&outcome);
        Ok(outcome)
    }

    fn attempt(&self, rules: &Rules, solution: &Program, case: &Case) -> Result<Outcome> {
        let mut evidence = Evidence::default();
        let (run, mut failure) = if let Some(interactor) = &rules.interactor {
            self.output.emptied()?;
            let referee = self.referee("interactor", interactor, rules);
            let interaction =
                self.interact(solution, rules.limits, referee, &self.papers(case)?)?;
            evidence.conversation = interaction.ending;
            (interaction.run, interaction.failure)
        } else {
            case.require_answer()?;
            self.run(solution, rules.limits, files::open(&case.input)?.into())?
        };
        if failure.is_none() {
            failure = match (&rules.checker, &case.answer) {
                (Some(checker), _) => self.consult(checker, rules, case, &mut evidence)?,
                (None, Some(answer)) if rules.need_an_answer() => {
                    self.compare(rules, answer, &mut evidence)?
                }
                (None, _) => None,
            };
        }
        if failure.is_none() {
            return Ok(Outcome { usage: run.usage, ..Outcome::default() });
        }
        let remark = saved::remark_on_input(&case.input)?;
        failure.iter_mut().for_each(|failure| failure.message += remark);
        evidence.input = excerpt::of_file(&case.input)?;
        evidence.stderr = excerpt::of_stderr(&self.stderr)?;
        Ok(Outcome { failure, usage: run.usage, evidence })
    }

    /// Runs a program without looking at what it prints, which is left in `output`.
    pub fn run(
        &self,
        program: &Program,
        limits: Limits,
        stdin: Stream,
    ) -> Result<(Run, Option<Failure>)> {
        let streams = [stdin, self.output.emptied()?, self.stderr.emptied()?];
        let run = program.start(limits, &self.scratch.folder("work")?, streams)?.wait()?;
        let is_clean = run.exit == Exit::Status(0);
        let stderr = if is_clean { String::new() } else { excerpt::of_stderr(&self.stderr)? };
        let failure = failed_run(&run, &limits, &stderr);
        Ok((run, failure))
    }

    fn compare(
        &self,
        rules: &Rules,
        answer: &Path,
        evidence: &mut Evidence,
    ) -> Result<Option<Failure>> {
        let texts = || {
            anyhow::Ok([
                saved::open_answer(answer)?,
                self.output.rewound()?.take(self.output.len()?),
            ])
        };
        let Some(places) = rules.comparison.first_difference(texts()?)? else {
            return Ok(None);
        };
        let [answer, output] = texts()?;
        let (expected, got) =
            (excerpt::window(answer, places[0])?, excerpt::window(output, places[1])?);
        let quoted =
            |line: Option<String>| line.map_or("the end".into(), |line| format!("\"{line}\""));
        let (line, wanted, found) = (places[1].line + 1, quoted(expected.focus), quoted(got.focus));
        let spacing = if wanted == found { " (the line endings differ)" } else { "" };
        (evidence.expected, evidence.output) = (expected.text, got.text);
        let message = format!("line {line}: expected {wanted}, got {found}{spacing}");
        Ok(Some(Failure::new(Verdict::WrongAnswer, message)))
    }

    fn consult(
        &self,
        checker: &Program,
        rules: &Rules,
        case: &Case,
        evidence: &mut Evidence,
    ) -> Result<Option<Failure>> {
        let (referee, papers) = (self.referee("checker", checker, rules), self.papers(case)?);
        let (stdin, stdout) = (self.output.rewound()?.into(), self.referee_stdout.emptied()?);
        let ruling = referee.ruling(&referee.start(&papers, stdin, stdout)?.wait()?)?;
        if ruling.is_some() {
            evidence.expected = excerpt::of_file(papers.answer)?;
            evidence.output = excerpt::of_file(papers.output)?;
        }
        Ok(ruling)
    }

    fn referee<'a>(
        &'a self,
        role: &'static str,
        program: &'a Program,
        rules: &Rules,
    ) -> Referee<'a> {
        let (protocol, limits) = (rules.protocol, rules.helper_limits);
        Referee {
            role,
            program,
            protocol,
            limits,
            scratch: &self.scratch,
            stderr: &self.referee_stderr,
        }
    }

    /// A referee gets the answer without its marks, or an empty one if there is none.
    fn papers<'a>(&'a self, case: &'a Case) -> Result<Papers<'a>> {
        let mut answer = self.clean_answer.path.as_path();
        let mut copy = std::fs::File::from(self.clean_answer.emptied()?);
        if let Some(path) = &case.answer {
            let mut text = saved::open_answer(path)?;
            if text.limit() == text.get_ref().metadata()?.len() {
                answer = path;
            } else {
                std::io::copy(&mut text, &mut copy)?;
            }
        }
        Ok(Papers { input: &case.input, answer, output: &self.output.path })
    }
}
