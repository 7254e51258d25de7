//! `bench --io`: shared-io beside the other readers in `shared-io/peers`, on its workloads.

use super::race::{Feed, Race, Racer, ample_limits};
use crate::cli::Bench;
use crate::console::{self, Progress};
use crate::files;
use crate::judge::{Judge, Status};
use crate::process::Program;
use crate::text::{one_line, suggestion};
use crate::workspace::build::Profile;
use crate::workspace::settings::Settings;
use crate::workspace::{Workspace, cargo, folder_of, output_of};
use anyhow::{Context, Result, anyhow, bail};
use std::env::consts::EXE_EXTENSION;
use std::path::PathBuf;
use std::process::Command;

/// The task that `sum-pairs`, `scanf` and the user's own programs do.
const PAIRS: &str = "pairs";

struct Peers {
    folder: PathBuf,
    sum_pairs: Program,
    has_scanf: bool,
}

impl Peers {
    fn build(workspace: &Workspace) -> Result<Self> {
        let package = workspace
            .package("shared-io")
            .context("--io needs shared-io as a member of the workspace")?;
        let example = package
            .targets
            .iter()
            .find(|target| target.name == "sum-pairs")
            .context("shared-io has no sum-pairs")?;
        let sum_pairs = workspace.build(&[(package, example)], Profile::Release)?.program(example);
        let _progress = Progress::start("Building the peers");
        let (sources, target) =
            (folder_of(package).join("peers"), workspace.target().join("peers"));
        output_of(
            cargo().args(["build", "--release", "--target-dir"]).arg(&target).current_dir(&sources),
        )?;
        let folder = target.join("release");
        let scanf = output_of(
            Command::new("cc")
                .args(["-O2", "scanf.c", "-o"])
                .arg(folder.join("scanf"))
                .current_dir(&sources),
        );
        let has_scanf = scanf
            .inspect_err(|error| console::warn(format!("scanf is left out: {error:#}")))
            .is_ok();
        Ok(Self {
            folder,
            sum_pairs: sum_pairs.map_err(|failure| anyhow!("sum-pairs {}", failure.message))?,
            has_scanf,
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension(EXE_EXTENSION)
    }

    fn program(&self, name: &str, argument: &str) -> Program {
        Program::new(self.path(name)).with_arguments([argument])
    }
}

pub fn run(workspace: &Workspace, options: &Bench, rivals: &[Racer]) -> Result<Status> {
    let peers = Peers::build(workspace)?;
    let list = String::from_utf8(output_of(&mut Command::new(peers.path("workload")))?)?;
    let workloads: Vec<(&str, &str)> =
        list.lines().filter_map(|line| line.split_once(' ')).collect();
    if let Some(unknown) =
        options.problems.iter().find(|asked| workloads.iter().all(|(name, _)| name != asked))
    {
        bail!(
            "there is no workload `{}`{}",
            one_line(unknown),
            suggestion(unknown, workloads.iter().map(|w| w.0))
        );
    }
    let rules = Settings::default().rules();
    let (maker, mut status) = (Judge::new()?, Status::Passed);
    let is_asked = |name: &str| {
        options.problems.is_empty() || options.problems.iter().any(|asked| asked == name)
    };
    for (name, task) in workloads.into_iter().filter(|(name, _)| is_asked(name)) {
        let ours = if task == PAIRS {
            peers.sum_pairs.clone()
        } else {
            peers.program("with-shared-io", task)
        };
        let produce = |judge: &Judge, program: &Program, input| match judge.run(
            program,
            ample_limits(),
            files::open(input)?.into(),
        )? {
            (_, Some(failure)) => {
                bail!("making the workload {name}: a program {}", failure.message)
            }
            _ => judge.output.len(),
        };
        let any_input = peers.path("workload");
        produce(&maker, &peers.program("workload", name), &any_input)?;
        let output_len = produce(&Judge::new()?, &ours, &maker.output.path)?;

        let mut floor =
            Racer::new("bare reads and writes", peers.program("floor", &output_len.to_string()));
        floor.gives_answers = false;
        let mut racers = vec![
            Racer::new("shared-io", ours),
            floor,
            Racer::new("std", peers.program("with-std", task)),
            Racer::new("proconio", peers.program("with-proconio", task)),
        ];
        if task == PAIRS {
            racers.extend(
                peers.has_scanf.then(|| Racer::new("C scanf", peers.program("scanf", task))),
            );
            racers.extend_from_slice(rivals);
        }
        for (feed, source) in [(Feed::File, "file"), (Feed::Pipe, "pipe")] {
            let race = Race {
                title: format!("{name}, from a {source}"),
                input: &maker.output.path,
                feed,
                racers: &racers,
            };
            status = status.max(race.run(&rules, options.runs.into())?);
        }
    }
    Ok(status)
}
