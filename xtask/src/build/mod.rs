//! Turning a Cargo target, a source file or a command into a [`Program`] that can be run. Solutions
//! and helper programs are all built through this module.

pub mod alone;
mod cache;
mod compilation;
mod compile;
mod java;
mod keep;
pub mod lost_output;
mod named;
mod precompiled;
mod sources;
mod version;

use crate::workspace::cargo;
pub use crate::workspace::cargo::Profile;
pub use keep::scratch_for_programs;
pub use named::{has_checked_build, is_program, require_to_exist};

use crate::judge::{Excerpt, Failure, Verdict};
use crate::settings::NamedProgram;
use crate::support::build_tools::MachineTrouble;
use crate::support::pool::Pool;
use crate::workspace::{ProgramSource, Workspace, files_of, mentioned_by};
use anyhow::Result;
use cargo_metadata::Artifact;
use compilation::Compilation;
use compile::Compiler;
use gridwalk_exec::{Limits, Program};
use itertools::{Either, Itertools};
use keep::ProgramStore;
use named::{Entrypoint, Located};
use sources::Sources;
use std::collections::HashMap;
use std::path::Path;

/// A program to build, and the limits that it will run under.
pub struct BuildRequest {
    pub source: ProgramSource,
    pub limits: Limits,
}

/// The programs from one call of `build`. They stay usable and unchanged until this value is
/// dropped, whatever is rebuilt meanwhile.
pub struct Built {
    programs: HashMap<ProgramSource, Result<Program, Failure>>,
    /// The same programs as in `programs`, keyed by source and memory limit. In some languages,
    /// such as Java, the memory limit is part of the command that runs a program.
    by_memory: HashMap<(ProgramSource, u64), Program>,
    /// The compiler's warnings for each program that has any.
    warnings: HashMap<ProgramSource, String>,
    /// The libraries that Cargo built as dependencies of the programs.
    pub libraries: Vec<Artifact>,
    store: ProgramStore,
}

impl Built {
    /// The program that was built from `source`. The failure is CE (compile error) if the source
    /// does not compile, and JE (judge error) if it could not be found.
    pub fn program(&self, source: &ProgramSource) -> Result<Program, Failure> {
        let program = self.programs.get(source).cloned();
        program.unwrap_or_else(|| Err(Failure::judge_error("was not built")))
    }

    /// Like [`Built::program`], but returns the command for these `limits`. One source may have
    /// been requested with several memory limits, and the command can differ for each.
    pub fn program_under(
        &self,
        source: &ProgramSource,
        limits: &Limits,
    ) -> Result<Program, Failure> {
        let program = self.by_memory.get(&(source.clone(), limits.memory_bytes)).cloned();
        program.map_or_else(|| self.program(source), Ok)
    }

    pub fn warnings(&self, source: &ProgramSource) -> Option<&str> {
        self.warnings.get(source).map(String::as_str)
    }
}

/// Builds every program in `requests`. If one fails to build, that failure is stored in the result,
/// and the others are still built. Trouble with the machine, such as a full disk, is returned as an
/// error.
pub fn build(
    workspace: &Workspace,
    requests: &[BuildRequest],
    profile: Profile,
    pool: &Pool,
) -> Result<Built> {
    let (targets, named): (Vec<_>, Vec<_>) = requests
        .iter()
        .unique_by(|request| &request.source)
        .partition_map(|request| match &request.source {
            ProgramSource::Target(target) => Either::Left(target),
            ProgramSource::Named(name) => Either::Right(name),
        });
    let mut built = Built {
        programs: HashMap::new(),
        by_memory: HashMap::new(),
        warnings: HashMap::new(),
        libraries: Vec::new(),
        store: ProgramStore::new(workspace)?,
    };
    let keep = |executable: &Path| built.store.link(executable);
    let by_cargo = cargo::build(workspace, &targets, profile, &pool.cancel, &keep)?;
    built.libraries = by_cargo.libraries;
    for (target, result) in targets.into_iter().zip(by_cargo.targets) {
        let source = ProgramSource::Target(target.clone());
        built.warnings.extend(result.warnings.map(|text| (source.clone(), text)));
        let program = result.executable.map(Program::new).map_err(|errors| compile_error(&errors));
        built.programs.insert(source, program);
    }

    let languages = workspace.languages()?;
    let compiler = Compiler::new(workspace, &languages, profile, &pool.cancel);
    let limits = requests.iter().map(|request| (&request.source, request.limits)).into_group_map();
    let results = pool.map(&named, |&name| {
        let source = ProgramSource::Named(name.clone());
        let made = build_named(name, &limits[&source], &compiler, &built.store);
        pool.cancel.check()?;
        match made {
            Ok(made) => Ok((source, made)),
            Err(trouble) if trouble.is::<MachineTrouble>() => Err(trouble),
            Err(why) => Ok((source, Err(Failure::judge_error(format!("cannot run: {why:#}"))))),
        }
    })?;
    for (source, made) in results {
        let program = match made {
            Ok(NamedBuild { programs, warnings }) => {
                for (limits, program) in limits[&source].iter().zip(&programs) {
                    built.by_memory.insert((source.clone(), limits.memory_bytes), program.clone());
                }
                if !warnings.is_empty() {
                    built.warnings.insert(source.clone(), warnings);
                }
                Ok(programs[0].clone())
            }
            Err(failure) => Err(failure),
        };
        built.programs.insert(source, program);
    }
    Ok(built)
}

/// A program that the user named by a path or a command, now ready to run.
struct NamedBuild {
    /// The command that runs the program, once for each set of limits that it was requested with.
    programs: Vec<Program>,
    warnings: String,
}

/// Finds the program that `name` refers to, and compiles it if necessary. The inner `Failure` is a
/// compile error in the source. The outer error says why the program could not be found, or why
/// compiling could not be tried.
fn build_named(
    name: &NamedProgram,
    limits: &[Limits],
    compiler: &Compiler,
    store: &ProgramStore,
) -> Result<Result<NamedBuild, Failure>> {
    let Compiler { workspace, languages, .. } = *compiler;
    let Located { start, arguments } = named::locate(name)?;
    let executable = match start {
        Entrypoint::Installed(name) => name,
        Entrypoint::Path(path) if !named::is_directly_runnable(&path, languages) => {
            let sources = Sources::at(&path, languages)?;
            let job = Compilation::new(sources, &workspace.root, &store.new_folder()?)?;
            let warnings = match compiler.compile(&job)? {
                Ok(warnings) => warnings,
                Err(failure) => return Ok(Err(failure)),
            };
            let program =
                |limits| anyhow::Ok(job.program(limits, None)?.with_arguments(&arguments));
            return Ok(Ok(NamedBuild {
                programs: limits.iter().map(program).try_collect()?,
                warnings,
            }));
        }
        // Copy the executable aside only if it was named alone. The first word of a longer command
        // may be an interpreter, which needs the files around it and so must run where it is.
        Entrypoint::Path(path) => match name {
            NamedProgram::Text { .. } if arguments.is_empty() && named::can_run_anywhere(&path) => {
                store.copy(&path).into()
            }
            _ => path.into(),
        },
    };
    let read = std::iter::once(name).flat_map(files_of);
    workspace.report_read(read.flat_map(|file| mentioned_by(&[file], &workspace.root, languages)));
    // Keep Python from caching compiled modules. It checks that cache by timestamps in whole
    // seconds, so it could miss a file that is saved twice within one second.
    let program = Program::new(executable).with_variable("PYTHONDONTWRITEBYTECODE", "1");
    Ok(Ok(NamedBuild {
        programs: vec![program.with_arguments(arguments); limits.len()],
        warnings: String::new(),
    }))
}

pub fn compile_error(errors: &str) -> Failure {
    let shown = Excerpt::of_bytes(errors.as_bytes()).to_string();
    let mut failure =
        Failure::new(Verdict::CompileError, format!("does not compile\n{}", shown.trim_end()));
    let is_unresolved =
        |line: &str| line.starts_with("error[E0432]") || line.starts_with("error[E0433]");
    if errors.lines().any(|line| is_unresolved(line) && line.contains("`shared_io`")) {
        let advice = "`init` starts a workspace, and `new` makes such a crate in it";
        failure
            .hints
            .push(format!("only a crate that depends on shared-io has `shared_io`; {advice}"));
    }
    failure
}
