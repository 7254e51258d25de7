//! Compiling source files into a program, with their language's commands or with their own `build`
//! script.

use super::cache::Entry;
use super::sources::{BUILD_SCRIPT, RUN_SCRIPT, Sources};
use super::{Profile, compile_error, java, precompiled};
use crate::judge::Failure;
use crate::settings::languages::{Language, Languages};
use crate::support::build_tools::{Cause, MachineTrouble, Output, find_installed};
use crate::support::console::Progress;
use crate::support::fingerprint::{Disk, prerequisites};
use crate::support::text::{one_line, printable, short_path};
use crate::support::{build_tools, files};
use crate::workspace::{FOLDER_VARIABLES, Workspace, mentioned_by};
use anyhow::{Context, Result, bail, ensure};
use gridwalk_exec::{CancelToken, Limits, Program, is_executable};
use itertools::Itertools;
use std::collections::HashMap;
use std::env::consts::EXE_EXTENSION;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock};

/// The environment variable that adds folders in which the linker looks for libraries.
const LIBRARY_VARIABLE: &str = "LIBRARY_PATH";
/// The option that makes GCC ignore precompiled headers, and read the headers' source instead.
const WITHOUT_PRECOMPILED: &str = "-no-integrated-cpp";
const SHELL: &str = if cfg!(unix) { "/bin/sh" } else { "sh" };
/// The memory that a Java virtual machine needs in addition to its heap.
const BESIDE_THE_HEAP_MIB: u64 = 40;
/// The largest stack size that a Java virtual machine accepts.
const LARGEST_STACK_MIB: u64 = 1024;

/// The state that all the compilations of one run share.
pub struct Compiler<'a> {
    pub workspace: &'a Workspace,
    pub languages: &'a Languages,
    pub profile: Profile,
    pub cancel: &'a CancelToken,
    /// The progress line. It is started by the first build that is not found in the cache.
    pub progress: OnceLock<Progress>,
    pub precompiling: Mutex<()>,
    /// The output of each command that has asked a compiler for its version, so that each command
    /// runs only once.
    pub versions: Mutex<HashMap<Vec<OsString>, Output>>,
}

/// One program's files, and the values of its commands' placeholders.
pub struct Compilation<'a> {
    sources: Sources<'a>,
    root: &'a Path,
    /// The folder that holds the built program's files. No other run of the tool uses it.
    out: PathBuf,
    /// The compiler's working directory. The paths `compiled` and `main` are relative to it.
    working_folder: PathBuf,
    compiled: Vec<PathBuf>,
    main: PathBuf,
    class: String,
    /// Whether the source is a bundle, which must compile with none of the user's other files.
    is_alone: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(
        workspace: &'a Workspace,
        languages: &'a Languages,
        profile: Profile,
        cancel: &'a CancelToken,
    ) -> Self {
        Self {
            workspace,
            languages,
            profile,
            cancel,
            progress: OnceLock::new(),
            precompiling: Mutex::new(()),
            versions: Mutex::default(),
        }
    }

    /// Compiles the program, or takes it from the cache. Returns the compiler's warnings, or a
    /// failure with the verdict CE (compile error).
    pub fn compile(&self, job: &Compilation) -> Result<Result<String, Failure>> {
        let is_checked = matches!(self.profile, Profile::Checked | Profile::Unoptimised);
        let Sources { folder, language, files, .. } = &job.sources;
        let mentioned = || {
            let sources = files.keys().map(|file| folder.join(file)).collect_vec();
            mentioned_by(&sources, job.root, self.languages).into_iter()
        };
        let words = job.compile_command(is_checked);
        let Some((tool, arguments)) = words.split_first() else {
            self.workspace.report_read(std::iter::once_with(mentioned).flatten());
            return job.copy_sources().map(|()| Ok(String::new()));
        };
        let installed = job.require_installed(tool)?;
        let is_checked = is_checked && language.is_some_and(|found| !found.checked.is_empty());
        let ask_version = || self.ask_version(job.version_command()?, &job.working_folder);
        // For an interpreted language, leave the version out of the cache's key. Compiling only
        // checks the syntax, and the program runs from its source whichever version did the check.
        let version = match language.is_some_and(Language::is_interpreted) {
            true => None,
            false => ask_version()?.map(|printed| (printed.stdout, printed.stderr)),
        };
        let variables = FOLDER_VARIABLES.iter().chain([&LIBRARY_VARIABLE]).map(std::env::var_os);
        let surroundings = (job.root, variables.collect_vec(), &version);
        let key = (folder, language, files, &job.sources.compiled, is_checked, surroundings);
        let mut entry = Entry::new(&self.workspace.target.join("gridwalk/builds"), key, &installed);
        if let Ok(record) = entry.restore(&job.out) {
            self.report(record.fingerprint.paths(), &entry.disk);
            return Ok(Ok(record.warnings));
        }

        // `bundle` shows a progress line of its own.
        if !job.is_alone {
            self.progress()
                .update(|| short_path(&folder.join(job.sources.main().unwrap_or(Path::new("")))));
        }
        let mut read = mentioned().collect_vec();
        self.report(read.iter(), &entry.disk);
        job.copy_sources()?;
        let mut command = job.command(&installed, arguments);
        let precompiled = job.out.with_file_name("precompiled");
        let lists_includes = language.is_some_and(|found| !found.list_includes.is_empty());
        if lists_includes && self.has_outdated_precompiled_header(&read, job.root) {
            command.arg(WITHOUT_PRECOMPILED);
        } else if let Some(language) = language
            && let Some(options) =
                precompiled::options(language, is_checked, job.root, files.values())
            && let Ok(headers) = self.precompile(&installed, &version, &options, &precompiled)
        {
            command.arg("-isystem").arg(&precompiled);
            // GCC does not list the headers that it took in precompiled form, so add them to the
            // files that this build depends on.
            read.extend(headers);
        }
        let output = build_tools::compile(&command, self.workspace.build_limits()?, self.cancel)?;
        let (rules, printed) = match lists_includes {
            true => (String::from_utf8_lossy(&output.stdout), printable(&output.stderr)),
            false => (Default::default(), printable(&output.stdout) + &printable(&output.stderr)),
        };
        read.extend(prerequisites(&rules).iter().map(|path| job.working_folder.join(path)));
        read.retain(|path| !path.starts_with(&precompiled));
        self.report(read.iter(), &entry.disk);
        if !output.is_success {
            build_tools::require_room_in(&job.out)?;
            // If asking for the version fails with exactly the same output, the source is not at
            // fault. The compiler is then a wrapper, such as a version manager's shim, whose
            // toolchain is missing.
            if ask_version()?.is_some_and(|version| version == output) {
                bail!(MachineTrouble::new(Cause::NoCompiler, &printed));
            }
            return Ok(Err(compile_error(&printed)));
        }
        // The cache's key holds the sources as they were first read. If one has been saved since,
        // the compiler may have seen other contents, so the build is not stored. Nor is a bundle's,
        // since a bundle lies in a temporary folder, and no later build would have the same key.
        if !job.is_alone
            && files
                .iter()
                .all(|(file, read)| fs::read(folder.join(file)).is_ok_and(|now| now == *read))
        {
            let _ = entry.store(&job.out, &read, &printed);
        }
        Ok(Ok(printed))
    }

    pub fn progress(&self) -> &Progress {
        self.progress.get_or_init(|| Progress::once("Compiling"))
    }

    /// Tells `--watch` which files a build has read. The compiler's own headers are left out, since
    /// nobody edits them and they are too many to watch.
    fn report<'read>(&self, read: impl Iterator<Item = &'read PathBuf>, disk: &Disk) {
        self.workspace.report_read(read.filter(|path| !disk.is_installed(path)).cloned());
    }

    /// Whether one of the files in `read` is a precompiled header that is older than a header it
    /// was made from. GCC uses `a.h.gch` in place of `a.h` without checking that it is up to date.
    fn has_outdated_precompiled_header(&self, read: &[PathBuf], root: &Path) -> bool {
        read.iter().filter(|path| path.extension().is_some_and(|e| e == "gch")).any(|precompiled| {
            files::last_change(precompiled).is_some_and(|made| {
                let headers = mentioned_by(&[precompiled.with_extension("")], root, self.languages);
                headers.iter().any(|header| files::last_change(header) > Some(made))
            })
        })
    }
}

impl<'a> Compilation<'a> {
    /// Prepares to compile `sources` into `folder`. That folder must be empty, and must exist for
    /// as long as the program is needed.
    pub fn new(sources: Sources<'a>, root: &'a Path, folder: &Path) -> Result<Self> {
        let out = folder.join("out");
        fs::create_dir(&out)?;
        let mut job = Self {
            sources,
            root,
            working_folder: out.clone(),
            out,
            compiled: Vec::new(),
            main: PathBuf::new(),
            class: String::new(),
            is_alone: false,
        };
        let Some(language) = job.sources.language else { return Ok(job) };
        for file in &job.sources.compiled {
            files::refuse_utf16(&job.sources.folder.join(file), &job.sources.files[file])?;
        }
        // An interpreted program is run from copies of its sources. A compiled one is built from
        // the original files, so that the compiler's messages name those files and it finds the
        // headers beside them.
        let mut base = Path::new("");
        if !language.is_interpreted() {
            base = job.sources.folder.strip_prefix(root).unwrap_or(&job.sources.folder);
            job.working_folder = root.into();
        }
        job.compiled = job.sources.compiled.iter().map(|file| base.join(file)).collect();
        if language.uses("main") {
            job.main = base.join(job.sources.main()?);
        }
        if language.uses("class") {
            job.find_class(folder)?;
        }
        Ok(job)
    }

    /// Finds the Java class to run. Online judges accept `public class Main` in a file of any name,
    /// but `javac` does not. So a file that is not named after its public class is compiled from a
    /// renamed copy in the folder `copies`.
    fn find_class(&mut self, copies: &Path) -> Result<()> {
        let mut files = Vec::new();
        for (file, compiled) in self.sources.compiled.iter().zip(&mut self.compiled) {
            let bytes = &self.sources.files[file];
            let unmarked = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            let classes = java::classes(&String::from_utf8_lossy(unmarked));
            let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let name = classes.public.unwrap_or(stem.clone());
            if name != stem || unmarked.len() != bytes.len() {
                *compiled =
                    copies.join(&name).with_added_extension(file.extension().unwrap_or_default());
                fs::write(compiled, unmarked)?;
            }
            files.push((name, classes.mains));
        }
        self.class = java::choose_main(&files);
        Ok(())
    }

    /// Makes this the compilation of a bundle. The compiler then gets absolute paths, since without
    /// the user's folders of headers it could not follow a relative one in `#include __FILE__`.
    pub fn alone(mut self) -> Self {
        if self.working_folder == self.root {
            self.compiled = self.compiled.iter().map(|file| self.root.join(file)).collect();
        }
        Self { is_alone: true, ..self }
    }

    /// The command that starts the compiler `tool`.
    pub fn command(&self, tool: &Path, arguments: &[OsString]) -> Command {
        let mut command = Command::new(tool);
        command.args(arguments).current_dir(&self.working_folder);
        if self.is_alone {
            for name in FOLDER_VARIABLES {
                command.env_remove(name);
            }
        }
        command
    }

    /// The file that `{executable}` stands for.
    pub fn executable(&self) -> PathBuf {
        self.out.join("main").with_extension(EXE_EXTENSION)
    }

    fn copy_sources(&self) -> Result<()> {
        match self.sources.language {
            Some(language) if !language.is_interpreted() => Ok(()),
            _ => self.sources.write_to(&self.out),
        }
    }

    /// The words of the command that compiles the sources. The list is empty if there is nothing to
    /// compile.
    pub fn compile_command(&self, is_checked: bool) -> Vec<OsString> {
        match self.sources.language {
            Some(Language { compile, flags, list_includes, checked, .. })
                if !compile.is_empty() =>
            {
                let parts = [compile, list_includes].into_iter();
                let parts = parts.chain(is_checked.then_some(checked)).chain([flags]);
                parts.flat_map(|part| part.fill(&|name| self.values(name))).collect()
            }
            Some(_) => Vec::new(),
            None => match self.sources.files.get(Path::new(BUILD_SCRIPT)) {
                Some(script) => script_command(script, &self.out.join(BUILD_SCRIPT)),
                None => Vec::new(),
            },
        }
    }

    /// The words of the command that prints the compiler's version. The list is empty if the
    /// language has no such command.
    fn version_command(&self) -> Result<Vec<OsString>> {
        let Some(language) = self.sources.language else { return Ok(Vec::new()) };
        let mut words = language.version.fill(&|name| match name {
            "compiler" => language.compile.program().fill(&|name| self.values(name)),
            other => self.values(other),
        });
        if let Some(tool) = words.first_mut() {
            *tool = self.require_installed(tool)?.into();
        }
        Ok(words)
    }

    fn values(&self, placeholder: &str) -> Vec<OsString> {
        // Put `./` before a path that starts with `-` or `@`. Otherwise the compiler would take it
        // for an option, or for a file of options.
        let argument = |path: &PathBuf| match path.as_os_str().as_encoded_bytes() {
            [b'-' | b'@', ..] => Path::new(".").join(path).into(),
            _ => path.into(),
        };
        vec![match placeholder {
            "sources" => return self.compiled.iter().map(argument).collect(),
            "main" => argument(&self.main),
            "class" => (&self.class).into(),
            "folder" => (&self.sources.folder).into(),
            "root" => self.root.into(),
            "out" => (&self.out).into(),
            "executable" => self.executable().into(),
            _ => unreachable!("the table of languages allows no other placeholder"),
        }]
    }

    /// The command that runs the compiled program. It depends on `limits`, because some languages,
    /// such as Java, take the memory limit as an argument. Without `stack_mib`, the stack may fill
    /// the memory.
    pub fn program(&self, limits: &Limits, stack_mib: Option<u64>) -> Result<Program> {
        let memory = limits.memory_bytes >> 20;
        let heap = memory.saturating_sub(BESIDE_THE_HEAP_MIB).max(memory / 2);
        let values = |placeholder: &str| match placeholder {
            "memory" => vec![memory.to_string().into()],
            "heap" => vec![heap.to_string().into()],
            "stack" => vec![stack_mib.unwrap_or(memory).min(LARGEST_STACK_MIB).to_string().into()],
            "main" => vec![self.out.join(&self.main).into()],
            other => self.values(other),
        };
        let words = match self.sources.language {
            Some(language) => language.run.fill(&values),
            None => self.run_script()?,
        };
        let (first, arguments) = words.split_first().context("the command is empty")?;
        let mut program = Program::new(self.require_installed(first)?).with_arguments(arguments);
        for (name, value) in self.sources.language.iter().flat_map(|found| &found.environment) {
            program = program.with_variable(name, value);
        }
        program.stack_bytes = stack_mib.map(|mebibytes| mebibytes << 20);
        Ok(program)
    }

    fn run_script(&self) -> Result<Vec<OsString>> {
        let (path, folder) = (self.out.join(RUN_SCRIPT), short_path(&self.sources.folder));
        ensure!(path.is_file(), "the script `{BUILD_SCRIPT}` in {folder} made no `{RUN_SCRIPT}`");
        Ok(match is_executable(&path) {
            true => vec![path.into()],
            false => script_command(&fs::read(&path)?, &path),
        })
    }

    pub fn require_installed(&self, tool: &OsStr) -> Result<PathBuf> {
        let in_workspace = || find_installed(self.root.join(tool).as_os_str());
        find_installed(tool).or_else(in_workspace).with_context(|| {
            let advice = self.sources.language.map(|language| {
                let table = format!("[workspace.metadata.judge.languages.{}]", language.name);
                format!("; install it, or name another under {table}")
            });
            format!(
                "`{}` is not installed{}",
                one_line(tool.as_encoded_bytes()),
                advice.unwrap_or_default()
            )
        })
    }
}

/// The command that runs a script with the interpreter on its `#!` line, or else with the shell.
/// The script cannot be started directly, since a file from an archive is not executable.
fn script_command(script: &[u8], path: &Path) -> Vec<OsString> {
    let script = String::from_utf8_lossy(script);
    let interpreter =
        script.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or(SHELL);
    let words = interpreter.split_whitespace().map(OsString::from);
    words.chain([path.into()]).collect_vec()
}
