//! Timing `shared-io` against the other ways of reading input in `shared-io/peers`, on the workloads that are
//! defined there.

use super::benchmark::{Benchmark, Candidate, Feed, ample_limits};
use crate::build::{BuildRequest, Built, Profile};
use crate::judge::Judge;
use crate::report::ProblemReport;
use crate::settings::Settings;
use crate::support::build_tools::{self, cargo, output_of};
use crate::support::console::{self, Progress};
use crate::support::files;
use crate::support::text::{one_line, printable, suggestion};
use crate::testing::setup::Setup;
use crate::workspace::{CargoTarget, ProgramSource, folder_of};
use anyhow::{Context, Result, anyhow, bail, ensure};
use gridwalk_exec::Program;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The name of the only task that `sum-pairs`, the `scanf` program and the user's own programs can be timed on.
const PAIRS: &str = "pairs";

pub struct Workload {
    name: String,
    task: String,
}

/// The built programs of the benchmark: those that use `shared-io`, and those that it is compared with.
pub struct Peers<'a> {
    setup: &'a Setup,
    folder: PathBuf,
    sum_pairs: Program,
    has_scanf: bool,
    _built: Built,
}

impl<'a> Peers<'a> {
    pub fn build(setup: &'a Setup) -> Result<Self> {
        let (workspace, cancel) = (&setup.workspace, &setup.pool.cancel);
        let package = workspace
            .package("shared-io")
            .context("--io needs shared-io as a member of the workspace")?;
        let example = CargoTarget::all_of(package).find(|target| target.name == "sum-pairs");
        let source = ProgramSource::Target(example.context("shared-io has no sum-pairs")?);
        let built = setup.build(
            &[BuildRequest { source: source.clone(), limits: ample_limits() }],
            Profile::Release,
        )?;
        let sum_pairs =
            built.program(&source).map_err(|failure| anyhow!("sum-pairs {}", failure.message))?;

        let _progress = Progress::start("Building the peers");
        let (sources, target) = (folder_of(package).join("peers"), workspace.target.join("peers"));
        let compile = |command: &Command| {
            let output = build_tools::compile(command, workspace.build_limits()?, cancel)?;
            ensure!(output.is_success, "{}", printable(output.stderr).trim_end());
            Ok(())
        };
        compile(
            cargo().args(["build", "--release", "--target-dir"]).arg(&target).current_dir(&sources),
        )?;
        let (folder, mut cc) = (target.join("release"), Command::new("cc"));
        cc.args(["-O2", "scanf.c", "-o"]).arg(folder.join("scanf")).current_dir(&sources);
        let scanf = compile(&cc);
        let has_scanf =
            scanf.inspect_err(|why| console::warn(format!("scanf is left out: {why:#}"))).is_ok();
        Ok(Self { setup, folder, sum_pairs, has_scanf, _built: built })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension(EXE_EXTENSION)
    }

    fn program(&self, name: &str, argument: &str) -> Program {
        Program::new(self.path(name)).with_arguments([argument])
    }

    /// Returns the workloads with these names, or all the workloads if `names` is empty.
    pub fn workloads(&self, names: &[String]) -> Result<Vec<Workload>> {
        let list = output_of(&mut Command::new(self.path("workload")), &self.setup.pool.cancel)?;
        let list = String::from_utf8(list)?;
        let all: Vec<(&str, &str)> = list.lines().filter_map(|line| line.split_once(' ')).collect();
        if let Some(unknown) = names.iter().find(|asked| all.iter().all(|(name, _)| name != asked))
        {
            let hint = suggestion(unknown, all.iter().map(|(name, _)| *name));
            bail!("there is no workload `{}`{hint}", one_line(unknown));
        }
        let asked =
            all.into_iter().filter(|(name, _)| names.is_empty() || names.iter().any(|n| n == name));
        Ok(asked.map(|(name, task)| Workload { name: name.into(), task: task.into() }).collect())
    }

    /// Times every reader on a workload, from a file and from a pipe.
    pub fn time(
        &self,
        workload: &Workload,
        rivals: &[Candidate],
        runs: usize,
    ) -> Result<ProblemReport> {
        let (Workload { name, task }, pool) = (workload, &self.setup.pool);
        let ours = if task == PAIRS {
            self.sum_pairs.clone()
        } else {
            self.program("with-shared-io", task)
        };
        let input = self.output_of(&self.program("workload", name), &self.path("workload"))?;
        let output_len = self.output_of(&ours, &input.output.path)?.output.len()?;

        let mut floor =
            Candidate::new("bare reads and writes", self.program("floor", &output_len.to_string()));
        floor.gives_answers = false;
        let mut candidates = vec![
            Candidate::new("shared-io", ours),
            floor,
            Candidate::new("lean shared-io", self.program("with-lean", task)),
            Candidate::new("std", self.program("with-std", task)),
            Candidate::new("proconio", self.program("with-proconio", task)),
        ];
        if task == PAIRS {
            candidates.extend(
                self.has_scanf.then(|| Candidate::new("C scanf", self.program("scanf", task))),
            );
            candidates.extend_from_slice(rivals);
        }
        let mut report = ProblemReport::named(name, ample_limits());
        for (feed, source) in [(Feed::File, "file"), (Feed::Pipe, "pipe")] {
            let benchmark = Benchmark {
                title: format!("{name}, from a {source}"),
                input: &input.output.path,
                feed,
                candidates: &candidates,
                rules: &Settings::default().rules(),
                has_own_limits: false,
            };
            benchmark.run(runs, pool, &mut report)?;
        }
        Ok(report)
    }

    /// Runs a program on `input`. Returns the `Judge` that ran it, whose temporary file `output` holds what the
    /// program printed.
    fn output_of(&self, program: &Program, input: &Path) -> Result<Judge> {
        let judge = Judge::new(&self.setup.pool)?;
        match judge.run(program, ample_limits(), files::open(input)?.into())? {
            (_, Some(failure)) => bail!("making a workload: a program {}", failure.message),
            _ => Ok(judge),
        }
    }
}
