//! The commands that compile and run one program. They come from its language, or from its own
//! `build` and `run` scripts.

use super::java;
use super::sources::{BUILD_SCRIPT, RUN_SCRIPT, Sources};
use crate::settings::languages::Language;
use crate::support::build_tools::find_installed;
use crate::support::files;
use crate::support::text::{one_line, short_path};
use crate::workspace::FOLDER_VARIABLES;
use anyhow::{Context, Result, ensure};
use gridwalk_exec::{Limits, Program, is_executable};
use itertools::Itertools;
use std::env::consts::EXE_EXTENSION;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const SHELL: &str = if cfg!(unix) { "/bin/sh" } else { "sh" };
/// The memory that a Java virtual machine needs in addition to its heap.
const JVM_OVERHEAD_MIB: u64 = 40;
/// The largest stack size that a Java virtual machine accepts.
const LARGEST_STACK_MIB: u64 = 1024;

/// One program to compile: its source files, and the values of the placeholders in its language's
/// commands.
pub struct Compilation<'a> {
    pub sources: Sources<'a>,
    pub root: &'a Path,
    /// The folder that holds the built program's files. No other run of the tool uses it.
    pub out: PathBuf,
    /// The compiler's working directory. The paths `compiled` and `main` are relative to it.
    pub working_folder: PathBuf,
    compiled: Vec<PathBuf>,
    main: PathBuf,
    class: String,
    /// Whether the source is a bundle, which must compile with none of the user's other files.
    pub is_bundle: bool,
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
            is_bundle: false,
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
    pub fn for_a_bundle(mut self) -> Self {
        if self.working_folder == self.root {
            self.compiled = self.compiled.iter().map(|file| self.root.join(file)).collect();
        }
        Self { is_bundle: true, ..self }
    }

    /// The command that starts the compiler `tool`.
    pub fn command(&self, tool: &Path, arguments: &[OsString]) -> Command {
        let mut command = Command::new(tool);
        command.args(arguments).current_dir(&self.working_folder);
        if self.is_bundle {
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

    pub fn copy_sources(&self) -> Result<()> {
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
                let mut parts = vec![compile, list_includes];
                if is_checked {
                    parts.push(checked);
                }
                parts.push(flags);
                parts
                    .iter()
                    .flat_map(|part| part.fill(&|name| self.placeholder_values(name)))
                    .collect()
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
    pub fn version_command(&self) -> Result<Vec<OsString>> {
        let Some(language) = self.sources.language else { return Ok(Vec::new()) };
        let mut words = language.version.fill(&|name| match name {
            "compiler" => language.compile.program().fill(&|name| self.placeholder_values(name)),
            other => self.placeholder_values(other),
        });
        if let Some(tool) = words.first_mut() {
            *tool = self.require_installed(tool)?.into();
        }
        Ok(words)
    }

    fn placeholder_values(&self, placeholder: &str) -> Vec<OsString> {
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
        let heap = memory.saturating_sub(JVM_OVERHEAD_MIB).max(memory / 2);
        let values = |placeholder: &str| match placeholder {
            "memory" => vec![memory.to_string().into()],
            "heap" => vec![heap.to_string().into()],
            "stack" => vec![stack_mib.unwrap_or(memory).min(LARGEST_STACK_MIB).to_string().into()],
            "main" => vec![self.out.join(&self.main).into()],
            other => self.placeholder_values(other),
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
