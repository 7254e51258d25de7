//! Making a program of sources, by their language's commands or by their own scripts.

use super::cache::Entry;
use super::sources::{BUILD_SCRIPT, RUN_SCRIPT, Sources};
use super::{Profile, compile_error, java, precompiled};
use crate::judge::Failure;
use crate::settings::languages::{Language, Languages};
use crate::support::build_tools::{Cause, MachineTrouble, find_installed};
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
use std::process::{Command, Output};
use std::sync::{Mutex, OnceLock};

/// It adds folders in which the linker finds libraries.
const LIBRARY_VARIABLE: &str = "LIBRARY_PATH";
/// With this, GCC reads the headers themselves, and no precompiled ones.
const WITHOUT_PRECOMPILED: &str = "-no-integrated-cpp";
const SHELL: &str = if cfg!(unix) { "/bin/sh" } else { "sh" };
/// What a Java virtual machine holds beside its heap.
const BESIDE_THE_HEAP_MIB: u64 = 40;
/// The most that a Java virtual machine accepts.
const LARGEST_STACK_MIB: u64 = 1024;

/// What all the builds of one run share.
pub struct Compiler<'a> {
    pub workspace: &'a Workspace,
    pub languages: &'a Languages,
    pub profile: Profile,
    pub cancel: &'a CancelToken,
    /// It starts with the first build that is not in the cache.
    pub progress: OnceLock<Progress>,
    pub precompiling: Mutex<()>,
    /// What each command that asks for a version has printed.
    pub versions: Mutex<HashMap<Vec<OsString>, Output>>,
}

/// One program's files, and the values of its commands' placeholders.
pub struct Compilation<'a> {
    sources: Sources<'a>,
    root: &'a Path,
    /// The folder that the program runs from. It belongs to this run.
    out: PathBuf,
    /// The compiler works here, and the paths below are relative to it.
    working_folder: PathBuf,
    compiled: Vec<PathBuf>,
    main: PathBuf,
    class: String,
}

impl Compiler<'_> {
    /// Gives the compiler's warnings, or CE.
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
        // An interpreted program runs from its source, whichever version has checked that.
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

        self.progress()
            .update(|| short_path(&folder.join(job.sources.main().unwrap_or(Path::new("")))));
        let mut read = mentioned().collect_vec();
        self.report(read.iter(), &entry.disk);
        job.copy_sources()?;
        let mut command = Command::new(&installed);
        command.args(arguments).current_dir(&job.working_folder);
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
            // GCC does not list what it has not read.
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
        if !output.status.success() {
            build_tools::require_room_in(&job.out)?;
            // A shim whose toolchain is missing fails in the same words, whatever it is asked.
            if ask_version()?.is_some_and(|version| version == output) {
                bail!(MachineTrouble::new(Cause::NoCompiler, &printed));
            }
            return Ok(Err(compile_error(&printed)));
        }
        // The key holds the sources as they were read, which may have been before the last save.
        if files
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

    /// Nobody saves the compiler's own headers, and they are too many to watch.
    fn report<'a>(&self, read: impl Iterator<Item = &'a PathBuf>, disk: &Disk) {
        self.workspace.report_read(read.filter(|path| !disk.is_installed(path)).cloned());
    }

    /// GCC takes `a.h.gch` in place of `a.h`, and never asks whether it was made from what is there now.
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
    /// `folder` is empty, and lasts as long as the program is needed.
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
        };
        let Some(language) = job.sources.language else { return Ok(job) };
        for file in &job.sources.compiled {
            files::refuse_utf16(&job.sources.folder.join(file), &job.sources.files[file])?;
        }
        // A compiler reads the originals, so that its messages name them and it finds their headers.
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

    /// Judges take `public class Main` under any file name, and `javac` does not, so it gets a copy.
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

    fn copy_sources(&self) -> Result<()> {
        match self.sources.language {
            Some(language) if !language.is_interpreted() => Ok(()),
            _ => self.sources.write_to(&self.out),
        }
    }

    /// Empty if there is nothing to compile.
    fn compile_command(&self, is_checked: bool) -> Vec<OsString> {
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

    /// Empty if the language has none.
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
        // Otherwise a compiler would take the file for an option.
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
            "executable" => self.out.join("main").with_extension(EXE_EXTENSION).into(),
            _ => unreachable!("the table of languages allows no other placeholder"),
        }]
    }

    /// The compiled program, as it starts under these limits.
    pub fn program(&self, limits: &Limits) -> Result<Program> {
        let memory = limits.memory_bytes >> 20;
        let heap = memory.saturating_sub(BESIDE_THE_HEAP_MIB).max(memory / 2);
        let values = |placeholder: &str| match placeholder {
            "memory" => vec![memory.to_string().into()],
            "heap" => vec![heap.to_string().into()],
            "stack" => vec![memory.min(LARGEST_STACK_MIB).to_string().into()],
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

    fn require_installed(&self, tool: &OsStr) -> Result<PathBuf> {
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

/// Follows the `#!` line, since a script from an archive is not executable.
fn script_command(script: &[u8], path: &Path) -> Vec<OsString> {
    let script = String::from_utf8_lossy(script);
    let interpreter =
        script.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or(SHELL);
    let words = interpreter.split_whitespace().map(OsString::from);
    words.chain([path.into()]).collect_vec()
}
