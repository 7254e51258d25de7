//! `bundle`: make one file of each solution, verify it, and write it.

use crate::bundle::{
    self, Bundler, CrateBundle, OnlineJudge, Refusal, SIGNATURE, Variant, clipboard,
};
use crate::judge::Status;
use crate::settings::{Overrides, Reader};
use crate::support::text::{count, one_line, option, short_path};
use crate::support::{console, files};
use crate::testing::prepare::{Selection, Setup, Solution};
use crate::workspace::Problem;
use anyhow::{Context, Result, ensure};
use clap::Args;
use gridwalk_exec::CancelToken;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Options {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Apply this online judge's Rust version, edition, size limit and crates
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Take the alternative solution in src/bin/NAME.rs
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Which shared-io goes in: the short one or the fastest [default: the setting `reader`]
    #[arg(long, value_parser = ["lean", "tuned"])]
    reader: Option<String>,
    /// Write to this folder [default: target/submissions]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the one file instead of writing it
    #[arg(long, conflicts_with = "out")]
    stdout: bool,
    /// Also put the one file on the clipboard, and print the problem's link
    #[arg(long)]
    copy: bool,
    /// Keep the parts of the libraries that the solution does not use
    #[arg(long)]
    no_prune: bool,
    /// Do not compile and judge the file first
    #[arg(long)]
    no_verify: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(options: &Options, cancel: &CancelToken) -> Result<Status> {
    let setup = Setup::find(&options.problems, None, cancel)?;
    let only_one = options.for_one_problem();
    let selection = Selection { names: &options.problems, only_one, ..Selection::default() };
    let mut problems = setup.select_started(&selection, &options.overrides)?;
    let is_alone = problems.len() == 1;
    for problem in problems
        .extract_if(.., |problem| options.bin.is_none() && problem.other_solution().is_some())
    {
        let file = short_path(&problem.other_solution().unwrap_or_default());
        let advice = format!("only Rust is bundled; submit {file} as it is");
        ensure!(!is_alone, advice);
        console::status(advice);
    }
    options
        .problems
        .iter()
        .try_for_each(|name| options.require_to_be_bundled(name.as_ref(), &problems))?;
    let folder = options.out.clone().unwrap_or_else(|| setup.workspace.target.join("submissions"));
    if options.stdout {
        console::keep_stdout_clear();
    } else {
        problems.iter().try_for_each(|p| remove_earlier(&options.destination(&folder, p)))?;
    }
    let judge = OnlineJudge::find(&setup.workspace, options.judge.as_deref())?;
    let solution = options.bin.clone().map_or(Solution::Main, Solution::Alternative);
    let mut bundler = Bundler::new(&setup, &judge, solution);

    let (mut status, mut candidates) = (Status::Passed, Vec::new());
    let mut refuse = |problem: &Problem, refusal: Refusal| {
        refusal.print(problem);
        if options.copy {
            console::warn("the clipboard still holds what it did");
        }
        status = status.max(refusal.status);
    };
    for problem in &problems {
        let candidate =
            bundler.first_bundle(problem, options.variant(problem), options.reader.is_some());
        cancel.check()?;
        match candidate {
            Ok(candidate) => candidates.push(candidate),
            Err(refusal) => refuse(problem, refusal),
        }
    }
    let outcomes = options.examine(&mut bundler, &mut candidates)?;
    for (candidate, outcome) in candidates.iter().zip(outcomes) {
        bundler.warn_about(candidate);
        match outcome {
            Ok(remark) => options.deliver(candidate, &remark, &folder)?,
            Err(refusal) => refuse(&candidate.problem, refusal),
        }
    }
    Ok(status)
}

impl Options {
    /// The name of a given option that makes sense for only one problem, such as `--stdout`, if
    /// there is such an option.
    fn for_one_problem(&self) -> Option<&'static str> {
        let options =
            [(self.stdout, "--stdout"), (self.copy, "--copy"), (self.bin.is_some(), "--bin")];
        options.into_iter().find_map(|(is_given, name)| is_given.then_some(name))
    }

    /// Returns an error if `named` is a program's file that would not be the one that is bundled.
    /// Any path in a problem's folder selects that problem. So a user who names `examples/brute.rs`
    /// would otherwise get a bundle of `src/main.rs` without noticing.
    fn require_to_be_bundled<'a>(&self, named: &Path, problems: &'a [Problem]) -> Result<()> {
        let Some(file) = named.canonicalize().ok().filter(|path| path.is_file()) else {
            return Ok(());
        };
        let within = |problem: &'a Problem| {
            Some((problem, file.strip_prefix(problem.folder.canonicalize().ok()?).ok()?))
        };
        let Some((problem, inner)) = problems.iter().find_map(within) else { return Ok(()) };
        let (shown, extension) = (short_path(named), inner.extension().unwrap_or_default());
        if inner.starts_with("cases") || extension == "toml" || extension == "md" {
            return Ok(());
        }
        ensure!(extension == "rs", "only Rust is bundled; submit {shown} as it is");
        ensure!(inner.starts_with("src"), "{shown} is no part of the solution; move it to src/bin");
        let chosen = self.bin.as_ref().map(|name| problem.alternative(name)).transpose()?;
        if chosen.as_ref().is_some_and(|chosen| chosen.path == problem.folder.join(inner)) {
            return Ok(());
        }
        ensure!(
            chosen.is_none() || inner != Path::new("src/main.rs"),
            "{shown} is the problem's own solution; leave out `--bin`"
        );
        let alternative = inner.strip_prefix("src/bin").ok().and_then(|path| path.iter().next());
        if let Some(name) = alternative.and_then(|name| Path::new(name).file_stem()) {
            let name = one_line(name.as_encoded_bytes());
            let is_chosen = self.bin.as_ref() == Some(&name);
            ensure!(is_chosen, "{shown} is an alternative solution; it takes `--bin {name}`");
        }
        Ok(())
    }

    fn destination(&self, folder: &Path, problem: &Problem) -> PathBuf {
        let alternative =
            self.bin.as_ref().map(|name| format!("--{}", name.replace(['/', '\\'], "-")));
        folder.join(format!("{}{}.rs", problem.file_name(), alternative.unwrap_or_default()))
    }

    fn variant(&self, problem: &Problem) -> Variant {
        let reader = match self.reader.as_deref() {
            Some("lean") => Reader::Lean,
            Some(_) => Reader::Tuned,
            None => problem.settings.reader,
        };
        Variant { reader, prunes: !self.no_prune }
    }

    /// The given options that can affect a verdict. They go into the command that is printed for
    /// repeating a failure.
    fn replay_args(&self) -> Vec<String> {
        let named = [("judge", &self.judge), ("bin", &self.bin), ("reader", &self.reader)];
        let named =
            named.into_iter().filter_map(|(name, value)| Some(option(name, value.as_ref()?)));
        let no_prune = self.no_prune.then(|| "--no-prune".to_owned());
        named.flatten().chain(no_prune).chain(self.overrides.replay_args()).collect()
    }

    /// Verifies the bundles, or under `--no-verify` only checks their syntax. Returns for each bundle
    /// either a remark on how far it was verified, or the reason why it must not be written.
    fn examine(
        &self,
        bundler: &mut Bundler,
        candidates: &mut [CrateBundle],
    ) -> Result<Vec<Result<String, Refusal>>> {
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        if self.no_verify {
            candidates
                .iter()
                .flat_map(|candidate| bundler.crate_differences(candidate))
                .for_each(console::warn);
            let outcomes = bundle::check_syntax(bundler, candidates)?.into_iter();
            return Ok(outcomes.map(|parsed| parsed.map(|()| "not verified".into())).collect());
        }
        let outcomes = bundle::verify(bundler, candidates, self.replay_args())?;
        let conclude = |(candidate, outcome): (&CrateBundle, Result<String, Refusal>)| match outcome
        {
            Ok(remark) => {
                Ok(bundle::check_rust_version(bundler, candidate)?.map_or(Ok(remark), Err))
            }
            Err(refusal) => Ok(Err(refusal)),
        };
        candidates.iter().zip(outcomes).map(conclude).collect()
    }

    fn deliver(&self, candidate: &CrateBundle, remark: &str, folder: &Path) -> Result<()> {
        let (text, problem) = (&candidate.bundle.text, &candidate.problem);
        let name = if self.stdout {
            std::io::stdout().write_all(text.as_bytes()).context("cannot print the bundle")?;
            problem.name.clone()
        } else {
            let path = self.destination(folder, problem);
            files::write_whole(&path, text.as_bytes())?;
            short_path(&path)
        };
        console::say(format!("{name}: {}, {remark}", count(text.len(), "byte")));
        if self.copy {
            clipboard::copy(text).context("the bundle was not copied")?;
            let link =
                problem.settings.url.as_ref().map(|url| format!(" Submit it at {}", one_line(url)));
            console::say(format!("It is on the clipboard.{}", link.unwrap_or_default()));
        }
        Ok(())
    }
}

/// Removes the bundle that an earlier run wrote at `path`. This is done before bundling starts, so
/// that an old bundle cannot be mistaken for the new one after a failure or an interruption.
fn remove_earlier(path: &Path) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        let is_ours = files::read_text(path).is_ok_and(|text| text.ends_with(SIGNATURE));
        ensure!(
            is_ours,
            "{} is not a bundle, so it will not be overwritten; move it, or choose another `--out`",
            short_path(path)
        );
        std::fs::remove_file(path)
            .with_context(|| format!("cannot remove {}", short_path(path)))?;
    }
    Ok(())
}
