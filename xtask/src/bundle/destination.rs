//! The file that a bundle is written to. A file that `bundle` did not write is never overwritten.
//!
//! A crate's bundle is recognised by its last line. Other bundles have no such line, so a hash of
//! each is kept in the build folder.

use super::crates::SIGNATURE;
use crate::support::files;
use crate::support::fingerprint::digest;
use crate::support::text::short_path;
use crate::testing::prepare::Solution;
use crate::workspace::{Problem, ProgramSource, Workspace};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Destination {
    pub path: PathBuf,
    /// The file that holds the hash of what was last written to `path`.
    record: PathBuf,
}

impl Destination {
    /// Chooses the file for a solution's bundle, in `folder` or else in the usual folder, and removes
    /// the bundle that an earlier run wrote there. Call this before bundling starts, so that an old
    /// bundle cannot be mistaken for the new one after a failure or an interruption.
    pub fn clear(
        workspace: &Workspace,
        problem: &Problem,
        solution: &Solution,
        folder: Option<&Path>,
    ) -> Result<Self> {
        // If the solution cannot be found, bundling reports that later.
        let source = solution.source(problem).ok().flatten();
        let source =
            source.as_ref().and_then(ProgramSource::main_file).map(|file| files::normalize(&file));
        let remedy = match folder {
            Some(_) => "move it, or choose another `--out`",
            None => "move or delete it",
        };
        let folder = folder.map_or_else(|| usual_folder(workspace, problem), PathBuf::from);
        let path = folder.join(file_name(problem, solution, source.as_deref()));
        let record =
            workspace.target.join("gridwalk/written").join(digest(std::path::absolute(&path)?));
        if path.symlink_metadata().is_ok() {
            let is_ours = files::read_text(&path).is_ok_and(|text| {
                text.ends_with(SIGNATURE)
                    || fs::read_to_string(&record).is_ok_and(|hash| hash == digest(&text))
            });
            let is_the_source =
                source.is_some_and(|source| source.canonicalize().ok() == path.canonicalize().ok());
            ensure!(
                is_ours && !is_the_source,
                "{} is not as `bundle` wrote it, so it will not be overwritten; {remedy}",
                short_path(&path)
            );
            fs::remove_file(&path)
                .with_context(|| format!("cannot remove {}", short_path(&path)))?;
        }
        Ok(Self { path, record })
    }

    pub fn write(&self, text: &str) -> Result<()> {
        if !text.ends_with(SIGNATURE) {
            files::write_whole(&self.record, digest(text).as_bytes())?;
        }
        files::write_whole(&self.path, text.as_bytes())
    }
}

fn usual_folder(workspace: &Workspace, problem: &Problem) -> PathBuf {
    let folder = workspace.target.join("submissions");
    match &problem.plain {
        // Plain folders share one build folder, and most of their solutions have the same name.
        Some(plain) => folder.join(&digest(&plain.folder)[..8]),
        None => folder,
    }
}

/// The bundle's file name. It is the problem's name, followed by the solution's name if that is not
/// the problem's main solution. In a plain folder, it is the name of the source file.
fn file_name(problem: &Problem, solution: &Solution, source: Option<&Path>) -> String {
    let source = source.unwrap_or("main.rs".as_ref());
    if problem.plain.is_some() {
        return source.file_name().unwrap_or_default().display().to_string();
    }
    let (stem, extension) =
        (source.file_stem().unwrap_or_default(), source.extension().unwrap_or_default());
    let is_own = source.with_extension("") == problem.folder.join("sol")
        || source == problem.folder.join("src/main.rs");
    let suffix = match solution {
        Solution::Alternative(name) => format!("--{}", name.replace(['/', '\\'], "-")),
        Solution::Named(_) if !is_own => format!("--{}", stem.display()),
        _ => String::new(),
    };
    format!("{}{suffix}.{}", problem.file_name(), extension.display())
}
