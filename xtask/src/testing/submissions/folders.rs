//! Finding a package's submissions, and completing each with the package's constants and included files.

use super::expectations::{self, Expectation};
use crate::build;
use crate::packages::formats::icpc::{self, Constants};
use crate::packages::formats::{Contents, yaml};
use crate::packages::{self, entries};
use crate::settings::languages::Languages;
use crate::support::files;
use crate::support::text::{one_line, short_path};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// A package's folder of submissions, with the constants and the expected verdicts that the package defines for
/// them.
pub struct Folder {
    path: PathBuf,
    root: PathBuf,
    constants: Constants,
    expectations: Vec<Expectation>,
}

pub struct Submission<'a> {
    /// The submission's name with its folder, as in `accepted/a.cpp`.
    pub name: String,
    pub path: PathBuf,
    /// The expectations that apply to this submission. There is always at least one.
    pub expectations: Vec<&'a Expectation>,
}

impl Folder {
    /// Opens a folder of submissions. `path` may also be the package that has such a folder, named `submissions`.
    pub fn open(path: &Path) -> Result<Self> {
        let inner = Some(path.join("submissions")).filter(|inner| inner.is_dir());
        let path = files::normalize(&std::path::absolute(inner.as_deref().unwrap_or(path))?);
        ensure!(path.is_dir(), "there is no folder {}", short_path(&path));
        let root = path.parent().unwrap_or(&path).to_owned();
        let description = yaml::read(&root.join(icpc::DESCRIPTION))?;
        let expectations = expectations::read(&path, icpc::is_legacy(&description))?;
        Ok(Self { path, root, constants: Constants::of(&description), expectations })
    }

    /// Returns the submissions, and notes that name the files which were left out and say why.
    pub fn list(&self, languages: &Languages) -> Result<(Vec<Submission<'_>>, Vec<String>)> {
        let (mut submissions, mut unknown, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for folder in entries(&self.path).iter().filter(|p| !p.ends_with(expectations::FILE)) {
            others.extend((!folder.is_dir()).then(|| name_of(folder)));
            for path in entries(folder).into_iter().filter(|path| !path.ends_with("__pycache__")) {
                let name = format!("{}/{}", name_of(folder), name_of(&path));
                let expectations =
                    self.expectations.iter().filter(|e| e.is_for_submission(&name)).collect_vec();
                if expectations.is_empty() {
                    others.push(name);
                } else if build::is_program(&path, languages) {
                    submissions.push(Submission { name, path, expectations });
                } else {
                    unknown.push(name);
                }
            }
        }
        ensure!(
            !submissions.is_empty(),
            "{} has no program under a folder such as accepted or wrong_answer",
            short_path(&self.path)
        );
        submissions
            .sort_by_key(|s| self.expectations.iter().position(|e| e.is_for_submission(&s.name)));
        let notes = [("in no known language", unknown), ("under no verdict's folder", others)];
        let notes = notes.into_iter().filter(|(_, names)| !names.is_empty());
        let notes = notes.map(|(why, names)| format!("left out, as {why}: {}", names.join(", ")));
        Ok((submissions, notes.collect()))
    }

    /// Maps the name of each of the package's cases to its path under `data/`, which is what the patterns in
    /// `submissions.yaml` match. Importing a package replaces each `/` in a case's name by `-`, so the map has
    /// both spellings of each name.
    pub fn case_paths(&self) -> Result<HashMap<String, String>> {
        let (mut paths, data) = (HashMap::new(), self.root.join("data"));
        if data.is_dir() && self.expectations.iter().any(|e| e.cases.is_some()) {
            for stored in packages::find(&data)?.cases {
                let inner = stored.case.input.strip_prefix(&data)?.with_extension("");
                let path = inner.iter().map(|part| part.display()).join("/");
                paths.insert(stored.name.replace(['/', '\\'], "-"), path.clone());
                paths.insert(stored.name, path);
            }
        }
        Ok(paths)
    }

    /// Returns the path of the program to build. If the program uses the package's constants, or the package has
    /// files to include, a completed copy is written to the folder `copy`. Otherwise the result is `program`
    /// itself.
    pub fn complete(&self, program: &Path, languages: &Languages, copy: &Path) -> Result<PathBuf> {
        let list = |folder: &Path| files::list(folder, |name| name.starts_with('.'));
        let (folder, own) = match program.parent().filter(|_| program.is_file()) {
            Some(parent) => (parent, vec![program.into()]),
            None => (program, list(program)?),
        };
        let language = own.iter().find_map(|file| languages.of(file));
        let code =
            language.map(|known| if known.name == "python" { "python3" } else { &known.name });
        let includes =
            code.into_iter().chain(["default"]).map(|c| self.root.join("include").join(c));
        let included = includes.into_iter().find(|folder| folder.is_dir());
        let added = included.as_deref().map_or(Ok(Vec::new()), list)?;

        let mut all = BTreeMap::new();
        for (files, folder) in [(&own, folder), (&added, included.as_deref().unwrap_or(folder))] {
            for file in files {
                all.insert(file.strip_prefix(folder)?, self.constants.fill_file(file)?);
            }
        }
        if added.is_empty() && all.values().all(|contents| matches!(contents, Contents::CopyOf(_)))
        {
            return Ok(program.into());
        }
        all.iter().try_for_each(|(inner, contents)| contents.write(&copy.join(inner)))?;
        // An interpreted submission is still run from its own file, unless the package includes a `main` file
        // that calls it. In other cases the whole folder is the program.
        let is_main = |file: &PathBuf| {
            file.file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
        };
        let starts_alone =
            language.is_none_or(|l| l.is_interpreted()) && !added.iter().any(is_main);
        Ok(if starts_alone { copy.join(program.strip_prefix(folder)?) } else { copy.into() })
    }
}

fn name_of(path: &Path) -> String {
    one_line(path.file_name().unwrap_or_default().as_encoded_bytes())
}
