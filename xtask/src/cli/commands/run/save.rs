//! `run --save`: keeping an input as a case.

use crate::packages;
use crate::settings::Role;
use crate::support::text::{numbered, one_line, short_path, words};
use crate::support::{console, files};
use crate::testing::helpers::{self, HelperWorker, Response};
use crate::testing::prepare::{Needs, Solution};
use crate::testing::setup::Setup;
use crate::workspace::Problem;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::path::PathBuf;

const LONGEST_NAME: usize = 100;

/// The case that `--save` is to write, under a name that no existing case has.
pub struct NewCase {
    folder: PathBuf,
    name: String,
}

enum BruteAnswer {
    Given(Vec<u8>),
    /// The brute force gave no answer. The string says why.
    Lacking(String),
}

impl NewCase {
    /// Checks that `name` is valid and free. This is called before the program runs, so that the
    /// user does not type an input that then cannot be saved.
    pub fn new(problem: &Problem, name: &str) -> Result<Self> {
        let name = name.strip_suffix(".in").unwrap_or(name);
        ensure!(
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
                && name.len() <= LONGEST_NAME,
            "--save: `{}` is no name for a case; use up to {LONGEST_NAME} letters, digits, `-` or `_`",
            one_line(name)
        );
        let case = Self { folder: problem.cases_folder(), name: name.into() };
        for path in ["in", "ans", "out", packages::UNCONFIRMED_EXTENSION]
            .map(|extension| case.path(extension))
        {
            let shown = short_path(&path);
            ensure!(path.symlink_metadata().is_err(), "{shown} exists; --save needs another name");
        }
        Ok(case)
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.name))
    }

    /// Saves `input` as a case. The answer is the brute force's if there is one, and otherwise
    /// `output`, marked as unconfirmed. `output` is `None` if the solution's run failed.
    pub fn save(
        &self,
        setup: &Setup,
        problem: &Problem,
        input: &[u8],
        output: Option<&[u8]>,
    ) -> Result<()> {
        // Write the input first, so that what the user typed is not lost if the brute force fails
        // or is interrupted.
        let case = self.claim(input)?;
        let answer = match (ask_brute(setup, problem, input)?, output) {
            (BruteAnswer::Given(answer), _) => {
                case.write_answer(&answer)?;
                let differs = output.is_some_and(|output| !words(output).eq(words(&answer)));
                let remark = if differs { ", which is not this output" } else { "" };
                format!("the brute force's answer{remark}")
            }
            (BruteAnswer::Lacking(why), Some(output)) => {
                let mark = case.path(packages::UNCONFIRMED_EXTENSION);
                files::write_new(&mark, output)?;
                case.write_answer(output)?;
                format!(
                    "this output as its answer, since {why}; delete {} if you know that it is right",
                    short_path(&mark)
                )
            }
            (BruteAnswer::Lacking(why), None) => {
                let path = short_path(&case.path("ans"));
                format!("no answer, since the run failed and {why}; write {path}")
            }
        };
        console::status(format!("Saved {}, with {answer}", short_path(&case.path("in"))));
        Ok(())
    }

    /// Writes the input file, and returns the case under the name that it got. If another run has
    /// taken the name meanwhile, a suffix such as `-2` is added.
    fn claim(&self, input: &[u8]) -> Result<Self> {
        let cases =
            numbered(self.name.clone()).map(|name| Self { folder: self.folder.clone(), name });
        for case in cases {
            let has_answer = ["ans", "out"].iter().any(|extension| case.path(extension).exists());
            if !has_answer && files::write_new(&case.path("in"), input)? {
                return Ok(case);
            }
        }
        bail!("no name is free")
    }

    fn write_answer(&self, answer: &[u8]) -> Result<()> {
        let path = self.path("ans");
        ensure!(files::write_new(&path, answer)?, "{} exists", short_path(&path));
        Ok(())
    }
}

fn ask_brute(setup: &Setup, problem: &Problem, input: &[u8]) -> Result<BruteAnswer> {
    if problem.helper(Role::Brute).is_none() {
        return Ok(BruteAnswer::Lacking(helpers::why_unusable(Role::Brute, None::<()>)));
    }
    let needs = Needs { solution: Solution::Later, roles: &[Role::Brute], ..Needs::default() };
    let prepared = setup.prepare(vec![problem.clone()], &needs)?.remove(0);
    let jury = prepared.jury.as_ref().map_err(|failure| anyhow::anyhow!("{}", failure.message))?;
    let mut helper_worker = HelperWorker::new(jury, &setup.pool)?;
    helper_worker.input.overwrite(input)?;
    Ok(BruteAnswer::Lacking(match helper_worker.ask_brute(jury.rules.helper_limits)? {
        Response::Done(_) => return Ok(BruteAnswer::Given(helper_worker.answer.contents()?)),
        Response::Declined => "the brute force declined the input".into(),
        Response::Unwritten => helpers::why_unusable(Role::Brute, jury.brute.as_ref()),
        Response::Failed(failure) | Response::TimedOut(failure) => {
            failure.message.lines().take(1).join("")
        }
    }))
}
