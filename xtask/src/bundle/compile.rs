//! Compiling a bundle as a judge would: alone, apart from the crates that the judge offers.
//!
//! All happens under the build folder, since programs may not run from the temporary one. The tools
//! are started in the workspace's root, where they find its toolchain and Cargo's configuration.
//! The judge's toolchain takes the place of that one, if it is installed.

use super::cargo::BundlePackage;
use super::toolchain::Toolchain;
use super::{Draft, Drafter, OnlineJudge};
use crate::build::{compile_error, scratch_for_programs};
use crate::judge::{Failure, Verdict};
use crate::support::text::printable;
use crate::support::{build_tools, console, files};
use crate::testing::prepare::Setup;
use crate::workspace::cargo::dependencies::rustc;
use anyhow::Result;
use gridwalk_exec::{Program, Scratch};
use std::env;
use std::ffi::OsString;
use std::path::Path;

/// Its programs last as long as it does.
pub struct Compiler<'a> {
    setup: &'a Setup,
    judge: &'a OnlineJudge,
    toolchain: Option<Toolchain>,
    scratch: Scratch,
}

impl<'a> Compiler<'a> {
    pub fn new(drafter: &Drafter<'a>) -> Result<Self> {
        let (setup, judge, toolchain) = (drafter.setup, drafter.judge, drafter.toolchain.clone());
        Ok(Self { setup, judge, toolchain, scratch: scratch_for_programs(&setup.workspace)? })
    }

    /// The program replaces any earlier one of the same problem.
    pub fn compile(&self, draft: &Draft) -> Result<Result<Program, Failure>> {
        let folder = self.scratch.folder(&draft.problem.file_name())?;
        let program = folder.join("main").with_extension(env::consts::EXE_EXTENSION);
        let text = match self.judge.stack_for(&draft.problem) {
            Some(mebibytes) => with_stack(draft, mebibytes),
            None => draft.bundle.text.clone(),
        };
        let outcome = match draft.bundle.external.is_empty() {
            true => self.run_rustc(draft, &text, &folder, "-O")?,
            false => self.run_cargo(draft, &text, &program)?,
        };
        Ok(outcome.map(|()| Program::new(program)))
    }

    /// Takes a small part of the time of compiling.
    pub fn parse(&self, draft: &Draft) -> Result<Result<(), Failure>> {
        let folder = self.scratch.folder(&draft.problem.file_name())?;
        // rustc parses all the code before it finds that this rules it out.
        let text = format!("#![no_main] #![cfg(any())] {}", draft.bundle.text);
        self.run_rustc(draft, &text, &folder, "--emit=dep-info")
    }

    fn run_cargo(&self, draft: &Draft, text: &str, program: &Path) -> Result<Result<(), Failure>> {
        let package = BundlePackage::new(self.setup, self.judge, draft, text)?;
        match package.build(self.toolchain.as_ref(), program)? {
            // An old Cargo may not read the lock file, or build today's versions of the crates.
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
        draft: &Draft,
        text: &str,
        folder: &Path,
        option: &str,
    ) -> Result<Result<(), Failure>> {
        let source = folder.join("main.rs");
        files::write_whole(&source, text.as_bytes())?;
        let mut without_folder = OsString::from(folder);
        without_folder.push("=");
        let mut rustc = match &self.toolchain {
            Some(toolchain) => toolchain.command("rustc"),
            None => rustc(&self.setup.workspace),
        };
        rustc
            .args([option, &format!("--edition={}", draft.edition)])
            .args(self.judge.compiler_options());
        rustc
            .arg("--remap-path-prefix")
            .arg(without_folder)
            .arg("--out-dir")
            .args([folder, &source]);
        let limits = self.setup.workspace.build_limits()?;
        let output = build_tools::compile(&rustc, limits, &self.setup.pool.cancel)?;
        let failure = || compile_error(&printable(&output.stderr));
        Ok(output.status.success().then_some(()).ok_or_else(failure))
    }
}

/// The bundle, with its `main` on a stack of that size. The runner would let the stack fill the
/// memory, and a thread is the one way to a smaller one that every system has.
fn with_stack(draft: &Draft, mebibytes: u64) -> String {
    let bundle = &draft.bundle.text;
    // Edition 2024 needs the `unsafe`, and Rust before 1.82 refuses it.
    let export = match draft.edition {
        ..2024 => "export_name = \"main\"",
        _ => "unsafe(export_name = \"main\")",
    };
    format!(
        "#![no_main] {bundle}
        #[{export}]
        extern \"C\" fn start_on_the_judges_stack() -> i32 {{
            let run = || ::std::process::Termination::report(main());
            let thread = ::std::thread::Builder::new().stack_size({mebibytes} << 20).spawn(run);
            let status = thread.unwrap().join().ok();
            ::std::process::exit((status != Some(::std::process::ExitCode::SUCCESS)).into())
        }}"
    )
}
