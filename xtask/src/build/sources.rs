//! The source files of a program that is given as one file or as a folder. The files are read into
//! memory once.

use crate::settings::languages::{Language, Languages};
use crate::support::files;
use crate::support::text::short_path;
use crate::workspace::mentioned_by;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

const MOST_FILES: usize = 1000;
const MOST_BYTES: usize = 64 << 20;
/// The names of the scripts with which a folder can build and run its own program, as in the ICPC's
/// package format. A folder that has either script needs no known language.
pub const BUILD_SCRIPT: &str = "build";
pub const RUN_SCRIPT: &str = "run";

pub struct Sources<'a> {
    pub folder: PathBuf,
    /// The language of the sources. It is `None` for a folder with its own `build` or `run` script.
    pub language: Option<&'a Language>,
    /// The contents of each file, by its path relative to `folder`.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The paths of the files that are passed to the compiler. Each is a key of `files`.
    pub compiled: Vec<PathBuf>,
}

impl<'a> Sources<'a> {
    pub fn at(path: &Path, languages: &'a Languages) -> Result<Self> {
        if path.is_dir() {
            Self::of_folder(path, languages)
        } else {
            Self::of_file(path, languages)
        }
    }

    fn new(folder: &Path, language: Option<&'a Language>) -> Self {
        Self { folder: folder.into(), language, files: BTreeMap::new(), compiled: Vec::new() }
    }

    fn of_file(path: &Path, languages: &'a Languages) -> Result<Self> {
        let language = languages.of(path).with_context(|| {
            format!(
                "{} is not executable, and no language has its extension; add one under \
                 [workspace.metadata.judge.languages], or name a command that runs it",
                short_path(path)
            )
        })?;
        let folder = path.parent().unwrap_or(path);
        let modules = match language.is_interpreted() {
            true => modules_of(path, language, languages),
            false => Vec::new(),
        };
        // An interpreted program runs from a copy of its files. If it imports a module such as
        // `../lib/a.py`, the copied tree must start at a parent folder, `top`, that holds the
        // module too.
        let steps_up =
            |module: &PathBuf| module.components().filter(|c| *c == Component::ParentDir).count();
        let (top, folder) = match modules.iter().map(steps_up).max() {
            Some(steps @ 1..) => {
                let folder = folder.canonicalize()?;
                (folder.ancestors().take(steps + 1).last().unwrap_or(&folder).to_owned(), folder)
            }
            _ => (folder.into(), folder.into()),
        };
        let mut sources = Self::new(&top, Some(language));
        sources.compiled = vec![sources.add(&folder.join(path.file_name().unwrap_or_default()))?];
        for module in &modules {
            // Normalise the path only if the module has a `..` in it. Otherwise `folder` may have a
            // `..` of its own, which must stay so that the path still starts with `top`.
            let module = match steps_up(module) {
                0 => folder.join(module),
                _ => files::normalize(&folder.join(module)),
            };
            sources.add(&module)?;
        }
        Ok(sources)
    }

    fn of_folder(folder: &Path, languages: &'a Languages) -> Result<Self> {
        let (mut sources, shown) = (Self::new(folder, None), short_path(folder));
        for path in list(folder)? {
            sources.add(&path)?;
        }
        if [BUILD_SCRIPT, RUN_SCRIPT].iter().any(|name| sources.files.contains_key(Path::new(name)))
        {
            return Ok(sources);
        }
        let found = sources.files.keys().filter_map(|file| languages.of(file));
        sources.language = match found.unique_by(|language| &language.name).collect_vec()[..] {
            [language] => Some(language),
            [] => bail!("{shown} holds no source in a known language"),
            [first, second, ..] => {
                bail!("{shown} mixes {} and {}; name one file", first.name, second.name)
            }
        };
        let compiled = sources.files.keys().filter(|file| languages.of(file).is_some());
        sources.compiled = compiled.cloned().collect();
        Ok(sources)
    }

    /// Reads the file at `path` into `files`, and returns its path relative to `folder`.
    fn add(&mut self, path: &Path) -> Result<PathBuf> {
        let inner = path.strip_prefix(&self.folder)?.to_owned();
        self.files.insert(inner.clone(), files::read_bytes(path)?);
        ensure!(
            self.files.len() <= MOST_FILES
                && self.files.values().map(Vec::len).sum::<usize>() <= MOST_BYTES,
            "{} is too large for one program, which may have {MOST_FILES} files and {} MiB",
            short_path(&self.folder),
            MOST_BYTES >> 20
        );
        Ok(inner)
    }

    /// The source that the program starts in.
    pub fn main(&self) -> Result<&Path> {
        let named = |wanted: &str| {
            let has_it =
                |file: &&PathBuf| file.file_stem().is_some_and(|s| s.eq_ignore_ascii_case(wanted));
            self.compiled.iter().filter(has_it).min_by_key(|file| file.components().count())
        };
        let main = self.compiled.iter().exactly_one().ok();
        let main = main.or_else(|| named("__main__")).or_else(|| named("main"));
        main.map(PathBuf::as_path).with_context(|| {
            format!("{} holds several sources, and none is named `main`", short_path(&self.folder))
        })
    }

    pub fn write_to(&self, folder: &Path) -> Result<()> {
        for (file, contents) in &self.files {
            let path = folder.join(file);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(&path, contents)?;
            if self.language.is_none() {
                fs::set_permissions(&path, self.folder.join(file).metadata()?.permissions())?;
            }
        }
        Ok(())
    }
}

/// The modules that the source file at `path` may import. Their paths are relative to that file's
/// folder.
fn modules_of(path: &Path, language: &Language, languages: &Languages) -> Vec<PathBuf> {
    let folder = path.parent().unwrap_or(path);
    let mentioned = mentioned_by(&[path.into()], folder, languages);
    let inner = mentioned.iter().filter_map(|file| file.strip_prefix(folder).ok());
    let is_module = |inner: &PathBuf| {
        languages.of(inner).is_some_and(|found| found.name == language.name)
            && folder.join(inner).is_file()
    };
    inner.map(files::normalize).filter(is_module).collect()
}

fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    files::list(folder, |name| name.starts_with('.') || ["target", "__pycache__"].contains(&name))
}
