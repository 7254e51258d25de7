//! Crates that are held in memory, and running many bundles with one call of rustc.

use gridwalk_bundler::{Availability, Bundle, Crate, Error, Files, Options, Sources, bundle};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A solution and its libraries. Each crate depends on all those that were added after it.
#[derive(Clone, Default)]
pub struct Project {
    pub crates: Vec<Crate>,
    files: BTreeMap<PathBuf, String>,
}

impl Project {
    pub fn new(main: &str) -> Self {
        Self::default().library("solution", main)
    }

    pub fn library(mut self, name: &str, source: &str) -> Self {
        let (index, root) = (self.crates.len(), format!("{name}/root.rs"));
        for earlier in &mut self.crates {
            earlier.dependencies.insert(name.into(), index);
        }
        let krate =
            Crate { name: name.into(), root: (&root).into(), edition: 2021, ..Crate::default() };
        self.crates.push(krate);
        self.file(&root, source)
    }

    /// Changes the crate that was added last.
    pub fn change_last_crate(mut self, change: impl FnOnce(&mut Crate)) -> Self {
        change(self.crates.last_mut().unwrap());
        self
    }

    pub fn foreign(self, name: &str, availability: Availability) -> Self {
        self.library(name, "pub struct Thing;")
            .change_last_crate(|krate| krate.availability = availability)
    }

    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.files.insert(path.into(), text.into());
        self
    }

    pub fn bundle(&self, prunes: bool) -> Result<Bundle, Error> {
        bundle(&self.crates, Options { prunes, edition: 2021 }, &mut Sources::new(self.clone()))
    }

    #[track_caller]
    pub fn pruned(&self) -> String {
        self.bundle(true).unwrap().text
    }

    #[track_caller]
    pub fn whole(&self) -> String {
        self.bundle(false).unwrap().text
    }
}

impl Files for Project {
    fn read_text(&self, path: &Path) -> Result<String, String> {
        self.files.get(path).cloned().ok_or_else(|| format!("cannot read {}", self.describe(path)))
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, String> {
        self.read_text(path).map(String::into_bytes)
    }

    fn exists(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    fn describe(&self, path: &Path) -> String {
        path.to_string_lossy().replace('\\', "/")
    }
}

/// Compiles and runs the bundles, and returns what each prints. Each `main` must be public, since
/// the bundles become modules of one program.
pub fn outputs_of(name: &str, bundles: &[String]) -> Vec<String> {
    let calls: String =
        (0..bundles.len()).map(|n| format!("bundle{n}::main(); print!(\"\\0\");\n")).collect();
    let mut all = Project::new(&format!("fn main() {{\n{calls}}}"));
    for (n, text) in bundles.iter().enumerate() {
        all = all.library(&format!("bundle{n}"), text);
    }
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("bundler-{name}.rs"));
    let program = source.with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::write(&source, all.whole()).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2021", "-Awarnings", "-o"]).args([&program, &source]);
    let [_, printed] = [rustc, Command::new(&program)].map(|mut command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    });
    printed.split_terminator('\0').map(String::from).collect()
}
