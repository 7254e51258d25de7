//! Proving a bundle: compiling it as a judge would, alone and with plain rustc, and judging that.

use super::Draft;
use super::assemble::Assembly;
use super::judges::OnlineJudge;
use crate::check::plan::Scope;
use crate::check::results::Report;
use crate::check::{schedule, terminal};
use crate::console::{self, Progress};
use crate::judge::Failure;
use crate::process::{Program, Scratch};
use crate::text::{count, shell_command, short_path};
use crate::workspace::Workspace;
use crate::workspace::build::{Built, Profile, compile_error};
use crate::{cli, files, interrupt, workers};
use anyhow::{Context, Result};
use std::env;
use std::process::Command;

/// Compiles each draft and judges it on its problem's cases. Returns a report for each.
pub fn prove(
    workspace: &Workspace,
    drafts: &mut [Draft],
    judge: &OnlineJudge,
) -> Result<Vec<Report>> {
    let scope = Scope {
        folder: None,
        only: None,
        proves_cases: false,
        jobs: workers::count(None),
        words: Vec::new(),
    };
    let mut targets = Vec::new();
    for Draft { problem, packages, .. } in drafts.iter() {
        targets.extend(scope.helper_targets(problem)?);
        targets.extend((!packages.is_empty()).then_some((problem.package, problem.solution)));
    }
    let (built, scratch) = (workspace.build(&targets, Profile::Release)?, Scratch::new()?);

    let progress = Progress::start(format!("Compiling {}", count(drafts.len(), "bundle")));
    let compile = |draft: &Draft| compile(draft, judge, &built, &scratch);
    let mut programs = workers::map(scope.jobs, drafts, || Ok(()), |(), draft| compile(draft))?;
    drop(progress);
    for (draft, program) in
        drafts.iter_mut().zip(&mut programs).filter(|(_, program)| program.is_err())
    {
        if let Ok(whole) = Draft::new(workspace, draft.problem, judge, Assembly::whole)
            && let compiled @ Ok(_) = compile(&whole)?
        {
            console::warn(format!(
                "{} only compiles with its libraries whole",
                draft.problem.name()
            ));
            (*draft, *program) = (whole, compiled);
        }
    }
    let entries: Vec<_> = drafts.iter().map(|draft| draft.problem).zip(programs).collect();
    let mut reports = schedule::judge_all(workspace, &built, &entries, &scope)?;
    for report in &mut reports {
        let judge = judge.name.iter().flat_map(|name| cli::option("judge", name)).collect();
        let words = [workspace.command(), vec!["bundle".into(), report.problem.clone()], judge];
        report.results.iter_mut().for_each(|result| result.repeat = shell_command(&words.concat()));
    }
    Ok(reports)
}

pub fn explain_failure(
    workspace: &Workspace,
    draft: &Draft,
    report: &Report,
    judge: &OnlineJudge,
) -> Result<()> {
    terminal::print_failures(report);
    let attempt = workspace.failures_folder(draft.problem).join("main.rs");
    files::write_whole(&attempt, draft.text.as_bytes())?;
    let (name, verdict, attempt) = (&report.problem, report.verdict(), short_path(&attempt));
    console::error(format!(
        "the bundle of {name} got {verdict}, and was not written; the attempt is {attempt}"
    ));
    let edition = judge.edition(draft.crates[0].edition);
    for krate in draft.crates.iter().filter(|krate| krate.edition != edition) {
        let (name, own, edition) = (&krate.package.name, krate.edition.as_str(), edition.as_str());
        console::warn(format!(
            "it was compiled as edition {edition}, but `{name}` is written for {own}"
        ));
    }
    Ok(())
}

/// The program is in `scratch`, and lasts as long as that does.
fn compile(
    draft: &Draft,
    judge: &OnlineJudge,
    built: &Built,
    scratch: &Scratch,
) -> Result<Result<Program, Failure>> {
    let folder = scratch.folder(draft.problem.name())?;
    std::fs::write(folder.join("main.rs"), &draft.text)?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let edition = judge.edition(draft.crates[0].edition);
    rustc.current_dir(&folder).args(["-O", "--edition", edition.as_str(), "-Awarnings", "main.rs"]);
    rustc.args(judge.cfg.iter().flat_map(|name| ["--cfg", name]));
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_"))
    {
        rustc.env_remove(name);
    }
    // The judge's own crates are stood in for by those that Cargo built here.
    let offered: Vec<String> =
        draft.packages.iter().map(|package| package.replace('-', "_")).collect();
    for library in built.libraries.iter().filter(|library| offered.contains(&library.target.name)) {
        if let Some(file) = library.filenames.first() {
            rustc.arg("--extern").arg(format!("{}={file}", library.target.name));
            rustc.args(file.parent().map(|folder| format!("-Ldependency={folder}")));
        }
    }
    let output = rustc.output().context("cannot run rustc")?;
    interrupt::check()?;
    Ok(match output.status.success() {
        true => Ok(Program::new(folder.join("main").with_extension(env::consts::EXE_EXTENSION))),
        false => Err(compile_error(&String::from_utf8_lossy(&output.stderr))),
    })
}
