//! Compiling a bundle as an online judge would: as a single file, with none of the user's headers,
//! and no crates but those that the judge provides.
//!
//! All files go under the build folder, since the system may forbid running programs from its
//! temporary folder. The tools are started in the workspace's root, so that they use the
//! workspace's toolchain and Cargo configuration. If the judge's version of Rust is installed, it
//! is used in place of the workspace's toolchain.

use super::cargo::BundlePackage;
use super::rust_code::{CompiledAs, RustCode};
use super::source::SourceBundle;
use super::toolchain::Toolchain;
use super::{Bundler, Candidate, OnlineJudge};
use crate::build::{alone, compile_error, scratch_for_programs};
use crate::judge::{Failure, Verdict};
use crate::support::text::printable;
use crate::support::{build_tools, console, files};
use crate::testing::setup::Setup;
use crate::workspace::cargo::dependencies::rustc;
use anyhow::Result;
use gridwalk_exec::{Program, Scratch};
use std::env;
use std::ffi::OsString;
use std::path::Path;

/// Compiles bundles. The executables that it makes are deleted when it is dropped.
pub struct Compiler<'a> {
    setup: &'a Setup,
    judge: &'a OnlineJudge,
    toolchain: Option<Toolchain>,
    scratch: Scratch,
}

impl<'a> Compiler<'a> {
    pub fn new(bundler: &Bundler<'a>) -> Result<Self> {
        let (setup, judge, toolchain) = (bundler.setup, bundler.judge, bundler.toolchain.clone());
        Ok(Self { setup, judge, toolchain, scratch: scratch_for_programs(&setup.workspace)? })
    }

    /// Compiles a bundle. The executable replaces any that this compiler made earlier for the same
    /// problem.
    pub fn compile(&self, candidate: &Candidate) -> Result<Result<Program, Failure>> {
        match candidate.compiled_as() {
            CompiledAs::Rust(code) => self.compile_rust(&code),
            CompiledAs::BySettings(bundle) => self.compile_source(bundle),
        }
    }

    fn compile_source(&self, bundle: &SourceBundle) -> Result<Result<Program, Failure>> {
        let SourceBundle { problem, source, text, .. } = bundle;
        let folder = self.scratch.folder(&problem.file_name())?;
        let file = folder.join("bundle").join(source.file_name().unwrap_or_default());
        files::write_whole(&file, text.as_bytes())?;
        let (limits, stack) = (problem.settings.limits(), self.judge.stack_for(problem));
        alone::compile(
            &self.setup.workspace,
            &file,
            &folder,
            &limits,
            stack,
            &self.setup.pool.cancel,
        )
    }

    fn compile_rust(&self, code: &RustCode) -> Result<Result<Program, Failure>> {
        let folder = self.scratch.folder(&code.problem.file_name())?;
        let executable = folder.join("main").with_extension(env::consts::EXE_EXTENSION);
        let outcome = match code.external.is_empty() {
            true => self.run_rustc(code, &folder, "-O")?,
            false => self.run_cargo(code, &executable)?,
        };
        let mut program = Program::new(executable);
        program.stack_bytes = self.judge.stack_for(code.problem).map(|mebibytes| mebibytes << 20);
        Ok(outcome.map(|()| program))
    }

    /// Checks only that rustc can parse the bundle, which is much quicker than compiling it.
    pub fn parse(&self, code: RustCode) -> Result<Result<(), Failure>> {
        let folder = self.scratch.folder(&code.problem.file_name())?;
        // `#![cfg(any())]` is always false, so it switches off the whole crate. rustc still parses
        // all the code first, and then has nothing to compile.
        let text = format!("#![no_main] #![cfg(any())] {}", code.text);
        self.run_rustc(&RustCode { text: &text, ..code }, &folder, "--emit=dep-info")
    }

    fn run_cargo(&self, code: &RustCode, program: &Path) -> Result<Result<(), Failure>> {
        let package = BundlePackage::new(self.setup, self.judge, code)?;
        match package.build(self.toolchain.as_ref(), program)? {
            // Fall back on the user's own toolchain. The judge's older Cargo may be unable to read
            // the lock file, or to build current versions of the crates.
            Err(failure) if failure.verdict == Verdict::JudgeError && self.toolchain.is_some() => {
                let why = failure.message;
                console::warn(format!("your own Rust is used, since the judge's {why}"));
                package.build(None, program)
            }
            outcome => Ok(outcome),
        }
    }

    fn run_rustc(
        &self,
        code: &RustCode,
        folder: &Path,
        option: &str,
    ) -> Result<Result<(), Failure>> {
        let source = folder.join("main.rs");
        files::write_whole(&source, code.text.as_bytes())?;
        // Remap the scratch folder to nothing, so that the compiler's messages say only `main.rs`.
        let mut without_folder = OsString::from(folder);
        without_folder.push("=");
        let mut rustc = match &self.toolchain {
            Some(toolchain) => toolchain.command("rustc"),
            None => rustc(&self.setup.workspace),
        };
        rustc
            .args([option, &format!("--edition={}", code.edition)])
            .args(self.judge.compiler_options());
        rustc
            .arg("--remap-path-prefix")
            .arg(without_folder)
            .arg("--out-dir")
            .args([folder, &source]);
        let limits = self.setup.workspace.build_limits()?;
        let output = build_tools::compile(&rustc, limits, &self.setup.pool.cancel)?;
        if !output.is_success {
            return Ok(Err(compile_error(&printable(&output.stderr))));
        }
        Ok(Ok(()))
    }
}
