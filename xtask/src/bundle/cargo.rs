//! Making a bundle into a Cargo package, in a workspace of its own. This is for the two jobs that
//! need Cargo: building with the crates that the online judge provides, and running clippy.

use super::OnlineJudge;
use super::judges::RustVersion;
use super::rust_code::RustCode;
use super::toolchain::Toolchain;
use crate::build::compile_error;
use crate::judge::Failure;
use crate::support::build_tools::{self, Output};
use crate::support::files;
use crate::support::text::{one_line, printable};
use crate::testing::setup::Setup;
use crate::workspace::cargo::sweep::{BUNDLE_PREFIX, BUNDLES, note_use};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Message;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use itertools::Itertools;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const TOO_NEW_LINT: &str = "clippy::incompatible_msrv";

pub struct BundlePackage<'a> {
    setup: &'a Setup,
    judge: &'a OnlineJudge,
    /// The package's folder. There is one for each crate, and one for all lone files, so each build
    /// replaces the previous build's files and they do not pile up.
    folder: PathBuf,
    /// A lock on the folder, so that only one run at a time uses the package.
    _lock: File,
}

impl<'a> BundlePackage<'a> {
    pub fn new(setup: &'a Setup, judge: &'a OnlineJudge, code: &RustCode) -> Result<Self> {
        let package = code.problem.package.as_ref();
        let name = package.map_or("lone-file", |package| package.name.as_str());
        let name = format!("{BUNDLE_PREFIX}{name}");
        let folder = setup.workspace.target.join(BUNDLES).join(&name);
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.with_context(|| format!("cannot write in {}", folder.display()))?;
        files::lock(&lock, &setup.pool.cancel, || {})?;
        files::write_whole(&folder.join("main.rs"), code.text.as_bytes())?;
        // Write the manifest and the lock file only if the manifest has changed. The lock file then
        // keeps the judge's versions of the crates, and Cargo need not ask the registry again.
        let manifest = manifest_for(code, judge, &name);
        if !fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(|old| old == manifest) {
            if let Ok(versions) = files::open(&setup.workspace.root.join("Cargo.lock")) {
                files::write_whole(&folder.join("Cargo.lock"), versions)?;
            }
            files::write_whole(&folder.join("Cargo.toml"), manifest.as_bytes())?;
        }
        Ok(Self { setup, judge, folder, _lock: lock })
    }

    /// Builds the bundle, and copies the executable to `program`. The failure is CE (compile error)
    /// if the bundle does not compile, and JE (judge error) if the online judge's crates do not.
    pub fn build(
        &self,
        toolchain: Option<&Toolchain>,
        program: &Path,
    ) -> Result<Result<(), Failure>> {
        let cargo =
            toolchain.map_or_else(build_tools::cargo, |toolchain| toolchain.command("cargo"));
        let output = self.run(&self.cargo(cargo, "rustc"))?;
        let built = messages(&output).find_map(|message| match message {
            Message::CompilerArtifact(artifact) => artifact.executable,
            _ => None,
        });
        if let Some(built) = built {
            note_use(&self.setup.workspace, "release", built.as_std_path());
            fs::copy(&built, program).with_context(|| format!("cannot copy {built}"))?;
            return Ok(Ok(()));
        }
        let errors = diagnostics(&output).filter(|found| found.level == DiagnosticLevel::Error);
        let errors: String = errors.filter_map(|error| error.rendered).collect();
        if !errors.is_empty() {
            return Ok(Err(compile_error(&errors)));
        }
        let why = printable(output.stderr);
        Ok(Err(Failure::judge_error(format!(
            "cannot build the judge's crates:\n{}",
            why.trim_end()
        ))))
    }

    /// Uses clippy to describe each line of the bundle that needs a newer standard library than
    /// that of `version`. Returns `None` if clippy is not installed.
    pub fn newer_calls(&self, version: RustVersion) -> Result<Option<Vec<String>>> {
        let mut probe = build_tools::cargo();
        probe.current_dir(&self.setup.workspace.root).args(["clippy", "--version"]);
        let has_cargo = build_tools::find_installed(probe.get_program()).is_some();
        if !has_cargo || !self.run(&probe)?.is_success {
            return Ok(None);
        }
        let settings = format!("msrv = '{version}'");
        files::write_whole(&self.folder.join("clippy.toml"), settings.as_bytes())?;
        let mut clippy = self.cargo(build_tools::cargo(), "clippy");
        // `--cap-lints` keeps every other lint from failing the build. `--force-warn` keeps an
        // `allow` in the solution from turning off the lint about too new calls.
        clippy.args(["--cap-lints=warn", "--force-warn", TOO_NEW_LINT]);
        let output = self.run(clippy.env("CLIPPY_CONF_DIR", &self.folder))?;
        ensure!(output.is_success, "clippy failed:\n{}", printable(output.stderr).trim_end());
        let lines = diagnostics(&output).filter_map(|found| {
            if found.code?.code != TOO_NEW_LINT {
                return None;
            }
            let span = found.spans.first()?;
            let code = one_line(span.text.first()?.text.trim());
            Some((span.line_start, code, found.message))
        });
        let describe =
            |(line, code, why)| format!("  line {line} of the bundle: {code}\n    {why}");
        Ok(Some(lines.unique_by(|(line, ..)| *line).map(describe).collect()))
    }

    /// Adds the subcommand and this package's options to a Cargo command. They end after a `--`, so
    /// any arguments that the caller adds go to the compiler.
    fn cargo(&self, mut cargo: Command, subcommand: &str) -> Command {
        let workspace = &self.setup.workspace;
        // Clear the user's own flags for rustc, such as `--cfg local`, since the online judge does
        // not have them.
        cargo.current_dir(&workspace.root).env("CARGO_ENCODED_RUSTFLAGS", "");
        cargo.args([subcommand, "--release", "--color=never", "--message-format=json"]);
        cargo.arg("--manifest-path").arg(self.folder.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&workspace.target);
        cargo.arg("--").args(self.judge.compiler_options());
        cargo
    }

    /// Runs a Cargo command under the workspace's build limits. The limits apply separately to each
    /// crate that is compiled.
    fn run(&self, cargo: &Command) -> Result<Output> {
        let (limits, cancel) = (self.setup.workspace.build_limits()?, &self.setup.pool.cancel);
        let ended = build_tools::compile_in_steps(cargo, limits, cancel, &mut |line| {
            matches!(serde_json::from_str(line), Ok(Message::CompilerArtifact(_)))
        })?;
        if let Some(why) = ended.stopped {
            bail!("cannot build the bundle: {why}");
        }
        Ok(ended.output)
    }
}

fn messages(output: &Output) -> impl Iterator<Item = Message> {
    Message::parse_stream(&output.stdout[..]).map_while(Result::ok)
}

/// The compiler's diagnostics about the bundle itself, without those about its dependencies.
fn diagnostics(output: &Output) -> impl Iterator<Item = Diagnostic> {
    messages(output).filter_map(|message| match message {
        Message::CompilerMessage(found) if found.target.is_bin() => Some(found.message),
        _ => None,
    })
}

/// Writes the manifest of the bundle's package. Each dependency gets the features and the version
/// that the online judge has. If the judge's version is not known, the user's version is taken.
fn manifest_for(code: &RustCode, judge: &OnlineJudge, name: &str) -> String {
    let mut dependencies = toml::Table::new();
    for package in &code.external {
        let theirs = judge.version_of(&package.name).filter(|version| !version.is_empty());
        let version =
            format!("={}", theirs.map_or_else(|| package.version.to_string(), String::from));
        let features = judge.features_of(&package.name).to_vec();
        let mut entry = toml::toml! { version = version features = features };
        if let Some(source) = package.source.as_ref().filter(|source| !source.is_crates_io()) {
            let index = source.repr.strip_prefix("registry+").unwrap_or(&source.repr);
            entry.insert("registry-index".into(), index.into());
        }
        dependencies.insert(package.name.to_string(), entry.into());
    }
    let edition = code.edition.to_string();
    let manifest = toml::toml! {
        dependencies = dependencies
        workspace = {}
        package = { name = name, version = "0.0.0", edition = edition }
        bin = [{ name = name, path = "main.rs" }]
    };
    manifest.to_string()
}
