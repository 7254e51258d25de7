//! Deciding which file is a problem's solution.
//!
//! The candidates are the crate's `src/main.rs`, and each `sol.EXT` in a known language. A file
//! that is unchanged from its template does not count. If several files count, the runner reports
//! an error and does not guess.

use super::{Problem, ProgramSource, Workspace};
use crate::packages::entries;
use crate::settings::NamedProgram;
use crate::settings::languages::Language;
use crate::support::console;
use crate::support::text::short_path;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::path::{Path, PathBuf};

impl Workspace {
    /// Removes from `problems` those that have no written solution yet, and returns their names.
    /// Nothing is removed if `names` asks for one particular problem.
    pub fn remove_not_started(&self, names: &[String], problems: &mut Vec<Problem>) -> Vec<String> {
        let is_one_problem = self.names_one_problem(names);
        let (mut kept, mut removed) = (Vec::new(), Vec::new());
        for problem in problems.drain(..) {
            let is_unwritten = problem.is_unwritten();
            if is_unwritten {
                problem.warn_of_unknown_languages();
            }
            if is_unwritten && !is_one_problem {
                removed.push(problem.name);
            } else {
                kept.push(problem);
            }
        }
        *problems = kept;
        removed
    }
}

impl Problem {
    /// The problem's solution, which is the one candidate file that the user has written. If none
    /// is written yet, it is the file in the language that the setting `language` names, or else
    /// the crate's binary. If several are written, that is an error.
    pub fn main_source(&self) -> Result<ProgramSource> {
        if let Some(plain) = &self.plain {
            let source =
                plain.solution().context("it is not known which source is the solution")?;
            return Ok(self.source_at(source));
        }
        let (is_started, mut files) = (self.is_started(), self.written_files());
        if !is_started && files.is_empty() {
            files.extend(self.file_in_chosen_language());
        }
        match (is_started, &files[..]) {
            (_, []) => Ok(ProgramSource::Target(self.solution()?)),
            (false, [file]) => Ok(ProgramSource::Named(NamedProgram::here(file))),
            (is_started, files) => {
                let main = if is_started { Some(self.solution()?.path) } else { None };
                bail!(
                    "{} has several solutions: {}; rename or remove all but one, or choose one \
                     with {}",
                    self.name,
                    main.iter().chain(files).map(|path| short_path(path)).join(" and "),
                    match &main {
                        Some(_) => format!("`--bin {}` or `--program`", self.solution()?.name),
                        None => "`--program`".into(),
                    }
                )
            }
        }
    }

    /// The program that starts in `file`. Cargo builds it if it is one of the crate's targets.
    pub fn source_at(&self, file: &Path) -> ProgramSource {
        match self.target_at(file) {
            Some(target) => ProgramSource::Target(target),
            None => ProgramSource::Named(NamedProgram::here(file)),
        }
    }

    /// Whether every file that could be the solution is still as its template left it.
    pub fn is_unwritten(&self) -> bool {
        !self.is_started() && self.written_files().is_empty()
    }

    /// The language of the solution that [`Problem::main_source`] chooses.
    pub fn language(&self) -> Result<&Language> {
        let file = self.main_source()?.main_file().unwrap_or_default();
        self.languages
            .of(&file)
            .with_context(|| format!("{} is in no known language", short_path(&file)))
    }

    fn file_in_chosen_language(&self) -> Option<PathBuf> {
        let chosen = self.languages.named(self.settings.language.as_ref()?).ok()?;
        let is_in_it = |file: &PathBuf| {
            self.languages.of(file).is_some_and(|found| found.extension() == chosen.extension())
        };
        files_named_sol(&self.folder).into_iter().find(is_in_it)
    }

    /// The files such as `sol.cpp` that are in a known language and differ from their templates.
    fn written_files(&self) -> Vec<PathBuf> {
        let mut files = files_named_sol(&self.folder);
        files.retain(|file| self.languages.of(file).is_some() && !self.is_untouched(file));
        files
    }

    /// Warns of each `sol.EXT` in a language that the runner does not know. Without the warning,
    /// its problem would be skipped as not started, with no hint of the reason.
    fn warn_of_unknown_languages(&self) {
        for file in files_named_sol(&self.folder) {
            let extension = file.extension().unwrap_or_default().as_encoded_bytes();
            if self.languages.of(&file).is_none() && extension.iter().all(u8::is_ascii_alphanumeric)
            {
                console::warn(format!(
                    "{} is in no known language; if it is the solution, add one under \
                     [workspace.metadata.judge.languages]",
                    short_path(&file)
                ));
            }
        }
    }
}

/// Each file `sol.EXT` in the folder.
pub(super) fn files_named_sol(folder: &Path) -> Vec<PathBuf> {
    let mut files = entries(folder);
    files.retain(|path| {
        path.file_stem() == Some("sol".as_ref()) && path.extension().is_some() && path.is_file()
    });
    files
}
