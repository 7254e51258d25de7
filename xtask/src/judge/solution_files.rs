//! Solutions that open files in place of stdin and stdout, as at USACO and NOI.

use super::Judge;
use super::verdict::{Failure, Verdict};
use crate::support::text::one_line;
use anyhow::{Context, Result};
use gridwalk_exec::{Limits, Program, Run, Stream};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

/// The names of the solution's input and output files, in its working folder. `None` means stdin or stdout.
#[derive(Clone, Default, PartialEq)]
pub struct SolutionFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl SolutionFiles {
    /// Writes the input file into `folder`, if the solution reads from a file. The solution gets a copy of the
    /// input, since it may write to the file.
    pub fn place_input(&self, folder: &Path, input: &mut dyn Read) -> Result<()> {
        let Some(path) = self.input.as_ref().map(|name| folder.join(name)) else { return Ok(()) };
        let copied = File::create(&path).and_then(|mut file| io::copy(input, &mut file));
        copied
            .map(drop)
            .with_context(|| format!("cannot write the temporary file {}", path.display()))
    }

    /// Opens the solution's output file. Returns `None` if the solution writes to stdout, or did not write the
    /// file.
    pub fn open_output(&self, folder: &Path) -> Result<Option<File>> {
        let path = self.output.as_ref().map(|name| folder.join(name));
        let Some(path) = path.filter(|path| path.is_file()) else { return Ok(None) };
        File::open(&path).map(Some).with_context(|| format!("cannot read {}", path.display()))
    }

    fn output_bytes(&self, folder: &Path) -> u64 {
        let found = self.output.as_ref().and_then(|name| folder.join(name).metadata().ok());
        found.map_or(0, |found| found.len())
    }
}

impl Judge {
    /// As [`Judge::run`], for a solution that may open files. Its output is left in `output`.
    ///
    /// As on the real judge, stdin is empty if there is an input file, and stdout is ignored if there is an
    /// output file.
    pub fn run_with_files(
        &self,
        solution: &Program,
        limits: Limits,
        files: &SolutionFiles,
        mut input: Stream,
    ) -> Result<(Run, Option<Failure>)> {
        if *files == SolutionFiles::default() {
            return self.run(solution, limits, input);
        }
        let folder = self.scratch.folder("work")?;
        if files.input.is_some() {
            files.place_input(&folder, &mut File::from(input))?;
            let (ended, _) = io::pipe()?;
            input = ended.into();
        }
        let stdout = if files.output.is_some() { &self.unused_stdout } else { &self.output };
        let streams = [input, stdout.emptied()?, self.stderr.emptied()?];
        let mut running = solution.start(limits, &folder, streams)?;
        let mut run = loop {
            self.pool.cancel.check()?;
            if let Some(run) = running.wait_for(Duration::from_millis(20))? {
                break run;
            }
            if files.output_bytes(&folder) > limits.output_bytes {
                running.stop();
            }
        };
        run.usage.output_bytes += files.output_bytes(&folder);
        let failure = self.failure_of(&run, &limits)?;
        let missing = match (&files.output, files.open_output(&folder)?) {
            (_, Some(file)) => {
                self.output.fill(&mut file.take(limits.output_bytes)).map(|()| None)?
            }
            (Some(name), None) => Some(self.missing_output(name)?),
            (None, None) => None,
        };
        Ok((run, failure.or(missing)))
    }

    fn missing_output(&self, name: &str) -> Result<Failure> {
        self.output.emptied()?;
        let mut message = format!("did not write the file `{}`", one_line(name));
        if !self.unused_stdout.is_empty()? {
            message += "; what it printed to stdout does not count";
        }
        Ok(Failure::new(Verdict::WrongAnswer, message))
    }
}
